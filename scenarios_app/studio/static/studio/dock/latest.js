import { ask } from "../server.js";
import { draft } from "../store.js";

/**
 * Returns a function that asks a slow question about the draft. One is in hand at a time, and if the draft is saved
 * meanwhile it is asked again, so `use` gets only the answer for the draft on the page. It may get `{failure}`.
 */
export function askLatest(name, use) {
  let isAsking = false;
  return async function refresh() {
    if (isAsking) return;
    isAsking = true;
    const { version } = draft;
    const answer = await ask(name).catch((failure) => ({ failure, version }));
    isAsking = false;
    if (version !== draft.version) return refresh();
    if (answer.version === version) use(answer);
    else use({ failure: { isOutdated: true } });
  };
}
