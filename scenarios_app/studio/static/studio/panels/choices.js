// The choices of a slot. Each remembers what it was stored as, so that the server can rename its uses.

import { addButton, h } from "../dom.js";
import { field, fieldGroup, select, textInput, wordsInput } from "../forms/controls.js";
import { askForKey, contextKeys } from "../forms/fields.js";
import { append, itemTools } from "../forms/lists.js";
import { t } from "../i18n.js";
import { spaced } from "../words.js";

const NEW = Symbol("new");

class TrackedChoice {
  value;
  #isPlain;
  #saved;
  #sent;

  constructor(original) {
    this.#isPlain = typeof original === "string";
    Object.assign(this, this.#isPlain ? { value: original } : original);
    this.#saved = this.value;
  }

  /** Its value in the draft, and the one that is now sent. */
  send() {
    return [this.#saved, (this.#sent = this.value)];
  }

  markSaved() {
    this.#saved = this.#sent;
  }

  toJSON() {
    return this.#isPlain && Object.keys(this).length === 1 ? this.value : { ...this };
  }
}

/** A panel's hooks. `choices` goes from each old value to its new one. */
export const choiceTracking = {
  prepare: ({ value }) => (value.values &&= value.values.map((each) => new TrackedChoice(each))),
  extras({ value }) {
    const pairs = (value.values ?? []).map((each) => each.send());
    return { choices: Object.fromEntries(pairs.filter(([old, now]) => old && old !== now)) };
  },
  onSaved: ({ value }) => value.values?.forEach((each) => each.markSaved()),
};

export function choiceFields(place, isBrief) {
  const [list, source] = [place.at("values"), place.at("values_from")];
  const rows = (list.value ?? []).map((_, index) => choiceRow(list, index, isBrief));
  return [
    (!source.value || rows.length > 0) && fieldGroup(list, t("Choices"),
      [rows, h(".adders", {}, addButton(t("Add choice"), () => append(list, new TrackedChoice(""))))]),
    !isBrief && (source.value || !rows.length) && sourceField(source),
  ];
}

function choiceRow(list, index, isBrief) {
  const item = list.at(index);
  const stored = textInput(item.at("value"), { empty: "", required: true, spellcheck: false });
  const shown = h("input.input", { value: item.value.label || item.value.value, required: true, "aria-label": t("Choice {number}", { number: index + 1 }) });
  // Until the two are made to differ, a choice is stored as it reads.
  shown.oninput = () => ("label" in item.value ? item.at("label").set(shown.value) : item.at("value").set((stored.value = shown.value)));
  stored.addEventListener("input", () => item.at("label").set(shown.value));
  return h(".card.choice", { "data-path": item.id },
    h("header", {}, shown, itemTools(list, index)),
    !isBrief && h(".row", {}, field(null, t("Other words for it"), wordsInput(item.at("synonyms"))), field(null, t("Stored as"), stored)));
}

function sourceField(place) {
  const choose = async (key) => place.reshape(key === NEW ? (await askForKey(t("New context value"))) ?? place.value : key);
  const options = [[undefined, t("No, use the list above")], ...contextKeys(place.form).map((key) => [key, spaced(key)]), [NEW, t("New context value…")]];
  return field(place, t("Take the choices from the context"), select(options, place.value, choose), t("For a list that the application or a webhook provides."));
}
