import { showCurrentNode } from "./drawing.js";

// A revision and an outcome belong to one scenario, so choosing another drops them.
for (const form of document.querySelectorAll("[data-submit-on-change]")) {
  form.addEventListener("submit", () => {
    for (const field of form.elements) field.disabled = !field.value;
  });
  form.addEventListener("change", ({ target }) => {
    if (target.name === "document") form.revision.value = form.outcome.value = "";
    // A date that is being typed changes with every digit of its year.
    if (target.type !== "date" || !target.value.startsWith("0")) form.requestSubmit();
  });
  addEventListener("pageshow", () => {
    for (const field of form.elements) field.disabled = false;
  });
}

addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".log-menu[open]")) menu.open = menu.contains(target);
});

showCurrentNode();
