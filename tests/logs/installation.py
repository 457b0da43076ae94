"""A real installation on either database, with what an administrator does to it from outside."""

import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import httpx

from tests.servers import Server


class Installation(Server):
    def __init__(self, home, postgres=None, **variables):
        super().__init__(home, **variables)
        self.postgres = postgres

    def log_in(self):
        """A client for the admin's pages, as the first administrator."""
        password = re.search(r"with the password (\S+)", self.output.read_text())[1]
        client = httpx.Client(base_url=f"{self.url}/admin/", trust_env=False, timeout=120)
        client.headers["X-CSRFToken"] = client.get("login/").cookies["csrftoken"]
        assert client.post("login/", data={"username": "admin", "password": password}).status_code == 302
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        return client

    def dump(self):
        """All that the database holds, with binary columns as their bytes."""
        if not self.postgres:
            return b"".join(path.read_bytes() for path in self.home.glob("db.sqlite3*"))
        text = self._tool("pg_dump", self.env["DATABASE_URL"])
        return re.sub(rb"\\\\x([0-9a-f]+)", lambda found: bytes.fromhex(found[1].decode()), text)

    def back_up(self, file):
        """As docs/privacy.md says, while it runs."""
        if self.postgres:
            self._tool("pg_dump", "--format=custom", f"--file={file}", self.env["DATABASE_URL"])
            return
        with closing(sqlite3.connect(self.home / "db.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(file)])

    def restored(self, file, home):
        """A new installation from a backup, still without its key."""
        if not self.postgres:
            copy = Installation(home)
            shutil.copy(file, copy.home / "db.sqlite3")
        else:
            url = self.postgres.new_database()
            self._tool("pg_restore", "--no-owner", f"--dbname={url}", file)
            copy = Installation(home, self.postgres, DATABASE_URL=url)
        return copy

    def newest_session_key(self):
        key = self.sql("SELECT wrapped_key FROM logs_app_log ORDER BY id DESC LIMIT 1")
        return bytes.fromhex(key.removeprefix("\\x")) if self.postgres else key

    def sql(self, statement):
        """Returns the one value that it selects, if any."""
        if self.postgres:
            return self._tool("psql", "-Atc", statement, self.env["DATABASE_URL"]).decode().strip()
        with closing(sqlite3.connect(self.home / "db.sqlite3", isolation_level=None)) as database:
            return next(iter(database.execute(statement).fetchone() or ()), None)

    def _tool(self, name, *arguments):
        return subprocess.run([self.postgres.bin / name, *arguments], check=True, capture_output=True).stdout
