// An operator's side of a handed-off session.

import { Chat } from "../studio/chat/chat.js";
import { Line, newKey, quietly } from "./line.js";

const find = (id) => document.getElementById(id);
const words = JSON.parse(find("words").textContent);
const keys = new WeakMap();
const title = document.title;

const chat = new Chat(find("chat"), { send, words });
const line = new Line({
  url: location.pathname,
  headers: { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value },
  onTurn: showTurn,
  onLost: (code) => (code ? end() : location.reload()), // with no code, the login has run out
  onTrouble: (isTroubled) => (find("trouble").hidden = !isTroubled),
});

function send(input) {
  if (!keys.has(input)) keys.set(input, newKey());
  return line.send(keys.get(input), input);
}

// The window's sides are swapped here: its "user" is the operator, and its named speaker the visitor.
function showTurn({ said, messages }, isMine) {
  if (said) chat.addBot({ text: said, from: "operator" });
  if (said && document.hidden) document.title = `● ${title}`;
  for (const { text, from } of messages) {
    if (from !== "operator") chat.addBot({ text });
    else if (isMine) chat.amendSent(text);
    else chat.addUser(text);
  }
}

function end() {
  chat.addNote(words.ended);
  chat.setClosed(true);
  for (const button of find("leave").querySelectorAll("button")) button.disabled = true;
}

find("leave").addEventListener("submit", (event) => {
  const question = event.submitter.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (chat.typing.hidden) return line.close();
  // A last reply is still on its way, and must come before the session is left.
  event.preventDefault();
  delete event.submitter.dataset.confirm;
  setTimeout(() => event.target.requestSubmit(event.submitter), 100);
});
addEventListener("visibilitychange", () => (document.title = title));
new ResizeObserver(() => chat.scrollToEnd()).observe(chat.scroller);

await quietly(chat.log, () => line.catchUp());
chat.focus();
line.listen();
