"""Times of day that pass midnight. The clock starts at 09:00."""

import pytest

from scenarist.dialog.checks.gate import check
from scenarist.dialog.format.files import from_json
from tests.engine.playing import DONE, Chat, rule, scenario, when

TIME = {"t": {"value_type": "time"}}


def waiting(until, hour, given="23:50"):
    wait = {"timer": {"until": until, "target": "done"}}
    chat = Chat(
        scenario({"ask": {"collect_slots": ["t"], "default_next": "wait"}, "wait": wait, "done": DONE}, slots=TIME)
    )
    chat.advance((hour - 9) * 3600)
    chat.tell(t=given)
    return chat


def due(chat):
    return f"{chat.now.fromtimestamp(chat.state.wake_at, chat.now.tzinfo):%d %H:%M}"


@pytest.mark.parametrize(
    ("until", "hour", "time"),
    [
        ("'23:50' | add_minutes(30)", 9, "02 00:20"),
        ("slots.t | add_minutes(30)", 23, "02 00:20"),
        ("slots.t | add_minutes(30) | add_minutes(-40)", 9, "01 23:40"),
        ("slots.t | add_minutes(30) | add_days(1)", 9, "03 00:20"),
        ("slots.t | add_minutes(3000)", 9, "04 01:50"),
        ("context.none | default(slots.t | add_minutes(30))", 9, "02 00:20"),
        ("'00:10' | add_minutes(-30)", 23, "01 23:40"),
        ("'07:00'", 22, "02 07:00"),
        ("'21:55'", 22, "01 21:55"),
    ],
)
def test_a_timer_is_due_at(until, hour, time):
    assert due(waiting(until, hour)) == time


@pytest.mark.parametrize("until", ["slots.t | add_minutes(30)", "'00:20' | add_days(1)"])
def test_a_message_after_midnight_does_not_put_the_timer_off_by_a_day(until):
    chat = waiting(until, 23)
    assert chat.advance(70 * 60) == []
    chat.hear("repeat")
    assert [turn["node"] for turn in chat.advance(10 * 60)] == ["done"]


def test_a_corrected_time_moves_the_timer():
    chat = waiting("slots.t | add_minutes(30)", 23)
    chat.correct(t="23:55")
    assert due(chat) == "02 00:25"


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("'23:50' | add_minutes(30)", "00:20"),
        ("['23:50' | add_minutes(30)]", ["00:20"]),
        ("'23:50' | minutes_until('23:50' | add_minutes(30))", 30),
        ("'00:10' | add_minutes(-30) | minutes_until('00:10')", 30),
        ("'23:50' | add_minutes(30) | date", "March 2, 2030"),
        ("'23:50' | add_minutes(30) > '23:55'", True),
        ("'00:10' | add_minutes(-30) < '00:10'", True),
        ("system.now < '23:50' | add_minutes(30)", True),
        ("'23:50' | add_minutes(30) == '00:20'", True),
        ("'23:50' | add_minutes(30) > 5", False),
    ],
)
def test_the_engine_and_the_proofs_agree_on(expression, value):
    node = {"actions": [{"type": "set", "field": "context.x", "expression": expression}], "terminal": True}
    assert Chat(scenario({"n": node})).turn["context"] == {"x": value}
    if not isinstance(value, list) and "date" not in expression:
        node |= {"terminal": False, "next_nodes": [rule(when("context.x", value=value), "done")]}
        assert check(from_json(scenario({"n": node, "done": DONE}))) == []
