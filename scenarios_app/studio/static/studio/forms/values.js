// Inputs for one value. A value that does not suit its field's usual input gets one that can hold anything.

import { addButton, h, iconButton } from "../dom.js";
import { t } from "../i18n.js";
import { isNumber, isObject, readNumber, tryParsing } from "../json.js";
import { showValue } from "../words.js";
import { checkedInput, numberInput, select, textInput, withUnit } from "./controls.js";
import { append, remove } from "./lists.js";

export const MOMENTS = { date: /^\d{4}-\d\d-\d\d$/, time: /^\d\d:\d\d$/, "datetime-local": /^\d{4}-\d\d-\d\dT\d\d:\d\d$/ };

/** `kind` is from `kindOf`. `empty` is what an emptied input stores. */
export function valueInput(place, kind, /** @type {Options} */ { empty, label = t("Value"), ...rest } = {}) {
  const { value } = place;
  const attributes = { empty, "aria-label": label };
  const isText = value == null || typeof value === "string";
  if (kind.scale === "number" && (isText || isNumber(value))) return withUnit(numberInput(place, attributes), kind.unit);
  if (kind.scale === "text" && isText) return textInput(place, attributes);
  if (kind.scale === "choice" && isText) {
    const unknown = (each) => each || t("Choose…");
    return select(kind.choices, value, (each) => place.set(each), { "aria-label": label, unknown });
  }
  if (kind.scale in MOMENTS && isText && (!value || MOMENTS[kind.scale].test(value))) {
    return textInput(place, { type: kind.scale, ...attributes });
  }
  if (kind.scale === "instant" && isText) return momentInput(place, attributes);
  return anyValueInput(place, { label, ...rest });
}

function momentInput(place, attributes) {
  const type = place.value ? Object.keys(MOMENTS).find((each) => MOMENTS[each].test(place.value)) ?? "text" : "time";
  const today = new Date().toISOString().slice(0, 10);
  const starts = { time: "09:00", date: today, "datetime-local": `${today}T09:00` };
  const types = [["time", t("Time of day")], ["date", t("Date")], ["datetime-local", t("Date and time")]];
  const choose = (each) => place.reshape(starts[each]);
  return h(".typed", {},
    select(types, type, choose, { "aria-label": t("Kind of value"), unknown: () => t("Text") }),
    textInput(place, { type, ...attributes }));
}

export function listInput(place, kind, options = {}) {
  const item = (_, index) => h(".entry", { "data-path": place.at(index).id },
    valueInput(place.at(index), kind, { ...options, empty: "", types: SCALARS }),
    iconButton("close", t("Remove"), () => remove(place, index), { kind: "edits" }));
  return h(".stack", {}, (place.value ?? []).map(item), addButton(t("Add a value"), () => append(place, "")));
}

const TYPES = {
  text: [t("Text"), (old) => showValue(old)],
  number: [t("Number"), (old) => readNumber(showValue(old)) ?? 0],
  boolean: [t("True or false"), () => true],
  list: [t("List"), (old) => (old == null || old === "" ? [] : [old].flat())],
  data: [t("Data (JSON)"), () => ({})],
  nothing: [t("Nothing"), () => null],
};
export const SCALARS = ["text", "number", "boolean"];

function typeOf(value) {
  if (value === null) return "nothing";
  if (Array.isArray(value)) return value.some((each) => isObject(each) || Array.isArray(each)) ? "data" : "list";
  return isNumber(value) ? "number" : isObject(value) ? "data" : typeof value === "boolean" ? "boolean" : "text";
}

export function anyValueInput(place, { label = t("Value"), types = Object.keys(TYPES) } = {}) {
  const type = typeOf(place.value);
  const attributes = { "aria-label": label };
  const inputs = {
    text: () => textInput(place, { empty: "", ...attributes }),
    number: () => numberInput(place, { empty: "", ...attributes }),
    boolean: () => select([true, false].map((each) => [each, showValue(each)]), place.value, (each) => place.set(each), attributes),
    list: () => listInput(place, { scale: "any" }, { label }),
    data: () => dataInput(place, attributes),
    nothing: () => null,
  };
  const chooser = select(types.map((each) => [each, TYPES[each][0]]), type, (each) => place.reshape(TYPES[each][1](place.value)),
    { "aria-label": t("Kind of value"), unknown: (each) => TYPES[each][0] });
  return h(".typed", {}, chooser, inputs[type]());
}

function dataInput(place, attributes) {
  const store = (text) => {
    const data = tryParsing(text);
    if (data !== undefined) place.set(data);
    return data !== undefined;
  };
  const value = JSON.stringify(place.value, null, 2);
  return checkedInput(place, { tag: "textarea", value, store, complaint: t("This is not valid JSON."), ...attributes });
}
