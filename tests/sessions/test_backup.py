"""`backup`, restoring it as docs/privacy.md says, and `rotate_api_key`."""

import json
import shutil

import pytest

from tests.engine.playing import DONE, NUMBER, scenario
from tests.logs.installation import Installation
from tests.servers import Server, eventually

CALL = {"type": "webhook", "endpoint": "orders", "send": {"a": "slots.a"}}
ORDER = scenario(
    {"ask": {"collect_slots": ["a"], "actions": [CALL], "default_next": "done"}, "done": DONE},
    slots={"a": NUMBER},
    deliver_to="orders",
)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_restores_and_no_webhook_id_is_then_sent_with_another_body(request, tmp_path, receiver, database):
    postgres = request.getfixturevalue("postgres") if database == "postgresql" else None
    variables = {"DATABASE_URL": postgres.new_database(), "PATH": str(postgres.bin)} if postgres else {}
    first, file = Installation(tmp_path / "first", postgres, **variables).start(), tmp_path / "backup"
    try:
        first.python(receiver.registration("orders"))
        first.publish(ORDER)
        turn = first.open(scenario="trial")
        file.write_text("an earlier one")
        first.manage("backup", file)
        first.send(turn, slots={"a": 1})
        eventually(lambda: len(receiver.calls) == 2)
    finally:
        first.kill()
    assert (file.stat().st_mode & 0o777, sorted(each.name for each in tmp_path.iterdir())) == (
        0o600,
        ["backup", "first"],
    )

    second = first.restored(file, tmp_path / "second")
    second.key = first.key
    shutil.copy(first.home / "installation.key", second.home)
    second.start()
    try:
        assert second.get(turn).json() == turn
        assert second.send(turn, slots={"a": 2})["turn"] == 2
        eventually(lambda: len(receiver.calls) == 4)
        second.manage("verify_log")
    finally:
        second.kill()
    assert len({headers["webhook-id"] for headers, _ in receiver.calls}) == 4
    assert list(json.loads(receiver.calls[-1][1])) == ["type", "timestamp", "data"]


def test_a_wrong_home_gives_no_backup(tmp_path):
    server, file = Server(tmp_path / "wrong"), tmp_path / "backup"
    done = server.manage("backup", file, check=False)
    assert (done.returncode, "Check SCENARIST_HOME" in done.stderr) == (1, True)
    assert (file.exists(), (server.home / "db.sqlite3").exists()) == (False, False)


@pytest.mark.parametrize(("name", "status"), [("db.sqlite3", 2), ("installation.key", 2), ("missing/backup", 1)])
def test_a_backup_never_replaces_the_installations_files(server, name, status):
    done = server.manage("backup", server.home / name, check=False)
    assert (done.returncode, done.stderr.count("\n"), server.is_healthy()) == (status, 1, True)


def test_a_key_with_a_new_secret_keeps_its_sessions_and_can_erase_them(server):
    def open_with(secret):
        body = {"scenario": "card_issuance", "user_id": "rotated"}
        return server.api.post("sessions/", json=body, headers={"Authorization": f"Bearer {secret}"})

    old, twin = (server.manage("create_api_key", "kiosk").stdout.strip() for _ in range(2))
    assert open_with(old).status_code == 201
    refused = server.manage("rotate_api_key", "kiosk", check=False)
    assert (refused.returncode, f"{old[:10]}, {twin[:10]}" in refused.stderr) == (1, True)
    new = {"Authorization": f"Bearer {server.manage('rotate_api_key', old[:10]).stdout.strip()}"}
    assert server.api.post("users/erase/", json={"user_id": "rotated"}, headers=new).json() == {"sessions": 1}
    eventually(lambda: open_with(old).status_code == 401)
    assert open_with(twin).status_code == 201
