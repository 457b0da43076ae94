// The draft as the server last gave it, and the one way to change it.

import { byId } from "./dom.js";
import { parse } from "./json.js";
import { post } from "./server.js";

const SAVE_TIMEOUT = 60_000; // without one, a dead connection holds up every later edit

const opening = parse(byId("studio-data").textContent);
const listeners = new EventTarget();
let queue = Promise.resolve();

/** `{document, version, problems, svg, responses, status, isPublished, isLive, canUndo, canRedo, undoesSaveBy}` */
export const draft = opening.draft;
/** What does not change while the page is open: permissions, endpoints, the bot's phrases and so on. */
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

/** Edits go one at a time. `fields()` is read when its turn comes, on the draft as it then is. Throws a Failure. */
export function edit(name, fields) {
  const result = queue.then(() => post(`edit/${name}`, { ...fields(), version: draft.version }, AbortSignal.timeout(SAVE_TIMEOUT)));
  const adopted = result.then((answer) => (adopt(answer.draft), answer));
  queue = adopted.catch(() => {});
  return adopted;
}
