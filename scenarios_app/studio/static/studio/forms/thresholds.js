// "At least 3,500" in one rule is often met by "less than 3,500" in another. Moving only one would leave a gap.

import { button, fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { showNumber } from "../json.js";
import { parts } from "../store.js";
import { typeOf } from "../words.js";
import { Place } from "./form.js";
import { groupKey } from "./operators.js";

const IS_LOWER_BOUND = { greater_than: true, at_least: true, less_than: false, at_most: false };
const asLoaded = new WeakMap();

/** Once the comparison's number is changed, offers to move the other side of the same line in the other rules. */
export function offerToMoveTogether(place) {
  const comparison = place.value;
  if (!["next_nodes", "global_transitions"].includes(place.keys[0])) return null;
  if (!asLoaded.has(comparison)) asLoaded.set(comparison, { ...comparison });
  const offers = h(".offers");
  place.form.watch(() => fill(offers, counterparts(place, comparison).map((other) => offer(place, comparison, other))));
  return offers;
}

function offer(place, comparison, other) {
  const value = Number((comparison.value + other.value.value - asLoaded.get(comparison).value).toPrecision(15));
  const words = { number: other.keys[1] + 1, old: showNumber(other.value.value), value: showNumber(value) };
  return h(".offer", {},
    t("Rule {number} draws the same line, at {old}.", words),
    button(t("Move it to {value}", words), () => other.at("value").reshape(value, place.at("value")), { kind: "quiet" }));
}

function counterparts({ form, keys }, comparison) {
  const before = asLoaded.get(comparison);
  if (lineOf(before) === null || lineOf(comparison) === null || before.value === comparison.value) return [];
  const rules = new Place(form, [keys[0]]);
  return (rules.value ?? [])
    .flatMap((_, index) => (index === keys[1] ? [] : comparisonsIn(rules.at(index, "condition"))))
    .filter(({ value: other }) => lineOf(other) === lineOf(before) && IS_LOWER_BOUND[other.operator] !== IS_LOWER_BOUND[before.operator]);
}

/** Equal for two comparisons that cut the same field at the same point. In whole numbers, above 5 is from 6. */
function lineOf({ field, operator, value }) {
  if (!(operator in IS_LOWER_BOUND) || typeof value !== "number") return null;
  const slot = field.startsWith("slots.") && parts("slots")[field.slice("slots.".length)];
  const isWhole = slot && (typeOf(slot).isWhole || slot.unit > 1);
  const isAbove = operator === "greater_than" || operator === "at_most";
  return isAbove && !isWhole ? `${field} above ${value}` : `${field} from ${isAbove ? value + 1 : value}`;
}

function comparisonsIn(place) {
  const key = groupKey(place.value);
  if (key) return place.value[key].flatMap((_, index) => comparisonsIn(place.at(key, index)));
  return "not" in place.value ? [] : [place];
}
