"""What all browsers together may hold of one web process, once they are past its gate. The API keeps the rest."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import connection

from sessions_app.inbox.concurrency import place_within

# Threads. A request that its browser has abandoned keeps one until its wait is over.
PLACES = {"poll": 400, "reply": 160}
PLACES_PER_VISITOR = 40  # of each kind: a classroom behind one address

_connections = threading.Semaphore(3)  # of the pool's 10


def place_for(kind: str, visitor: str) -> AbstractContextManager[bool]:
    """Whether the request may wait. One that may not is answered at once, and its browser asks again later."""
    return place_within({f"browser {kind}": PLACES[kind], f"browser {kind} {visitor}": PLACES_PER_VISITOR})


@contextmanager
def borrowed_connection() -> Iterator[None]:
    """Given back before any wait. Hundreds of polls may wake together, as when a class begins."""
    with _connections:
        try:
            yield
        finally:
            if not connection.in_atomic_block:
                connection.close()
