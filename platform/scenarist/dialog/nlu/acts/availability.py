"""An answer that narrows the times or dates on offer: "the earliest", "in the afternoon", "after 3", "is 10 free?"."""

from itertools import chain

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import MAX_SHOWN, Refusal
from scenarist.dialog.nlu.grammar import times
from scenarist.dialog.nlu.grammar.choices import Position
from scenarist.dialog.nlu.grammar.mentions import Mention
from scenarist.dialog.nlu.grammar.numbers import Numeral
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import Words, find_any, has_any
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD, Span, overlap

SHORT = 1
"""Unexplained words. A longer message is about something else."""


def read_availability(parse: Parse) -> Understanding | None:
    return _narrowed(parse) or _only_mentioned(parse)


def _only_mentioned(parse: Parse) -> Understanding | None:
    """A free time in a sentence about something else is asked about, and so are two that would both do."""
    name, words, message, values = parse.asking or "", parse.lexicon.lists, parse.message, parse.values
    if parse.asked_type != "time" or not parse.slots[name].values_from or parse.slots[name].many:
        return None
    places, source = [place[0] for place in parse.places], parse.source
    if len(places) == 1:
        clause, known = message.clause_of(places[0]), message.find([*words.taking, *words.available])
        stray = message.unexplained([*parse.spans, *known], clause)
        is_doubtful = has_any(clause.words, words.busy) or (stray and not has_any(clause.words, words.taking))
    else:
        is_doubtful = len(places) == 2 and message.joins(places[0], places[1], words.either)
    if not is_doubtful or parse.intent or any(map(message.is_negated, values)):
        return None
    offered = [each.value for each in parse.slots[name].type.on_offer(source.language, source.today, source.context)]
    named = [_reading(each, name, offered, parse) for each in places if offered]
    free: list[SlotValue] = [each for each in named if each and each in offered]
    return Understanding(dialog_act="inform", options={name: free}) if free else None


def _narrowed(parse: Parse) -> Understanding | None:
    name, words, message = parse.asking, parse.lexicon.lists, parse.message
    slot = parse.slots[name] if name else None
    if not name or not slot or not slot.values_from or slot.many:
        return None
    if slot.type.scale not in ("time", "date"):
        return _first_of_any(name, parse)
    found = message.find([*chain(words.from_then, words.until_then, words.available, *words.parts_of_day.values())])
    found += [Span(*each.span()) for each in message.matches([words.earliest, words.latest])]
    values = [each for each in parse.values if not any(each.start >= s.start and each.end <= s.end for s in found)]
    if not found or (parse.intent and parse.intent.is_confident) or len(values) > 2:
        return None
    source = parse.source
    offered = sorted(each.value for each in slot.type.on_offer(source.language, source.today, source.context))
    stray = [each for each in WORD.finditer(message.without(parse.spans)) if not message.is_plain(each[0])]
    if not offered or sum(not any(overlap(Span(*e.span()), span) for span in found) for e in stray) > SHORT:
        return None
    if any(map(message.is_negated, [*found, *values])) or message.says(words.negation):
        return None
    named = [_reading(each, name, offered, parse) for each in values]
    if None in named:
        return None
    bounds = [each for each in named if each]
    fitting = _within(bounds, values, offered, parse) if bounds else _in_part_of_day(offered, parse)
    wanted = bounds or [start for start, _ in _parts_of_day(parse)]
    return None if fitting is None else _answer(name, fitting, wanted, parse)


def _first_of_any(name: str, parse: Parse) -> Understanding | None:
    """It is only suggested. An optional slot is skipped instead."""
    message, slot = parse.message, parse.slots[name]
    found = message.find(parse.lexicon.lists.whichever)
    if not found or not slot.required or len(message.unexplained(found)) > SHORT or parse.intent:
        return None
    if any(each.kind == "enum" and not any(overlap(each, span) for span in found) for each in parse.values):
        return None
    choices = slot.choices(parse.source.context)
    return Understanding(dialog_act="skip", options={name: [choices[0].value]}) if choices else None


def _answer(name: str, fitting: list[str], wanted: list[str], parse: Parse) -> Understanding | None:
    words, message = parse.lexicon.lists, parse.message
    if not fitting:
        return Understanding(dialog_act="inform", refused={name: Refusal("not_a_choice", value=wanted[:1])})
    is_first, is_last = message.says(words.earliest), message.says(words.latest)
    if not (is_first or is_last or wanted):
        return None
    options: list[SlotValue] = [*(fitting[:1] if is_first else fitting[-1:] if is_last else fitting[:MAX_SHOWN])]
    if (is_first or is_last) and not message.questions:
        return Understanding(dialog_act="inform", slots={name: options[0]})
    return Understanding(dialog_act="skip" if len(options) == 1 else "inform", options={name: options})


def _reading(mention: Mention, name: str, offered: list[str], parse: Parse) -> str | None:
    """Whether or not it is on offer. Of 3:00 and 15:00, the one that is nearer to what is."""
    slot = parse.slots[name]
    if isinstance(mention, Position):
        return None
    if slot.type.scale == "date":
        reading = read_mention(mention, slot.model_copy(update={"values_from": None}), parse.source)
        return reading if isinstance(reading, str) and mention.kind == "date" else None
    if isinstance(mention, Numeral) and mention.values[0] in range(25):  # the "free" of "10 free" is not counted
        mention = times.Clock(
            mention.start, mention.end, kind="time", hour=int(mention.values[0]), minute=0, from_hour=None
        )
    readings = times.propose(mention, slot, parse.source)
    if isinstance(readings, Refusal) or not readings:
        return None
    return min(map(str, readings), key=lambda each: min(abs(int(each[:2]) - int(other[:2])) for other in offered))


def _within(bounds: list[str], values: list[Mention], offered: list[str], parse: Parse) -> list[str] | None:
    """None if it is simply an answer."""
    words = parse.lexicon.lists
    if len(bounds) == 2:
        is_span = parse.message.joins(values[0], values[1], words.through)
        return [each for each in offered if bounds[0] <= each <= bounds[1]] if is_span else None
    start = values[0].start
    around = f"{parse.message.text[:start]}#{parse.message.text[values[0].end :]}"
    if _beside(words.from_then, around, start):
        return [each for each in offered if each >= bounds[0]]
    if _beside(words.until_then, around, start):
        return [each for each in offered if each <= bounds[0]]
    is_enquiry = parse.enquiries or (parse.message.questions and values[0].kind == "number")
    return [each for each in offered if each == bounds[0]] if is_enquiry else None


def _beside(words: Words, around: str, at: int) -> bool:
    return any(found.end() in (at, at - 1) or found.start() in (at + 1, at + 2) for found in find_any(around, words))


def _in_part_of_day(offered: list[str], parse: Parse) -> list[str]:
    parts = _parts_of_day(parse)
    return [each for each in offered if not parts or any(start <= each < end for start, end in parts)]


def _parts_of_day(parse: Parse) -> list[tuple[str, str]]:
    """Of two names that begin alike, the longer counts."""
    parts = parse.lexicon.lists.parts_of_day if parse.asked_type == "time" else {}
    named = [(span, part) for part, words in parts.items() for span in parse.message.find(words)]
    by_start = {span.start: part for span, part in sorted(named, key=lambda each: each[0].end)}
    return list(by_start.values())
