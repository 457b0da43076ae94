"""`/healthz`: whether a turn could be stored and run."""

import asyncio
import os
import time
from functools import lru_cache
from uuid import UUID, uuid4

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from scenarios_app.outages import is_read_only, report_outage
from sessions_app.inbox import notices
from sessions_app.inbox.claim import has_turns
from sessions_app.inbox.database import database
from sessions_app.inbox.threads import Threads
from sessions_app.models import HealthCheck
from sessions_app.tasks import ping

DATABASE_TIMEOUT, WORKER_TIMEOUT = 5, 2  # seconds
LARGE_WRITE = 256 * 1024  # bytes; more than a batch of turns writes

_threads = Threads(2, "health")


async def health(request: HttpRequest) -> JsonResponse:
    if part := await asyncio.shield(_check(asyncio.get_running_loop(), int(time.monotonic() * 4))):
        return JsonResponse({"status": "down", "part": part}, status=503)
    return JsonResponse({"status": "ok"})


@lru_cache(maxsize=1)
def _check(loop: asyncio.AbstractEventLoop, quarter_second: int) -> asyncio.Task[str | None]:
    """Requests that come together share one check, because they need no authentication."""
    return loop.create_task(_failing_part())


async def _failing_part() -> str | None:
    token = uuid4()
    with notices.subscribed(token) as answers:
        try:
            await asyncio.wait_for(_threads.run(_write), DATABASE_TIMEOUT)
        except (Error, TimeoutError):
            return "database"
        try:
            await _threads.run(_ping, token)
        except (BrokerError, RedisError):
            return "broker"
        try:
            await asyncio.wait_for(answers.get(), WORKER_TIMEOUT)
        except TimeoutError:
            return "worker" if notices.is_listening.is_set() or not settings.BROKER_URL else "broker"
    return None


def _write() -> None:
    """A full disk may still take a small write. So after a turn's write has failed, only a large one shows recovery."""
    has_turns("quick")
    row = HealthCheck(1, os.urandom(LARGE_WRITE if database.has_failed_to_write else 8))
    try:
        HealthCheck.objects.bulk_create([row], update_conflicts=True, update_fields=["data"], unique_fields=["id"])
    except Error as error:
        report_outage(error)
        if is_read_only(error):
            connection.pool.drain()  # type: ignore[attr-defined]  # these stay read-only after a failover
        raise
    if len(row.data) == LARGE_WRITE:
        database.has_failed_to_write = False


def _ping(token: UUID) -> None:
    if settings.BROKER_URL:
        notices.publish([])  # the worker answers on this channel, which Redis may refuse
    ping.apply_async((token.hex,), queue="quick", expires=5)
