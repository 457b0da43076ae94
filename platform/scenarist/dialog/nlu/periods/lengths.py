"""The finish of a period that is given by its length: "for 3 nights", "two hours", "the next day"."""

from datetime import date, datetime, time, timedelta

from scenarist.dialog.format.slots import ValueType
from scenarist.dialog.nlu.filling.candidates import Basis, SlotMatch
from scenarist.dialog.nlu.grammar.days import DateOffset
from scenarist.dialog.nlu.grammar.durations import DAY, Length
from scenarist.dialog.nlu.grammar.mentions import Reading
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.utterance import Span, overlap


def implied_finish(
    kind: ValueType, start: SlotMatch | None, first: str, others: list[SlotMatch], parse: Parse
) -> SlotMatch | None:
    """`first` is the start's value, which `start` gives if this message holds it."""
    name = parse.index.periods[kind].finish
    is_asked, stored = name == parse.asking, parse.situation.slots.get(name)
    if not (start or is_asked or stored):
        return None
    if kind == "date" and parse.values == ([start.span] if start else []):
        return _named_from_start(first, name, parse) if start or is_asked else None
    taken = [each.span for each in (*others, start) if each]
    free = (each for each in parse.values if isinstance(each, Length) and not any(overlap(each, at) for at in taken))
    if len(lengths := [each for each in free if _is_of_the_period(each, kind, parse)]) != 1:
        return None
    if change := parse.lexicon.periods.extension.search(_in_its_words(lengths[0], parse)):
        reading = _moved(lengths[0], -1 if change["shorter"] else 1, stored, name, parse)
    elif kind == "date":
        reading = day_after(lengths[0], first, name, parse)
    else:
        reading = time_after(_as_timedelta(lengths[0]), first, name, parse)
    basis = Basis.NAMED if change else Basis.ASKED if is_asked and not start else Basis.CUED
    return SlotMatch(name, reading, basis, lengths[0]) if reading else None


def day_after(length: Length, start: str, name: str, parse: Parse) -> Reading | None:
    """Nights end the morning after. Three days may end on the third or the fourth, so both are offered."""
    if not (step := _in_days(length, 1)):
        return None
    slot, following = parse.slots[name], step.taken_from(start)
    if parse.lexicon.periods.nights.search(parse.message.text_of(length)):
        return parse.source.settle(slot, [following])
    reading = parse.source.settle(slot, [DateOffset(-1).taken_from(following), following])
    return [reading] if isinstance(reading, str) else reading


def time_after(length: timedelta, start: str, name: str, parse: Parse) -> Reading | None:
    if not timedelta(minutes=1) <= abs(length) < timedelta(1):
        return None
    finish = datetime.combine(date(2000, 1, 1), time.fromisoformat(start)) + length
    return parse.source.settle(parse.slots[name], [f"{finish:%H:%M}"])


def _moved(length: Length, sign: int, stored: object, name: str, parse: Parse) -> Reading | None:
    """As in "one more night". What is worked out from an earlier answer is confirmed."""
    if not isinstance(stored, str):
        return None
    if parse.slots[name].value_type == "time":
        reading = time_after(sign * _as_timedelta(length), stored, name, parse)
    else:
        reading = (step := _in_days(length, sign)) and parse.source.settle(parse.slots[name], [step.taken_from(stored)])
    return [reading] if isinstance(reading, str) else reading


def _named_from_start(first: str, name: str, parse: Parse) -> SlotMatch | None:
    message = parse.message
    if message.questions or not (found := parse.lexicon.periods.from_start.search(message.without(parse.spans))):
        return None
    if message.is_negated(span := Span(*found.span())) or len(message.unexplained([span, *parse.spans])) > 1:
        return None
    reading = parse.source.settle(parse.slots[name], [DateOffset(1, days=0 if found["same"] else 1).taken_from(first)])
    return SlotMatch(name, reading, Basis.CUED, span) if reading else None


def _is_of_the_period(length: Length, kind: ValueType, parse: Parse) -> bool:
    """Not the length of something else: "after a 3 hour drive", "I need two days to decide"."""
    message, words, clause = parse.message, parse.lexicon, parse.message.clause_of(length)
    if clause.is_aside or clause.act or length.doubt == "range" or message.is_negated(length):
        return False
    if clause.is_question and len(parse.values) == 1 and not any(overlap(length, each) for each in parse.enquiries):
        return False
    if words.periods.nights.search(message.text_of(length)):
        return True
    if words.acts.unsure.search(clause.words):
        return False
    own = parse.stems(parse.index.topic).union(*map(parse.stems_of, parse.index.periods[kind]))
    rest = words.dates.later_after.sub(" ", message.text[length.end : clause.end], count=1)
    rest = f"{message.text[clause.start : length.start]}#{rest}"
    for known in (words.periods.extension, *words.periods.events.values()):
        rest = known.sub(" ", rest)
    values = parse.stems(" ".join(map(message.text_of, parse.spans)))
    return parse.stems(rest) <= own | values


def _in_its_words(length: Length, parse: Parse) -> str:
    """With `#` after it, since "one more night" has the telling word inside."""
    return parse.around(length).replace("#", f"{parse.message.text_of(length)}#", 1)


def _in_days(length: Length, sign: int) -> DateOffset | None:
    if length.seconds % DAY or length.months % 1 or length.counted_in("days") <= 0:
        return None
    return DateOffset(sign, int(length.months), int(length.seconds // DAY))


def _as_timedelta(length: Length) -> timedelta:
    """Nothing, for a day or more."""
    return timedelta(seconds=0 if length.months or not 0 < length.seconds < DAY else int(length.seconds))
