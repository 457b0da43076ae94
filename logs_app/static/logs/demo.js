import { Chat } from "../studio/chat/chat.js";
import { FilePicker } from "../studio/chat/files.js";
import { LiveLog } from "./live-log.js";

const READING_TIME = 2000; // milliseconds

const root = document.getElementById("session");
const { say, csrf, over, watching } = root.dataset;
const log = root.querySelector('[data-part="turns"]');
const keys = new WeakMap();
let gliding;
let wasTyped = false;
let alreadyShown = 0; // messages that the chat showed as they were typed, and that the feed has yet to bring

const chat = new Chat(document.getElementById("chat"), { send });
const picker = say && new FilePicker(chat);
const liveLog = new LiveLog(root, (news, turn) => {
  for (const { speaker, text, ...parts } of news.said) {
    // To one who only watches, a message may be masked, and a masked address leads nowhere.
    if (speaker !== "user") chat.addBot({ ...(say && parts), text, from: speaker });
    else if (!alreadyShown) chat.addUser(text);
    else if ((alreadyShown -= 1) === 0 && wasTyped) chat.amendSent(text);
  }
  if (picker) picker.offer(news.said.slice(news.said.findLastIndex(({ speaker }) => speaker === "user") + 1), news.said.some(({ accept }) => accept));
  root.classList.toggle("is-over", news.isOver);
  if (news.isOver) chat.setClosed(true, over);
  if (turn) showLastTurn(turn === log.firstElementChild ? "instant" : "smooth");
});

/** Its beginning at once, and when its entries have come in, its end, where the decision is. */
function showLastTurn(behavior) {
  log.lastElementChild.scrollIntoView({ behavior });
  clearTimeout(gliding);
  gliding = setTimeout(() => log.scrollTo({ top: log.scrollHeight, behavior: "smooth" }), READING_TIME);
}
for (const name of ["wheel", "pointerdown"]) log.addEventListener(name, () => clearTimeout(gliding), { passive: true });

async function send(input) {
  wasTyped = !input.slots;
  if (!keys.has(input)) {
    keys.set(input, `${Date.now()}-${Math.random()}`);
    alreadyShown += 1;
  }
  const headers = { "X-CSRFToken": csrf, "Idempotency-Key": keys.get(input) };
  const url = input.file ? `${say}?file=${encodeURIComponent(input.file.name)}` : say;
  const response = await fetch(url, { method: "POST", headers, body: input.file ?? JSON.stringify(input) });
  if (response.status !== 204 && response.status !== 409) throw new Error(`HTTP ${response.status}`);
  await liveLog.look();
  if (response.status === 204) return;
  keys.delete(input);
  alreadyShown -= 1;
  throw new Error("The message had no turn");
}

if (say) addEventListener("load", () => chat.focus());
else chat.setClosed(true, watching);
liveLog.start();
