"""Wait for turns to finish, holding no database connection."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from queue import SimpleQueue
from typing import NamedTuple

from sessions_app.inbox.accepting import Address
from sessions_app.inbox.database import database
from sessions_app.inbox.notices import Notice, subscribed
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.statements import READ_TURNS
from sessions_app.inbox.waking import QUEUES
from sessions_app.inbox.watching import next_notice

MAX_WAIT = 25  # seconds; proxies commonly give up at 30
PAGE = 100  # turns
THREADS = 2048  # the web server's
# A waiting request keeps its thread, even if its caller has gone. Some threads must stay free for everything else.
MAX_WAITING, MAX_WAITING_PER_CLIENT, MAX_POLLING = THREADS - 128, 1200, 700

_waiting: Counter[str] = Counter()
_lock = threading.Lock()


class Stored(NamedTuple):
    number: int
    status: str
    reply: bytes | None

    @property
    def is_queued(self) -> bool:
        return self.status in QUEUES


def place_to_wait(client: str, is_poll: bool = False) -> AbstractContextManager[bool]:
    """Whether this request may keep a thread waiting."""
    return within({"": MAX_WAITING, client: MAX_WAITING_PER_CLIENT} | ({"polls": MAX_POLLING} if is_poll else {}))


@contextmanager
def within(limits: dict[str, int]) -> Iterator[bool]:
    """Holds one place under each name, if all have room."""
    with _lock:
        if allowed := all(_waiting[name] < limit for name, limit in limits.items()):
            _waiting.update(limits.keys())
    try:
        yield allowed
    finally:
        if allowed:
            with _lock:
                for name in limits:
                    if left := _waiting.pop(name) - 1:
                        _waiting[name] = left


def read_turns(address: Address, first: int, last: int) -> list[Stored]:
    return sorted(Stored(*row[1:]) for row in database.read(READ_TURNS, [(0, address.id, first, last)]))


def reply_of(address: Address, turn: Stored | Notice) -> bytes:
    """A finished turn's JSON. Raises the refusal of one that changed nothing."""
    if turn.reply is None:
        raise refusal(turn.status)
    return address.sealer().open(turn.reply, b"reply")


def wait_for_turn(address: Address, number: int, notices: SimpleQueue[Notice], seconds: float) -> bytes | None:
    """`notices` was subscribed before the turn was accepted. None if the turn is still queued."""
    deadline = time.monotonic() + seconds
    while seconds and (notice := next_notice(notices, address, number, deadline)):
        if notice.number == number or notice.status == "erased":
            return reply_of(address, notice)
    return None


def wait_for_turns_after(address: Address, after: int, seconds: float) -> list[bytes]:
    """The JSON of up to a page of turns that were applied after that one."""
    deadline = time.monotonic() + seconds
    with subscribed(address.uuid) as notices:
        while True:
            finished = [turn for turn in read_turns(address, after + 1, after + PAGE) if not turn.is_queued]
            if any(turn.status == "erased" for turn in finished):
                raise refusal("erased")
            if applied := [reply_of(address, turn) for turn in finished if turn.reply]:
                return applied
            if finished:
                after = finished[-1].number
            elif not (notice := next_notice(notices, address, after + 1, deadline)):
                return []
            elif notice.status == "erased":
                raise refusal("erased")
