"""Limits on the web server's threads: few requests may run at once, while many may block waiting for a turn.

Each thread that waits for the GIL wakes 200 times a second. With a thousand runnable threads that takes all of the
CPU, and the process never recovers.
"""

import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager

THREADS = 2048
# A waiting request keeps its thread, even if its caller has gone. Some threads must stay free for everything else.
MAX_WAITING, MAX_WAITING_PER_CLIENT, MAX_POLLING = THREADS - 128, 1200, 700
QUEUE_TIMEOUT = 5  # seconds that a request may queue before it runs

_current = threading.local()
_waiting: Counter[str] = Counter()
_counting = threading.Lock()


class ConcurrencyLimit:
    """At most `running` requests run at once, and `queued` more may wait to."""

    def __init__(self, running: int, queued: int) -> None:
        self._running, self._queue = threading.Semaphore(running), threading.Semaphore(queued)

    @contextmanager
    def entered(self) -> Iterator[bool]:
        """Yields False if the queue is full or the wait times out."""
        allowed = self._running.acquire(blocking=False) or self._wait()
        _current.semaphore = self._running if allowed else None
        try:
            yield allowed
        finally:
            release_concurrency_limit()

    def _wait(self) -> bool:
        if not self._queue.acquire(blocking=False):
            return False
        try:
            return self._running.acquire(timeout=QUEUE_TIMEOUT)
        finally:
            self._queue.release()


def release_concurrency_limit() -> None:
    """Stop counting this thread against its concurrency limit. Call it before a long wait."""
    if semaphore := getattr(_current, "semaphore", None):
        _current.semaphore = None
        semaphore.release()


def reserve_thread(client: str, is_poll: bool = False) -> AbstractContextManager[bool]:
    """Reserve a waiting thread for one of this client's requests. Yields False if none is free."""
    return reserve_thread_in({client: MAX_WAITING_PER_CLIENT} | ({"polls": MAX_POLLING} if is_poll else {}))


@contextmanager
def reserve_thread_in(quotas: Mapping[str, int]) -> Iterator[bool]:
    """Reserve one waiting thread in each named quota and one globally. Yields False if any of them is full."""
    limits = {"all": MAX_WAITING, **quotas}
    with _counting:
        taken = list(limits) if all(_waiting[name] < limit for name, limit in limits.items()) else []
        _waiting.update(taken)
    try:
        yield bool(taken)
    finally:
        with _counting:
            for name in taken:
                if left := _waiting.pop(name) - 1:
                    _waiting[name] = left
