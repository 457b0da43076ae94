"""However a correction is interrupted, the conversation does not finish on a route that the old value chose."""

import pytest

from tests.engine.playing import DONE, NUMBER, YES_NO, Chat, rule, scenario, when

OPTIONAL = NUMBER | {"required": False}
SLOTS = {"a": NUMBER, "b": NUMBER, "extra": OPTIONAL, "note": OPTIONAL, "agreed": YES_NO, "confirmed": YES_NO}
NODES = {
    "size": {
        "collect_slots": ["a", "b"],
        "next_nodes": [rule(when("slots.a", "greater_than", 50), "large")],
        "default_next": "confirm",
    },
    "confirm": {"collect_slots": ["confirmed"], "default_next": "done", "timer": {"seconds": 60, "target": "help"}},
    "help": {"message": "Some help.", "default_next": "confirm"},
    "agent": {"actions": [{"type": "handoff"}], "default_next": "confirm"},
    "large": DONE,
    "done": DONE,
}


def at_confirmation(**changed):
    intents = {name: {"examples": [name]} for name in ("help", "agent")}
    jumps = [rule(when("nlu.intent", value=name), name) for name in intents]
    chat = Chat(scenario(NODES | changed, slots=SLOTS, intents=intents, global_transitions=jumps))
    chat.tell(a=1, b=2)
    return chat


def test_a_correction_waits_for_the_other_values_that_were_called_wrong():
    chat = at_confirmation()
    chat.hear("correct", cleared=["a", "b"])
    assert chat.tell(a=99)["asking"] == "b"
    assert chat.tell(b=2)["node"] == "large"


@pytest.mark.parametrize("detour", [lambda chat: chat.hear(intent="help"), lambda chat: chat.advance(60)])
def test_a_value_called_wrong_is_asked_for_after_a_detour(detour):
    chat = at_confirmation()
    chat.hear("correct", cleared=["a"])
    detour(chat)
    assert ("Some help." in chat.said, chat.where) == (True, ("confirm", "a"))
    assert chat.tell(a=99)["node"] == "large"


def test_a_detour_that_comes_with_a_correction_is_taken_after_it():
    both = {"all": [when("slots.a", "greater_than", 50), when("slots.b", value=9)]}
    chat = at_confirmation(size=NODES["size"] | {"next_nodes": [rule(both, "large")]})
    assert chat.hear("correct", intent="help", slots={"a": 99})["asking"] == "confirmed"
    assert chat.said == ["a is now 99.", "Some help.", "confirmed: yes or no?"]
    assert chat.hear("correct", intent="help", slots={"b": 9})["node"] == "large"


def test_a_handoff_does_not_wait_for_the_value_but_what_follows_it_does():
    chat = at_confirmation()
    chat.hear("correct", cleared=["a"])
    assert chat.hear(intent="agent")["status"] == "handed_off"
    chat.advance(300)
    assert chat.where == ("confirm", "a")


@pytest.mark.parametrize(
    ("condition", "intent"),
    [
        (when("nlu.intent", value="user_wants_to_cancel"), "user_wants_to_cancel"),
        (when("context.fallback_exhausted", "not_empty"), None),
    ],
)
def test_giving_up_does_not_wait_for_the_value(condition, intent):
    confirm = NODES["confirm"] | {"next_nodes": [rule(condition, "bye")], "params": {"max_fallbacks": 0}}
    chat = at_confirmation(confirm=confirm, bye=DONE)
    chat.hear("correct", cleared=["a"])
    chat.hear(intent=intent)
    assert (chat.turn["node"], chat.turn["status"]) == ("bye", "completed")


def test_an_optional_value_that_is_called_wrong_and_never_mended_is_routed_again():
    size = {"collect_slots": ["a", "b", "extra"], "next_nodes": [rule(when("slots.extra", "is_empty"), "large")]}
    confirm = {"collect_slots": ["note"], "params": {"max_turns": 1}, "default_next": "done"}
    chat = at_confirmation(size=NODES["size"] | size, confirm=confirm)
    chat.tell(extra=5)
    chat.hear("correct", cleared=["extra"])
    assert chat.tell(extra=999)["node"] == "large"


def test_actions_run_when_an_optional_slot_runs_out_of_turns():
    booking = {"type": "set", "field": "context.booked", "expression": "slots.extra | default(0)"}
    node = {"collect_slots": ["extra"], "actions": [booking], "params": {"max_turns": 1}, "terminal": True}
    turn = Chat(scenario({"book": node}, slots=SLOTS)).tell(extra=999)
    assert (turn["status"], turn["context"]) == ("completed", {"booked": 0})


def test_a_route_that_a_global_rule_chose_is_tried_again():
    nodes = {
        "age": {"collect_slots": ["a"], "default_next": "done"},
        "guardian": {"collect_slots": ["agreed"], "terminal": True},
        "done": DONE,
    }
    chat = Chat(scenario(nodes, slots=SLOTS, global_transitions=[rule(when("slots.a", "less_than", 18), "guardian")]))
    chat.tell(a=16)
    assert chat.correct(a=17)["node"] == "guardian"
    assert chat.correct(a=19)["node"] == "done"


def test_a_route_is_tried_again_even_if_another_value_that_chose_it_is_gone():
    both = {"all": [when("slots.a", "at_most", 50), when("slots.b", value=2)]}
    size = {"collect_slots": ["a", "b"], "next_nodes": [rule(both, "confirm", clear=["b"])], "default_next": "large"}
    chat = at_confirmation(size=size)
    assert chat.correct(a=99)["node"] == "large"


def test_a_yes_about_the_old_values_does_not_count_on_another_branch():
    terms = {"collect_slots": ["agreed"], "default_next": "confirm"}
    chat = at_confirmation(size=NODES["size"] | {"default_next": "terms"}, terms=terms)
    chat.tell(agreed="yes")
    assert chat.correct(a=99)["slots"] == {"a": 99, "b": 2}


def test_going_back_brings_back_a_cleared_value_that_is_needed_there():
    forget = {"type": "goto", "target": "confirm", "clear": ["b"]}
    adding = {"type": "set", "field": "context.sum", "expression": "slots.a + slots.b"}
    chat = at_confirmation(size=NODES["size"] | {"default_next": "use"}, use={"actions": [adding, forget]})
    turn = chat.correct(a=5)
    assert (turn["asking"], turn["slots"], turn["context"]) == ("confirmed", {"a": 5}, {"sum": 7})
