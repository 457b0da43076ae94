// Operators in the words that suit each kind of value, and a whole condition as a sentence.

import { t } from "../i18n.js";
import { fieldLabel } from "../words.js";
import { kindOf, showFieldValue } from "./fields.js";

const WORDS = {
  equals: t("is"), not_equals: t("is not"), at_least: t("is at least"), greater_than: t("is more than"),
  at_most: t("is at most"), less_than: t("is less than"), in: t("is one of"), contains: t("contains"),
  not_empty: t("has a value"), is_empty: t("is empty"),
};
const IN_TIME = {
  at_least: t("is not before"), greater_than: t("is after"), at_most: t("is not after"), less_than: t("is before"),
};
const UNSUITED = { choice: [...Object.keys(IN_TIME), "contains"], text: Object.keys(IN_TIME), any: [] };

export const takesValue = (operator) => operator !== "is_empty" && operator !== "not_empty";
export const groupKey = (condition) => ["all", "any"].find((key) => key in condition);

export function operatorLabel(operator, { scale }) {
  return (["date", "time", "instant"].includes(scale) && IN_TIME[operator]) || WORDS[operator];
}

export function operatorsFor(kind) {
  return Object.keys(WORDS).filter((operator) => !(UNSUITED[kind.scale] ?? ["contains"]).includes(operator));
}

export function describeCondition(condition, isNested = false) {
  if ("not" in condition) return t("not ({condition})", { condition: describeCondition(condition.not) });
  const key = groupKey(condition);
  if (!key) return describeComparison(condition);
  const inner = condition[key].map((each) => describeCondition(each, true));
  if (!inner.length) return key === "all" ? t("Always") : t("Never");
  const text = inner.join(` ${key === "all" ? t("and") : t("or")} `);
  return isNested && inner.length > 1 ? `(${text})` : text;
}

function describeComparison({ field, operator, value, value_of: other }) {
  const shown = !takesValue(operator) ? "" : other ? fieldLabel(other) : showFieldValue(field, value) || "…";
  const words = { field: fieldLabel(field), operator: operatorLabel(operator, kindOf(field)), value: shown };
  const sentence = operator === "equals" ? t("{field} is {value}", words) : t("{field} {operator} {value}", words);
  return sentence.replace(/\s+/g, " ").trim();
}
