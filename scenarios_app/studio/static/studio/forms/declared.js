// A field of an action or a slot, drawn from what the server declares of it.

import { t } from "../i18n.js";
import { parts, vocabulary } from "../store.js";
import { showValue, slotLabel, spaced } from "../words.js";
import { checkField, field, fieldGroup, linesInput, numberInput, selectInput, textInput } from "./controls.js";
import { formulaInput } from "./formula.js";
import { UNCHOSEN, endpointInput, fieldPicker, missing, nodeInput, scenarioInput, slotChips } from "./pickers.js";
import { templateInput } from "./template.js";
import { anyValueInput } from "./values.js";

export function declaredField(owner, spec) {
  const { title, kind, type, itemType } = spec;
  const place = owner.at(spec.key);
  if (type === "boolean") return checkField(place, title, "", spec.default);
  if (type === "array" && kind === "slot") return fieldGroup(place, title, slotChips(place, t("Add a slot…")));
  if (itemType === "string") return field(place, title, linesInput(place), t("One on each line."));
  if (!["string", "integer", "number"].includes(type)) return fieldGroup(place, title, anyValueInput(place, { label: title }));
  return kind === "expression" ? fieldGroup(place, title, formulaInput(place, title)) : field(place, title, input(place, spec));
}

function input(place, { kind, type, choices, isRequired, default: fallback }) {
  const none = !isRequired && fallback === null && [undefined, t("None")];
  const oneOf = (values, label) => selectInput(place, [none, ...values.map((each) => [each, label(each)])], { fallback: fallback ?? undefined, unknown: missing });
  const attributes = { placeholder: showValue(fallback), empty: isRequired ? "" : undefined };
  if (choices) return oneOf(choices, (each) => vocabulary.terms[each] ?? spaced(String(each)));
  switch (kind) {
    case "template": return templateInput(place, attributes);
    case "node": return nodeInput(place, none);
    case "slot": return oneOf(Object.keys(parts("slots")), slotLabel);
    case "scenario": return scenarioInput(place);
    case "endpoint": return endpointInput(place, none);
    case "input": case "output":
      return fieldPicker(place.form, place.value, (name) => place.reshape(name), { builtIn: kind === "output" ? [] : undefined, others: [none] });
    default: return (type === "string" ? textInput : numberInput)(place, attributes);
  }
}

/** What a new part starts with, so that it can be saved unfinished. */
export function startingValues(specs) {
  const start = ({ kind, type, choices }) => {
    if (type === "string" && ["node", "slot", "scenario", "endpoint"].includes(kind)) return UNCHOSEN;
    return choices ? choices[0] : { string: "", boolean: false, array: [], object: {} }[type];
  };
  return Object.fromEntries(specs.filter((spec) => spec.isRequired).map((spec) => [spec.key, start(spec)]));
}
