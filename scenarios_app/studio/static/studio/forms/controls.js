// Inputs bound to a place, and the labels around them.

import { h, icon, newId } from "../dom.js";
import { readNumber } from "../json.js";
import { vocabulary } from "../store.js";
import { showValue } from "../words.js";

const CONTROL = "input, select, textarea, [contenteditable]";

export function field(place, label, content, help) {
  const control = content.matches(CONTROL) ? content : content.querySelector(CONTROL);
  const caption = h("label.label", { id: newId(), htmlFor: (control.id ||= newId()) }, label);
  const hint = help && h("p.help", { id: newId() }, help);
  if (control.hasAttribute("contenteditable")) caption.onclick = () => control.focus();
  control.setAttribute("aria-labelledby", caption.id);
  if (hint) control.setAttribute("aria-describedby", hint.id);
  return h(".field", { "data-path": place?.id }, caption, content, hint);
}

/** A field named as the list of changes names its key. `input` is a control, or makes one from the place. */
export function keyField(place, input, help) {
  return field(place, vocabulary.keys[place.keys.at(-1)], typeof input === "function" ? input(place) : input, help);
}

/** Several controls under one label. */
export function fieldGroup(place, label, content, help, kind = "label") {
  const caption = h(kind === "label" ? "span.label" : "h3.heading", { id: newId() }, label);
  const attributes = { role: "group", "aria-labelledby": caption.id, "data-path": place?.id };
  return h(`.field.${kind}-group`, attributes, caption, help && h("p.help", {}, help), content);
}

export const section = (place, title, content, help) => fieldGroup(place, title, content, help, "heading");
export const row = (...fields) => h(".row", {}, fields);

/** Folded until it is asked for, or until a problem links to one of its `keys`. */
export function foldedSection(place, title, keys, content) {
  const { form } = place;
  const ids = keys.map((key) => place.at(key).id);
  const isOpen = ids.some((id) => form.unfolded.has(id));
  const toggle = () => {
    for (const id of ids) form.unfolded[isOpen ? "delete" : "add"](id);
    form.draw();
  };
  const header = h("button.fold", { type: "button", "aria-expanded": isOpen, "data-reading": "", onclick: toggle },
    title, icon(isOpen ? "expand_less" : "expand_more"));
  return h("section.folded", {}, header, isOpen && content());
}

/** Emptying it removes the key, unless the format requires one: then pass `empty`. */
export function textInput(place, /** @type {Options} */ { empty, tag = "input", ...attributes } = {}) {
  const oninput = ({ target }) => place.set(target.value || empty);
  return h(`${tag}.input`, { value: showValue(place.value), oninput, autocomplete: "off", ...attributes });
}

export const textArea = (place, attributes) => textInput(place, { tag: "textarea", ...attributes });

/** What is not a number is kept as typed, and the checks say what is wrong with it. */
export function numberInput(place, attributes = {}) {
  const oninput = ({ target }) => place.set(readNumber(target.value) ?? (target.value || attributes.empty));
  return textInput(place, { inputMode: "decimal", oninput, ...attributes });
}

/** Stores the text through `store`, which says whether it could. Until it can, the form shows `complaint` and is not saved. */
export function checkedInput(place, { value, store, complaint, ...attributes }) {
  const { halfTyped } = place.form;
  const input = textInput(place, { value: halfTyped.get(place.id) ?? value, spellcheck: false, ...attributes });
  input.setCustomValidity(halfTyped.has(place.id) ? complaint : "");
  input.oninput = () => {
    const isStored = store(input.value);
    if (isStored) halfTyped.delete(place.id);
    else halfTyped.set(place.id, input.value);
    input.setCustomValidity(isStored ? "" : complaint);
    place.form.touch();
  };
  return input;
}

export const withUnit = (input, unit) => (unit ? h(".with-unit", {}, input, h("span", {}, unit)) : input);

/** A list of texts, one to a line. */
export function linesInput(place, attributes) {
  const oninput = ({ target }) => setList(place, target.value.split("\n"));
  return textArea(place, { value: (place.value ?? []).join("\n"), oninput, ...attributes });
}

/** A list of words, with commas between them. */
export function wordsInput(place, attributes) {
  const oninput = ({ target }) => {
    const whole = (place.form.wholeWords ??= new Set());
    // A word that came with a comma in it stays one word while it is there.
    for (const word of place.value ?? []) if (word.includes(",")) whole.add(word);
    const kept = [...whole].filter((word) => target.value.includes(word));
    setList(place, [...kept, ...kept.reduce((rest, word) => rest.replace(word, ""), target.value).split(",")]);
  };
  return textInput(place, { value: (place.value ?? []).join(", "), oninput, ...attributes });
}

function setList(place, texts) {
  const list = texts.map((text) => text.trim()).filter(Boolean);
  place.set(list.length ? list : undefined);
}

/** Each option is `[value, label]`, or `{group, options}`. A current value that is not among them is added. */
export function select(options, current, choose, /** @type {Options} */ { unknown = showValue, ...attributes } = {}) {
  const values = [];
  const option = ([value, label]) => h("option", { value: values.push(value) - 1 }, label);
  const element = h("select.input", attributes, options.filter(Boolean).map((each) =>
    each.group ? each.options.length > 0 && h("optgroup", { label: each.group }, each.options.map(option)) : option(each)));
  if (!values.includes(current)) element.prepend(option([current, unknown(current)]));
  element.value = values.indexOf(current);
  element.onchange = () => choose(values[element.value]);
  return element;
}

/** `fallback` is what the format assumes when the key is absent. */
export function selectInput(place, options, /** @type {Options} */ { fallback, ...attributes } = {}) {
  return select(options, place.value ?? fallback, (value) => place.reshape(value === fallback ? undefined : value), attributes);
}

export function checkbox(label, checked, change, help) {
  const input = h("input", { type: "checkbox", checked, onchange: () => change(input.checked) });
  return h("label.check", {}, input, h("span", {}, label, help && h("span.help", {}, help)));
}

export function checkField(place, label, help, fallback = false) {
  const change = (checked) => place.set(checked === fallback ? undefined : checked);
  return h(".field", { "data-path": place.id }, checkbox(label, place.value ?? fallback, change, help));
}

/** Ticks members of a list, and keeps those that are not offered. */
export function checkList(place, options) {
  return h(".checks", {}, options.map(([value, label]) =>
    checkbox(label, (place.value ?? []).includes(value), (checked) => {
      const others = (place.value ?? []).filter((each) => each !== value);
      place.set(checked ? [...others, value] : others);
    })));
}
