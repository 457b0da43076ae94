"""How many messages a link takes. The counts are rows, so they hold across web processes and restarts."""

import time
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from scenarios_app.api.errors import Refused
from scenarios_app.installation import keys
from sessions_app.webchat.models import Link, Usage

MINUTE, DAY = 60, 86_400
# In a minute. A visitor is an address, which a whole classroom may share.
PER_SESSION, OPENINGS_PER_VISITOR, PER_VISITOR, PER_LINK = 40, 40, 200, 1200


class Allowance(NamedTuple):
    name: str
    most: int
    until: int
    code: str

    def refusal(self) -> Refused:
        wait = max(1, self.until - int(time.time()))
        return Refused(429, self.code, "Too many messages. This one was not stored.", wait)


def count_message(link: Link, visitor: str, session: UUID | None, key: str) -> None:
    """Raises Refused, and then counts nothing. `session` is None for an opening. A retry has the same `key`."""
    once = Allowance(_hash(f"{link.pk} {link.generation} {session} {key}"), 1, int(time.time()) + DAY, "repeat")
    allowances = [
        _allowance(link, "", link.daily_limit, DAY),
        _allowance(link, visitor, link.visitor_daily_limit, DAY),
        _allowance(link, "", PER_LINK, MINUTE),
        _allowance(link, visitor, PER_VISITOR, MINUTE),
        _allowance(link, session.hex, PER_SESSION, MINUTE)
        if session
        else _allowance(link, f"opening {visitor}", OPENINGS_PER_VISITOR, MINUTE),
    ]
    if (spent := _take([once, *allowances])) and spent is not once:
        raise spent.refusal()


def messages_today(link: Link) -> int:
    usage = Usage.objects.filter(name=_allowance(link, "", link.daily_limit, DAY).name).first()
    return usage.count if usage else 0


def forget_old_counts() -> None:
    Usage.objects.filter(until__lt=int(time.time()) - MINUTE).delete()


def _take(allowances: list[Allowance]) -> Allowance | None:
    """One from each, or else nothing. Returns the first that is spent."""
    rows = Usage.objects.filter(name__in=[each.name for each in allowances])

    def first_spent(in_hand: int) -> Allowance | None:
        counts = dict(rows.values_list("name", "count"))
        return next((each for each in allowances if counts.get(each.name, 0) - in_hand >= each.most), None)

    if spent := first_spent(0):  # so that a flood only reads
        return spent
    with transaction.atomic():
        Usage.objects.bulk_create([Usage(each.name, 0, each.until) for each in allowances], ignore_conflicts=True)
        # Locked in one order, so that two processes take turns and do not deadlock.
        Usage.objects.filter(name__in=rows.select_for_update().order_by("name").values("name")).update(
            count=F("count") + 1
        )
        transaction.set_rollback(bool(spent := first_spent(1)))
    return spent


def _allowance(link: Link, whose: str, most: int, seconds: int) -> Allowance:
    """A day ends at the installation's midnight."""
    offset = timezone.localtime(timezone=timezone.get_default_timezone()).utcoffset()
    now = int(time.time())
    until = now + seconds - (now + int(offset.total_seconds() if offset else 0)) % seconds
    code = "daily_limit" if seconds == DAY else "too_fast"
    return Allowance(_hash(f"{link.pk} {whose} {seconds} {until}"), most, until, code)


def _hash(name: str) -> str:
    return keys().hash(b"usage", name.encode()).hex()
