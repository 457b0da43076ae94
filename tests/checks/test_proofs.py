import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings

from benchmarks.proofs import branching, menu
from scenarist.dialog.checks.gate import check, check_callers
from scenarist.dialog.checks.proofs import prove
from scenarist.dialog.checks.symbolic import explorer
from scenarist.dialog.checks.symbolic.solver import Budget
from scenarist.dialog.checks.testing import run_test
from scenarist.dialog.format.files import from_json, to_json
from scenarist.terminal.documents import load
from tests.checks.building import DONE, card, intent, rule, scenario, when
from tests.strategies import scenarios

N = {"n": {"label": "Guests", "value_type": "integer", "min": 1, "max": 40}}
OK = {"ok": {"value_type": "yes_no"}}
INTENTS = {"order": {"examples": ["I want to order"]}, "help": {"examples": ["help me please"]}}
STAY_FIRST = rule(when("system.node_turns", "equals", 1), None, action="stay")


def codes(document, library=None):
    return [(problem.code, problem.node) for problem in check(document, library)]


def only(document, code, library=None):
    [problem] = [each for each in check(document, library) if each.code == code]
    return problem


def deciding(*rules, slots=N, **more):
    return scenario(
        {"a": {"collect_slots": list(slots), "next_nodes": list(rules)} | more.pop("node", {})}, slots, **more
    )


def setting(field, **more):
    return {"type": "set", "field": field} | more


def last_turn(document, finding, library=None):
    return run_test(document, finding.test, library).turns[-1]


@pytest.mark.parametrize("path", sorted(Path("fixtures").glob("*.json")), ids=lambda path: path.stem)
def test_examples_have_no_problems(path):
    assert check(*load(path)) == []


def test_five_and_a_half_months_is_both_approved_and_rejected():
    data = card()
    data["slots"]["employment_months"] = {"label": "근무기간", "value_type": "number", "min": 0}
    problems = check(from_json(data))
    assert {(each.code, each.severity, each.node) for each in problems} == {
        ("overlap", "warning", "process_application")
    }
    assert [tuple(each.example.values()) for each in problems] == [
        ("standard", 2000, 5.5),
        ("gold", 3500, 5.5),
        ("platinum", 8000, 5.5),
    ]
    assert "근무기간 = 5.5" in problems[0].message


def test_platinum_applicant_has_nowhere_to_go_without_the_rule():
    data = card()
    del data["nodes"]["process_application"]["next_nodes"][3], data["translations"]
    [gap] = check(document := from_json(data), language="en")
    assert (gap.code, gap.severity, gap.node) == ("gap", "error", "process_application")
    assert list(gap.example.values()) == ["yes", "platinum", 8000, 6]
    assert "연소득 = 8,000" in gap.message
    turn = last_turn(document, gap)
    assert (turn["node"], turn["status"], turn["asking"]) == ("process_application", "active", None)


@pytest.mark.parametrize(
    ("slot", "conditions", "value"),
    [
        (N["n"], [("less_than", 5), ("greater_than", 5)], 5),
        ({"value_type": "number"}, [("at_most", 5), ("at_least", 6)], 5.5),
        ({"value_type": "date"}, [("less_than", "2030-01-31"), ("at_least", "2030-02-01")], "2030-01-31"),
        ({"value_type": "time"}, [("less_than", "12:00"), ("greater_than", "12:00")], "12:00"),
        ({"value_type": "enum", "values": ["a", "b", "3"]}, [("in", ["a"]), ("equals", 3)], "b"),
        ({"value_type": "postal_code"}, [("less_than", "63000"), ("greater_than", "63000")], "63000"),
        ({"pattern": r"[A-Z]{2}-\d{3}"}, [("equals", "AA-111"), ("contains", "9")], "BB-000"),
        (N["n"] | {"required": False}, [("at_least", 1)], None),
    ],
)
def test_gap_in_each_type(slot, conditions, value):
    document = deciding(*(rule(when("x", *each)) for each in conditions), slots={"x": slot})
    gap = only(document, "gap")
    assert gap.example == {"slots.x": value}
    assert last_turn(document, gap)["node"] == "a"


@pytest.mark.parametrize(
    ("slot", "conditions"),
    [
        (N["n"], [("at_most", 5), ("at_least", 6)]),
        (N["n"], [("at_most", 40)]),
        ({"value_type": "money"}, [("at_least", 0)]),
        ({"value_type": "money", "unit": 10000}, [("at_most", 1999), ("at_least", 2000)]),
        ({"value_type": "time"}, [("at_most", "11:59"), ("at_least", "12:00")]),
        ({"value_type": "yes_no"}, [("equals", "yes"), ("equals", "no")]),
        ({"value_type": "postal_code"}, [("less_than", "63000"), ("at_least", "63000")]),
    ],
)
def test_rules_that_cover_their_type(slot, conditions):
    assert codes(deciding(*(rule(when("x", *each)) for each in conditions), slots={"x": slot})) == []


def test_dates_against_today_and_each_other():
    slots = {"start": {"value_type": "date", "min": "today"}, "end": {"value_type": "date"}}
    ahead = rule(when("start", "at_least", value_of="system.today"))
    assert codes(deciding(ahead, slots={"start": slots["start"]})) == []
    rules = [rule(when("end", operator, value_of="slots.start")) for operator in ("greater_than", "less_than")]
    example = only(deciding(*rules, slots=slots), "gap").example
    assert example["slots.start"] == example["slots.end"]


def test_gap_in_opening_hours():
    rules = [rule(when("system.now", "less_than", "09:00")), rule(when("system.now", "at_least", "18:00"), "other")]
    assert only(scenario({"a": {"next_nodes": rules}}), "gap").example == {"system.now": "2026-01-05T12:00:00+00:00"}


def test_what_an_earlier_node_established_counts():
    nodes = {
        "a": {
            "collect_slots": ["n"],
            "next_nodes": [rule(when("n", "greater_than", 12), "other")],
            "default_next": "b",
        },
        "b": {"next_nodes": [rule(when("n", "greater_than", 20), "huge"), rule(when("n", "at_most", 12))]},
        "huge": DONE,
    }
    assert codes(scenario(nodes, N)) == [("unreachable", "huge"), ("shadowed", "b")]


def test_global_transition_takes_its_cases_first():
    document = deciding(
        rule(when("n", "at_most", 12)), global_transitions=[rule(when("n", "greater_than", 12), "other")]
    )
    assert codes(document) == []


@pytest.mark.parametrize(
    "condition", [when("context.seen", "is_empty"), when("context.fallback_exhausted", "not_empty")]
)
def test_opening_message_can_come_before_the_entry_node_moves_on(condition):
    nodes = {"a": {"actions": [setting("context.seen", value=1)], "default_next": "done"}}
    assert codes(scenario(nodes, global_transitions=[rule(condition, "other")])) == []


def test_value_given_early_is_not_a_dead_rule():
    nodes = {
        "a": {"collect_slots": ["ok"], "next_nodes": [rule(when("n", "not_empty"))], "default_next": "b"},
        "b": {"collect_slots": ["n"], "default_next": "done"},
    }
    assert codes(scenario(nodes, N | OK)) == []


def test_menu_that_waits_for_an_intent_has_no_gap():
    rules = [
        rule(when("context.vip", "equals", True), "other"),
        rule(intent("order"), "ask"),
        rule(intent("help"), "help"),
    ]
    nodes = {
        "menu": {"message": "What next?", "next_nodes": rules},
        "ask": {"collect_slots": ["n"], "next_nodes": [rule(when("n", "at_least", 1), "thanks")]},
        "thanks": {"message": "{{ slots.n }} it is.", "actions": [{"type": "goto", "target": "menu", "clear": ["n"]}]},
        "help": {"message": "Say order.", "default_next": "menu"},
    }
    assert codes(scenario(nodes, N, intents=INTENTS)) == []


def test_rule_for_help_does_not_hide_a_gap():
    document = deciding(rule(intent("help"), "other"), rule(when("n", "less_than", 40)), intents=INTENTS)
    assert only(document, "gap").example == {"slots.n": 40}


def test_gap_behind_a_menu_is_played_through_it():
    nodes = {
        "menu": {"next_nodes": [rule(intent("order"), "a")]},
        "a": {"collect_slots": ["n"], "next_nodes": [rule(when("n", "less_than", 40))]},
    }
    steps = only(scenario(nodes, N, intents=INTENTS), "gap").test.steps
    assert [(step.text, step.slots) for step in steps] == [("I want to order", {}), (None, {"n": 40})]


def test_overlap_needs_rules_of_which_neither_contains_the_other():
    ladder = [rule(when("n", "greater_than", 10)), rule(when("n", "greater_than", 5), "other")]
    assert codes(deciding(*ladder, node={"default_next": "done"})) == []
    both = only(deciding(rule(when("n", "at_least", 10)), rule(when("n", "at_most", 10), "other")), "overlap")
    assert both.example == {"slots.n": 10}
    assert codes(deciding(rule(when("n", "at_least", 10)), rule(when("n", "at_most", 10)))) == []


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ([rule(when("n", "at_least", 5), name="big"), rule(when("n", "at_least", 9))], "“big” comes first.*Guests = 9"),
        ([rule(when("n", "greater_than", 40))], "no allowed value"),
    ],
)
def test_shadowed_rule_is_told_why(rules, words):
    assert re.search(words, only(deciding(*rules, node={"default_next": "done"}), "shadowed").message)


def test_intent_rule_at_a_node_that_never_waits():
    nodes = {"a": {"default_next": "b"}, "b": {"next_nodes": [rule(intent("help"))], "default_next": "done"}}
    assert "before the user can reply" in only(scenario(nodes, intents=INTENTS), "shadowed").message


def skipping(node):
    """`n` is collected only after a yes."""
    nodes = {
        "a": {"collect_slots": ["ok"], "next_nodes": [rule(when("ok", "equals", "yes"), "b")], "default_next": "c"},
        "b": {"collect_slots": ["n"], "default_next": "c"},
        "c": {"default_next": "done"} | node,
    }
    return scenario(nodes, N | OK)


@pytest.mark.parametrize(
    "node",
    [
        {"message": "For {{ labels.n }}."},
        {"message": "{% if slots.ok == 'no' %}{{ slots.n }}{% endif %}"},
        {"actions": [setting("context.total", expression="slots.n * 2")]},
        {"next_nodes": [rule(when("n", "at_least", 5))]},
    ],
)
def test_slot_that_a_path_has_not_collected(node):
    [problem] = check(skipping(node))
    assert (problem.code, problem.node) == ("unset_slot", "c")
    assert problem.example == {"slots.n": None, "slots.ok": "no"}


@pytest.mark.parametrize(
    "node",
    [
        {"message": "{% if slots.n %}For {{ slots.n }}.{% endif %}"},
        {"message": "{% if slots.ok == 'yes' %}{{ slots.n }}{% else %}None{% endif %}"},
        {"message": "{{ slots.n | default(2) }} {{ slots.n or 2 }} {{ labels.n if slots.n is defined }}"},
        {"next_nodes": [rule(when("n", "is_empty")), rule(when("n", "at_least", 5))]},
        {"next_nodes": [rule({"all": [when("n", "at_least", 5), when("ok", "equals", "yes")]})]},
    ],
)
def test_guards_are_understood(node):
    assert codes(skipping(node)) == []


def retrying(**more):
    nodes = {
        "a": {"collect_slots": ["n"], "default_next": "b"},
        "b": {"next_nodes": [rule(when("n", "greater_than", 12), "a", **more)], "default_next": "c"},
        "c": {"message": "{{ slots.n }}", "next_nodes": [rule(when("n", "at_most", 12))]},
    }
    return scenario(nodes, N)


def test_going_back_without_clearing_is_a_loop():
    assert codes(retrying(clear=["n"])) == []
    [loop] = check(document := retrying())
    assert (loop.code, loop.severity, loop.node, loop.example) == ("loop", "error", "a", {"slots.n": 13})
    assert last_turn(document, loop)["end_reason"] == "step_limit"


def counting(*rules):
    nodes = {
        "start": {"actions": [setting("context.i", value=0)], "default_next": "a"},
        "a": {"actions": [setting("context.i", expression="context.i + 1")], "next_nodes": list(rules)},
    }
    return scenario(nodes)


def test_cycle_that_counts():
    again, out = rule(when("context.i", "less_than", 3), "a"), rule(when("context.i", "at_least", 3))
    assert codes(counting(again, out)) == []
    assert only(counting(again, rule(when("context.i", "greater_than", 3))), "gap").example == {"context.i": 3}
    assert ("loop", "a") in codes(counting(rule(when("context.i", "greater_than", 0), "a"), rule({"all": []})))


def test_what_cannot_be_settled_is_undecided_and_does_not_block():
    [problem] = check(counting(rule(when("context.i", "less_than", 30), "a"), rule(when("context.i", "at_least", 30))))
    assert (problem.code, problem.severity) == ("undecided", "warning")


def test_too_many_steps_in_one_turn():
    nodes = {f"n{index}": {"default_next": f"n{index + 1}"} for index in range(60)} | {"n60": DONE}
    problem = only(document := scenario(nodes), "step_limit")
    assert last_turn(document, problem)["end_reason"] == "step_limit"


def test_dead_end_that_only_the_conditions_make():
    nodes = {
        "a": {"collect_slots": ["n"], "next_nodes": [rule(when("n", "greater_than", 40))], "default_next": "b"},
        "b": {"next_nodes": [STAY_FIRST], "default_next": "a"},
    }
    assert ("dead_end", "a") in codes(scenario(nodes, N))


def test_values_that_actions_work_out():
    grade = setting("context.grade", expression="'big' if slots.n * 2 > 20 else 'small'")
    rules = [rule(when("context.grade", "equals", each)) for each in ("big", "small")]
    assert codes(deciding(*rules, node={"actions": [grade]})) == []
    document = deciding(rules[1], node={"actions": [grade]})
    assert last_turn(document, only(document, "gap"))["slots"]["n"] > 10


def test_product_of_two_slots():
    total = {"actions": [setting("context.total", expression="slots.n * slots.m")]}
    rules = [rule(when("context.total", operator, 35)) for operator in ("less_than", "greater_than")]
    assert only(deciding(*rules, slots=N | {"m": N["n"]}, node=total), "gap").example == {"context.total": 35}


def test_endpoint_may_answer_nothing():
    call = {"type": "webhook", "endpoint": "crm", "save": {"context.found": "result.found"}, "on_error": "other"}
    rules = [rule(when("context.found", "equals", each)) for each in (True, False)]
    gap = only(scenario({"a": {"actions": [call], "next_nodes": rules}}), "gap")
    assert (gap.example, gap.test.webhooks) == ({"context.found": None}, {"crm": {"result": {}}})
    rules.append(rule(when("context.found", "is_empty")))
    assert codes(scenario({"a": {"actions": [call], "next_nodes": rules}})) == []


def test_context_is_of_its_defaults_kind_and_a_fraction_does_not_block():
    def aged(limit, **more):
        rules = [rule(when("context.age", "at_most", 17)), rule(when("context.age", *limit))]
        return scenario({"a": {"next_nodes": rules}}, **more)

    assert only(aged(("greater_than", 17)), "gap").example == {"context.age": None}
    assert codes(aged(("greater_than", 17), context={"age": 30})) == []
    assert only(aged(("at_least", 18), context={"age": 30}), "undecided").example == {"context.age": 17.5}


def test_timer_leaves_before_the_slot_is_filled():
    nodes = {"a": {"collect_slots": ["n"], "default_next": "b", "timer": {"seconds": 60, "target": "b"}}}
    problem = only(scenario(nodes | {"b": DONE | {"message": "{{ slots.n }}"}}, N), "unset_slot")
    assert [step.advance_seconds for step in problem.test.steps] == [60]


def test_called_scenario_is_followed():
    verdict = setting("context.verified", expression="'pass' if slots.ok == 'yes' else 'fail'")
    library = {
        "id": scenario({"ask": {"collect_slots": ["ok"], "actions": [verdict], "terminal": True}}, OK, slug="id")
    }
    rules = [rule(when("context.verified", "equals", each)) for each in ("pass", "fail")]

    def caller(rules):
        return scenario({"a": {"actions": [{"type": "call", "scenario": "id"}], "next_nodes": rules}})

    assert codes(caller(rules), library) == []
    gap = only(caller(rules[:1]), "gap", library)
    assert (gap.example, gap.test.steps[0].slots) == ({"context.verified": "fail"}, {"ok": "no"})
    assert codes(caller(rules)) == [("undecided", "a")]


def test_starting_a_called_scenario_again_undoes_what_it_had_stored():
    notes = [setting(f"context.{each}", value=1, condition=when("ok", "equals", each)) for each in ("yes", "no")]
    nodes = {
        "ask": {"collect_slots": ["ok"], "actions": notes, "default_next": "more"},
        "more": {"collect_slots": ["n"], "terminal": True},
    }
    library = {"id": scenario(nodes, OK | N, slug="id")}
    rules = [rule(when(f"context.{each}", "is_empty")) for each in ("yes", "no")]
    actions = [setting("context.yes"), setting("context.no"), {"type": "call", "scenario": "id"}]
    document = scenario({"a": {"actions": actions, "next_nodes": rules}})
    assert codes(document, library) == []


def test_new_revision_may_not_leave_its_callers_stuck():
    def callee(verdict):
        return scenario({"a": {"actions": [setting("context.verified", value=verdict)], "terminal": True}}, slug="id")

    def caller(slug, other, **more):
        return scenario({"a": {"actions": [{"type": "call", "scenario": other}]} | more}, slug=slug)

    live = {
        "id": callee("pass"),
        "middle": caller("middle", "id", terminal=True),
        "top": caller("top", "middle", next_nodes=[rule(when("context.verified", "in", ["pass", "fail"]))]),
    }
    assert check_callers(callee("fail"), live) == []
    [problem] = check_callers(callee("maybe"), live)
    assert (problem.code, problem.severity) == ("breaks_caller", "error")
    assert re.search("“top”.*no rule applies when .*maybe", problem.message)
    assert check_callers(callee("unsure"), live | {"id": callee("maybe")}) == []  # it was stuck already


def test_handoff_can_come_back_either_way():
    node = {"actions": [{"type": "handoff"}], "next_nodes": [rule(when("context.handoff", "equals", "returned"))]}
    assert only(scenario({"a": node}), "gap").example == {"context.handoff": "timed_out"}


def test_faults_deep_in_a_scenario_with_millions_of_paths():
    data = to_json(branching(80))
    data["nodes"]["ask24"]["next_nodes"][2]["condition"]["operator"] = "less_than"
    data["nodes"]["ask1"]["next_nodes"][0]["condition"]["all"][1]["value"] = 98
    assert codes(from_json(data)) == [("gap", "ask24"), ("shadowed", "ask1")]


def test_faults_among_many_tasks_behind_a_menu():
    data = to_json(menu(100))
    data["nodes"]["task7"]["next_nodes"][1]["condition"]["value"] = ["b"]
    data["nodes"]["task12"]["next_nodes"][0]["condition"]["all"][1] |= {"operator": "less_than", "value": 0}
    assert sorted(codes(from_json(data))) == [("gap", "task12"), ("gap", "task7"), ("shadowed", "task12")]


def test_spent_budget_says_what_is_not_proven(monkeypatch):
    monkeypatch.setattr(explorer, "Budget", lambda: Budget(0))
    problems = check(from_json(card()), language="en")
    assert {each.code for each in problems} == {"undecided"}
    assert [each.node for each in problems if each.node] == ["process_application"]
    for claim in ("every conversation can finish", "no two rules overlap"):
        assert any(f"it is not proven that {claim}" in each.message for each in problems)


def test_many_doubts_do_not_hide_a_gap():
    def question(index):
        ways = [when(f"context.k{index}", "at_most", 1), when(f"context.k{index}", "at_least", 2)]
        return {"collect_slots": ["ok"], "next_nodes": [rule({"any": ways}, f"a{index + 1}")]}

    nodes = {f"a{index}": question(index) for index in range(26)}
    nodes["a26"] = {"collect_slots": ["n"], "next_nodes": [rule(when("n", "less_than", 40))]}
    found = codes(scenario(nodes, N | OK, context={f"k{index}": 1 for index in range(26)}))
    assert found == [("gap", "a26"), *(("undecided", f"a{index}") for index in range(26))]


def test_user_can_correct_a_value_that_an_action_filled_in():
    nodes = {
        "a": {"collect_slots": ["n"], "default_next": "b"},
        "b": {"actions": [setting("slots.n", value=2)], "default_next": "c"},
        "c": {"collect_slots": ["ok"], "next_nodes": [rule(when("n", "at_most", 39))]},
    }
    gap = only(document := scenario(nodes, N | OK), "gap")
    assert (gap.example, last_turn(document, gap)["node"]) == ({"slots.n": 40}, "c")
    nodes["a"]["collect_slots"] = []  # what no node collects, the user cannot change
    assert codes(scenario(nodes, N | OK)) == []


def test_threads_get_the_same_findings():
    document = retrying()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(prove, [document] * 8)) == [prove(document)] * 8


@settings(max_examples=30, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(scenarios())
def test_every_error_comes_with_its_example(document):
    assert all(finding.example is not None for finding in prove(document) if finding.severity == "error")


def test_a_scenario_that_calls_itself_without_waiting_is_a_loop():
    [problem] = check(scenario({"a": {"actions": [{"type": "call", "scenario": "s"}], "terminal": True}}))
    assert (problem.code, problem.node, problem.severity) == ("loop", "a", "error")


@pytest.mark.parametrize(("value", "code"), [("roof", "unknown_choice"), ("", "bad_value")])
def test_a_rule_on_a_value_that_cannot_be_is_refused_and_shadowed(value, code):
    rules = [rule(when("area", "equals", value), "other"), rule(when("area", "equals", "in"))]
    node = {"collect_slots": ["area"], "next_nodes": rules, "default_next": "done"}
    problems = check(scenario({"a": node}, {"area": {"value_type": "enum", "values": ["in", "out"]}}))
    assert {(code, "error"), ("shadowed", "warning")} <= {(each.code, each.severity) for each in problems}
