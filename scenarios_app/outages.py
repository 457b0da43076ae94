"""Errors which mean that the database cannot be used for now: it is away, full or read-only."""

import logging
import time
from functools import lru_cache

from django.db import InterfaceError, OperationalError

REPORT_EVERY = 10  # seconds, for each cause

logger = logging.getLogger(__name__)


def driver_error(error: BaseException) -> BaseException:
    """The error of sqlite3 or psycopg that Django's wraps."""
    return driver_error(error.__cause__) if error.__cause__ else error


def is_read_only(error: BaseException) -> bool:
    """As PostgreSQL is on a standby, or when its host stops writes because the disk is nearly full."""
    return getattr(driver_error(error), "sqlstate", None) == "25006"


def is_outage(error: BaseException) -> bool:
    return isinstance(error, OperationalError | InterfaceError) or is_read_only(error)


def report_outage(error: BaseException) -> None:
    """Logs the error's name, such as SQLITE_FULL or DiskFull. Its text could quote a value."""
    cause = driver_error(error)
    _report(getattr(cause, "sqlite_errorname", type(cause).__name__), int(time.monotonic() // REPORT_EVERY))


@lru_cache(maxsize=16)
def _report(name: str, period: int) -> None:
    logger.error("The database cannot be used (%s).", name)
