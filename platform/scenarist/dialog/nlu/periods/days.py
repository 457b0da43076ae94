"""The last day of a period, which is counted from its first: "until Friday", "the 2nd"."""

from dataclasses import replace
from datetime import date

from scenarist.dialog.nlu.grammar.dates import Day
from scenarist.dialog.nlu.grammar.days import DateOffset
from scenarist.dialog.nlu.grammar.mentions import Reading
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.periods.cues import as_a_length
from scenarist.dialog.nlu.periods.lengths import day_after

LONGEST_ASSUMED = 92
"""In days. "April 8" after April 10 is sooner a slip than a stay of a year."""


def last_day(day: Day, start: str, name: str, parse: Parse) -> Reading | None:
    """None if its meaning does not depend on the start."""
    slot, source, said = parse.slots[name], parse.source, day.readings[0]
    if day.doubt or day.step or len(day.readings) > 1 or not said.day or slot.max == "today":
        return None
    if day.is_weekday:
        return source.settle(slot, [DateOffset(1, weekday=date.fromisoformat(said.iso()).weekday()).taken_from(start)])
    if day.has_no_start and (ahead := (date.fromisoformat(said.iso()) - source.today).days) > 0:
        return source.settle(slot, [DateOffset(1, days=ahead).taken_from(start)])
    if said.year is None:
        return _first_after(day, start, name, parse)
    is_early = day.is_relative and said.iso() < start  # "in 3 days" may be meant from the start
    return [reading] if is_early and isinstance(reading := read_mention(day, slot, source), str) else None


def _first_after(day: Day, start: str, name: str, parse: Parse) -> Reading | None:
    slot, first = parse.slots[name], date.fromisoformat(start)
    reading = read_mention(day, slot, replace(parse.source, counted_from=first))
    if not isinstance(reading, str):
        return reading
    if (date.fromisoformat(reading) - first).days > LONGEST_ASSUMED:
        other = read_mention(day, slot, parse.source)
    elif (length := as_a_length(day, parse)) and (
        reading[:7] != start[:7] or parse.message.after(day, parse.lexicon.periods.length_after)
    ):
        other = day_after(length, start, name, parse)
    else:
        return reading
    both = list(dict.fromkeys([reading, *(other if isinstance(other, list) else [other] * isinstance(other, str))]))
    return both if len(both) > 1 else reading
