"""Runs the inbox's queries, for many turns at a time, on one connection of its own.

The ORM takes longer to build each of these than the database takes to run it.
"""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache, cached_property
from typing import Any

import msgspec
from django.db import OperationalError, connections
from django.db.utils import DatabaseErrorWrapper
from django.utils.asyncio import async_unsafe

from logs_app.connections import refuse_if_rotated
from scenarios_app.outages import is_outage, is_read_only, report_outage

Row = tuple[Any, ...]

EPOCH = datetime.fromtimestamp(0, UTC)
POSTGRESQL_SETTINGS = (
    # Every query goes by index. Plans made while the tables were empty would otherwise scan them once full.
    "SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_bitmapscan = off; "
    "SET jit = off; SET plan_cache_mode = force_generic_plan; SET statement_timeout = '10s'"
)
# The test always holds. It makes the planner expect few rows, and start from them even while a table is small.
JSON_ROWS = "jsonb_array_elements($1::jsonb) AS r WHERE jsonb_typeof(r) = 'array'"
FROM_JSON = {
    "bytea": "decode(r->>{0}, 'base64')",
    "instant": "'epoch'::timestamptz + (r->>{0})::bigint * interval '1 ms'",
}


class Query:
    """One query for both databases. `{given}` is a table of the rows passed, whose `columns` are "name type, …".

    The type `instant` takes milliseconds since 1970.
    """

    def __init__(self, sql: str, columns: str = "") -> None:
        from_json, one_row = [], []
        for index, (name, kind) in enumerate(column.split() for column in columns.split(",") if column):
            from_json.append(f"{FROM_JSON.get(kind, '(r->>{0})::{1}').format(index, kind)} AS {name}")
            one_row.append(f"{'instant' if kind == 'instant' else ''}(${index + 1}) AS {name}")
        self.postgresql = sql.format(
            given=f"(SELECT {', '.join(from_json)} FROM {JSON_ROWS}) AS given",
            skip_locked="FOR NO KEY UPDATE OF s SKIP LOCKED",
        )
        self.sqlite = sql.format(given=f"(SELECT {', '.join(one_row)}) AS given", skip_locked="").replace("$", "?")


Changes = Mapping[Query, Sequence[Row]]


class _SQLite:
    """A query runs once for each row."""

    is_lost = False

    def __init__(self) -> None:
        django = connections["default"]
        parameters = django.get_connection_params() | {"isolation_level": None}
        self.driver: sqlite3.Connection = django.get_new_connection(parameters)
        self.driver.create_function("instant", 1, _as_django_stores_it, deterministic=True)

    def run(self, query: Query, parameters: Row) -> list[Row]:
        return self.driver.execute(query.sqlite, parameters).fetchall()

    def read(self, query: Query, rows: Sequence[Row]) -> list[Row]:
        return [found for row in rows for found in self.run(query, row)]

    def write(self, changes: Changes) -> None:
        with self.driver:
            self.driver.execute("BEGIN IMMEDIATE")
            for query, rows in changes.items():
                self.driver.executemany(query.sqlite, rows)


class _PostgreSQL:
    """Each call is one round trip and its own transaction, so a frozen process holds no lock."""

    def __init__(self) -> None:
        import psycopg  # an installation on SQLite never loads it

        parameters = connections["default"].get_connection_params()
        # Without a limit, a server that vanishes from the network would hold the lock for a quarter of an hour.
        parameters.update(autocommit=True, prepare_threshold=5, tcp_user_timeout=10_000, keepalives_idle=5)
        self.driver = psycopg.connect(**parameters)
        self.driver.execute(POSTGRESQL_SETTINGS)
        self._cursor = psycopg.RawCursor(self.driver)

    @property
    def is_lost(self) -> bool:
        return self.driver.closed

    def run(self, query: Query, parameters: Row) -> list[Row]:
        return self._cursor.execute(query.postgresql.encode(), parameters, prepare=True, binary=True).fetchall()

    def read(self, query: Query, rows: Sequence[Row]) -> list[Row]:
        return self.run(query, (_as_json(rows),))

    def write(self, changes: Changes) -> None:
        self._cursor.execute(_as_one(*changes), list(map(_as_json, changes.values())), prepare=True, binary=True)


class Database:
    """Raises Django's errors. Threads share the connection under a lock, and a lost one is reopened."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._connection: _SQLite | _PostgreSQL | None = None
        self.has_failed_to_write = False

    def run(self, query: Query, *parameters: object) -> list[Row]:
        with self._connected() as connection:
            return connection.run(query, parameters)

    def read(self, query: Query, rows: Sequence[Row]) -> list[Row]:
        if not rows:
            return []
        with self._connected() as connection:
            return connection.read(query, rows)

    def write(self, changes: Changes) -> None:
        """All or nothing. The first query runs first, but none may depend on what another writes."""
        if changes := {query: rows for query, rows in changes.items() if rows}:
            try:
                with self._connected() as connection:
                    connection.write(changes)
            except OperationalError:
                self.has_failed_to_write = True
                raise
            self.has_failed_to_write = False

    @cached_property
    def _django_errors(self) -> DatabaseErrorWrapper:
        return DatabaseErrorWrapper(connections["default"])

    @async_unsafe("The inbox's queries block. Await a Batcher.")
    @contextmanager
    def _connected(self) -> Iterator[_SQLite | _PostgreSQL]:
        with self._lock:
            try:
                with self._django_errors:
                    self._connection = self._connection or _connect()
                    yield self._connection
            except Exception as error:
                if is_outage(error):
                    report_outage(error)
                # A read-only connection stays so after a failover.
                if self._connection and (self._connection.is_lost or is_read_only(error)):
                    self._connection.driver.close()
                    self._connection = None
                    raise OperationalError("the connection was lost") from error
                raise


def _connect() -> _SQLite | _PostgreSQL:
    connection = _SQLite() if connections["default"].vendor == "sqlite" else _PostgreSQL()
    try:
        refuse_if_rotated(connection.driver)
    except Exception:
        connection.driver.close()
        raise
    return connection


@cache
def _as_one(first: Query, *others: Query) -> bytes:
    """PostgreSQL runs the main query, and then those in its WITH."""
    parts = [f"part{n} AS ({each.postgresql.replace('$1', f'${n}')})" for n, each in enumerate(others, 2)]
    return (f"WITH {', '.join(parts)} {first.postgresql}" if parts else first.postgresql).encode()


def _as_json(rows: Sequence[Row]) -> str:
    return msgspec.json.encode(rows).decode()  # far quicker than the driver's adapters for arrays


def _as_django_stores_it(milliseconds: int) -> str:
    return str((EPOCH + timedelta(milliseconds=milliseconds)).replace(tzinfo=None))


database = Database()
