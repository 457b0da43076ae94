"""Commit what workers made of their turns: state, reply and log entries together, or nothing."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import DatabaseError, InterfaceError, OperationalError

from sessions_app.inbox import statements
from sessions_app.inbox.batching import Batcher
from sessions_app.inbox.claiming import Claim
from sessions_app.inbox.database import Row, database
from sessions_app.inbox.notices import Notice, announce
from sessions_app.inbox.waking import wake

OUTAGE = 60  # seconds for which finished work is kept while the database is away

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Result:
    claim: Claim
    status: str
    """`done`, a refusal's code, or the queue in which the turn waits on."""
    attempts: int = 0
    input: bytes | None = None
    """Replaces that of a turn which waits on."""
    keeps_lease: bool = False

    state: bytes | None = None
    wake_at: float | None = None
    reply: bytes | None = None
    log: Row | None = None
    entries: Sequence[Row] = ()
    remembered: Sequence[Row] = ()
    deliveries: Sequence[Row] = ()
    model_calls: int = 0

    @property
    def is_finished(self) -> bool:
        return self.status not in ("quick", "slow")


def commit_all(results: list[Result]) -> list[bool]:
    """For each, whether its lease still held."""
    held = _write_patiently(results)
    committed, now = [each for each in results if each.claim.id in held], time.time()
    announce(
        [
            Notice(r.claim.uuid.bytes, r.claim.number, r.status, r.reply, now - r.claim.received_at, r.model_calls)
            for r in committed
            if r.is_finished
        ]
    )
    if any(each.status == "slow" and not each.keeps_lease for each in committed):
        wake("slow")
    return [each.claim.id in held for each in results]


def _write_patiently(results: list[Result]) -> set[int]:
    """Trying again is safe even if the first commit did land, because it raised the lease."""
    deadline = time.monotonic() + OUTAGE
    while True:
        try:
            return _write(results)
        except (OperationalError, InterfaceError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.25)
        except DatabaseError:
            if len(results) > 1:
                return set().union(*(_write_patiently([each]) for each in results))
            logger.exception("A turn could not be committed.")
            return set()


def _write(results: list[Result]) -> set[int]:
    sessions = [
        (r.claim.id, r.claim.lease, r.keeps_lease, r.claim.number - (not r.is_finished), r.attempts, r.state, r.wake_at)
        for r in sorted(results, key=lambda each: each.claim.id)
    ]
    with database.transaction():
        held = {row[0] for row in database.run_given(statements.UPDATE_SESSIONS, sessions)}
        kept = [each for each in results if each.claim.id in held]
        database.run_given(
            statements.UPDATE_TURNS, [(r.claim.id, r.claim.number, r.status, r.input, r.reply) for r in kept]
        )
        database.run_given(statements.UPDATE_LOGS, [each.log for each in kept if each.log])
        database.run_given(statements.INSERT_ENTRIES, [row for each in kept for row in each.entries])
        # One user may have two sessions in a batch, and a statement may write a row only once.
        database.run_given(
            statements.REMEMBER, list({row[:3]: row for each in kept for row in each.remembered}.values())
        )
        database.run_given(statements.INSERT_DELIVERIES, [row for each in kept for row in each.deliveries])
    return held


commit = Batcher(commit_all)
