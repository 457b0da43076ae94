// The side panel. Leaving it saves it, so nothing typed is lost by a click elsewhere.

import { button, byId, fill, h, iconButton } from "../dom.js";
import { Form } from "../forms/form.js";
import { t } from "../i18n.js";
import { clone, same, startsWith } from "../json.js";
import { notify } from "../overlays.js";
import { draft, emit, on, partAt, vocabulary } from "../store.js";
import { save } from "./save.js";

const element = byId("editor");
const panels = {};
const status = h("span.status", { role: "status" });
const heading = h("h2", { tabIndex: -1 });
const discardButton = button(t("Discard"), () => (isGone() ? unmount() : load()));
let open = null; // {panel, form}
let saving = null;
let cameFrom = null;

/**
 * A panel is `{kind, title(name), render(place)}`. It may have `tools(name)`, `holds(key)`, `isOptional(name)`,
 * and, to send more than its form's value, `prepare(form)`, `extras(form)` and `onSaved(form)`.
 */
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
  if (path[0] === "translations") return void location.assign(`${byId("translations").getAttribute("href")}?${new URLSearchParams({ language: path[1] ?? "", at: path[2] ?? "" })}`);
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

/** Saves what the form holds now. Resolves to whether that worked. */
export async function saveOnce() {
  await saving;
  await open?.form.pending;
  if (!open?.form.isDirty) return true;
  if (!element.querySelector("form").reportValidity()) return false;
  return (saving ??= send(open).finally(() => (saving = null)));
}

/** Also saves what is typed meanwhile. Resolves to whether nothing is left unsaved. */
export async function flush() {
  return (await saveOnce()) && (!open?.form.isDirty || flush());
}

/** Wraps a step that must start from a saved draft. */
export const afterSaving = (step) => async (...values) => (await flush()) && step(...values);

async function send({ panel, form }) {
  let sent;
  const fields = () => {
    sent = clone({ name: form.name, value: form.value });
    return { section: form.path[0], name: form.path[1], new_name: form.name, base: form.version, ...form.changes, ...panel.extras?.(form) };
  };
  status.textContent = t("Saving…");
  discardButton.disabled = true;
  try {
    const answer = await save("change", fields);
    if (answer) settle(answer.path, sent);
    else showStatus();
    if (answer?.notice) notify(answer.notice, "warning");
    return Boolean(answer);
  } catch (error) {
    showStatus();
    form.problems = error.answer?.problems ?? form.problems;
    form.draw(error.answer?.problems?.[0].path);
    notify(t("Not saved. {reason}", { reason: error.message }), "error");
    return false;
  } finally {
    discardButton.disabled = false;
  }
}

/** If the author has typed on since it was sent, the fields are left alone and only count from what was saved. */
function settle(path, sent) {
  const { panel, form } = open;
  if (form.name === sent.name) form.name = path[1];
  Object.assign(form, { path, base: sent.value, version: draft.version });
  if (form.isDirty) {
    panel.onSaved?.(form);
    showStatus();
  } else {
    load();
    status.textContent = t("Saved");
  }
  if (path.length) emit("selected", path);
}

function mount(panel, path) {
  const form = new Form(path, {}, panel.render, { readOnly: !vocabulary.canEdit });
  form.onchange = showStatus;
  open = { panel, form };
  const onsubmit = (event) => (event.preventDefault(), saveOnce());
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
  form.version = draft.version;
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

const isGone = () => !partAt(open.form.path) && !open.panel.isOptional?.(open.form.path[1]);

function followDraft() {
  // A dialog that one of the fields opened will write to that field, so the form must stay as it is until then.
  const dialog = document.querySelector("dialog[open]");
  if (dialog) return dialog.addEventListener("close", followDraft);
  if (!open || open.form.isDirty || saving) return;
  if (isGone()) unmount();
  else if (!same(valueFor(open) ?? {}, open.form.base)) load();
  else open.form.version = draft.version;
}

on("draft", followDraft);
on("problems", () => open && !open.form.isDirty && open.form.showProblems(ownProblems()));
addEventListener("beforeunload", (event) => open?.form.isDirty && event.preventDefault());
