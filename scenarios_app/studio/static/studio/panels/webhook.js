// An action that calls an endpoint: what it sends, and what it keeps from the response.

import { addButton, h } from "../dom.js";
import { field, fieldGroup, keyField, selectInput } from "../forms/controls.js";
import { askForKey, fieldOptions } from "../forms/fields.js";
import { formulaInput } from "../forms/formula.js";
import { entries, keyLabel } from "../forms/lists.js";
import { endpointInput, nodeInput } from "../forms/pickers.js";
import { t } from "../i18n.js";
import { openMenu } from "../overlays.js";
import { keptValues } from "./response.js";

export function webhookFields(place) {
  const [send, onError, readOnly] = ["send", "on_error", "read_only"].map((key) => place.at(key));
  const effects = [[false, t("Yes: it books, pays or sends")], [true, t("No: it only looks something up")]];
  return [
    keyField(place.at("endpoint"), endpointInput, t("An administrator registers endpoints, with their addresses and secrets.")),
    field(readOnly, t("Does this call change anything?"), selectInput(readOnly, effects, { fallback: false }),
      t("Once a call has changed something, the person can no longer correct what it sent or start again.")),
    fieldGroup(send, t("Send"), [
      entries(send, keyLabel, (each) => formulaInput(each, each.keys.at(-1))),
      h(".adders", {}, addButton(t("Send a value"), (event) => openMenu(event.currentTarget, sendable(send)))),
    ]),
    fieldGroup(place.at("save"), t("Keep from the response"), keptValues(place.at("save"), place.value.endpoint)),
    keyField(onError, nodeInput(onError, [undefined, t("Apologize and stop")])),
  ];
}

/** A slot or a context value goes under its own name. Anything else is named first. */
function sendable(send) {
  const add = (key, formula) => key && send.at(key).reshape(send.at(key).value ?? formula, send.at(key));
  const item = ([name, label]) => {
    const key = name.split(".")[1];
    return send.at(key).value === undefined ? { label, run: () => add(key, name) } : [];
  };
  const addNamed = async () => add(await askForKey(t("Send a value"), t("The name under which the endpoint expects it.")), "");
  return [
    ...fieldOptions(send.form, []).flatMap(({ options }) => options.flatMap(item)),
    { label: t("Something else, or under another name…"), run: addNamed },
  ];
}
