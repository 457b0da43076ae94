"""Periodic jobs. Any number of schedulers may run: constraints and conditional updates keep work from repeating."""

import logging
import time
from collections import Counter
from collections.abc import Callable

from celery import shared_task

from logs_app.ledger import count_sessions
from scenarios_app.api.errors import Refused
from scenarist.dialog.runtime.inputs import TimerDue
from sessions_app.channels.listeners import start_listeners
from sessions_app.channels.registry import type_of
from sessions_app.inbox.accept import AcceptedTurn, IncomingTurn, accept_all
from sessions_app.inbox.claim import has_turns
from sessions_app.inbox.payload import Payload
from sessions_app.inbox.process import run_job, stopping
from sessions_app.inbox.wakeups import call_for_retries, call_worker
from sessions_app.models import QUEUES, Session
from sessions_app.outbox.sender import due
from sessions_app.retention import start_retention
from sessions_app.tasks import deliver_due

TICK = 0.5  # seconds

logger = logging.getLogger(__name__)


def fire_timers() -> None:
    """Each due timer becomes its session's next turn. The latest go first, so old expiries delay no reminder."""
    timers = Session.objects.filter(wake_at__lte=time.time()).order_by("-wake_at")
    uuids = list(timers.values_list("log__uuid", flat=True)[:1000])
    results = accept_all([IncomingTurn(uuid, None, Payload(TimerDue())) for uuid in uuids])
    for client, count in Counter(each.session.client for each in results if isinstance(each, AcceptedTurn)).items():
        if channel := type_of(client):
            channel.count_timers(client, count)
    for uuid, result in zip(uuids, results, strict=True):
        # Refused means that the session has moved on, and its timer with it.
        if not isinstance(result, AcceptedTurn | Refused):
            logger.error("The timer of session %s cannot fire, and is dropped.", uuid, exc_info=result)
            Session.objects.filter(log__uuid=uuid).update(wake_at=None)


def sweep() -> None:
    """Wake a worker for turns that a crash or a lost wake-up left waiting."""
    for queue in QUEUES:
        if has_turns(queue):
            call_worker(queue)
        if has_turns(queue, retries=True):
            call_for_retries(queue)


def send_deliveries() -> None:
    if due().exists():
        deliver_due.apply_async(queue="slow")


# Each job, with the seconds between its runs.
JOBS: dict[Callable[[], None], float] = {
    fire_timers: TICK,
    send_deliveries: 1,
    sweep: 2,
    start_listeners: 2,
    count_sessions: 60,
    start_retention: 600,
}


def run_scheduler() -> None:
    """What `serve` does in place of Celery beat."""
    next_run = dict.fromkeys(JOBS, 0.0)
    while not stopping.is_set():
        for job, every in JOBS.items():
            if time.monotonic() >= next_run[job]:
                next_run[job] = time.monotonic() + every - TICK / 2
                run_job(job)
        stopping.wait(TICK)


@shared_task(name="run_periodic_job")
def run_periodic_job(name: str) -> None:
    run_job(next(job for job in JOBS if job.__name__ == name))


def beat_schedule() -> dict[str, dict[str, object]]:
    """On the quick queue, where no long task delays them. Those sent while no worker ran expire."""
    return {
        job.__name__: {
            "task": run_periodic_job.name,
            "args": [job.__name__],
            "schedule": every,
            "options": {"queue": "quick", "expires": max(every, 30)},
        }
        for job, every in JOBS.items()
    }
