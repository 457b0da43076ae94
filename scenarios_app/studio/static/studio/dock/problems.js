// Problems of structure come with each save. The proofs and the kept tests follow.

import { button, debounce, fill, h, icon } from "../dom.js";
import { t } from "../i18n.js";
import { show } from "../panels/editor.js";
import { draft, emit, isScenario, on, partAt, parts } from "../store.js";
import { describePath } from "../words.js";
import { askLatest } from "./latest.js";

const MOST_SHOWN = 200;
const LARGE = 500; // nodes; proving more takes seconds of the server's time, so it waits until this tab is opened

const badge = h("span.count");
let pane;
let progress = null; // what is being done, or why it failed
let isDue = false;

// After a pause, so that the save is on the screen first and a run of saves is proved once.
const prove = debounce(askLatest("problems", (answer) => {
  isDue ||= Boolean(answer.failure); // coming back to the tab tries again
  progress = answer.failure ? failureNote(answer.failure) : null;
  draft.problems = answer.problems ?? draft.problems;
  emit("problems");
}), 300);

export const problems = {
  title: t("Problems"),
  badge,
  start(element) {
    pane = element;
    on("draft", () => {
      isDue = true;
      if (!pane.hidden || Object.keys(parts("nodes")).length <= LARGE) proveIfDue();
    });
    on("problems", draw);
  },
  enter: () => (proveIfDue(), draw()),
};

function proveIfDue() {
  if (!isDue) return;
  isDue = false;
  progress = h("p.progress", {}, t("Checking every path…"));
  prove();
}

/** Why a question about the draft got no answer. */
export function failureNote({ isOutdated, answer, message }) {
  if (isOutdated) {
    return h(".blocked", {}, h("p", {}, t("Someone else changed this draft")), button(t("Reload"), () => location.reload(), { kind: "sc-small" }));
  }
  const stopping = answer.problems?.filter(({ path }) => path.length && path[0] !== "tests") ?? [];
  if (!stopping.length) return h(".blocked", {}, h("p", {}, message));
  return h(".blocked", {}, h("p", {}, t("The draft cannot run until this is fixed:")), stopping.slice(0, 5).map(entry));
}

function draw() {
  const all = draft.problems;
  const hasErrors = all.some((each) => each.severity === "error");
  Object.assign(badge, { textContent: all.length || "", className: `s-count ${hasErrors ? "s-error" : "s-warning"}` });
  fill(pane, h(".scroll", {},
    all.length > 0 && h("p.help", {}, hasErrors ? t("Errors stop you from publishing, never from saving.") : t("Warnings do not stop you from publishing.")),
    all.slice(0, MOST_SHOWN).map(entry),
    all.length > MOST_SHOWN && h("p.empty", {}, t("and {count} more", { count: all.length - MOST_SHOWN })),
    progress,
    !progress && !all.length && h(".all-clear", {}, icon("verified"), h("strong", {}, t("No problems")),
      isScenario && h("p", {}, t("Every answer has somewhere to go, every node can be reached, and the kept tests pass.")))));
}

function entry({ severity, message, path, test }) {
  const example = test ?? (path[0] === "tests" && partAt(path.slice(0, 2)));
  const isError = severity === "error";
  return h(`.finding.${severity}`, { role: "group", "aria-label": isError ? t("Error") : t("Warning") },
    h("button.where", { type: "button", onclick: () => show(path) }, icon(isError ? "error" : "warning"), describePath(path)),
    h("p", {}, message),
    example && button(t("Play it"), () => emit("play", example), { kind: "quiet", symbol: "play_arrow" }));
}
