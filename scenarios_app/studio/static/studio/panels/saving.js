// Sending an edit, and what happens when someone else saved first.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { notify, openDialog } from "../overlays.js";
import { adopt, edit } from "../store.js";

/**
 * Resolves to the server's answer, or to undefined if the author held back after a stale save. Throws a Failure.
 * `fields` is a function if the edit still means the same on top of someone else's, and can be offered again.
 * `clashes()` then names the fields in which it would replace theirs.
 */
export async function save(name, fields = {}, clashes = () => []) {
  const canRepeat = typeof fields === "function";
  try {
    return await edit(name, canRepeat ? fields() : fields);
  } catch (error) {
    if (!error.answer?.stale) throw error;
    adopt(error.answer.draft);
    return (await showConflict(error.answer.stale, canRepeat, clashes())) && save(name, fields, clashes);
  }
}

/** Like `save`, with any failure shown as a notice. */
export const trySaving = (name, fields) => save(name, fields).catch((error) => notify(error.message, "error"));

function showConflict({ editors, changes, more }, canRepeat, clashes) {
  return openDialog({
    title: t("Someone else changed this scenario"),
    body: [
      h("p", {}, t("Nothing was saved, because {editors} saved first. This is what changed:", { editors: editors.join(", ") })),
      h("ul.changes", {}, changes.map((each) => h("li", {}, each)), more > 0 && h("li", {}, t("and {count} more", { count: more }))),
      h("p", {}, canRepeat
        ? t("What you typed is kept. You can save it on top of their changes.")
        : t("The page now shows their changes. Try again if you still want to.")),
      clashes.length > 0 && h("p.problem.warning", {}, t("You both changed: {fields}. There, yours would replace theirs.", { fields: clashes.join(", ") })),
    ],
    accept: canRepeat && t("Save mine too"),
    dismiss: canRepeat ? t("Keep editing") : t("Close"),
  });
}
