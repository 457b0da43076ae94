// What is kept from an endpoint's response, ticked in an example of one.

import { addButton, fill, h, iconButton } from "../dom.js";
import { checkbox, field } from "../forms/controls.js";
import { contextKeys } from "../forms/fields.js";
import { renameKey } from "../forms/lists.js";
import { fieldPicker } from "../forms/pickers.js";
import { t } from "../i18n.js";
import { isObject, tryParsing } from "../json.js";
import { openDialog } from "../overlays.js";
import { draft, emit, vocabulary } from "../store.js";
import { showValue, spaced } from "../words.js";

const MOST_OFFERED = 200;
const pasted = new Map(); // by endpoint. Only while the page is open, since it may be someone's real data

/** `place` holds fields, each with its dotted path in the response. */
export function keptValues(place, endpoint) {
  const row = ([name, path]) => h(".entry", { "data-path": place.at(name).id },
    h("span.source", {}, describe(path)),
    fieldPicker(place.form, name, (other) => renameKey(place, name, other), { label: t("Keep it in"), builtIn: [] }),
    iconButton("close", t("Remove"), () => place.at(name).reshape(undefined), { kind: "edits" }));
  return [
    Object.entries(place.value ?? {}).map(row),
    h(".adders", {},
      addButton(t("Choose from an example…"), () => chooseFromExample(place, endpoint)),
      addButton(t("Type a path…"), () => askForPath(place))),
  ];
}

function describe(path) {
  const step = (key) => (/^\d+$/.test(key) ? t("item {number}", { number: Number(key) + 1 }) : spaced(key));
  return path ? path.split(".").map(step).join(" › ") : t("The whole response");
}

/** Under a context key of its own, so that it replaces nothing. */
function keep(place, path) {
  const words = path.match(/\p{L}[\p{L}\p{N}\p{M}]*/gu) ?? ["response"];
  const stem = words.slice(-2).join("_").toLowerCase().slice(0, 56);
  const taken = contextKeys(place.form);
  let key = stem;
  for (let number = 2; taken.includes(key) || `context.${key}` in vocabulary.fields; number += 1) key = `${stem}_${number}`;
  place.at(`context.${key}`).set(path);
}

async function askForPath(place) {
  const input = h("input.input", { spellcheck: false, placeholder: "order.status" });
  const body = field(null, t("Where it is in the response"), input, t("Its names, with dots between them. Left empty, it is the whole response."));
  if (!(await openDialog({ title: t("Keep from the response"), body, accept: t("Add") }))) return;
  keep(place, input.value.trim());
  place.form.draw();
}

async function chooseFromExample(place, endpoint) {
  const kept = Object.values(place.value ?? {});
  const ticked = new Set();
  const input = h("textarea.input.example", { value: pasted.get(endpoint) ?? exampleInTests(endpoint), spellcheck: false });
  const list = h(".stack");
  let offered = new Map();
  const tick = ([path, value]) => {
    const shown = Array.isArray(value) ? t("The whole list") : showValue(value).slice(0, 80);
    const box = checkbox(describe(path), kept.includes(path) || ticked.has(path), (isOn) => ticked[isOn ? "add" : "delete"](path), shown);
    box.querySelector("input").disabled = kept.includes(path);
    return box;
  };
  input.oninput = () => {
    const example = tryParsing(input.value);
    offered = new Map(example === undefined ? [] : valuesIn(example).slice(0, MOST_OFFERED));
    fill(list, Array.from(offered, tick), input.value.trim() && example === undefined && h("p.problem.error", {}, t("This is not valid JSON.")));
  };
  input.oninput();
  const body = [field(null, t("Example response"), input, t("Paste one from the endpoint's manual or its developer, then tick the values to keep.")), list];
  const isApplied = await openDialog({ title: t("Keep from the response"), body, accept: t("Apply") });
  pasted.set(endpoint, input.value);
  if (!isApplied) return;
  for (const path of offered.keys()) if (ticked.has(path)) keep(place, path);
  place.form.draw();
  const values = [...offered].filter(([path]) => ticked.has(path) || kept.includes(path));
  if (endpoint && values.length) emit("example", { endpoint, values });
}

function exampleInTests(endpoint) {
  const test = draft.document.tests?.find(({ webhooks }) => webhooks?.[endpoint] !== undefined);
  return test ? JSON.stringify(test.webhooks[endpoint], null, 2) : "";
}

/** Paths and values. A list is offered whole, as choices need it, and by its first item. */
function valuesIn(value, keys = []) {
  const own = [keys.join("."), value];
  if (Array.isArray(value)) return [own, ...(value.length ? valuesIn(value[0], [...keys, 0]) : [])];
  if (!isObject(value)) return [own];
  const reachable = Object.entries(value).filter(([key]) => key && !key.includes("."));
  return reachable.flatMap(([key, each]) => valuesIn(each, [...keys, key]));
}
