import os
import shutil
import sqlite3
import subprocess
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from scenarios_app.management.base import ScenaristCommand
from scenarios_app.models import Keyring
from scenarios_app.upload_backup import copy_new_files, remove_other_files, upload_folder
from scenarist.vault.files import sync


class Command(ScenaristCommand):
    help = "Copy the database and users' files consistently, while it runs. The installation key is not copied."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup there is replaced once the new one is whole")

    def handle(self, file: Path, **options: Any) -> None:
        """It never migrates, so that it can be run before an upgrade."""
        _check_database()
        _check_target(file := file.resolve())
        uploads, copies = upload_folder(), file.with_name(f"{file.name}.files")
        try:
            with TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
                (draft := Path(folder) / "draft").touch(mode=0o600)
                (_copy_sqlite if connection.vendor == "sqlite" else _dump_postgresql)(draft)
                sync(draft)
                kept = copy_new_files(uploads, copies) if uploads else set()  # now, so that all that it names are there
                draft.replace(file)
            sync(file.parent)
            if uploads:
                remove_other_files(copies, kept)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"{file} was not written: {getattr(error, 'strerror', error)}") from error
        self.stdout.write(f"Wrote {file} ({file.stat().st_size:,} bytes). Restoring it needs the installation key too.")
        if kept:
            self.stdout.write(f"Users' files are in {copies}. Keep the two together.")
        elif not uploads:
            self.stdout.write("Users' files are in a bucket, which needs a backup of its own.")


def _check_database() -> None:
    """Connecting to SQLite would make an empty database, whose copy would pass for a backup."""
    name = connection.settings_dict["NAME"]
    is_missing = connection.vendor == "sqlite" and not Path(name).is_file()
    if is_missing or Keyring._meta.db_table not in connection.introspection.table_names():
        raise CommandError(f"there is no Scenarist database at {name}. Check SCENARIST_HOME and DATABASE_URL.")


def _check_target(file: Path) -> None:
    database = Path(connection.settings_dict["NAME"]).resolve()
    is_database = connection.vendor == "sqlite" and str(file) in (f"{database}{end}" for end in ("", "-wal", "-shm"))
    if is_database or (file.parent == settings.HOME.resolve() and ".key" in file.suffixes):
        raise CommandError(f"{file} is one of the installation's own files.", returncode=2)
    if file.exists() and not file.is_file():
        raise CommandError(f"{file} is not a regular file.", returncode=2)


def _copy_sqlite(draft: Path) -> None:
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as database:
        database.execute("VACUUM INTO ?", [str(draft)])


def _dump_postgresql(draft: Path) -> None:
    from psycopg.conninfo import make_conninfo  # an installation on SQLite never loads it

    if not (program := shutil.which("pg_dump")):
        raise CommandError("pg_dump is not on the PATH. Install PostgreSQL's client (Debian: postgresql-client).")
    given = {name: value for name, value in connection.get_connection_params().items() if isinstance(value, str | int)}
    password = str(given.pop("password", ""))  # it goes in the environment, where other users cannot see it
    target = make_conninfo("", **given)
    done = subprocess.run(
        [program, "--format=custom", "--no-password", f"--file={draft}", f"--dbname={target}"],
        env=os.environ | ({"PGPASSWORD": password} if password else {}),
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise CommandError(f"no backup was written. {done.stderr.strip()}")
