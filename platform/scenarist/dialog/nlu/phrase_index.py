"""Finds any of many phrases in a message, however it is spaced, at a cost that does not grow with their number."""

import re
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from scenarist.dialog.nlu.utterance import NEAR, Span, Utterance, fold, tidy

T = TypeVar("T")
# A hyphen that ends a word is a sign, as in "O-".
KEPT = re.compile(r"[^\s_·-]|(?<=[^\W_])-(?![^\W_])")


def squeeze(text: str) -> str:
    return "".join(KEPT.findall(fold(tidy(text))))


class PhraseIndex(Generic[T]):
    def __init__(self, meanings: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[str, list[T]] = {}
        self._lengths: dict[str, set[int]] = {}
        for phrase, meaning in meanings:
            if key := squeeze(phrase):
                self._meanings.setdefault(key, []).append(meaning)
                self._lengths.setdefault(key[0], set()).add(len(key))

    def find(self, message: Utterance) -> Iterator[tuple[Span, list[T]]]:
        """Whole words only: "gold" is not in "Goldman"."""
        if self._lengths.keys().isdisjoint(message.text):
            return
        sentences = message.lexicon.sentences
        places = [found.start() for found in KEPT.finditer(message.text)]
        squeezed = "".join(message.text[place] for place in places)
        found = [
            (Span(places[first], places[first + length - 1] + 1), meanings)
            for first, letter in enumerate(squeezed)
            for length in self._lengths.get(letter, ())
            if first + length <= len(squeezed) and (meanings := self._meanings.get(squeezed[first : first + length]))
        ]
        if not found:
            return
        # Korean is often typed with no spaces, so one phrase can begin where another ends.
        starts = {span.start for span, _ in found if not message.text[span.start].isascii()}
        ends = {span.end for span, _ in found if not message.text[span.end - 1].isascii()}
        # But not where a longer form of that other goes on, since its last syllable is then no start.
        ends -= {span.end - 1 for span, _ in found if span.end - span.start > 1}
        for span, meanings in found:
            begins = span.start in ends or sentences.word_before.match(message.text, span.start)
            if begins and (
                span.end in starts
                or message.after(span, sentences.word_after)
                or sentences.is_joined(message.text_of(span), message.text[span.end : span.end + NEAR])
            ):
                yield span, meanings
