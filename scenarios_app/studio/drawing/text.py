"""Text cut to fit, by estimate: the server does not know the reader's font."""

import re
import unicodedata
from functools import lru_cache

from scenarist.dialog.format.values import clean

SIGN = re.compile(" ([=≠<>≥≤]) ")  # a comparison stays on one line
NOT_IN_XML = re.compile("[\ufffe\uffff]")


def width_of(text: str, size: float) -> float:
    return size * sum(map(_width, text))


@lru_cache(maxsize=16384)
def wrap(text: str, size: float, width: float, most: int) -> tuple[str, ...]:
    """At most `most` lines. The last ends in an ellipsis if the text goes on."""
    rest = SIGN.sub("\xa0\\1\xa0", " ".join(printable(text[:1000]).split()))
    lines: list[str] = []
    while rest and len(lines) < most:
        fits = _fitting(rest, width / size)
        if fits == len(rest):
            return (*lines, rest)
        if len(lines) == most - 1:
            return (*lines, rest[: fits - 1].rstrip() + "…")
        space = rest.rfind(" ", 0, fits + 1)
        cut = space if space > fits // 3 else fits
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return tuple(lines)


def printable(text: str) -> str:
    return NOT_IN_XML.sub("", clean(text))


def _fitting(text: str, room: float) -> int:
    for count, char in enumerate(text):
        if (room := room - _width(char)) < 0:
            return count
    return len(text)


@lru_cache(maxsize=4096)
def _width(char: str) -> float:
    if unicodedata.east_asian_width(char) in "WF":
        return 0.96
    if char in " \xa0iljI.,:;'!|":
        return 0.29
    return 0.9 if char in "mwMW@%" else 0.7 if char.isupper() else 0.4 if char in "frt()[]" else 0.6
