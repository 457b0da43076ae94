"""The grammars together: everything that a message mentions, and what a mention means for a slot."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise
from typing import TypeVar

from scenarist.dialog.format.slots import Slot, ValueType
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.language.grammar import choices, contacts, dates, durations, money, numbers, times
from scenarist.dialog.language.grammar.mentions import Mention, Proposal, Reading, Setting
from scenarist.dialog.language.message import Message

M = TypeVar("M", bound=Mention)
QUANTITIES = ("number", "money", "duration", "date", "time")


def _propose_number(mention: Mention, slot: Slot, setting: Setting) -> Proposal:
    if isinstance(mention, durations.Duration):
        return durations.propose_as_count(mention, slot, setting)
    return numbers.propose(mention, slot, setting)


FINDERS: Sequence[Callable[[Setting], Iterable[Mention]]] = (
    contacts.find, dates.find, times.find, money.find, durations.find, choices.find_positions, numbers.find,
)  # fmt: skip
PROPOSERS: dict[ValueType, Callable[[Mention, Slot, Setting], Proposal]] = {
    "integer": _propose_number,
    "number": _propose_number,
    "money": money.propose,
    "duration": durations.propose,
    "date": dates.propose,
    "time": times.propose,
    "enum": choices.propose,
    "email": contacts.propose,
    "phone": contacts.propose,
    "postal_code": contacts.propose,
}


def find_mentions(setting: Setting, named: Iterable[Mention]) -> list[list[Mention]]:
    """In order, each stretch of the message that holds a value, with every way to take it: "3일" is a date or a length."""
    found = [*named, *(mention for find in FINDERS for mention in find(setting))]
    kept = sorted(longest(found), key=lambda mention: mention.start)
    places = [list(same) for _, same in groupby(kept, key=lambda mention: mention.start)]
    _mark_ranges(places, setting.message)
    return places


def read_mention(mention: Mention, slot: Slot, setting: Setting) -> Reading | None:
    if not (propose := PROPOSERS.get(slot.value_type)):
        return None
    reading = setting.settle(slot, propose(mention, slot, setting))
    if reading is None or mention.doubt is None:
        return reading
    if mention.doubt == "range":
        return reading if slot.value_type == "enum" else Refusal("range")
    return reading if isinstance(reading, Refusal | list) else [reading]


def longest(mentions: Iterable[M]) -> list[M]:
    """Where mentions overlap, the longest, and those of just the same span."""
    taken: set[int] = set()
    spans: set[tuple[int, int]] = set()
    kept = []
    for mention in sorted(mentions, key=lambda mention: mention.start - mention.end):
        if (mention.start, mention.end) in spans or taken.isdisjoint(range(mention.start, mention.end)):
            taken.update(range(mention.start, mention.end))
            spans.add((mention.start, mention.end))
            kept.append(mention)
    return kept


def _mark_ranges(places: list[list[Mention]], message: Message) -> None:
    words = message.lexicon.numbers
    quantities = [place for place in places if place[0].kind in QUANTITIES]
    inexact = [
        place
        for place in quantities
        if message.before(place[0], words.bound_before) or message.after(place[0], words.bound_after)
    ]
    for first, second in pairwise(quantities):
        # Two dates or two times may be for two slots, so those are left to whoever assigns them.
        is_open_ended = first[-1].kind == "number" or second[-1].kind == "number"
        joiners = (words.range_between, words.or_between) if first[0].kind != second[0].kind else (words.range_between,)
        is_amount = first[0].kind == second[0].kind and first[0].kind in ("money", "duration")
        is_joined = any(message.between(first[0], second[0], joiner) for joiner in joiners)
        if (is_open_ended or is_amount) and is_joined and not message.is_negated(first[0]):
            inexact += [first, second]
    for place in inexact:
        for mention in place:
            mention.doubt = "range"
