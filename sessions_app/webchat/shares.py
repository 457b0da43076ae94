"""What all browsers together may hold of one web process. The API keeps the rest."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import connection

from scenarios_app.api.errors import Refused
from sessions_app.inbox.waiting import MAX_WAITING, within

# Threads. A request that its browser has abandoned keeps one until its wait is over.
MAX_REQUESTS, MAX_REQUESTS_PER_VISITOR = 640, 128
PLACES = {"poll": 400, "reply": 160}
PLACES_PER_VISITOR = 40  # of each kind: a classroom behind one address

_at_work = threading.Semaphore(2)


@contextmanager
def admitted(visitor: str) -> Iterator[None]:
    with within({"": MAX_WAITING, "browsers": MAX_REQUESTS, f"browser {visitor}": MAX_REQUESTS_PER_VISITOR}) as allowed:
        if not allowed:
            raise Refused(503, "overloaded", "The chat is busy. Send the request again.", retry_after=3)
        yield


def place_for(kind: str, visitor: str) -> AbstractContextManager[bool]:
    """Whether the request may wait. One that may not is answered at once, and its browser asks again later."""
    return within({f"browser {kind}": PLACES[kind], f"browser {kind} {visitor}": PLACES_PER_VISITOR})


@contextmanager
def working() -> Iterator[None]:
    """For all that a request does besides waiting.

    Threads share one interpreter, so the API stays quick only while few others are running. This also leaves it
    most of the database's connections.
    """
    with _at_work:
        try:
            yield
        finally:
            if not connection.in_atomic_block:
                connection.close()
