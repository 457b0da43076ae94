// The draft as the server last gave it, and the one way to change it.

import { byId } from "./dom.js";
import { parse, same } from "./json.js";
import { post } from "./server.js";

const SAVE_TIMEOUT = 60_000; // without one, a dead connection holds up every later edit

const opening = parse(byId("studio-data").textContent);
const listeners = new EventTarget();
let queue = Promise.resolve();

/** `{document, version, problems, svg, responses, status, isPublished, isLive, canUndo, canRedo, undoesSaveBy}` */
export const draft = opening.draft;
/** Permissions, endpoints, the bot's phrases and so on. */
export const vocabulary = opening.vocabulary;
export const isScenario = vocabulary.kind === "scenario";

export const on = (name, listener) => listeners.addEventListener(name, (/** @type {CustomEvent} */ event) => listener(event.detail));
export const emit = (name, detail) => listeners.dispatchEvent(new CustomEvent(name, { detail }));

export const parts = (section) => draft.document[section] ?? Object.create(null);
export const partAt = (path) => path.reduce((part, key) => part?.[key], draft.document);

export function adopt(newer) {
  Object.assign(draft, newer);
  emit("draft");
  emit("problems");
}

/** Learns of endpoints and scenarios that were added since the page was opened. */
export async function refreshVocabulary() {
  const { endpoints, scenarios } = await post("vocabulary", {}).catch(() => vocabulary);
  if (same([endpoints, scenarios], [vocabulary.endpoints, vocabulary.scenarios])) return;
  Object.assign(vocabulary, { endpoints, scenarios });
  emit("draft"); // its problems depend on them
}

/** Edits go one at a time. `fields()` is read when its turn comes, on the draft as it then is. Throws a Failure. */
export function edit(name, fields) {
  const result = queue.then(() => post(`edit/${name}`, { ...fields(), version: draft.version }, AbortSignal.timeout(SAVE_TIMEOUT)));
  const adopted = result.then((answer) => (adopt(answer.draft), answer));
  queue = adopted.catch(() => {});
  return adopted;
}
