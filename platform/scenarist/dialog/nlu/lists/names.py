"""Items that are named in part or mistyped ("two pizzas"), and those that are not on offer."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.offers import Offer
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.grammar.choices import LONG_LIST, SHORTEST_TYPO, SURE_TYPO, TWO_TYPOS, names_of
from scenarist.dialog.nlu.lists.items import CUES, ItemCount, ListItem, ends_name, is_a_guess, stray_words
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.phrase_index import squeeze
from scenarist.dialog.nlu.utterance import WORD, Span, fold, overlap

MOST_WORDS = 12
"""With more unknown words than this, a message is prose."""


class Word(NamedTuple):
    span: Span
    values: frozenset[str] = frozenset()
    """The choices that it may name."""
    is_sure: bool = False


class NameFinder:
    def __init__(self, name: str, parse: Parse, items: list[ListItem], counts: list[ItemCount]) -> None:
        self.name, self.parse, self.items, self.counts = name, parse, items, counts
        self.words, self.text = parse.lexicon.lists, parse.message.text
        self.offers = parse.slots[name].offers(parse.source.context)

    def find(self, taken: list[Span]) -> list[ListItem]:
        """`taken` has what else has been read."""
        words = self._words([*self.items, *self.counts, *taken])
        phrases: list[list[Word]] = []
        for word in words:
            if phrases and self._are_one_name(phrases[-1][-1], word):
                phrases[-1].append(word)
            else:
                phrases.append([word])
        found = (self._item(phrase, is_alone=all(each[-1].values for each in phrases)) for phrase in phrases)
        return [each for each in found if each]

    def _words(self, taken: list[Span]) -> Iterator[Word]:
        parse, message = self.parse, self.parse.message
        stray = stray_words(taken, parse)
        if len(stray) > MOST_WORDS:
            return
        text = message.without([*taken, *(each for each in parse.spans if not is_a_guess(each, parse))])
        for found in list(WORD.finditer(text))[: 2 * MOST_WORDS]:
            start, end = found.span()
            if not found[0].isascii() and self.text[:start][-1:].isalnum():  # what is left of a word
                start += len(joiner[0]) if (joiner := self.words.joiner.match(found[0])) else 0
            is_stray = any(overlap(Span(start, end), each) for each in stray)
            if not is_stray and found[0].isascii():
                continue
            ends = [end] if found[0].isascii() else [at for at in range(end, start + 1, -1) if ends_name(at, parse)]
            named = (self._match(Span(start, at)) for at in ends if is_stray or not self._is_list_word(start, at))
            if word := next((each for each in named if each.values and (is_stray or each.is_sure)), None):
                yield word
            elif is_stray and ends:
                yield Word(Span(start, ends[-1]))

    def _is_list_word(self, start: int, end: int) -> bool:
        word = self.text[start:end]
        return any(each.match(word) for each in (self.words.filler, *(getattr(self.words, cue) for cue in CUES)))

    def _are_one_name(self, first: Word, second: Word) -> bool:
        between = self.text[first.span.end : second.span.start]
        return between in (" ", "-") or (between == " & " and bool(first.values & second.values))

    def _match(self, span: Span) -> Word:
        typed = self._stem(self.text[span.start : span.end])
        parts = {each.value: self._parts(each) for each in self._likeliest(typed)}
        if values := {value for value, own in parts.items() if any(_is_part(typed, each) for each in own)}:
            # Asked "which flowers?", the word means any of them, and not the one sunflower.
            is_inside_one = len(values) == 1 and not any(typed in own for own in parts.values())
            is_general = is_inside_one and self.parse.stems(typed) & self.parse.stems_of(self.name)
            return Word(span) if is_general else Word(span, frozenset(values), True)
        letters = _letters(typed)
        length = len(_letters(self.text[span.start : span.end]))
        allowed = 2 if length >= SURE_TYPO else 1 if length >= SHORTEST_TYPO else 0
        edits = {v: min(OSA.distance(letters, _letters(each)) for each in own) for v, own in parts.items() if own}
        least = min([allowed, *edits.values()])
        is_sure = len(letters) >= (TWO_TYPOS if least > 1 else SURE_TYPO)
        return Word(span, frozenset(value for value, count in edits.items() if count == least), is_sure)

    def _likeliest(self, typed: str) -> list[Offer]:
        offers = self.offers
        if len(offers.all) <= LONG_LIST:
            return offers.all
        if holding := offers.holding(typed):
            return holding[:LONG_LIST]
        names, owners = offers.names
        alike = process.extract(typed, names, scorer=fuzz.ratio, limit=LONG_LIST // 10, score_cutoff=60)
        return [offers.all[owners[place]] for _, _, place in alike]

    def _parts(self, offer: Offer) -> set[str]:
        """Nobody is shown the words of a value that has a label."""
        names = [each for each in names_of(offer) if each != offer.value or offer.label in ("", each)]
        words = (word for each in names for word in WORD.findall(fold(each)) if not self.parse.message.is_plain(word))
        return {self._stem(each) for each in (*map(squeeze, names), *words)}

    def _stem(self, word: str) -> str:
        return self.words.inflection.sub("", word)

    def _item(self, phrase: list[Word], is_alone: bool) -> ListItem | None:
        span = Span(phrase[0].span.start, phrase[-1].span.end)
        neighbours = [each for each in self.items if self._are_together(span, each)]
        is_counted, is_listed = self._has_count(span, neighbours), self._is_listed(span)
        if self._is_about_another(span) or (neighbours and not is_counted):
            return None
        known = [each.values for each in phrase if each.values]
        values = frozenset.intersection(*known) if phrase[-1].values or (known and len(phrase) == 2) else frozenset()
        if neighbours and self.words.cue_follows and not all(map(self._is_counted, neighbours)):
            # "Americano iced 2": the quantity may be the neighbour's.
            return ListItem(span.start, span.end, self._in_order(values)) if values and phrase[-1].is_sure else None
        if not values:
            refusal = Refusal("not_a_choice", value=self.parse.message.shown[span.start : span.end])
            return ListItem(span.start, span.end, refusal) if is_counted or is_listed else None
        is_alone = is_alone or is_listed
        is_sure = all(each.is_sure for each in phrase) and (is_counted or is_alone)
        if not (is_sure or is_counted or is_alone):
            return None
        listed = self._in_order(values)
        return ListItem(span.start, span.end, listed[0] if is_sure and len(listed) == 1 else listed, is_sure=is_sure)

    def _in_order(self, values: frozenset[str]) -> list[SlotValue]:
        return [value for value in self.offers.by_value if value in values]

    def _gap(self, one: Span, other: Span) -> str:
        return self.text[min(one.end, other.end) : max(one.start, other.start)]

    def _are_together(self, span: Span, item: Span) -> bool:
        """Whether the words describe the item, as in "a large cola"."""
        if self.words.cue_follows and isinstance(item, ListItem) and item.end <= span.start:
            counted = any(item.end <= each.start < span.start for each in self.counts)
            cues = (self.words.joiner, self.words.instead, self.words.remove)
            if not counted and self._count_of(span) and not any(e.search(self._gap(span, item)) for e in cues):
                return True
        return self._gap(span, item) in ("", " ", "-", "s ", "(", " (")

    def _is_counted(self, span: Span) -> bool:
        return self._count_of(span) is not None

    def _count_of(self, span: Span) -> ItemCount | None:
        """The one on the usual side, with at most a particle between."""
        for count in self.counts:
            gap = self._gap(span, count).strip()
            is_beside = not gap or (self.words.cue_follows and len(gap) == 1 and not self.words.joiner.search(gap))
            if is_beside and (count.start >= span.end) == self.words.cue_follows:
                return count
        return None

    def _has_count(self, span: Span, neighbours: list[ListItem]) -> bool:
        count = self._count_of(span)
        if count is None or (neighbours and not self.words.cue_follows):
            return False
        if self.parse.message.text_of(count) not in self.words.counts:
            # In "latte 2 takeaway" it is the latte's.
            return not any(self._are_together(count, each) for each in self.items) or self._alternate()
        # "A" counts only where an item is expected, and not in "in a hurry".
        before = self.words.joiner.split(self.text[: count.start])[-1]
        return not before.strip() or any(each.search(before) for each in (self.words.want, self.words.more))

    def _alternate(self) -> bool:
        """Whether each item that is named in full has a quantity on its usual side."""
        return all(map(self._is_counted, self.items))

    def _is_listed(self, span: Span) -> bool:
        return bool(self.words.and_also.search(f"{self.text[: span.start]}@{self.text[span.end :]}"))

    def _is_about_another(self, span: Span) -> bool:
        """The onions of "a burger with no onions"."""
        later = (self._gap(span, each) for each in self.items if each.start > span.end)
        if not self._is_counted(span) and any(self.words.within.fullmatch(gap, 1) for gap in later):
            return True
        found = self.words.of_something_else.finditer(self.text)
        earlier = [self._gap(span, each) for each in self.items if each.end <= span.start]
        is_near = bool(earlier) and (not self.words.cue_follows or not self.words.joiner.search(earlier[-1]))
        return is_near and any(overlap(span, Span(*each.span("thing"))) for each in found)


def _is_part(typed: str, name: str) -> bool:
    """A compound's last part says what it is: a cheeseburger is a burger. Without spaces, its first may too."""
    if typed.isascii():
        return typed == name or (len(typed) > 2 and len(name) - len(typed) > 2 and name.endswith(typed))
    return len(typed) > 1 and (name.endswith(typed) or name.startswith(typed))


def _letters(text: str) -> str:
    """Hangul is taken apart, so that one wrong key is one edit."""
    return unicodedata.normalize("NFD", text)
