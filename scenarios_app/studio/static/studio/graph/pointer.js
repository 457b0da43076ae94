// A click opens, a drag from a node makes a rule, and a drag from anywhere else pans.

import { h } from "../dom.js";
import { connect } from "../panels/commands.js";
import { show } from "../panels/editor.js";
import { vocabulary } from "../store.js";
import { ANYWHERE, pathOf } from "./drawing.js";

const SLACK = 5; // pixels that a click may wander
const [EDGE, CREEP] = [36, 9]; // near the frame's edge, a drag scrolls the graph

export function followPointer(viewport, drawing) {
  const { frame } = viewport;
  frame.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || down.target.closest("button, a")) return;
    const source = vocabulary.canEdit && down.pointerType !== "touch" && down.target.closest(".node")?.dataset.node;
    let drag = null;
    frame.onpointermove = (event) => {
      if (!drag && Math.hypot(event.x - down.x, event.y - down.y) < SLACK) return;
      if (!drag) frame.setPointerCapture(down.pointerId);
      drag ??= source ? connecting(viewport, drawing, source) : panning(viewport, down);
      drag.move(event);
    };
    frame.onpointerup = frame.onpointercancel = (event) => {
      frame.onpointermove = frame.onpointerup = frame.onpointercancel = null;
      if (drag) drag.end?.(event.type === "pointerup");
      else if (event.type === "pointerup") open(down.target);
    };
  });
}

function open(target) {
  const [rule, node] = [target.closest("[data-rule]"), target.closest(".node")];
  if (rule) show(JSON.parse(rule.dataset.rule));
  else if (node) show(pathOf(node.dataset.node));
}

function panning(viewport, last) {
  return {
    move(event) {
      viewport.panBy(event.x - last.x, event.y - last.y);
      last = event;
    },
  };
}

function connecting(viewport, drawing, source) {
  const thread = h(".thread");
  let pointer, target, request;
  const follow = () => {
    const [frame, card] = [viewport.frame.getBoundingClientRect(), drawing.cardOf(source).getBoundingClientRect()];
    const creep = (at, low, high) => (at < low + EDGE ? CREEP : at > high - EDGE ? -CREEP : 0);
    viewport.panBy(creep(pointer.x, frame.left, frame.right), creep(pointer.y, frame.top, frame.bottom));
    const [x, y] = [card.x + card.width / 2, card.y + card.height / 2];
    const [dx, dy] = [pointer.x - x, pointer.y - y];
    thread.style.cssText = `left:${x - frame.x}px; top:${y - frame.y}px; width:${Math.hypot(dx, dy)}px; rotate:${Math.atan2(dy, dx)}rad`;
    const under = document.elementFromPoint(pointer.x, pointer.y)?.closest(".node")?.dataset.node;
    target = under === source || under === ANYWHERE ? undefined : under;
    drawing.markNodes("target", [target]);
    cancelAnimationFrame(request);
    request = requestAnimationFrame(follow);
  };
  viewport.frame.append(thread);
  return {
    move(event) {
      pointer = event;
      follow();
    },
    end(isDropped) {
      cancelAnimationFrame(request);
      thread.remove();
      drawing.markNodes("target", []);
      if (isDropped && target) connect(source === ANYWHERE ? undefined : source, target);
    },
  };
}
