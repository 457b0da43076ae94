"""Many threads' work in one trip to the database."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_BATCH = 256


class _Job(Generic[Item, Result]):
    __slots__ = ("item", "ready", "result")

    def __init__(self, item: Item) -> None:
        self.item = item
        self.result: list[Result | Exception] = []
        self.ready = threading.Lock()
        self.ready.acquire()


class Batcher(Generic[Item, Result]):
    """A caller that finds nobody working runs the batch itself, so a lone one never waits for another thread."""

    def __init__(self, run: Callable[[list[Item]], Sequence[Result | Exception]]) -> None:
        self._run = run
        self._lock = threading.Lock()
        self._jobs: deque[_Job[Item, Result]] = deque()

    def __call__(self, item: Item) -> Result:
        job: _Job[Item, Result] = _Job(item)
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
