"""The hours of a period, of which one says whether the other is before noon: "11 to 1pm"."""

from dataclasses import replace
from itertools import product

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.filling.candidates import SlotMatch
from scenarist.dialog.nlu.grammar.mentions import Mention
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.grammar.times import clock_of
from scenarist.dialog.nlu.parse import Parse

EVENING = "18:00"
"""Only a period that starts from then is taken to run past midnight."""
HALF_A_DAY = 12 * 60


def in_halves(
    start: SlotMatch | None, finish: SlotMatch, matches: list[SlotMatch], parse: Parse
) -> tuple[SlotMatch | None, SlotMatch]:
    if not _is_within_a_day(matches, parse):
        return start, finish
    usual = start.reading if start else parse.situation.slots.get(parse.index.periods["time"].start)
    usually, finishes = [usual] if isinstance(usual, str) else [], _readings(finish, parse)
    if found := _shortest(_readings(start, parse) if start else usually, finishes) or _shortest(usually, finishes):
        return start and start.read_as(found[0]), finish.read_as(found[1])
    return start, finish


def _is_within_a_day(matches: list[SlotMatch], parse: Parse) -> bool:
    """A car that is picked up at 2 pm on Monday may come back at 10 in the morning, on Friday."""
    if not (days := parse.index.periods.get("date")):
        return len(parse.index.by_type.get("date", [])) < 2
    known = {**parse.situation.slots, **{each.slot: each.reading for each in matches}}
    return isinstance(known.get(days.start), str) and known[days.start] == known.get(days.finish)


def _readings(match: SlotMatch, parse: Parse) -> list[str]:
    """Before and after noon, as far as its own words and the slot allow."""
    clock = clock_of(match.span, parse.source) if isinstance(match.span, Mention) else None
    if not clock or clock.doubt or clock.later_by or match.reading in (Refusal("range"), Refusal("other_zone")):
        return []
    is_open = clock.from_hour is None and 1 <= clock.hour <= 12
    clocks = [replace(clock, from_hour=hour) for hour in (0, 12)] if is_open else [clock]
    readings = (read_mention(each, parse.slots[match.slot], parse.source) for each in clocks)
    return [each for each in readings if isinstance(each, str)]


def _shortest(starts: list[str], finishes: list[str]) -> tuple[str, str] | None:
    """The period of at most twelve hours, and of several the one within a day. None if that leaves two."""
    pairs = [each for each in product(starts, finishes) if 0 < _minutes(*each) <= HALF_A_DAY]
    within_a_day = [(start, finish) for start, finish in pairs if start < finish]
    pairs = within_a_day or [(start, finish) for start, finish in pairs if start >= EVENING]
    return pairs[0] if len(pairs) == 1 else None


def _minutes(start: str, finish: str) -> int:
    first, last = (int(each[:2]) * 60 + int(each[3:]) for each in (start, finish))
    return (last - first) % (2 * HALF_A_DAY)
