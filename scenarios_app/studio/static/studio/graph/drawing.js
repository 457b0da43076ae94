// The SVG that the server drew, and the classes that mark it.

import { startsWith } from "../json.js";

export const ANYWHERE = "*";

export class Drawing {
  nodes = new Map();
  svg;
  #source;
  #elements = new Map(); // by their line of the source

  constructor(holder) {
    this.holder = holder;
  }

  /** Returns whether it is a different drawing. Only the lines that differ are parsed and replaced. */
  load(source) {
    if (source === this.#source) return false;
    this.#source = source;
    const [opening, ...lines] = source.split("\n").slice(0, -1);
    const added = lines.filter((line) => !this.#elements.has(line));
    const parsed = document.createElement("template");
    parsed.innerHTML = `${opening}${added.join("")}</svg>`; // the server escaped every text in it
    const fresh = parsed.content.firstElementChild;
    [...fresh.children].forEach((element, index) => this.#elements.set(added[index], element));
    this.svg ??= this.holder.appendChild(fresh.cloneNode());
    for (const name of ["width", "height", "viewBox", "aria-label"]) this.svg.setAttribute(name, fresh.getAttribute(name));
    this.#arrange(lines);
    this.nodes = new Map(Array.from(this.svg.querySelectorAll(".node"), (node) => [node.dataset.node, node]));
    this.rules = [...this.svg.querySelectorAll("[data-rule]")];
    this.edges = [...this.svg.querySelectorAll(".edge")];
    for (const node of this.svg.querySelectorAll(".node:not([role])")) {
      Object.assign(node, { role: "button", ariaLabel: node.firstElementChild.textContent, tabIndex: -1 });
    }
    return true;
  }

  #arrange(lines) {
    const wanted = new Set(lines);
    for (const [line, element] of this.#elements) {
      if (!wanted.has(line) && this.#elements.delete(line)) element.remove();
    }
    let next = this.svg.firstChild;
    for (const element of lines.map((line) => this.#elements.get(line))) {
      if (element === next) next = next.nextSibling;
      else this.svg.insertBefore(element, next);
    }
  }

  cardOf(name) {
    return this.nodes.get(name)?.querySelector(".card");
  }

  /** One node is a stop for the Tab key, and the arrow keys lead on from it. */
  setTabStop(name) {
    this.svg.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
    (this.nodes.get(name) ?? this.nodes.values().next().value)?.setAttribute("tabindex", 0);
  }

  markNodes(className, names) {
    const marked = new Set(names);
    for (const [name, node] of this.nodes) node.classList.toggle(className, marked.has(name));
  }

  markSelected(name, path) {
    this.markNodes("selected", [name]);
    for (const rule of this.rules) rule.classList.toggle("selected", startsWith(path, JSON.parse(rule.dataset.rule)));
  }

  markProblems(problems) {
    const at = (severity) => problems.filter((each) => each.severity === severity).map(({ path }) => nodeOf(path));
    this.markNodes("error", at("error"));
    this.markNodes("warning", at("warning"));
  }

  /** A conversation's path or the tests' coverage. */
  light(/** @type {Options} */ { nodes = [], rules = [], moves = [], current, fade = false } = {}) {
    const keys = new Set([...rules, ...moves].map((each) => JSON.stringify(each)));
    this.svg.classList.toggle("faded", fade);
    this.markNodes("lit", [...nodes, ...rules.map(nodeOf)]);
    this.markNodes("current", [current]);
    for (const rule of this.rules) rule.classList.toggle("lit", keys.has(rule.dataset.rule));
    for (const edge of this.edges) {
      const isTaken = keys.has(JSON.stringify([edge.dataset.from, edge.dataset.to])) || keys.has(edge.dataset.rule);
      edge.classList.toggle("lit", isTaken || edge.querySelector(".rule.lit") !== null);
    }
  }
}

/** The card on which a path of the document is drawn. */
export const nodeOf = (path) => ({ nodes: path[1], global_transitions: ANYWHERE })[path[0]];
export const pathOf = (name) => (name === ANYWHERE ? ["global_transitions"] : ["nodes", name]);
