"""Caps on the waiting threads and database connections that browsers hold in one process. The API keeps the rest."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import connection

from sessions_app.inbox.concurrency import reserve_thread_in

# A request that its browser has abandoned keeps its thread until its wait is over.
WAITING_THREADS = {"poll": 400, "reply": 160}
THREADS_PER_VISITOR = 40  # of each kind: a classroom behind one address

_connections = threading.Semaphore(3)  # of the pool's 10


def reserve_visitor_thread(kind: str, visitor: str) -> AbstractContextManager[bool]:
    """Yields whether the request may wait. One that may not is answered at once, and its browser asks again later."""
    quota = f"browser {kind}"
    return reserve_thread_in({quota: WAITING_THREADS[kind], f"{quota} {visitor}": THREADS_PER_VISITOR})


@contextmanager
def borrowed_connection() -> Iterator[None]:
    """Use the ORM inside it, and never wait there. Hundreds of polls may wake together, as when a class begins."""
    with _connections:
        try:
            yield
        finally:
            if not connection.in_atomic_block:
                connection.close()
