"""What the management commands share."""

import os
from collections.abc import Iterable
from pathlib import Path

from django.core.management.base import BaseCommand, CommandError

from scenarios_app.models import Publishable, find_by_slug
from scenarios_app.sheets import MAX_BYTES


class ScenaristCommand(BaseCommand):
    requires_system_checks: list[str] = []  # they load every view, which takes longer than most commands

    def refusal(self, file: Path, reasons: Iterable[str]) -> CommandError:
        """Prints the reasons, and returns the error to raise."""
        for reason in reasons:
            self.stderr.write(reason)
        return CommandError(f"{file} was refused, and nothing was changed")


def row_named(slug: str) -> Publishable:
    if (row := find_by_slug(slug)) is None:
        raise CommandError(f"there is no scenario or assistant {slug!r}")
    return row


def sheet_bytes(file: Path) -> bytes:
    """One byte more than a sheet may have, so that its reader can refuse it."""
    try:
        with file.open("rb") as opened:
            return opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}") from None


def name_of(file: Path) -> str:
    """For the history. A file's name may be in any encoding."""
    return os.fsencode(file.name).decode(errors="replace")
