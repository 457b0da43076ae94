// Keeps a session's page up to date, and filters its entries by category.

import { showCurrentNode } from "./drawing.js";

const PAUSE = 1000; // milliseconds between looks
const MOST_DELAYED = 12; // entries that arrive one by one; the rest of a long turn comes with the last

export class LiveLog {
  #root;
  #onNews;
  #shown = new Set();
  #queue = Promise.resolve();
  #isOver = false;

  /** `onNews(news, firstNewTurn)` is called after the page has taken each piece of news. */
  constructor(root, onNews = (_news, _firstNewTurn) => {}) {
    this.#root = root;
    this.#onNews = onNews;
    // A finished session has no feed to say that its reveal has run out.
    if (root.dataset.revealed > 0) setTimeout(() => this.#reload(), root.dataset.revealed * 1000);
    root.addEventListener("click", ({ target }) => {
      const category = target.closest(".log-tally")?.dataset.category;
      if (!category) return;
      if (!this.#shown.delete(category)) this.#shown.add(category);
      this.#filter();
    });
  }

  showAll() {
    this.#shown.clear();
    this.#filter();
  }

  async start() {
    while (!this.#isOver) {
      if (!document.hidden) await this.look();
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
  }

  /** One look at a time, so that no turn is added twice. A failed one is simply tried again. */
  look() {
    return (this.#queue = this.#queue.then(() => this.#fetch()).catch(() => {}));
  }

  async #fetch() {
    const { feed, after, entries, revealed } = this.#root.dataset;
    const response = await fetch(`${feed}?after=${after}&entries=${entries}${revealed === undefined ? "" : "&revealed"}`);
    if (response.redirected || response.status === 403) return this.#reload();
    if (response.status !== 200) return;
    const news = await response.json();
    if (news.reload) return this.#reload();
    Object.assign(this.#root.dataset, { after: news.after, entries: news.entries });
    this.#isOver = news.isOver && !news.isBehind;
    this.#onNews(news, this.#take(news.parts));
    if (news.isBehind) await this.#fetch();
  }

  #reload() {
    this.#isOver = true;
    location.reload();
  }

  /** The server has escaped all of it. */
  #take({ turns, ...parts }) {
    for (const [name, html] of Object.entries(parts)) {
      const part = this.#root.querySelector(`[data-part="${name}"]`);
      if (!part) continue;
      part.innerHTML = html;
      htmx.process(part);
    }
    const added = Object.assign(document.createElement("template"), { innerHTML: turns }).content;
    const first = added.firstElementChild;
    const last = added.lastElementChild;
    last?.classList.add("log-new");
    last?.querySelectorAll(".log-entry").forEach((entry, place) => entry.style.setProperty("--place", Math.min(place, MOST_DELAYED)));
    this.#root.querySelector('[data-part="turns"]').append(added);
    this.#filter();
    showCurrentNode();
    return first;
  }

  #filter() {
    const shown = this.#shown;
    for (const tally of this.#root.querySelectorAll(".log-tally")) tally.ariaPressed = shown.has(tally.dataset.category);
    for (const entry of this.#root.querySelectorAll(".log-entry")) entry.hidden = shown.size > 0 && !shown.has(entry.dataset.category);
  }
}
