"""Send finished sessions to the endpoint that their scenario or assistant names."""

import time
from datetime import timedelta
from typing import Any

import msgspec
from django.db.models import F
from django.utils import timezone

from logs_app.models import Log
from logs_app.sealing import Sealer, user_id_of
from sessions_app.models import Delivery, Turn
from sessions_app.webhooks import post

# Seconds before each next attempt: the schedule that Standard Webhooks suggests, over about three days.
PAUSES = (5, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400)
TIME_LIMIT = 20
LEASE = timedelta(seconds=TIME_LIMIT + 10)


def lease_due(most: int = 100) -> list[tuple[int, int]]:
    """Each with its attempt's number. One whose worker dies comes due again when the lease is up."""
    now = timezone.now()
    due = Delivery.objects.filter(status=Delivery.Status.WAITING, due_at__lte=now)
    return [
        (pk, attempts + 1)
        for pk, attempts in due.order_by("due_at").values_list("pk", "attempts")[:most]
        if due.filter(pk=pk, attempts=attempts).update(due_at=now + LEASE)
    ]


def deliver(log_id: int, attempt: int) -> None:
    this = Delivery.objects.filter(pk=log_id, status=Delivery.Status.WAITING, attempts=attempt - 1)
    delivery = this.select_related("log").first()
    if delivery is None or delivery.log.wrapped_key is None:
        return
    answer = post(
        delivery.endpoint, f"session_{delivery.log.uuid.hex}", _body(delivery.log), time.monotonic() + TIME_LIMIT
    )
    changes: dict[str, Any] = {"attempts": F("attempts") + 1, "failure": answer.failure or ""}
    if answer.status is not None and 200 <= answer.status < 300:
        this.update(**changes | {"status": Delivery.Status.DELIVERED, "failure": ""})
    elif answer.status == 410 or attempt > len(PAUSES):
        this.update(**changes, status=Delivery.Status.FAILED)
    else:
        this.update(**changes, due_at=timezone.now() + timedelta(seconds=PAUSES[attempt - 1]))


def _body(log: Log) -> dict[str, Any]:
    last = Turn.objects.filter(session=log.pk, status="done").latest("number")
    turn = msgspec.json.decode(Sealer.of(log).open(last.reply or b"", b"reply"))
    return {"type": "session.finished", "timestamp": log.updated_at, "data": turn | {"user_id": user_id_of(log)}}
