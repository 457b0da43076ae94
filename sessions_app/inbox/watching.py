"""Notices can be lost, so one thread rereads the rows every second on behalf of all who wait."""

import threading
import time
from contextlib import suppress
from functools import cache
from queue import Empty, SimpleQueue

from django.db import Error

from sessions_app.inbox.accepting import Address
from sessions_app.inbox.database import database
from sessions_app.inbox.gates import step_aside
from sessions_app.inbox.notices import Notice
from sessions_app.inbox.statements import READ_TURNS
from sessions_app.inbox.stopping import stopping
from sessions_app.inbox.waking import QUEUES

STOPPING = Notice(b"", 0, "stopping")

_watched: dict[SimpleQueue[Notice], tuple[Address, int]] = {}


def next_notice(notices: SimpleQueue[Notice], address: Address, number: int, deadline: float) -> Notice | None:
    """The session's next notice, which may be made from that turn's row. None at the deadline or a shutdown."""
    _start_watching()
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
    wanted = [(position, address.id, number, number) for position, (_, (address, number)) in enumerate(watched)]
    with suppress(Error):  # the turns are stored, so an outage only delays them
        for position, number, status, reply in database.read(READ_TURNS, wanted):
            if status not in QUEUES:
                notices, (address, _) = watched[position]
                notices.put(Notice(address.uuid.bytes, number, status, reply))
    if stopping.is_set():
        for notices, _ in watched:
            notices.put(STOPPING)


@cache
def _start_watching() -> None:
    def reread_for_ever() -> None:
        while True:
            time.sleep(1)
            _reread()

    threading.Thread(target=reread_for_ever, name="watcher", daemon=True).start()
