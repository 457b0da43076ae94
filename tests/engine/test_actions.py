import pytest

from scenarist.dialog.runtime.inputs import NotApplicable, OperatorInput, WebhookResult
from tests.engine.playing import DONE, NUMBER, Chat, rule, scenario, when


def test_actions_run_in_order_once_per_visit():
    count = {"type": "set", "field": "context.n", "expression": "(context.n | default(0)) + 1"}
    actions = [
        count,
        {"type": "say", "message": "Now {{ context.n }}."},
        count | {"condition": when("context.n", value=5)},
    ]
    chat = Chat(scenario({"start": {"message": "Hi.", "actions": actions}}))
    assert chat.said == ["Hi.", "Now 1."]
    assert (chat.hear("affirm")["context"], chat.said) == ({"n": 1}, ["Hi."])


@pytest.mark.parametrize(
    ("expression", "why"), [("1 / 0", "division by zero"), ("'a' * 2", "not a number"), ("101", "above the maximum")]
)
def test_a_failed_or_refused_expression_is_logged_and_stores_nothing(expression, why):
    actions = [
        {"type": "set", "field": "slots.a", "value": 1},
        {"type": "set", "field": "slots.a", "expression": expression},
    ]
    chat = Chat(scenario({"start": {"actions": actions}}, slots={"a": NUMBER}))
    assert chat.turn["slots"] == {"a": 1}
    assert why in chat.events[-2].actions[1].reason


def lookup(webhooks, **keys):
    call = {"type": "webhook", "endpoint": "orders", "send": {"id": "slots.a"}} | keys
    call["save"] = {"slots.total": "items.0.total", "context.state": "state"}
    nodes = {
        "ask": {"collect_slots": ["a"], "default_next": "look"},
        "look": {"message": "Found.", "actions": [call], "default_next": "done"},
        "done": DONE,
    }
    chat = Chat(scenario(nodes, slots={"a": NUMBER, "total": NUMBER}), context={"state": "old"}, webhooks=webhooks)
    chat.tell(a=7)
    return chat


def test_a_response_fills_fields_through_validation_and_an_absent_path_clears():
    chat = lookup({"orders": {"items": [{"total": "42"}]}})
    assert (chat.turn["slots"], chat.turn["context"]) == ({"a": 7, "total": 42}, {})
    assert lookup({"orders": {"items": [{"total": 999}]}}).turn["slots"] == {"a": 7}


def test_a_failed_webhook_takes_on_error_or_ends_the_session():
    assert lookup({}).ending == ("ended", "webhook_failed")
    assert lookup({}, on_error="done").said == ["Done."]


def test_one_webhook_action_never_runs_twice_in_a_turn():
    calls = []
    chat = lookup(lambda call: calls.append(call.body) or WebhookResult(failure="down"), on_error="look")
    assert (calls, chat.turn["status"]) == ([{"id": 7}], "active")
    assert "Found." not in chat.said
    chat.hear("affirm")
    assert len(calls) == 2


def waiting(timer):
    ask = {"collect_slots": ["a"], "timer": timer, "default_next": "done"}
    return Chat(scenario({"ask": ask, "done": DONE, "gone": DONE}, slots={"a": NUMBER}, idle_minutes=60))


def test_a_nudge_comes_once_after_silence_and_then_the_session_expires():
    chat = waiting({"seconds": 30, "message": "Still there?"})
    assert chat.advance(20) == []
    chat.hear("repeat")
    assert chat.advance(20) == []
    assert [(turn["messages"][0]["text"], turn["asking"]) for turn in chat.advance(1000)] == [("Still there?", "a")]
    assert [turn["end_reason"] for turn in chat.advance(3600)] == ["expired"]


def test_a_timer_waits_until_its_time_even_past_the_idle_limit():
    chat = waiting({"until": "system.now | add_days(1)", "target": "gone"})
    assert chat.advance(86_399) == []
    assert chat.advance(1)[0]["node"] == "gone"


def test_a_message_does_not_put_off_a_time_that_counts_from_now():
    chat = waiting({"until": "system.now | add_minutes(10)", "target": "gone"})
    assert chat.advance(599) == []
    chat.hear("repeat")
    assert [turn["node"] for turn in chat.advance(1)] == ["gone"]


def test_a_timer_follows_a_change_of_the_value_that_it_counts_with():
    wait = {"timer": {"until": "system.now | add_minutes(slots.a)", "target": "done"}}
    nodes = {"ask": {"collect_slots": ["a"], "default_next": "wait"}, "wait": wait, "done": DONE}
    chat = Chat(scenario(nodes, slots={"a": NUMBER}))
    chat.tell(a=10)
    chat.correct(a=1)
    assert [turn["node"] for turn in chat.advance(60)] == ["done"]


def test_a_timer_is_dropped_when_the_conversation_moves_on():
    chat = waiting({"seconds": 30, "target": "gone"})
    chat.tell(a=1)
    assert chat.advance(60) == []


def handed_off():
    asks = {"actions": [{"type": "handoff", "timeout_seconds": 60}], "default_next": "done"}
    asks["next_nodes"] = [rule(when("context.handoff", value="timed_out"), "nobody")]
    return Chat(scenario({"person": asks, "done": DONE, "nobody": DONE}))


def test_a_handoff_that_nobody_takes_goes_on():
    chat = handed_off()
    assert chat.send("cancel")["status"] == "handed_off"
    assert chat.advance(60)[0]["node"] == "nobody"


def test_only_the_operator_who_took_a_session_can_act_on_it():
    chat = handed_off()
    chat.run(OperatorInput("take", "first"))
    assert chat.advance(600) == []
    with pytest.raises(NotApplicable, match="taken"):
        chat.run(OperatorInput("take", "second"))
    assert chat.run(OperatorInput("reply", "first", "{{ 1 + 1 }}"))["messages"] == [
        {"text": "{{ 1 + 1 }}", "buttons": [], "from": "operator"}
    ]
    assert chat.run(OperatorInput("hand_back", "first"))["node"] == "done"


def test_timers_that_lead_to_one_another_do_not_keep_an_abandoned_session_alive():
    chat = waiting({"until": "system.now", "target": "ask"})
    assert (len(chat.advance(1)), chat.ending) == (51, ("ended", "expired"))
