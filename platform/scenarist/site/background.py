"""Run the Celery worker and the scheduler on threads of this process."""

import gc
import logging
import signal
import sys
import threading
import time
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from celery.worker import WorkController
from celery.worker.consumer import Consumer as CeleryConsumer

from scenarist.site.celery_app import app
from scenarist.site.children import is_orphan
from scenarist.site.cli import GC_THRESHOLDS
from sessions_app.inbox import broker, capacity
from sessions_app.inbox.claim import wait_for_leased_turns
from sessions_app.inbox.process import stopping
from sessions_app.models import QUEUES
from sessions_app.scheduler import run_scheduler

THREADS = 32  # started on demand; only reports and retention keep one for long

logger = logging.getLogger(__name__)


class Consumer(CeleryConsumer):
    def ensure_connected(self, conn: Any) -> Any:
        """Celery's own pauses grow to 30 s, and turns would wait that long after the broker was back."""
        causes: set[str] = set()

        def report(error: Exception, pause: float) -> None:
            if (cause := str(error)) not in causes:  # such as a certificate that is not trusted; it quotes no user
                causes.add(cause)
                logger.warning("The worker cannot connect to the broker: %s", cause)

        return conn.ensure_connection(report, interval_start=0.5, interval_step=0, interval_max=0.5)


def run_until_stopped(parts: Sequence[str], queue: str | None) -> None:
    """Run the worker, the scheduler or both, with no web server, until SIGTERM or SIGINT."""
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    prefix_queue_keys()
    threads = [start_worker([queue] if queue else QUEUES)] if "worker" in parts else []
    threads += [start_scheduler()] if "scheduler" in parts else []
    tune_gc()
    while not (stopping.is_set() or is_orphan()):
        time.sleep(0.25)
        if not stopping.is_set() and not all(thread.is_alive() for thread in threads):
            sys.exit("error: a part of this process has stopped")  # so that its supervisor restarts it
    finish()


def prefix_queue_keys() -> None:
    """Call before Celery connects. Installations that share a Redis database must not take each other's tasks."""
    app.conf.broker_transport_options["global_keyprefix"] = broker.own("")


def load_grammars() -> None:
    """Or the first typed message would wait for them."""
    import_module("scenarist.dialog.nlu.understander")


def start_worker(queues: Sequence[str] = QUEUES) -> threading.Thread:
    load_grammars()
    worker: WorkController = app.WorkController(
        pool_cls="threads",
        concurrency=THREADS,
        queues=list(queues),
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    (thread := threading.Thread(target=worker.start, name="celery", daemon=True)).start()
    return thread


def start_scheduler() -> threading.Thread:
    (thread := threading.Thread(target=run_scheduler, name="scheduler", daemon=True)).start()
    return thread


def tune_gc() -> None:
    """Call once all is loaded. Celery's and Uvicorn's own commands do not pass through `cli.main`."""
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)


def finish() -> None:
    """Take no more work, and wait for the turns and deliveries in hand."""
    stopping.set()
    wait_for_leased_turns()
    while capacity.deliveries.free < capacity.deliveries.total:
        time.sleep(0.05)
