// Dialogs, menus and notices.

import { button, byId, fill, h, icon, iconButton, newId } from "./dom.js";
import { t } from "./i18n.js";

/**
 * Resolves to what `submit` returns, or to undefined if the dialog is dismissed.
 * If `submit` throws, the dialog shows why and stays open. While `isDirty()`, it is not closed by accident.
 */
export function openDialog(/** @type {Options} */ { title, body, accept, submit = () => true, isDirty = () => false, dismiss = t("Cancel"), kind = "sc-primary", size = "" }) {
  const id = newId();
  const { promise, resolve } = Promise.withResolvers();
  const failure = h("p.problem.error", { role: "alert", hidden: true });
  const complain = (textContent) => Object.assign(failure, { hidden: false, textContent }).scrollIntoView();
  const confirm = accept && button(accept, null, { kind, type: "submit" });
  const form = h("form", {},
    h("header", {}, h("h2", { id }, title), iconButton("close", t("Close"), () => finish(), { tabIndex: -1 })),
    h(".dialog-body", {}, body, failure),
    h("footer", {}, button(dismiss, () => finish()), confirm));
  const dialog = h(`dialog.dialog.${size}`, { "aria-labelledby": id, onclose: () => finish() }, form);
  const guard = (event) => isDirty() && event.preventDefault();

  // Not left to the `close` event, which comes a frame later: by then the author may have pressed something else.
  function finish(result) {
    removeEventListener("beforeunload", guard);
    dialog.close();
    dialog.remove();
    resolve(result);
  }

  dialog.oncancel = (event) => {
    const warning = t("Press Esc again to throw away what you entered.");
    if (!isDirty() || failure.textContent === warning) return;
    event.preventDefault();
    complain(warning);
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!confirm || confirm.disabled) return;
    confirm.disabled = true;
    try {
      const result = await submit();
      if (result) finish(result);
    } catch (error) {
      complain(error.message);
    } finally {
      confirm.disabled = false;
    }
  };
  addEventListener("beforeunload", guard);
  byId("studio").append(dialog);
  dialog.showModal();
  (form.querySelector(".s-dialog-body :is(input, select, textarea)") ?? form.querySelector("footer > :last-child")).focus();
  return promise;
}

export const closeDialogOf = (element) => element.closest("dialog").close();

/** Each item is `{label, run, symbol}`, or a string that heads those after it. */
export function openMenu(anchor, items) {
  const menu = h(".menu", { popover: "auto", role: "menu" }, items.filter(Boolean).map((item) =>
    typeof item === "string"
      ? h(".menu-heading", { role: "presentation" }, item)
      : h("button", { type: "button", role: "menuitem", onclick: () => (menu.hidePopover(), item.run()) },
        item.symbol && icon(item.symbol), item.label)));
  const entries = [...menu.querySelectorAll("button")];
  menu.ontoggle = (event) => event.newState === "closed" && menu.remove();
  menu.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Tab") menu.hidePopover();
    if (!step) return;
    event.preventDefault();
    entries.at((entries.indexOf(document.activeElement) + step) % entries.length).focus();
  };
  (anchor.closest("dialog") ?? byId("studio")).append(menu);
  menu.showPopover();
  const from = anchor.getBoundingClientRect();
  menu.style.left = `${Math.max(8, from.right - menu.offsetWidth)}px`;
  menu.style.top = `${Math.max(8, Math.min(from.bottom + 4, innerHeight - menu.offsetHeight - 8))}px`;
  entries[0]?.focus();
}

let noticeTimer;

export function notify(text, kind = "") {
  fill(byId("notices"), h(`.notice.${kind}`, {}, text));
  expireNotices();
}

export function expireNotices() {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(byId("notices")), byId("notices").querySelector(".s-error") ? 12000 : 6000);
}
