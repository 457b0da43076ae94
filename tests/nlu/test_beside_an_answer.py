"""What is said with an answer, or in its place. The messages are model-written."""

import pytest

from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.nlu.understander import Understander
from scenarist.dialog.nlu.understanding import Situation
from tests.nlu.test_boundaries import NOW


def heard(slots, text, language="en"):
    scenario = Scenario(
        slug="form", language=language, entry_node="ask", slots=slots, nodes={"ask": {"collect_slots": list(slots)}}
    )
    return Understander(scenario).read(text, Situation("ask", next(iter(slots)), {}, {}, NOW))


@pytest.mark.parametrize("text", ["hail yesterday", "어제 우박 맞았어요"])
def test_a_past_day_beside_the_answer_is_taken(text):
    cause = {"value_type": "enum", "values": [{"value": "weather", "synonyms": ["hail", "우박"]}, "theft"]}
    slots = {"cause": cause, "day": {"label": "Day", "value_type": "date", "max": "today"}}
    assert heard(slots, text).slots == {"cause": "weather", "day": "2026-03-03"}


@pytest.mark.parametrize("text", ["I don't have a photo", "I will send it later", "나중에 보낼게요"])
def test_having_no_file_is_a_skip(text):
    assert heard({"photo": {"value_type": "file"}}, text).dialog_act == "skip"


def test_an_address_in_an_order_is_no_item():
    order = {"value_type": "enum", "many": True, "quantities": True, "values": ["Tea", "Coffee"]}
    found = heard({"order": order, "address": {"value_type": "address"}}, "2 teas to 12 Oak Street")
    assert (found.slots["order"], found.refused) == ([{"value": "Tea", "quantity": 2}], {})


@pytest.mark.parametrize(
    ("slot", "text", "expected"),
    [
        ({"value_type": "enum", "values": ["once", "monthly"]}, "every month", "monthly"),
        ({"value_type": "enum", "values": ["once", "monthly"]}, "once a month", "monthly"),
        ({"value_type": "yes_no", "question": "이대로 보낼까요?"}, "안 보낼래요", "no"),
        ({"value_type": "yes_no", "question": "이대로 보낼까요?"}, "보내 주세요", "yes"),
        ({"value_type": "yes_no", "question": "이대로 보낼까요?"}, "안 보낼 수도 있어요", None),
        ({"label": "Restaurant"}, "2", None),
    ],
)
def test_an_answer_in_other_words(slot, text, expected):
    assert heard({"x": slot}, text).slots.get("x") == expected


def test_a_number_with_its_counter_counts_the_choice_beside_it():
    slots = {"kind": {"value_type": "enum", "values": ["치즈"]}, "count": {"label": "수량", "value_type": "integer"}}
    assert heard(slots, "치즈 두 판", "ko").slots == {"kind": "치즈", "count": 2}


@pytest.mark.parametrize("text", ["치즈 피자 두 판", "치즈 피자로 2판이요"])
def test_a_count_may_follow_the_name_of_the_choices_slot(text):
    kind = {"label": "피자", "value_type": "enum", "values": ["치즈", "불고기"]}
    slots = {"kind": kind, "count": {"label": "수량", "value_type": "integer"}}
    assert heard(slots, text, "ko").slots == {"kind": "치즈", "count": 2}


DAY, TIME = {"label": "Date", "value_type": "date", "min": "today"}, {"label": "Time", "value_type": "time"}


@pytest.mark.parametrize(
    ("slot", "stored", "not_stored"),
    [
        ({"label": "Dish"}, ["hi, I'd like lasagne", "lasagne, thanks"], ["hey, robo", "it's at 6:45pm"]),
        ({"label": "Employer"}, ["3M", "it's Globex"], ["the 25th", "I'm Jacqui Sundin"]),
        ({"label": "Preferred time"}, ["6:45pm"], []),
        ({"label": "메뉴"}, ["갈비탕", "고구마 피자요"], ["소개팅", "고양이", "명예"]),
        ({"label": "Children", "value_type": "integer"}, ["I have none"], ["I have no idea"]),
        (DAY, ["Friday please", "are you open on Friday?"], ["who won the match today", "오늘 우산 챙겨야 하나요?"]),
        (TIME, ["4pm at the front desk"], ["please record the cooking show at 4pm"]),
    ],
)
def test_a_value_is_stored_only_if_the_message_offers_it(slot, stored, not_stored):
    assert [text for text in [*stored, *not_stored] if heard({"x": slot}, text).slots] == stored
