import { debounce, fill, h } from "../dom.js";
import {
  checkField, checkbox, field, keyField, fieldGroup, foldedSection, numberInput, row, section, select, selectInput, textArea, textInput, wordsInput,
} from "../forms/controls.js";
import { kindOfSlot } from "../forms/fields.js";
import { templateInput } from "../forms/template.js";
import { valueInput } from "../forms/values.js";
import { language, t } from "../i18n.js";
import { ask } from "../server.js";
import { vocabulary } from "../store.js";
import { SLOT_TYPES, TIME_UNITS, isKorean, slotLabel } from "../words.js";
import { choiceFields, choiceTracking } from "./choices.js";
import { partTools } from "./commands.js";
import { nameField } from "./name.js";

const typeOf = (slot) => slot.value_type ?? "text";
// A setting that does not suit the type is still shown while it is set, so that it can be removed.
const shows = (slot, key) => vocabulary.slotSettings[key].includes(typeOf(slot)) || key in slot;

export const slotPanel = {
  kind: t("Slot"),
  title: slotLabel,
  tools: (name) => partTools("slots", name),
  ...choiceTracking,
  render: (place) => [
    basicFields(place),
    limitFields(place),
    checkField(place.at("required"), t("Required"), t("An optional slot is asked once, and can be skipped."), true),
    personalField(place),
    section(null, t("Try a phrase"), phraseTrial(place.form), t("Type an answer as a person might, and see what would be stored.")),
    foldedSection(place, t("More settings"), ["synonyms", "description", "pattern", "name"], () => moreFields(place)),
  ],
};

/** The short form for a new slot. It is personal until the author says otherwise. */
export const newSlot = {
  title: t("New slot"),
  start: { sensitive: true },
  render: (place) => [basicFields(place, true), kindOfSlot(place.value).scale !== "text" && limitFields(place), personalField(place)],
};

const personalField = (place) => checkField(place.at("sensitive"), t("Personal"),
  t("Masks its value in the log. Free text, contact details, past dates and long numbers are masked anyway."));

function basicFields(place, isNew = false) {
  const slot = place.value;
  return [
    row(
      keyField(place.at("label"), textInput(place.at("label"), { placeholder: place.form.name, required: isNew })),
      keyField(place.at("value_type"), select(Object.entries(SLOT_TYPES), typeOf(slot), (type) => retype(place, type, isNew)))),
    keyField(place.at("question"), templateInput, t("Left empty, it is made from the label.")),
    (shows(slot, "values") || shows(slot, "values_from")) && choiceFields(place, isNew),
    unitFields(place),
  ];
}

/** Settings that the new type cannot use are put aside, and come back if the type does. */
function retype(place, type, isNew) {
  const { form, value: slot } = place;
  const hasSameScale = kindOfSlot(slot).scale === kindOfSlot({ value_type: type }).scale;
  (form.asides ??= {})[typeOf(slot)] = { ...slot };
  for (const [key, types] of Object.entries(vocabulary.slotSettings)) {
    const carriesOver = types.includes(type) && key !== "unit" && hasSameScale;
    place.at(key).set(carriesOver ? slot[key] : form.asides[type]?.[key]);
  }
  if (isNew && type === "integer") slot.min ??= 0; // most are counts
  place.at("value_type").reshape(type === "text" ? undefined : type);
}

function codeField(place, label, codes, type, fallback) {
  const names = new Intl.DisplayNames(language, { type });
  const options = codes.map((code) => [code, `${names.of(code)} (${code})`]).sort(([, one], [, other]) => one.localeCompare(other, language));
  return field(place, label, selectInput(place, [[undefined, t("{name} (default)", { name: names.of(fallback) })], ...options]));
}

function unitFields(place) {
  const slot = place.value;
  const [unit, period] = [place.at("unit"), place.at("period")];
  const periods = [[undefined, t("No period")], ["month", t("A month")], ["year", t("A year")]];
  return [
    shows(slot, "currency") && codeField(place.at("currency"), t("Currency"), Intl.supportedValuesOf("currency"), "currency", isKorean() ? "KRW" : "USD"),
    row(
      shows(slot, "unit") && (typeOf(slot) === "duration"
        ? field(unit, t("Counted in"), selectInput(unit, Object.entries(TIME_UNITS), { fallback: "days" }))
        : field(unit, t("Counted in units of"), numberInput(unit, { placeholder: "1" }), t("With 10,000, a stored 5 means 50,000."))),
      shows(slot, "period") && field(period, t("The amount covers"), selectInput(period, periods))),
    shows(slot, "region") && codeField(place.at("region"), t("Country of numbers without a +"), vocabulary.regions, "region", isKorean() ? "KR" : "US"),
  ];
}

function limitFields(place) {
  if (!shows(place.value, "min") && !shows(place.value, "max")) return null;
  const kind = kindOfSlot(place.value);
  const labels = {
    text: [t("Fewest characters"), t("Most characters")], date: [t("Earliest"), t("Latest")], time: [t("Earliest"), t("Latest")],
  }[kind.scale] ?? [t("Smallest"), t("Largest")];
  const limit = (bound, label) => fieldGroup(bound, label, [
    bound.value !== "today" && valueInput(bound, kind.scale === "text" ? { scale: "number" } : kind, { label }),
    (kind.scale === "date" || bound.value === "today") &&
      checkbox(t("The day of the conversation"), bound.value === "today", (isToday) => bound.reshape(isToday ? "today" : undefined)),
  ]);
  return row(limit(place.at("min"), labels[0]), limit(place.at("max"), labels[1]));
}

function phraseTrial(form) {
  const result = h("p.trial", { role: "status" });
  const input = h("input.input", { value: form.phrase ?? "", "aria-label": t("Try a phrase"), "data-reading": "" });
  let latest;
  const read = debounce(async () => {
    const asked = (latest = input.value.trim() && ask("phrase", { slot: form.value, text: input.value }));
    const answer = asked && (await asked.catch((error) => ({ outcome: "refused", message: error.message })));
    if (asked !== latest) return;
    fill(result, answer && h(`span.${answer.outcome}`, {}, answer.message));
    if (document.activeElement === input) result.scrollIntoView({ block: "nearest" });
  }, 200);
  input.oninput = () => ((form.phrase = input.value), read());
  input.onkeydown = (event) => void (event.key === "Enter" && event.preventDefault());
  form.watch(read);
  return [input, result];
}

function moreFields(place) {
  return [
    keyField(place.at("synonyms"), wordsInput, t("With commas between them, such as “salary, pay” for an income.")),
    keyField(place.at("description"), textArea, t("For other authors, and for the language model if there is one.")),
    shows(place.value, "pattern") && keyField(place.at("pattern"), textInput(place.at("pattern"), { spellcheck: false }),
      t("A regular expression that the whole answer must match. [0-9]{6} means six digits.")),
    nameField(place),
  ];
}
