// Dialogs that make a node, a slot or an intent.

import { h } from "../dom.js";
import { checkField, field, keyField, linesInput, textInput } from "../forms/controls.js";
import { Form } from "../forms/form.js";
import { templateInput } from "../forms/template.js";
import { t } from "../i18n.js";
import { openDialog } from "../overlays.js";
import { vocabulary } from "../store.js";
import { nodeLabel } from "../words.js";
import { save } from "./save.js";
import { newSlot } from "./slot-fields.js";

const label = (place, text, help) => field(place.at("label"), text, textInput(place.at("label"), { required: true }), help);

const KINDS = {
  nodes: {
    title: t("New node"),
    render: (place, after) => [
      label(place, vocabulary.keys.label, t("Only authors see it.")),
      keyField(place.at("message"), templateInput, t("What the bot says here. It can be left for later.")),
      !after && checkField(place.at("terminal"), t("The conversation ends here")),
    ],
  },
  intents: {
    title: t("New intent"),
    render: (place) => [
      label(place, vocabulary.keys.name, t("What the person wants, such as “ask about parking”.")),
      keyField(place.at("examples"), linesInput, t("Ways to say it, one on each line. Three to five are enough.")),
    ],
  },
};

/** Resolves to the new part's name. A node can be put `after` another. */
export function addPart(section, after) {
  const kind = section === "slots" ? newSlot : KINDS[section];
  const form = new Form([], kind.start, (place) => kind.render(place, after));
  form.draw();
  const submit = async () => (await save("add", () => ({ section, values: form.value, after })))?.path[1];
  const title = after ? t("New node after “{name}”", { name: nodeLabel(after) }) : kind.title;
  return openDialog({ title, body: h(".adding", {}, form.element), accept: t("Add"), submit, isDirty: () => form.isDirty });
}
