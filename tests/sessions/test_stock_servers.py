"""Celery's own worker and beat, and another ASGI server, in place of `serve`."""

import json
import subprocess
import sys
import threading

import pytest

from tests.engine.playing import DONE, scenario
from tests.servers import CELERY, Server, eventually, kill

WAIT_THEN_CALL = scenario(
    {
        "wait": {"timer": {"seconds": 0.1, "target": "call"}},
        "call": {"actions": [{"type": "webhook", "endpoint": "orders"}], "default_next": "done"},
        "done": DONE,
    },
    deliver_to="orders",
)


@pytest.fixture(scope="module")
def web(tmp_path_factory, postgres, redis):
    """Uvicorn and beat, started together on an empty database."""
    server = Server(tmp_path_factory.mktemp("stock"), DATABASE_URL=postgres.new_database(), BROKER_URL=redis.url)
    uvicorn = [sys.executable, "-m", "uvicorn", "scenarist.site.asgi:application", "--port", server.port]
    processes = [server.run(*uvicorn), server.run(*CELERY, "beat")]
    try:
        eventually(lambda: "startup complete" in server.output.read_text(), 120)
        server.api.headers["Authorization"] = f"Bearer {server.new_key()}"
        server.publish(WAIT_THEN_CALL)
        yield server
    finally:
        for process in processes:
            kill(process)


@pytest.mark.parametrize("pool", ["--autoscale=2,1", "--pool=solo"])
def test_a_stock_worker_runs_turns_timers_and_deliveries_and_finishes_its_turns_on_sigterm(web, receiver, pool):
    web.python(receiver.registration("orders", seconds=15))
    worker, go_on = web.run(*CELERY, "worker", pool), threading.Event()
    try:
        eventually(web.is_healthy, 120)
        turn = web.open(scenario="trial")
        assert web.get(turn, "turns/", after=1, wait=25).json()["results"][0]["status"] == "completed"
        eventually(lambda: any(turn["session_id"].encode() in body for _, body in receiver.calls))
        answer = subprocess.run([*CELERY, "inspect", "ping", "--json", "-t", "3"], env=web.env, capture_output=True)
        assert list(json.loads(answer.stdout).values()) == [{"ok": "pong"}]

        receiver.calls.clear()
        receiver.answers = [lambda handler: go_on.wait(60) and handler.answer({})]
        turn = web.open(scenario="trial")
        eventually(lambda: receiver.calls)
        worker.terminate()
        eventually(lambda: not web.is_healthy())
        go_on.set()
        assert (worker.wait(30), web.get(turn).json()["status"]) == (0, "completed")
    finally:
        kill(worker)
    assert "Traceback" not in web.output.read_text()


def test_pages_and_static_files_are_served_too(web):
    page = web.api.get(f"{web.url}/admin/login/")
    assert (page.status_code, "csrftoken" in page.cookies) == (200, True)
    assert web.api.get(f"{web.url}/static/admin/js/core.js").text.count("function") > 3


def test_celerys_command_says_that_it_needs_a_broker(tmp_path):
    done = subprocess.run([*CELERY, "worker"], env=Server(tmp_path).env, capture_output=True, text=True)
    assert (done.returncode, "need BROKER_URL" in done.stderr, done.stderr.count("\n")) == (1, True, 1)
