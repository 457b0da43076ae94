"""For each release, keep a small installation: `python -m tests.stored.freezing VERSION`."""

import gzip
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.engine.playing import DONE, scenario
from tests.receiver import REGISTER, SECRET
from tests.servers import ROOT, Server

EXPORTED = ["card_issuance", "order_status", "tutor"]
COUNTING = {"type": "set", "field": "context.visits", "expression": "context.visits + 1"}
VISITS = scenario({"hello": DONE | {"actions": [COUNTING]}}, "visits", context={"visits": 0}, remember=["visits"])
WAITING = """
from uuid import UUID
from scenarist.dialog.runtime.receiving import receive
from sessions_app.chatting import send
send(UUID({!r}), None, receive("골드카드로요"), wait=0)
"""


def hold_sessions(server):
    """One finished, one in progress, one with a paused scenario, one that is remembered, and one erased."""
    started = {"name": "홍길동", "birth_date": "1990-01-15"}
    sessions = {
        "finished": server.send(server.open(scenario="card_issuance", slots=started, user_id="u-1"), text="취소할게요"),
        "in_progress": server.send(server.open(scenario="card_issuance"), slots=started),
        "assistant": server.send(server.open(assistant="tutor", text="숙제 검사해 주세요"), text="출석했어요!"),
        "remembered": server.open(scenario="visits", user_id="u-1"),
    }
    server.api.delete(f"sessions/{server.open(scenario='card_issuance')['session_id']}/")
    return {name: {"turn": turn, "log": server.log(turn)} for name, turn in sessions.items()}


def freeze(folder, server):
    server.publish(VISITS)
    server.python(REGISTER.format(name="archive", url="http://127.0.0.1/", secret=SECRET, seconds=5))
    sessions = hold_sessions(server)
    server.kill()
    server.python(WAITING.format(sessions["in_progress"]["turn"]["session_id"]))  # a turn that no worker has run
    server.python("User.objects.update(password='!')")
    folder.mkdir()
    (folder / "expected.json").write_text(json.dumps({"key": server.key, "sessions": sessions}, ensure_ascii=False))
    for slug in EXPORTED:
        (folder / f"{slug}.export.json").write_text(server.manage("export_scenario", slug).stdout)
    shutil.copy(server.home / "installation.key", folder)
    with closing(sqlite3.connect(server.home / "db.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(server.home / "copy")])
    (folder / "db.sqlite3.gz").write_bytes(gzip.compress((server.home / "copy").read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        running = Server(home).start()
        try:
            freeze(Path(ROOT, "tests/stored", sys.argv[1]), running)
        finally:
            running.kill()
