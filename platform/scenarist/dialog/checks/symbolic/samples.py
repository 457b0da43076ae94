"""Values to give where any valid one will do."""

import re
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import Any

import re2

from scenarist.dialog.format.base import Language
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import NUMERIC_TYPES, Slot
from scenarist.dialog.format.values import MAX_TEXT, as_number, choices_of, compile_pattern, phone_region

TEXTS: dict[str, dict[Language, list[str]]] = {
    "text": {"en": ["Example", "Another"], "ko": ["예시", "보기"]},
    "person_name": {"en": ["Jane Doe", "John Doe"], "ko": ["홍길동", "성춘향"]},
    "address": {"en": ["1 Example Street", "2 Example Street"], "ko": ["서울시 중구 예시로 1", "서울시 중구 예시로 2"]},
    "postal_code": {"en": ["12345", "54321"], "ko": ["04524", "54321"]},
    "email": {"en": ["jane@example.com", "john@example.org"], "ko": ["hong@example.com", "sung@example.org"]},
}
# One piece of a pattern (a class, an escape, a group or a character), and how often it is repeated.
PIECE = re.compile(
    r"(\[(?:\\.|[^\]])+\]|\\[pP]\{\w+\}|\\.|\((?:\\.|[^()]|\([^()]*\))*\)|[^|])(?:\{(\d+),?\d*\}|([*?])|\+)?\??"
)
CHARACTERS = "1Aa가0 -_.@" + "".join(map(chr, range(33, 127)))


def samples(scenario: Scenario, name: str, today: date, context: Mapping[str, Any]) -> Iterator[Any]:
    """The author's own, from the kept tests, come first. Not all are valid."""
    slot = scenario.slots[name]
    if slot.value_type == "yes_no":
        yield from ("yes", "no")
    for test in scenario.tests:
        parts = [test.start, *test.steps, *(step.expect for step in test.steps)]
        yield from (part.slots[name] for part in parts if part and part.slots.get(name) is not None)
    yield from (choice.value for choice in choices_of(slot, context))
    yield from _made_up(slot, scenario.language, today)


def _made_up(slot: Slot, language: Language, today: date) -> Iterator[Any]:
    kind = slot.value_type
    if kind in NUMERIC_TYPES:
        yield from (1, slot.min, slot.max, (as_number(slot.min) or 0) + 1)
    elif kind == "date":
        yield from ((today + timedelta(days)).isoformat() for days in (1, 0))
        yield from (slot.min, slot.max)
    elif kind == "time":
        yield from ("12:00", slot.min, slot.max)
    elif kind == "phone":
        import phonenumbers

        for sort in (phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.FIXED_LINE):
            if number := phonenumbers.example_number_for_type(phone_region(slot, language), sort):
                yield phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    elif kind in TEXTS:
        least, most = (int(as_number(bound) or 0) for bound in (slot.min, slot.max))
        yield from (text.rjust(least, "a")[: most or None] for text in TEXTS[kind][language])
        if slot.pattern:
            yield from (_matching(slot.pattern, at_least, skip) for at_least in (1, least) for skip in (0, 1))


def _matching(pattern: str, at_least: int, skip: int) -> str:
    """A text that a plain pattern matches. `skip` passes over that many characters that would do."""
    text, position = "", 0
    while found := PIECE.match(pattern, position):  # stops at the first "|"
        piece, position = found[1], found.end()
        times = int(found[2]) if found[2] else 1 if found[0][len(piece) :] in ("", "?") else at_least
        if piece.startswith("("):
            text += _matching(re.sub(r"^\?(?:P?<\w+>|\w*:?)", "", piece[1:-1]), at_least, skip) * times
        elif piece not in ("^", "$", r"\b", r"\A", r"\z"):
            fitting = [each for each in dict.fromkeys(CHARACTERS) if _matches(piece, each)] or [piece.strip("[]\\")[:1]]
            text += fitting[min(skip, len(fitting) - 1)] * times
    return text[:MAX_TEXT]


def _matches(piece: str, character: str) -> bool:
    try:
        return bool(compile_pattern(piece).fullmatch(character))
    except re2.error:
        return False
