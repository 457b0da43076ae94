// Ordered lists, and lists of named values.

import { fill, h, icon, iconButton } from "../dom.js";
import { t } from "../i18n.js";

export function append(place, item, ...focus) {
  const list = [...(place.value ?? []), item];
  place.reshape(list, place.at(list.length - 1, ...focus));
}

export function remove(place, index) {
  rearrange(place, place.value.map((_, each) => each).filter((each) => each !== index));
  place.form.draw();
}

function move(place, from, step) {
  const order = place.value.map((_, index) => index);
  order.splice(from + step, 0, ...order.splice(from, 1));
  rearrange(place, order);
  place.form.draw();
  // The focus follows the item, so that the key can be pressed again.
  const item = place.form.element.querySelector(`[data-path="${CSS.escape(place.at(from + step).id)}"]`);
  (item.querySelector(`[data-step="${step}"]:enabled`) ?? item.querySelector("[data-step]:enabled")).focus();
}

function rearrange(place, order) {
  const { form } = place;
  const wasOpen = place.value.map((_, index) => form.unfolded.delete(place.at(index).id));
  order.forEach((from, to) => wasOpen[from] && form.unfolded.add(place.at(to).id));
  form.problems = []; // their positions no longer hold
  form.halfTyped.clear();
  place.set(order.map((from) => place.value[from]));
}

export function itemTools(place, index) {
  const mover = (symbol, label, step) => place.value.length > 1 && iconButton(symbol, label, () => move(place, index, step),
    { disabled: place.value[index + step] === undefined, "data-step": step });
  return h(".tools.edits", {},
    mover("arrow_upward", t("Move up"), -1),
    mover("arrow_downward", t("Move down"), 1),
    iconButton("close", t("Remove"), () => remove(place, index)));
}

/** Numbered cards that unfold. `title(value)` is always shown, `line(value)` while folded, and `body(place)` while open. */
export function cards(place, { name, title, line, body }) {
  return (place.value ?? []).map((_, index) => {
    const [item, { form }] = [place.at(index), place];
    const isOpen = form.unfolded.has(item.id);
    const heading = h("strong");
    const words = h("span.summary", {}, heading, !isOpen && line(item.value));
    const onclick = () => {
      const invalid = toggle.closest(".s-card").querySelector(":invalid");
      if (invalid) return void invalid.reportValidity(); // folded away, it would be saved as it last made sense
      form.unfolded[isOpen ? "delete" : "add"](item.id);
      form.draw();
    };
    form.watch(() => item.value && fill(heading, title(item.value)));
    const toggle = h("button.toggle", { type: "button", "aria-expanded": isOpen, "data-reading": "", onclick },
      h("span.number", {}, String(index + 1)), words, icon(isOpen ? "expand_less" : "expand_more"));
    return h(".card", { role: "group", "aria-label": name(index + 1), "data-path": item.id },
      h("header", {}, toggle, itemTools(place, index)),
      isOpen && h(".card-body", {}, body(item)));
  });
}

/** An object's entries. `keyControl(key)` shows a key, and `valueControl(place)` edits its value. */
export function entries(place, keyControl, valueControl) {
  return Object.keys(place.value ?? {}).map((key) => h(".entry", { "data-path": place.at(key).id },
    keyControl(key),
    valueControl(place.at(key)),
    iconButton("close", t("Remove"), () => place.at(key).reshape(undefined), { kind: "edits" })));
}

/** The entry keeps its position. A key that is taken is refused. */
export function renameKey(place, old, key) {
  if (Object.hasOwn(place.value, key)) return place.form.draw();
  const renamed = Object.entries(place.value).map(([each, value]) => [each === old ? key : each, value]);
  place.reshape(Object.fromEntries(renamed), place.at(key));
}

export const keyLabel = (text) => h("span.entry-key", { title: text }, text);
