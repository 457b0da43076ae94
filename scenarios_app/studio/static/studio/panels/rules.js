// A list of rules: a node's own, or the global ones.

import { addButton, h } from "../dom.js";
import { conditionBuilder, newComparison } from "../forms/condition.js";
import { field, fieldGroup, section, textInput } from "../forms/controls.js";
import { append, cards } from "../forms/lists.js";
import { nodePicker, slotChips } from "../forms/pickers.js";
import { summaryOf } from "../forms/summaries.js";
import { t } from "../i18n.js";
import { notify } from "../overlays.js";
import { draft, parts, vocabulary } from "../store.js";
import { nodeLabel, spaced, typeOf } from "../words.js";
import { offerToClear } from "./loop-back.js";

const OUTCOMES = { stay: vocabulary.terms.stay, end: vocabulary.terms.end };
// Objects, so that no node's name can be mistaken for one.
const OPTIONS = Object.entries(OUTCOMES).map(([action, label]) => [{ action }, label]);
const FIRST_STEP = { field: "system.node_turns", operator: "equals", value: 1 };

export function ruleList(place, ...adders) {
  const name = (number) => t("Rule {number}", { number });
  return [
    cards(place, { name, title, line: ({ condition }) => summaryOf(condition), body }),
    h(".adders", {}, addButton(t("Add rule"), () => append(place, { condition: newComparison(place.form) }, "condition")), adders),
  ];
}

/** A node with no slots goes straight on, unless its first rule holds it back. */
export function waitAdder(place) {
  const rules = place.value ?? [];
  const waits = rules.some(({ action }) => action === "stay");
  const rule = { name: t("Wait for a reply"), condition: { ...FIRST_STEP }, action: "stay" };
  return !waits && addButton(t("Wait for a reply first"), () => place.reshape([rule, ...rules]));
}

/** Unless a rule reads it, a no goes on like a yes. This one leads nowhere yet, so the author has to decide. */
export function startRuleForNo(place, slot) {
  const field = `slots.${slot}`;
  const isRead = JSON.stringify([draft.document, place.form.value]).includes(JSON.stringify(field));
  if (!typeOf(parts("slots")[slot]).isConsent || isRead) return;
  place.reshape([{ condition: { field, operator: "equals", value: "no" } }, ...(place.value ?? [])], place.at(0, "target"));
  notify(t("Choose where a no leads. If it should go on like a yes, remove the new rule."));
}

function title({ name, target, action }) {
  const outcome = `→ ${target ? nodeLabel(target) : OUTCOMES[action] ?? "…"}`;
  return name ? `${spaced(name)} ${outcome}` : outcome;
}

function body(place) {
  const { target, action } = place.value;
  const offerToAskAgain = async (source, chosen) => {
    const clear = await offerToClear(source, chosen, t("Apply"));
    if (clear?.length) place.at("clear").reshape(clear);
  };
  const choose = (chosen) => {
    place.at("target").set(chosen.action ? undefined : chosen);
    place.at("action").set(chosen.action);
    const [section, source] = place.path;
    if (section !== "nodes" || chosen.action || place.value.clear?.length) return;
    place.form.pending = offerToAskAgain(source, chosen).catch((error) => notify(error.message, "error"));
  };
  const current = target ?? OPTIONS.find(([each]) => each.action === action)?.[0];
  const condition = place.at("condition");
  return [
    fieldGroup(condition, t("If"), conditionBuilder(condition, () => condition.reshape({ all: [] }))),
    field(place.at("target"), t("Then go to"), nodePicker(place.form, current, choose, OPTIONS)),
    action !== "end" && fieldGroup(place.at("clear"), t("Forget these answers, to ask again"), slotChips(place.at("clear"), t("Add a slot…"))),
    field(place.at("name"), t("Rule name"), textInput(place.at("name"), { placeholder: t("Optional. Shown on the graph and in the log.") })),
  ];
}

export const globalRulesPanel = {
  kind: t("Scenario"),
  title: () => t("Global rules"),
  holds: (key) => key === "global_transitions",
  render: (place) => section(place.at("global_transitions"), t("Rules for every node"), ruleList(place.at("global_transitions")),
    t("They are tried in order before a node's own rules. Use them for cancelling, or for asking for a person.")),
};
