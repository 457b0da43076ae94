"""Dates: "fourth of July 1995", "90.1.15", "next Friday", "two weeks from now"."""

import calendar
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.i18n import locale_of
from scenarist.dialog.nlu.grammar import durations
from scenarist.dialog.nlu.grammar.days import DateOffset, Parts, add_months, exists, latest, weekday_of
from scenarist.dialog.nlu.grammar.mentions import Mention, Proposal, ReaderInput, longest
from scenarist.dialog.nlu.grammar.numbers import bare_digits, whole_value
from scenarist.dialog.nlu.lexicon import Lexicon
from scenarist.dialog.nlu.utterance import NEAR, Span, Utterance, overlap
from scenarist.dialog.slot_types.duration import Duration

IN_DIGITS = re.compile(
    r"(?<![a-z\d])(?<!\d[./-])(?:(\d{4}|\d\d?) ?([./\\-]) ?(\d\d?) ?\2 ?(\d{4}|\d\d?)|(\d{4}) (\d\d?) (\d\d?)"
    r"|(\d\d?) (\d\d?) ((?:19|20)\d\d)|(\d\d?)/(\d\d?))(?![./-]?\d)"
)
ENDS_IN_DIGITS = re.compile(r"(?<![\d/.-])(\d\d?)/(\d\d?)(?=-\d\d?/\d\d?(?![\d/]))|(?<=\d-)(\d\d?)/(\d\d?)(?![\d/])")
"""Each of "4/10-4/12"."""
LAST_COUNTED_FROM = date(9990, 1, 1)  # the calendar ends with 9999
ORDER_IN_ZONES = {"mdy": ("America/", "US/", "Pacific/Honolulu"), "dmy": ("Europe/", "Australia/")}


@dataclass(kw_only=True, eq=False)
class Day(Mention):
    readings: list[Parts]
    """Several where the order of day and month is open."""
    is_relative: bool = False
    is_weekday: bool = False
    is_gone: bool = False
    """A day of "this week" that has passed, said on a Sunday. For many, that day begins the next week."""
    falls_on: int | None = None
    """The weekday that was said beside it."""
    step: DateOffset | None = None
    """From the day that the readings name to the one that is meant."""
    has_no_start: bool = False
    """It is counted from today only because nothing says from when: "two days later"."""


def find(source: ReaderInput, lengths: Sequence[durations.Length]) -> Iterator[Mention]:
    """A length of time in the message may be a part of a date: "in two weeks"."""
    message, words = source.message, source.message.lexicon.dates
    days = [day for found in message.matches(words.forms, words.marks) if (day := _in_words(found, source))]
    days += [_in_digits(found, source) for found in message.matches((IN_DIGITS, ENDS_IN_DIGITS))]
    if days:
        days += [counted for day in longest(days) if (counted := _with_step(day, lengths, source))]
    days += [day for duration in lengths if (day := _from_today(duration, source))]
    if not days:
        return
    days = sorted({day.start: day for day in longest(days)}.values(), key=lambda day: day.start)
    if "duration" in source.slot_types or "date" in source.periods:
        days = [day for day in days if not _is_a_stay(day, days[0], lengths, source)]
    share_parts(days, message)
    days = _counted_from_another(days, source)
    for day in _without_weekdays_beside_dates(days, message):
        is_complete = not day.is_relative and None not in day.readings[0]
        if (message.before(day, words.shifted_before) and not is_complete) or message.after(day, words.shifted_after):
            day.readings = [Parts(None, None, None)]
        yield day


def propose(mention: Mention, slot: Slot, source: ReaderInput) -> Proposal:
    digits = bare_digits(mention, source)
    readings = mention.readings if isinstance(mention, Day) else _run_together(digits, source)
    if readings and source.message.lexicon.dates.other_calendar.search(source.message.text):
        return Refusal("invalid")
    looks_back = source.looks_back or slot.max == "today"
    if isinstance(mention, Day) and mention.is_weekday and looks_back and readings[0].day:
        coming = date.fromisoformat(readings[0].iso())  # of something that has happened, "Monday" is the last one
        return [str(coming - timedelta(7) if coming > source.today else coming)]
    if isinstance(mention, Day) and mention.is_weekday and readings[0] == source.today.timetuple()[:3]:
        return [str(source.today), str(source.today + timedelta(7))]  # or why not say "today"?
    if isinstance(mention, Day) and mention.is_gone and readings[0].day and not (looks_back or source.is_recent):
        gone = date.fromisoformat(readings[0].iso())
        return [str(gone), str(gone + timedelta(7))]
    proposed: list[str] = []
    for parts in readings:
        if isinstance(completed := _complete(parts, slot, source), Refusal):
            return completed
        proposed += map(str, completed)
    if isinstance(mention, Day) and mention.step:
        return [mention.step.taken_from(each) for each in proposed]
    if isinstance(mention, Day) and mention.falls_on is not None:
        return [each for each in proposed if weekday_of(each) in (None, mention.falls_on)] or Refusal("no_such_date")
    return proposed


def propose_as_length(mention: Day, slot: Slot, source: ReaderInput) -> Proposal:
    """From that day until today. A month alone leaves it open by one, and a year alone is too vague."""
    message, words = source.message, source.message.lexicon.dates
    start, today = mention.readings[0], source.today
    if not (message.before(mention, words.since_before) or message.after(mention, words.since_after)):
        return []
    unit = Duration(slot).counted_in
    in_months = unit in durations.MONTHS
    if len(mention.readings) > 1 or mention.step or not (start.year and start.month and (start.day or in_months)):
        return Refusal("range")
    year = start.year if start.year >= 100 else today.year - (today.year - start.year) % 100
    if not exists(first := Parts(year, start.month, start.day or 1)):
        return Refusal("no_such_date")
    if not in_months:
        return [(today - date.fromisoformat(first.iso())).days * durations.DAY // durations.SECONDS[unit]]
    months = 12 * (today.year - year) + today.month - start.month
    days = [start.day] if start.day else [1, 31]
    return [max(months - (day > today.day), min(months, 0)) // durations.MONTHS[unit] for day in days]


def _is_a_stay(day: Day, first: Day, lengths: Sequence[durations.Length], source: ReaderInput) -> bool:
    """In some languages "the 3rd" and "3 days" are one phrase. After "Friday", it is the length."""
    number, finish = day.readings[0], source.message.lexicon.slots.roles.get("finish")
    if day is first or not first.is_relative or number.month or not any(overlap(day, each) for each in lengths):
        return False
    is_its_date = first.is_weekday and day.start - first.end <= 2 and number.day == first.readings[0].day
    return not is_its_date and not (
        finish and finish.cue and finish.cue.search(f"#{source.message.text[day.end :]}"[:6])
    )


def _counted_from_another(days: list[Day], source: ReaderInput) -> list[Day]:
    """As in "her birthday is the 16th, so the day before". In a period, a later day is the finish."""
    named, message = days[0], source.message
    if len(days) > 2 or named.has_no_start or named.step:
        return days
    if len(days) == 2 and days[1].has_no_start:
        offset = (date.fromisoformat(days[1].readings[0].iso()) - source.today).days
    elif len(days) == 1 and (found := message.lexicon.dates.step_apart.search(message.text, named.end)):
        offset = -1 if found["earlier"] else 1
    else:
        return days
    if offset > 0 and "date" in source.periods:
        return days
    return [replace(named, step=DateOffset(1, days=offset), is_weekday=False, is_gone=False, doubt="unsure")]


def _without_weekdays_beside_dates(days: list[Day], message: Utterance) -> list[Day]:
    """In "Friday, July 6" the weekday is no second date. It only has to agree."""
    kept = list(days)
    for first, second in pairwise(days):
        weekday, exact = (first, second) if first.is_weekday else (second, first)
        is_beside = second.start - first.end <= 2 or message.joins(first, second, message.lexicon.dates.weekday_between)
        if exact.is_relative and message.joins(first, second, message.lexicon.numbers.range_between):
            continue  # "next Monday-Thursday"
        if exact.is_relative and message.is_negated(first) and weekday.readings != exact.readings:
            continue  # "can't do tomorrow, Friday?"
        if weekday.is_weekday and not exact.is_weekday and is_beside and weekday in kept:
            exact.falls_on = weekday_of(weekday.readings[0].iso())
            exact.start, exact.end = first.start, second.end
            kept.remove(weekday)
    return kept


def share_parts(days: list[Day], message: Utterance) -> None:
    """The month of "April 10 to the 12th" is said once, and a year may stand apart: "born in 1990, on January 15"."""
    for first, second in pairwise(days):
        one, other = first.readings[0], second.readings[0]
        if len(first.readings) > 1 or len(second.readings) > 1 or first.is_relative or second.is_relative:
            continue
        if one.month and one.day and not other.month and other.day and other.day >= one.day:
            second.readings = [one._replace(day=other.day)]
        words = message.lexicon.numbers
        if one.day and other.day and message.joins(first, second, (*words.range_between, *words.or_between)):
            first.readings = [_before(one, other)]
        for year, rest in ((one, other), (other, one)):
            if year.year is not None and not year.month and rest.year is None and rest.month:
                first.readings = second.readings = [rest._replace(year=year.year)]


def _before(first: Parts, second: Parts) -> Parts:
    """The first of "28th to 2nd of May 2027", with what only the second says."""
    if not (first.day and second.day and second.month) or first.year is not None:
        return first
    month = first.month or (second.month - 1 - (first.day > second.day)) % 12 + 1
    is_last_year = (month, first.day) > (second.month, second.day)
    return Parts(second.year - is_last_year if second.year else None, month, first.day)


def _complete(parts: Parts, slot: Slot, source: ReaderInput) -> Proposal:
    today = source.today
    if parts.day is None:
        return Refusal("invalid")
    if parts.year is not None:
        nearest = today.year - 50 + (parts.year - today.year + 50) % 100
        # Only what has happened can be a century off, as a birth in '68 is.
        years = [parts.year] if parts.year >= 100 else [nearest, nearest - 100] if nearest > today.year else [nearest]
        years = years[::-1] if source.looks_back else years
        return source.first_valid(slot, [parts._replace(year=year).iso() for year in years])
    if source.is_recent:
        return [latest(parts, today + timedelta(1)).iso()]
    if source.looks_back or (isinstance(slot.max, str) and (slot.max == "today" or slot.max <= today.isoformat())):
        return Refusal("needs_year" if parts.month else "invalid")
    today = max(today, min(source.counted_from or today, LAST_COUNTED_FROM))
    if parts.month is None:
        months = [add_months(today.replace(day=1), ahead) for ahead in range(3)]
        occurrences = [Parts(first.year, first.month, parts.day) for first in months]
    else:
        occurrences = [parts._replace(year=today.year + ahead) for ahead in range(9)]  # February 29 can be 8 years off
    coming = [day for day in occurrences if day.iso() >= today.isoformat()]
    return [next((day for day in coming if exists(day)), occurrences[0]).iso()]


def _in_words(found: re.Match[str], source: ReaderInput) -> Day | None:
    said = {group: text for group, text in found.groupdict().items() if text}
    lexicon, today = source.message.lexicon, source.today
    offset = {group: lexicon.dates.offsets.get(text.replace(" ", ""), 0) for group, text in said.items()}
    day = Day(*found.span(), kind="date", readings=[])
    if "named_day" in said:
        start = add_months(today, 12 * offset.get("which_year", 0) + offset.get("which_month", 0))
        return _relative(day, start + timedelta(7 * offset.get("which_week", 0) + offset["named_day"]))
    if "weekday" in said and said.keys().isdisjoint({"nth", "last"}):
        ahead = lexicon.dates.weekdays[said["weekday"]] - today.weekday()
        if "past" in said:
            return _relative(day, today + timedelta(ahead % 7 - 7))
        if "which_week" in said:
            is_gone = ahead < 0 and not offset["which_week"] and today.weekday() == calendar.SUNDAY
            return replace(_relative(day, today + timedelta(ahead + 7 * offset["which_week"])), is_gone=is_gone)
        return replace(_relative(day, today + timedelta(ahead % 7)), is_weekday=True)
    year, month = _year(said, lexicon), _number(said.get("month"), lexicon)
    if "which_year" in said:
        year = today.year + offset["which_year"]
    if "which_month" in said:
        year, month = add_months(today, offset["which_month"]).timetuple()[:2]
    if ("year" in said and year is None) or ("month" in said and month is None):
        return None
    parts = Parts(year, month, _number(said.get("day"), lexicon))
    if "holiday" in said:
        holiday = lexicon.dates.holidays[said["holiday"].replace(" ", "")]
        parts = _moving(holiday, year, "past" in said, today) if callable(holiday) else Parts(year, *holiday)
        year = parts.year
    if "nth" in said or "last" in said:
        parts = _counted_in_month(parts, said, source)
    return replace(day, readings=[latest(parts, today) if "past" in said and year is None and parts.day else parts])


def _moving(holiday: Callable[[int], date | None], year: int | None, is_past: bool, today: date) -> Parts:
    """Such as Easter. With no year it is the coming one."""
    years = [year + 2000 * (year < 100)] if year else [today.year, today.year + (-1 if is_past else 1)]
    days = (day for day in map(holiday, years) if day and (year or (day < today) == is_past))
    return next((Parts(day.year, day.month, day.day) for day in days), Parts(None, None, None))


def _with_step(day: Day, lengths: Sequence[durations.Length], source: ReaderInput) -> Day | None:
    """Such as "the Friday before March 20" and "two days after Christmas"."""
    words, text = source.message.lexicon.dates, source.message.text
    near = {each.start: each for each in lengths if abs(each.start - day.start) < NEAR and not overlap(each, day)}
    for each in near.values():
        text = text[: each.start] + "@" * (each.end - each.start) + text[each.end :]
    found = words.step_before.search(text, max(0, day.start - NEAR), day.start) or words.step_after.match(text, day.end)
    if not found:
        return None
    step = DateOffset(1 if found["earlier"] is None else -1, weekday=words.weekdays.get(found["weekday"]))
    if found["length"]:
        length = near.get(found.start("length"))
        if not length or not _is_in_whole_days(length):
            return None
        if found.groupdict().get("weeks_only"):
            if not _counts_weeks_ahead(length, source):
                return None
            if length.start > source.message.clause_of(length).start:  # "for a week from Friday" may be a stay
                day = replace(day, doubt="unsure")
        step = step._replace(months=int(length.months), days=int(length.seconds // durations.DAY))
    start, end = min(day.start, found.start()), max(day.end, found.end())
    return replace(day, start=start, end=end, step=step, is_weekday=False, is_gone=False)


def _counts_weeks_ahead(length: durations.Length, source: ReaderInput) -> bool:
    """As in "a week from Friday", but not where it may be a stay that starts then, nor in "twice a week on Friday"."""
    may_be_a_stay = "duration" in source.slot_types or "date" in source.periods
    clause = source.message.clause_of(length)
    opens = not source.message.unexplained([], Span(clause.start, length.start))
    return length.smallest == "weeks" and opens and not may_be_a_stay


def _is_in_whole_days(length: durations.Length) -> bool:
    return not (length.seconds % durations.DAY or length.months % 1 or abs(length.counted_in("years")) > 200)


def _counted_in_month(parts: Parts, said: Mapping[str, str], source: ReaderInput) -> Parts:
    """Such as "the second Sunday of May" and "the last day of April"."""
    lexicon, today = source.message.lexicon, source.today
    if not parts.month or parts.month > 12 or (parts.year is not None and parts.year < 100):
        return parts
    place, weekday = (_number(said.get("nth"), lexicon) or 0) - 1, lexicon.dates.weekdays.get(said.get("weekday", ""))
    for year in [parts.year] if parts.year else [today.year, today.year + 1]:
        month = calendar.Calendar().itermonthdays2(year, parts.month)
        days = [day for day, falls_on in month if day and weekday in (None, falls_on)]
        if place >= len(days):
            break
        if (found := Parts(year, parts.month, days[place])).iso() >= today.isoformat() or parts.year:
            return found
    return parts


def _number(text: str | None, lexicon: Lexicon) -> int | None:
    return None if text is None else lexicon.dates.months.get(text) or whole_value(text, lexicon.numbers)


def _year(said: Mapping[str, str], lexicon: Lexicon) -> int | None:
    year, century = _number(said.get("year"), lexicon), _number(said.get("century"), lexicon)
    return None if year is None or year > 9999 else year + 100 * (century or 0)


def _relative(day: Day, exact: date) -> Day:
    return replace(day, readings=[Parts(exact.year, exact.month, exact.day)], is_relative=True)


def _in_digits(found: re.Match[str], source: ReaderInput) -> Day:
    fields = [field for field in found.groups() if field and field.isdigit()]
    return Day(*found.span(), kind="date", readings=_orders(fields, source))


def _run_together(digits: str, source: ReaderInput) -> list[Parts]:
    """Such as 900115 and 19900115."""
    if len(digits) == 8 and digits[:2] not in ("19", "20"):
        return _orders([digits[:2], digits[2:4], digits[4:]], source) if digits[4:6] in ("19", "20") else []
    if len(digits) == 8 or (len(digits) == 6 and locale_of(source.language).date_order == "ymd"):
        return _orders([digits[:-4], digits[-4:-2], digits[-2:]], source)
    return []


def _orders(fields: list[str], source: ReaderInput) -> list[Parts]:
    """Which field is the day. Where custom does not settle it, both ways."""
    first, second, third = (*map(int, fields), None)[:3]
    order: str | None = locale_of(source.language).date_order
    if third is not None and (len(fields[0]) == 4 or (order == "ymd" and len(fields[2]) < 4)):
        return [Parts(first, second, third)]
    possible = [parts for parts in (Parts(third, first, second), Parts(third, second, first)) if parts.is_possible()]
    if order is None or (order == "ymd" and third is not None):
        order = next((each for each, zones in ORDER_IN_ZONES.items() if str(source.now.tzinfo).startswith(zones)), None)
    if order:
        possible = possible[-1:] if order == "dmy" else possible[:1]
    return possible or [Parts(third, first, second)]


def _from_today(duration: durations.Length, source: ReaderInput) -> Day | None:
    message, words = source.message, source.message.lexicon.dates
    earlier = message.after(duration, words.earlier_after)
    suffix = earlier or message.after(duration, words.later_after)
    prefix = message.before(duration, words.later_before)
    if not (suffix or prefix) or not _is_in_whole_days(duration):
        return None
    if prefix and not suffix and "named_day" in prefix.groupdict():
        return None  # "from tomorrow, 2 nights" is a start and a length
    named = "".join(found.groupdict().get("named_day") or "" for found in (prefix, suffix) if found)
    sign, start = -1 if earlier else 1, source.today + timedelta(words.offsets.get(named, 0))
    exact = add_months(start, sign * int(duration.months)) + timedelta(sign * int(duration.seconds // durations.DAY))
    has_no_start = not prefix and not named and not (suffix and suffix.groupdict().get("now"))
    span = (prefix.start() if prefix else duration.start, suffix.end() if suffix else duration.end)
    return _relative(Day(start=span[0], end=span[1], kind="date", readings=[], has_no_start=has_no_start), exact)
