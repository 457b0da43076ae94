"""A long number is stored whole or refused, and one that no slot asks for is not kept."""

import random

import pytest

from scenarist.dialog.nlu.redaction import digits_of, find_private
from scenarist.dialog.runtime.inputs import OperatorInput
from scenarist.dialog.runtime.receive import receive
from scenarist.dialog.runtime.turn import pass_turn
from tests.engine.playing import DONE, NOW, YES_NO, Chat, scenario

CARD, RESIDENT, SPACED = "4305498094894", "2701021234567", "4111 1111 1111 1111"
TOLD = "I don't need ID or card numbers"
PARCEL = {"label": "Parcel code", "question": "Which parcel?"}
ASKING = {"pattern": PARCEL | {"pattern": r"\d{13,19}"}, "text": PARCEL, "integer": PARCEL | {"value_type": "integer"}}
NOT_ASKING = {
    "name": {"value_type": "person_name"},
    "address": {"value_type": "address"},
    "small number": {"value_type": "integer", "max": 999_999},
    "other pattern": {"pattern": r"\d{6}"},
    "postal code": {"value_type": "postal_code"},
}


def form(slot, slug="trial", **keys):
    nodes = {"ask": {"collect_slots": ["x", "ok"], "default_next": "done"}, "done": DONE}
    return scenario(nodes, slug, slots={"x": slot, "ok": YES_NO}, **({"language": "en"} | keys))


def kept(chat):
    return repr(chat.events) + repr(chat.state)


def long_numbers(count):
    """Half are drawn until they look like an ID or card number."""
    draw, numbers = random.Random(14), []
    while len(numbers) < count:
        length = draw.choice([13, 13, 13, 14, 15, 16, 17, 19])
        number = str(draw.randrange(10 ** (length - 1), 10**length))
        if len(numbers) % 2 or find_private(number):
            numbers.append(number)
    return numbers


WAYS = {
    "typed": lambda chat, number: chat.send(number),
    "in a sentence": lambda chat, number: chat.send(f"it is {number}"),
    "a string": lambda chat, number: chat.send(slots={"x": number}),
    "a number": lambda chat, number: chat.send(slots={"x": int(number)}),
    "beside text": lambda chat, number: chat.send("here you are", {"x": number}),
    "corrected": lambda chat, number: (chat.send("1" * 13), chat.send(f"change the parcel code to {number}")),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", ASKING)
def test_random_numbers_that_are_asked_for_are_stored_whole(kind, way):
    chat = Chat(form(ASKING[kind]))
    opened = chat.state
    for number in long_numbers(100):
        chat.state = opened
        WAYS[way](chat, number)
        if kind == "integer" and int(number) > 2**53:
            assert chat.turn["slots"].get("x") in (None, int("1" * 13))
        else:
            assert str(chat.turn["slots"].get("x")) == number
            assert TOLD not in str(chat.said)
            assert "*" not in kept(chat)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    "slot", [*ASKING.values(), *NOT_ASKING.values(), {"label": "Note"}, {"value_type": "number"}], ids=str
)
def test_random_numbers_however_written_are_never_altered_and_are_gone_if_refused(slot, language):
    chat, draw = Chat(form(slot, language=language)), random.Random(1)
    opened = chat.state
    for number in long_numbers(120):
        gap, size = draw.choice(" -"), draw.choice([4, 4, 6])
        groups = [number[:6], number[6:]] if size == 6 else [number[at : at + 4] for at in range(0, len(number), 4)]
        written = draw.choice([number, gap.join(groups)])
        text = draw.choice(["{}", "{}", "it's {}", "{}입니다", "12 High Street {}", "leave it at {} please"]).format(
            written
        )
        if not (private := find_private(text)):
            continue
        chat.state = opened
        chat.send(text) if draw.random() < 0.7 else chat.send(slots={"x": text})
        value = chat.turn["slots"].get("x")
        assert "*" not in str(value), text
        if number not in digits_of(str(value)):
            assert value in (None, 12), text
        if not any(private[0].is_in(each) for each in (value, chat.state.frames[0].options)):
            assert text[private[0].start : private[0].end] not in kept(chat), text


@pytest.mark.parametrize("number", [CARD, RESIDENT])
@pytest.mark.parametrize("way", ["typed", "a string", "a number"])
@pytest.mark.parametrize("kind", NOT_ASKING)
def test_a_slot_that_does_not_ask_for_it_asks_again(kind, way, number):
    chat = Chat(form(NOT_ASKING[kind]))
    WAYS[way](chat, number)
    assert (chat.turn["slots"], chat.turn["asking"]) == ({}, "x")
    assert TOLD in chat.said[0]
    assert number[-7:] not in kept(chat)


@pytest.mark.parametrize("is_typed", [True, False])
@pytest.mark.parametrize(
    ("slot", "text"),
    [
        ({"value_type": "address"}, f"12 High Street, Leeds {SPACED}"),
        ({"value_type": "address"}, "서울시 강남구 테헤란로 12 900115-1234567"),
        ({"label": "Note"}, f"Please charge {SPACED} and ring twice"),
        ({"label": "Note", "required": False}, f"Please charge {SPACED} and ring twice"),
        ({"label": "Note", "pattern": ".{5,200}"}, f"Please charge {SPACED} and ring twice"),
        ({"label": "Note", "pattern": r"[\w ]+"}, f"Please charge {SPACED} and ring twice"),
        ({"label": "Note"}, "It broke on the way. " * 40 + SPACED),
        ({"label": "Amount", "value_type": "money"}, f"my card is {CARD}"),
    ],
)
def test_an_answer_with_one_inside_is_refused(slot, text, is_typed):
    chat = Chat(form(slot))
    chat.send(text) if is_typed else chat.send(slots={"x": text})
    assert (chat.turn["slots"], chat.turn["asking"]) == ({}, "x")
    assert TOLD in chat.said[0]
    assert not any(each in kept(chat) for each in (SPACED, CARD, "1234567"))


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    [
        ({"pattern": r"\d{6}-\d{7}"}, "900115-1234567", "900115-1234567"),
        ({"pattern": r"[A-Z]{2}\d{13}"}, f"it is AB{CARD}", f"AB{CARD}"),
        (PARCEL, f"INV-{CARD}", f"INV-{CARD}"),
        ({"value_type": "email"}, f"{CARD}@example.com", f"{CARD}@example.com"),
        ({"value_type": "enum", "values": [CARD, RESIDENT]}, RESIDENT, RESIDENT),
        ({"value_type": "money"}, f"${CARD}", int(CARD)),
        ({"value_type": "date"}, "900115-1234567", "1990-01-15"),
        ({"value_type": "integer", "max": 9}, f"2, and my card is {SPACED}", 2),
    ],
)
def test_what_a_slot_asks_for_is_taken(slot, text, value):
    chat = Chat(form(slot, language="ko" if slot.get("value_type") == "date" else "en"))
    assert chat.send(text)["slots"] == {"x": value}


def test_a_question_about_a_company_does_not_ask_for_one():
    chat = Chat(form({"label": "Company"}))
    assert chat.send("900115-1234567")["slots"] == {}
    assert "1234567" not in kept(chat)


def test_only_the_asked_number_of_two_is_kept():
    chat = Chat(form(ASKING["pattern"]))
    assert chat.send(f"{CARD} and bill {SPACED}")["slots"] == {"x": CARD}
    assert chat.events[0].message == f"{CARD} and bill **** **** **** ****"
    assert TOLD in chat.said[0]


def test_a_number_at_a_confirmation_replaces_no_other_answer():
    chat = Chat(form({"label": "Guests", "value_type": "integer"}))
    chat.send("4")
    assert chat.send(CARD)["slots"] == {"x": 4}
    assert CARD not in kept(chat)


def test_an_opening_message_an_assistant_and_a_called_scenario_take_it():
    parcel = form(ASKING["pattern"], "parcel")
    assert Chat(parcel, opening=f"the parcel code is {CARD}").turn["slots"] == {"x": CARD}
    member = {"scenario": "parcel", "examples": ["track my parcel", "where is my parcel"]}
    desk = Chat({"slug": "desk", "scenarios": [member]}, parcel)
    desk.send(slots={"x": CARD})
    assert CARD not in kept(desk)
    assert desk.send(f"track my parcel, the parcel code is {CARD}")["slots"] == {"x": CARD}
    calls = {"actions": [{"type": "call", "scenario": "parcel"}], "default_next": "done"}
    assert Chat(scenario({"go": calls, "done": DONE}), parcel).send(RESIDENT)["slots"] == {"x": RESIDENT}


def test_a_failed_turn_and_an_unknown_slot_keep_none():
    chat = Chat(form(PARCEL))
    assert CARD not in repr(pass_turn(chat.catalog, chat.state, receive(CARD, {"x": int(CARD)}), NOW, 3))
    chat.send(slots={"other": CARD})
    assert CARD not in kept(chat)


def test_someone_who_writes_one_to_an_operator_is_told_that_it_was_hidden():
    chat = Chat(
        scenario({"wait": {"actions": [{"type": "handoff"}], "default_next": "done"}, "done": DONE}, language="en")
    )
    chat.run(OperatorInput("take", "kim"))
    chat.send(SPACED, {"x": CARD})
    assert TOLD in chat.said[0]
    assert not any(each in kept(chat) for each in (SPACED, CARD))
