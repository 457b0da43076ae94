import { h } from "../dom.js";
import { field } from "../forms/controls.js";
import { t } from "../i18n.js";

/** The part's key in the document. The server renames every use of it. */
export function nameField({ form }, label = t("Name in files and the API"), show = (name) => name) {
  const oninput = ({ target }) => {
    form.name = target.value.trim().replaceAll(" ", "_");
    form.touch();
  };
  const input = h("input.input", { value: show(form.name), required: true, maxLength: 64, spellcheck: false, oninput });
  return field(form.root.at("name"), label, input, t("Renaming updates every rule, message and test that uses it."));
}
