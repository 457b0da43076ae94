// Dotted paths into JSON. A dot inside a key has a backslash before it.

import { t } from "../i18n.js";
import { isObject } from "../json.js";
import { spaced } from "../words.js";

export const splitPath = (path) => (path ? path.split(/(?<!\\)\./).map((key) => key.replaceAll("\\.", ".")) : []);
const joinPath = (keys) => keys.map((key) => String(key).replaceAll(".", "\\.")).join(".");

export function describePath(path) {
  const step = (key) => (/^\d+$/.test(key) ? t("item {number}", { number: Number(key) + 1 }) : spaced(key));
  return path ? splitPath(path).map(step).join(" › ") : t("The whole response");
}

/** Paths and values. A list is offered whole, as choices need it, and by its first item. */
export function valuesIn(value, keys = []) {
  const own = [joinPath(keys), value];
  if (Array.isArray(value)) return [own, ...(value.length ? valuesIn(value[0], [...keys, 0]) : [])];
  if (!isObject(value)) return [own];
  return Object.entries(value).flatMap(([key, each]) => (key ? valuesIn(each, [...keys, key]) : []));
}
