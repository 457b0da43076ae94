"""What the threads of one process share."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from django.db import Error

stopping = threading.Event()
"""Set when the process is shutting down: workers claim no more, and no request keeps it waiting for long."""


@cache
def keep_repeating(job: Callable[[], None], seconds: float) -> None:
    """The first call starts a thread for the job. Database errors are ignored until the next run."""

    def repeat() -> None:
        while True:
            time.sleep(seconds)
            with suppress(Error):
                job()

    threading.Thread(target=repeat, name=job.__name__, daemon=True).start()
