"""What the terminal chat shows, and its prompt."""

import io
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from rich.console import Console

from scenarist.dialog.format.values import clean
from scenarist.dialog.nlg.display import show
from scenarist.dialog.nlu.redaction import redact
from scenarist.dialog.nlu.understanding import ModelUse
from scenarist.dialog.runtime.events import (
    Event,
    MessageReceived,
    MessageSent,
    RouteChosen,
    ScenarioActivated,
    StatementUpdated,
    WebhookCalled,
)
from scenarist.dialog.runtime.rich.plain_text import whole_text
from scenarist.dialog.runtime.state import State

PROMPT = "you › "


class Screen:
    def __init__(self, detailed: bool) -> None:
        self.detailed = detailed
        self.is_typed = sys.stdin.isatty()
        # Authors' and users' text stays text: no markup, emoji codes or highlighting.
        self.console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self.typed_so_far: Callable[[], str] = lambda: ""
        if isinstance(sys.stdin, io.TextIOWrapper):
            # A terminal types in its locale's encoding. A file is UTF-8, like the output, wherever it is read.
            sys.stdin.reconfigure(encoding=None if self.is_typed else "utf-8-sig", errors="replace", newline=None)
        with suppress(ImportError):
            import readline  # gives `input` history, and a backspace that removes a whole Korean syllable

            self.typed_so_far = readline.get_line_buffer

    def read_line(self) -> str:
        """Raises EOFError. A piped line is echoed, so that the output reads as a conversation."""
        if self.is_typed:
            try:
                return input(PROMPT)
            except (EOFError, KeyboardInterrupt):
                print()  # so that the shell's prompt starts on its own line
                raise
        line = input()
        self.console.print(PROMPT + redact(clean(line)))
        return line

    @contextmanager
    def above_the_prompt(self) -> Iterator[None]:
        """For output that comes while the user is typing."""
        redraws = self.is_typed and self.console.is_terminal
        if redraws:
            print("\r\x1b[K", end="", flush=True)
        yield
        if redraws:
            typed = self.typed_so_far()
            print(PROMPT + ("" if typed.endswith("\n") else typed), end="", flush=True)

    def note(self, text: str, style: str = "yellow") -> None:
        self.console.print(f"      {clean(text)}", style=style)

    def show_turn(self, events: list[Event], state: State) -> None:
        for event in events:
            if isinstance(event, MessageSent):
                self._show_message(event)
            if self.detailed:
                for line in _details(event):
                    self.note(line, "dim")
            elif warning := _warning(event):
                self.note(warning)
        if self.detailed and state.shown and state.shown.slots:
            self.note(f"slots {_pairs(state.shown.slots)}", "dim")
        if state.status == "handed_off":
            self.note("Session handed off. On a server, an operator would answer now.")
        elif state.status != "active":
            self.note(f"Session {state.status}" + (f": {state.end_reason}." if state.end_reason else "."))

    def _show_message(self, sent: MessageSent) -> None:
        self.console.print("bot › " + clean(whole_text(sent)).replace("\n", "\n      "), style="cyan")
        if sent.accept:
            self.note("Send one with /file PATH.", "bold")
        if sent.buttons:
            self.note(" ".join(f"[{button.label}]" for button in sent.buttons), "bold")


def _details(event: Event) -> Iterator[str]:
    match event:
        case MessageReceived(understanding=heard):
            refused = {name: refusal.code for name, refusal in heard.refused.items()}
            found = {"intent": heard.intent, "entry": heard.entry, "act": heard.dialog_act, **heard.slots}
            yield f"read by {heard.by}: {_pairs({k: v for k, v in found.items() if v is not None}) or 'nothing'}"
            yield from [f"matched by {heard.matcher}"] if heard.matcher else []
            yield from [f"refused {_pairs(refused)}"] if refused else []
            yield from _model_details(heard.model)
        case ScenarioActivated():
            yield f"scenario {event.session_name} {event.state}: {event.reason}"
        case MessageSent():
            yield from _model_details(event.model)
        case WebhookCalled():
            yield f"webhook {event.endpoint}: {event.reason}"
        case RouteChosen(route=route):
            yield from (f"action {action.type}: {action.reason}" for action in event.actions)
            yield from (f"failed: {failure}" for failure in event.failures)
            yield f"node {route.source} › {route.target or 'end'}: {event.reason}"
        case StatementUpdated():
            yield f"set {_pairs(event.changes)}"


def _model_details(use: ModelUse | None) -> Iterator[str]:
    if use:
        cost = f", {use.latency_ms} ms, {use.input_tokens}+{use.output_tokens} tokens" if use.latency_ms else ""
        yield f"model {use.model}{cost}" + (f", not used: {use.failure}" if use.failure else "")


def _warning(event: Event) -> str | None:
    """What the person running the command can put right, and would not see otherwise."""
    if isinstance(event, WebhookCalled) and event.failure == "no_response_set":
        return f"""No endpoint is called from here. Mock it with --webhooks '{{"{event.endpoint}": {{…}}}}'."""
    use = event.understanding.model if isinstance(event, MessageReceived) else getattr(event, "model", None)
    if use and use.failure and use.failure.startswith(("no_key", "unreachable", "http_")):
        return f"The model {use.model} did not answer ({use.failure}). Check OPENAI_BASE_URL and OPENAI_API_KEY."
    return None


def _pairs(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={show(value)}" for name, value in values.items())
