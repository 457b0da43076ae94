"""A session in the terminal: typed lines and timers each start a turn."""

import re
import threading
import time
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from scenarist.dialog.conversation import Conversation, mocked
from scenarist.dialog.format.values import MAX_TEXT, clean
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import MessageSent
from scenarist.dialog.runtime.inputs import Input, Message, TimerDue
from scenarist.dialog.runtime.receive import receive
from scenarist.llm import Models
from scenarist.llm.privacy import MAX_RECENT
from scenarist.terminal.files import read_file
from scenarist.terminal.screen import Screen

MODEL_SECONDS = 20  # as on the server
TICK = 0.2
COMMAND = re.compile(r"/[a-z]+(?!\S)")
WAIT = re.compile(r"/wait\s+(\d{1,8})", re.ASCII)


class TerminalChat:
    def __init__(
        self,
        catalog: Catalog,
        models: Models,
        screen: Screen,
        context: dict[str, Any],
        responses: dict[str, Any],
        language: str | None = None,
    ) -> None:
        self.catalog, self.models, self.screen = catalog, models, screen
        self.conversation = Conversation(catalog, datetime.now(UTC), context, mocked(responses), language)
        self.recent: deque[str] = deque(maxlen=MAX_RECENT)
        self.skipped = 0.0
        """Seconds that `/wait` has put the clock ahead."""
        self.one_turn_at_a_time = threading.Lock()

    def run(self) -> None:
        left = threading.Event()
        timers = threading.Thread(target=self._watch_timers, args=(left,), daemon=True)
        with suppress(EOFError, KeyboardInterrupt):
            self._turn(None)
            timers.start()
            while not self.conversation.state.is_over and (line := clean(self.screen.read_line())) != "/quit":
                with self.one_turn_at_a_time:
                    self._take(line)
        left.set()

    @property
    def now(self) -> float:
        return time.time() + self.skipped

    def _take(self, line: str) -> None:
        self._fire_timers(self.now)
        if not line or self.conversation.state.is_over:
            return
        if len(line) > MAX_TEXT:
            self.screen.note(f"A message has at most {MAX_TEXT:,} characters. That one was not sent.")
        elif "\N{REPLACEMENT CHARACTER}" in line:
            self.screen.note("That line is not UTF-8, and was not sent.")
        elif waiting := WAIT.fullmatch(line):
            end = self.now + int(waiting[1])
            self._fire_timers(end)
            self.skipped += max(0, end - self.now)
        elif line.startswith("/file "):
            self._send_file(line.removeprefix("/file ").strip())
        elif COMMAND.match(line):
            self.screen.note("/wait SECONDS moves the clock on. /file PATH sends a file. /quit leaves.")
        else:
            self._turn(receive(line))

    def _send_file(self, path: str) -> None:
        try:
            file = read_file(path)
        except OSError as error:
            self.screen.note(f"{path} was not sent: {error.strerror}.")
        else:
            self._turn(Message(files=[file]))

    def _watch_timers(self, left: threading.Event) -> None:
        while not left.wait(TICK):
            with self.one_turn_at_a_time:
                if self._is_due(self.now):
                    with self.screen.above_the_prompt():
                        self._fire_timers(self.now)
                        if self.conversation.state.is_over:
                            self.screen.note("Press Enter to leave.")

    def _is_due(self, moment: float) -> bool:
        return (due := self.conversation.state.wake_at) is not None and due <= moment

    def _fire_timers(self, until: float) -> None:
        while self._is_due(until):
            self.skipped += max(0, (self.conversation.state.wake_at or 0) - self.now)
            self._turn(TimerDue())

    def _turn(self, given: Input) -> None:
        conversation, deadline, recent = self.conversation, time.monotonic() + MODEL_SECONDS, list(self.recent)
        conversation.now = datetime.fromtimestamp(self.now + 0.001, UTC)  # the engine rounds down to a millisecond
        if isinstance(given, Message):
            given = self.models.understand(self.catalog, conversation.state, given, conversation.now, recent, deadline)
        conversation.run(given)
        spoken = self.catalog.speaking(conversation.state.language)
        events = self.models.write(spoken, conversation.events, recent, deadline)
        self.recent.extend(event.message for event in events if isinstance(event, MessageSent))
        self.screen.show_turn(events, conversation.state)
