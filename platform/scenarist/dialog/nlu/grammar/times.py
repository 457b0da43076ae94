"""Times of day: "half past 7 in the evening", "19:30", "ten to five"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, timedelta
from typing import Literal

from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.grammar.durations import Length
from scenarist.dialog.nlu.grammar.mentions import Mention, Proposal, ReaderInput
from scenarist.dialog.nlu.grammar.numbers import bare_digits, is_bare_number, whole_value
from scenarist.dialog.nlu.lexicon import Lexicon
from scenarist.dialog.nlu.utterance import Utterance

FIRST_WAKING_HOUR = 7
SOONEST = 600
"""In seconds. "In a minute" is more often a plea to wait."""
TWICE_A_DAY = range(6 * 60, 10 * 60 + 1)
"""In minutes: the times that are usual both in the morning and in the evening."""
TWICE_A_DAY_ON_A_DATE = range(6 * 60, 12 * 60)
"""The same, where a scenario collects a date, so that a time is that of some appointment."""


@dataclass(kw_only=True, eq=False)
class Clock(Mention):
    hour: int
    minute: int
    """Negative in "ten to five"."""
    from_hour: int | None
    """The first of the twelve hours in which it falls, if that was said."""
    later_by: timedelta | None = None
    """If it was counted from now, although it may count from another time."""


def find(source: ReaderInput) -> Iterator[Mention]:
    message, words = source.message, source.message.lexicon.times
    matches = (each for each in message.matches(words.forms, words.marks) if not _is_a_range(each, source))
    return filter(None, (_clock(found, message.lexicon) for found in matches))


def clock_of(mention: Mention, source: ReaderInput) -> Clock | None:
    return mention if isinstance(mention, Clock) else _from_number(mention, source)


def from_now(source: ReaderInput, lengths: Iterable[Length]) -> Iterator[Mention]:
    """Such as "in half an hour". Where a slot takes a length, the words are left to it."""
    message, words = source.message, source.message.lexicon.dates
    for length in lengths if "time" in source.slot_types and "duration" not in source.slot_types else ():
        prefix, suffix = message.before(length, words.later_before), message.after(length, words.later_after)
        if suffix and "now" in suffix.groupdict() and not suffix["now"]:
            continue  # "an hour later" counts from some other time
        if (prefix or suffix) and not length.months and 60 <= length.seconds < 12 * 3600:
            then = (source.now.astimezone(UTC) + timedelta(seconds=int(length.seconds))).astimezone(source.now.tzinfo)
            start, end = prefix.start() if prefix else length.start, suffix.end() if suffix else length.end
            doubt: Literal["unsure"] | None = (
                "unsure" if then.date() > source.today or length.seconds < SOONEST else None
            )
            clock = Clock(start, end, kind="time", hour=then.hour, minute=then.minute, from_hour=then.hour, doubt=doubt)
            clock.later_by = None if prefix else timedelta(seconds=int(length.seconds))
            yield clock


def propose(mention: Mention, slot: Slot, source: ReaderInput) -> Proposal:
    if not (clock := clock_of(mention, source)):
        return []
    if clock.hour > 24 or abs(clock.minute) > 59:
        return Refusal("invalid")
    from_hour = period_in(source.message) if clock.from_hour is None else clock.from_hour
    if from_hour is not None or not 1 <= clock.hour <= 12:
        return [_format(clock, from_hour)]
    both = [_format(clock, 0), _format(clock, 12)]
    if slot.min is not None or slot.max is not None or slot.values_from or source.looks_back:
        return both  # the slot's hours or choices may settle it, and an accident happens at any hour
    if clock is not mention and source.message.unexplained([mention]):
        return both  # among other words, a bare number says too little
    is_open = clock.hour * 60 + clock.minute in (TWICE_A_DAY_ON_A_DATE if "date" in source.slot_types else TWICE_A_DAY)
    return both if is_open else [_format(clock, FIRST_WAKING_HOUR)]


def period_in(message: Utterance) -> int | None:
    """The one part of the day that the message names, as the first of its twelve hours."""
    words = message.lexicon.times
    periods = [words.periods[found["period"]] for found in words.period.finditer(message.text)]
    return periods[0] if periods and max(periods) - min(periods) <= 6 else None


def _is_a_range(found: re.Match[str], source: ReaderInput) -> bool:
    """Where a start and a finish are collected, "10 to 2" in figures is four hours, and not ten minutes to two."""
    return "time" in source.periods and _is_between_figures(found, source.message.lexicon)


def _is_between_figures(found: re.Match[str], lexicon: Lexicon) -> bool:
    if not found.groupdict().get("to") or not (found["minute"] or "").isdigit():
        return False
    return found.string[found.end("minute") : found.start("hour")].strip() in lexicon.numbers.range_between


def _format(clock: Clock, from_hour: int | None) -> str:
    hour = clock.hour if from_hour is None or not 1 <= clock.hour <= 12 else from_hour + (clock.hour - from_hour) % 12
    return "{:02}:{:02}".format(*divmod((hour * 60 + clock.minute) % (24 * 60), 60))


def _clock(found: re.Match[str], lexicon: Lexicon) -> Clock | None:
    said, words = found.groupdict(), lexicon.times
    is_named = said["hour"] in words.hours
    hour = words.hours[said["hour"]] if is_named else whole_value(said["hour"], lexicon.numbers)
    minutes = said.get("minute") or "0"
    minute = words.minutes.get(minutes) or whole_value(minutes, lexicon.numbers)
    if hour is None or minute is None:
        return None
    period = said.get("period") or said.get("period_first")
    from_hour = words.periods[period.replace(".", "").replace(" ", "")] if period else None
    if from_hour is None and (is_named or said["hour"].startswith("0")):
        from_hour = hour
    clock = Clock(
        *found.span(), kind="time", hour=hour, minute=-minute if said.get("to") else minute, from_hour=from_hour
    )
    # In figures, "10 to 11" is as likely to be the hours between.
    return replace(clock, doubt="unsure") if _is_between_figures(found, lexicon) else clock


def _from_number(mention: Mention, source: ReaderInput) -> Clock | None:
    """Such as "7", "seven", "1430" and "19.30"."""
    digits = bare_digits(mention, source)
    if dotted := re.fullmatch(r"(\d\d?)\.(\d\d)", source.message.text_of(mention)):
        digits = dotted[1] + dotted[2]
    if len(digits) in (3, 4):
        hour, minute = divmod(int(digits), 100)
    elif is_bare_number(mention) and mention.values[0] in range(25):
        hour, minute = int(mention.values[0]), 0
    else:
        return None
    from_hour = hour if len(digits) == 4 and digits.startswith("0") else None
    return Clock(mention.start, mention.end, kind="time", hour=hour, minute=minute, from_hour=from_hour)
