// Conversations that take every rule and both sides of every threshold, as a table to read and keep.

import { fill, h, iconButton } from "../dom.js";
import { t } from "../i18n.js";
import { closeDialogOf, notify, openDialog } from "../overlays.js";
import { save } from "../panels/save.js";
import { ask } from "../server.js";
import { emit, partAt, vocabulary } from "../store.js";
import { describePath, nodeLabel, spaced } from "../words.js";
import { failureNote } from "./problems.js";

export function describeCoverage({ nodes, rules, allNodes, allRules }) {
  return t("They reach {nodes} of {allNodes} nodes and take {rules} of {allRules} routes.",
    { nodes: nodes.length, rules: rules.length, allNodes, allRules });
}

export async function openGenerated() {
  const body = h("div", {}, h("p.progress", {}, t("Working out a conversation for every rule…")));
  const chosen = new Set();
  const submit = async () => {
    if (!chosen.size) throw new Error(t("No new test is ticked."));
    return save("keep-tests", () => ({ tests: [...chosen] }));
  };
  const dialog = openDialog({
    title: t("Generated tests"), body, size: "wide", submit, dismiss: t("Close"), accept: vocabulary.canEdit && t("Keep the ticked tests"),
  });
  try {
    const { rows, coverage } = await ask("generated");
    const tables = Map.groupBy(rows, ({ rule }) => (rule[0] === "nodes" ? rule[1] : ""));
    fill(body,
      h("p", {}, t("Read each outcome: is it what you meant? A kept test stops a later change from altering it unnoticed."), " ", describeCoverage(coverage)),
      rows.some((row) => row.isStuck) && h("p.problem.error", {}, t("Some conversations get stuck, and cannot be kept. Add a rule or a default where they stop.")),
      Array.from(tables, ([node, own]) => table(node, own, chosen)));
  } catch (failure) {
    fill(body, failureNote(failure)).onclick = ({ target }) => target.closest("button") && closeDialogOf(body);
  }
  if (await dialog) notify(t("Kept {count} tests.", { count: chosen.size }));
}

function table(node, rows, chosen) {
  const columns = [...new Set(rows.flatMap(({ inputs }) => inputs.map(([label]) => label)))];
  const heading = (text, kind = "") => h(`th.${kind}`, { scope: "col" }, text);
  return h(".table", {}, h("table.sc-table", {},
    h("caption", {}, node ? nodeLabel(node) : t("Global rules")),
    h("thead", {}, h("tr", {}, heading(t("Keep"), "edits.narrow"), heading(t("Rule"), columns.length ? "rule-column" : ""), columns.map((each) => heading(each)), heading(t("Outcome"), "outcome"), h("td.narrow"))),
    h("tbody", {}, rows.map((row) => tableRow(row, columns, chosen)))));
}

function ruleName(path) {
  if (path.at(-1) === "on_error") return t("If the call fails");
  return spaced(partAt([...path, "name"]) ?? "") || describePath(path).split(" › ").at(-1);
}

function tableRow({ test, rule, inputs, outcome, isKept, isStuck }, columns, chosen) {
  const values = new Map(inputs);
  const tick = h("input", { type: "checkbox", checked: !isStuck, disabled: isKept || isStuck, "aria-label": test.name, title: isKept ? t("Already kept") : null });
  tick.onchange = () => chosen[tick.checked ? "add" : "delete"](test);
  if (!isKept) tick.onchange();
  const play = ({ currentTarget }) => (closeDialogOf(currentTarget), emit("play", test));
  return h("tr", {},
    h("td.edits", {}, tick),
    h("td", {}, isStuck ? "–" : ruleName(rule)),
    columns.map((label) => h("td", {}, values.get(label) ?? "–")),
    h(`td.outcome.${isStuck ? "failed" : ""}`, {}, outcome),
    h("td", {}, iconButton("play_arrow", t("Play it"), play)));
}
