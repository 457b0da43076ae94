"""The grammars together: everything that a message mentions, and what a mention means for a slot."""

from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import groupby, pairwise

from scenarist.dialog.format.slots import Slot, ValueType
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.grammar import choices, contacts, dates, durations, money, numbers, times
from scenarist.dialog.nlu.grammar.mentions import Mention, Proposal, Reading, Setting, longest
from scenarist.dialog.nlu.message import Message
from scenarist.dialog.slot_types import QUANTITY_TYPES, SLOT_TYPES


def _propose_number(mention: Mention, slot: Slot, setting: Setting) -> Proposal:
    if isinstance(mention, durations.Duration):
        return durations.propose_as_count(mention, slot, setting)
    return numbers.propose(mention, slot, setting)


def _propose_duration(mention: Mention, slot: Slot, setting: Setting) -> Proposal:
    if isinstance(mention, dates.Day):
        return dates.propose_as_length(mention, slot, setting)
    return durations.propose(mention, slot, setting)


READERS = {name: import_module(f"{__package__}.{each.reader}") for name, each in SLOT_TYPES.items() if each.reader}
# Of two that find the same words, the earlier is the likelier. Dates and durations are found together, below.
GENERAL = [contacts, times, money, choices, numbers]
FINDERS = [each for each in dict.fromkeys(READERS.values()) if each not in (*GENERAL, dates, durations)] + GENERAL
PROPOSERS: dict[ValueType, Callable[[Mention, Slot, Setting], Proposal]] = {
    name: {numbers: _propose_number, durations: _propose_duration}.get(reader, reader.propose)
    for name, reader in READERS.items()
}


def find_mentions(setting: Setting, named: Iterable[Mention]) -> list[list[Mention]]:
    """In order, each stretch that holds a value, with every way to take it: "3일" is a date or a length."""
    lengths = list(durations.find(setting))
    found = [
        *named,
        *dates.find(setting, lengths),
        *lengths,
        *(mention for reader in FINDERS for mention in reader.find(setting)),
    ]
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
        return Refusal("range") if slot.value_type in QUANTITY_TYPES else reading
    return reading if isinstance(reading, Refusal | list) else [reading]


def _mark_ranges(places: list[list[Mention]], message: Message) -> None:
    words = message.lexicon.numbers
    quantities = [place for place in places if place[0].kind in QUANTITY_TYPES]
    inexact = [
        place
        for place in quantities
        if message.before(place[0], words.bound_before) or message.after(place[0], words.bound_after)
    ]
    for first, second in pairwise(quantities):
        if _are_a_range(first[0], second[0], message) and not message.is_negated(first[0]):
            inexact += [first, second]
    for place in inexact:
        for mention in place:
            mention.doubt = "range"


def _are_a_range(first: Mention, second: Mention, message: Message) -> bool:
    words = message.lexicon.numbers
    if message.between(first, second, words.range_between):
        return {first.kind, second.kind} not in ({"date"}, {"time"})  # those may be for two slots
    # In "3 or 4 pm" and "3 or 4 guests", the 3 cannot be read alone.
    only_first_is_bare = numbers.is_bare_number(first) and not numbers.is_bare_number(second)
    return only_first_is_bare and message.between(first, second, words.or_between)
