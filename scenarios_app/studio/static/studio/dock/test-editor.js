// A kept test, step by step. It is played on the draft as it is edited.

import { addButton, debounce, h } from "../dom.js";
import { field, fieldGroup, foldedSection, keyField, numberInput, section, textArea, textInput, withUnit } from "../forms/controls.js";
import { Form } from "../forms/form.js";
import { append, cards } from "../forms/lists.js";
import { nodeInput } from "../forms/pickers.js";
import { t } from "../i18n.js";
import { clone } from "../json.js";
import { openDialog, openMenu } from "../overlays.js";
import { save } from "../panels/save.js";
import { ask } from "../server.js";
import { draft, vocabulary } from "../store.js";
import { TIME_UNITS, showValue } from "../words.js";
import { laterResponseFields, setupFields } from "./chat-setup.js";
import { describeExpectation, describeSlots, expectationFields, slotValueFields } from "./expectations.js";

const NEW_STEPS = [
  { label: t("The person types"), step: { text: "" } },
  { label: t("The person gives values, as with a button"), step: { slots: {} } },
  { label: t("The person sends a file"), step: { file: "photo.jpg" } },
  { label: t("Time passes"), step: { advance_seconds: 60 } },
];

export function editTest(test) {
  let turns = []; // what each step last gave
  let latest;
  const form = new Form([], test, (place) => [
    keyField(place.at("name"), textInput(place.at("name"), { required: true, empty: "" })),
    place.value.start && startFields(place.at("start")),
    section(place.at("steps"), t("Steps"), stepList(place.at("steps"), (index) => turns[index])),
    foldedSection(place, t("Clock, context and responses"), ["now", "language", "opening", "context", "webhooks"], () =>
      [keyField(place.at("opening"), textInput), setupFields(place, t("Left empty, it is always the same day."))]),
  ]);
  const play = async () => {
    const asked = (latest = ask("test", { test: form.value }));
    const answer = await asked.catch(({ message }) => ({ turns: [], problems: [{ path: [], severity: "error", message }] }));
    if (asked !== latest) return;
    turns = answer.turns;
    form.showProblems([...answer.problems, ...turns.map(replyNote)]);
  };
  form.onchange = debounce(() => form.element.isConnected && play(), 200);
  form.draw();
  play();
  const base = draft.version;
  const submit = () => !form.isDirty || save("change-test", () => ({ test, changed: form.value, base }));
  return openDialog({ title: t("Edit the test"), body: form.element, size: "tall", accept: t("Save"), submit, isDirty: () => form.isDirty });
}

function replyNote({ messages }, index) {
  const reply = messages.map(({ text }) => text).join(" ");
  return { path: ["steps", index], severity: "reply", message: reply ? t("Bot: {reply}", { reply }) : t("The bot says nothing.") };
}

function startFields(place) {
  return [
    field(place.at("node"), vocabulary.keys.start, nodeInput(place.at("node"))),
    fieldGroup(place.at("slots"), t("With these values"), slotValueFields(place.at("slots"))),
  ];
}

function stepList(place, turnOf) {
  const items = NEW_STEPS.map(({ label, step }) => ({ label, run: () => append(place, clone(step)) }));
  const name = (number) => t("Step {number}", { number });
  return [
    cards(place, { name, title, line: ({ expect }) => h("span", {}, describeExpectation(expect)), body: (step) => stepFields(step, () => turnOf(step.keys.at(-1))) }),
    h(".adders", {}, addButton(t("Add step"), (event) => openMenu(event.currentTarget, items))),
  ];
}

function title({ text, file, slots = {}, advance_seconds: seconds }) {
  const silence = seconds !== undefined && t("{count} seconds pass", { count: showValue(seconds) });
  return [text, file, ...describeSlots(slots), silence].filter(Boolean).join(", ") || "…";
}

function stepFields(place, turn) {
  const [text, file, slots, seconds] = ["text", "file", "slots", "advance_seconds"].map((key) => place.at(key));
  const isSilence = seconds.value !== undefined;
  return [
    text.value !== undefined && keyField(text, textArea(text, { empty: "" })),
    file.value !== undefined && keyField(file, textInput(file, { empty: "", required: true }), t("Only a name. Its ending, such as .jpg or .pdf, gives its kind.")),
    (slots.value || (!isSilence && text.value === undefined && file.value === undefined)) && fieldGroup(slots, t("Values given"), slotValueFields(slots)),
    isSilence && field(seconds, t("Length of the silence"), withUnit(numberInput(seconds, { empty: 0 }), TIME_UNITS.seconds)),
    laterResponseFields(place.at("webhooks")),
    fieldGroup(place.at("expect"), t("Afterwards"), expectationFields(place.at("expect"), turn)),
  ];
}
