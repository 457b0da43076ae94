// Elements are built, never parsed from strings, so an author's text stays text.

/** `h("p.help", {id}, "Text")`. Class names get the prefix `s-`, except the admin's own `sc-` ones. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean).map((name) => (name.startsWith("sc-") ? name : `s-${name}`)));
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.includes("-") || name === "list") element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

/** Replaces the children. Lists are flattened, and what is false, null or empty is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function icon(name) {
  return h("span.icon", { "aria-hidden": "true", "data-icon": name });
}

export function button(label, onclick, /** @type {Options} */ { kind = "", symbol, ...attributes } = {}) {
  return h(`button.sc-button.${kind}`, { type: "button", onclick, ...attributes }, symbol && icon(symbol), label);
}

export function iconButton(symbol, label, onclick, /** @type {Options} */ { kind = "", ...attributes } = {}) {
  const named = { type: "button", onclick, title: label, "aria-label": label };
  return h(`button.tool.${kind}`, { ...named, ...attributes }, icon(symbol));
}

/** A button that adds something. Like all of the kind `edits`, it is hidden from those who may only look. */
export function addButton(label, onclick) {
  return button(label, onclick, { kind: "quiet.edits", symbol: "add" });
}

/** A double click is one press, except on the tools that are meant to be pressed several times in a row. */
export function ignoreSecondClick(event) {
  const pressed = event.target.closest("button");
  if (event.detail < 2 || !pressed || pressed.matches("#history-tools *, .s-graph-tools *, [data-step], [aria-expanded]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export const byId = (id) => document.getElementById(id);

let count = 0;
export const newId = () => `studio-${(count += 1)}`;

export const isTyping = (event) => event.target.closest?.("input, textarea, select, [contenteditable]");

/** Runs `task` once things have been quiet for a moment. */
export function debounce(task, milliseconds) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(task, milliseconds, ...values);
  };
}
