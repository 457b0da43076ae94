// The server words conditions and actions. Only a folded card shows the words, so typing never waits for them.

import { h } from "../dom.js";
import { ask } from "../server.js";
import { draft } from "../store.js";

const known = new Map(); // by the part's JSON: `{text, version}`
let waiting = [];

/** An element that gets the part's words. Those of an older draft stand in meanwhile, so that nothing jumps. */
export function summaryOf(part) {
  const key = JSON.stringify(part);
  const { text = "…", version } = known.get(key) ?? {};
  const element = h("span", {}, text);
  if (version !== draft.version && waiting.push({ key, part, element }) === 1) queueMicrotask(askTogether);
  return element;
}

async function askTogether() {
  const [asked, { version }] = [waiting, draft];
  waiting = [];
  const { summaries } = await ask("summaries", { parts: asked.map(({ part }) => part) }).catch(() => ({ summaries: [] }));
  summaries.forEach((text, index) => {
    known.set(asked[index].key, { text, version });
    asked[index].element.textContent = text;
  });
}
