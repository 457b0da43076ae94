// A call that is built from an operation of the endpoint's OpenAPI document, or from an example of a request.

import { h } from "../dom.js";
import { field, select } from "../forms/controls.js";
import { fieldOptions } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { fieldPicker } from "../forms/pickers.js";
import { t } from "../i18n.js";
import { isObject, tryParsing } from "../json.js";
import { notify, openDialog } from "../overlays.js";
import { ask } from "../server.js";
import { describePath, splitPath, valuesIn } from "./json-paths.js";
import { offerExamples } from "./response.js";

const PARAMETER = /\{([^{}]+)\}/g;
const MOST_OFFERED = 200;

export const hasBody = (method) => !["GET", "DELETE"].includes(method);

export async function chooseOperation(place) {
  const { operations } = await ask("operations", { name: place.value.endpoint });
  if (!operations.length) return notify(t("This endpoint lists no operations. An administrator can add its OpenAPI document."));
  let chosen = operations[0];
  const options = operations.map((each) => [each, [each.summary, `${each.method} ${each.path}`].filter(Boolean).join(" · ")]);
  const body = field(null, t("Operation"), select(options, chosen, (each) => (chosen = each)));
  if (!(await openDialog({ title: t("Choose an operation"), body, accept: t("Next") }))) return;
  if (await build(place, chosen)) offerExamples(place.value.endpoint, chosen);
}

export async function fromExample(place) {
  const line = h("input.input", { required: true, spellcheck: false, pattern: "\\s*(GET|POST|PUT|PATCH|DELETE)(\\s+[\\/?]\\S*)?\\s*", placeholder: "GET /orders/{id}?view=full" });
  const json = h("textarea.input.example", { spellcheck: false });
  json.oninput = () => json.setCustomValidity(!json.value.trim() || isObject(tryParsing(json.value)) ? "" : t("This is not valid JSON."));
  const body = [
    field(null, t("Method and path"), line, t("As in the endpoint's manual, without the start of its address.")),
    field(null, t("Example body"), json, t("Paste it, if the call has one.")),
  ];
  if (!(await openDialog({ title: t("Start from an example"), body, accept: t("Next") }))) return;
  const [method, address = ""] = line.value.trim().split(/\s+/);
  const [path, query] = address.split("?");
  await build(place, { method, path, query: Object.fromEntries(Array.from(new URLSearchParams(query).keys(), (name) => [name, false])), body: tryParsing(json.value) });
}

/** Asks where each value comes from, and replaces what the action sends. */
async function build(place, { method, path, query, body }) {
  const inBody = hasBody(method) && isObject(body) ? valuesIn(body).slice(0, MOST_OFFERED) : [];
  const wanted = [
    ...Array.from(path.matchAll(PARAMETER), ([, name]) => ({ part: "path", name, label: name, isRequired: true })),
    ...Object.entries(query).map(([name, isRequired]) => ({ part: "query", name, label: name, isRequired })),
    ...inBody.map(([name]) => ({ part: "body", name, label: describePath(name), isRequired: false })),
  ];
  const sources = wanted.length ? await askForSources(place.form, wanted) : {};
  if (!sources) return false;
  const given = { path: [], query: [], send: [], send_nested: [] };
  wanted.forEach(({ part, name }, index) => {
    const keys = part === "body" ? splitPath(name) : [name];
    const key = part === "path" ? part : keys.length > 1 ? "send_nested" : part === "query" && hasBody(method) ? part : "send";
    if (sources[index]) given[key].push([keys.length > 1 ? name : keys[0], sources[index]]);
  });
  const inPath = new Map(given.path);
  place.at("method").set(method === "POST" ? undefined : method);
  place.at("read_only").set(undefined);
  place.at("path").set(path.replace(PARAMETER, (_, name) => `{{ ${inPath.get(name)} }}`) || undefined);
  for (const key of ["query", "send", "send_nested"]) place.at(key).set(given[key].length ? Object.fromEntries(given[key]) : undefined);
  place.form.draw();
  return true;
}

/** Resolves to a field for each position in `wanted`. One of the same name is chosen already. */
function askForSources(outer, wanted) {
  const plain = (name) => name.split(".").at(-1).replace(/[_-]/g, "").toLowerCase();
  const known = fieldOptions(outer, []).flatMap(({ options }) => options.map(([name]) => name));
  const guesses = wanted.map(({ name }, index) => [index, known.find((each) => plain(each) === plain(name))]);
  const row = (root) => ({ label, isRequired }, index) => {
    const place = root.at(index);
    const picker = fieldPicker(place.form, place.value, (name) => place.reshape(name), { others: isRequired ? [] : [[undefined, t("Do not send it")]] });
    picker.setCustomValidity(isRequired && !place.value ? t("Choose…") : "");
    return field(place, label, picker);
  };
  const form = new Form([], Object.fromEntries(guesses.filter(([, name]) => name)), (root) => wanted.map(row(root)));
  form.draw();
  return openDialog({ title: t("Choose what to send"), body: form.element, accept: t("Apply"), submit: () => form.value, isDirty: () => form.isDirty });
}
