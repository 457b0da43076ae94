"""Run one of Django's management commands, and report a configuration error without a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError


@contextmanager
def django_with_plain_errors() -> Iterator[None]:
    try:
        django.setup()
        yield
    except ImproperlyConfigured as error:
        sys.exit(f"error: {error}")
    except OperationalError as error:
        sys.exit(f"error: the database cannot be used: {error}")


def run_command(argv: list[str]) -> None:
    with django_with_plain_errors():
        if argv[1] not in (*get_commands(), "help", "version", "--version"):
            print(f"error: there is no command {argv[1]!r}; see --help", file=sys.stderr)
            sys.exit(2)
        execute_from_command_line(argv)
