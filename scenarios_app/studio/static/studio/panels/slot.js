import { debounce, fill, h } from "../dom.js";
import { checkField, field, foldedSection, keyField, section, selectInput, textArea, textInput, wordsInput } from "../forms/controls.js";
import { declaredField } from "../forms/declared.js";
import { t } from "../i18n.js";
import { ask } from "../server.js";
import { vocabulary } from "../store.js";
import { slotLabel, typeOf } from "../words.js";
import { choiceTracking } from "./choices.js";
import { partTools } from "./commands.js";
import { nameField } from "./name.js";
import { SETTINGS, basicFields, limitFields, personalField, shows } from "./slot-fields.js";

// Any other setting of a slot type is drawn from its declared field.
const OWN_FORMS = ["min", "max", "pattern", "currency", "unit", "period", "region", "accept", "values", "quantities"];
const DECLARED = vocabulary.slotFields.filter(({ key }) => SETTINGS.includes(key) && !OWN_FORMS.includes(key));

export const slotPanel = {
  kind: t("Slot"),
  title: slotLabel,
  tools: (name) => partTools("slots", name),
  ...choiceTracking,
  render: (place) => [
    basicFields(place),
    limitFields(place),
    DECLARED.filter(({ key }) => shows(place.value, key)).map((spec) => declaredField(place, spec)),
    roleField(place),
    checkField(place.at("required"), t("Required"), t("An optional slot is asked once, and can be skipped."), true),
    personalField(place),
    !typeOf(place.value).isFile && section(null, t("Try a phrase"), phraseTrial(place.form), t("Type an answer as a person might, and see what would be stored.")),
    foldedSection(place, t("More settings"), ["synonyms", "description", "pattern", "name"], () => moreFields(place)),
  ],
};

/** A slot's name is one more word for it. */
const named = ({ name, value }) => ({ ...value, synonyms: [...(value.synonyms ?? []), (name ?? "").replaceAll("_", " ")] });

/** Left unset, the role follows the slot's wording, as it does in a file. */
function roleField(place) {
  const { form, value: slot } = place;
  const { roles } = typeOf(slot);
  if (!Object.keys(roles).length && !slot.role) return null;
  const input = selectInput(place.at("role"), [[undefined, t("Suggested")], ...Object.entries(roles)]);
  const suggested = [...input.options].find(({ text }) => text === t("Suggested"));
  let latest;
  form.watch(debounce(async () => {
    const asked = (latest = ask("role", { slot: form.value, name: form.name ?? "" }));
    const { role } = await asked.catch(() => ({}));
    if (asked !== latest) return;
    if (roles[role]) suggested.text = t("Suggested: {role}", { role: roles[role] });
  }, 200));
  const title = vocabulary.slotFields.find(({ key }) => key === "role").title;
  return field(place.at("role"), title, input, t("What the slot is for. It helps the bot to place a value that it did not ask for, and to tell last Monday from next Monday."));
}

function phraseTrial(form) {
  const result = h("p.trial", { role: "status" });
  const input = h("input.input", { value: form.phrase ?? "", "aria-label": t("Try a phrase"), "data-reading": "" });
  let latest;
  const read = debounce(async () => {
    const asked = (latest = input.value.trim() && ask("phrase", { slot: named(form), text: input.value }));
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
