"""No message makes the understander fail, or propose a value that its slot would refuse."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenarist.dialog.format.files import from_json
from scenarist.dialog.nlu.understander import Understander
from scenarist.dialog.nlu.understanding import Situation

MESSAGES = Path(__file__).parent / "messages"
NOW = datetime(2026, 3, 4, tzinfo=UTC)
SAID = sorted({word for file in MESSAGES.glob("*.txt") for word in file.read_text("utf-8").split()})
PIECES = st.one_of(
    st.sampled_from(SAID),
    st.sampled_from([*"0019 .,:/-~?$\n년월일시분만억조점반원", "½", "٣", "İ", "9" * 18]),
    st.text(max_size=3),
)
TEXTS = st.builds(str.join, st.sampled_from([" ", " ", ""]), st.lists(PIECES, max_size=7))


@pytest.mark.parametrize(
    "file", [MESSAGES.parents[2] / "fixtures" / "card_issuance.json", MESSAGES / "table.json", MESSAGES / "trip.json"]
)
def test_only_valid_values_are_proposed(file):
    scenario = from_json(json.loads(file.read_text("utf-8")))
    understander = Understander(scenario)

    @settings(max_examples=300)
    @given(TEXTS, st.sampled_from([None, *scenario.slots]))
    def check(text, asking):
        heard = understander.read(text, Situation(scenario.entry_node, asking, {}, {}, NOW))
        for name, value in heard.slots.items():
            assert scenario.slots[name].type.validate(value, scenario.language, NOW.date(), {}) == value
            assert scenario.slots[name].value_type != "yes_no" or name == asking

    check()
