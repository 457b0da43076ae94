"""Counts a turn's operations, reply and log against their limits. Counts are the same in every run and replay."""

from dataclasses import dataclass
from typing import Literal

import msgspec

Limit = Literal["work", "reply", "log", "state"]

LIMITS: dict[Limit, int] = {
    "work": 200_000,  # operations
    "reply": 100_000,  # characters of messages and buttons
    "log": 4_000_000,  # characters of all text and values
    "state": 1_000_000,  # bytes of JSON
}
TEXT_PER_OPERATION, JSON_PER_OPERATION = 50, 16  # a list is gone through item by item, which is slower


class OverLimit(Exception):
    """Unlike a failed expression, it ends the session."""

    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit


@dataclass(slots=True)
class Meter:
    """Code that must not raise adds to a count directly. The next `spend` then raises if it is over the limit."""

    work: int = 0
    reply: int = 0
    log: int = 0

    def spend(self, work: int = 0, log: int = 0) -> None:
        """Raises OverLimit."""
        self.work += work
        self.log += log
        if self.reply > LIMITS["reply"]:
            raise OverLimit("reply")
        if self.work > LIMITS["work"]:
            raise OverLimit("work")
        if self.log > LIMITS["log"]:
            raise OverLimit("log")


def size_of(value: object) -> int:
    """Numbers and the like are too small to count."""
    if isinstance(value, str):
        return len(value)
    return len(msgspec.json.encode(value)) if isinstance(value, (list, dict)) else 0


def work_on(value: object) -> int:
    """The cost of processing the value, in operations."""
    if isinstance(value, str):
        return len(value) // TEXT_PER_OPERATION
    return size_of(value) // JSON_PER_OPERATION
