import { byId, fill, iconButton } from "./dom.js";
import { t } from "./i18n.js";
import { step } from "./panels/commands.js";
import { flush, openForm } from "./panels/editor.js";
import { draft, on } from "./store.js";

export function startToolbar() {
  const undo = iconButton("undo", t("Undo"), () => step("undo"));
  const redo = iconButton("redo", t("Redo"), () => step("redo"));
  fill(byId("history-tools"), undo, redo);
  on("draft", () => {
    [undo.disabled, redo.disabled] = [!draft.canUndo, !draft.canRedo];
    byId("scenario-title").textContent = draft.document.name || draft.document.slug;
    const tone = draft.isLive ? "sc-good" : draft.isPublished ? "sc-warn" : "";
    Object.assign(byId("scenario-status"), { textContent: draft.status, className: `sc-badge ${tone}` });
  });
  // What is published or exported must include what was just typed.
  byId("studio").addEventListener("click", async (event) => {
    const link = event.target.closest("a[href]");
    if (!link || !openForm()?.isDirty) return;
    event.preventDefault();
    if (await flush()) location.assign(link.href);
  });
}
