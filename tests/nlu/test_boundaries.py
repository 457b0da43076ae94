"""A value is stored only if the words around it are explained. The messages are model-written."""

import subprocess
import sys
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.locales.ko.josa import josa
from scenarist.dialog.nlu.understander import Understander, read_value
from scenarist.dialog.nlu.understanding import Situation

NOW = datetime(2026, 3, 4, 10, tzinfo=UTC)
STATES = Slot(label="State", value_type="enum", values=["Virginia", "York", "Carolina"])
PHONES = Slot(value_type="enum", question="Pixel 8 or Pixel 9 Pro?", values=["Pixel 8", "Pixel 9 Pro", "iPhone", "C"])
DRINKS = Slot(label="음료", value_type="enum", values=["라떼", "아메리카노", "갤럭시 S24"])
MEALS = Slot(label="식당", value_type="enum", values=["한식당", {"value": "저렴", "synonyms": ["저렴한"]}])
SIZES = Slot(label="Size", value_type="enum", values=["2 bedrooms", "3 bedrooms", "4 bedrooms"])
DAY, TIME = Slot(label="Date", value_type="date", min="today"), Slot(label="Time", value_type="time")
READINGS = [
    (STATES, {"west virginia": ["Virginia"], "I live in New York": ["York"], "I'm in Virginia now": "Virginia"}),
    (PHONES, {"pixel 8 pro": ["Pixel 8"], "iPhone 15": ["iPhone"], "C++": ["C"], "my Pixel 8 phone": "Pixel 8"}),
    (DRINKS, {"바닐라 라떼요": ["라떼"], "갤럭시 S24+": ["갤럭시 S24"], "저는 라떼 마실게요": "라떼"}),
    (MEALS, {"저렴한 식당이요": "저렴", "한식당이요": "한식당"}),
    (SIZES, {"4": "4 bedrooms", "a 3 bedroom": "3 bedrooms", "the first one": "2 bedrooms", "3 bathrooms": None}),
    (Slot(value_type="enum", values=["O+", "O-"]), {"O": ["O+", "O-"], "o- please": "O-"}),
    (Slot(label="Subject"), {"Trouble with the app": "Trouble with the app", "로그인 관련 문의": "로그인 관련 문의"}),
    (Slot(label="Favourite book"), {"Of Mice and Men": ["Of Mice and Men"], "I like Dune": "Dune"}),
    (Slot(label="Category"), {"issue with payment": ["issue with payment"], "I want Thai food": "Thai"}),
    (Slot(value_type="money", currency="KRW"), {"30.000원": 30000, "1.200.000원": 1200000}),
    (Slot(value_type="phone", region="DE"), {"030 901820": "+4930901820", "0049 30 901820입니다": "+4930901820"}),
    (DAY, {"2019-06-05": Refusal("too_small", "2026-03-04"), "25/06/19": Refusal("too_small", "2026-03-04")}),
]


@pytest.mark.parametrize(("slot", "readings"), READINGS)
def test_a_value_is_read_whole_or_confirmed(slot, readings):
    assert {text: read_value(slot, text, "en", NOW, {}) for text in readings} == readings


VALUES = [
    (STATES, "Virginia"), (PHONES, "Pixel 8"), (DRINKS, "라떼"), (SIZES, "3 bedrooms"), (DAY, "Friday"),
    (DAY, "March 20"), (DAY, "금요일"), (DAY, "3월 20일"), (TIME, "4pm"), (TIME, "오후 4시"),
    (Slot(label="Guests", value_type="integer"), "14"), (Slot(label="인원", value_type="integer"), "네 명"),
    (Slot(label="Amount", value_type="money"), "$250"), (Slot(label="Email", value_type="email"), "ann@example.org"),
]  # fmt: skip
SYLLABLES = st.sampled_from([["zor", "blik", "vux", "Quen"], ["쿵", "펠", "뤼", "칸"]])


@settings(max_examples=400)
@given(st.sampled_from(VALUES), SYLLABLES, st.data())
def test_wrapping_a_value_in_unexplained_words_never_stores_a_different_value(case, syllables, data):
    slot, text = case
    words = st.lists(st.lists(st.sampled_from(syllables), min_size=2, max_size=3).map("".join), max_size=3)
    wrapped = " ".join([*data.draw(words), text, *data.draw(words)])
    alone, reading = (read_value(slot, each, "en", NOW, {}) for each in (text, wrapped))
    assert not isinstance(alone, Refusal | list | None)
    assert reading == alone or isinstance(reading, Refusal | list | None)


@given(st.sampled_from(VALUES[:2]), st.sampled_from(["{} zorvux", "Quenblik {}", "{}-vuxzor", "I'd like {} Quen"]))
def test_a_choice_that_an_unknown_word_touches_is_never_stored(case, frame):
    slot, text = case
    assert isinstance(read_value(slot, frame.format(text), "en", NOW, {}), list | None)


@pytest.mark.parametrize(
    ("stored", "text", "slots", "options"),
    [
        ({}, "tomorrow night at 2am", {"day": "2026-03-06", "time": "02:00"}, {}),
        ({}, "내일 밤 1시", {"day": "2026-03-06", "time": "01:00"}, {}),
        ({}, "tomorrow at 2am", {"day": "2026-03-05", "time": "02:00"}, {}),
        ({}, "March 20 at midnight", {"time": "00:00"}, {"day": ["2026-03-21", "2026-03-20"]}),
        ({"day": "2026-03-04"}, "1am", {"time": "01:00"}, {"day": ["2026-03-05", "2026-03-04"]}),
    ],
)
def test_the_small_hours_of_a_night_fall_on_the_next_date(stored, text, slots, options):
    nodes = {"ask": {"collect_slots": ["day", "time"]}}
    scenario = Scenario(slug="night", entry_node="ask", slots={"day": DAY, "time": TIME}, nodes=nodes)
    heard = Understander(scenario).read(text, Situation("ask", "time" if stored else "day", stored, {}, NOW))
    assert (heard.slots, heard.options) == (slots, options)


def test_a_particle_follows_the_word_before_brackets_and_a_unit_as_it_is_spoken():
    words = ["바다(본점)", "한빛물산(주)", "3kg", "20%", "5km", "(주)한빛"]
    assert [josa(word, "은")[-1] for word in words] == list("는은은는는은")


def test_the_dictionaries_are_loaded_only_for_a_word_that_has_to_be_looked_up():
    code = """
import sys, datetime
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.nlu.understander import read_value
def read(text, **keys):
    assert read_value(Slot(**keys), text, "ko", datetime.datetime(2026, 3, 4), {}), text
    print("kiwipiepy" in sys.modules, "spellchecker" in sys.modules)
read("John Smith", value_type="person_name")
read("홍길동입니다", value_type="person_name")
read("한빛상사요", label="직장")
read("골드로 할게요", value_type="enum", values=["골드", "일반"])
read("서울시 강남구 테헤란로 1", value_type="address")
read("제니퍼", value_type="person_name")
"""
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert said.splitlines() == ["False False"] * 5 + ["True False"]
