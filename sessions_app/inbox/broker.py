"""Redis's channels, beside the queues that Celery keeps there."""

from functools import cache

import redis
from django.conf import settings

from scenarios_app.installation import keys


@cache
def client() -> redis.Redis:
    # Without time limits, a frozen Redis would block for ever.
    return redis.Redis.from_url(
        settings.BROKER_URL, socket_timeout=1, socket_connect_timeout=1, health_check_interval=10, retry=None
    )


@cache
def own(name: str) -> str:
    """This installation's name for a channel or a key, since others may use the same Redis."""
    return f"scenarist.{keys().hash(b'channel', b'').hex()}.{name}"
