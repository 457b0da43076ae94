"""Whatever a scenario asks for, a turn's reply, log, state and work are bounded, and passing a limit is said."""

import msgspec
import pytest

from scenarist.dialog.nlg.meter import LIMITS
from scenarist.dialog.runtime.events import RouteChosen, WebhookCalled
from scenarist.dialog.runtime.inputs import WebhookResult
from tests.engine.playing import DONE, Chat, rule, scenario, when

CONTEXT = {"a": "x" * 20_000, "list": list(range(10_000))}
A = "{{context.a}}"


def row(node, length=1, **keys):
    nodes = {f"n{index}": node | {"default_next": f"n{index + 1}"} for index in range(length)}
    return scenario(nodes | {f"n{length}": DONE}, **keys)


def doing(*actions):
    return {"actions": list(actions)}


def setting(expression, key="b"):
    return {"type": "set", "field": f"context.{key}", "expression": expression}


def calling(**keys):
    return {"type": "webhook", "endpoint": "shop"} | keys


def assert_stopped(chat, limit):
    assert chat.ending == ("ended", "step_limit")
    assert any(f"limit of {LIMITS[limit]:,}" in getattr(event, "reason", "") for event in chat.events)
    assert chat.said[-1] == "Sorry, something went wrong, and I have to stop here."
    assert sum(map(len, chat.said)) < LIMITS["reply"] + 100
    assert len(msgspec.json.encode(chat.events)) < 2 * LIMITS["log"]


@pytest.mark.parametrize(
    ("document", "limit"),
    [
        (row({"message": A * 1500}, 8), "log"),
        (row({"message": A * 6}), "reply"),
        (row({"message": A}, 8), "reply"),
        (row({"message": "x" * 19_000}, 8), "reply"),
        (row(doing(*[{"type": "say", "message": A}] * 6)), "reply"),
        (scenario({"menu": {"message": "Pick.", "buttons": ["x" * 20_000] * 6}}), "reply"),
        (scenario({"ask": {"collect_slots": ["s"]}}, slots={"s": {"question": A * 6}}), "reply"),
        (scenario({"ask": {"collect_slots": ["s"]}}, slots={"s": {}}, phrases={"ask": A * 6}), "reply"),
        (row(doing({"type": "set", "field": "context.b", "value": 1, "reason": A * 100}), 8), "log"),
        (row(doing(*(setting("context.a", f"k{index}") for index in range(60)))), "state"),
        (row(doing(setting("[" + "context.a," * 1500 + "]"))), "work"),
        (row(doing(setting("context.list | join(context.a)"))), "work"),
        (row({"message": "{{ context.a | upper | lower | length }}" * 100}, 8), "work"),
        (row({"message": "{{ -1 in context.list }}" * 100}), "work"),
        (row({"message": "{% if 1 + 1 == 3 %}{% endif %}" * 600}, 49), "work"),
        (row({"next_nodes": [rule(when("context.list", "contains", -1), "n0")] * 100}), "work"),
        (row({"next_nodes": [rule(when("context.a", "is_empty"), "n0")] * 300}), "log"),
        (row(doing(*[{"type": "stay", "condition": when("context.list", "is_empty")}] * 100)), "work"),
        (scenario({"wait": {"timer": {"until": "context.list | join(context.a)", "message": "Hi."}}}), "work"),
    ],
)
def test_a_turn_that_passes_a_limit_ends_the_session_and_names_the_limit(document, limit):
    assert_stopped(Chat(document, context=CONTEXT), limit)


def test_a_body_past_the_limit_is_never_sent():
    calls = []
    send = {f"k{index}": "context.a" for index in range(300)}
    assert_stopped(Chat(row(doing(calling(send=send))), context=CONTEXT, webhooks=calls.append), "log")
    assert calls == []


def test_a_call_that_was_made_is_logged_and_none_follows_it_past_a_limit():
    calls = []
    actions = doing(calling(reason=A * 300), calling())
    chat = Chat(row(actions), context=CONTEXT, webhooks=lambda call: calls.append(call) or WebhookResult({}))
    assert_stopped(chat, "log")
    assert len(calls) == sum(isinstance(event, WebhookCalled) for event in chat.events) == 1


def test_a_remark_about_the_input_is_bounded_too():
    document = scenario({"ask": {"collect_slots": ["n"]}}, slots={"n": {"value_type": "integer", "max": 5}})
    chat = Chat(document | {"phrases": {"too_large": A * 1500}}, context=CONTEXT)
    chat.tell(n=6)
    assert_stopped(chat, "log")


def test_an_assistants_greeting_is_bounded():
    assistant = {"slug": "desk", "greeting": A * 6, "scenarios": [{"scenario": "trial"}]}
    assert_stopped(Chat(assistant, row({}), context=CONTEXT), "reply")


@pytest.mark.parametrize(("apology", "said"), [("Oops.", "Oops."), (A * 1500, "문제가 생겨")], ids=["short", "huge"])
def test_the_apology_is_the_authors_unless_that_is_too_long_as_well(apology, said):
    chat = Chat(row({"message": A * 6}, phrases={"step_limit": apology}, language="ko"), context=CONTEXT)
    assert said in chat.said[0]
    assert len(chat.said[0]) < 100
    assert "응답 길이 한도(100,000자)" in next(event.reason for event in chat.events if isinstance(event, RouteChosen))


def test_below_the_limits_nothing_is_cut():
    chat = Chat(
        row({"message": "{{ context.long }}{{ [1, 2] | join('" + "-" * 30 + "') }}"}), context={"long": "x" * 90_000}
    )
    assert chat.said == ["x" * 90_000 + "1" + "-" * 30 + "2", "Done."]


def test_looking_into_a_large_value_costs_little_and_each_turn_starts_afresh():
    chat = Chat(scenario({"menu": {"message": "{{ context.list[7] }}" * 900 + A * 4}}), context=CONTEXT)
    for _ in range(5):
        assert chat.hear("repeat")["status"] == "active"
        assert chat.said == ["7" * 900 + "x" * 80_000]
