"""Run one of Django's management commands, and report a configuration error without a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import DatabaseError, OperationalError
from django.db.migrations.exceptions import MigrationSchemaMissing

from scenarios_app.outages import driver_error, is_read_only

INSUFFICIENT_PRIVILEGE, NO_SCHEMA = "42501", "3F000"  # PostgreSQL's codes


@contextmanager
def django_with_plain_errors() -> Iterator[None]:
    try:
        django.setup()
        yield
    except ImproperlyConfigured as error:
        sys.exit(f"error: {error}")
    except OperationalError as error:
        sys.exit(f"error: the database cannot be used: {error}")
    except DatabaseError as error:
        # Django raises this one while it handles the driver's, and not from it.
        cause = driver_error((error.__context__ or error) if isinstance(error, MigrationSchemaMissing) else error)
        said = str(cause).partition("\n")[0]
        if is_read_only(cause):
            sys.exit(f"error: the database is read-only: {said}")
        if getattr(cause, "sqlstate", None) in (INSUFFICIENT_PRIVILEGE, NO_SCHEMA):
            sys.exit(f"error: {said}; the role in DATABASE_URL must own the database, or have CREATE on its schema")
        raise


def run_command(argv: list[str]) -> None:
    with django_with_plain_errors():
        if argv[1] not in (*get_commands(), "help", "version", "--version"):
            print(f"error: there is no command {argv[1]!r}; see --help", file=sys.stderr)
            sys.exit(2)
        execute_from_command_line(argv)
