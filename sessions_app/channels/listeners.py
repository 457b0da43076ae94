"""Run each channel's `listen` in exactly one process, which holds a lease on the channel's row."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress

from django.db import Error

from scenarios_app.outages import is_outage
from scenarist import http
from sessions_app.channels.models import Channel
from sessions_app.channels.registry import messengers
from sessions_app.inbox.process import stopping
from sessions_app.inbox.threads import Threads

LEASE = 10  # seconds
RENEW_EVERY = 2

logger = logging.getLogger(__name__)
_threads = Threads(1, "listener")


def start_listeners() -> None:
    """For the channels that no process listens to."""
    kinds = [kind for kind, each in messengers().items() if each.listens]
    free = Channel.objects.filter(kind__in=kinds, is_active=True, listening_until__lt=time.time())
    for pk in list(free.values_list("pk", flat=True)):
        if free.filter(pk=pk).update(listener=(name := secrets.token_hex(16)), listening_until=time.time() + LEASE):
            for channel in Channel.objects.select_related("scenario", "assistant").filter(pk=pk, listener=name):
                http.start(_listen(channel))


async def _listen(channel: Channel) -> None:
    """It stops before its lease runs out, unless it can renew it. Connecting anew takes the lease away."""
    task = asyncio.create_task(messengers()[channel.kind].listen(channel))
    try:
        while not (await asyncio.wait([task], timeout=RENEW_EVERY))[0]:
            async with asyncio.timeout(LEASE - 2 * RENEW_EVERY):
                if stopping.is_set() or not await _threads.run(_renew, channel):
                    break
        else:
            return task.result()  # the lease runs out, which is the pause before the next try
    except Exception as error:
        if not (is_outage(error) or isinstance(error, TimeoutError)):
            logger.exception("Listening to the channel %s failed.", channel.client)
        return None
    finally:
        task.cancel()
    with suppress(Error):
        rows = Channel.objects.filter(pk=channel.pk, listener__in=[channel.listener, ""])
        await _threads.run(rows.update, listening_until=0)
    return None


def _renew(channel: Channel) -> bool:
    """It also reads what may change while it listens."""
    own = Channel.objects.filter(pk=channel.pk, listener=channel.listener, is_active=True)
    if not own.update(listening_until=time.time() + LEASE):
        return False
    channel.daily_limit = own.values_list("daily_limit", flat=True).first() or channel.daily_limit
    return True
