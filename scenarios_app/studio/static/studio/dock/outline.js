// Everything in the scenario as a list, with search.

import { debounce, fill, h, icon, iconButton } from "../dom.js";
import { t } from "../i18n.js";
import { add } from "../panels/commands.js";
import { panelPath, show } from "../panels/editor.js";
import { draft, emit, on, parts, vocabulary } from "../store.js";
import { intentNames, labelOf, typeOf } from "../words.js";

const MOST_ROWS = 300; // in one section; search finds the rest
const ADD = { nodes: t("Add node"), slots: t("Add slot"), intents: t("Add intent") };

const search = h("input.input", { type: "search", placeholder: t("Search"), "aria-label": t("Search") });
const list = h(".outline");
let selected = "";
let drawn;

export const outline = {
  title: t("Outline"),
  start(pane) {
    fill(pane, h(".search", {}, icon("search"), search), list);
    search.oninput = debounce(find, 120);
    search.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      find();
      list.querySelector(".s-item")?.click();
    };
    on("draft", draw);
    on("problems", mark);
    on("selected", (path) => {
      selected = path.length ? JSON.stringify(panelPath(path)) : "";
      mark();
    });
    on("search", () => (emit("tab", "outline"), search.select(), search.focus()));
  },
};

const query = () => search.value.trim().toLowerCase();
const texts = (value) => (typeof value === "object" && value ? Object.values(value).flatMap(texts) : [String(value)]);

function matching(section) {
  const names = section === "intents" ? intentNames() : Object.keys(parts(section));
  if (!query()) return names;
  const holds = (words) => words.some((each) => each.toLowerCase().includes(query()));
  const byTitle = names.filter((name) => holds([name, labelOf(section, name)]));
  const slotsOf = (part) => (part?.collect_slots ?? []).map((name) => labelOf("slots", name));
  return [...new Set([...byTitle, ...names.filter((name) => holds([...texts(parts(section)[name] ?? {}), ...slotsOf(parts(section)[name])]))])];
}

function find() {
  draw();
  emit("found", query() ? matching("nodes") : []);
}

function draw() {
  const focused = list.contains(document.activeElement) && document.activeElement.dataset.key;
  const sections = Object.keys(ADD).map(sectionOf).filter(Boolean);
  const next = h("div", {},
    !query() && h("section", {},
      item([], "settings", t("Scenario settings")),
      item(["global_transitions"], "alt_route", t("Global rules"), String(draft.document.global_transitions?.length || ""))),
    sections.length ? sections : h("p.empty", {}, t("Nothing matches.")));
  if (drawn !== next.innerHTML) {
    drawn = next.innerHTML; // most saves change no row, and laying them all out again is slow
    fill(list, next);
  }
  mark();
  if (focused) list.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
}

function sectionOf(section) {
  const names = matching(section);
  if (query() && !names.length) return null;
  return h("section", { "aria-label": vocabulary.keys[section] },
    h("header", {}, h("h3", {}, vocabulary.keys[section]), iconButton("add", ADD[section], () => add(section), { kind: "edits" })),
    names.slice(0, MOST_ROWS).map((name) => item([section, name], symbolOf(section, name), labelOf(section, name),
      section === "slots" && typeOf(parts("slots")[name]).title)),
    names.length > MOST_ROWS && h("p.empty", {}, t("and {count} more", { count: names.length - MOST_ROWS })));
}

function symbolOf(section, name) {
  if (section !== "nodes") return { slots: "label", intents: "record_voice_over" }[section];
  const node = parts("nodes")[name];
  return name === draft.document.entry_node ? "play_circle" : node.terminal ? "flag" : node.collect_slots ? "help" : "chat_bubble";
}

function item(path, symbol, label, aside) {
  return h("button.item", { type: "button", "data-key": JSON.stringify(path), onclick: () => show(path) },
    icon(symbol), h("span", {}, label), aside && h("small", { "aria-hidden": "true" }, aside));
}

function mark() {
  const own = draft.problems.filter(({ path }) => path[0] !== "tests");
  // Errors come first in the list, and here they must win.
  const severities = new Map(own.toReversed().map(({ path, severity }) => [JSON.stringify(panelPath(path)), severity]));
  for (const each of list.querySelectorAll(".s-item")) {
    each.ariaCurrent = each.dataset.key === selected;
    each.dataset.severity = severities.get(each.dataset.key) ?? "";
  }
}
