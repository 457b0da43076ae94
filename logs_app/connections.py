"""What is done with each new connection to PostgreSQL.

`rotate_key` cannot see a server that is cut off from the database. When that is back, it must not use its old key.
"""

import logging
from typing import Any
from weakref import WeakSet

from django.db import OperationalError

from scenarios_app.installation import keys
from scenarios_app.models import Keyring
from scenarist.vault.keys import CannotOpen, Key

logger = logging.getLogger(__name__)
_prepared: WeakSet[Any] = WeakSet()


def opens_keyring(key: Key) -> bool:
    try:
        key.unwrap(bytes(Keyring.objects.get().wrapped_hash_key))
    except (CannotOpen, Keyring.DoesNotExist):
        return False
    return True


def refuse_if_rotated() -> None:
    """It counts as an outage, so turns wait for a server that has the new key."""
    if not opens_keyring(keys().installation):
        logger.error("The installation key was rotated. Restart this server with the new one.")
        raise OperationalError("the installation key was rotated")


def prepare_connection(connection: Any, **signal: Any) -> None:
    """Once for each of the pool's connections, not each time that it is lent."""
    if connection.vendor != "postgresql" or connection.connection in _prepared:
        return
    try:
        if keys.cache_info().currsize:
            refuse_if_rotated()
    except OperationalError:
        connection.close()
        raise
    with connection.cursor() as cursor:
        cursor.execute("SET jit = off")  # compiling a filter on sessions takes far longer than running it
    _prepared.add(connection.connection)
