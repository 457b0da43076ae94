import { showCurrentNode } from "./drawing.js";

// A revision and an outcome belong to one scenario, so choosing another drops them.
for (const form of document.querySelectorAll("[data-submit-on-change]")) {
  form.addEventListener("submit", () => {
    for (const field of form.elements) field.disabled = !field.value;
  });
  // A date changes with every digit, so one that is typed waits for Enter, or for the focus to leave the form.
  let isTyping = false;
  let isWaiting = false;
  form.addEventListener("keydown", ({ target }) => (isTyping = target.type === "date"));
  form.addEventListener("pointerdown", () => (isTyping = false));
  form.addEventListener("change", ({ target }) => {
    if (target.name === "document") form.revision.value = form.outcome.value = "";
    isWaiting = isTyping && target.type === "date";
    if (!isWaiting) form.requestSubmit();
  });
  form.addEventListener("focusout", ({ relatedTarget }) => {
    if (!isWaiting || form.contains(relatedTarget)) return;
    isWaiting = false;
    form.requestSubmit();
  });
  addEventListener("pageshow", () => {
    for (const field of form.elements) field.disabled = false;
  });
}

addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".log-menu[open]")) menu.open = menu.contains(target);
});

showCurrentNode();
