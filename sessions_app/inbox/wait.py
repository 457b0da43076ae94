"""Wait for turns to finish, holding no database connection."""

import time
from queue import SimpleQueue
from typing import NamedTuple

from sessions_app.inbox.database import database
from sessions_app.inbox.lookup import Address
from sessions_app.inbox.notices import Notice, subscribed
from sessions_app.inbox.polling import next_notice
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.statements import READ_TURNS
from sessions_app.models import QUEUES

MAX_WAIT = 25  # seconds; proxies commonly give up at 30
PAGE = 100  # turns


class Stored(NamedTuple):
    number: int
    status: str
    reply: bytes | None

    @property
    def is_queued(self) -> bool:
        return self.status in QUEUES


def read_turns(address: Address, first: int, last: int) -> list[Stored]:
    return sorted(Stored(*row[1:]) for row in database.read(READ_TURNS, [(0, address.id, first, last)]))


def reply_of(address: Address, turn: Stored | Notice) -> bytes:
    """A finished turn's JSON. Raises the refusal of one that changed nothing."""
    if turn.reply is None:
        raise refusal(turn.status)
    return address.sealer().open(turn.reply, b"reply")


def stored_reply(address: Address, number: int) -> bytes | None:
    """Like `reply_of`, from the turn's row. None while it is queued."""
    (turn,) = read_turns(address, number, number)
    return None if turn.is_queued else reply_of(address, turn)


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
