"""Notices can be lost, so one thread rereads the rows every second on behalf of all who wait."""

import time
from queue import Empty, SimpleQueue

from sessions_app.inbox.concurrency import step_aside
from sessions_app.inbox.database import database
from sessions_app.inbox.lookup import Address
from sessions_app.inbox.notices import Notice
from sessions_app.inbox.process import keep_repeating, stopping
from sessions_app.inbox.statements import READ_TURNS
from sessions_app.models import QUEUES

STOPPING = Notice(b"", 0, "stopping")

_watched: dict[SimpleQueue[Notice], tuple[Address, int]] = {}


def next_notice(notices: SimpleQueue[Notice], address: Address, number: int, deadline: float) -> Notice | None:
    """The session's next notice, which may be made from that turn's row. None at the deadline or a shutdown."""
    keep_repeating(_reread, 1)
    step_aside()
    _watched[notices] = address, number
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
    wanted = [(position, address.id, number, number) for position, (_, (address, number)) in enumerate(watched)]
    for position, number, status, reply in database.read(READ_TURNS, wanted):
        if status not in QUEUES:
            notices, (address, _) = watched[position]
            notices.put(Notice(address.uuid.bytes, number, status, reply))
