"""Batch the calls of many threads into one database query."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
T = TypeVar("T")

MAX_BATCH = 256


class _Job(Generic[Item, T]):
    __slots__ = ("item", "ready", "result")

    def __init__(self, item: Item) -> None:
        self.item = item
        self.result: list[T | Exception] = []
        self.ready = threading.Lock()
        self.ready.acquire()


class Batcher(Generic[Item, T]):
    """A caller that finds nobody working runs the batch itself, so a lone one never waits for another thread."""

    def __init__(self, run: Callable[[list[Item]], Sequence[T | Exception]]) -> None:
        self._run = run
        self._lock = threading.Lock()
        self._jobs: deque[_Job[Item, T]] = deque()

    def __call__(self, item: Item) -> T:
        job: _Job[Item, T] = _Job(item)
        with self._lock:
            self._jobs.append(job)
            is_first = len(self._jobs) == 1
        if not is_first:
            job.ready.acquire()
        if not job.result:
            self._lead()
        if isinstance(result := job.result[0], Exception):
            raise result
        return result

    def _lead(self) -> None:
        with self._lock:
            batch = list(self._jobs)[:MAX_BATCH]
        try:
            results = self._run([job.item for job in batch])
        except Exception as error:
            results = [error] * len(batch)
        with self._lock:
            for job, result in zip(batch, results, strict=True):
                job.result.append(result)
                self._jobs.popleft().ready.release()
            if self._jobs:
                self._jobs[0].ready.release()  # with no result, so it leads the next batch
