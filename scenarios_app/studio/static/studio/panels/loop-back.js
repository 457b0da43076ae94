// A rule that leads back asks nothing again, unless it forgets some answers.

import { h } from "../dom.js";
import { checkList } from "../forms/controls.js";
import { Form } from "../forms/form.js";
import { t } from "../i18n.js";
import { openDialog } from "../overlays.js";
import { ask } from "../server.js";
import { parts } from "../store.js";
import { nodeLabel, slotLabel } from "../words.js";

/** The slots to forget, or undefined if the author backs out. */
export async function offerToClear(source, target, accept) {
  const { slots } = await ask("returning", { source, target });
  if (!slots.length) return [];
  const own = slots.filter((name) => parts("nodes")[target].collect_slots?.includes(name));
  const options = slots.map((name) => [name, slotLabel(name)]);
  const form = new Form([], { clear: own.length ? own : slots }, (place) => checkList(place.at("clear"), options));
  form.draw();
  return openDialog({
    title: t("This rule goes back to “{name}”", { name: nodeLabel(target) }),
    body: [h("p", {}, t("The bot skips questions that are already answered. Tick those that it should ask again.")), form.element],
    accept,
    submit: () => form.value.clear,
  });
}
