"""The keyed hashes that make the access record and the number of sessions tamper-evident."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Count, Max
from django.utils import timezone

from logs_app.models import Ledger, Log
from logs_app.queries import last_id_before
from scenarios_app.installation import keys

SETTLED_AFTER = timedelta(minutes=1)  # ids are chosen before the commit, so the newest may arrive out of order


def line_digest(head: bytes, at: datetime, action: str, by: str, where: str, account: str) -> bytes:
    columns = (at, action, by, where, account) if account else (at, action, by, where)  # 0.1.0 hashed only these
    return keys().hash(b"access", msgspec.msgpack.encode((head, columns)))


def head_after(digest: bytes) -> bytes:
    """No line stores it, so someone who truncates the record cannot compute a matching head."""
    return keys().hash(b"access head", digest)


def logs_digest(so_far: bytes, sessions: Iterable[UUID]) -> bytes:
    """Starts from `no_logs`. The sessions come in the order of their logs' ids, in any number of parts."""
    for session in sessions:
        so_far = keys().hash(b"accessed", so_far + session.bytes)
    return so_far


def no_logs(digest: bytes) -> bytes:
    return keys().hash(b"accessed none", digest)


def count_seal(last_counted: int, sessions: int) -> bytes:
    return keys().hash(b"count", f"{last_counted} {sessions}".encode())


def open_ledger(created: bool, **signal: Any) -> None:
    """Only with a new installation's keyring. One that could be opened later could be deleted unseen."""
    if created:
        Ledger.objects.create(pk=1, head=head_after(b""), seal=count_seal(0, 0))


def lock_ledger() -> Ledger:
    """If it was deleted, work goes on with one that never verifies."""
    keys()  # a new installation's ledger is opened with them
    return Ledger.objects.select_for_update().get_or_create(pk=1)[0]


@transaction.atomic
def count_sessions() -> None:
    """Only new ones are counted, so a session that was removed stays missed."""
    ledger = lock_ledger()
    if ledger.seal != count_seal(ledger.last_counted, ledger.sessions):
        return  # sealing it again would hide the tampering
    new = Log.objects.filter(pk__gt=ledger.last_counted, pk__lte=last_id_before(timezone.now() - SETTLED_AFTER))
    if (found := new.aggregate(count=Count("pk"), last=Max("pk")))["count"]:
        ledger.last_counted, ledger.sessions = found["last"], ledger.sessions + found["count"]
        ledger.seal = count_seal(ledger.last_counted, ledger.sessions)
        ledger.save()
