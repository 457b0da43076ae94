"""Send what has finished to the endpoint that its scenario or assistant names."""

import logging
import secrets
import time
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from logs_app.encryption import Sealer, user_id_of
from logs_app.recipients import record_disclosure
from scenarios_app.catalogs import Pinned
from scenarios_app.models import Endpoint
from scenarios_app.outages import is_outage, report_outage
from scenarist import http
from scenarist.dialog.runtime.inputs import WebhookCall
from scenarist.dialog.runtime.state import State
from sessions_app.inbox import capacity
from sessions_app.inbox.process import OnDemand, run_job, stopping
from sessions_app.inbox.threads import Threads, from_cache
from sessions_app.models import Delivery
from sessions_app.webhooks import EndpointResponse, send

Json = dict[str, Any]

# Seconds before each next attempt: the schedule that Standard Webhooks suggests, over about three days.
PAUSES = (5, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400)
LONGEST_PAUSE = 2 * 86_400  # whatever Retry-After says
BATCH = 50
TIME_LIMIT = 20
LEASE = timedelta(seconds=TIME_LIMIT + 10)

logger = logging.getLogger(__name__)
_threads = Threads(1, "delivery")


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
        yield from ((endpoint, finished.compiled.document.title, _with_token(body)) for endpoint in result.endpoints)
    if state.is_over and (root := pinned.catalog.root.document).deliver_to:
        yield root.deliver_to, root.title, _with_token({"type": "session.finished", "timestamp": now, "data": turn})


def _with_token(body: Json) -> Json:
    """The token makes the `webhook-id`. A row's id would not do: after a restore, another body may get the same one."""
    return body | {"token": secrets.token_hex(8)}


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(status=Delivery.Status.WAITING, due_at__lte=timezone.now())


def lease_due(most: int = BATCH, skipped_endpoints: Sequence[str] = ()) -> list[Delivery]:
    """One whose worker dies comes due again when the lease is up."""
    oldest = due().exclude(endpoint__in=skipped_endpoints).order_by("due_at")
    if not (ids := list(oldest.values_list("pk", flat=True)[:most])):
        return []
    with transaction.atomic():
        free = due().filter(pk__in=ids).select_for_update(skip_locked=True, of=["self"])
        leased = list(free.select_related("log"))
        Delivery.objects.filter(pk__in=[each.pk for each in leased]).update(due_at=timezone.now() + LEASE)
    return leased


def _start_due() -> None:
    """As many as have a place. An endpoint that hangs fills only its share of them."""
    places = capacity.deliveries
    while not stopping.is_set() and (leased := lease_due(places.batch_size(BATCH), places.full_owners())):
        for delivery in leased:
            places.take(delivery.endpoint)
            http.start(deliver(delivery)).add_done_callback(partial(_give_back, delivery.endpoint))


def _give_back(endpoint: str, attempt: object) -> None:
    capacity.deliveries.give_back(endpoint)


sender = OnDemand(_start_due, "deliveries")


async def deliver(delivery: Delivery) -> None:
    """One attempt."""
    try:
        call_id, body = await from_cache(_open, delivery)
        answer = await send(WebhookCall(delivery.endpoint, body, False), call_id, time.monotonic() + TIME_LIMIT)
    except Exception as error:
        if is_outage(error):
            return report_outage(error)  # which is no attempt
        logger.exception("Delivery %d could not be sent.", delivery.pk)
        answer = EndpointResponse(failure="damaged")
    return await _threads.run(run_job, partial(_record, delivery, answer))


def _open(delivery: Delivery) -> tuple[str, Json]:
    log = delivery.log
    body = msgspec.json.decode(Sealer.of(log).open(delivery.body, b"reply"))
    body["data"]["user_id"] = user_id_of(log)
    # One that 0.1.0 stored has no token, and keeps the id that it may already have been sent with.
    return f"delivery_{log.uuid.hex}_{body.pop('token', delivery.pk)}", body


def _record(delivery: Delivery, answer: EndpointResponse) -> None:
    this = Delivery.objects.filter(pk=delivery.pk, status=Delivery.Status.WAITING, attempts=delivery.attempts)
    attempt, name = delivery.attempts + 1, delivery.endpoint
    record_disclosure(delivery.log_id, name, answer.failure)
    if answer.is_accepted:
        this.update(attempts=attempt, failure="", status=Delivery.Status.DELIVERED, body=b"")
    elif answer.status != 410 and attempt <= len(PAUSES):
        pause = timedelta(seconds=min(answer.pause(PAUSES[attempt - 1]), LONGEST_PAUSE))
        this.update(attempts=attempt, failure=answer.failure, due_at=timezone.now() + pause)
    else:
        registered = Endpoint.objects.filter(name=name, url=answer.url, is_active=True)
        if answer.status == 410 and registered.update(is_active=False):
            logger.error("The endpoint %s answered 410 Gone, and is now inactive.", name)
        if this.update(attempts=attempt, failure=answer.failure, status=Delivery.Status.FAILED):
            logger.error(
                "Delivery %d to %s is given up after attempt %d: %s.", delivery.pk, name, attempt, answer.failure
            )
