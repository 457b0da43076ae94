"""No process may use the database with a key that was rotated away, since it would write what no one can open.

`rotate_key` refuses while any other connection is open, and each new connection is checked here before its first use.
"""

import logging
from typing import Any
from weakref import WeakSet

from django.db import OperationalError

from scenarios_app.installation import keys
from scenarios_app.models import Keyring
from scenarist.vault.keys import CannotOpen, Key

KEYRING = f"SELECT wrapped_hash_key FROM {Keyring._meta.db_table}"

logger = logging.getLogger(__name__)
_prepared: WeakSet[Any] = WeakSet()


def opens(key: Key, wrapped: bytes | memoryview) -> bool:
    try:
        key.unwrap(bytes(wrapped))
    except CannotOpen:
        return False
    return True


def refuse_if_rotated(driver: Any) -> None:
    """Takes a connection of sqlite3 or psycopg. A refusal is an outage, so turns wait for a server with the new key."""
    if not keys.cache_info().currsize:
        return  # this process has no key yet, and `keys` checks the one that it loads
    if not all(opens(keys().installation, wrapped) for (wrapped,) in driver.execute(KEYRING).fetchall()):
        logger.error("The installation key was rotated. Restart this server with the new one.")
        raise OperationalError("the installation key was rotated")


def prepare_connection(connection: Any, **signal: Any) -> None:
    """Django also signals each time that PostgreSQL's pool lends a connection again."""
    driver, is_pooled = connection.connection, connection.vendor == "postgresql"
    if is_pooled and driver in _prepared:
        return
    try:
        with connection.wrap_database_errors:
            refuse_if_rotated(driver)
            if is_pooled:
                driver.execute("SET jit = off")  # compiling a filter on sessions takes far longer than running it
                _prepared.add(driver)
    except Exception:
        connection.close()  # or the next query would use it unchecked
        raise
