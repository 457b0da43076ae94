// One of an assistant's questions, with its answer.

import { h, iconButton } from "../dom.js";
import { field, keyField, linesInput, textArea, textInput } from "../forms/controls.js";
import { Form } from "../forms/form.js";
import { richFields } from "../forms/rich.js";
import { templateInput } from "../forms/template.js";
import { t } from "../i18n.js";
import { notify, openDialog } from "../overlays.js";
import { questionOf } from "../words.js";
import { afterSaving, show } from "./editor.js";
import { save } from "./save.js";

/** An entry from a file may have only examples, the first of which stands for its question. */
const mainFields = (place, withAnswer) => [
  field(place.at("label"), t("Question"), textInput(place.at("label"), { required: !place.value.examples || Boolean(place.value.label), placeholder: place.value.examples?.[0] }),
    t("As a person would ask it. It is also the button that is offered when the bot is unsure.")),
  keyField(place.at("answer"), templateInput),
  withAnswer,
  field(place.at("examples"), t("Other phrasings"), linesInput(place.at("examples"), { rows: 5 }), t("Ways to say it, one on each line. Three to five are enough.")),
];

export const entryPanel = {
  kind: t("Question"),
  title: questionOf,
  tools: (name) => iconButton("delete", t("Delete"), afterSaving(() => deleteEntry(name()))),
  render: (place) => [
    mainFields(place, richFields(place)),
    keyField(place.at("description"), textArea, t("For other authors, and for the language model if there is one.")),
  ],
};

export const addEntry = afterSaving(async () => {
  const form = new Form([], {}, mainFields);
  form.draw();
  const submit = async () => (await save("add-entry", () => ({ values: form.value })))?.path;
  const path = await openDialog({ title: t("New question"), body: h(".adding", {}, form.element), accept: t("Add"), submit, isDirty: () => form.isDirty });
  if (path) show(path);
});

async function deleteEntry(name) {
  const question = questionOf(name);
  const answer = await openDialog({
    title: t("Delete “{name}”?", { name: question }),
    accept: t("Delete"),
    kind: "sc-danger",
    submit: async () => (await save("delete-entry", { name })) ?? {},
  });
  if (answer?.draft) notify(t("Deleted “{name}”. Undo brings it back.", { name: question }));
}
