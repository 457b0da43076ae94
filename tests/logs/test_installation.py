"""On SQLite the key is in its file, and on PostgreSQL with Redis it is in SCENARIST_KEY."""

import base64
import json
import os
import re
import secrets
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import pytest
from standardwebhooks import Webhook

from tests.logs import documents
from tests.logs.documents import NAME, USER
from tests.logs.installation import Installation
from tests.logs.reading import table
from tests.receiver import SECRET, Receiver
from tests.servers import ROOT, eventually, free_port

CONTEXT = {"pet": "cassowary"}
TYPED = [NAME, "xylophagous", "76543", "gold", "yes"]
SECRETS = ["Zebulon", "xylophagous", "76543", "76,543", "kestrel", "cassowary", "albatross", "홍길동", "한빛상사"]
CARD = [
    "신청할게요",
    "홍길동",
    "1990년 1월 15일",
    "골드",
    "5천만원",
    "한빛상사",
    "아니 일반카드로 바꿀게요",
    "취소할게요",
]

REPLAY_ALL = """
from itertools import groupby
from logs_app.entries import EventReader
from scenarist.dialog.checks.replay import replay
for log in Log.objects.filter(erased_at=None):
    reader = EventReader(log, revealed=True)
    entries = log.entries.order_by("number")
    turns = [[reader.event(each.blob) for each in own] for _, own in groupby(entries, lambda each: each.turn)]
    routes = [event for turn in turns for event in turn if type(event).__name__ == "RouteChosen"]
    print(replay(turns, reader.pinned.catalog, reader.pinned.catalog).routes == routes != [])
"""
VERIFY_AND_READ = """
import json
from django.core.management import call_command
from logs_app.entries import entry_json, read_events
call_command("verify_log")
log = Log.objects.get(uuid="{}")
print(json.dumps([entry_json(*each) for each in read_events(log, log.entries.order_by("number"))]))
"""
DIE_AT = """
import os
from django.core.management import call_command
from unittest.mock import patch
with patch({target!r}, lambda *arguments: os._exit(9)):
    call_command("rotate_key")
"""
DIE_BEFORE_COMMIT = "django.db.backends.base.base.BaseDatabaseWrapper.commit"
DIE_AFTER_COMMIT = "django.core.management.base.OutputWrapper.write"


class Used(NamedTuple):
    at: Installation
    turn: dict
    broker: socket.socket | None
    receiver: Receiver


def loan(limit=3500):
    document = documents.loan(limit, remember=["pet"], context={"pet": None})
    document["nodes"]["terms"]["actions"] = [{"type": "webhook", "endpoint": "bank", "send": {"who": "slots.name"}}]
    return document


def apply(at, **opening):
    turn = at.open(scenario="loan", user_id=USER, **opening)
    for text in TYPED:
        turn = at.send(turn, text=text)
    assert turn["node"] == "yes"
    return turn


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def used(request, tmp_path_factory):
    home, broker = tmp_path_factory.mktemp(request.param), None
    at = Installation(home)
    if request.param == "postgresql":
        postgres, redis = map(request.getfixturevalue, ("postgres", "redis"))
        variables = {"DATABASE_URL": postgres.new_database(), "BROKER_URL": f"redis://127.0.0.1:{redis.port}/7"}
        at = Installation(home, postgres, SCENARIST_KEY=secrets.token_hex(32), **variables)
        broker = socket.create_connection(("127.0.0.1", redis.port), timeout=0.3)
        broker.sendall(b"MONITOR\r\n")
    with Receiver() as receiver:
        at.start()
        try:
            at.python(f"{receiver.registration('bank')}\nfrom tests.logs.documents import publish\npublish({loan()})")
            receiver.answers.append({"bird": "albatross"})
            yield Used(at, apply(at, context=CONTEXT), broker, receiver)
        finally:
            at.kill()
            if broker:
                broker.close()


def readable(content):
    """The secrets in it: plain, as JSON or Redis would escape them, or in base64 at any offset."""
    found = []
    for secret in SECRETS:
        plain = secret.encode()
        shifted = [base64.b64encode(b"\0" * shift + plain)[4:-4] for shift in range(3) if len(plain) > 8]
        forms = [plain, json.dumps(secret)[1:-1].encode(), repr(plain)[2:-1].encode(), *shifted]
        # Five digits turn up by chance inside a longer number or an id.
        if any(
            re.search(rb"(?<![0-9a-f])%b(?![0-9a-f])" % form, content) if form.isdigit() else form in content
            for form in forms
        ):
            found.append(secret)
    return found


def heard(broker):
    traffic = b""
    with suppress(TimeoutError):
        while len(traffic) < 50_000_000:
            traffic += broker.recv(65536)
    return traffic


def test_pages_jobs_and_exports_work_and_leave_nothing_in_the_clear(used):
    at, turn, broker, _ = used
    card = at.open(scenario="card_issuance")
    for text in CARD:
        at.send(card, text=text)
    at.send(at.open(assistant="tutor", text="출석했어요!"), text="지금 바로 시작할래요")
    assert at.post(turn, text=f"{NAME} again").status_code == 409
    assert at.api.post("sessions/", json={"scenario": NAME, "user_id": [USER]}).status_code == 400
    gone = at.open(scenario="loan", text=NAME)
    key = at.newest_session_key()
    assert key in at.dump()
    at.api.delete(f"sessions/{gone['session_id']}/")
    assert key not in at.dump()

    pages, address = at.log_in(), f"logs/sessions/{turn['session_id']}/"
    assert turn["session_id"] in pages.post("logs/sessions/look-up/", data={"id": USER}, follow_redirects=True).text
    assert readable(pages.get(address).content) == []
    assert NAME in pages.post(f"{address}reveal/", follow_redirects=True).text
    assert "1 session<" in pages.get("logs/sessions/?document=attendance_check").text
    assert "Approved" in pages.get("logs/analytics/loan/").text
    assert "출석" in pages.get("logs/analytics/tutor/").text
    assert "xylophagous" in pages.post("logs/analytics/loan/misunderstood/").text
    assert "API key “tests”" in pages.get("logs/access/?action=erase").text
    slots = table(pages.post("logs/sessions/export/?document=loan", data={"format": "slots", "personal": "on"}).content)
    assert [row["name"] for row in slots] == [NAME, ""]
    assert readable(pages.post("logs/sessions/export/", data={"format": "csv"}).content) == []

    edit = f"from tests.logs.documents import edit\nrow = Scenario.objects.get(slug='loan')\nedit(row, {loan(80_000)})"
    *reproduced, pk = at.python(f"{REPLAY_ALL}\n{edit}\nprint(row.pk)").split()
    assert reproduced == ["True"] * 3
    eventually(lambda: "1 of 1 would change from “Approved” to “Rejected”" in pages.get(f"logs/impact/{pk}/").text)

    examples = b"".join(path.read_bytes() for path in (ROOT / "fixtures").glob("*.json"))
    assert readable(at.dump()) == readable(examples)  # the examples' own tests name a person and a firm
    assert readable(at.output.read_bytes()) == []
    if broker:
        traffic = heard(broker)
        assert b"PUBLISH" in traffic
        assert b"report_impact" in traffic
        assert readable(traffic) == []


def test_lines_that_are_recorded_at_once_make_one_chain(used):
    pages = used.at.log_in()
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: pages.post("logs/sessions/look-up/", data={"id": USER}).status_code, range(24))
    assert set(answers) == {302}
    assert "The whole record is verified" in pages.get("logs/access/verification/").text


def test_a_backup_restores_only_with_its_key(used, tmp_path):
    at = used.at
    at.back_up(tmp_path / "backup")
    copy = at.restored(tmp_path / "backup", tmp_path / "home")
    file = copy.home / "installation.key"

    def refusal():
        refused = copy.manage("serve", "--port", free_port(), check=False)
        assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
        return refused.stderr

    if at.postgres:
        file.write_text(secrets.token_hex(32))
        assert "is not the one this database uses" in refusal()
    else:
        assert "restore the key from your backup" in refusal()
        assert not file.exists()
    file.write_text(at.env.get("SCENARIST_KEY") or (at.home / "installation.key").read_text())
    verified, entries = copy.python(VERIFY_AND_READ.format(used.turn["session_id"])).splitlines()
    assert verified.endswith("are intact.")
    assert json.loads(entries) == at.log(used.turn)


def cut_off(at):
    """On PostgreSQL the server lives on, unseen by the database. SQLite cannot lose sight of one."""
    if not at.postgres:
        at.kill()
        return
    os.killpg(at.process.pid, signal.SIGSTOP)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    at.sql(f"SELECT pg_terminate_backend(pid, 5000) {others}")


def check_that_the_old_server_stores_nothing(at, turn):
    turns = at.sql("SELECT count(*) FROM sessions_app_turn")
    os.killpg(at.process.pid, signal.SIGCONT)
    for _ in range(3):
        assert at.api.post("sessions/", json={"scenario": "loan"}).status_code == 503
        assert at.post(turn, text="hello").status_code == 503
    assert at.sql("SELECT count(*) FROM sessions_app_turn") == turns
    assert "Restart this server with the new one" in at.output.read_text()
    at.kill()


def test_rotation_refuses_a_running_server_survives_crashes_and_loses_nothing(used):
    at, file = used.at, used.at.home / "installation.key"
    waiting, entries = at.open(scenario="loan", slots={"name": NAME}), at.log(used.turn)
    old = at.env.get("SCENARIST_KEY") or file.read_text()
    if at.postgres:
        at.env["SCENARIST_NEW_KEY"] = secrets.token_hex(32)

    assert "Nothing was changed" in at.manage("rotate_key", check=False).stderr
    assert at.send(waiting, text="5000")["asking"] == "plan"
    expiring = at.open(scenario="restaurant_booking")
    cut_off(at)
    at.sql("UPDATE scenarios_app_scenario SET retention_days = 0 WHERE slug = 'restaurant_booking'")
    for target in (DIE_BEFORE_COMMIT, DIE_AFTER_COMMIT):
        assert at.manage("shell", "-c", DIE_AT.format(target=target), check=False).returncode == 9
    assert "already uses the new key" in at.manage("rotate_key").stdout
    if at.postgres:
        check_that_the_old_server_stores_nothing(at, waiting)
        at.env["SCENARIST_KEY"] = at.env.pop("SCENARIST_NEW_KEY")
    else:
        assert [path.read_text() for path in at.home.glob("installation.key.*")] == [old] != [file.read_text()]

    at.start()
    assert at.log(used.turn) == entries
    assert at.send(waiting, text="gold")["slots"] == {"name": NAME, "income": 5000, "plan": "gold"}
    assert apply(at)["context"] == CONTEXT  # remembered, and its webhook is signed with the endpoint's secret
    headers, body = used.receiver.calls[-1]
    assert Webhook(SECRET).verify(body, headers) == {"who": NAME}

    # The restart also shows that the scheduler applies retention, and that the chain outlived the key.
    eventually(lambda: at.get(expiring).status_code == 410)
    pages, address = at.log_in(), f"logs/sessions/{waiting['session_id']}/"
    assert "entries verified" in pages.get(address).text
    at.sql("UPDATE logs_app_entry SET turn = 2 WHERE number = 3")
    assert "entry 3 was altered" in pages.get(address).text
