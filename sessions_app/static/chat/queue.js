// Keeps the list of handoffs current, with the number that are waiting in the tab's title.

const EVERY = 2000; // milliseconds
const rows = document.getElementById("rows");
const title = document.title;
const drift = Date.parse(rows.dataset.now) - Date.now(); // this computer's clock may be wrong
let shown = "";
let isPressed = false;

function tick() {
  for (const time of rows.querySelectorAll("time")) {
    const left = Math.max(0, Math.round((Date.parse(time.dateTime) - Date.now() - drift) / 1000));
    time.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    time.classList.toggle("sc-warn", left < 60);
  }
  const count = rows.firstElementChild.dataset.waiting;
  document.title = count === "0" ? title : `(${count}) ${title}`;
  const announcement = document.getElementById("announcement");
  const text = `${announcement.dataset.label}: ${count}`;
  if (announcement.textContent !== text) announcement.textContent = text;
}

async function refresh() {
  const response = await fetch(rows.dataset.url, { redirect: "manual", signal: AbortSignal.timeout(10_000) }).catch(() => null);
  if (response && !response.ok && response.status < 500) return location.reload(); // logged out
  const html = response?.ok && (await response.text().catch(() => null));
  document.getElementById("trouble").hidden = Boolean(html);
  // Replacing the rows would lose a click that has begun, and the keyboard's place.
  if (html && html !== shown && !isPressed) {
    const focused = document.activeElement.id;
    rows.innerHTML = shown = html;
    if (focused) document.getElementById(focused)?.focus();
    tick();
  }
  setTimeout(refresh, EVERY);
}

rows.addEventListener("pointerdown", () => (isPressed = true));
for (const event of ["pointerup", "pointercancel"]) addEventListener(event, () => (isPressed = false));
setInterval(tick, 1000);
tick();
setTimeout(refresh, EVERY);
