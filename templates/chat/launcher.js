// Runs on the embedding site. The chat itself is in a frame, so that site's scripts cannot reach it.
function ({ path, origins, title, language, words, style }) {
  const page = new URL(`${path}#widget`, document.currentScript.src);
  if (!origins.includes(location.origin)) {
    // This is only a courtesy. It is the frame's Content-Security-Policy that refuses other sites.
    return console.warn(`Scenarist: ${location.origin} is not among the sites that may embed this chat.`);
  }
  const id = `scenarist-${path.replaceAll("/", "")}`;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const host = make("scenarist-chat", { id, lang: language });
  const frame = make("iframe", { title, hidden: true });
  const launcher = make("button", { type: "button", ariaLabel: words.open, ariaExpanded: "false" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(launcher, frame);

  /** Whether the chat was open or closed on this tab's last page. Storage may be blocked. */
  function remembered(state) {
    try {
      return state ? sessionStorage.setItem(id, state) : sessionStorage.getItem(id);
    } catch {
      return null;
    }
  }

  function show(isOpen) {
    frame.src ||= page.href;
    frame.hidden = !isOpen;
    launcher.className = "";
    launcher.ariaExpanded = String(isOpen);
    launcher.ariaLabel = isOpen ? words.close : words.open;
    remembered(isOpen ? "open" : "closed");
  }

  launcher.onclick = () => {
    show(frame.hidden);
    if (!frame.hidden) frame.focus();
  };
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== page.origin) return;
    if (data.scenarist === "ready") host.toggleAttribute("ready", true);
    if (data.scenarist === "ready" && root.activeElement === frame) frame.contentWindow.focus();
    if (data.scenarist === "close") show(false), launcher.focus();
    if (data.scenarist === "message" && frame.hidden) {
      launcher.className = "unread";
      launcher.ariaLabel = `${words.open} (${words.unread})`;
    }
  });

  function mount() {
    if (document.getElementById(id)) return;
    document.body.append(host);
    // Nothing is loaded, and no session opened, until the visitor first asks for it.
    if (remembered()) show(remembered() === "open");
  }
  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
}
