"""Values to give where any valid one will do."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

import re2

from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.values import MAX_TEXT, as_number, compile_pattern
from scenarist.dialog.i18n import LANGUAGES, locale_of

# One piece of a pattern (a class, an escape, a group or a character), and how often it is repeated.
PIECE = re.compile(
    r"(\[(?:\\.|[^\]])+\]|\\[pP]\{\w+\}|\\.|\((?:\\.|[^()]|\([^()]*\))*\)|[^|])(?:\{(\d+),?\d*\}|([*?])|\+)?\??"
)
# For classes such as \p{Hangul}, the letters beyond ASCII in each language's own name.
LETTERS = "".join(each for language in LANGUAGES for each in locale_of(language).name if not each.isascii())
CHARACTERS = f"1Aa{LETTERS}0 -_.@" + "".join(map(chr, range(33, 127)))


def samples(scenario: Scenario, name: str, today: date, context: Mapping[str, Any]) -> Iterator[Any]:
    """The author's own, from the kept tests, come first. Not all are valid."""
    slot = scenario.slots[name]
    yield from (slot.type.words or []) if slot.type.is_consent else ()
    for test in scenario.tests:
        parts = [test.start, *test.steps, *(step.expect for step in test.steps)]
        yield from (part.slots[name] for part in parts if part and part.slots.get(name) is not None)
    yield from (choice.value for choice in slot.choices(context))
    yield from slot.type.samples(scenario.language, today)
    if slot.pattern and "pattern" in slot.type.settings:
        least = int(as_number(slot.min) or 0)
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
