"""Workers publish each finished turn to every web process. The reply is encrypted with its session's key."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from uuid import UUID

import msgspec
import redis
from django.conf import settings

from sessions_app.inbox import broker

logger = logging.getLogger(__name__)


class Notice(msgspec.Struct, array_like=True):
    session: bytes
    number: int
    status: str
    reply: bytes | None = None
    seconds: float = 0
    """From its receipt until it had run."""
    model_calls: int = 0


NOTICES = msgspec.msgpack.Decoder(list[Notice])

observers: list[Callable[[Notice], None]] = []
"""Called for every notice, in the thread that receives it."""
_subscribers: dict[bytes, tuple[SimpleQueue[Notice], ...]] = {}
_lock = threading.Lock()


def announce(notices: list[Notice]) -> None:
    """Never fails: a request that misses a notice rereads the database."""
    if not settings.BROKER_URL:
        _deliver(notices)
    elif notices:
        try:
            broker.client().publish(broker.own("notices"), msgspec.msgpack.encode(notices))
        except redis.RedisError as error:
            logger.warning("The broker took no notice (%s).", type(error).__name__)


@contextmanager
def subscribed(session: UUID) -> Iterator[SimpleQueue[Notice]]:
    queue: SimpleQueue[Notice] = SimpleQueue()
    key = session.bytes
    with _lock:
        _subscribers[key] = (*_subscribers.get(key, ()), queue)
    try:
        yield queue
    finally:
        with _lock:
            if others := tuple(each for each in _subscribers.pop(key) if each is not queue):
                _subscribers[key] = others


def start_listening() -> None:
    threading.Thread(target=_listen, args=[broker.own("notices")], name="notices", daemon=True).start()


def _deliver(notices: list[Notice]) -> None:
    for notice in notices:
        for queue in _subscribers.get(notice.session, ()):
            queue.put(notice)
        for observe in observers:
            observe(notice)


def _listen(channel: str) -> None:
    while True:
        try:
            with broker.client().pubsub(ignore_subscribe_messages=True) as subscription:
                subscription.subscribe(channel)
                while True:
                    if message := subscription.get_message(timeout=5):
                        _deliver(NOTICES.decode(message["data"]))
        except (redis.RedisError, OSError, msgspec.DecodeError):
            time.sleep(0.5)
