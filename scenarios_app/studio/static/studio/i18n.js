/** Translates through Django's catalog, and fills each `{blank}`. */
export function t(text, values = {}) {
  return window.gettext(text).replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export const language = document.documentElement.lang;
