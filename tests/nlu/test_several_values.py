"""Values in a row, in any order and with little between them, as people type a booking. They are model-written."""

import random

import pytest

from tests.nlu.test_beside_an_answer import heard

SLOTS = {
    "service": ("enum", "Service", "시술"),
    "guests": ("integer", "Guests", "인원"),
    "day": ("date", "Date", "날짜"),
    "time": ("time", "Time", "시간"),
    "hours": ("duration", "Length", "이용 시간"),
    "budget": ("money", "Budget", "예산"),
    "name": ("person_name", "Name", "성함"),
    "zip": ("postal_code", "ZIP", "우편번호"),
    "phone": ("phone", "Phone", "연락처"),
}
PIECES = {
    "en": {
        "service": {"haircut": "Haircut"},
        "guests": {"3 people": 3, "for 5": 5},
        "day": {"march 20": "2026-03-20", "the 18th": "2026-03-18", "3/22": "2026-03-22"},
        "time": {"11am": "11:00", "at 5pm": "17:00"},
        "hours": {"2 hrs": 2},
        "budget": {"$150": 150, "budget 300": 300},
        "name": {"under Maria Lopez": "Maria Lopez", "my name is Tom Hill": "Tom Hill"},
        "zip": {"zip 10014": "10014"},
        "phone": {"202-555-0188": "+12025550188"},
    },
    "ko": {
        "service": {"커트": "커트"},
        "guests": {"3명": 3},
        "day": {"3월 20일": "2026-03-20", "18일에": "2026-03-18", "3/22": "2026-03-22"},
        "time": {"오후 5시": "17:00", "14:00": "14:00"},
        "hours": {"3시간": 3, "두 시간": 2},
        "budget": {"15만원": 150000, "예산 30만": 300000},
        "name": {"이름은 박서연": "박서연"},
        "zip": {"우편번호 04524": "04524"},
        "phone": {"010-2222-3333": "+821022223333"},
    },
}


def read(language, text):
    slots = {name: {"value_type": kind, "label": labels[language == "ko"]} for name, (kind, *labels) in SLOTS.items()}
    slots["service"]["values"], slots["hours"]["unit"] = ["Haircut", "커트"], "hours"
    return heard(slots, text, language).slots


@pytest.mark.parametrize("language", PIECES)
def test_no_value_takes_a_part_of_its_neighbour(language):
    chance, pieces = random.Random(1), PIECES[language]
    for _ in range(300):
        said = {name: chance.choice(list(pieces[name])) for name in chance.sample(list(pieces), 3)}
        text = chance.choice([" ", ", "]).join(said.values())
        assert read(language, text).items() <= {name: pieces[name][each] for name, each in said.items()}.items(), text


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en", {"time": "11am", "name": "under Maria Lopez"}),
        ("en", {"day": "the 18th", "guests": "3 people"}),
        ("en", {"zip": "zip 10014", "budget": "budget 300", "service": "haircut"}),
        ("en", {"phone": "202-555-0188", "day": "march 20"}),
        ("en", {"budget": "$150", "day": "3/22"}),
        ("ko", {"day": "3월 20일", "hours": "3시간"}),
        ("ko", {"day": "18일에", "guests": "3명"}),
        ("ko", {"time": "오후 5시", "name": "이름은 박서연"}),
        ("ko", {"budget": "예산 30만", "time": "14:00"}),
    ],
)
def test_each_is_read(language, names):
    assert read(language, " ".join(names.values())) == {k: PIECES[language][k][each] for k, each in names.items()}


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    [
        ({"value_type": "number"}, "2 1/10", 2.1),
        ({"value_type": "number"}, "5 3/32", 5.09375),
        ({"value_type": "duration", "unit": "minutes"}, "1 1/6 hours", 70),
    ],
)
def test_any_fraction_joins_its_whole_number_where_no_date_is_collected(slot, text, value):
    assert heard({"x": slot}, text).slots == {"x": value}


def test_a_usual_fraction_joins_its_whole_number_beside_a_date_slot():
    assert heard({"x": {"value_type": "number"}, "day": {"value_type": "date"}}, "2 1/2").slots == {"x": 2.5}
