// Sending an edit, and what happens when someone else saved first.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { notify, openDialog } from "../overlays.js";
import { adopt, edit } from "../store.js";

const TITLE = t("Someone else changed this scenario");

/**
 * Resolves to the server's answer, or to undefined if the author held back after a stale save. Throws a Failure.
 * `fields` is a function if the edit still means the same on top of someone else's, and can be offered again.
 * `warnings()` then says what it would do to their work.
 */
export async function save(name, fields = {}, warnings = () => []) {
  const canRepeat = typeof fields === "function";
  try {
    return await edit(name, canRepeat ? fields : () => fields);
  } catch (error) {
    if (!error.answer?.stale) throw error;
    adopt(error.answer.draft);
    return (await showConflict(error.answer.stale, canRepeat, warnings())) && save(name, fields, warnings);
  }
}

/** Like `save`, with any failure shown as a notice. */
export const trySaving = (name, fields) => save(name, fields).catch((error) => notify(error.message, "error"));

/** Resolves to whether the author wants to save all the same. */
export function confirmSaving(warnings, ...explanation) {
  const body = [explanation, h("p", {}, t("What you typed is kept. You can save it on top of their changes.")),
    warnings.map((each) => h("p.problem.warning", {}, each))];
  return openDialog({ title: TITLE, body, accept: t("Save mine too"), dismiss: t("Keep editing") });
}

function showConflict({ editors, changes, more }, canRepeat, warnings) {
  const explanation = [
    h("p", {}, t("Nothing was saved, because {editors} saved first. This is what changed:", { editors: editors.join(", ") })),
    h("ul.changes", {}, changes.map((each) => h("li", {}, each)), more > 0 && h("li", {}, t("and {count} more", { count: more }))),
  ];
  if (canRepeat) return confirmSaving(warnings, explanation);
  const body = [explanation, h("p", {}, t("The page now shows their changes. Try again if you still want to."))];
  return openDialog({ title: TITLE, body, dismiss: t("Close") });
}
