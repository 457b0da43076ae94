// Choose a node, a field or slots by label. Where it helps, a new one can be made on the spot.

import { addButton, h, iconButton } from "../dom.js";
import { t } from "../i18n.js";
import { addPart } from "../panels/add.js";
import { parts, refreshVocabulary, vocabulary } from "../store.js";
import { fieldLabel, nodeLabel, slotLabel } from "../words.js";
import { select, selectInput } from "./controls.js";
import { askForKey, fieldOptions } from "./fields.js";
import { remove } from "./lists.js";

const NEW = Symbol("new");

/** Stands for a name that the format requires, so that an unfinished part can be saved. The server lists it as a problem. */
export const UNCHOSEN = "_";

export const missing = (name) => (name === undefined || name === UNCHOSEN ? t("Choose…") : t("{name} (missing)", { name }));

/** `others` are options that stand before the nodes. */
export function nodePicker(form, current, choose, others = []) {
  const nodes = Object.keys(parts("nodes")).map((name) => [name, nodeLabel(name)]);
  const pick = async (value) => {
    const chosen = value === NEW ? await addPart("nodes") : value;
    if (value !== NEW || chosen) choose(chosen);
    form.draw();
  };
  return select([...others, { group: t("Nodes"), options: nodes }, [NEW, t("New node…")]], current, pick, { unknown: missing });
}

export function fieldPicker(form, current, choose, /** @type {Options} */ { label, builtIn, others = [], groups = [] } = {}) {
  const pick = async (value) => {
    const key = value === NEW && (await askForKey(t("New context value")));
    if (value !== NEW || key) choose(key ? `context.${key}` : value);
    else form.draw();
  };
  const unknown = (each) => (!each ? t("Choose…") : each.includes("|") ? each : each.startsWith("context.") ? fieldLabel(each) : missing(fieldLabel(each)));
  return select([...others, ...fieldOptions(form, builtIn), ...groups, [NEW, t("New context value…")]], current, pick, { "aria-label": label, unknown });
}

/** For a list that others add to. It is brought up to date when the author reaches for it. */
function sharedListInput(place, options, unknown) {
  const drawn = JSON.stringify(options());
  const refresh = async () => {
    await refreshVocabulary();
    if (input.isConnected && JSON.stringify(options()) !== drawn) place.form.draw();
  };
  const input = selectInput(place, options(), { unknown, onfocus: refresh, onpointerenter: refresh });
  return input;
}

export const scenarioInput = (place, ...others) => sharedListInput(place, () => [...others, ...Object.entries(vocabulary.scenarios)], missing);
export const nodeInput = (place, ...others) => nodePicker(place.form, place.value, (name) => place.set(name), others);

export function endpointInput(place, ...others) {
  const unknown = (name) => (name && name !== UNCHOSEN ? t("{name} (not registered, or switched off)", { name }) : t("Choose…"));
  return sharedListInput(place, () => [...others, ...vocabulary.endpoints.map((name) => [name, name])], unknown);
}

/** Adds to a list of slots. With `onAsked(name)`, the list is what a node asks for, and a new slot can be made. */
export function slotAdder(place, prompt, onAsked) {
  const free = Object.keys(parts("slots")).filter((name) => !place.value?.includes(name)).map((name) => [name, slotLabel(name)]);
  const add = (name) => {
    if (!name) return;
    place.reshape([...(place.value ?? []), name]);
    onAsked?.(name);
  };
  return h(".adders.edits", {},
    free.length > 0 && select([[undefined, prompt], ...free], undefined, add, { "aria-label": prompt }),
    onAsked && addButton(t("New slot"), async () => add(await addPart("slots"))));
}

export function slotChips(place, prompt) {
  const chip = (name, index) => h("span.chip", {}, slotLabel(name),
    iconButton("close", t("Remove {name}", { name: slotLabel(name) }), () => remove(place, index), { kind: "edits" }));
  return h(".chips", {}, (place.value ?? []).map(chip), slotAdder(place, prompt));
}
