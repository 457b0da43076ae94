"""Let only a few requests run at a time. Any number may wait for a turn.

Every thread that wants Python's interpreter wakes 200 times a second to ask for it. With a thousand of them, the
asking is all that gets done, and the process never recovers.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 5  # seconds at a gate

_inside = threading.local()


class Gate:
    def __init__(self, running: int, queued: int) -> None:
        self._running, self._queue = threading.Semaphore(running), threading.Semaphore(queued)

    @contextmanager
    def entered(self) -> Iterator[bool]:
        """Gives False if the queue is full or does not move."""
        allowed = self._running.acquire(blocking=False) or self._wait()
        _inside.place = self._running if allowed else None
        try:
            yield allowed
        finally:
            step_aside()

    def _wait(self) -> bool:
        if not self._queue.acquire(blocking=False):
            return False
        try:
            return self._running.acquire(timeout=PATIENCE)
        finally:
            self._queue.release()


def step_aside() -> None:
    """Give up this thread's place, if it has one, before a long wait."""
    if place := getattr(_inside, "place", None):
        _inside.place = None
        place.release()
