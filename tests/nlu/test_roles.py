"""A role is the author's to set. One that is only suggested never changes what a value means."""

from datetime import UTC, datetime

import pytest

from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.nlu.roles import suggest_role
from scenarist.dialog.nlu.understander import Understander, read_value
from scenarist.dialog.nlu.understanding import Situation

NOW = datetime(2026, 3, 4, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    ("value_type", "roles"),
    [
        ("date", {"Date of the accident": "past_event", "사고 발생일": "past_event", "생년월일": "birth"}),
        ("date", {"Hair loss check-up date": "none", "Birthday party date": "none", "사고 예방 교육일": "none"}),
        ("integer", {"Number of guests": "party", "인원": "party", "Page": "none"}),
        ("text", {"Special requests": "sentences", "Subject": "title", "Job title": "thing", "직장명": "employer"}),
        ("person_name", {"Name": "own_name", "Doctor name": "none", "신청자 이름": "own_name"}),
    ],
)
def test_suggestions(value_type, roles):
    assert {label: suggest_role("x", Slot(label=label, value_type=value_type)) for label in roles} == roles


@pytest.mark.parametrize(
    ("keys", "text", "reading"),
    [
        ({"label": "Date of the accident"}, "on Monday", ["2026-03-02", "2026-03-09"]),
        ({"label": "사고 날짜"}, "12월 24일", ["2025-12-24", "2026-12-24"]),
        ({"label": "사고 날짜"}, "어제", "2026-03-03"),
        ({"label": "사고 날짜", "max": "today"}, "12월 24일", "2025-12-24"),
        ({"label": "When", "role": "past_event"}, "on Monday", "2026-03-02"),
        ({"label": "When", "role": "past_event"}, "20일이요", "2026-02-20"),
        ({"label": "Loss date", "role": "none"}, "May 3", "2026-05-03"),
        ({"label": "Loss date", "role": "party"}, "May 3", ["2025-05-03", "2026-05-03"]),
        ({"label": "Date of birth"}, "May 3, 1990", "1990-05-03"),
    ],
)
def test_only_the_author_makes_a_date_look_back(keys, text, reading):
    assert read_value(Slot(value_type="date", **keys), text, "en", NOW, {}) == reading


def heard(text, **slots):
    slots = {name: {"value_type": "integer"} | keys for name, keys in slots.items()}
    scenario = Scenario(slug="form", entry_node="ask", slots=slots, nodes={"ask": {"collect_slots": list(slots)}})
    return Understander(scenario).read(text, Situation("ask", next(iter(slots)), {}, {}, NOW)).slots


def test_people_are_added_up_only_for_a_whole_party():
    assert heard("2 adults and 3 children", covers={"role": "party"}) == {"covers": 5}
    assert heard("2 adults and 3 children", adults={}, children={}) == {"adults": 2, "children": 3}
    assert heard("me and my wife", covers={}) == {}
