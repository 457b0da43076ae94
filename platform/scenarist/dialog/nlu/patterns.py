"""Regular expressions made from word lists."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import TypeVar

Pattern = re.Pattern[str]
T = TypeVar("T")

DIGITS = r"(?:\d{1,3}(?:(?:,\d{3}){1,6}|(?: \d{3}){2,5})|\d{1,18})(?:\.\d{1,9})?(?!\d|[.,]\d)"
"""A number in digits. It never ends inside a longer one, so "1,23" and "1.2.3" are not read in part."""
NOT_IN_DIGITS = r"(?<![a-z\d])(?<!\d[.,])"
MINUS_SIGN = r"(?<![\d)] )(?<![\w)-])-"
FRACTION = rf"{NOT_IN_DIGITS}(?<!/)(?:(?P<whole>\d{{1,3}}) )?(?P<number>\d{{1,3}})/(?P<denominator>\d{{1,3}})(?![\d/])"
SIGNS = {"½": Decimal("0.5"), "¼": Decimal("0.25"), "¾": Decimal("0.75")}
IN_SIGNS = r"(?:(?:\d{1,3} ?)?[½¼¾]|\d(?:\.\d{1,9})?e[+-]?1?\d(?![a-z\d])|\d\d?(?:,\d\d){1,3},\d{3}(?!\d))"
"""Such as 2½, 2.5e3 and 1,00,000."""
SIGN_TOKEN = r"[½¼¾]|\d(?:\.\d{1,9})?e[+-]?\d\d?|\d\d?(?:,\d\d){1,3},\d{3}"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def one_of(words: Iterable[str]) -> str:
    """A group that matches any of these words, longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


def either(*alternatives: str) -> str:
    return f"(?:{'|'.join(alternatives)})"


def compiled(*alternatives: str) -> Pattern:
    return re.compile("|".join(alternatives))


def each(*patterns: str) -> tuple[Pattern, ...]:
    """Apart, because they reuse the names of groups."""
    return tuple(map(re.compile, patterns))


def spelled(meanings: dict[T, str]) -> dict[str, T]:
    """From {meaning: "word|word"} to {word: meaning}."""
    return {word: meaning for meaning, words in meanings.items() for word in words.split("|")}


def counted(words: str, start: int = 1, step: int = 1) -> dict[str, int]:
    """From "one|a two" to {"one": 1, "a": 1, "two": 2}."""
    return spelled({start + place * step: spellings for place, spellings in enumerate(words.split())})
