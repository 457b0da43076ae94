"""The items that a message names, and its quantities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.grammar.choices import Chosen, Position, names_of
from scenarist.dialog.nlu.grammar.mentions import Mention, Reading, longest
from scenarist.dialog.nlu.grammar.numbers import whole_value
from scenarist.dialog.nlu.grammar.people import Headcount
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import find_any
from scenarist.dialog.nlu.phrase_index import squeeze
from scenarist.dialog.nlu.utterance import NEAR, WORD, Span, overlap

Cue = Literal["keep", "instead", "set_to", "remove", "none_of", "more", "change", "only", "want", "as_it_is", "unclear"]
"""`as_it_is` only says how the item is to be made, so it adds none to those that the list has."""
CUES: tuple[Cue, ...] = ("keep", "instead", "set_to", "remove", "none_of", "more", "change", "only", "want")
"""Of several in one item's words, the first counts: "just one more" adds."""


@dataclass(eq=False)
class ItemCount(Span):
    number: int | None
    """None if it is not a whole number."""
    factor: float | None = None
    """In place of a number: "double the cola"."""


@dataclass(eq=False)
class ListItem(Span):
    reading: Reading
    """Several values if the name is unclear, and a refusal if it is not on offer."""
    count: ItemCount | None = None
    cue: Cue | None = None
    is_sure: bool = True
    """False for a name that only resembles its readings."""

    @property
    def values(self) -> list[SlotValue]:
        reading = self.reading
        return [] if isinstance(reading, Refusal) else reading if isinstance(reading, list) else [reading]


def find_items(name: str, parse: Parse) -> list[ListItem]:
    """Of choices, those that are named in full."""
    slot, items = parse.slots[name], []
    if slot.value_type == "enum":
        named = longest(_choices_in(name, parse))
        for span in sorted({(each.start, each.end) for each in named}):
            values: list[SlotValue] = list(dict.fromkeys(each.value for each in named if each.start == span[0]))
            items.append(ListItem(*span, values[0] if len(values) == 1 else values))
        return items
    for place in parse.places:
        fitting = (each for each in place if name == parse.asking or each.kind == slot.value_type)
        readings = (read_mention(each, slot, parse.source) for each in fitting)
        if (reading := next((each for each in readings if each is not None), None)) is not None:
            items.append(ListItem(place[0].start, place[0].end, reading))
        elif items and slot.value_type == "date" and (day := _same_month(place[0], items[-1], parse)):
            items.append(ListItem(place[0].start, place[0].end, parse.source.settle(slot, [day]) or Refusal("invalid")))
    return items


def _same_month(number: Mention, before: ListItem, parse: Parse) -> str | None:
    """The 7 of "March 5 and 7"."""
    gap, day = parse.message.text[before.end : number.start].strip(), parse.message.text_of(number)
    is_joined = isinstance(before.reading, str) and parse.lexicon.lists.joiner.fullmatch(gap)
    return f"{str(before.reading)[:8]}{day.zfill(2)}" if is_joined and day.isdecimal() and len(day) <= 2 else None


def find_positions(name: str, parse: Parse) -> list[ListItem]:
    """Such as "number 2", among the choices that are shown."""
    positions = (each for each in parse.mentions if isinstance(each, Position))
    readings = ((each, read_mention(each, parse.slots[name], parse.source)) for each in positions)
    return [ListItem(each.start, each.end, reading) for each, reading in readings if reading is not None]


def _choices_in(name: str, parse: Parse) -> Iterator[Chosen]:
    """People who order leave out spaces and add plurals, which the other readers do not allow for."""
    message, words = parse.message, parse.lexicon.lists
    offers = parse.slots[name].offers(parse.source.context)
    spelled = []
    for offer in offers.within(message.shown):
        for letters in {squeeze(each) for each in names_of(offer)}:
            is_everyday = letters.isdigit() or (letters.isascii() and (len(letters) < 2 or message.is_plain(letters)))
            pattern = r"[\s_·-]?".join(map(re.escape, letters))
            for found in () if is_everyday or not letters else re.finditer(pattern, message.text):
                spelled.append(Chosen(*found.span(), kind="enum", slot=name, value=offer.value))
    starts, ends = {each.start for each in spelled}, {each.end for each in spelled}
    others = [each for each in parse.spans if getattr(each, "slot", name) != name]
    for each in spelled:
        is_glued = not message.text_of(each).isascii()
        before = message.text[max(0, each.start - NEAR) : each.start]
        begins = not before[-1:].isalpha() or (is_glued and each.start in ends) or words.glued_before.search(before)
        is_whole = begins and ((is_glued and each.end in starts) or ends_name(each.end, parse))
        if is_whole and not any(overlap(each, o) and o.end - o.start > each.end - each.start for o in others):
            ending = WORD.match(message.text, each.end)
            is_plural = ending and ending[0] in words.plurals
            yield replace(each, end=ending.end()) if ending and is_plural else each
    for mention in (each for each in parse.mentions if isinstance(each, Chosen) and each.slot == name):
        if squeeze(message.text_of(mention)) in map(squeeze, names_of(offers.by_value[mention.value])):
            yield mention


def ends_name(at: int, parse: Parse) -> bool:
    words, rest = parse.lexicon.lists, parse.message.text[at:]
    if not rest[:1].isalpha() or words.glued_after.match(rest):
        return True
    following = (words.quantity, words.joiner, *(getattr(words, cue) for cue in CUES if cue != "only"))
    return not rest[0].isascii() and any(each.match(rest) for each in following)


def other_values(parse: Parse, items: list[ListItem]) -> list[Mention]:
    """Times, dates, amounts and parties, whose numbers are no quantities."""
    others = (each for each in parse.values if each.kind not in ("number", "enum") or isinstance(each, Headcount))
    return [each for each in others if not any(overlap(each, item) for item in items)]


def find_counts(items: list[ListItem], parse: Parse) -> tuple[list[ItemCount], list[Span]]:
    """Also the numbers that are something else, such as a size or a line's number."""
    words, others = parse.lexicon.lists, other_values(parse, items)
    counts, sizes = list[ItemCount](), list[Span]()
    for found in words.multiple.finditer(parse.message.without(items)):
        factor = next(factor for word, factor in words.factors.items() if found[0].startswith(word))
        counts.append(ItemCount(*found.span(), None, factor))
    for found in words.quantity.finditer(parse.message.without([*items, *counts])):
        said, span = (found["number"] or "").strip(), Span(*found.span())
        number = (words.counts.get(said) or whole_value(said, parse.lexicon.numbers)) if said else None
        if any(overlap(span, each) for each in others):
            continue
        if found["other"]:
            sizes.append(span)
        else:
            counts.append(ItemCount(span.start, span.end, number))
    return counts, sizes


def stray_words(spans: list[Span], parse: Parse, is_strict: bool = False) -> list[Span]:
    """The words outside these spans that are neither values nor about changing a list.

    With `is_strict`, a known ending does not explain the word that it ends.
    """
    words, message = parse.lexicon.lists, parse.message
    patterns = [words.filler, words.joiner, words.everything, words.restating, words.remove_apart]
    names = [each for each in parse.spans if not is_a_guess(each, parse)]
    text = message.without([*spans, *names])
    patterns += [getattr(words, cue) for cue in CUES]
    known = [Span(*found.span()) for pattern in patterns for found in pattern.finditer(text) if found[0].strip()]
    known += [Span(*found.span()) for found in find_any(text, words.each)]
    found = (Span(*each.span()) for each in WORD.finditer(text) if not _is_plain(each, parse))
    if is_strict:
        rest = message.without([*spans, *names, *known])
        stems = ((each, WORD.match(rest, each.start)) for each in found)
        return [each for each, stem in stems if stem and not _is_plain(stem, parse)]
    return [each for each in found if not any(overlap(each, span) for span in known)]


def _is_plain(word: re.Match[str], parse: Parse) -> bool:
    return parse.message.is_plain(word[0]) and not parse.lexicon.lists.seems_plain.match(word.string, word.start())


def is_a_guess(span: Span, parse: Parse) -> bool:
    """A word that resembles a choice of a list. `names` judges those itself."""
    return isinstance(span, Chosen) and parse.slots[span.slot].many
