"""Tell a worker that a queue has turns. A wake-up carries no data, so a lost or doubled one is harmless.

A Celery message costs more than a turn. So the task that drains the quick queue keeps listening for a moment once the
queue is empty. Meanwhile it is woken directly: by Redis pub/sub, or by an event if it runs in this process.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Literal

from celery import current_app
from django.conf import settings
from redis import RedisError

from sessions_app.inbox import broker
from sessions_app.models import Queue

LINGER = 1  # seconds for which an idle task listens

logger = logging.getLogger(__name__)
_listening, _woken = threading.Event(), threading.Event()  # in place of Redis, within one process


def wake(queue: Queue) -> None:
    """Never blocks or fails. Calls made while a wake-up is being sent are merged into one more."""
    if queue == "quick" and _listening.is_set():
        _woken.set()
    else:
        _sender("run", queue, may_publish=queue == "quick" and bool(settings.BROKER_URL)).set()


def call_worker(queue: Queue) -> None:
    """Like `wake`, but always through Celery: for when the listening task is too busy, or stuck."""
    _sender("run", queue, may_publish=False).set()


def call_for_retries(queue: Queue) -> None:
    _sender("retry", queue, may_publish=False).set()


@contextmanager
def listen_for_wakeups() -> Iterator[Callable[[], bool]]:
    """Yields a function that waits for a wake-up, and returns whether one came. Poll the queue once more afterwards."""
    if not settings.BROKER_URL:
        _listening.set()
        try:
            yield _wait_here
        finally:
            _listening.clear()
        return
    with broker.client().pubsub() as subscription:

        def wait() -> bool:
            try:
                if not subscription.subscribed:
                    subscription.subscribe(broker.own("wakeups"))  # its confirmation counts as a wake-up
                came = subscription.get_message(timeout=LINGER) is not None
                while came and subscription.get_message():
                    pass
            except (RedisError, OSError):
                return False
            return came

        yield wait


def _wait_here() -> bool:
    came = _woken.wait(LINGER)
    _woken.clear()
    return came


@cache
def _sender(verb: Literal["run", "retry"], queue: Queue, may_publish: bool) -> threading.Event:
    wanted = threading.Event()

    def send_for_ever() -> None:
        while wanted.wait():
            wanted.clear()
            try:
                if not (may_publish and broker.client().publish(broker.own("wakeups"), b"")):
                    current_app.send_task(f"{verb}_{queue}_turns", queue=queue, ignore_result=True)
            except Exception as error:
                logger.warning("The broker took no wake-up (%s).", type(error).__name__)
                time.sleep(0.5)
                wanted.set()

    threading.Thread(target=send_for_ever, name=f"wake-{queue}", daemon=True).start()
    return wanted
