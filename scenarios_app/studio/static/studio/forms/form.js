// A form edits a copy of one part of the draft in place, so a key that it does not show is never touched.

import { fill, h } from "../dom.js";
import { clone, same, startsWith } from "../json.js";

const CONTROLS = "input, select, textarea, [contenteditable], button";

/** One spot in a form's value. */
export class Place {
  constructor(form, keys) {
    this.form = form;
    this.keys = keys;
    this.path = [...form.path, ...keys];
    this.id = JSON.stringify(this.path);
  }

  at(...keys) {
    return new Place(this.form, [...this.keys, ...keys]);
  }

  get value() {
    return this.keys.reduce((part, key) => part?.[key], this.form.value);
  }

  /** Undefined removes the key. */
  set(value) {
    const holder = this.keys.slice(0, -1).reduce((part, key) => (part[key] ??= Object.create(null)), this.form.value);
    if (value === undefined) delete holder[this.keys.at(-1)];
    else holder[this.keys.at(-1)] = value;
    this.form.touch();
  }

  /** For a change that alters which fields are shown. */
  reshape(value, focus) {
    this.form.halfTyped.delete(this.id);
    this.set(value);
    this.form.draw(focus?.path);
  }
}

export class Form {
  /** The ids of the sections and cards that are unfolded. */
  unfolded = new Set();
  element = h(".form");
  problems = [];
  onchange = () => {};
  /** A promise of a change that is still being worked out. Saving waits for it. */
  pending;
  /** The version of the draft that `base` came from. The server merges with what was saved after it. */
  version;
  #watchers = [];

  /** `render(place)` gives the fields. */
  constructor(path, value, render, { readOnly = false } = {}) {
    this.path = path;
    this.render = render;
    this.readOnly = readOnly;
    this.reset(value);
  }

  reset(value) {
    this.base = clone(value ?? {});
    this.value = clone(this.base);
    this.name = this.path[1];
    /** Text that cannot be stored yet, by the id of its place. */
    this.halfTyped = new Map();
  }

  get root() {
    return new Place(this, []);
  }

  get changedKeys() {
    return Object.keys({ ...this.base, ...this.value }).filter((key) => !same(this.base[key], this.value[key]));
  }

  /** As the server takes them. */
  get changes() {
    const keys = this.changedKeys;
    const pick = (part) => Object.fromEntries(keys.map((key) => [key, part[key]]));
    return { before: pick(this.base), values: pick(this.value), removed: keys.filter((key) => this.value[key] === undefined) };
  }

  get isDirty() {
    const isHalfTyped = [...this.element.querySelectorAll(":invalid")].some((each) => each.validity.customError);
    return this.name !== this.path[1] || this.changedKeys.length > 0 || isHalfTyped;
  }

  /** Runs now, and after each change until the next drawing. */
  watch(update) {
    this.#watchers.push(update);
    update();
  }

  touch() {
    for (const update of this.#watchers) update();
    this.onchange();
  }

  /** Keeps the focus where it was, or unfolds the way to `path` and puts it there. */
  draw(path) {
    const [active, scroller] = [document.activeElement, this.element.parentElement];
    const holder = this.element.contains(active) && (active.closest("[data-path]") ?? this.element);
    const position = holder && [...holder.querySelectorAll(CONTROLS)].indexOf(active);
    const caret = /** @type {HTMLInputElement} */ (active).selectionStart;
    const scrolled = scroller?.scrollTop;
    path?.forEach((_, index) => this.unfolded.add(JSON.stringify(path.slice(0, index + 1))));
    this.#watchers = [];
    fill(this.element, this.render(this.root));
    if (this.readOnly) this.#lock();
    this.showProblems(this.problems);
    if (scroller) scroller.scrollTop = scrolled;
    if (path) this.#reveal(path);
    else if (holder) {
      const again = holder === this.element ? holder : this.#nearest(JSON.parse(holder.dataset.path));
      const controls = [...(again ?? this.element).querySelectorAll(CONTROLS)];
      [controls[position], ...controls].find((each) => each && !each.disabled)?.focus({ preventScroll: true });
      if (caret != null && controls[position]?.selectionStart != null) controls[position].setSelectionRange(caret, caret);
    }
  }

  /** Each goes under the field that it is about, or the nearest one that is shown. */
  showProblems(problems) {
    this.problems = problems;
    for (const old of this.element.querySelectorAll("[data-problem]")) old.remove();
    for (const { path, severity, message } of problems.slice(0, 50)) {
      const note = h(`p.problem.${severity}`, { "data-problem": "" }, message);
      const field = this.#nearest(path);
      if (field) field.append(note);
      else this.element.prepend(note);
    }
  }

  #nearest(path) {
    for (let length = path.length; length > this.path.length && startsWith(path, this.path); length -= 1) {
      const found = this.element.querySelector(`[data-path="${CSS.escape(JSON.stringify(path.slice(0, length)))}"]`);
      if (found) return found;
    }
    return null;
  }

  #reveal(path) {
    const field = this.#nearest(path);
    (field?.querySelector("input, select, textarea, [contenteditable]") ?? field?.querySelector("button"))
      ?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: field.offsetHeight < innerHeight / 4 ? "center" : "nearest" });
    field?.classList.add("s-revealed");
  }

  #lock() {
    for (const control of this.element.querySelectorAll(`:is(${CONTROLS}):not([data-reading])`)) {
      if (control.hasAttribute("contenteditable")) control.contentEditable = "false";
      else control.disabled = true;
    }
  }
}
