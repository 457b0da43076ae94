// One author's changes on top of another's.

import { t } from "../i18n.js";
import { isObject, same } from "../json.js";
import { draft, partAt, vocabulary } from "../store.js";

/** What a form changes in the draft as it now is. If its part has gone, that is made again from all that it holds. */
export function changesIn(form, onClash = () => {}) {
  // The server tidies what it saves, and that must not pass for someone else's change.
  const saved = form.savedAt === draft.version ? form.base : partAt(form.path);
  if (!saved) return { values: form.value };
  const values = Object.fromEntries(form.changedKeys.map((key) =>
    [key, merge(form.base[key], form.value[key], saved[key], () => onClash(key))]));
  return { values, removed: form.changedKeys.filter((key) => values[key] === undefined) };
}

/** What saving the form would do to the other author's work. */
export function warningsFor(form, isOptional) {
  if (!partAt(form.path) && !isOptional) return [t("They deleted or renamed this. Saving adds it again as a separate one, which nothing uses.")];
  const fields = new Set();
  changesIn(form, (key) => fields.add(vocabulary.keys[key]));
  return fields.size ? [t("You both changed: {fields}. There, yours would replace theirs.", { fields: [...fields].join(", ") })] : [];
}

/** Where both changed the same thing, mine stands and `onClash` is called. */
export function merge(base, mine, theirs, onClash) {
  if (same(base, theirs) || same(mine, theirs)) return mine;
  if (same(base, mine)) return theirs;
  if ([base ?? {}, mine, theirs].every(isObject)) {
    const keys = Object.keys({ ...theirs, ...mine });
    return Object.fromEntries(keys.map((key) => [key, merge(base?.[key], mine[key], theirs[key], onClash)]));
  }
  const merged = [base, mine, theirs].every(Array.isArray) && (mergeByPosition(base, mine, theirs) ?? mergeByStretch(base, mine, theirs));
  if (!merged) onClash();
  return merged || mine;
}

/** For lists that kept their length, where no position was touched by both. */
function mergeByPosition(base, mine, theirs) {
  const areApart = mine.length === base.length && theirs.length === base.length &&
    base.every((item, index) => same(item, mine[index]) || same(item, theirs[index]));
  return areApart ? base.map((item, index) => (same(item, mine[index]) ? theirs : mine)[index]) : null;
}

/** For lists changed in different stretches. Two additions side by side clash, since they may be the same one. */
function mergeByStretch(base, ...lists) {
  const [first, second] = lists.map((list) => changedStretch(base, list)).sort((one, other) => one.start - other.start || one.end - other.end);
  if (first.end > second.start || (first.end === second.start && first.grows && second.grows)) return null;
  return [base.slice(0, first.start), first.items, base.slice(first.end, second.start), second.items, base.slice(second.end)].flat();
}

/** `list` is `base` with `items` in place of those from `start` up to `end`. */
function changedStretch(base, list) {
  const shorter = Math.min(base.length, list.length);
  let [start, tail] = [0, 0];
  while (start < shorter && same(base[start], list[start])) start += 1;
  while (start + tail < shorter && same(base.at(-1 - tail), list.at(-1 - tail))) tail += 1;
  return { start, end: base.length - tail, items: list.slice(start, list.length - tail), grows: list.length > base.length };
}
