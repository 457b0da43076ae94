"""A value that counts from the slot's earlier answer: "2 more people", "two days later", "make it the 11th"."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.nlu.filling.candidates import Basis, SlotMatch
from scenarist.dialog.nlu.grammar.dates import Day
from scenarist.dialog.nlu.grammar.days import DateOffset
from scenarist.dialog.nlu.grammar.mentions import Mention, Reading
from scenarist.dialog.nlu.grammar.people import Headcount
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.grammar.times import Clock
from scenarist.dialog.nlu.parse import Parse

HALF_A_MONTH, HALF_A_YEAR = timedelta(15), timedelta(182)


def from_stored(match: SlotMatch, mention: Mention, parse: Parse) -> SlotMatch:
    """What is worked out is confirmed."""
    slot, stored, reading = parse.slots[match.slot], parse.situation.slots.get(match.slot), match.reading
    if isinstance(mention, Clock) and (anchor := _hour_before(mention, match.slot, parse)):
        moved = parse.source.settle(slot, [_moved(each, mention, parse) or each for each in anchor])
        return replace(match, reading=[moved] if isinstance(moved, str) else moved or reading)
    if isinstance(stored, str) and slot.value_type == mention.kind and (later := _moved(stored, mention, parse)):
        moved = parse.source.settle(slot, [later])
        both: list[SlotValue] = [each for each in (moved, reading) if isinstance(each, str)]
        return replace(match, reading=list(dict.fromkeys(both))) if both else match
    if isinstance(stored, str) and isinstance(mention, Day) and slot.value_type == "date":
        return match.read_as(_beside(date.fromisoformat(stored), mention, match, parse))
    if (
        slot.value_type not in ("integer", "money")
        or not isinstance(reading, int | float)
        or isinstance(mention, Headcount)
    ):
        return match
    if not (found := parse.lexicon.numbers.difference.search(parse.around(mention))):
        return match
    if not isinstance(stored, int | float):
        return replace(match, reading=[reading]) if found["fewer"] or parse.index.role(match.slot) == "party" else match
    total = parse.source.settle(slot, [Decimal(str(stored)) + Decimal(str(-reading if found["fewer"] else reading))])
    is_meant = match.basis >= Basis.CUED or match.slot == parse.last_filled
    return replace(
        match,
        reading=[total] if isinstance(total, int | float) else [stored],
        basis=Basis.NAMED if is_meant else match.basis,
    )


def _hour_before(later: Clock, name: str, parse: Parse) -> list[str]:
    """The readings of the time from which it counts, in "we land at 3, so an hour later"."""
    clocks = [each for each in parse.values if later.later_by and isinstance(each, Clock) and each.end <= later.start]
    reading = read_mention(clocks[-1], parse.slots[name], parse.source) if clocks else None
    return [each for each in (reading if isinstance(reading, list) else [reading]) if isinstance(each, str)]


def _moved(stored: str, mention: Mention, parse: Parse) -> str | None:
    if isinstance(mention, Day) and mention.has_no_start:
        days = date.fromisoformat(mention.readings[0].iso()) - parse.source.today
        return DateOffset(1, days=days.days).taken_from(stored)
    if isinstance(mention, Clock) and mention.later_by:
        return f"{datetime.combine(parse.source.today, time.fromisoformat(stored)) + mention.later_by:%H:%M}"
    return None


def _beside(stored: date, day: Day, match: SlotMatch, parse: Parse) -> Reading | None:
    """A new day that lacks its week, month or year is sooner near the one that it replaces than near today."""
    slot, source, said = parse.slots[match.slot], parse.source, day.readings[0]
    if stored <= source.today or len(day.readings) > 1 or day.step or day.doubt or not said.day:
        return None
    if day.is_weekday:
        if stored - source.today < timedelta(7):
            return None
        to = date.fromisoformat(said.iso()).weekday() - stored.weekday()
        near = source.settle(slot, [DateOffset(1, days=(to + 3) % 7 - 3).taken_from(str(stored))])
        readings = [near, *(match.reading if isinstance(match.reading, list) else [match.reading])]
    elif said.year is None:
        starts = [stored - HALF_A_YEAR] if said.month else [stored.replace(day=1), stored - HALF_A_MONTH]
        readings = [read_mention(day, slot, replace(source, counted_from=each)) for each in starts]
    else:
        return None
    valid: list[SlotValue] = list(dict.fromkeys(each for each in readings if isinstance(each, str)))
    return valid[0] if len(valid) == 1 else valid or next(iter(readings))
