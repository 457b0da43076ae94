"""Model-written phrases, each read for one slot on Wednesday, 4 March 2026."""

from datetime import UTC, datetime

import pytest

from scenarist.dialog.format.scenario import CANCEL, Scenario
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.understander import Understander, read_value
from scenarist.dialog.nlu.understanding import Situation

NOW = datetime(2026, 3, 4, 9, tzinfo=UTC)
STORY = "I have been meaning to write to you about this for some time. " * 12
READINGS = [
    ({"value_type": "integer"}, {"백스물세 명": 123, "두세 명이요": None, "the score was -3": -3, "5M": 5_000_000}),
    (
        {"value_type": "number"},
        {"일과 사분의 일": 1.25, "영 점 영 영 일": 0.001, "한 개 반": 1.5, "seven eighths": 0.875, "2½": 2.5},
    ),
    (
        {"value_type": "money", "currency": "USD"},
        {"a dollar fifty": 1.5, "30 싱가포르 달러": Refusal("other_currency"), "R$ 50": Refusal("other_currency")},
    ),
    ({"value_type": "duration", "unit": "minutes"}, {"1 1/2 hours": 90, "1hr30min": 90, "4분의 1시간": 15}),
    (
        {"value_type": "duration", "unit": "months"},
        {"since 2020": Refusal("range"), "since March 2025": [12, 11], "since March 5, 2025": 11},
    ),
    (
        {"value_type": "date"},
        {
            "내년 삼일절": "2027-03-01",
            "4월 말일": "2026-04-30",
            "지난해 8월 2일": "2025-08-02",
            "다음 주 오늘": "2026-03-11",
            "the last Friday in May": "2026-05-29",
            "last June 3rd": "2025-06-03",
            "14Jul2018": "2018-07-14",
        },
    ),
    ({"value_type": "number"}, {"삼 점 오요": 3.5, "삼 점 오쯤": 3.5, "삼 점 오짜리": 3.5, "3점이요": 3}),
    ({"value_type": "duration", "unit": "minutes"}, {"an hour or two": Refusal("range"), "한두 시간": None}),
    ({"value_type": "date", "max": "today"}, {"on Monday": "2026-03-02"}),
    ({"value_type": "time"}, {"정오 10분 전": "11:50", "at 7": ["07:00", "19:00"], "at 3": "15:00"}),
    ({"value_type": "yes_no", "question": "Was anyone injured?"}, {"nobody": "no", "all good": None}),
    ({"value_type": "yes_no", "question": "Shall I submit it?"}, {"submit it": "yes", "don't submit it": "no"}),
    ({"value_type": "yes_no", "question": "숙제 해 봤니?"}, {"했어요": "yes", "아직 안 했어요": "no"}),
]


def understand(text, **slots):
    nodes = {"ask": {"collect_slots": list(slots)}}
    scenario = Scenario.model_validate({"slug": "form", "entry_node": "ask", "slots": slots, "nodes": nodes})
    return Understander(scenario).read(text, Situation("ask", "x", {}, {}, NOW))


@pytest.mark.parametrize(("keys", "readings"), READINGS)
def test_phrases(keys, readings):
    read = {text: read_value(Slot(**keys), text, "en", NOW, {}) for text in readings}
    assert read == readings


def test_the_time_of_an_appointment_is_asked_when_it_fits_twice_a_day():
    heard = understand("7:30", x={"value_type": "time"}, day={"value_type": "date"})
    assert (heard.slots, heard.options) == ({}, {"x": ["07:30", "19:30"]})


@pytest.mark.parametrize("slot", [{"value_type": "person_name"}, {"label": "Employer"}, {}])
def test_a_long_message_is_no_name_and_can_end_in_a_cancel(slot):
    assert understand(STORY, x=slot).slots == {}
    assert understand(STORY + "Please cancel it.", x=slot).intent == CANCEL


def test_a_value_at_the_end_of_a_long_message_is_confirmed():
    heard = understand(STORY + "I work at Acme.", x={"label": "Employer"})
    assert (heard.slots, heard.options) == ({}, {"x": ["Acme"]})
