"""Wait for turns to finish, holding no database connection.

Notices can be lost, so one thread also rereads the rows every second for every waiting request.
"""

import time
from queue import Empty, SimpleQueue
from typing import NamedTuple

from sessions_app.inbox.concurrency import release_concurrency_limit
from sessions_app.inbox.database import database
from sessions_app.inbox.lookup import SessionRow
from sessions_app.inbox.notices import Notice, subscribed
from sessions_app.inbox.process import keep_repeating, stopping
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.sql import READ_TURNS
from sessions_app.models import QUEUES

MAX_WAIT = 25  # seconds; proxies commonly give up at 30
PAGE = 100  # turns
STOPPING = Notice(b"", 0, "stopping")

_watched: dict[SimpleQueue[Notice], tuple[SessionRow, int]] = {}


class TurnRow(NamedTuple):
    number: int
    status: str
    reply: bytes | None

    @property
    def is_queued(self) -> bool:
        return self.status in QUEUES


def read_turns(session: SessionRow, first: int, last: int) -> list[TurnRow]:
    return sorted(TurnRow(*row[1:]) for row in database.read(READ_TURNS, [(0, session.id, first, last)]))


def reply_of(session: SessionRow, turn: TurnRow | Notice) -> bytes:
    """A finished turn's JSON. Raises the refusal of one that changed nothing."""
    if turn.reply is None:
        raise refusal(turn.status)
    return session.sealer().open(turn.reply, b"reply")


def stored_reply(session: SessionRow, number: int) -> bytes | None:
    """Like `reply_of`, from the turn's row. None while it is queued."""
    (turn,) = read_turns(session, number, number)
    return None if turn.is_queued else reply_of(session, turn)


def wait_for_turn(session: SessionRow, number: int, notices: SimpleQueue[Notice], seconds: float) -> bytes | None:
    """`notices` was subscribed before the turn was accepted. None if the turn is still queued."""
    deadline = time.monotonic() + seconds
    while seconds and (notice := _next_notice(notices, session, number, deadline)):
        if notice.number == number or notice.status == "erased":
            return reply_of(session, notice)
    return None


def wait_for_turns_after(session: SessionRow, after: int, seconds: float) -> list[bytes]:
    """The JSON of up to a page of turns that were applied after that one."""
    deadline = time.monotonic() + seconds
    with subscribed(session.uuid) as notices:
        while True:
            finished = [turn for turn in read_turns(session, after + 1, after + PAGE) if not turn.is_queued]
            if any(turn.status == "erased" for turn in finished):
                raise refusal("erased")
            if applied := [reply_of(session, turn) for turn in finished if turn.reply]:
                return applied
            if finished:
                after = finished[-1].number
            elif not (notice := _next_notice(notices, session, after + 1, deadline)):
                return []
            elif notice.status == "erased":
                raise refusal("erased")


def _next_notice(notices: SimpleQueue[Notice], session: SessionRow, number: int, deadline: float) -> Notice | None:
    """The session's next notice, which may be made from that turn's row. None at the deadline or a shutdown."""
    keep_repeating(_reread, 1)
    release_concurrency_limit()
    _watched[notices] = session, number
    try:
        notice = notices.get(timeout=max(0, deadline - time.monotonic()))
    except Empty:
        return None
    finally:
        del _watched[notices]
    return None if notice is STOPPING else notice


def _reread() -> None:
    watched = list(_watched.copy().items())
    if stopping.is_set():
        for notices, _ in watched:
            notices.put(STOPPING)
        return
    wanted = [(position, session.id, number, number) for position, (_, (session, number)) in enumerate(watched)]
    for position, number, status, reply in database.read(READ_TURNS, wanted):
        if status not in QUEUES:
            notices, (session, _) = watched[position]
            notices.put(Notice(session.uuid.bytes, number, status, reply))
