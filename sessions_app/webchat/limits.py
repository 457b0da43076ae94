"""Rate limits on a link's messages. The counts are rows, so they hold across web processes and restarts."""

import time
from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from scenarios_app.api.errors import Refused
from scenarios_app.installation import keys
from sessions_app.signals import check_over_budget, timers_fired
from sessions_app.webchat.models import Link, Usage

MINUTE, DAY = 60, 86_400
# In a minute. A visitor is an address, which a whole classroom may share.
PER_SESSION, OPENINGS_PER_VISITOR, PER_VISITOR, PER_LINK = 40, 40, 200, 1200


class RateLimit(NamedTuple):
    name: str
    most: int
    until: int
    code: str

    def refusal(self) -> Refused:
        wait = max(1, self.until - int(time.time()))
        return Refused(429, self.code, "Too many messages. This one was not stored.", wait)


def count_message(link: Link, visitor: str, session: UUID | None, key: str) -> None:
    """Raises Refused, and then counts nothing. `session` is None for an opening. A retry has the same `key`."""
    once = RateLimit(_hash(f"{link.pk} {link.generation} {session} {key}"), 1, int(time.time()) + DAY, "repeat")
    limits = [
        _for_today(link, "", link.daily_limit),
        _for_today(link, f"visitor {visitor}", link.visitor_daily_limit),
        _for_this_minute(link, "", PER_LINK),
        _for_this_minute(link, f"visitor {visitor}", PER_VISITOR),
        _for_this_minute(link, session.hex, PER_SESSION)
        if session
        else _for_this_minute(link, f"opening {visitor}", OPENINGS_PER_VISITOR),
    ]
    if (spent := _take([once, *limits])) and spent is not once:
        raise spent.refusal()


@receiver(timers_fired)
def count_timers(clients: list[str], **signal: object) -> None:
    """A timer is counted but never refused, since its session has to end or go on."""
    for client, count in Counter(clients).items():
        if link := Link.of_client(client):
            today = _for_today(link, "", link.daily_limit)
            Usage.objects.bulk_create([Usage(today.name, 0, today.until)], ignore_conflicts=True)
            Usage.objects.filter(name=today.name).update(count=F("count") + count)


@receiver(check_over_budget)
def is_over_limit(client: str, **signal: object) -> bool:
    """Whether the client is a link that may spend nothing more on a language model today."""
    link = Link.of_client(client)
    return link is not None and turns_today(link) >= link.daily_limit


def turns_today(link: Link) -> int:
    usage = Usage.objects.filter(name=_for_today(link, "", link.daily_limit).name).first()
    return usage.count if usage else 0


def forget_old_counts() -> None:
    Usage.objects.filter(until__lt=int(time.time()) - MINUTE).delete()


def _take(limits: list[RateLimit]) -> RateLimit | None:
    """Increment every counter, or none. Returns the first limit that is already reached."""
    rows = Usage.objects.filter(name__in=[each.name for each in limits])

    def first_spent(own_count: int) -> RateLimit | None:
        counts = dict(rows.values_list("name", "count"))
        return next((each for each in limits if counts.get(each.name, 0) - own_count >= each.most), None)

    if spent := first_spent(0):  # so that a flood only reads
        return spent
    with transaction.atomic():
        Usage.objects.bulk_create([Usage(each.name, 0, each.until) for each in limits], ignore_conflicts=True)
        # Locked in one order, so that two processes do not deadlock.
        Usage.objects.filter(name__in=rows.select_for_update().order_by("name").values("name")).update(
            count=F("count") + 1
        )
        transaction.set_rollback(bool(spent := first_spent(1)))
    return spent


def _for_today(link: Link, whose: str, most: int) -> RateLimit:
    """A day ends at the installation's midnight."""
    today = datetime.fromtimestamp(time.time(), timezone.get_default_timezone())
    until = int((today.replace(hour=0, minute=0, second=0) + timedelta(days=1)).timestamp())
    return RateLimit(_hash(f"{link.pk} {whose} day {until}"), most, until, "daily_limit")


def _for_this_minute(link: Link, whose: str, most: int) -> RateLimit:
    until = (int(time.time()) // MINUTE + 1) * MINUTE
    return RateLimit(_hash(f"{link.pk} {whose} minute {until}"), most, until, "too_fast")


def _hash(name: str) -> str:
    return keys().hash(b"usage", name.encode()).hex()
