// Pages hold personal data, so htmx must not keep copies of them in localStorage.
htmx.config.historyCacheSize = 0;
htmx.config.refreshOnHistoryMiss = true;

// Every form that posts is sent once for a double click, and only while the user is logged in.
{
  const REPEAT_TIME = 3000; // ms. A download leaves its form on the screen, and may be wanted again
  const TOKEN = "csrfmiddlewaretoken";
  const isLoginPage = (address) => /\/admin\/log(in|out)\/$/.test(new URL(address, location.href).pathname);
  const notice = Object.assign(document.createElement("p"), { className: "sc-notice sc-warn sc-logged-out", role: "alert" });
  let last = {};

  /** Gives `{token}`, `{message}` after showing it, or `{}` if the server does not say. A submit event cannot wait. */
  const checkLogin = () => {
    const request = new XMLHttpRequest();
    let state;
    try {
      request.open("GET", "/admin/studio/login-state/", false);
      request.send();
      state = JSON.parse(request.responseText);
    } catch {
      return {};
    }
    const link = Object.assign(document.createElement("a"), { className: "sc-link", href: state.address, target: "_blank", textContent: state.link });
    notice.replaceChildren(`${state.message} `, link);
    if (state.message) document.body.append(notice);
    else notice.remove();
    return state;
  };

  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const address = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
    if (event.defaultPrevented || !form.elements[TOKEN] || isLoginPage(address)) return;
    const sent = JSON.stringify([address, ...[...new FormData(form, event.submitter)].filter(([name]) => name !== TOKEN)]);
    if (last.form === form && last.sent === sent && event.timeStamp - last.at < REPEAT_TIME) return event.preventDefault();
    const { token, message } = checkLogin();
    if (message) return event.preventDefault();
    if (token) form.elements[TOKEN].value = token;
    last = { form, sent, at: event.timeStamp };
  });
  addEventListener("pageshow", () => (last = {}));

  addEventListener("htmx:configRequest", (/** @type {CustomEvent} */ event) => {
    const { token, message } = event.detail.verb === "post" ? checkLogin() : { token: "", message: "" };
    if (message) event.preventDefault();
    if (token) event.detail.parameters[TOKEN] = token;
  });
  // Otherwise the login page would appear inside this one.
  addEventListener("htmx:beforeSwap", (/** @type {CustomEvent} */ event) => {
    if (!isLoginPage(event.detail.xhr.responseURL)) return;
    event.preventDefault();
    if (!notice.isConnected) checkLogin();
  });
}
