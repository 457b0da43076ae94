"""Lists of choices that are long, or empty."""

import pytest

from tests.engine.playing import DONE, NUMBER, Chat, scenario

NAMES = [
    f"{colour} {animal}"
    for colour in ("red", "blue", "green", "pink")
    for animal in ("cat", "dog", "owl", "fox", "bee")
]


def asking(listed, language="en", **keys):
    slots = {"pick": {"label": "Team", "value_type": "enum", "values_from": "free"} | keys, "count": NUMBER}
    nodes = {"ask": {"collect_slots": ["pick", "count"], "default_next": "done"}, "done": DONE}
    return Chat(scenario(nodes, slots=slots, language=language), context={"free": listed})


@pytest.mark.parametrize(
    ("language", "text", "stored"),
    [
        ("en", "the last one", NAMES[11]),
        ("ko", "마지막 거요", NAMES[11]),
        ("en", "the third", NAMES[2]),
        ("en", "15", None),
        ("en", "pink bee", NAMES[19]),
    ],
)
def test_a_position_counts_among_the_choices_that_were_shown(language, text, stored):
    chat = asking(NAMES, language)
    assert len(chat.turn["messages"][-1]["buttons"]) == 13
    assert "20" in chat.said[0]
    assert chat.send(text)["slots"].get("pick") == stored


@pytest.mark.parametrize("listed", [[], None, "text", [{"id": 1}]])
def test_an_empty_list_is_not_asked_about(listed):
    chat = asking(listed)
    assert chat.said == ["Team: sorry, there is nothing to choose from, so I'll stop here."]
    assert chat.ending == ("ended", "required_slot_not_collected")
    assert asking(listed, required=False).where == ("ask", "count")
