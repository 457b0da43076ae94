// The assistant's form: rows that can be added, moved and removed, and values to insert into the greeting.

const form = document.getElementById("assistant");
const greeting = document.getElementById("id_greeting");
const insertions = document.getElementById("insertions");
let isUnsaved = "unsaved" in form.dataset;

function renumber(section) {
  const prefix = section.dataset.rows;
  const rows = [...section.querySelector("ul").children];
  const numbered = new RegExp(`${prefix}-(\\d+|__prefix__)-`);
  rows.forEach((row, index) => {
    for (const name of ["name", "id", "for"]) {
      for (const element of row.querySelectorAll(`[${name}]`)) {
        element.setAttribute(name, element.getAttribute(name).replace(numbered, `${prefix}-${index}-`));
      }
    }
  });
  form.elements[`${prefix}-TOTAL_FORMS`].value = rows.length;
}

function changeRows(section, button) {
  const row = button.closest("li");
  if ("add" in button.dataset) {
    const list = section.querySelector("ul");
    list.append(section.querySelector("template").content.cloneNode(true));
    list.lastElementChild.querySelector("input, select").focus();
  } else if ("up" in button.dataset) {
    if (row.previousElementSibling) row.after(row.previousElementSibling);
  } else {
    row.remove();
    section.querySelector("[data-add]").focus();
  }
  renumber(section);
  noteChange();
}

function offerValues() {
  const names = [...form.querySelectorAll("[name$='-key']")].map((input) => input.value.trim()).filter(Boolean);
  insertions.replaceChildren(insertions.firstElementChild, ...names.map(insertButton));
  insertions.hidden = !names.length;
}

function insertButton(name) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
  button.className = "sc-button sc-small";
  button.addEventListener("click", () => {
    greeting.setRangeText(`‹${name}›`, greeting.selectionStart, greeting.selectionEnd, "end");
    greeting.focus();
    isUnsaved = true;
  });
  return button;
}

function noteChange() {
  isUnsaved = true;
  offerValues();
}

for (const section of form.querySelectorAll("[data-rows]")) {
  section.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-add], [data-up], [data-remove]");
    if (button) changeRows(section, button);
  });
}
form.addEventListener("input", noteChange);
form.addEventListener("submit", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
offerValues();
