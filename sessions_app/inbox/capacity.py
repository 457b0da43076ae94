"""How much may wait at once in one process. A wait costs no thread but keeps a socket, so open files are the limit."""

import resource
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

MAX_OPEN_FILES = 65_536
OTHER_FILES = 150  # for the database, the broker and static files
SHARE = 3  # an owner may hold this many times what is still free, which is three quarters if it is alone


def _raise_open_files_limit() -> int:
    """The usual soft limit is 1,024, which a process may raise as far as its hard limit."""
    soft, hard = (MAX_OPEN_FILES if each < 0 else each for each in resource.getrlimit(resource.RLIMIT_NOFILE))
    if soft < (wanted := min(hard, MAX_OPEN_FILES)):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
            return wanted
    return min(soft, MAX_OPEN_FILES)


class Places:
    """A number of places that no one owner, such as an API key or an endpoint, can fill. Threads can share it."""

    def __init__(self, total: int) -> None:
        self.total = self.free = total
        self._held: Counter[str] = Counter()
        self._lock = threading.RLock()

    @property
    def is_crowded(self) -> bool:
        return self.free * 2 < self.total

    def full_owners(self) -> list[str]:
        with self._lock:
            return [owner for owner, held in self._held.items() if held >= SHARE * self.free]

    def batch_size(self, most: int) -> int:
        """How many may be taken in one go, before their owners are known, and still leave room for others."""
        return max(0, min(most, self.free, 1 + self.free // 8))

    def take(self, owner: str) -> None:
        with self._lock:
            self._held[owner] += 1
            self.free -= 1

    def give_back(self, owner: str) -> None:
        with self._lock:
            self.free += 1
            if left := self._held.pop(owner) - 1:
                self._held[owner] = left

    @contextmanager
    def reserved(self, owner: str, most: int = MAX_OPEN_FILES) -> Iterator[bool]:
        """Yields False if the owner already holds its share, or `most`."""
        with self._lock:
            if allowed := self._held[owner] < min(most, SHARE * self.free):
                self.take(owner)
        try:
            yield allowed
        finally:
            if allowed:
                self.give_back(owner)


_files = _raise_open_files_limit()
slow_turns = Places(min(2000, _files // 5))
deliveries = Places(min(200, _files // 20))
MAX_CONNECTIONS = max(10, _files - slow_turns.total - deliveries.total - OTHER_FILES)
waiting_requests = Places(MAX_CONNECTIONS * 9 // 10)  # the other connections are for requests that do not wait
