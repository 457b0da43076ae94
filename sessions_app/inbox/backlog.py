"""How many turns each client has waiting, so that none can fill the queue or starve the others."""

import time
from collections import Counter

from scenarios_app.api.errors import Refused
from sessions_app.inbox.database import database
from sessions_app.inbox.sql import BACKLOGS

MAX_PER_SESSION = 100
MAX_PER_CLIENT = 5000
MAX_IN_ALL = 20_000
SETBACK = 0.01  # seconds in the queue for each turn that the client already has there
RECOUNT = 0.25  # seconds


def count_waiting() -> Counter[str]:
    return Counter(dict(database.run(BACKLOGS)))


class Backlog:
    """Not thread-safe: only the thread that is accepting a batch uses it."""

    def __init__(self) -> None:
        self._waiting: Counter[str] = Counter()
        self._counted: Counter[str] = Counter()
        self._counted_at = 0.0

    def admit(self, client: str, in_session: int, now: float) -> float:
        """Returns the turn's sort key in the queue, `Turn.place`. Raises Refused if a limit is reached."""
        if time.monotonic() - self._counted_at > RECOUNT:
            self._counted, self._counted_at = count_waiting(), time.monotonic()
            self._waiting = self._counted.copy()
        if in_session >= MAX_PER_SESSION or self._waiting[client] >= MAX_PER_CLIENT:
            raise Refused(429, "too_many_turns", "Too many of your turns are waiting. This one was not stored.", 1)
        if self._waiting.total() >= MAX_IN_ALL:
            raise Refused(503, "overloaded", "Too many turns are waiting. This one was not stored.", 5)
        self._waiting[client] += 1
        # Only a real backlog counts: more than a worker's batch at the recount, or more than can have finished since.
        return now + SETBACK * max(0, self._counted[client] - 64, self._waiting[client] - 500)
