from itertools import pairwise
from pathlib import Path

import pytest

from scenarist.dialog.checks.coverage import coverage_of
from scenarist.dialog.checks.generation import generate_tests
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.checks.symbolic.solver import Solver
from scenarist.dialog.checks.testing import run_tests
from scenarist.dialog.format.files import from_json, to_json
from scenarist.terminal.documents import load
from tests.checks.building import card, rule, scenario, when

EXAMPLES = [path for path in sorted(Path("fixtures").glob("*.json")) if '"nodes"' in path.read_text("utf-8")]


def keeping(document, rows):
    return from_json(to_json(document.model_copy(update={"tests": [row.test for row in rows]})))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_generated_tests_take_every_rule_and_can_be_kept(path):
    document, library = load(path)
    kept = keeping(document, generate_tests(document, library=library))
    results = run_tests(kept, library)
    coverage = coverage_of(kept, results)
    assert (coverage.rules, coverage.nodes) == (coverage.all_rules, coverage.all_nodes)
    assert check_structure(kept, library=library) == []
    assert all(result.passed for result in results)


def test_card_table_shows_both_sides_of_every_threshold():
    rows = generate_tests(from_json(card()))
    table = {(*(row.inputs.get(label) for label in ("카드 종류", "연소득", "근무기간")), row.outcome) for row in rows}
    for name, below, least in (
        ("일반카드", "1,999", "2,000"),
        ("골드카드", "3,499", "3,500"),
        ("플래티넘카드", "7,999", "8,000"),
    ):
        assert {
            (name, below, "6", "기준 미충족"),
            (name, least, "5", "기준 미충족"),
            (name, least, "6", "기준 충족"),
        } <= table


@pytest.mark.parametrize(("old", "new"), [(1999, 1998), (3499, 3500), (5, 4)])
def test_kept_tests_notice_a_moved_threshold(old, new):
    data = to_json(keeping(document := from_json(card()), generate_tests(document)))
    for each in data["nodes"]["process_application"]["next_nodes"][1:4]:
        for comparison in each["condition"]["all"]:
            comparison["value"] = new if comparison["value"] == old else comparison["value"]
    assert not all(result.passed for result in run_tests(from_json(data)))


@pytest.mark.parametrize(
    ("slot", "limit", "sides"),
    [
        ({"value_type": "integer"}, 5.5, ["5", "6"]),
        ({"value_type": "number"}, 5, ["4.9", "5"]),
        ({"value_type": "money"}, 100, ["99.99", "100"]),
        ({"value_type": "date"}, "2030-03-01", ["2030-02-28", "2030-03-01"]),
        ({"value_type": "time"}, "12:00", ["11:59", "12:00"]),
    ],
)
def test_sides_in_each_type(slot, limit, sides):
    node = {"collect_slots": ["x"], "next_nodes": [rule(when("x", "at_least", limit))], "default_next": "other"}
    rows = generate_tests(scenario({"a": node}, {"x": slot}))
    assert {row.inputs["x"]: row.outcome for row in rows} == dict(zip(sides, ["other", "done"], strict=True))


@pytest.mark.parametrize(("on_error", "outcome"), [("other", "other"), (None, "Ends at a")])
def test_each_endpoint_fails_once(on_error, outcome):
    calls = [{"type": "webhook", "endpoint": name, "on_error": on_error} for name in ("crm", "mail", "crm")]
    rows = generate_tests(document := scenario({"a": {"actions": calls, "default_next": "done"}}))
    assert [(row.inputs, list(row.test.webhooks), row.outcome) for row in rows] == [
        ({}, ["crm", "mail"], "done"),
        ({"crm": "fails"}, [], outcome),
        ({"mail": "fails"}, ["crm"], outcome),
    ]
    coverage = coverage_of(document, run_tests(keeping(document, rows)))
    assert coverage.nodes == coverage.all_nodes


def test_rule_that_cannot_fire_shows_in_coverage():
    node = {"collect_slots": ["x"], "next_nodes": [rule(when("x", "greater_than", 9), "other")], "default_next": "done"}
    document = scenario({"a": node}, {"x": {"value_type": "integer", "max": 9}})
    coverage = coverage_of(document, (row.result for row in generate_tests(document)))
    assert coverage.all_rules - coverage.rules == {("nodes", "a", "next_nodes", 0)}
    assert (coverage.nodes, coverage.edges) == ({"a", "done"}, {("a", "done")})


@pytest.mark.parametrize(
    ("slot", "operator", "limit", "moved"),
    [
        ({"value_type": "integer"}, "at_least", 19, 21),
        ({"value_type": "integer", "max": 40}, "at_least", 30, 32),
        ({"value_type": "integer", "min": 1}, "at_most", 8, 6),
        ({"value_type": "money"}, "greater_than", 2000, 2500),
        ({"value_type": "date"}, "at_least", "2030-03-01", "2030-03-08"),
        ({"value_type": "time"}, "less_than", "21:00", "20:30"),
    ],
)
def test_moving_a_limit_breaks_no_test_of_a_later_node(slot, operator, limit, moved):
    def screening(value):
        later = [rule({"all": [when("y", "at_least", 5), when("x", "not_empty")]})]
        nodes = {
            "a": {
                "collect_slots": ["x"],
                "next_nodes": [rule(when("x", operator, value), "b")],
                "default_next": "other",
            },
            "b": {"collect_slots": ["y"], "next_nodes": later, "default_next": "other"},
        }
        return scenario(nodes, {"x": slot, "y": {"value_type": "integer"}})

    rows = generate_tests(screening(limit))
    results = run_tests(keeping(screening(moved), rows))
    assert sum(row.rule[1] == "b" for row in rows) >= 2
    assert [row.rule[1] for row, result in zip(rows, results, strict=True) if not result.passed] == ["a"]


def test_a_conversation_that_falls_into_a_gap_is_marked():
    rules = [rule(when("x", "at_least", 10)), rule(when("x", "less_than", 9), "other")]
    rows = generate_tests(
        scenario({"a": {"collect_slots": ["x"], "next_nodes": rules}}, {"x": {"value_type": "integer"}})
    )
    assert [(row.inputs, row.outcome) for row in rows if row.result.is_stuck] == [
        ({"x": "9"}, "Stuck at a, where no rule applies")
    ]


@pytest.fixture
def queries(monkeypatch):
    asked, solve = [], Solver.solve
    monkeypatch.setattr(Solver, "solve", lambda solver, terms: asked.append(terms) or solve(solver, terms))
    return asked


def test_a_value_on_its_threshold_costs_no_queries_to_move(queries):
    nodes = {
        name: {"collect_slots": ["x"], "next_nodes": [rule(when("x", "at_least", least), to)], "default_next": "other"}
        for name, least, to in (("a", 10, "b"), ("b", 500, "done"))
    }
    rows = generate_tests(scenario(nodes, {"x": {"value_type": "integer"}}))
    assert [row.inputs["x"] for row in rows] == ["10", "9", "500", "499"]
    assert len(queries) <= 2 * len(rows)


def test_margins_that_a_slot_refuses_cost_no_queries(queries):
    """Every later test would pay for them again, and a long scenario would have no budget left for its rules."""

    def queries_for(bounds):
        queries.clear()
        nodes = {
            name: {
                "collect_slots": [name],
                "next_nodes": [rule(when(name, "at_least", 99), to)],
                "default_next": "other",
            }
            for name, to in pairwise([*"abcde", "done"])
        }
        assert len(generate_tests(scenario(nodes, dict.fromkeys(nodes, {"value_type": "integer"} | bounds)))) == 10
        return len(queries)

    assert queries_for({"max": 100}) <= queries_for({})
