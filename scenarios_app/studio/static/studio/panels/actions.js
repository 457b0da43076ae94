// What a node does, once each time it is visited.

import { addButton, h } from "../dom.js";
import { conditionBuilder, newComparison } from "../forms/condition.js";
import { field, keyField, fieldGroup, numberInput, select, selectInput, withUnit } from "../forms/controls.js";
import { kindOf, showFieldValue } from "../forms/fields.js";
import { describeFormula, formulaInput } from "../forms/formula.js";
import { append, cards } from "../forms/lists.js";
import { describeCondition } from "../forms/operators.js";
import { fieldPicker, missing, nodePicker } from "../forms/pickers.js";
import { readable, templateInput } from "../forms/template.js";
import { valueInput } from "../forms/values.js";
import { t } from "../i18n.js";
import { openMenu } from "../overlays.js";
import { vocabulary } from "../store.js";
import { TIME_UNITS, fieldLabel, nodeLabel } from "../words.js";
import { clearField } from "./rules.js";
import { webhookFields } from "./webhook.js";

const note = (text) => () => h("p.help", {}, text);

const ACTIONS = {
  say: {
    symbol: "chat_bubble", start: { message: "" },
    line: ({ message }) => readable(message),
    body: (place) => keyField(place.at("message"), templateInput(place.at("message"), { empty: "" })),
  },
  set: {
    symbol: "edit_note", start: { field: "", value: "" },
    line: ({ field: name, value, expression }) =>
      `${fieldLabel(name)} = ${expression === undefined ? showFieldValue(name, value) || t("Nothing") : describeFormula(expression)}`,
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
  webhook: { symbol: "webhook", line: ({ endpoint }) => endpoint, body: webhookFields },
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
    keyField(target, fieldPicker(place.form, target.value, (name) => target.reshape(name), { builtIn: [] })),
    field(null, t("What to store"), select(modes, mode, choose)),
    value.value != null && fieldGroup(value, t("Value"), valueInput(value, kindOf(target.value), { empty: "" })),
    mode === "formula" && fieldGroup(expression, vocabulary.keys.expression, formulaInput(expression, vocabulary.keys.expression)),
  ];
}
