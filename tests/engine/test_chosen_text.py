"""A masked reader learns nothing from text or values that a personal value chose."""

import pytest

from scenarist.dialog.format.files import from_json
from scenarist.dialog.nlg.personal import mask, reveal
from scenarist.dialog.nlg.public import public_values
from scenarist.dialog.runtime.events import MessageSent, RouteChosen
from tests.engine.playing import DONE, Chat, scenario, when

SECRET = {"value_type": "enum", "values": ["a", "b", "c"], "sensitive": True}
IF_A = "{% if slots.x == 'a' %}"


def told(value, node, slot=SECRET, **keys):
    nodes = {"ask": {"collect_slots": ["x"], "default_next": "say"}, "say": node}
    chat = Chat(scenario(nodes, slots={"x": slot}, **keys))
    chat.tell(x=value)
    return chat


def masked(chat):
    return [mask(event.message) for event in chat.events if isinstance(event, MessageSent)]


@pytest.mark.parametrize(
    ("template", "texts"),
    [
        (IF_A + "A{% elif slots.x == 'b' %}B{% else %}C{% endif %}", ["A", "B", "C"]),
        ("Hi " + IF_A + "A{% endif %} there", ["Hi A there", "Hi  there", "Hi  there"]),
        ("Hi\n" + IF_A + " A {% endif %}\n", ["Hi\n A", "Hi", "Hi"]),
        (IF_A + " A{% endif %} {{ 'B' if slots.x == 'b' }} Hi", ["A  Hi", "B Hi", "Hi"]),
        ("{% if 1 > 2 %}no{% elif labels.x == 'a' %}A{% endif %}.", ["A.", ".", "."]),
        ("{% if 2 > 1 %}Hi " + IF_A + "{{ slots.x }}!{% endif %}{% endif %}", ["Hi a!", "Hi", "Hi"]),
        ("Hi{{ slots.x == 'a' and ' A' or '' }}.", ["Hi A.", "Hi.", "Hi."]),
    ],
)
def test_every_branch_looks_the_same_when_masked(template, texts):
    chats = [told(value, {"message": template}) for value in "abc"]
    assert [chat.said[0] for chat in chats] == texts
    assert masked(chats[0]) == masked(chats[1]) == masked(chats[2])
    assert "•••" in masked(chats[0])[0]


def test_text_that_a_public_value_chose_is_shown():
    assert masked(told("a", {"message": IF_A + "A{% endif %}"}, SECRET | {"sensitive": False})) == ["A"]


def test_a_message_with_nothing_in_it_is_not_sent():
    assert told("b", {"message": " " + IF_A + "A{% endif %}\n", "terminal": True}).said == []


def test_a_reason_and_a_phrase_are_masked_alike():
    text = IF_A + "A{% endif %}"
    chat = told("a", {"actions": [{"type": "end", "reason": text}]}, phrases={"ended_by_scenario": text})
    reason = [event.reason for event in chat.events if isinstance(event, RouteChosen)][-1]
    assert (reveal(reason), mask(reason), chat.said, masked(chat)) == ("A", "•••", ["A"], ["•••"])


@pytest.mark.parametrize("phrase", ["{% if 'Kim' in value %}Kim!{% endif %}", "{{ value | length }}"])
def test_a_phrase_that_looks_into_a_personal_blank_is_masked(phrase):
    chat = told("Lee", {"message": "Hi."}, {}, phrases={"corrected": phrase})
    chat.correct(x="Kim")
    assert masked(chat)[0] == "•••"


def public(actions, **keys):
    slots = {"x": SECRET, "open": SECRET | {"sensitive": False}, "y": {"value_type": "yes_no"}}
    return public_values(from_json(scenario({"n": DONE | {"actions": actions}}, slots=slots, **keys)))


@pytest.mark.parametrize(("source", "is_shown"), [("slots.x", False), ("slots.open", True)])
def test_what_is_set_because_of_a_personal_value_is_personal(source, is_shown):
    actions = [
        {"type": "set", "field": "context.copy", "value": 1, "condition": when("slots.y", "not_empty")},
        {"type": "set", "field": "slots.y", "value": "yes", "condition": when(source, value="a")},
        {"type": "set", "field": "context.risk", "value": "high", "condition": when(source, value="a")},
        {"type": "set", "field": "context.tier", "expression": f"'gold' if {source} == 'a' else 'none'"},
    ]
    shows = public(actions, context={"risk": "low", "tier": "none"}).shows
    cases = [("slots.y", "yes"), ("context.copy", 1), ("context.risk", "high"), ("context.risk", "low")]
    assert [shows(*case) for case in [*cases, ("context.tier", "none")]] == [is_shown] * 5


@pytest.mark.parametrize("kind", ["integer", "number", "money", "duration"])
@pytest.mark.parametrize(("most", "value"), [(999_999, 900_115), (99_999, 10_203), (2030, 1990), (1231, 1115)])
def test_a_number_that_may_be_a_birth_date_is_masked(kind, most, value):
    assert masked(told(value, {"message": "{{ slots.x }}"}, {"value_type": kind, "max": most})) == ["•••"]
    assert masked(told(40, {"message": "{{ slots.x }}"}, {"value_type": kind, "max": 999})) == ["40"]
