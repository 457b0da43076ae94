"""The background threads of one process."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import cache

from django.db import connection

from scenarios_app.outages import is_outage, report_outage

logger = logging.getLogger(__name__)

stopping = threading.Event()
"""Set when the process is shutting down: workers claim no more, and no request keeps it waiting for long."""


def run_job(job: Callable[[], None]) -> None:
    """Logs a failure and does not raise it, for a job that will be run again."""
    try:
        with closing(connection):
            job()
    except Exception as error:
        if is_outage(error):
            report_outage(error)
        else:
            logger.exception("A background job failed.")


@cache
def keep_repeating(job: Callable[[], None], seconds: float) -> None:
    """The first call starts a thread for the job."""

    def repeat() -> None:
        while True:
            time.sleep(seconds)
            run_job(job)

    threading.Thread(target=repeat, name=job.__name__, daemon=True).start()


class OnDemand:
    """Runs a job on a thread of its own whenever it is asked to. Asks made while it runs are merged into one more."""

    def __init__(self, job: Callable[[], None], name: str) -> None:
        self._job, self._name = job, name
        self._asked, self._started = threading.Event(), threading.Lock()

    def ask(self) -> None:
        self._asked.set()
        if self._started.acquire(blocking=False):  # not at import, since a thread does not survive Celery's fork
            threading.Thread(target=self._run_for_ever, name=self._name, daemon=True).start()

    def _run_for_ever(self) -> None:
        while self._asked.wait():
            self._asked.clear()
            run_job(self._job)
