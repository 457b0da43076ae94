"""What shops, hotels and clinics write: prices, dates, live choices and counters, with a way back."""

import pytest

from scenarist.dialog.checks.coverage import coverage_of
from scenarist.dialog.checks.gate import check
from scenarist.dialog.checks.generation import generate_tests
from scenarist.dialog.checks.testing import run_test
from tests.checks.building import rule, scenario, when

TOTAL = "choices.order | total('price')"
DAY = {"value_type": "date", "min": "today"}
NIGHTS = "((slots.arrive | minutes_until(slots.leave)) / 1440) | round"


def menu(*prices, **more):
    choices = [{"value": f"item{index}", "data": {"price": price}} for index, price in enumerate(prices)]
    return {"value_type": "enum", "values": choices} | more


def ordering(slots, rules, expression=None, **more):
    """Asks for the slots, works out `context.x`, decides, and starts again after a no."""
    actions = [{"type": "set", "field": "context.x", "expression": expression}] if expression else []
    back = rule(when("ok", "equals", "no"), "ask", clear=list(slots))
    nodes = {
        "ask": {"collect_slots": list(slots), "actions": actions, "next_nodes": rules},
        "confirm": {"collect_slots": ["ok"], "next_nodes": [back], "default_next": "done"},
    }
    return scenario(nodes, slots | {"ok": {"value_type": "yes_no"}}, **more)


def parted(field, below, above):
    return [rule(when(field, "less_than", below), "other"), rule(when(field, "at_least", above), "confirm")]


def codes(document):
    return [problem.code for problem in check(document)]


def untested(document, library=None):
    coverage = coverage_of(document, (row.result for row in generate_tests(document, library=library)))
    return coverage.all_rules - coverage.rules


LIST = {"many": True, "quantities": True}
LIVE = {"value_type": "enum", "values_from": "menu"}
WORKED_OUT = {
    "nights": ({"arrive": DAY, "leave": DAY}, NIGHTS),
    "price by the month": (
        {"plan": menu(29, 49), "months": {"value_type": "integer", "min": 1, "max": 24}},
        "choices.plan.price * slots.months",
    ),
    "price by the night": ({"room": menu(20, 35), "arrive": DAY, "leave": DAY}, f"choices.room.price * ({NIGHTS})"),
    "tax": ({"order": menu(6.5, 7.25, 4, 22, 2.8, **LIST)}, f"(({TOTAL}) * 1.08) | round(2)"),
    "long menu": ({"order": menu(*(index / 2 + 2 for index in range(45)), **LIST)}, TOTAL),
}


@pytest.mark.parametrize(("slots", "expression"), WORKED_OUT.values(), ids=WORKED_OUT)
def test_limits_on_what_is_worked_out_are_decided(slots, expression):
    assert codes(ordering(slots, parted("context.x", 50, 50), expression)) == []
    [gap] = check(ordering(slots, parted("context.x", 50, 80), expression))
    assert gap.code == "gap"
    assert 50 <= gap.example["context.x"] < 80


def test_a_stay_has_whole_nights():
    rules = [rule(when("leave", "at_most", value_of="slots.arrive"), "other")]
    rules += [rule(when("context.x", "at_least", 1), "confirm")]
    assert codes(ordering({"arrive": DAY, "leave": DAY}, rules, NIGHTS)) == []


@pytest.mark.parametrize(
    ("slots", "field", "expression"),
    [
        ({"order": LIVE | LIST}, TOTAL, None),
        ({"order": LIVE | LIST}, "choices.order | total('quantity')", None),
        ({"order": LIVE | {"many": True}}, "slots.order | length", None),
        ({"order": {"many": True}}, "slots.order | length", None),
        ({"order": menu(*range(1, 30), many=True)}, "slots.order | length", None),
        ({"order": LIVE}, "context.x", "choices.order.price"),
        ({"order": {"value_type": "integer", "values_from": "menu"}}, "order", None),
    ],
)
def test_examples_have_the_choices_that_their_rules_need(slots, field, expression):
    document = ordering(slots, parted(field, 10, 11), expression)
    assert [list(each.example.values()) for each in check(document) if each.code == "gap"] == [[10]]
    assert not untested(document)


def test_a_total_that_no_order_comes_to_is_tested_nearby():
    rows = generate_tests(ordering({"order": menu(5, **LIST)}, parted(TOTAL, 100, 100)))
    below, at = (int(*row.inputs.values()) for row in rows if row.rule[1] == "ask")
    assert (below, at) in ((90, 100), (95, 100))


def test_a_rule_whose_threshold_ends_in_a_gap_still_gets_a_test():
    assert not untested(ordering({"order": menu(5, **LIST)}, parted(TOTAL, 10, 20)))


def test_a_total_of_plain_words_is_empty():
    [gap] = check(ordering({"order": menu(2, 5, many=True)}, parted("slots.order | total('quantity')", 2, 2)))
    assert (gap.code, *gap.example.values()) == ("gap", None)


def test_what_an_order_contains_does_not_overlap_its_total():
    rules = [rule(when("order", "contains", "item0")), *parted(TOTAL, 10, 10)]
    assert codes(ordering({"order": menu(2, 5, **LIST)}, rules)) == []


def test_a_code_in_any_case_gets_a_test():
    rules = [rule(when("context.x", "equals", "STAFF"), "other"), rule(when("context.x", "not_empty"), "confirm")]
    document = ordering({"code": {}}, rules, "slots.code | upper")
    assert (codes(document), untested(document)) == ([], set())


@pytest.mark.parametrize(
    ("slot", "condition", "expression", "advice"),
    [
        ({}, when("extra", "equals", "WELCOME"), None, None),
        (menu(3, many=True), when("slots.extra | length", "at_least", 1), None, None),
        (menu(3, many=True), when("context.x", "less_than", 1), "choices.extra | total('price')", None),
        ({"value_type": "money"}, when("extra", "less_than", 5), None, "add “is empty” or “has a value”"),
        ({"value_type": "money"}, when("context.x", "less_than", 5), "slots.extra + 1", "slots.extra | default(0)"),
    ],
)
def test_skipping_an_optional_slot_is_a_fault_only_where_it_surprises(slot, condition, expression, advice):
    rules = [rule(condition, "other"), rule({"all": []}, "confirm")]
    problems = check(ordering({"extra": slot | {"required": False}}, rules, expression))
    messages = [each.message for each in problems if each.code != "empty_group"]
    assert ["people may skip" in each and advice in each for each in messages] == [True] * bool(advice)


def quiz(least_to_pass):
    def add(field, **more):
        return {"type": "set", "field": field, "expression": f"{field} + 1"} | more

    marks = [rule(when("context.score", "at_least", least_to_pass)), rule(when("context.score", "at_most", 7), "other")]
    nodes = {
        "ask": {
            "collect_slots": ["n"],
            "actions": [add("context.round"), add("context.score", condition=when("n", "equals", 1))],
            "next_nodes": [rule(when("context.round", "less_than", 10), "ask", clear=["n"])],
            "default_next": "mark",
        },
        "mark": {"next_nodes": marks},
    }
    return scenario(nodes, {"n": {"value_type": "integer"}}, context={"round": 0, "score": 0})


def test_a_score_over_ten_rounds():
    assert codes(quiz(8)) == []
    [gap] = check(quiz(9))
    assert (gap.code, gap.example) == ("gap", {"context.score": 8})


def test_a_counter_keeps_its_default_when_the_user_starts_again():
    actions = [
        {"type": "webhook", "endpoint": "pin"},
        {"type": "set", "field": "context.n", "expression": "context.n + 1"},
    ]
    rules = [rule(when("context.n", "at_least", 3)), rule(when("context.n", "less_than", 3), "a", clear=["pin"])]
    nodes = {"a": {"collect_slots": ["pin"], "actions": actions, "next_nodes": rules}}
    assert codes(scenario(nodes, {"pin": {}}, context={"n": 0})) == []


def looking_up(on_error="other", **way_back):
    call = {
        "type": "webhook",
        "endpoint": "times",
        "method": "GET",
        "save": {"context.free": "x"},
        "on_error": on_error,
    }
    rules = [rule(when("context.free", "is_empty"), "a", **way_back)]
    node = {"collect_slots": ["day"], "actions": [call], "next_nodes": rules, "default_next": "done"}
    return scenario({"a": node}, {"day": DAY})


def test_going_back_to_a_call_without_asking_again():
    [problem] = check(document := looking_up())
    assert (problem.code, problem.severity, problem.example) == ("repeated_call", "warning", {"context.free": None})
    assert "didn't go through" in run_test(document, problem.test).turns[-1]["messages"][-1]["text"]
    assert codes(looking_up(clear=["day"])) == codes(looking_up(on_error="a", clear=["day"])) == []


def test_a_card_number_need_not_be_shown():
    pay = {"type": "webhook", "endpoint": "pay", "send": {"card": "slots.card"}}
    nodes = {
        "a": {"collect_slots": ["card", "ok"], "next_nodes": [rule(when("ok", "equals", "no"))], "default_next": "b"},
        "b": {"actions": [pay], "terminal": True},
    }
    assert codes(scenario(nodes, {"card": {"value_type": "card_number"}, "ok": {"value_type": "yes_no"}})) == []


def test_a_called_scenario_may_name_its_nodes_as_the_caller_does():
    def asking(slot, **more):
        return {"collect_slots": [slot], "next_nodes": [rule(when(slot, "at_least", 5), "b")]} | more

    number = {"value_type": "integer"}
    called = scenario({"a": asking("y", terminal=True), "b": {"terminal": True}}, {"y": number}, slug="pay")
    nodes = {
        "a": asking("x", default_next="other"),
        "b": {"actions": [{"type": "call", "scenario": "pay"}], "default_next": "done"},
    }
    rows = generate_tests(scenario(nodes, {"x": number}), library={"pay": called})
    assert [(row.outcome, row.test.steps[-1].expect.asking) for row in rows] == [
        ("Waits at pay / a", "y"),
        ("other", ""),
        ("done", ""),
    ]
