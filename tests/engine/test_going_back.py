"""Going back undoes what actions stored, keeps the answers that still fit, and does not say things twice."""

import msgspec
import pytest

from scenarist.dialog.runtime.events import StatementUpdated
from scenarist.dialog.runtime.inputs import OperatorInput
from tests.engine.playing import DONE, NUMBER, YES_NO, Chat, rule, scenario, when

SLOTS = {
    "count": NUMBER,
    "b": NUMBER,
    "c": NUMBER,
    "coupon": NUMBER | {"required": False},
    "ok": YES_NO | {"question": "That is {{ context.total }}. Order?"},
    "pick": {"value_type": "enum", "values_from": "free", "label": "Class"},
}


def add(expression, field="context.total"):
    return {"type": "set", "field": field, "expression": f"{field} + {expression}"}


def row(*others, slots=None, keys=None, **nodes):
    """The nodes in order, and then a confirmation."""
    nodes["confirm"] = {"collect_slots": ["ok"]} | nodes.pop("confirm", {})
    linked = {name: {"default_next": to} | nodes[name] for name, to in zip(nodes, [*nodes, "done"][1:], strict=True)}
    document = scenario(linked | {"done": DONE}, slots=SLOTS | (slots or {}), context={"total": 0}) | (keys or {})
    return Chat(document, *others)


def tickets(**more):
    return row(ask={"message": "Hello.", "collect_slots": ["count"], "actions": [add("15 * slots.count")]}, **more)


def test_a_total_is_worked_out_afresh_and_nothing_is_said_twice():
    chat = tickets(thanks={"message": "Thanks."}, price={"message": "Price: {{ context.total }}."})
    chat.tell(count=2)
    assert chat.correct(count=1)["context"] == {"total": 15}
    assert chat.said == ["count is now 1.", "Price: 15.", "That is 15. Order?"]


def test_a_restart_undoes_what_actions_stored():
    chat = tickets()
    chat.tell(count=2)
    chat.hear("restart")
    assert chat.tell(count=1)["context"] == {"total": 15}


def test_later_answers_and_menus_are_not_asked_again_and_the_log_shows_only_what_changed():
    menu = {"message": "Ready?", "next_nodes": [rule(when("system.node_turns", value=1), action="stay")]}
    chat = tickets(menu=menu, more={"message": "A few more.", "collect_slots": ["b", "coupon"]})
    for reply in ({"slots": {"count": 2}}, {"act": "affirm"}, {"slots": {"b": 7}}, {"act": "skip"}):
        chat.hear(**reply)
    assert chat.correct(count=1)["slots"] == {"count": 1, "b": 7}
    assert chat.said == ["count is now 1.", "That is 15. Order?"]
    changed = {field for event in chat.events if isinstance(event, StatementUpdated) for field in event.changes}
    assert changed == {"slots.count", "context.total"}


def test_a_slot_that_was_skipped_can_be_given_later():
    chat = row(ask={"collect_slots": ["coupon"], "actions": [add("100 - (slots.coupon | default(0))")]})
    chat.hear("skip")
    assert chat.tell(coupon=10)["context"] == {"total": 90}


def test_answers_from_a_branch_that_is_left_are_dropped():
    gate = {"collect_slots": ["count"], "next_nodes": [rule(when("slots.count", value=0), "last")]}
    chat = row(ask=gate, address={"collect_slots": ["b"]}, last={"collect_slots": ["c"]})
    for name in ("count", "b", "c"):
        chat.tell(**{name: 1})
    assert chat.correct(count=0)["slots"] == {"count": 0, "c": 1}


def classes(offers="['a', 'b'] if slots.count else ['b', 'c']", **more):
    listing = {"type": "set", "field": "context.free", "expression": offers}
    return row(ask={"collect_slots": ["count"], "actions": [listing]}, pick={"collect_slots": ["pick", "b"]}, **more)


def test_a_choice_that_is_no_longer_offered_is_asked_again_and_the_others_wait():
    chat = classes()
    chat.tell(count=1)
    chat.tell(pick="a")
    chat.tell(b=7)
    turn = chat.correct(count=0)
    assert chat.said[1:] == ["Class: your earlier answer is no longer possible.", "Please tell me the class."]
    assert (turn["slots"], [each["label"] for each in turn["messages"][-1]["buttons"]]) == (
        {"count": 0, "b": 7},
        ["b", "c"],
    )
    assert (chat.tell(pick="c")["slots"], chat.where) == ({"count": 0, "pick": "c", "b": 7}, ("confirm", "ok"))


def test_a_correction_of_what_an_action_filled_in_is_kept():
    fills = {"type": "set", "field": "slots.b", "value": 3}
    chat = tickets(fill={"actions": [fills, add("slots.b")]}, unused={"collect_slots": ["b"]})
    chat.tell(count=2)
    assert chat.correct(b=4)["context"] == {"total": 34}
    assert (chat.correct(count=1)["context"], chat.turn["slots"]["b"]) == ({"total": 19}, 4)


def test_a_called_scenario_is_undone_and_does_not_ask_again():
    inner = {"message": "Inside.", "collect_slots": ["c"], "actions": [add("slots.c")], "terminal": True}
    calling = {"collect_slots": ["count"], "actions": [add("slots.count"), {"type": "call", "scenario": "inner"}]}
    chat = row(scenario({"ask": inner}, "inner", slots=SLOTS), ask=calling)
    chat.tell(count=20)
    chat.tell(c=3)
    chat.correct(count=10)
    assert chat.said == ["count is now 10.", "That is 13. Order?"]


def test_a_detour_to_an_operator_is_not_taken_again():
    chat = row(
        ask={"collect_slots": ["count"], "actions": [add("slots.count")], "default_next": "confirm"},
        agent={"actions": [{"type": "handoff"}]},
        keys={"intents": {"agent": {}}, "global_transitions": [rule(when("nlu.intent", value="agent"), "agent")]},
    )
    chat.tell(count=2)
    chat.hear(intent="agent")
    chat.run(OperatorInput("hand_back", "operator"))
    assert (chat.correct(count=1)["status"], chat.said[-1]) == ("active", "That is 1. Order?")


def test_a_long_way_back_is_not_cut_short_by_the_step_limit():
    slots = {f"s{index}": NUMBER for index in range(80)}
    chat = tickets(slots=slots, **{name: {"collect_slots": [name]} for name in slots})
    for name in ("count", *slots):
        chat.tell(**{name: 2})
    assert (chat.correct(count=1)["context"], chat.where) == ({"total": 15}, ("confirm", "ok"))


def test_a_long_loop_keeps_the_state_small_and_refuses_what_it_can_no_longer_undo():
    again = rule(when("slots.b", "greater_than", 0), "loop", clear=["b"])
    chat = tickets(loop={"collect_slots": ["b"], "actions": [add("slots.b")], "next_nodes": [again]})
    chat.tell(count=2)
    for _ in range(400):
        chat.tell(b=1)
    assert len(msgspec.json.encode(chat.state)) < 12_000
    assert chat.correct(count=1)["context"] == {"total": 430}
    assert chat.said[0] == "count can't be changed any more. You can ask to start again."
    assert chat.hear("restart")["context"] == {"total": 0}


def test_an_edit_after_a_no_outlasts_a_correction():
    confirm = {"collect_slots": ["ok"], "next_nodes": [rule(when("slots.ok", value="no"), "more", clear=["b"])]}
    totals = {
        "collect_slots": ["b"],
        "actions": [{"type": "set", "field": "context.total", "expression": "slots.count * slots.b"}],
    }
    nodes = {"ask": {"collect_slots": ["count"], "default_next": "more"}, "more": totals | {"default_next": "confirm"}}
    chat = Chat(scenario(nodes | {"confirm": confirm}, slots=SLOTS))
    for answer in ({"count": 1}, {"b": 2}, {"ok": "no"}, {"b": 5}):
        chat.tell(**answer)
    chat.correct(count=10)
    assert chat.said == ["count is now 10.", "That is 50. Order?"]


@pytest.mark.parametrize("count", [3, 60])
def test_a_cart_keeps_its_items_on_the_same_route_or_another(count):
    again = {"collect_slots": ["again"], "next_nodes": [rule(when("slots.again", value="yes"), "item", clear=["b"])]}
    chat = row(
        ask={"collect_slots": ["count"], "next_nodes": [rule(when("slots.count", "less_than", 50), "item")]},
        large={"message": "A large order."},
        item={"collect_slots": ["b"], "actions": [add("slots.count * slots.b")]},
        more=again,
        slots={"again": YES_NO | {"question": "{{ context.total }} so far. Anything else?"}},
    )
    for answer in ({"count": 1}, {"b": 2}, {"again": "yes"}, {"b": 5}, {"again": "no"}):
        chat.tell(**answer)
    chat.correct(count=count)
    assert chat.said[1:] == [*["A large order."] * (count > 50), f"That is {count * 7}. Order?"]


def test_a_choice_is_checked_again_when_the_authors_own_loop_changes_its_list():
    chat = classes(confirm={"next_nodes": [rule(when("slots.ok", value="no"), "ask", clear=["count"])]})
    for answer in ({"count": 1}, {"pick": "a"}, {"b": 7}, {"ok": "no"}, {"count": 0}):
        chat.tell(**answer)
    assert (chat.where, chat.turn["slots"].get("pick")) == (("pick", "pick"), None)


def test_an_answer_that_leaves_nothing_to_choose_is_asked_again():
    chat = classes(offers="['a'] if slots.count else []")
    for answer in ({"count": 1}, {"pick": "a"}, {"b": 7}):
        chat.tell(**answer)
    assert chat.correct(count=0)["asking"] == "count"
    assert "Class: sorry, there is nothing to choose from for that." in chat.said
    assert chat.tell(count=2)["slots"] == {"count": 2, "b": 7}
