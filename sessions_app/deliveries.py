"""Send what has finished to the endpoint that its scenario or assistant names."""

import logging
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db import Error
from django.db.models import F
from django.utils import timezone

from logs_app.encryption import Sealer, user_id_of
from logs_app.recipients import record_disclosure
from scenarios_app.catalogs import Pinned
from scenarist.dialog.runtime.state import State
from sessions_app.models import Delivery
from sessions_app.webhooks import EndpointResponse, post

Json = dict[str, Any]

# Seconds before each next attempt: the schedule that Standard Webhooks suggests, over about three days.
PAUSES = (5, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400)
TIME_LIMIT = 20
LEASE = timedelta(seconds=TIME_LIMIT + 10)

logger = logging.getLogger(__name__)


def deliveries_of(pinned: Pinned, state: State, turn: Json, now: datetime) -> Iterator[tuple[str, str, Json]]:
    """The endpoint, the title and the body of each delivery that a turn brings about."""
    for result in state.results:
        finished = pinned.revision_of(result.scenario)
        data = turn | {
            "scenario": result.scenario,
            "revision": finished.number,
            "status": "ended" if result.end_reason else "completed",
            "end_reason": result.end_reason,
            "node": result.node,
            "asking": None,
            "slots": result.slots,
        }
        body = {"type": "scenario.finished", "timestamp": now, "data": data}
        yield from ((endpoint, finished.compiled.document.title, body) for endpoint in result.endpoints)
    if state.is_over and (root := pinned.catalog.root.document).deliver_to:
        yield root.deliver_to, root.title, {"type": "session.finished", "timestamp": now, "data": turn}


def lease_due(most: int = 100) -> list[tuple[int, int]]:
    """Each with its attempt's number. One whose worker dies comes due again when the lease is up."""
    now = timezone.now()
    due = Delivery.objects.filter(status=Delivery.Status.WAITING, due_at__lte=now)
    return [
        (pk, attempts + 1)
        for pk, attempts in due.order_by("due_at").values_list("pk", "attempts")[:most]
        if due.filter(pk=pk, attempts=attempts).update(due_at=now + LEASE)
    ]


def deliver(pk: int, attempt: int) -> None:
    this = Delivery.objects.filter(pk=pk, status=Delivery.Status.WAITING, attempts=attempt - 1)
    if (delivery := this.select_related("log").first()) is None:
        return
    try:
        answer = _send(delivery)
    except Error:
        raise  # an outage is no attempt
    except Exception:
        logger.exception("Delivery %d could not be sent.", pk)
        answer = EndpointResponse(failure="damaged")
    record_disclosure(delivery.log_id, delivery.endpoint, answer.failure)
    attempts = F("attempts") + 1
    if answer.is_accepted:
        this.update(attempts=attempts, failure="", status=Delivery.Status.DELIVERED, body=b"")
    elif answer.status == 410 or attempt > len(PAUSES):
        this.update(attempts=attempts, failure=answer.failure, status=Delivery.Status.FAILED)
    else:
        due_at = timezone.now() + timedelta(seconds=PAUSES[attempt - 1])
        this.update(attempts=attempts, failure=answer.failure, due_at=due_at)


def _send(delivery: Delivery) -> EndpointResponse:
    log = delivery.log
    body = msgspec.json.decode(Sealer.of(log).open(delivery.body, b"reply"))
    body["data"]["user_id"] = user_id_of(log)
    return post(delivery.endpoint, f"delivery_{log.uuid.hex}_{delivery.pk}", body, time.monotonic() + TIME_LIMIT)
