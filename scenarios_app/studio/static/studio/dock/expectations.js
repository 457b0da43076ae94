// What a step of a test checks, and the values that it gives.

import { addButton, h, iconButton } from "../dom.js";
import { linesInput, select, textInput } from "../forms/controls.js";
import { contextKeys, kindOf, showFieldValue } from "../forms/fields.js";
import { entries, keyLabel } from "../forms/lists.js";
import { missing } from "../forms/pickers.js";
import { valueInput } from "../forms/values.js";
import { t } from "../i18n.js";
import { openMenu } from "../overlays.js";
import { draft, parts, vocabulary } from "../store.js";
import { fieldLabel, nodeLabel, slotLabel } from "../words.js";

const NOTHING = [null, t("Nothing")];
const STATUSES = ["active", "completed", "ended", "handed_off"];

const picker = (options) => (place, named) => select(options(), place.value, (each) => place.set(each), { unknown: missing, ...named });
const labelled = (section, label) => Object.keys(parts(section)).map((name) => [name, label(name)]);
const lines = { input: (place, named) => linesInput(place, { placeholder: t("One on each line."), ...named }), show: (texts) => texts.join(", "), start: () => [] };
// An empty list is a check too: that nothing is called.
const setCalls = (place) => ({ target }) => place.set(target.value.split(/\s+/).filter(Boolean));

// A check starts from what the step really gave, or else from `start()`.
const CHECKS = {
  node: { input: picker(() => labelled("nodes", nodeLabel)), show: nodeLabel, start: () => draft.document.entry_node },
  status: { input: picker(() => STATUSES.map((each) => [each, vocabulary.terms[each]])), show: (each) => vocabulary.terms[each], start: () => "active" },
  asking: { input: picker(() => [NOTHING, ...labelled("slots", slotLabel)]), show: slotLabel },
  says: lines,
  never_says: lines,
  calls: {
    input: (place, named) => linesInput(place, { placeholder: t("None. Or one endpoint on each line."), oninput: setCalls(place), ...named }),
    show: (names) => names.join(", ") || NOTHING[1],
    start: () => [],
  },
  end_reason: { input: (place, named) => textInput(place, { empty: null, ...named }), show: String },
};

const describeValues = (root, values = {}) => Object.entries(values).map(([name, value]) =>
  `${fieldLabel(`${root}.${name}`)}: ${showFieldValue(`${root}.${name}`, value) || NOTHING[1]}`);

export const describeSlots = (slots) => describeValues("slots", slots);

export function describeExpectation(expect = {}) {
  const checks = Object.entries(CHECKS).filter(([key]) => key in expect)
    .map(([key, { show }]) => `${vocabulary.keys[key]}: ${expect[key] === null ? NOTHING[1] : show(expect[key])}`);
  return [...checks, ...describeSlots(expect.slots), ...describeValues("context", expect.context)].join(" · ") || t("Checks nothing");
}

/** `turn()` is what the step last gave, if it could be played. */
export function expectationFields(place, turn) {
  const isChecked = (key) => place.at(key).value !== undefined;
  const row = (key) => h(".entry", { "data-path": place.at(key).id },
    keyLabel(vocabulary.keys[key]),
    CHECKS[key].input(place.at(key), { "aria-label": vocabulary.keys[key] }),
    iconButton("close", t("Remove"), () => place.at(key).reshape(undefined), { kind: "edits" }));
  const add = (key) => place.at(key).reshape(turn()?.[key] ?? CHECKS[key].start?.() ?? null, place.at(key));
  const items = () => [
    ...Object.keys(CHECKS).filter((key) => !isChecked(key)).map((key) => ({ label: vocabulary.keys[key], run: () => add(key) })),
    ...valueAdders(place.at("slots"), t("Slots"), Object.keys(parts("slots")), turn()?.slots),
    ...valueAdders(place.at("context"), t("Context"), contextKeys(), turn()?.context),
  ];
  return [
    Object.keys(CHECKS).filter(isChecked).map(row),
    valueRows(place.at("slots")),
    valueRows(place.at("context")),
    h(".adders", {}, addButton(t("Check something"), (event) => openMenu(event.currentTarget, items()))),
  ];
}

export function slotValueFields(place) {
  const items = () => valueAdders(place, t("Slots"), Object.keys(parts("slots")));
  return [valueRows(place), items().length > 0 && h(".adders", {}, addButton(t("Add a value"), (event) => openMenu(event.currentTarget, items())))];
}

/** `place` is at the key `slots` or `context`, which is also how its fields begin. */
const fieldAt = (place, name) => `${place.keys.at(-1)}.${name}`;

function valueRows(place) {
  const input = (each) => {
    const name = fieldAt(place, each.keys.at(-1));
    const kind = kindOf(name);
    return valueInput(each, { ...kind, choices: kind.choices && [NOTHING, ...kind.choices] }, { empty: null, label: fieldLabel(name) });
  };
  return entries(place, (name) => keyLabel(fieldLabel(fieldAt(place, name))), input);
}

function valueAdders(place, heading, names, actual = {}) {
  const item = (name) => ({ label: fieldLabel(fieldAt(place, name)), run: () => place.at(name).reshape(actual[name] ?? null, place.at(name)) });
  const items = names.filter((name) => place.at(name).value === undefined).map(item);
  return items.length ? [heading, ...items] : [];
}
