"""Tell Celery that a queue has turns. A wake-up carries no data, so a lost or doubled one is harmless."""

import logging
import threading
from functools import cache
from typing import Literal

from celery import current_app

Queue = Literal["quick", "slow"]

logger = logging.getLogger(__name__)


def wake(queue: Queue) -> None:
    """Never blocks or fails. Calls that come while one is being sent become one more."""
    _sender(queue).set()


@cache
def _sender(queue: Queue) -> threading.Event:
    wanted = threading.Event()

    def send_for_ever() -> None:
        with current_app.producer_or_acquire() as producer:
            while wanted.wait():
                wanted.clear()
                try:
                    current_app.send_task(f"run_{queue}_turns", queue=queue, producer=producer, ignore_result=True)
                except Exception as error:
                    logger.warning(
                        "The broker took no wake-up (%s); the sweep will make up for it.", type(error).__name__
                    )
                    threading.Event().wait(0.5)
                    wanted.set()

    threading.Thread(target=send_for_ever, name=f"wake-{queue}", daemon=True).start()
    return wanted
