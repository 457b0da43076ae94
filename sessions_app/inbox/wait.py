"""Wait for turns to finish, holding no thread and no database connection.

Notices can be lost, so one thread also rereads the rows that requests are waiting for.
"""

import asyncio
import time
from itertools import islice
from typing import NamedTuple

from sessions_app.inbox.database import database
from sessions_app.inbox.lookup import SessionRow
from sessions_app.inbox.notices import Notice, Subscription, hand_over, subscribed
from sessions_app.inbox.process import keep_repeating, stopping
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.sql import READ_TURNS
from sessions_app.inbox.threads import Batcher, from_cache
from sessions_app.models import QUEUES

MAX_WAIT = 25  # seconds; proxies commonly give up at 30
PAGE = 100  # turns
REREAD_AFTER = 1  # seconds
REREAD_EVERY, MAX_REREAD = 0.25, 250  # so up to 1,000 waiting requests have their row reread each second
GIVE_UP = Notice(b"", 0, "give_up")


class TurnRow(NamedTuple):
    number: int
    status: str
    reply: bytes | None

    @property
    def is_queued(self) -> bool:
        return self.status in QUEUES


class _Watched:
    __slots__ = ("number", "read_at", "session")

    def __init__(self, session: SessionRow, number: int) -> None:
        self.session, self.number, self.read_at = session, number, time.monotonic()


_watched: dict[Subscription, _Watched] = {}


def _read_ranges(ranges: list[tuple[int, int, int]]) -> list[list[TurnRow]]:
    """Each range is a session's id, its first turn and its last."""
    found: list[list[TurnRow]] = [[] for _ in ranges]
    for position, *turn in database.read(READ_TURNS, [(position, *each) for position, each in enumerate(ranges)]):
        found[position].append(TurnRow(*turn))
    return [sorted(turns) for turns in found]


_read_range = Batcher(_read_ranges)


async def read_turns(session: SessionRow, first: int, last: int) -> list[TurnRow]:
    return await _read_range((session.id, first, last))


async def reply_of(session: SessionRow, turn: TurnRow | Notice) -> bytes:
    """A finished turn's JSON. Raises the refusal of one that changed nothing."""
    if (sealed := turn.reply) is None:
        raise refusal(turn.status)
    return await from_cache(lambda: session.sealer().open(sealed, b"reply"))


async def stored_reply(session: SessionRow, number: int) -> bytes | None:
    """Like `reply_of`, from the turn's row. None while it is queued."""
    (turn,) = await read_turns(session, number, number)
    return None if turn.is_queued else await reply_of(session, turn)


async def wait_for_turn(session: SessionRow, number: int, notices: Subscription, seconds: float) -> bytes | None:
    """`notices` was subscribed before the turn was accepted. None if the turn is still queued."""
    deadline = time.monotonic() + seconds
    while notice := await _next_notice(notices, session, number, deadline):
        if notice.number == number or notice.status == "erased":
            return await reply_of(session, notice)
    return None


async def wait_for_turns_after(session: SessionRow, after: int, seconds: float) -> list[bytes]:
    """The JSON of up to a page of turns that were applied after that one."""
    deadline = time.monotonic() + seconds
    with subscribed(session.uuid) as notices:
        while True:
            finished = [turn for turn in await read_turns(session, after + 1, after + PAGE) if not turn.is_queued]
            if any(turn.status == "erased" for turn in finished):
                raise refusal("erased")
            if applied := [await reply_of(session, turn) for turn in finished if turn.reply]:
                return applied
            if finished:
                after = finished[-1].number
            elif not (notice := await _next_notice(notices, session, after + 1, deadline)):
                return []
            elif notice.status == "erased":
                raise refusal("erased")


async def _next_notice(notices: Subscription, session: SessionRow, number: int, deadline: float) -> Notice | None:
    """The session's next notice, which may be made from that turn's row. None at the deadline or a shutdown."""
    if (seconds := deadline - time.monotonic()) <= 0:
        return None
    keep_repeating(_reread, REREAD_EVERY)
    _watched[notices] = _Watched(session, number)
    timer = asyncio.get_running_loop().call_later(seconds, notices.put_nowait, GIVE_UP)
    try:
        notice = await notices.get()
    finally:
        timer.cancel()
        del _watched[notices]
    return None if notice is GIVE_UP else notice


def _reread() -> None:
    """Those that were read longest ago go first."""
    watched, now = _watched.copy(), time.monotonic()
    if stopping.is_set():
        return hand_over((notices, GIVE_UP) for notices in watched)
    in_order = sorted(watched, key=lambda notices: watched[notices].read_at)
    due = [(notices, watched[notices]) for notices in islice(in_order, MAX_REREAD)]
    due = [(notices, each) for notices, each in due if now - each.read_at >= REREAD_AFTER]
    for _, each in due:
        each.read_at = now
    rows = _read_ranges([(each.session.id, each.number, each.number) for _, each in due])
    return hand_over(
        (notices, Notice(each.session.uuid.bytes, *turn))
        for (notices, each), turns in zip(due, rows, strict=True)
        for turn in turns
        if not turn.is_queued
    )
