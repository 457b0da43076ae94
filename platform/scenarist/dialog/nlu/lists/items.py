"""The items that a message names, each with its quantity and what is to be done with it."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.grammar.choices import Chosen
from scenarist.dialog.nlu.grammar.mentions import Reading
from scenarist.dialog.nlu.grammar.numbers import whole_value
from scenarist.dialog.nlu.grammar.people import Headcount
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.utterance import Span, overlap

Cue = Literal["keep", "instead", "remove", "more", "change", "only", "want"]
CUES: tuple[Cue, ...] = ("keep", "instead", "remove", "more", "change", "only", "want")
"""Of several in one item's words, the first counts: "just one more" adds."""


@dataclass(eq=False)
class Count(Span):
    number: int | None
    """None if it is not a whole number."""


@dataclass(eq=False)
class Item(Span):
    reading: Reading
    count: Count | None = None
    cue: Cue | None = None


def find_items(name: str, parse: Parse) -> list[Item]:
    slot, items = parse.slots[name], []
    for place in parse.places:
        if slot.value_type == "enum":
            chosen = [each for each in place if isinstance(each, Chosen) and each.slot == name]
            values: list[SlotValue] = list(dict.fromkeys(each.value for each in chosen))
            is_exact = bool(chosen and slot.offers(parse.source.context).called(parse.message.text_of(chosen[0])))
            is_sure = len(values) == 1 and (is_exact or not all(each.doubt for each in chosen))
            reading: Reading | None = values[0] if is_sure else values or None
        else:
            fitting = (each for each in place if name == parse.asking or each.kind == slot.value_type)
            readings = (read_mention(each, slot, parse.source) for each in fitting)
            reading = next((each for each in readings if each is not None), None)
        if reading is not None:
            items.append(Item(place[0].start, place[0].end, reading))
    return items


def find_counts(items: list[Item], parse: Parse) -> list[Count]:
    """Not the numbers of a time, a date, an amount or a party."""
    words, counts = parse.lexicon.lists, []
    others = [each for each in parse.values if each.kind not in ("number", "enum") or isinstance(each, Headcount)]
    for found in words.quantity.finditer(parse.message.without(items)):
        said = (found["number"] or "").strip()
        number = (words.counts.get(said) or whole_value(said, parse.lexicon.numbers)) if said else None
        if not any(overlap(Span(*found.span()), each) for each in others):
            counts.append(Count(*found.span(), number))
    return counts


def give_counts(items: list[Item], counts: list[Count], parse: Parse) -> Refusal | None:
    """Gives each item its quantity. Two quantities for one item are refused."""
    words, text = parse.lexicon.lists, parse.message.without(items)
    if len(counts) > 1:
        kept = [c for c in counts if not words.old_count.search(f"{text[: c.start]}#{text[c.end :]}")]
        if len(items) == 1 and len(kept) == 1:
            counts, items[0].cue = kept, "change"
    if len(counts) == 1 and words.each.search(text):
        for item in items:
            item.count = counts[0]
        return None
    order = sorted([*items, *counts], key=lambda each: each.start)
    if len(counts) == len(items) and all(type(one) is not type(other) for one, other in pairwise(order)):
        for item, count in zip(items, counts, strict=True):
            item.count = count
        return None
    for count in counts:
        before = next((each for each in reversed(items) if each.end <= count.start), None)
        after = next((each for each in items if each.start >= count.end), None)
        sides = [each for each in ((before, after) if words.cue_follows else (after, before)) if each]
        joined = [each for each in sides if not words.joiner.search(_between(each, count, text))]
        if owner := next((each for each in joined or sides[: len(items) == 1] if not each.count), None):
            owner.count = count
        elif parse.message.text_of(count) not in words.counts:  # "a" need not be a quantity
            return Refusal("invalid")
    return None


def give_cues(items: list[Item], counts: list[Count], parse: Parse) -> None:
    """An item with no verb of its own shares its neighbour's: "remove the cola and the fries"."""
    words, text = parse.lexicon.lists, parse.message.text
    for count in counts:
        text = text[: count.start] + "#".ljust(count.end - count.start, "\0") + text[count.end :]
    edges = [0, *(edge for each in items for edge in (each.start, each.end)), len(text)]
    gaps = [text[start:end].replace("\0", "") for start, end in zip(edges[::2], edges[1::2], strict=True)]
    shared: Cue | None = None
    for at in reversed(range(len(items))) if words.cue_follows else range(len(items)):
        item, before, after = items[at], gaps[at], gaps[at + 1]
        if words.cue_follows:
            own = after
        else:  # its words begin after the last "and", and the last item also has those that end the message
            own = words.joiner.split(before)[-1]
            own = own if _cue_in(own, parse) or at else before
        cue = _cue_in(own, parse)
        if not words.cue_follows and cue in (None, "want"):
            tail = words.joiner.split(after)[0] if at + 1 == len(items) else ""
            cue = "remove" if words.remove_after.search(after) else _cue_in(tail, parse) or cue
        is_apart = re.search(
            r"[.!?]" + ("|," if item.count and words.cue_follows else ""), own if words.cue_follows else before
        )
        if cue is None and not is_apart and shared != "instead" and not (shared == "remove" and item.count):
            cue = shared
        shared = cue
        item.cue = cue if cue == "remove" else item.cue or cue
    for at, (old, new) in enumerate(pairwise(items)):
        if "change" in (old.cue, new.cue) and words.swap.search(f"{gaps[at + 1]}@{gaps[at + 2]}"):
            old.cue = "instead"


def _cue_in(text: str, parse: Parse) -> Cue | None:
    return next((cue for cue in CUES if getattr(parse.lexicon.lists, cue).search(text)), None)


def _between(one: Span, other: Span, text: str) -> str:
    return text[min(one.end, other.end) : max(one.start, other.start)]
