import { h, isTyping } from "./dom.js";
import { t } from "./i18n.js";
import { openDialog } from "./overlays.js";
import { step } from "./panels/commands.js";
import { close, saveOnce } from "./panels/editor.js";
import { emit, vocabulary } from "./store.js";

const COMMAND = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

export function startShortcuts() {
  addEventListener("keydown", (event) => {
    if (event.isComposing || document.querySelector("dialog[open], :popover-open")) return;
    const run = commandFor(event);
    if (!run) return;
    event.preventDefault();
    run();
  });
}

// By `code`, since with a Korean layout `key` is a Hangul letter.
function commandFor(event) {
  const isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && event.code === "KeyS") return saveOnce;
  if (event.key === "Escape") return close;
  if (isTyping(event)) return null;
  if (isCommand && event.code === "KeyZ" && vocabulary.canEdit) return () => step(event.shiftKey ? "redo" : "undo");
  return { "/": () => emit("search"), "?": showShortcuts }[event.key];
}

export function showShortcuts() {
  const keys = [
    ["/", t("Search")],
    ["← ↑ → ↓", t("On the graph, move between nodes")],
    ["Enter", t("Open the node")],
    ["A", t("Add a node after this one")],
    ["R", t("Add a rule from this node to another")],
    ["D", t("Duplicate")],
    ["Delete", t("Delete")],
    ["+  −  0", t("Zoom in, zoom out, fit")],
    [`${COMMAND} S`, t("Save")],
    ["Esc", t("Save and close the panel")],
    [`${COMMAND} Z`, t("Undo")],
    [`${COMMAND} Shift Z`, t("Redo")],
  ];
  const body = h("dl.pairs", {}, keys.map(([key, effect]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, effect)]));
  openDialog({ title: t("Keyboard shortcuts"), body, dismiss: t("Close") });
}
