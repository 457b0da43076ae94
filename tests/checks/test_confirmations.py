"""The proof that a confirmation shows what a changing call sends."""

import pytest

from scenarist.dialog.checks.proofs import prove
from scenarist.dialog.checks.testing import accept, run_test, run_tests
from scenarist.dialog.runtime.events import WebhookCalled
from tests.checks.building import rule, scenario, when

NUMBER = {"value_type": "integer", "min": 1, "max": 100}
TOTAL = {"type": "set", "field": "context.total", "expression": "slots.count * 15"}


def order(question, send, slots=None, call=None, keys=None, **nodes):
    webhook = {"type": "webhook", "endpoint": "shop", "send": {each: each for each in send}} | (call or {})
    nodes = {
        "ask": {"collect_slots": ["count", "door"], "actions": [TOTAL], "default_next": "confirm"},
        "confirm": {"collect_slots": ["ok"], "next_nodes": [rule(when("ok", "equals", "no"))], "default_next": "send"},
        "send": {"actions": [webhook], "default_next": "done"},
    } | nodes
    declared = {"count": NUMBER, "door": NUMBER, "ok": {"value_type": "yes_no", "question": question}} | (slots or {})
    return scenario(nodes, declared, **keys or {})


def unconfirmed(document):
    findings = prove(document)
    assert not [each for each in findings if each.code == "undecided"]
    return [each for each in findings if each.code == "unconfirmed_value"]


def test_a_value_that_was_never_shown_comes_with_a_conversation_that_sends_it():
    document = order("Order {{ slots.count }}?", ["slots.count", "slots.door"])
    [finding] = unconfirmed(document)
    assert (finding.severity, finding.node, list(finding.example)) == ("warning", "send", ["slots.door"])
    assert "“door” to “shop”, but the confirmation at “confirm” never showed it" in finding.message
    [call] = [each for each in run_test(document, finding.test).events if isinstance(each, WebhookCalled)]
    assert call.body["slots.door"] == finding.example["slots.door"]


@pytest.mark.parametrize(
    ("question", "send", "keys", "fields"),
    [
        ("{{ labels.count }} to {{ slots.door }}?", ["slots.count", "slots.door"], {}, []),
        ("{{ context.total }}?", ["context.total"], {}, []),
        ("{{ slots.count }}?", ["context.total"], {}, []),
        ("{{ context.total }}?", ["slots.count"], {}, ["slots.count"]),
        ("Sure?", ["context.total", "context.user", "system.now"], {}, ["context.total"]),
        ("Sure?", ["slots.door"], {"call": {"read_only": True}}, []),
        ("Sure?", ["slots.door"], {"slots": {"door": NUMBER | {"sensitive": True}}}, []),
        ("Do you have a dog?", ["slots.door", "slots.ok"], {}, []),
    ],
)
def test_what_counts_as_shown(question, send, keys, fields):
    assert [field for each in unconfirmed(order(question, send, **keys)) for field in each.example] == fields


@pytest.mark.parametrize(("limit", "count"), [(50, 1), (100, 0)])
def test_only_a_route_that_can_be_taken_counts(limit, count):
    skipping = [rule(when("count", "greater_than", limit), "confirm")]
    ask = {"collect_slots": ["count", "door"], "next_nodes": skipping, "default_next": "summary"}
    summary = {"message": "To {{ slots.door }}.", "default_next": "confirm"}
    found = unconfirmed(order("Sure?", ["slots.door"], ask=ask, summary=summary))
    assert [each.test.steps[0].slots["count"] > limit for each in found] == [True] * count


def test_a_kept_test_checks_the_calls_of_a_step_and_can_change_the_responses():
    steps = [
        {"slots": {"count": 1, "door": 2}, "expect": {"calls": ["shop"]}},
        {"text": "yes", "webhooks": {}, "expect": {"calls": ["shop"], "end_reason": "webhook_failed"}},
    ]
    document = order("Sure?", [], keys={"tests": [{"name": "t", "webhooks": {"shop": {}}, "steps": steps}]})
    [result] = run_tests(document)
    assert [each.message for each in result.failures] == ["Step 1: The list of calls should be “shop”, but is nothing."]
    assert accept(document.tests[0], result).steps[0].expect.calls == []
