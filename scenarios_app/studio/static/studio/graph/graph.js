// The graph in the middle of the workspace.

import { button, byId, fill, h, iconButton } from "../dom.js";
import { t } from "../i18n.js";
import { add } from "../panels/commands.js";
import { showShortcuts } from "../shortcuts.js";
import { draft, on, parts } from "../store.js";
import { ANYWHERE, Drawing, nodeOf } from "./drawing.js";
import { followKeyboard } from "./keyboard.js";
import { followPointer } from "./pointer.js";
import { Viewport } from "./viewport.js";

const FEW_NODES = 5; // with more, the author no longer needs the hint

const frame = byId("graph");
const adder = iconButton("add", t("Add a node after this one"), () => add("nodes", adder.dataset.after), { kind: "adder.edits", hidden: true, tabIndex: -1 });
const hint = h("p.hint.edits", {}, t("Click a node to edit it, press + to add the next one, or drag from one node to another to make a rule."));
const drawing = new Drawing(h("div"));
const viewport = new Viewport(frame, h(".sheet", {}, drawing.holder, adder));
const shown = { path: [], lights: undefined, found: [] };

export function startGraph() {
  fill(frame, viewport.sheet, controls());
  followPointer(viewport, drawing);
  followKeyboard(viewport, drawing);
  frame.addEventListener("pointerover", ({ target }) => target.closest(".node") && offerAdding(target.closest(".node").dataset.node));
  frame.addEventListener("focusin", ({ target }) => target.matches(".node:focus-visible") && reveal(target.dataset.node));
  let width = frame.clientWidth;
  addEventListener("resize", () => (width = frame.clientWidth));
  on("draft", redraw);
  on("problems", () => drawing.markProblems(draft.problems));
  on("selected", (path) => {
    shown.path = path;
    markSelected();
    const subject = drawing.svg.querySelector(".rule.selected") ?? drawing.cardOf(nodeOf(path) ?? askerOf(path));
    if (subject) viewport.reveal(viewport.boxOf(subject));
    else if (path.length) viewport.panBy((width - frame.clientWidth) / -2, 0, true); // the panel took some of the frame
    width = frame.clientWidth;
  });
  on("lights", (lights) => {
    drawing.light((shown.lights = lights ?? undefined));
    reveal(lights?.current);
  });
  on("found", (names) => {
    drawing.markNodes("found", (shown.found = names));
    reveal(names[0]);
  });
}

function controls() {
  return [
    h(".graph-top", {}, button(t("Add node"), () => add("nodes"), { kind: "sc-small.edits", symbol: "add" })),
    hint,
    h(".graph-tools.tools", {},
      iconButton("zoom_in", t("Zoom in"), () => viewport.zoomBy(1.25)),
      iconButton("zoom_out", t("Zoom out"), () => viewport.zoomBy(0.8)),
      iconButton("fit_screen", t("Show the whole graph"), () => viewport.fit()),
      iconButton("keyboard", t("Keyboard shortcuts"), showShortcuts)),
  ];
}

function redraw() {
  const isFirst = !drawing.svg;
  const anchor = nodeOf(shown.path) ?? draft.document.entry_node;
  const hadFocus = drawing.holder.contains(document.activeElement) && document.activeElement.dataset.node;
  const before = boxOf(anchor);
  if (!drawing.load(draft.svg)) return;
  const after = boxOf(anchor);
  // The node in hand stays where it is, however the others move around it.
  if (before && after) viewport.panBy((before.x - after.x) * viewport.scale, (before.y - after.y) * viewport.scale);
  else if (isFirst) viewport.begin(after);
  hint.hidden = draft.isPublished || Object.keys(parts("nodes")).length > FEW_NODES;
  drawing.light(shown.lights);
  drawing.markNodes("found", shown.found);
  markSelected();
  if (hadFocus) (drawing.nodes.get(hadFocus) ?? drawing.nodes.get(draft.document.entry_node))?.focus({ preventScroll: true });
}

function markSelected() {
  const name = nodeOf(shown.path);
  drawing.markSelected(name, shown.path);
  drawing.setTabStop(name ?? draft.document.entry_node);
  offerAdding(name ?? (hint.hidden ? undefined : draft.document.entry_node));
}

function offerAdding(name) {
  const box = name !== ANYWHERE && boxOf(name);
  adder.hidden = !box;
  if (!box) return;
  adder.dataset.after = name;
  adder.style.cssText = `left:${box.x + box.width / 2}px; top:${box.y + box.height}px`;
}

function askerOf([section, slot]) {
  return section === "slots" && Object.keys(parts("nodes")).find((name) => parts("nodes")[name].collect_slots?.includes(slot));
}

const boxOf = (name) => drawing.cardOf(name) && viewport.boxOf(drawing.cardOf(name));
const reveal = (name) => boxOf(name) && viewport.reveal(boxOf(name));
