// A conversation with the draft. Its inputs are kept as a test, and the server plays them again after each change.

import { Chat } from "../chat/chat.js";
import { FilePicker } from "../chat/files.js";
import { button, fill, h, iconButton } from "../dom.js";
import { select } from "../forms/controls.js";
import { t } from "../i18n.js";
import { clone, same } from "../json.js";
import { notify } from "../overlays.js";
import { afterSaving, flush } from "../panels/editor.js";
import { trySaving } from "../panels/save.js";
import { ask } from "../server.js";
import { draft, emit, isScenario, on, vocabulary } from "../store.js";
import { nodeLabel, spaced } from "../words.js";
import { openChatSetup, responseWith } from "./chat-setup.js";
import { failureNote } from "./problems.js";
import { showTurn } from "./transcript.js";

const CLOSED = { completed: t("The conversation is complete."), ended: t("The conversation has ended.") };

const chat = new Chat(h("div"), { send: (input) => send(input.file ? { file: input.file.name } : input) }); // a file is only pretended
const picker = new FilePicker(chat);
const values = h("details.values", { open: true });
const clock = h(".clock");
const keepButton = button(t("Save as test"), afterSaving(() => inOrder(keep)), { kind: "quiet.edits", symbol: "bookmark_add" });
let setup = {}; // the clock, context and responses that the author chose
let script = null;
let scriptVersion; // of the draft whose names the script uses
let shownVersion; // and the one that the buttons on the screen came from
let messenger = ""; // whose look the chat has
let played = null;
let isShown = false;
let queue = Promise.resolve();

export const testChat = {
  title: t("Test chat"),
  start(pane) {
    const tools = h(".pane-tools", {},
      button(t("Restart"), afterSaving(restart), { kind: "quiet", symbol: "restart_alt" }),
      isScenario && keepButton,
      iconButton("tune", t("Set up the test chat"), changeSetup, { kind: "sc-push" }));
    const channels = [["", t("Web chat")], ...vocabulary.messengers];
    const shownAs = h("label.shown-as", {}, t("Show as"), select(channels, messenger, showAs));
    fill(pane, tools, shownAs, values, chat.scroller.parentElement);
    chat.form.before(clock);
    // Otherwise every call would fail for whoever opens the page next. The earliest test's response wins.
    setup.webhooks = Object.assign({}, ...(draft.document.tests ?? []).map((test) => test.webhooks).reverse());
    on("draft", () => isShown && replay());
    on("example", ({ endpoint, values }) => {
      for (const each of [setup, script ?? {}]) each.webhooks = { ...each.webhooks, [endpoint]: responseWith(values) };
    });
    on("play", afterSaving((test) => {
      begin(clone(test));
      if (isShown) replay();
      else emit("tab", "chat");
    }));
  },
  async enter() {
    isShown = true;
    if (!script) begin(newScript());
    await flush();
    replay();
  },
  leave: () => (isShown = false),
};

const present = () => new Date().toISOString().replace(/\.\d+/, "");
const newScript = () => ({ name: "", now: present(), ...clone(setup), steps: [] });
const inOrder = (task) => (queue = queue.catch(() => {}).then(task));

function begin(test) {
  [script, scriptVersion] = [test, draft.version];
}

/** Slots and choices may have been renamed since the test was made. */
const renamed = async (test, base) => (base === draft.version ? { test, version: base } : ask("renamed", { test, base }));

async function currentScript() {
  const asked = script;
  const { test, version } = await renamed(asked, scriptVersion);
  if (script !== asked) return currentScript();
  scriptVersion = version;
  return Object.assign(script, { start: test.start, opening: test.opening, steps: test.steps });
}

function showAs(chosen) {
  chat.scroller.parentElement.dataset.messenger = messenger = chosen;
  replay();
}

async function restart() {
  begin(newScript());
  await replay();
  chat.focus();
}

function replay() {
  return inOrder(async () => {
    try {
      show(await ask("chat", { test: await currentScript(), messenger }));
    } catch (failure) {
      played = null;
      chat.clear();
      chat.addNote(failureNote(failure));
      chat.setClosed(true);
      showState();
    }
  });
}

async function send(given) {
  const base = given.slots ? shownVersion : undefined;
  await flush();
  return inOrder(async () => {
    const sent = await currentScript();
    const step = base ? (await renamed({ name: "", steps: [given] }, base)).test.steps[0] : given;
    const answer = await ask("chat", { test: { ...sent, steps: [...sent.steps, step] }, messenger });
    sent.steps.push(step);
    show(answer, step.advance_seconds === undefined);
  });
}

/** If only one turn is new, only that is added, so that a screen reader does not read it all again. */
function show(answer, isTyped = false) {
  const isUnchanged = same(played?.turns, answer.turns);
  const isContinued = same(played?.turns, answer.turns.slice(0, -1)) && (!isTyped || chat.log.lastChild?.dataset.from === "user");
  if (isContinued && isTyped) chat.log.lastChild.remove(); // it comes back with any card number hidden
  if (isContinued) showTurn(chat, answer.turns.at(-1), changeSetup);
  else if (!isUnchanged || isTyped) {
    chat.clear();
    for (const turn of answer.turns) showTurn(chat, turn, changeSetup);
  }
  picker.reset();
  picker.offer(answer.turns.at(-1), answer.turns.flat().some((item) => item.accept));
  [played, shownVersion] = [answer, answer.version];
  chat.setClosed(answer.status in CLOSED, CLOSED[answer.status]);
  showState();
}

function showState() {
  const { slots = [], context = [], timer, marks } = played ?? {};
  const pairs = [...slots, ...context.map(([key, value]) => [spaced(key), value])];
  const list = h("dl.pairs", { tabIndex: 0 }, pairs.map(([label, value]) => [h("dt", {}, label), h("dd", {}, value)]));
  fill(values, h("summary", {}, t("Values so far ({count})", { count: pairs.length })), list).hidden = !pairs.length;
  list.scrollTop = list.scrollHeight;
  fill(clock, timer != null && button(t("Skip ahead to the timer"), () => send({ advance_seconds: timer }), { kind: "sc-small", symbol: "fast_forward" }));
  keepButton.disabled = !(played?.turns.length > 1);
  chat.scrollToEnd();
  if (isShown) emit("lights", marks);
}

async function changeSetup() {
  const chosen = await openChatSetup({ ...setup, language: script.language, context: script.context, webhooks: script.webhooks });
  if (!chosen) return;
  const now = setup.now ? present() : script.now; // for when the clock was emptied
  setup = chosen;
  script = { ...script, now, language: undefined, context: undefined, webhooks: undefined, ...clone(setup) };
  replay();
}

async function keep() {
  if (!played) return;
  const said = played.turns.flat().filter((each) => each.kind === "user").map((each) => each.text).join(", ");
  const name = `${said.length > 40 ? `${[...said].slice(0, 40).join("")}…` : said} → ${nodeLabel(played.marks.current)}`;
  if (await trySaving("keep-chat", { test: { ...script, name } })) notify(t("Saved as the test “{name}”.", { name }));
}
