// JSON that comes back as it went: 1.0 stays 1.0, and any key is only a key.

function revive(_key, value, context) {
  if (typeof value === "number" && context && context.source !== String(value)) return JSON.rawJSON(context.source);
  return isObject(value) ? Object.setPrototypeOf(value, null) : value;
}

export const parse = (text) => JSON.parse(text, revive);

export function tryParsing(text) {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

export const clone = (value) => (value === undefined ? value : parse(JSON.stringify(value)));
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const isNumber = (value) => typeof value === "number" || Boolean(JSON.isRawJSON?.(value));
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value) && !isNumber(value);
export const startsWith = (path, start) => start.every((key, index) => key === path[index]);

/** The number that the text spells, with or without commas, or else undefined. */
export function readNumber(text) {
  const digits = text.normalize("NFKC").trim();
  if (!/^-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?$/.test(digits)) return undefined;
  return parse(digits.replaceAll(",", "").replace(/^(-?)0+(?=\d)/, "$1"));
}

export function showNumber(value) {
  const [whole, ...rest] = JSON.stringify(value).split(/(?=[.e])/i);
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + rest.join("");
}
