"""Which end of a period a date or a time is said to be: "the 10th to the 12th", "I'll collect her on Sunday"."""

from itertools import pairwise

from scenarist.dialog.nlu.grammar.durations import Length
from scenarist.dialog.nlu.grammar.mentions import Mention
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.periods.pairs import ENDS
from scenarist.dialog.nlu.utterance import Span, overlap


def cued_end(mention: Mention, parse: Parse) -> str | None:
    if not (period := parse.index.periods.get(mention.kind)):
        return None
    alike = [each for each in parse.values if each.kind == mention.kind]
    alike = [each for each in alike if each is mention or not parse.message.is_negated(each)]
    for ends in pairwise(alike):
        if mention in ends and is_a_range(*ends, parse):
            return period[ends.index(mention)]
    if parse.lexicon.periods.until.search(parse.around(mention)):
        return period.finish
    if parse.asking == period.finish and as_a_length(mention, parse):
        return None  # its verb is what lasts that long
    end = _by_event(mention, alike, parse)
    return period[ENDS.index(end)] if end else None


def is_a_range(first: Span, second: Span, parse: Parse) -> bool:
    """Also across an hour or a day: "Friday 2pm to Monday 10am". Not in "move it from the 10th to the 12th"."""
    moments = (each for each in parse.values if each.kind in parse.index.periods)
    words = parse.message.without(moments)[first.end : second.start].split()
    joints = [word for word in words if word in parse.lexicon.numbers.range_between]
    has_other_words = any(word not in joints and not parse.message.is_plain(word) for word in words)
    is_across = any(first.end <= each.start < second.start for each in parse.values)
    is_joined = len(joints) == 1 and (not has_other_words if is_across else len(words) == 1)
    return is_joined and not parse.message.is_negated(first)


def as_a_length(mention: Mention, parse: Parse) -> Length | None:
    """Where "the 3rd" and "3 days" are one phrase, and nothing marks it as a day."""
    if parse.message.after(mention, parse.lexicon.periods.day_after):
        return None
    lengths = (each for each in parse.mentions if isinstance(each, Length))
    return next((each for each in lengths if (each.start, each.end) == (mention.start, mention.end)), None)


def is_of_another_event(span: Span, name: str, parse: Parse) -> bool:
    """Such as "I'll drop it off on Friday", where a pick-up and a return are asked for."""
    events = {event for at, event in _events(parse) if overlap(at, parse.message.clause_of(span))}
    return bool(events) and bool(parse.index.events[name]) and not any(map(parse.index.end_of, events))


def _by_event(mention: Mention, alike: list[Mention], parse: Parse) -> str | None:
    said = [(span, end) for span, event in _events(parse) if (end := parse.index.end_of(event))]
    if len(alike) == 2 and mention in alike and sorted(end for _, end in said) == sorted(ENDS):
        return said[alike.index(mention)][1]
    clause = parse.message.clause_of(mention)
    said = [(span, end) for span, end in said if overlap(span, clause)]
    if len(said) > 1 or any(each is not mention and overlap(each, clause) for each in alike):
        said = [(span, end) for span, end in said if overlap(span, _own_words(mention, alike, parse))]
    return said[0 if parse.lexicon.periods.event_follows else -1][1] if said else None


def _events(parse: Parse) -> list[tuple[Span, str]]:
    text, events = parse.message.text, parse.lexicon.periods.events
    found = [(Span(*each.span()), event) for event, pattern in events.items() for each in pattern.finditer(text)]
    return sorted(found, key=lambda each: each[0].start)


def _own_words(mention: Mention, alike: list[Mention], parse: Parse) -> Span:
    """The side of it where the language names the event, up to the next such value."""
    clause = parse.message.clause_of(mention)
    if parse.lexicon.periods.event_follows:
        return Span(mention.end, min([clause.end, *(each.start for each in alike if each.start > mention.start)]))
    return Span(max([clause.start, *(each.end for each in alike if each.end < mention.end)]), mention.start)
