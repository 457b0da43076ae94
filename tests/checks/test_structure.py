import re
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings

from scenarist.dialog.checks.structure import can_run, check_structure
from scenarist.dialog.format.files import from_json
from tests.checks.building import DONE, card, intent, rule, scenario, when
from tests.strategies import scenarios

SLOTS = {
    "n": {"label": "Guests", "value_type": "integer", "max": 9},
    "day": {"value_type": "date"},
    "area": {"value_type": "enum", "values": ["inside", "outside"]},
    "ok": {"value_type": "yes_no"},
}
SEEDED = settings(
    max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


def found(document, **options):
    return {(problem.code, problem.json_path) for problem in check_structure(document, **options)}


def with_node(node, **more):
    return scenario({"a": {"default_next": "done"} | node}, SLOTS, **more)


def test_card_has_no_problems():
    assert check_structure(from_json(card())) == []


@pytest.mark.parametrize(
    ("condition", "code", "key"),
    [
        (when("gusts", "equals", 1), "unknown_slot", "field"),
        (when("system.time", "equals", 1), "unknown_field", "field"),
        (when("context.order.total", "equals", 1), "unknown_field", "field"),
        (when("n", "equals", "many"), "bad_value", "value"),
        (when("n", "equals"), "bad_value", "value"),
        (when("n", "equals", [1]), "bad_value", "value"),
        (when("n", "in", 1), "bad_value", "value"),
        (when("n", "contains", 1), "bad_operator", "operator"),
        (when("n", "at_least", value_of="slots.day"), "bad_value", "value_of"),
        (when("day", "at_least", "today"), "bad_value", "value"),
        (when("day", "equals", "2030-02-30"), "bad_value", "value"),
        (when("area", "greater_than", "inside"), "bad_operator", "operator"),
        (when("area", "in", ["inside", "outsid"]), "unknown_choice", "value"),
        (when("ok", "equals", True), "unknown_choice", "value"),
        (when("context.tier", "at_least", "gold"), "bad_value", "value"),
        (intent("help"), "unknown_intent", "value"),
    ],
)
def test_comparison_that_makes_no_sense(condition, code, key):
    document = with_node({"next_nodes": [rule({"any": [{"not": condition}]})]})
    assert found(document) == {(code, f"$.nodes.a.next_nodes[0].condition.any[0].not.{key}")}


@pytest.mark.parametrize(
    "condition",
    [
        when("n", "at_least", "5"),
        when("day", "less_than", value_of="system.today"),
        when("system.now", "at_least", "18:00"),
        when("area", "in", value_of="context.open_areas"),
        when("context.vip", "equals", True),
        intent("user_wants_to_end"),
    ],
)
def test_comparison_that_does(condition):
    assert found(with_node({"next_nodes": [rule(condition)]})) == set()


@pytest.mark.parametrize(
    ("node", "code", "path"),
    [
        ({"next_nodes": [rule(when("n", "not_empty"), "gone")]}, "unknown_node", "next_nodes[0].target"),
        ({"next_nodes": [rule(when("n", "not_empty"), None)]}, "bad_rule", "next_nodes[0]"),
        ({"next_nodes": [rule(when("n", "not_empty"), action="end")]}, "bad_rule", "next_nodes[0]"),
        ({"next_nodes": [rule(when("n", "not_empty"), clear=["x"])]}, "unknown_slot", "next_nodes[0].clear[0]"),
        ({"collect_slots": ["n", "n"]}, "listed_twice", "collect_slots[1]"),
        ({"message": "{{ slots.n"}, "bad_template", "message"),
        ({"message": "{% for a in b %}{% endfor %}"}, "bad_template", "message"),
        ({"message": "{{ labels.gone }}"}, "unknown_slot", "message"),
        ({"timer": {"message": "Hello?"}}, "bad_timer", "timer"),
        ({"timer": {"seconds": 5}}, "bad_timer", "timer"),
        ({"timer": {"until": "1 +", "target": "done"}}, "bad_expression", "timer.until"),
        ({"actions": [{"type": "set", "field": "slots.n", "value": 10}]}, "bad_value", "actions[0].value"),
        ({"actions": [{"type": "set", "field": "system.now"}]}, "unknown_field", "actions[0].field"),
        ({"actions": [{"type": "webhook", "endpoint": "e", "on_error": "x"}]}, "unknown_node", "actions[0].on_error"),
    ],
)
def test_node_that_makes_no_sense(node, code, path):
    assert found(with_node(node)) == {(code, f"$.nodes.a.{path}")}


@pytest.mark.parametrize(
    ("slot", "code", "key"),
    [
        ({"pattern": "(?=a)"}, "bad_pattern", "pattern"),
        ({"value_type": "integer", "min": 1.2, "max": 1.8}, "bad_bound", "min"),
        ({"value_type": "date", "max": 5}, "bad_bound", "max"),
        ({"value_type": "time", "min": "25:00"}, "bad_bound", "min"),
        ({"value_type": "duration", "unit": 7}, "bad_unit", "unit"),
        ({"value_type": "phone", "region": "UK"}, "bad_region", "region"),
        ({"value_type": "enum"}, "bad_choices", "values"),
        ({"value_type": "enum", "values": ["a", {"value": "a"}]}, "listed_twice", "values[1]"),
        ({"values": ["a"]}, "ignored_setting", "values"),
    ],
)
def test_slot_that_makes_no_sense(slot, code, key):
    assert found(scenario({"a": DONE}, {"x": slot})) == {(code, f"$.slots.x.{key}")}


def test_every_problem_comes_at_once_in_either_language():
    test = {"name": "t", "now": "soon", "steps": [{"expect": {"node": "dnoe", "slots": {"m": 1}}}]}
    document = with_node({"message": "{{ slots.n | rund }}"}, timezone="../x", phrases={"asc": ""}, tests=[test])
    english, korean = check_structure(document), check_structure(document, "ko")
    assert [problem.code for problem in english] == [
        "bad_timezone",
        "unknown_phrase",
        "bad_template",
        "bad_test",
        "bad_test",
        "unknown_node",
        "unknown_slot",
    ]
    assert "Did you mean “round”?" in english[2].message
    assert [problem.path for problem in korean] == [problem.path for problem in english]
    assert all(re.search("[가-힣]", problem.message) for problem in korean)


def test_messages_use_labels():
    [problem] = check_structure(with_node({"next_nodes": [rule(when("n", "equals", "many"))]}))
    assert "“Guests”" in problem.message


def test_unreachable_node_is_a_warning():
    [problem] = check_structure(scenario({"a": DONE, "b": {}}))
    assert (problem.code, problem.node, problem.severity) == ("unreachable", "b", "warning")


def test_dead_end_is_reported_where_it_is_even_if_the_user_could_cancel():
    data = card()
    del data["nodes"]["completion_rejected"]["terminal"]
    assert found(from_json(data)) == {("dead_end", "$.nodes.completion_rejected")}


def test_menu_needs_a_way_out():
    nodes = {"menu": {"next_nodes": [rule(intent("hours"), "hours")]}, "hours": {"default_next": "menu"}}
    intents = {"hours": {"examples": ["when are you open"]}}
    problems = check_structure(scenario(nodes, intents=intents))
    assert [(problem.code, problem.node) for problem in problems] == [("dead_end", "menu")]
    assert can_run(problems)
    assert found(scenario(nodes, intents=intents, global_transitions=[rule(intent("user_wants_to_end"))])) == set()


def test_a_node_that_only_answers_questions_is_a_whole_scenario():
    intents = {"hours": {"examples": ["when are you open"], "answer": "Nine to five."}}
    assert found(scenario({"a": {}}, intents=intents)) == set()
    assert found(scenario({"a": {}}, global_transitions=[rule(intent("user_wants_to_end"))])) == set()
    assert found(scenario({"a": {}})) == {("dead_end", "$.nodes.a")}


def test_an_entry_that_has_lost_its_way_on_is_a_dead_end_even_with_side_questions():
    data = card()
    data["nodes"][data["entry_node"]] = {"message": "Hello."}
    assert ("dead_end", f"$.nodes.{data['entry_node']}") in found(from_json(data))


def test_named_scenarios_are_looked_up_only_in_a_library():
    caller = with_node({"actions": [{"type": "call", "scenario": "pay"}]})
    assistant = from_json({"slug": "desk", "scenarios": [{"scenario": "pay", "examples": ["pay"]}]})
    assert found(caller) == found(assistant) == found(assistant, library={"pay": caller}) == set()
    assert found(caller, library={}) == {("unknown_scenario", "$.nodes.a.actions[0].scenario")}
    assert found(assistant, library={}) == {("unknown_scenario", "$.scenarios[0].scenario")}


@SEEDED
@given(scenarios())
def test_generated_scenarios_can_run(document):
    assert can_run(problems := check_structure(document)), problems


@SEEDED
@given(scenarios(careless=True))
def test_any_draft_can_be_checked_in_both_languages(document):
    assert found(document, language="en") == found(document, language="ko")


def test_z3_is_not_loaded():
    code = "import sys, scenarist.dialog.checks.structure; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_problems_come_in_the_order_of_the_document():
    broken = {"message": "{{", "next_nodes": [rule(when("n", "equals", "many"), "gone")], "timer": {"target": "done"}}
    problems = check_structure(scenario({"z": broken | {"default_next": "a"}, "a": broken}, SLOTS))
    places = ["message", "next_nodes[0].condition.value", "next_nodes[0].target", "timer"]
    assert [each.json_path for each in problems] == [f"$.nodes.{node}.{place}" for node in "za" for place in places]
