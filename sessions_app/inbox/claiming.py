"""Lease sessions whose next turn is waiting, and keep the leases for as long as the work goes on."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import NamedTuple
from uuid import UUID

from django.db import Error

from sessions_app.inbox import statements
from sessions_app.inbox.database import database
from sessions_app.inbox.waking import Queue

LEASE = 10  # seconds; with the sweep's 2, a crashed worker's sessions move again within 15
RENEW_EVERY = 3


class Claim(NamedTuple):
    id: int
    lease: int
    attempts: int
    """Counting this one."""
    client: str
    state: bytes
    number: int
    received_at: float
    input: bytes
    uuid: UUID
    wrapped_key: bytes | None
    revision_id: int
    other_revisions: str
    user_hash: bytes | None
    entry_count: int
    head: bytes


_held: set[tuple[int, int]] = set()


@contextmanager
def claimed(queue: Queue, most: int) -> Iterator[list[Claim]]:
    _start_renewing()
    now = time.time()
    claims = list(map(Claim._make, database.run(statements.CLAIM[queue], now, now + LEASE, most)))
    _held.update(leases := [(claim.id, claim.lease) for claim in claims])
    try:
        # SQLite keeps a UUID as text.
        yield [each if isinstance(each.uuid, UUID) else each._replace(uuid=UUID(each.uuid)) for each in claims]
    finally:
        _held.difference_update(leases)


def wait_for_turns_in_hand() -> None:
    while _held:
        time.sleep(0.05)


def has_turns(queue: Queue) -> bool:
    return bool(database.run(statements.ANY_TO_CLAIM[queue], time.time()))


@cache
def _start_renewing() -> None:
    def renew_for_ever() -> None:
        while True:
            time.sleep(RENEW_EVERY)
            with suppress(Error):
                until = time.time() + LEASE
                database.write({statements.RENEW: [(*lease, until) for lease in _held.copy()]})

    threading.Thread(target=renew_for_ever, name="leases", daemon=True).start()
