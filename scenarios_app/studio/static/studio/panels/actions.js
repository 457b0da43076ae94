// What a node does, once each time it is visited.

import { addButton, h } from "../dom.js";
import { conditionBuilder, newComparison } from "../forms/condition.js";
import { field, keyField, fieldGroup, numberInput, select, selectInput, textInput, withUnit } from "../forms/controls.js";
import { kindOf, showFieldValue } from "../forms/fields.js";
import { append, cards, entries, keyLabel } from "../forms/lists.js";
import { describeCondition } from "../forms/operators.js";
import { askForKey, fieldPicker, missing, nodePicker } from "../forms/pickers.js";
import { readable, readableFormula, templateInput } from "../forms/template.js";
import { valueInput } from "../forms/values.js";
import { t } from "../i18n.js";
import { openMenu } from "../overlays.js";
import { parts, vocabulary } from "../store.js";
import { TIME_UNITS, fieldLabel, nodeLabel, slotLabel } from "../words.js";
import { clearField } from "./rules.js";

const WRITABLE = { builtIn: [] };
const note = (text) => () => h("p.help", {}, text);

const ACTIONS = {
  say: {
    symbol: "chat_bubble", start: { message: "" },
    line: ({ message }) => readable(message),
    body: (place) => keyField(place.at("message"), templateInput(place.at("message"), { empty: "" })),
  },
  set: {
    symbol: "edit_note", start: { field: "" },
    line: ({ field: name, value, expression }) =>
      `${fieldLabel(name)} = ${expression === undefined ? showFieldValue(name, value) || t("Nothing") : readableFormula(expression)}`,
    body: setBody,
  },
  goto: {
    symbol: "arrow_forward",
    line: ({ target }) => target && nodeLabel(target),
    body: (place) => [
      keyField(place.at("target"), nodePicker(place.form, place.value.target, (name) => place.at("target").set(name))),
      clearField(place.at("clear")),
    ],
  },
  stay: { symbol: "pause", body: note(t("The rules are tried after the person's next message.")) },
  end: { symbol: "stop_circle", body: note(t("The session ends without being completed.")) },
  webhook: { symbol: "webhook", line: ({ endpoint }) => endpoint, body: webhookBody },
  call: {
    symbol: "account_tree",
    line: ({ scenario }) => vocabulary.scenarios[scenario] ?? scenario,
    body: (place) => keyField(place.at("scenario"), selectInput(place.at("scenario"), Object.entries(vocabulary.scenarios), { unknown: missing }),
      t("Its published revision runs to its end, and then this node goes on.")),
  },
  handoff: {
    symbol: "support_agent",
    body: (place) => field(place.at("timeout_seconds"), t("Wait for an operator for"),
      withUnit(numberInput(place.at("timeout_seconds"), { placeholder: "300" }), TIME_UNITS.seconds),
      t("If nobody comes, this node goes on. A rule can read what happened in “Handoff result”.")),
  },
};

export function actionList(place) {
  const items = Object.entries(ACTIONS).map(([type, { symbol, start }]) =>
    ({ label: vocabulary.terms[type], symbol, run: () => append(place, { type, ...start }) }));
  const name = (number) => t("Action {number}", { number });
  return [cards(place, { name, summary, body }), h(".adders", {}, addButton(t("Add action"), (event) => openMenu(event.currentTarget, items)))];
}

function summary(action) {
  const { line } = ACTIONS[action.type];
  const guard = action.condition && t("only if {condition}", { condition: describeCondition(action.condition) });
  return [vocabulary.terms[action.type], [line?.(action), guard].filter(Boolean).join(", ")];
}

function body(place) {
  const [condition, reason] = [place.at("condition"), place.at("reason")];
  return [
    ACTIONS[place.value.type].body(place),
    condition.value && fieldGroup(condition, t("Only if"), conditionBuilder(condition, () => condition.reshape(undefined))),
    reason.value !== undefined && keyField(reason, templateInput(reason, { empty: "" })),
    h(".adders", {},
      !condition.value && addButton(t("Only if…"), () => condition.reshape(newComparison(place.form), condition)),
      reason.value === undefined && addButton(t("Reason for the log"), () => reason.reshape("", reason))),
  ];
}

function setBody(place) {
  const [target, value, expression] = ["field", "value", "expression"].map((key) => place.at(key));
  const mode = expression.value !== undefined ? "formula" : value.value == null ? "nothing" : "fixed";
  const modes = [["fixed", t("A fixed value")], ["formula", t("A formula")], ["nothing", t("Nothing (clear it)")]];
  const choose = (chosen) => {
    value.set(chosen === "fixed" ? "" : undefined);
    expression.reshape(chosen === "formula" ? "" : undefined);
  };
  return [
    keyField(target, fieldPicker(place.form, target.value, (name) => target.reshape(name), WRITABLE)),
    field(null, t("What to store"), select(modes, mode, choose)),
    value.value != null && fieldGroup(value, t("Value"), valueInput(value, kindOf(target.value), { empty: "" })),
    mode === "formula" && keyField(expression, templateInput(expression, { isFormula: true, empty: "" }),
      t("Values, numbers and + − * /. Put text in quotes.")),
  ];
}

export function endpointInput(place, ...others) {
  const unknown = (name) => (name ? t("{name} (not registered)", { name }) : t("Choose…"));
  return selectInput(place, [...others, ...vocabulary.endpoints.map((name) => [name, name])], { unknown });
}

/** A slot goes under its own name. Anything else is named first, and then written as a formula. */
function sendable(send) {
  const add = (key, formula) => key && send.at(key).reshape(send.at(key).value ?? formula, send.at(key));
  const slots = Object.keys(parts("slots")).filter((name) => send.at(name).value === undefined);
  const addNamed = async () => add(await askForKey(t("Send a value"), t("The name under which the endpoint expects it.")), "");
  return [
    ...slots.map((name) => ({ label: slotLabel(name), run: () => add(name, `slots.${name}`) })),
    { label: t("Something else, or under another name…"), run: addNamed },
  ];
}

function webhookBody(place) {
  const [send, saved, onError] = ["send", "save", "on_error"].map((key) => place.at(key));
  const addSaved = (name) => saved.at(name).reshape(saved.at(name).value ?? "", saved.at(name));
  const picker = (current, choose) => fieldPicker(place.form, current, choose, { label: t("Keep it in"), ...WRITABLE });
  return [
    keyField(place.at("endpoint"), endpointInput, t("An administrator registers endpoints, with their addresses and secrets.")),
    fieldGroup(send, t("Send"), [
      entries(send, keyLabel, (each) => templateInput(each, { isFormula: true, empty: "", label: each.keys.at(-1) })),
      h(".adders", {}, addButton(t("Send a value"), (event) => openMenu(event.currentTarget, sendable(send)))),
    ]),
    fieldGroup(saved, t("Keep from the response"), [
      entries(saved, picker, (each) => textInput(each, { empty: "", "aria-label": t("Where it is in the response"), placeholder: "order.status" })),
      h(".adders.edits", {}, picker(undefined, addSaved)),
    ], t("Choose where to keep a value, then write where it is in the response.")),
    keyField(onError, nodePicker(place.form, onError.value, (name) => onError.set(name), [[undefined, t("Apologize and stop")]])),
  ];
}
