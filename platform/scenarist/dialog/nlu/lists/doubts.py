"""The words around an item that ordering does not explain. They put the item in doubt, or are reported as not taken."""

from collections.abc import Iterator
from itertools import pairwise

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.lists.items import ListItem, is_a_guess, stray_words
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.utterance import WORD, Span, overlap
from scenarist.dialog.slot_types.items import Counts


class Doubts:
    def __init__(self, items: list[ListItem], spans: list[Span], had: Counts, parse: Parse) -> None:
        """`spans` has the items, their quantities and what else has been read."""
        self.items, self.had, self.parse = list(items), had, parse
        self.words, self.message = parse.lexicon.lists, parse.message
        self.text = self.message.without(items).replace("\n", "\0")
        self.wishes = [each for each in self._wishes(spans) if not self._is_in_a_question(each)]
        asides = [Span(*each.span()) for each in self.words.courtesy.finditer(self.text)]
        stray = stray_words([*spans, *self.wishes], parse, is_strict=True)
        self.stray = [word for word in stray if not any(each.start <= word.start < each.end for each in asides)]
        self.left_out: list[Span] = [*self.wishes]

    def settle(self) -> list[ListItem]:
        """The items to act on. A doubtful one is asked about, or left as it is if the list has it."""
        self._join_alternatives()
        parts = [self._part_of(each) for each in self.items]
        kept = [item for item, part in zip(self.items, parts, strict=True) if self._stays(item, part)]
        later = (each for each in self.stray if each.start >= self.items[0].end and not self._is_in_a_question(each))
        self.left_out += [self._part_of(each) for each in later if not any(overlap(each, part) for part in parts)]
        return kept

    def not_taken(self) -> list[str]:
        """As they were typed, with neighbouring ones joined."""
        shown, joined = self.message.shown, list[Span]()
        for span in sorted(self.left_out, key=lambda each: each.start):
            if joined and not shown[joined[-1].end : span.start].strip():
                joined[-1].end = max(joined[-1].end, span.end)
            else:
                joined.append(Span(span.start, span.end))
        return [shown[each.start : each.end].strip(" !?~") for each in joined]

    def _join_alternatives(self) -> None:
        """Of "tea or coffee", the user is asked which. So too of "a tea cake", which may be neither."""
        for one, other in reversed(list(pairwise(self.items))):
            starts = other.count if other.count and other.count.start < other.start else other
            ends = one.count if one.count and one.end <= one.count.start < other.start else one
            is_compound = self.text[one.end : other.start] == " " and bool(one.count) != bool(other.count)
            is_compound &= {one.cue, other.cue} <= {None, "want"} and len(self.items) == 2
            if one.values and other.values and (is_compound or self.message.joins(ends, starts, self.words.either)):
                one.count = one.count or other.count
                one.reading, one.end, one.is_sure = [*one.values, *other.values], other.end, False
                self.items.remove(other)

    def _stays(self, item: ListItem, part: Span) -> bool:
        if isinstance(item.reading, list | Refusal) or item.cue in ("keep", "instead"):
            return True
        own = self.text[part.start : part.end]
        stray = [each for each in self.stray if overlap(each, part) and self._bears_on(each, item)]
        named_with = [each for each in self.stray if self._describes(each, item)]
        is_renamed = bool(named_with)
        if item.cue == "remove":
            self.left_out += [part] * is_renamed
            return not is_renamed
        is_ordered = item.count and item.reading not in self.had and self._ends_as_an_order(part)
        is_doubtful = is_renamed or self.words.remark.search(own) or (stray and not is_ordered)
        is_swapped_in = any(each.cue == "instead" for each in self.items)
        if item.reading in self.had and not is_swapped_in and (is_doubtful or self._is_only_altered(item, part)):
            self.left_out += [] if self.words.agreeing.search(self.message.text) and not stray else [part]
            return False
        if is_doubtful:
            item.reading, item.is_sure = [item.reading], False
        self.left_out += (
            [part, *named_with] if is_renamed else [each for each in stray if item.count and each.start >= item.end]
        )
        return True

    def _ends_as_an_order(self, part: Span) -> bool:
        """Where the verb comes last, a known one makes the words before it details of the order."""
        rest = self.message.without(self.stray)[part.start : part.end]
        return self.words.cue_follows and any(each.search(rest) for each in (self.words.want, self.words.more))

    def _is_only_altered(self, item: ListItem, part: Span) -> bool:
        """As in "make the cola a large one", which orders no second cola."""
        has_no_verb = item.cue in (None, "want")
        if has_no_verb and self.words.definite.search(self.text, part.start, part.end):
            return True
        is_more = item.cue == "more" or (item.count and has_no_verb)
        return any(overlap(each, part) for each in self.wishes) and not is_more

    def _bears_on(self, word: Span, item: ListItem) -> bool:
        """Not a word that leads up to the order: "my son will have the fries"."""
        if word.start >= item.end:
            return True
        if self.words.cue_follows:
            return self._describes(word, item)
        cues = (self.words.want, self.words.more, self.words.remove)
        return not any(each.search(self.text, word.end, item.start) for each in cues)

    def _describes(self, word: Span, item: ListItem) -> bool:
        """Beside the name, it may make it another thing's: "diet cola", "cola zero"."""
        gap = self.text[min(word.end, item.end) : max(word.start, item.start)]
        if gap not in ("", " ", "-", "(", " ("):
            return False
        is_inside = item.count and item.end <= word.start < item.count.start
        return bool(is_inside) or not self.words.stands_alone(self.message.text_of(word))

    def _part_of(self, span: Span) -> Span:
        """As far as the nearest "and" or other item. Words between two items go with the one that they lead to."""
        others = [each for each in self.items if each is not span]
        start = max((each.end for each in others if each.end <= span.start), default=0)
        end = min((each.start for each in others if each.start >= span.end), default=len(self.text))
        joiners = list(self.words.joiner.finditer(self.message.text, start, end))
        before = [each.end() for each in joiners if each.end() <= span.start]
        after = [each.start() for each in joiners if each.start() >= span.end]
        if not before and start and isinstance(span, ListItem):
            start = self._border(start, span.start)
        if not after and end < len(self.text) and isinstance(span, ListItem):
            end = self._border(span.end, end)
        return Span(max(before, default=start), min(after, default=end))

    def _border(self, start: int, end: int) -> int:
        counts = [each.count for each in self.items if each.count and start <= each.count.start < end]
        if not self.words.cue_follows:
            return counts[0].start if counts else start
        last = [*WORD.finditer(self.text, counts[-1].end if counts else start, end)][-1:]
        is_next = last and last[0].start() > start and not self.words.stands_alone(last[0][0])
        return last[0].start() if is_next else end

    def _wishes(self, spans: list[Span]) -> Iterator[Span]:
        """How an item is to be made, unless another slot takes that, as one for the size would."""
        unknown = stray_words(spans, self.parse)
        choices = [each for each in self.parse.values if each.kind == "enum" and not is_a_guess(each, self.parse)]
        for found in self.words.of_something_else.finditer(self.text):
            if any(overlap(Span(*found.span("thing")), each) for each in unknown):
                yield Span(*found.span())
        for found in self.words.manner.finditer(self.text):
            if not any(overlap(Span(*found.span()), each) for each in choices):
                yield Span(*found.span())

    def _is_in_a_question(self, span: Span) -> bool:
        clause = self.message.clause_of(span)
        is_apart = clause.is_question or self.message.is_small_talk(clause)
        return is_apart and not any(overlap(clause, each) for each in self.items)
