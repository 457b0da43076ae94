"""The Celery app. A task only wakes a worker, so none needs a result, an acknowledgement or a redelivery."""

from typing import Any

from celery import Celery, Task
from django.conf import settings
from django.db import connection
from kombu import Queue

BROKER_URL = settings.BROKER_URL or "memory://localhost"


class ClosingTask(Task):  # type: ignore[type-arg]
    def after_return(self, *args: Any, **kwargs: Any) -> None:
        connection.close()  # a pool may have more threads than the database has connections


# Celery's Django fix-up costs more than a turn does on every task. celery.py prepares for a fork itself.
app = Celery(
    "scenarist",
    task_cls=ClosingTask,
    fixups=[],
    include=["sessions_app.tasks", "sessions_app.scheduler", "sessions_app.retention", "logs_app.impact.tasks"],
)
app.conf.update(
    # Unlike `broker_url`, these do not give way to a CELERY_BROKER_URL that was set for another program.
    broker_read_url=BROKER_URL,
    broker_write_url=BROKER_URL,
    broker_url=BROKER_URL,
    broker_transport=None if settings.BROKER_URL else "scenarist.site.transport:Transport",
    # Without time limits, publishing to a frozen Redis blocks for ever.
    broker_transport_options={
        "socket_timeout": 3,
        "socket_connect_timeout": 1,
        "ack_emulation": False,
        "max_retries": 0,
    },
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    task_publish_retry=False,
    task_queues=[Queue("quick", routing_key="quick"), Queue("slow", routing_key="slow")],
    task_default_queue="slow",
    task_ignore_result=True,
    worker_consumer="scenarist.site.background:Consumer",
    worker_prefetch_multiplier=0,
    worker_enable_remote_control=False,
    worker_disable_rate_limits=True,
    worker_hijack_root_logger=False,
)
app.set_default()
