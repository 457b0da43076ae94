// One author's changes on top of another's.

import { isObject, same } from "../json.js";

/** Where both changed the same thing, mine stands and `onClash` is called. */
export function merge(base, mine, theirs, onClash = () => {}) {
  if (same(base, theirs) || same(mine, theirs)) return mine;
  if (same(base, mine)) return theirs;
  if ([base ?? {}, mine, theirs].every(isObject)) {
    const keys = Object.keys({ ...theirs, ...mine });
    return Object.fromEntries(keys.map((key) => [key, merge(base?.[key], mine[key], theirs[key], onClash)]));
  }
  // Items are known only by position, so lists combine only when neither author touched a position that the other did.
  const areApart = [base, mine, theirs].every((list) => Array.isArray(list) && list.length === base.length) &&
    base.every((item, index) => same(item, mine[index]) || same(item, theirs[index]));
  if (areApart) return base.map((item, index) => (same(item, mine[index]) ? theirs : mine)[index]);
  onClash();
  return mine;
}
