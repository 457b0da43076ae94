// The side panel. Leaving it saves it, so nothing typed is lost by a click elsewhere.

import { button, byId, fill, h, iconButton } from "../dom.js";
import { Form } from "../forms/form.js";
import { t } from "../i18n.js";
import { same, startsWith } from "../json.js";
import { notify } from "../overlays.js";
import { draft, emit, on, partAt, vocabulary } from "../store.js";
import { merge } from "./merging.js";
import { save } from "./saving.js";

const element = byId("editor");
const panels = {};
const status = h("span.status", { role: "status" });
const heading = h("h2", { tabIndex: -1 });
const discardButton = button(t("Discard"), () => load());
let open = null; // {panel, form}
let saving = null;
let cameFrom = null;

/** A panel is `{kind, title(name), render(place), tools(name)}`, and may have `holds(key)`, `prepare(form)`, `extras(form)`. */
export const register = (more) => Object.assign(panels, more);
export const openForm = () => open?.form;

/** What one panel shows: a named part, the global rules, or the settings, which are `[]`. */
export function panelPath(path) {
  if (path[0] === "global_transitions") return path.slice(0, 1);
  return ["nodes", "slots", "intents"].includes(path[0]) && path.length > 1 ? path.slice(0, 2) : [];
}

function panelFor(path) {
  const own = panelPath(path);
  return [panels[own[0] ?? "settings"], own.length === 2 ? own : []];
}

/** Opens the part that holds `path`, at that field. Resolves to its form, unless the open one could not be saved. */
export async function show(path) {
  if (path[0] === "tests") return void emit("show test", path[1]);
  const [panel, partPath] = panelFor(path);
  if (open?.panel !== panel || !same(open.form.path, partPath)) {
    if (!(await flush())) return undefined;
    if (!panel.isOptional?.(partPath[1]) && !partAt(partPath)) return undefined;
    if (!element.contains(document.activeElement)) cameFrom = document.activeElement;
    mount(panel, partPath);
  }
  const isField = path.length > panelPath(path).length;
  open.form.draw(isField ? path : undefined);
  if (!element.contains(document.activeElement)) heading.focus();
  emit("selected", path.length ? path : ["settings"]);
  return open.form;
}

export async function close() {
  if (!open || !(await flush())) return;
  unmount();
  if (cameFrom?.isConnected) cameFrom.focus({ preventScroll: true });
}

/** Saves what is unsaved. Resolves to whether nothing is left so. */
export async function flush() {
  await saving;
  if (!open?.form.isDirty) return true;
  if (!element.querySelector("form").reportValidity()) return false;
  saving ??= send(open).finally(() => (saving = null));
  return (await saving) && flush();
}

/** Wraps a step that must start from a saved draft. */
export const afterSaving = (step) => async (...values) => (await flush()) && step(...values);

async function send({ panel, form }) {
  let sent;
  const fields = () => {
    sent = JSON.stringify([form.name, form.value]);
    // If someone deleted the part meanwhile, it is made again from all that the form holds.
    const keys = partAt(form.path) ? form.changedKeys : Object.keys(form.value);
    const values = Object.fromEntries(keys.map((key) => [key, merged(form, key)]));
    const removed = keys.filter((key) => values[key] === undefined);
    return { section: form.path[0], name: form.path[1], new_name: form.name, values, removed, ...panel.extras?.(form) };
  };
  status.textContent = t("Saving…");
  try {
    const answer = await save("change", fields, () => clashes(form));
    if (!answer) return showStatus(), false;
    const typedSince = sent !== JSON.stringify([form.name, form.value]) && form.value;
    form.path = answer.path;
    load();
    if (typedSince) {
      Object.assign(form, { base: JSON.parse(sent)[1], value: typedSince }).draw();
      showStatus();
    } else status.textContent = t("Saved");
    if (form.path.length) emit("selected", form.path);
    return true;
  } catch (error) {
    showStatus();
    form.problems = error.answer?.problems ?? form.problems;
    form.draw(error.answer?.problems?.[0].path);
    notify(t("Not saved. {reason}", { reason: error.message }), "error");
    return false;
  }
}

function merged(form, key, onClash) {
  const saved = partAt(form.path);
  return saved ? merge(form.base[key], form.value[key], saved[key], onClash) : form.value[key];
}

function clashes(form) {
  const found = new Set();
  for (const key of form.changedKeys) merged(form, key, () => found.add(vocabulary.keys[key]));
  return [...found];
}

function mount(panel, path) {
  const form = new Form(path, {}, panel.render, { readOnly: !vocabulary.canEdit });
  form.onchange = showStatus;
  open = { panel, form };
  const onsubmit = (event) => (event.preventDefault(), flush());
  fill(element, h("form", { onsubmit },
    h("header", {}, h(".titles", {}, h("span.kind", {}, panel.kind), heading),
      h(".tools.edits", {}, panel.tools?.(() => form.path[1])), iconButton("close", t("Close panel"), close)),
    h(".editor-body", {}, form.element),
    h("footer.edits", {}, status, discardButton, button(t("Save"), null, { kind: "sc-primary", type: "submit" }))));
  element.hidden = false;
  load();
}

function unmount() {
  open = null;
  fill(element).hidden = true;
  emit("selected", []);
}

function valueFor({ panel, form }) {
  const part = partAt(form.path);
  return panel.holds ? Object.fromEntries(Object.entries(part).filter(([key]) => panel.holds(key))) : part;
}

function load() {
  const { panel, form } = open;
  form.reset(valueFor(open));
  panel.prepare?.(form);
  form.problems = ownProblems();
  form.draw();
  heading.textContent = panel.title(form.path[1]);
  showStatus();
}

function ownProblems() {
  const { panel, form } = open;
  return draft.problems.filter(({ path }) => path[0] !== "tests" && startsWith(path, form.path) && panelFor(path)[0] === panel);
}

function showStatus() {
  const isDirty = open.form.isDirty;
  status.textContent = isDirty ? t("Unsaved changes") : "";
  status.classList.toggle("s-dirty", isDirty);
  discardButton.hidden = !isDirty;
}

on("draft", () => {
  if (!open || open.form.isDirty) return;
  const { panel, form } = open;
  if (!partAt(form.path) && !panel.isOptional?.(form.path[1])) unmount();
  else if (!same(valueFor(open) ?? {}, form.base)) load();
});
on("problems", () => open && !open.form.isDirty && open.form.showProblems(ownProblems()));
addEventListener("beforeunload", (event) => open?.form.isDirty && event.preventDefault());
