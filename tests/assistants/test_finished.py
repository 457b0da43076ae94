"""What is said about a task once it is done, to model-written assistants."""

import pytest

from tests.assistants.bank import slot
from tests.assistants.desks import assistant, task
from tests.engine.playing import Chat

DAY, NUMBER = {"day": slot("date", "Day", "Which day?")}, {"number": slot("text", "Number", "Which number?")}
GYM = assistant(
    [
        (task("class", "Book a class", DAY, "Book it?"), "book a class | I want to join a yoga class"),
        (task("quit", "Cancel membership", NUMBER, "Cancel it?"), "cancel my membership | I want to quit the gym"),
    ],
    {},
    "en",
)
KENNEL = assistant(
    [
        (task("stay", "호텔 예약", DAY, "예약할까요?", "ko"), "호텔 예약하고 싶어요 | 강아지 맡기고 싶어요"),
        (task("undo", "예약 취소", NUMBER, "취소할까요?", "ko"), "예약 취소하고 싶어요 | 예약 취소해 주세요"),
        (task("back", "반품 접수", NUMBER, "접수할까요?", "ko"), "반품하고 싶어요 | 사료 반품할게요"),
    ],
    {},
    "ko",
)
BOOKED, RESERVED = "book a class | monday | yes", "호텔 예약하고 싶어요 | 월요일 | 네"


def outcome(documents, said):
    chat = Chat(*documents)
    for text in said.split(" | "):
        chat.send(text)
    phrases = [getattr(each, "phrase", None) for each in chat.events]
    return "already_done" if "already_done" in phrases else [each.scenario for each in chat.state.frames]


@pytest.mark.parametrize("text", ["cancel that", "cancel my booking", "undo that", "actually make it saturday"])
def test_nobody_is_left_to_think_that_it_was_undone(text):
    assert outcome(GYM, f"{BOOKED} | {text}") == "already_done"


@pytest.mark.parametrize(
    ("documents", "said", "expected"),
    [
        (GYM, f"{BOOKED} | cancel my membership", ["quit"]),
        (GYM, f"{BOOKED} | book another class on saturday instead", ["class"]),
        (GYM, f"{BOOKED} | never mind", []),
        (GYM, "book a class | monday | no | undo that", []),
        (KENNEL, f"{RESERVED} | 방금 거 취소해주세요", ["undo"]),
        (KENNEL, f"{RESERVED} | 반품할게요", ["back"]),
        (KENNEL, f"{RESERVED} | 아 10일로 바꿀게요", "already_done"),
    ],
)
def test_other_requests_go_ahead(documents, said, expected):
    assert outcome(documents, said) == expected
