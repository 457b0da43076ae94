"""What a failing test says, and what accepting its new result makes of it."""

import pytest

from scenarist.dialog.checks.testing import accept, run_test, run_tests
from scenarist.dialog.editing.difference import difference
from tests.checks.building import DONE, intent, rule, scenario, when

AGE = {"age": {"label": "Age", "value_type": "integer"}}


def screening(name, expect, steps=(), slots=AGE, **node):
    ask = {"collect_slots": ["age"], "next_nodes": [rule(when("age", "at_least", 19))], "default_next": "other"} | node
    nodes = {"ask": ask, "done": DONE | {"label": "Approved"}, "other": DONE | {"label": "Refused"}}
    return scenario(nodes, slots, tests=[{"name": name, "steps": [{"text": "16", "expect": expect}, *steps]}])


def accepted(document):
    return accept(document.tests[0], run_tests(document)[0])


@pytest.mark.parametrize(
    ("name", "expect", "steps", "new_name"),
    [
        ("Age 16 → Approved", {"node": "done"}, [], "Age 16 → Refused"),
        ("Age 16 → Approved", {}, [{"text": "ok", "expect": {"node": "done"}}], "Age 16 → Refused"),
        ("Age 16 → Refused", {"slots": {"age": 17}}, [], "Age 16 → Refused"),
        ("a teenager is approved", {"node": "done"}, [], "Changed from “a teenager is approved” → Refused"),
        ("stores 17", {"slots": {"age": 17}}, [], "Changed from “stores 17” → Refused"),
        ("Changed from “x” → Approved", {"node": "done"}, [], "Changed from “x” → Refused"),
        ("a teenager is refused", {"node": "other", "says": ["Sorry"]}, [], "a teenager is refused"),
    ],
)
def test_an_accepted_test_claims_only_what_it_checks(name, expect, steps, new_name):
    test = accepted(document := screening(name, expect, steps))
    assert (test.name, run_test(document, test).passed) == (new_name, True)
    assert name == new_name or test.steps[-1].expect.node == "other"


def test_being_stuck_is_never_accepted_but_waiting_is():
    stuck = screening("refused", {"node": "other"}, default_next=None)
    assert accepted(stuck) == stuck.tests[0]
    for condition in (intent("go"), {"all": [intent("go"), when("age", "less_than", 19)]}):
        waiting = screening("16 → Refused", {"node": "other"}, default_next=None, next_nodes=[rule(condition)])
        assert accepted(waiting).name == "16 → Waits at ask"


def test_a_number_that_became_text_is_told_apart():
    document = screening("16", {"slots": {"age": 16}}, slots={"age": {"label": "Age"}})
    assert run_tests(document)[0].failures[0].message == "Step 1: Age should be the number 16, but is the text “16”."
    after = screening("16", {"slots": {"age": "16"}}, slots={"age": {"label": "Age"}})
    assert [(each.before, each.after) for each in difference(document, after, "en")] == [("16", '"16"')]


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        (True, "true"),
        (None, []),
        (["a"], "a"),
        ([1], ["1"]),
        ("x" * 200 + "a", "x" * 200 + "b"),
        ({"a": 1}, {"a": "1"}),
    ],
)
def test_no_failure_shows_two_values_alike(expected, actual):
    test = {"name": "", "steps": [{"advance_seconds": 0, "expect": {"context": {"x": expected}}}]}
    [failure] = run_tests(scenario({"done": DONE}, context={"x": actual}, tests=[test]))[0].failures
    wanted, got = failure.message.removeprefix("Step 1: x should be ").removesuffix(".").split(", but is ")
    assert wanted != got


def test_two_nodes_with_one_label_are_told_apart():
    document = screening("", {"node": "done"})
    document.nodes["done"] = document.nodes["other"]
    assert run_tests(document)[0].failures[0].message == "Step 1: The node should be “done”, but is “other”."
