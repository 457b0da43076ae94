import json
import time

import pytest
from django.utils import timezone
from standardwebhooks import Webhook

from sessions_app import scheduler, webhooks
from sessions_app.models import Delivery
from tests.engine.playing import DONE, NUMBER, scenario
from tests.receiver import SECRET
from tests.servers import eventually


def calling(*paths, **keys):
    calls = [
        {"type": "webhook", "endpoint": "orders", "send": {"id": "context.id"}, "save": {f"slots.{path}": path}}
        for path in paths
    ]
    return scenario(
        {"look": {"actions": calls, "default_next": "done"}, "done": DONE}, slots={"a": NUMBER, "b": NUMBER}, **keys
    )


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(webhooks, "PAUSES", (0, 0))


def test_calls_are_signed_and_each_keeps_its_id_across_retries(api, receiver):
    api.register(receiver, "orders")
    api.publish(calling("a", "b"))
    receiver.answers = [503, {"a": 1}, {"b": 2}]
    turn = api.open(scenario="trial", context={"id": "가-1"})
    assert turn["slots"] == {"a": 1, "b": 2}
    assert [Webhook(SECRET).verify(body, headers) for headers, body in receiver.calls] == [{"id": "가-1"}] * 3
    first, retry, second = (headers["webhook-id"] for headers, _ in receiver.calls)
    assert first == retry != second


def trickle(handler):
    handler.answer(b"", **{"Content-Length": 100})
    for _ in range(100):
        handler.wfile.write(b" ")
        time.sleep(0.1)


@pytest.mark.parametrize(
    ("answer", "failure", "calls"),
    [
        (lambda handler: handler.answer(307, Location="/elsewhere"), "HTTP 307", 1),
        (404, "HTTP 404", 1),
        (500, "HTTP 500", 3),
        (b"<html>", "the response is not JSON", 1),
        ("x" * 300_000, "the response is larger than 256 KB", 1),
        (b"[" * 50 + b"]" * 50, "the response nests too deeply", 1),
        (trickle, "no answer in time", 3),
    ],
    ids=["redirect", "404", "500", "html", "large", "deep", "trickle"],
)
def test_a_bad_response_fails_the_call_and_the_log_says_why(api, receiver, answer, failure, calls):
    api.register(receiver, "orders", seconds=1)
    api.publish(calling("a"))
    receiver.answers = [answer] * 3
    turn = api.open(scenario="trial")
    logged = next(entry for entry in api.get(turn, "log/")["results"] if entry["event"] == "call_webhook")
    assert (turn["end_reason"], logged["data"]["failure"], len(receiver.calls)) == ("webhook_failed", failure, calls)


def attempt(number):
    Delivery.objects.update(due_at=timezone.now())
    scheduler.send_deliveries()
    return eventually(lambda: Delivery.objects.filter(attempts=number).first())


def test_a_finished_session_is_delivered_with_retries_under_one_id(api, receiver):
    api.register(receiver, "archive")
    api.publish(calling(deliver_to="archive"))
    receiver.answers = [500, 204]
    turn = api.open(scenario="trial", user_id="u-7")
    assert (attempt(1).status, Delivery.objects.get().due_at > timezone.now()) == ("waiting", True)
    assert attempt(2).status == "delivered"
    assert len({headers["webhook-id"] for headers, _ in receiver.calls}) == 1
    assert json.loads(receiver.calls[1][1])["data"] == turn | {"user_id": "u-7"}


def test_410_stops_a_delivery(api, receiver):
    api.register(receiver, "archive")
    api.publish(calling(deliver_to="archive"))
    receiver.answers = [410]
    api.open(scenario="trial")
    assert (attempt(1).status, Delivery.objects.get().failure) == ("failed", "HTTP 410")
