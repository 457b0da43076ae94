// A chat window. It depends only on chat.css, and knows nothing of how messages travel.

const WORDS = {
  en: {
    conversation: "Conversation", message: "Message", placeholder: "Type a message", send: "Send",
    user: "You", bot: "Bot", operator: "Operator", typing: "Typing…", failed: "Not sent.", retry: "Try again",
  },
  ko: {
    conversation: "대화", message: "메시지", placeholder: "메시지를 입력하세요", send: "보내기",
    user: "나", bot: "봇", operator: "상담원", typing: "입력 중…", failed: "보내지 못했습니다.", retry: "다시 보내기",
  },
};
const MAX_TEXT = 4000;

function make(tag, name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), { className: `chat-${name}` }, properties);
  element.append(...children);
  return element;
}

export class Chat {
  #send;
  #words;
  #queue = Promise.resolve();
  #waiting = 0;
  #composing = false;
  #sendAfterComposing = false;

  /**
   * `send(input)` gets `{text}` or `{slots}`, one at a time and in order, and shows the reply with `addBot`.
   * If it throws, the message is marked as not sent, and trying again passes the same object.
   */
  constructor(root, { send, language = document.documentElement.lang, words = {} }) {
    this.#send = send;
    this.#words = { ...WORDS[language.startsWith("ko") ? "ko" : "en"], ...words };
    const { conversation, message, placeholder, typing } = this.#words;
    this.log = make("div", "log", { role: "log", ariaLabel: conversation, tabIndex: 0 });
    this.typing = make("div", "typing", { hidden: true, role: "img", ariaLabel: typing });
    this.typing.append(make("i", "dot"), make("i", "dot"), make("i", "dot"));
    this.input = make("textarea", "input", { rows: 1, maxLength: MAX_TEXT, ariaLabel: message, placeholder });
    this.input.enterKeyHint = "send";
    this.submit = make("button", "send", { type: "submit" }, this.#words.send);
    this.form = make("form", "form", {}, this.input, this.submit);
    this.scroller = make("div", "scroller", {}, this.log, this.typing);
    root.classList.add("chat");
    root.replaceChildren(this.scroller, this.form);
    this.#listen();
  }

  addUser(text) {
    this.retireButtons();
    return this.#addBubble("user", text);
  }

  /** Takes a message as the API gives it: `{text, buttons, from}`. */
  addBot({ text, buttons = [], from = "bot" }) {
    const bubble = this.#addBubble(from === "operator" ? from : "bot", text);
    if (buttons.length) {
      this.retireButtons();
      this.#add(make("div", "buttons", {}, ...buttons.map((each) => this.#button(each))));
    }
    return bubble;
  }

  /** A line that nobody said. Takes text or elements. */
  addNote(...content) {
    return this.#add(make("div", "note", {}, ...content));
  }

  setTyping(isTyping) {
    this.typing.hidden = !isTyping;
    if (isTyping) this.scrollToEnd();
  }

  /** A closed chat takes no message. */
  setClosed(isClosed, placeholder = "") {
    this.input.disabled = this.submit.disabled = isClosed;
    this.input.placeholder = isClosed ? placeholder : this.#words.placeholder;
    if (isClosed) this.retireButtons();
  }

  clear() {
    this.log.replaceChildren();
    this.setClosed(false);
  }

  focus() {
    this.input.focus({ preventScroll: true });
  }

  scrollToEnd() {
    this.scroller.scrollTop = this.scroller.scrollHeight;
  }

  /** Shows `shown` as the user's message and sends `input`, as typing or a button does. */
  say(input, shown = input.text) {
    return this.#deliver(input, this.addUser(shown));
  }

  #deliver(input, bubble) {
    this.#waiting += 1;
    this.setTyping(true);
    this.#queue = this.#queue
      .then(() => this.#send(input))
      .catch((error) => this.#offerRetry(input, bubble, error))
      .finally(() => this.setTyping((this.#waiting -= 1) > 0));
    return this.#queue;
  }

  #offerRetry(input, bubble, error) {
    const retry = make("button", "retry", { type: "button" }, this.#words.retry);
    const failure = make("div", "failure", { role: "alert" }, error?.shown ?? this.#words.failed, " ", retry);
    retry.onclick = () => {
      failure.remove();
      this.#deliver(input, this.#add(bubble));
    };
    this.#add(failure);
  }

  #listen() {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.input.value.trim();
      this.input.value = "";
      this.#fitInput();
      if (text) this.say({ text });
    });
    this.input.addEventListener("input", () => this.#fitInput());
    // Sending in the middle of a Hangul syllable would leave it behind, or send it twice.
    this.input.addEventListener("compositionstart", () => (this.#composing = true));
    this.input.addEventListener("compositionend", () => {
      this.#composing = false;
      if (this.#sendAfterComposing) setTimeout(() => this.form.requestSubmit());
      this.#sendAfterComposing = false;
    });
    this.input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      // In Korean, Enter means "send". In Japanese and Chinese it only picks a spelling.
      if (this.#composing || event.isComposing) this.#sendAfterComposing = /\p{Script=Hangul}$/u.test(this.input.value);
      else if (event.keyCode !== 229 || /\p{Script=Hangul}$/u.test(this.input.value)) this.form.requestSubmit();
    });
  }

  #fitInput() {
    this.input.style.height = "";
    if (this.input.value) this.input.style.height = `${this.input.scrollHeight + 2}px`;
  }

  #button({ label, slots, text }) {
    const button = make("button", "button", { type: "button" }, label);
    button.onclick = (event) => {
      this.say(slots ? { slots } : { text }, label);
      // The button is gone, so focus needs a home. On a phone the input would raise the keyboard.
      (event.pointerType === "touch" ? this.log : this.input).focus({ preventScroll: true });
    };
    return button;
  }

  retireButtons() {
    for (const buttons of this.log.querySelectorAll(".chat-buttons")) buttons.remove();
  }

  #addBubble(speaker, text) {
    const name = make("span", "speaker", {}, `${this.#words[speaker]}: `);
    const bubble = make("div", "bubble", {}, name, make("span", "text", { dir: "auto" }, text));
    bubble.dataset.from = speaker;
    return this.#add(bubble);
  }

  #add(element) {
    this.log.append(element);
    this.scrollToEnd();
    return element;
  }
}
