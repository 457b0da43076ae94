"""How the web server's threads are shared out. Few requests run at a time, behind gates; many may wait, in places.

Every thread that wants Python's interpreter wakes 200 times a second to ask for it. With a thousand of them, the
asking is all that gets done, and the process never recovers.
"""

import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager

THREADS = 2048
# A waiting request keeps its thread, even if its caller has gone. Some threads must stay free for everything else.
MAX_WAITING, MAX_WAITING_PER_CLIENT, MAX_POLLING = THREADS - 128, 1200, 700
PATIENCE = 5  # seconds at a gate

_inside = threading.local()
_waiting: Counter[str] = Counter()
_counting = threading.Lock()


class Gate:
    def __init__(self, running: int, queued: int) -> None:
        self._running, self._queue = threading.Semaphore(running), threading.Semaphore(queued)

    @contextmanager
    def entered(self) -> Iterator[bool]:
        """Gives False if the queue is full or does not move."""
        allowed = self._running.acquire(blocking=False) or self._wait()
        _inside.gate = self._running if allowed else None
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
    """Let another request through this thread's gate, before a long wait."""
    if gate := getattr(_inside, "gate", None):
        _inside.gate = None
        gate.release()


def place_to_wait(client: str, is_poll: bool = False) -> AbstractContextManager[bool]:
    """Whether this client's request may keep a thread waiting."""
    return place_within({client: MAX_WAITING_PER_CLIENT} | ({"polls": MAX_POLLING} if is_poll else {}))


@contextmanager
def place_within(shares: Mapping[str, int]) -> Iterator[bool]:
    """Holds a place in each of the named shares, and in the whole, if all have room."""
    limits = {"all": MAX_WAITING, **shares}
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
