// What can be done to a whole part, from its panel, the graph or the keyboard.

import { h, iconButton } from "../dom.js";
import { newComparison } from "../forms/condition.js";
import { field, select } from "../forms/controls.js";
import { append } from "../forms/lists.js";
import { missing } from "../forms/pickers.js";
import { t } from "../i18n.js";
import { notify, openDialog } from "../overlays.js";
import { ask } from "../server.js";
import { draft, parts, vocabulary } from "../store.js";
import { describePath, labelOf, nodeLabel } from "../words.js";
import { addPart } from "./add.js";
import { afterSaving, show } from "./editor.js";
import { offerToClear } from "./loop-back.js";
import { save, trySaving } from "./save.js";

export const add = afterSaving(async (section, after) => {
  const name = await addPart(section, after);
  if (name) show([section, name]);
});

export const duplicate = afterSaving(async (section, name) => {
  const answer = await trySaving("duplicate", { section, name });
  if (answer) show(answer.path);
});

export const step = afterSaving(async (direction) => {
  const isUndo = direction === "undo";
  if (!(isUndo ? draft.canUndo && (await mayUndo()) : draft.canRedo)) return;
  const answer = await trySaving(direction);
  if (answer) notify([isUndo ? t("Undone.") : t("Redone."), ...answer.changes, answer.more > 0 ? t("and {count} more", { count: answer.more }) : ""].join("\n").trim());
});

function mayUndo() {
  const editor = draft.undoesSaveBy;
  const body = h("p", {}, t("It was saved by {editor}. Redo brings it back, until the next save.", { editor }));
  return editor === vocabulary.editor || openDialog({ title: t("Undo someone else's change?"), body, accept: t("Undo") });
}

export const deletePart = afterSaving(async (section, name) => {
  const others = Object.keys(parts("nodes")).filter((each) => each !== name);
  if (section === "nodes" && !others.length) return notify(t("A scenario needs at least one node."), "error");
  const uses = [...new Set((await ask("uses", { section, name })).paths.map(describePath))];
  const isEntry = section === "nodes" && draft.document.entry_node === name;
  const next = section === "nodes" && parts("nodes")[name].default_next;
  // Without a route, its conversations would take the next one. That is for the author to choose.
  let successor = others.includes(next) ? next : section === "nodes" && uses.length ? undefined : null;
  const choices = [!isEntry && [null, t("Nowhere: remove those routes")], ...others.map((each) => [each, nodeLabel(each)])];
  const label = labelOf(section, name);
  const answer = await openDialog({
    title: t("Delete “{name}”?", { name: label }),
    body: !uses.length ? h("p", {}, t("Nothing uses it.")) : [
      h("p", {}, section === "nodes" ? t("These point to it:") : t("These use it. Any that cannot do without it will be listed as problems:")),
      h("ul.changes", {}, uses.map((each) => h("li", {}, each))),
      section === "nodes" && field(null, t("Send them instead to"), select(choices, successor, (each) => (successor = each), { unknown: missing })),
    ],
    accept: t("Delete"),
    kind: "sc-danger",
    async submit() {
      if (successor === undefined) throw new Error(t("Choose where to send them."));
      return (await save("delete", { section, name, successor })) ?? {};
    },
  });
  if (answer?.draft) notify(t("Deleted “{name}”. Undo brings it back.", { name: label }));
});

/** Starts a rule from one node to another, for the author to finish. `source` is undefined for a global rule. */
export const connect = afterSaving(async (source, target) => {
  const clear = source ? await offerToClear(source, target, t("Add rule")) : [];
  const form = clear && (await show(source ? ["nodes", source] : ["global_transitions"]));
  if (!form) return;
  const rule = { condition: newComparison(form), target, ...(clear.length && { clear }) };
  append(form.root.at(source ? "next_nodes" : "global_transitions"), rule, "condition");
});

/** `name()` is read at the click, after any rename has been saved. */
export function partTools(section, name) {
  return [
    iconButton("content_copy", t("Duplicate"), afterSaving(() => duplicate(section, name()))),
    iconButton("delete", t("Delete"), afterSaving(() => deletePart(section, name()))),
  ];
}
