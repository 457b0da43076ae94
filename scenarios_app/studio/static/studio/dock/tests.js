// The kept tests, run on the draft, with their coverage drawn on the graph.

import { button, fill, h, icon, iconButton } from "../dom.js";
import { checkbox } from "../forms/controls.js";
import { t } from "../i18n.js";
import { notify, openMenu } from "../overlays.js";
import { afterSaving, flush } from "../panels/editor.js";
import { trySaving } from "../panels/save.js";
import { draft, emit, on, partAt } from "../store.js";
import { describeCoverage, openGenerated } from "./generated.js";
import { askLatest } from "./latest.js";
import { failureNote } from "./problems.js";
import { editTest } from "./test-editor.js";

const list = h(".scroll");
let isShown = false;
let drawsCoverage = true;
let wanted; // the index of a test that a problem linked to

const refresh = askLatest("tests", draw);

export const tests = {
  title: t("Tests"),
  start(pane) {
    fill(pane, h(".pane-tools", {},
      button(t("Run all"), afterSaving(run), { kind: "quiet", symbol: "play_arrow" }),
      button(t("Generate tests"), afterSaving(openGenerated), { kind: "quiet", symbol: "auto_awesome" })), list);
    on("draft", () => isShown && run());
    on("show test", (index) => {
      wanted = index;
      if (isShown) run();
      else emit("tab", "tests");
    });
  },
  async enter() {
    isShown = true;
    await flush();
    run();
  },
  leave: () => (isShown = false),
};

function run() {
  list.inert = true; // its results are those of an older draft
  if (!list.firstChild) fill(list, h("p.progress", {}, t("Running…")));
  refresh();
}

function draw({ results = [], coverage, failure }) {
  const kept = draft.document.tests ?? [];
  const light = () => isShown && emit("lights", drawsCoverage && kept.length && coverage ? { ...coverage, fade: true } : undefined);
  const passed = results.filter((each) => !each.failures.length).length;
  const rows = kept.map((test, index) => testRow(test, index, results[index]));
  list.inert = false;
  fill(list,
    failure && failureNote(failure),
    !kept.length && h("p.empty", {}, t("No tests yet. Save a conversation from the test chat, or generate tests from your rules.")),
    results.length > 0 && h(".score", {},
      h(`strong.${passed === kept.length ? "passed" : "failed"}`, { role: "status" }, t("{passed} of {count} tests pass", { passed, count: kept.length })),
      h("p.help", {}, describeCoverage(coverage)),
      checkbox(t("Show coverage on the graph"), drawsCoverage, (checked) => ((drawsCoverage = checked), light()))),
    rows.filter((row) => row.matches(".s-failed")), rows.filter((row) => !row.matches(".s-failed")));
  light();
  rows[wanted]?.querySelector("button").focus();
  wanted = undefined;
}

function testRow(test, index, result) {
  const [state, symbol, word] = !result ? ["", "pending", t("Not run")]
    : result.failures.length ? ["failed", "cancel", t("Fails")] : ["passed", "check_circle", t("Passes")];
  const items = [
    { label: t("Edit"), run: afterSaving(() => editTest(partAt(["tests", index]) ?? test)) }, // saving may rename something in it
    { label: t("Delete"), run: afterSaving(async () => (await trySaving("delete-test", { test })) && notify(t("Deleted “{name}”. Undo brings it back.", test))) },
  ];
  return h(`.test.${state}`, { role: "group", "aria-label": `${test.name}: ${word}` },
    h("header", {},
      h("button.where", { type: "button", title: t("Play it"), onclick: () => emit("play", test) }, icon(symbol), test.name),
      iconButton("more_vert", t("Options"), (event) => openMenu(event.currentTarget, items), { kind: "edits" })),
    result?.failures.slice(0, 3).map((message) => h("p", {}, message)),
    result?.canAccept && button(t("Accept the new result"), afterSaving(() => trySaving("accept-test", { test })), { kind: "sc-small.edits" }));
}
