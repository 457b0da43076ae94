"""Servers that are stopped, killed and started again."""

import socket
import threading

import pytest

from tests.engine.playing import DONE, NUMBER, scenario
from tests.scripted_model import Answer, ScriptedModel, reading
from tests.servers import Server, eventually, kill

CALL = {"type": "webhook", "endpoint": "orders", "send": {"a": "slots.a"}, "save": {"context.total": "total"}}
LOOKUP = scenario(
    {"ask": {"collect_slots": ["a"], "actions": [CALL], "default_next": "done"}, "done": DONE},
    "lookup",
    slots={"a": NUMBER},
)


def greeting(text):
    return scenario(
        {"ask": {"collect_slots": ["a"], "default_next": "done"}, "done": DONE | {"message": text}},
        "pinned",
        slots={"a": NUMBER},
    )


@pytest.fixture(params=["sqlite", "postgresql"])
def own(request, tmp_path):
    variables = {}
    if request.param == "postgresql":
        broker = request.getfixturevalue("redis").url
        variables = {"DATABASE_URL": request.getfixturevalue("postgres").new_database(), "BROKER_URL": broker}
    server = Server(tmp_path, **variables).start()
    yield server
    server.kill()


def blocking(receiver, *later):
    """The first call is answered only when the event is set."""
    go_on = threading.Event()
    receiver.answers = [lambda handler: go_on.wait(60) and handler.answer({"total": 1}), *later]
    return go_on


def test_a_killed_server_keeps_revisions_timers_and_calls_in_flight(own, receiver):
    own.python(receiver.registration("orders", seconds=15))
    waits = scenario({"wait": {"timer": {"seconds": 2, "target": "done"}}, "done": DONE}, "waits")
    own.publish(greeting("First."), LOOKUP, waits)
    pinned = own.open(scenario="pinned")
    own.publish(greeting("Second."))
    go_on, calling, waiting = blocking(receiver, {"total": 2}), own.open(scenario="lookup"), own.open(scenario="waits")
    own.post(calling, headers={"Prefer": "respond-async"}, text="7")
    eventually(lambda: receiver.calls)
    own.kill()
    go_on.set()
    own.start()

    assert (own.send(pinned, text="1")["messages"][0]["text"], own.get(pinned).json()["revision"]) == ("First.", 1)
    assert own.open(scenario="pinned")["revision"] == 2
    assert [turn["node"] for turn in own.get(waiting, "turns/", after=1, wait=25).json()["results"]] == ["done"]
    assert [turn["context"] for turn in own.get(calling, "turns/", after=1, wait=25).json()["results"]] == [
        {"total": 2}
    ]
    assert [(headers["webhook-id"], body) for headers, body in receiver.calls] == [
        (receiver.calls[0][0]["webhook-id"], b'{"a":7}')
    ] * 2
    assert own.output.read_text().count("password") == 1
    own.manage("verify_log")


def test_sigterm_finishes_the_turn_in_hand_which_delays_no_other(own, receiver):
    own.python(receiver.registration("orders", seconds=15))
    own.publish(LOOKUP)
    go_on, turn = blocking(receiver), own.open(scenario="lookup")
    own.post(turn, headers={"Prefer": "respond-async"}, text="7")
    eventually(lambda: receiver.calls)
    assert own.open(scenario="card_issuance")["node"] == "welcome"
    own.process.terminate()
    eventually(lambda: not own.is_healthy())
    go_on.set()
    assert own.process.wait(30) == 0
    assert own.python("print(*Turn.objects.values_list('status', flat=True))") == "done done done"
    assert len(receiver.calls) == 1


def test_web_worker_and_scheduler_start_together_on_an_empty_database_and_a_redis_that_others_use(
    tmp_path, postgres, redis, scaled_server
):
    url = "https://chat.example.com"
    server = Server(tmp_path, DATABASE_URL=postgres.new_database(), BROKER_URL=redis.url, SCENARIST_URL=url)
    assert "no issues" in server.manage("check", "--deploy", "--fail-level", "WARNING").stdout
    parts = [server.spawn("--only", part) for part in ("worker", "scheduler")]
    try:
        server.start("--only", "web")
        server.publish(scenario({"wait": {"timer": {"seconds": 0.1, "target": "done"}}, "done": DONE}))
        turn = server.open(scenario="trial")
        assert server.get(turn, "turns/", after=1, wait=25).json()["results"][0]["status"] == "completed"
        kill(parts[0])
        eventually(lambda: server.api.get(f"{server.url}/healthz").json() == {"status": "down", "part": "worker"})
        assert all(scaled_server.is_healthy() for _ in range(3))
        assert parts[1].poll() is None
    finally:
        for process in (*parts, server.process):
            kill(process)


def test_a_model_is_asked_only_when_the_rules_are_unsure_and_its_fault_loses_no_turn(tmp_path):
    with ScriptedModel() as model:
        server = Server(tmp_path, **model.environment, SCENARIST_NLU_MODEL="reader").start()
        try:
            turn = server.send(
                server.open(scenario="card_issuance"), slots={"name": "홍길동", "birth_date": "1990-01-15"}
            )
            model.script(Answer(status=400))
            assert server.send(turn, text="음 ㅁㄴㅇㄹ")["asking"] == "card_type"
            model.script(reading([("card_type", "노란색 그거", "gold")], dialog_act="inform"))
            server.send(turn, text="노란색 그거")
            assert server.send(turn, slots={"card_type": "gold"})["asking"] == "annual_income"
            uses = [
                entry["data"]["understanding"]["model"] for entry in server.log(turn) if entry["category"] == "INPUT"
            ]
        finally:
            server.kill()
    assert [use and bool(use.get("failure")) for use in uses] == [None, True, False, None]
    assert "어떤 카드를" in str(model.requests[-1])


def test_a_port_that_is_taken_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        done = Server(tmp_path).manage("serve", "--port", taken.getsockname()[1], check=False)
    assert (done.returncode, done.stderr.startswith("error: cannot listen")) == (1, True)


def test_the_database_is_private_in_a_home_that_others_can_read(server):
    files = [path for path in server.home.iterdir() if path.name.startswith("db.") or path.suffix == ".key"]
    assert {path.name: path.stat().st_mode & 0o777 for path in files} == dict.fromkeys(
        ["db.sqlite3", "db.sqlite3-shm", "db.sqlite3-wal", "secret.key", "installation.key"], 0o600
    )


def test_the_log_can_be_paged_under_any_host_name(server):
    path = f"sessions/{server.open(scenario='card_issuance')['session_id']}/log/"
    page = server.api.get(f"{path}?limit=1", headers={"Host": "scenarist.internal:8000"}).json()
    assert page["next"] == f"http://scenarist.internal:8000/api/v1/{path}?after=1&limit=1"


@pytest.mark.parametrize(
    ("name", "value"),
    [("SCENARIST_URL", "chat.example.com"), ("SCENARIST_TIME_ZONE", "Seoul"), ("SCENARIST_PROXIES", "nginx")],
)
def test_a_wrong_setting_is_named_in_one_line(tmp_path, name, value):
    done = Server(tmp_path, **{name: value}).manage("create_api_key", "me", check=False)
    assert (done.returncode, done.stderr.startswith(f"error: {name}"), done.stderr.count("\n")) == (1, True, 1)
