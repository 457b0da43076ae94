"""Permissions, writing the access record, and timed reveals of personal data."""

import math
import time
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from logs_app import ledger
from logs_app.accounts import account_of
from logs_app.models import Access, Log
from logs_app.queries import in_chunks
from scenarios_app.editors import Editor, signature

VIEW = "logs_app.view_log"
SEE_PERSONAL = "logs_app.view_personal_data"
EXPORT = "logs_app.export_log"
ERASE = "logs_app.erase_log"
RUN_DEMO = "logs_app.run_demo"
VIEW_ACCESS = "logs_app.view_access"

REVEAL_SECONDS = 15 * 60
LINKS_AT_ONCE = 400

AccessedLog = Access.logs.through


@transaction.atomic
def record(action: Access.Action, by: Editor, log_ids: Iterable[int] = (), where: str = "session") -> Access:
    locked = ledger.lock_ledger()
    access = Access(at=timezone.now(), action=action, by=signature(by), where=where, account=account_of(by))
    access.digest = ledger.line_digest(bytes(locked.head), access.at, access.action, access.by, where, access.account)
    access.logs_digest, locked.head = ledger.no_logs(access.digest), ledger.head_after(access.digest)
    access.save()
    locked.save()
    for logs in in_chunks(Log.objects.filter(pk__in=log_ids).only("uuid"), LINKS_AT_ONCE):
        extend(access, logs)
    return access


@transaction.atomic
def extend(access: Access, logs: Sequence[Log]) -> None:
    """Add sessions to a line of the access record. They must come in id order, after its earlier ones."""
    AccessedLog.objects.bulk_create(AccessedLog(access_id=access.pk, log_id=log.pk) for log in logs)
    access.logs_digest = ledger.logs_digest(bytes(access.logs_digest), (log.uuid for log in logs))
    access.save(update_fields=["logs_digest"])


def record_reveal(by: Editor, log_ids: Iterable[int], where: str) -> None:
    """An erased session has nothing to reveal, so it is left out."""
    if readable := list(Log.objects.filter(pk__in=log_ids, erased_at=None).values_list("pk", flat=True)):
        record(Access.Action.REVEAL, by, readable, where)


def record_search(by: Editor, user_hash: bytes, where: str) -> None:
    record(Access.Action.SEARCH, by, Log.objects.filter(user_hash=user_hash).values_list("pk", flat=True), where)


def reveal(request: HttpRequest, log: Log) -> None:
    """Show this user the session's personal data for a while. The caller has checked that they may see it."""
    record_reveal(request.user, [log.pk], "session")
    request.session["revealed"] = _revealed(request) | {log.uuid.hex: time.time() + REVEAL_SECONDS}


def conceal(request: HttpRequest, log: Log) -> None:
    request.session["revealed"] = {key: until for key, until in _revealed(request).items() if key != log.uuid.hex}


def seconds_revealed(request: HttpRequest, log: Log) -> int:
    """How long this user may still see the session's personal data, or 0."""
    until = _revealed(request).get(log.uuid.hex)
    return math.ceil(until - time.time()) if until and request.user.has_perm(SEE_PERSONAL) else 0


def is_revealed(request: HttpRequest, log: Log) -> bool:
    return seconds_revealed(request, log) > 0


def _revealed(request: HttpRequest) -> dict[str, float]:
    return {key: until for key, until in request.session.get("revealed", {}).items() if until > time.time()}
