"""What each released version stored must open whole. The keys in these folders protect only this test data."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from scenarist.dialog.format.files import read_document, to_json
from tests.receiver import SECRET
from tests.servers import Server

VERSIONS = sorted(path.parent for path in Path(__file__).parent.glob("*/db.sqlite3.gz"))
pytestmark = pytest.mark.parametrize("version", VERSIONS, ids=lambda path: path.name)


def test_an_exported_file_opens_whole(version):
    files = list(version.glob("*.export.json"))
    assert len(files) >= 3
    for file in files:
        assert to_json(read_document(file.read_bytes())) == json.loads(file.read_text())


def test_a_database_opens_whole_and_its_sessions_go_on(version, tmp_path):
    (tmp_path / "db.sqlite3").write_bytes(gzip.decompress((version / "db.sqlite3.gz").read_bytes()))
    shutil.copy(version / "installation.key", tmp_path)
    expected, server = json.loads((version / "expected.json").read_text()), Server(tmp_path)
    server.key, sessions = expected["key"], expected["sessions"]
    assert "5 sessions" in server.manage("verify_log").stdout
    server.python("from sessions_app.models import Session; Session.objects.update(wake_at=None)")  # or all expire
    server.start()
    try:
        for session in sessions.values():
            assert server.get(session["turn"], f"turns/{session['turn']['turn']}/").json() == session["turn"]
            assert server.log(session["turn"])[: len(session["log"])] == session["log"]
        turn = server.send(sessions["in_progress"]["turn"], text="5천만원")
        assert turn["slots"] == sessions["in_progress"]["turn"]["slots"] | {"card_type": "gold", "annual_income": 5000}
        assert server.send(sessions["assistant"]["turn"], text="취소할게요")["scenario"] == "homework_check"
        assert server.open(scenario="visits", user_id="u-1")["context"] == {"visits": 2}
    finally:
        server.kill()
    secret = "from scenarios_app.installation import endpoint_secret; print(endpoint_secret(Endpoint.objects.get()))"
    assert server.python(secret) == SECRET
    for file in version.glob("*.export.json"):
        assert json.loads(server.manage("export_scenario", file.name.split(".")[0]).stdout) == json.loads(
            file.read_text()
        )
    server.manage("verify_log")
