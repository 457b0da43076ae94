import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from scenarios_app.installation import keys, migrate, parse_key
from scenarist.vault.files import read_or_create_secret, sync
from scenarist.vault.keys import Key
from sessions_app.key_rotation import InUse, alone, opens_database, rewrap

NEW_KEY = "SCENARIST_NEW_KEY"


class Command(BaseCommand):
    help = (
        "Replace the installation key, with every server stopped. If it is interrupted, run it again. "
        f"Where the key is in SCENARIST_KEY, give the new one in {NEW_KEY}."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.INSTALLATION_KEY:
            self._rotate_variable()
        else:
            self._rotate_file(settings.INSTALLATION_KEY_FILE)

    def _rotate_variable(self) -> None:
        """The new key is never made here: a crash could then lose its only copy."""
        if not os.environ.get(NEW_KEY):
            raise CommandError(
                f"the key is in SCENARIST_KEY, so put the new one in {NEW_KEY}. "
                "Make it with `openssl rand -hex 32`, and store it first.",
                returncode=2,
            )
        new = parse_key(os.environ[NEW_KEY], NEW_KEY)
        if new.secret == parse_key(settings.INSTALLATION_KEY, "SCENARIST_KEY").secret:
            raise CommandError(f"{NEW_KEY} is the same as SCENARIST_KEY.", returncode=2)
        self._rotate(new)
        self.stdout.write(f"Now set SCENARIST_KEY to the value of {NEW_KEY} for every server, and start them.")

    def _rotate_file(self, file: Path) -> None:
        """Both keys are on disk until the database is known to use the new one."""
        if os.environ.get(NEW_KEY):
            raise CommandError(f"the key is in {file}, not in SCENARIST_KEY, so unset {NEW_KEY}.", returncode=2)
        pending = file.with_name(f"{file.name}.new")
        if not pending.exists():
            migrate()  # a wrong key stops it here, with nothing written
        new = parse_key(read_or_create_secret(pending), str(pending))
        sync(file.parent)
        self._rotate(new)
        retired = file.with_name(f"{file.name}.until-{timezone.now():%Y%m%dT%H%M%S%f}")
        retired.hardlink_to(file)
        pending.replace(file)
        sync(file.parent)
        self.stdout.write(f"The new key is in {file}. Back it up now.")
        self.stdout.write(f"The old one is in {retired}. Earlier backups need it: delete it with the last of them.")

    def _rotate(self, new: Key) -> None:
        if opens_database(new):
            self.stdout.write("The database already uses the new key.")
            return
        migrate()
        try:
            with alone():
                rewrapped, unreadable = rewrap(keys().installation, new)
        except InUse:
            raise CommandError(
                "another process is connected to the database. Stop every server, worker and database shell, "
                "and run this again. Nothing was changed."
            ) from None
        self.stdout.write(f"Rewrapped {rewrapped:,} keys and secrets.")
        if unreadable:
            self.stderr.write(f"{unreadable:,} were damaged before, and are left as they were.")
