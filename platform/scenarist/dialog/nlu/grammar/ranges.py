"""Two days or hours that say their month, or what they are, only once: "March 10-12", "2 to 4pm", "May 3 or 4"."""

from dataclasses import replace
from itertools import pairwise

from scenarist.dialog.nlu.grammar.dates import Day, share_parts
from scenarist.dialog.nlu.grammar.days import Parts
from scenarist.dialog.nlu.grammar.mentions import Mention, ReaderInput
from scenarist.dialog.nlu.grammar.numbers import Numeral, bare_digits, is_bare_number
from scenarist.dialog.nlu.grammar.times import Clock, clock_of


def complete_pairs(places: list[list[Mention]], source: ReaderInput) -> None:
    """The bare number becomes a day or an hour like the other. A range needs two slots to take its ends."""
    message, words = source.message, source.message.lexicon.numbers
    or_words = [each for each in words.or_between if each.isalpha()]
    for at, (first, second) in enumerate(pairwise(places)):
        pair = [first[0], second[0]]
        is_range = bool(source.periods) and message.joins(first[0], second[0], words.range_between)
        is_choice = first[0].kind == "date" and message.joins(first[0], second[0], or_words)
        years = (each[0] for each in places[at + 2 : at + 3] if len(bare_digits(each[0], source)) == 4)
        if not (is_range or is_choice) or any(each.start - second[0].end <= 2 for each in years):
            continue
        if isinstance(pair[0], Numeral):
            pair[0] = replace(pair[0], is_bare=True)  # the word after it only joins
        days = _as_days(pair, source) if is_choice or "date" in source.periods else []
        hours = _as_hours(pair, source) if is_range and "time" in source.periods else []
        for place, completed in zip((first, second), days or hours, strict=False):
            if completed is not place[0]:
                place[:] = [completed]


def _as_days(pair: list[Mention], source: ReaderInput) -> list[Mention]:
    dated = [each for each in pair if isinstance(each, Day) and not each.is_relative and len(each.readings) == 1]
    numbers = [each for each in pair if is_bare_number(each) and each.values[0] in range(1, 32)]
    if not (dated and numbers and dated[0].readings[0].day):
        return []
    day = Day(numbers[0].start, numbers[0].end, kind="date", readings=[Parts(None, None, int(numbers[0].values[0]))])
    days = sorted([dated[0], day], key=lambda each: each.start)
    share_parts(days, source.message)
    return [*days]


def _as_hours(pair: list[Mention], source: ReaderInput) -> list[Mention]:
    clocks = [clock for each in pair if (clock := clock_of(each, source))]
    is_of_hours = source.asks_for_hours or any(isinstance(each, Clock) for each in pair)
    return [*clocks] if is_of_hours and len(clocks) == 2 else []
