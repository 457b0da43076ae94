"""A document past a limit opens, and gets a problem that names the limit."""

import pytest

from scenarist.dialog.checks import testing
from scenarist.dialog.checks.gate import check, check_for_publishing
from scenarist.dialog.checks.generation import generate_tests
from scenarist.dialog.checks.structure import can_run, check_structure
from scenarist.dialog.format.files import from_json
from tests.engine.playing import DONE, Chat, rule, scenario, when

RULE, STAY = rule(when("context.n", value=1), "done"), {"type": "stay"}


def having(node, count=1, **keys):
    return scenario({f"n{index}": node | {"default_next": "done"} for index in range(count)} | {"done": DONE}, **keys)


@pytest.mark.parametrize(
    ("document", "path", "words"),
    [
        (having({"next_nodes": [RULE] * 20_000}), "$.nodes.n0.next_nodes", "20,000 rules here, and the limit is 500"),
        (having({"next_nodes": [RULE] * 500}, 21), "$", "10,500 rules in all"),
        (having({}, global_transitions=[RULE] * 501), "$.global_transitions", "501 rules"),
        (having({"actions": [STAY] * 201}), "$.nodes.n0.actions", "201 actions"),
        (having({"next_nodes": [rule(when("context.n", "in", [1] * 5001), "done")]}), "$.nodes.n0.next_nodes", "5,001"),
        (having({"label": "x" * 1001}), "$.nodes.n0.label", "1,001 characters"),
        (having({"message": "{{ 1 }}" * 2000}, 40), "$", "in templates"),
        (having({}, slots={"s": {"value_type": "enum", "values": ["a"] * 2001}}), "$.slots.s.values", "2,001 choices"),
        (having({}, intents={"i": {"examples": ["a"] * 2001}}), "$.intents.i.examples", "2,001 examples"),
        (having({}, tests=[{"name": "t", "steps": []}] * 5001), "$.tests", "5,001 tests"),
        (having({}, context={"a": "x" * 500_000}), "$.context", "bytes of context"),
        ({"slug": "desk", "scenarios": [{"scenario": "a"}] * 501}, "$.scenarios", "501 scenarios"),
    ],
)
def test_too_much_is_refused(document, path, words):
    problems = check_for_publishing(from_json(document), {})
    assert {each.code for each in problems} == {"too_many"}
    assert not can_run(problems)
    assert problems[0].json_path == path
    assert words in problems[0].message


def test_a_revision_that_was_published_past_a_limit_still_runs():
    assert Chat(having({"next_nodes": [RULE] * 20_000})).said == ["Done."]


def setting(*expressions):
    actions = [{"type": "set", "field": "context.n", "expression": each} for each in expressions]
    return from_json(having({"actions": actions, "next_nodes": [RULE]}))


@pytest.mark.parametrize("literal", ["9" * 4000, "9" * 5000, "0x" + "f" * 9000, "1e999", r"'\ud800'"], ids=len)
def test_a_literal_that_cannot_be_held_is_a_problem(literal):
    problems = check_for_publishing(setting(f"{literal} * {literal}"), {})
    assert [each.code for each in problems] == ["bad_expression"]
    assert not can_run(problems)
    assert [each.code for each in check(from_json(having({"message": f"{{{{ {literal} }}}}"})))] == ["bad_template"]


@pytest.mark.parametrize("start", ["9007199254740992", "1e-300", "1.1"])
def test_a_constant_that_grows_without_end_does_not_break_the_proofs(start):
    problems = check_for_publishing(setting(start, *["context.n * context.n"] * 60), {})
    assert all(each.severity == "warning" for each in problems)


@pytest.mark.parametrize(
    ("keys", "codes"), [({"idle_minutes": 5}, ["outlasts_idle"]), ({"idle_minutes": 3000}, []), ({}, [])]
)
def test_a_timer_that_outlasts_the_authors_idle_limit_is_pointed_out(keys, codes):
    document = from_json(having({"timer": {"seconds": 2 * 86400, "message": "Hello?"}}, **keys))
    assert [each.code for each in check_structure(document)] == codes


def test_a_formula_too_large_to_build_is_undecided():
    nodes = {f"n{index}": {"message": "Hi.", "default_next": f"n{index + 1}"} for index in range(500)}
    rules = [rule(when("context.n", value=index), "done") for index in range(500)]
    document = from_json(scenario(nodes | {"n500": DONE, "done": DONE}, global_transitions=rules))
    assert {each.code for each in check(document)} == {"undecided"}
    assert generate_tests(document) == []


def test_tests_that_log_too_much_fail_and_lose_no_step(monkeypatch):
    monkeypatch.setattr(testing, "MAX_RECORDED", 100_000)
    tests = [{"name": "t", "steps": [{"text": "say that again"}] * 3}] * 3
    document = from_json(scenario({"menu": {"message": "x" * 19_000}}, tests=tests))
    results = testing.run_tests(document)
    assert [[failure.key for failure in each.failures] for each in results] == [[], ["size"], ["size"]]
    assert testing.accept(document.tests[1], results[1]) == document.tests[1]
