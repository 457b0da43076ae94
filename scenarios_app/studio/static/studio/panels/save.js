// Sending an edit, and what happens when someone else saved first.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { notify, openDialog } from "../overlays.js";
import { adopt, edit } from "../store.js";

/**
 * Resolves to the server's answer, or to undefined if the author held back after a stale save. Throws a Failure.
 * `fields` is a function if the edit still means the same on top of someone else's, and can be offered again.
 * `overwrites` is the version whose conflicts the author has chosen to overwrite.
 */
export async function save(name, fields = {}, overwrites = undefined) {
  const canRepeat = typeof fields === "function";
  try {
    return await edit(name, () => ({ ...(canRepeat ? fields() : fields), overwrites }));
  } catch (error) {
    const { stale, draft } = error.answer ?? {};
    if (!stale) throw error;
    adopt(draft);
    return (await showStale(stale, canRepeat)) && save(name, fields, stale.conflicts.changes.length ? draft.version : undefined);
  }
}

/** Like `save`, with any failure shown as a notice. */
export const trySaving = (name, fields) => save(name, fields).catch((error) => notify(error.message, "error"));

const changeList = ({ changes, more }) =>
  h("ul.changes", {}, changes.map((each) => h("li", {}, each)), more > 0 && h("li", {}, t("and {count} more", { count: more })));

/** Resolves to whether the author wants to save all the same. */
function showStale(stale, canRepeat) {
  const title = t("Someone else changed this draft");
  const body = [h("p", {}, t("Nothing was saved, because {editors} saved first. This is what changed:", { editors: stale.editors.join(", ") })), changeList(stale)];
  if (!canRepeat) return openDialog({ title, body: [body, h("p", {}, t("The page now shows their changes. Try again if you still want to."))], dismiss: t("Close") });
  body.push(h("p", {}, t("What you typed is kept. You can save it on top of their changes.")));
  if (stale.conflicts.changes.length) {
    body.push(h(".problem.warning", { role: "alert" }, t("You both changed these. Saving replaces theirs with yours:"), changeList(stale.conflicts)));
  }
  return openDialog({ title, body, accept: t("Save mine too"), dismiss: t("Keep editing") });
}
