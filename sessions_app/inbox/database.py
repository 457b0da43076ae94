"""Runs the inbox's statements, for many turns at a time, on one connection of its own.

The ORM takes longer to build each of these than the database takes to run it.
"""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
from django.db import InterfaceError, OperationalError, connections

Row = tuple[Any, ...]

EPOCH = datetime.fromtimestamp(0, UTC)
POSTGRESQL_SETTINGS = (
    # Every statement goes by index. Plans made while the tables were empty would otherwise scan them once full.
    "SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_bitmapscan = off; "
    "SET jit = off; SET plan_cache_mode = force_generic_plan; "
    # A frozen process must lose its locks before its lease runs out.
    "SET idle_in_transaction_session_timeout = '5s'; SET statement_timeout = '10s'"
)
FROM_JSON = {
    "bytea": "decode(r->>{0}, 'base64')",
    "instant": "'epoch'::timestamptz + (r->>{0})::bigint * interval '1 ms'",
}


class Statement:
    """One statement for both databases. `{given}` is a table of the rows passed, whose `columns` are "name type, …".

    The type `instant` takes milliseconds since 1970.
    """

    def __init__(self, sql: str, columns: str = "") -> None:
        named = list(enumerate(column.split() for column in columns.split(",") if column))
        from_json = ", ".join(
            f"{FROM_JSON.get(kind, '(r->>{0})::{1}').format(i, kind)} AS {name}" for i, (name, kind) in named
        )
        one_row = ", ".join(
            f"{'instant' if kind == 'instant' else ''}(${i + 1}) AS {name}" for i, (name, kind) in named
        )
        self.postgresql = sql.format(
            given=f"(SELECT {from_json} FROM jsonb_array_elements($1::jsonb) AS r) AS given",
            skip_locked="FOR NO KEY UPDATE OF s SKIP LOCKED",
        ).encode()
        self.sqlite = sql.format(given=f"(SELECT {one_row}) AS given", skip_locked="").replace("$", "?")


class Database:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._connection: Any = None
        self._cursor: Any = None
        self._errors: Any = None

    def run(self, statement: Statement, *parameters: object) -> list[Row]:
        with self._connected():
            if self._cursor is None:
                return list(self._connection.execute(statement.sqlite, parameters))
            self._cursor.execute(statement.postgresql, parameters, prepare=True, binary=True)
            return self._cursor.fetchall() if self._cursor.pgresult.nfields else []

    def run_given(self, statement: Statement, rows: Sequence[Row]) -> list[Row]:
        """A statement that writes is atomic, on SQLite too."""
        if not rows:
            return []
        with self._connected():
            if self._cursor is not None:
                return self.run(statement, msgspec.json.encode(rows).decode())
            if len(rows) > 1 and not statement.sqlite.startswith("SELECT") and not self._connection.in_transaction:
                with self.transaction():
                    return self.run_given(statement, rows)
            return [found for row in rows for found in self._connection.execute(statement.sqlite, row)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._connected():
            if self._cursor is not None:
                with self._connection.transaction():
                    yield
            else:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    yield

    def close(self) -> None:
        with self._lock:
            if self._connection is not None:
                with suppress(Exception):
                    self._connection.close()
            self._connection = self._cursor = None

    @contextmanager
    def _connected(self) -> Iterator[None]:
        """Raises Django's errors for the driver's."""
        with self._lock:
            self._errors = self._errors or connections["default"].wrap_database_errors
            try:
                with self._errors:
                    if self._connection is None:
                        self._connect()
                    yield
            except Exception as error:
                if getattr(self._connection, "closed", False):
                    self.close()
                    raise OperationalError("the connection was lost") from error
                if isinstance(error, InterfaceError):
                    self.close()
                raise

    def _connect(self) -> None:
        django = connections["default"]
        parameters = django.get_connection_params()
        if django.vendor == "sqlite":
            connection: sqlite3.Connection = django.get_new_connection(parameters | {"isolation_level": None})
            connection.create_function("instant", 1, _as_django_stores_it, deterministic=True)
            self._connection = connection
            return
        import psycopg

        parameters.update(autocommit=True, prepare_threshold=5)
        self._connection = psycopg.connect(**parameters)
        self._connection.execute(POSTGRESQL_SETTINGS)
        self._cursor = psycopg.RawCursor(self._connection)


def _as_django_stores_it(milliseconds: int) -> str:
    return str((EPOCH + timedelta(milliseconds=milliseconds)).replace(tzinfo=None))


database = Database()
