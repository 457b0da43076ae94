// All that the pointer does on the graph, from the keyboard.

import { field, select } from "../forms/controls.js";
import { t } from "../i18n.js";
import { openDialog } from "../overlays.js";
import { add, connect, deletePart, duplicate } from "../panels/commands.js";
import { show } from "../panels/editor.js";
import { parts, vocabulary } from "../store.js";
import { nodeLabel } from "../words.js";
import { ANYWHERE, pathOf } from "./drawing.js";

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const EDITS = {
  KeyA: (name) => add("nodes", name),
  KeyR: askForTarget,
  KeyD: (name) => duplicate("nodes", name),
  Delete: (name) => deletePart("nodes", name),
  Backspace: (name) => deletePart("nodes", name),
};

export function followKeyboard(viewport, drawing) {
  const zooms = { "+": () => viewport.zoomBy(1.25), "=": () => viewport.zoomBy(1.25), "-": () => viewport.zoomBy(0.8), 0: () => viewport.fit() };
  const commandFor = ({ key, code }, name) => {
    if (key in zooms || !name) return zooms[key];
    if (key in DIRECTIONS) return () => moveFocus(viewport, drawing, name, DIRECTIONS[key]);
    if (key === "Enter" || key === " ") return () => show(pathOf(name));
    return vocabulary.canEdit && name !== ANYWHERE && EDITS[code];
  };
  viewport.frame.addEventListener("keydown", (event) => {
    const name = event.target.dataset.node;
    const run = !event.ctrlKey && !event.metaKey && !event.altKey && commandFor(event, name);
    if (!run) return;
    event.preventDefault();
    run(name);
  });
}

/** To the nearest node that way. Straight ahead counts for more than off to the side. */
function moveFocus(viewport, drawing, from, [dx, dy]) {
  const centre = (name) => {
    const { x, y, width, height } = drawing.cardOf(name).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = centre(from);
  let [nearest, least] = [from, Infinity];
  for (const name of drawing.nodes.keys()) {
    const [otherX, otherY] = centre(name);
    const ahead = (otherX - x) * dx + (otherY - y) * dy;
    const distance = ahead + 2 * Math.abs((otherX - x) * dy + (otherY - y) * dx);
    if (ahead > 4 * viewport.scale && distance < least) [nearest, least] = [name, distance];
  }
  drawing.setTabStop(nearest);
  drawing.nodes.get(nearest).focus({ preventScroll: true });
}

async function askForTarget(source) {
  const options = Object.keys(parts("nodes")).map((name) => [name, nodeLabel(name)]);
  let target = source;
  const title = t("New rule from “{name}”", { name: nodeLabel(source) });
  const body = field(null, vocabulary.keys.target, select(options, target, (name) => (target = name)));
  if (await openDialog({ title, body, accept: t("Add rule") })) connect(source, target);
}
