"""Reads each end of a period in the light of the other, once every value has its slot."""

from collections.abc import Mapping
from dataclasses import replace

from scenarist.dialog.format.slots import ValueType
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.filling.candidates import Basis, SlotMatch
from scenarist.dialog.nlu.grammar.dates import Day
from scenarist.dialog.nlu.grammar.times import Clock
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.periods.cues import is_a_range, is_of_another_event
from scenarist.dialog.nlu.periods.days import last_day
from scenarist.dialog.nlu.periods.hours import in_halves
from scenarist.dialog.nlu.periods.lengths import implied_finish, time_after
from scenarist.dialog.nlu.utterance import Span

BETWEEN = Refusal("range")
"""Of "some time between the 10th and the 12th"."""


def with_periods(matches: list[SlotMatch], parse: Parse) -> list[SlotMatch]:
    for kind in parse.index.periods:
        matches = _with_period(kind, matches, parse)
    return matches


def overtaken(slots: Mapping[str, object], parse: Parse) -> list[str]:
    """A stored last day that a new first day has passed is asked again."""
    if not (period := parse.index.periods.get("date")) or period.finish in slots:
        return []
    start, finish = slots.get(period.start), parse.situation.slots.get(period.finish)
    return [period.finish] if isinstance(start, str) and isinstance(finish, str) and start > finish else []


def _with_period(kind: ValueType, matches: list[SlotMatch], parse: Parse) -> list[SlotMatch]:
    period = parse.index.periods[kind]
    starts, finishes = ([_doubted(each, parse) for each in matches if each.slot == name] for name in period)
    others = [each for each in matches if each.slot not in period]
    if len(starts) > 1:
        return [*others, *starts, *(each for each in finishes if not _depends_on_start(each.span))]
    start = next(iter(starts), None)
    if start and finishes and is_a_range(start.span, finishes[0].span, parse) and finishes[0].reading == BETWEEN:
        return [*others, replace(start, reading=BETWEEN)]
    if start and finishes and min(start.basis, finishes[0].basis) is Basis.CUED:  # both ends replace stored ones
        start, finishes[0] = (replace(each, basis=Basis.NAMED) for each in (start, finishes[0]))
    if start:  # "guests arrive at 7, but we need it from 6" has no finish
        finishes = [each for each in finishes if each.basis > Basis.FITS or each.span.start > start.span.start]
    if kind == "time" and len(finishes) == 1:
        start, finishes[0] = in_halves(start, finishes[0], matches, parse)
    first = start.reading if start else parse.situation.slots.get(period.start)
    if isinstance(first, str) and finishes:
        finishes = [found for each in finishes if (found := _counted(each, start, first, parse))]
    elif isinstance(first, str):
        finishes = list(filter(None, [implied_finish(kind, start, first, others, parse)]))
    elif isinstance(first, list):  # it is asked for once the start is known
        finishes = [each for each in finishes if not _depends_on_start(each.span)]
    return [*others, *filter(None, [start]), *finishes]


def _doubted(match: SlotMatch, parse: Parse) -> SlotMatch:
    is_said = match.basis is Basis.NAMED or (match.basis is Basis.CUED and len(parse.values) > 1)
    is_guess = not (is_said or parse.is_one_value or parse.lexicon.periods.until.search(parse.around(match.span)))
    if is_guess and isinstance(match.reading, str) and is_of_another_event(match.span, match.slot, parse):
        return replace(match, reading=[match.reading])
    return match


def _depends_on_start(span: Span) -> bool:
    if isinstance(span, Day):
        return span.is_weekday or span.has_no_start or span.readings[0].month is None
    return isinstance(span, Clock) and span.from_hour is None and 1 <= span.hour <= 12


def _counted(finish: SlotMatch, start: SlotMatch | None, first: str, parse: Parse) -> SlotMatch | None:
    said, name = finish.span, finish.slot
    is_moved = name in parse.situation.slots and name != parse.asking  # as by "two days later"
    if isinstance(said, Clock) and said.later_by and not is_moved and len(parse.values) == 1:
        return finish.read_as(time_after(said.later_by, first, name, parse))
    if not isinstance(said, Day) or (said.has_no_start and is_moved):
        return finish
    if start and said.start < start.span.start and (said.readings[0].day or 0) < int(first[-2:]):
        return None if said.readings[0].month is None else finish  # "we leave on the 9th and arrive on the 10th"
    return finish.read_as(last_day(said, first, name, parse))
