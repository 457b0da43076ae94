// Scrolls the graph to the node where the session stands, or else to its entry.

export function showCurrentNode() {
  const frame = document.querySelector(".log-drawing");
  // The theme keeps the page hidden until it has started, and nothing can be measured before that.
  const observer = new ResizeObserver(() => {
    if (!frame.clientHeight) return;
    observer.disconnect();
    const node = frame.querySelector(".node.current") ?? frame.querySelector(".node.entry");
    if (!node) return;
    const [box, view] = [node.getBoundingClientRect(), frame.getBoundingClientRect()];
    frame.scrollBy(box.x + box.width / 2 - view.x - view.width / 2, box.y + box.height / 2 - view.y - view.height * 0.6);
  });
  if (frame) observer.observe(frame);
}

addEventListener("click", async ({ target }) => {
  const card = target.closest("[data-enlarge]")?.closest(".log-path-card");
  if (card) await (document.fullscreenElement ? document.exitFullscreen() : card.requestFullscreen());
});
addEventListener("fullscreenchange", showCurrentNode);
addEventListener("htmx:afterSwap", ({ target }) => target.matches(".log-drawing") && showCurrentNode());
