"""The grammars together: everything that a message mentions, and what a mention means for a slot."""

from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import groupby, pairwise

from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.grammar import choices, contacts, dates, durations, money, numbers, people, times
from scenarist.dialog.nlu.grammar.mentions import Mention, Proposal, ReaderInput, Reading, longest
from scenarist.dialog.nlu.grammar.ranges import complete_pairs
from scenarist.dialog.nlu.utterance import Utterance, overlap
from scenarist.dialog.slot_types import QUANTITY_TYPES, SLOT_TYPES

READERS = {name: import_module(f"{__package__}.{each.reader}") for name, each in SLOT_TYPES.items() if each.reader}
# Of two that find the same words, the earlier is the likelier. Dates and durations are found together, below.
GENERAL = [contacts, times, money, choices, numbers]
OTHERS = {name: reader for name, reader in READERS.items() if reader not in (*GENERAL, dates, durations)}
"""These run only in a scenario that collects their type, so that a new type changes no other scenario."""
CONVERSIONS: dict[tuple[object, type], Callable[..., Proposal]] = {
    (numbers, durations.Length): durations.propose_as_count,
    (durations, dates.Day): dates.propose_as_length,
}
"""What proposes in a reader's place, for a mention that another reader found."""


def find_mentions(source: ReaderInput, named: Iterable[Mention]) -> list[list[Mention]]:
    """In order, each span that holds a value, with every way to take it: the same words can be a date or a length."""
    lengths = durations.find(source)
    finders = dict.fromkeys([reader for name, reader in OTHERS.items() if name in source.slot_types] + GENERAL)
    days = list(dates.find(source, lengths))
    others = [mention for reader in finders for mention in reader.find(source)]
    # The 20 of "March 20 at noon" is no hour.
    found = [*named, *days, *lengths, *times.from_now(source, lengths)]
    found += [each for each in others if each.kind != "time" or not any(d.start < each.start < d.end for d in days)]
    if source.counts_people:
        moments = [each for each in found if each.kind in ("date", "time")]
        counts = [each for each in found if isinstance(each, numbers.Numeral)]
        found += people.find(source, [each for each in counts if not any(overlap(each, other) for other in moments)])
    if not found:
        return []
    kept = sorted(longest(found), key=lambda mention: mention.start)
    places = [list(same) for _, same in groupby(kept, key=lambda mention: mention.start)]
    complete_pairs(places, source)
    _mark_ranges(places, source)
    return places


def read_mention(mention: Mention, slot: Slot, source: ReaderInput) -> Reading | None:
    if not (reader := READERS.get(slot.value_type)):
        return None
    propose = CONVERSIONS.get((reader, type(mention)), reader.propose)
    if slot.values_from and isinstance(mention, choices.Position):
        propose = choices.propose
    reading = source.settle(slot, propose(mention, slot, source))
    if reading is None or mention.doubt is None:
        return reading
    if mention.doubt == "range":
        return Refusal("range") if slot.value_type in QUANTITY_TYPES else reading
    return reading if isinstance(reading, Refusal | list) else [reading]


def _mark_ranges(places: list[list[Mention]], source: ReaderInput) -> None:
    message, words = source.message, source.message.lexicon.numbers
    quantities = [place for place in places if place[0].kind in QUANTITY_TYPES]
    inexact = [
        place
        for place in quantities
        if message.before(place[0], words.bound_before) or message.after(place[0], words.bound_after)
    ]
    for first, second in pairwise(quantities):
        if isinstance(first[0], people.Headcount) and second in inexact and second[0].start == first[0].end + 1:
            inexact.remove(second)  # the total that follows a sum is no further term of it
        are_ends = first[0].kind in source.periods and second[0].kind in source.periods  # "2pm to Monday"
        if not are_ends and _are_a_range(first[0], second[0], message) and not message.is_negated(first[0]):
            inexact += [first, second]
    for place in inexact:
        for mention in place:
            mention.doubt = "range"


def _are_a_range(first: Mention, second: Mention, message: Utterance) -> bool:
    words, steps = message.lexicon.numbers, message.lexicon.dates
    if (first.kind, second.kind) == ("time", "duration") and second.start - first.end <= 3:
        return bool(message.after(second, steps.later_after) or message.after(second, steps.earlier_after))
    if message.joins(first, second, words.range_between):
        if first.kind in ("date", "time") and second.kind == "number" and not numbers.is_bare_number(second):
            return False  # from Friday, 3 people
        # These may be for two slots: a start and an end, or a start and a length.
        return (first.kind, second.kind) not in (
            ("date", "date"),
            ("time", "time"),
            ("date", "duration"),
            ("time", "duration"),
        )
    # In "3 or 4 pm" and "3 or 4 guests", the 3 cannot be read alone.
    only_first_is_bare = numbers.is_bare_number(first) and not numbers.is_bare_number(second)
    may_be_alike = (
        second.kind in ("number", "money") or first.end - first.start <= 2 or message.text_of(first).isalpha()
    )
    return only_first_is_bare and may_be_alike and message.joins(first, second, words.or_between)
