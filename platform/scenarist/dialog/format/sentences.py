"""Sentences for authors, each in both languages."""

from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import fuzz, process

from scenarist.dialog.format.base import Language

MAX_LISTED = 16
MAX_QUOTED = 80


class Sentence(NamedTuple):
    en: str
    ko: str

    def __call__(self, language: Language, /, **values: object) -> str:
        return (self.ko if language == "ko" else self.en).format(**values)


DID_YOU_MEAN = Sentence(" Did you mean “{name}”?", " 혹시 “{name}”인가요?")
CHOOSE_FROM = Sentence(" Choose from: {names}.", " 다음 중에서 고르세요: {names}.")


def nearest(name: str, known: Iterable[str]) -> str | None:
    found = process.extractOne(name[:MAX_QUOTED], list(known), scorer=fuzz.ratio, processor=str.lower, score_cutoff=60)
    return found[0] if found else None


def suggestion(name: str, known: Iterable[str], language: Language, may_list: bool = True) -> str:
    """What to add to a sentence about an unknown name: the nearest known one, or else a short list of them."""
    names = list(known)
    if close := nearest(name, names):
        return DID_YOU_MEAN(language, name=close)
    return CHOOSE_FROM(language, names=", ".join(names)) if may_list and 0 < len(names) <= MAX_LISTED else ""


def shorten(value: object) -> str:
    text = str(value)
    return text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…"
