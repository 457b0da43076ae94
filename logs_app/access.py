"""The access record, and the short while for which a reveal lasts."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest

from logs_app.models import Access, Log
from logs_app.words import PLACES
from scenarios_app.editors import Editor, show_editor, signature

VIEW = "logs_app.view_log"
SEE_PERSONAL = "logs_app.view_personal_data"
EXPORT = "logs_app.export_log"
ERASE = "logs_app.erase_log"
RUN_DEMO = "logs_app.run_demo"
VIEW_ACCESS = "logs_app.view_access"

REVEAL_SECONDS = 15 * 60

Link = Access.logs.through


class Line(NamedTuple):
    access: Access
    who: str
    place: str
    sessions: int

    @property
    def tone(self) -> str:
        return {"erase": "sc-bad", "reveal": "sc-warn", "export_personal": "sc-warn"}.get(self.access.action, "")


@transaction.atomic
def record(action: Access.Action, by: Editor, log_ids: Iterable[int] = (), where: str = "session") -> Access:
    access = Access.objects.create(action=action, by=signature(by), where=where)
    extend(access, log_ids)
    return access


def extend(access: Access, log_ids: Iterable[int]) -> None:
    Link.objects.bulk_create([Link(access_id=access.pk, log_id=each) for each in log_ids], batch_size=400)


def lines(accesses: Iterable[Access]) -> list[Line]:
    found = list(accesses)
    counts = dict(Link.objects.filter(access__in=found).values_list("access").annotate(Count("pk")))
    return [
        Line(
            each,
            "Scenarist" if each.where == "retention" else show_editor(each.by),
            str(PLACES.get(each.where, each.where)),
            counts.get(each.pk, 0),
        )
        for each in found
    ]


def reveal(request: HttpRequest, log: Log) -> None:
    """Show this user the session's personal data for a while. The caller has checked that they may see it."""
    record(Access.Action.REVEAL, request.user, [log.pk])
    request.session["revealed"] = _revealed(request) | {log.uuid.hex: time.time() + REVEAL_SECONDS}


def conceal(request: HttpRequest, log: Log) -> None:
    request.session["revealed"] = {key: until for key, until in _revealed(request).items() if key != log.uuid.hex}


def is_revealed(request: HttpRequest, log: Log) -> bool:
    return log.uuid.hex in _revealed(request) and request.user.has_perm(SEE_PERSONAL)


def _revealed(request: HttpRequest) -> dict[str, float]:
    return {key: until for key, until in request.session.get("revealed", {}).items() if until > time.time()}
