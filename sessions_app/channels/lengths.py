"""Fit text to a messenger's limits. Lengths are in UTF-16 code units, in which an emoji counts twice."""

import re
from collections.abc import Iterator

from sessions_app.channels.base import Cut, CutPart, Json

BLANK = "…"  # where a service needs a text, and the message has none


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def pieces(text: str, limit: int) -> Iterator[str]:
    """Broken at a paragraph, a line or a space, where one is in the second half of a piece."""
    while units(text := text.strip()) > limit:
        fits = _start(text, limit)
        breaks = (fits.rfind(gap, len(fits) // 2) for gap in ("\n\n", "\n", " "))
        end = next((each for each in breaks if each > 0), len(fits))
        yield fits[:end].rstrip()
        text = text[end:]
    if text:
        yield text


def shortened(text: str, limit: int, what: CutPart, cuts: list[Cut]) -> str:
    """Adds to `cuts` if it has to shorten it."""
    if units(text := text.strip()) <= limit:
        return text
    cuts.append(Cut(what, limit, text))
    return _start(text, limit - 1).rstrip() + "…"


def label_of(label: str, limit: int, cuts: list[Cut]) -> str:
    return shortened(" ".join(label.split()), limit, "label", cuts) or BLANK


def written_out(link: Json) -> str:
    """For a link that cannot be a button. Messengers make an address or a phone number in the text tappable."""
    address = re.sub("(?i)^(tel|mailto):", "", link["url"])
    return address if link["label"] == link["url"] else f"{link['label']}: {address}"


def lines(*texts: str) -> str:
    return "\n".join(filter(None, map(str.strip, texts)))


def _start(text: str, limit: int) -> str:
    return text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")
