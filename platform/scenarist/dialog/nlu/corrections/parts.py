"""A change to a part of a stored value: "96, not 95". The part is replaced in the value as it was shown."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from rapidfuzz import fuzz

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.filling.phrases import phrases_for
from scenarist.dialog.nlu.grammar.mentions import Reading
from scenarist.dialog.nlu.interpretations import EVIDENT, TYPED, Interpretation
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD, Span, fold
from scenarist.dialog.slot_types import FREE_TEXT_TYPES

ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
ALIKE = 75
"""Percent. Two texts that are this alike are two spellings of one value."""
MOST_SLOTS = 30
"""Only the latest answers are searched."""


def read_new_part(parse: Parse, read_shown: Callable[[Slot, str], Reading | None]) -> Interpretation | None:
    """`read_shown` reads a date or a time as people write it."""
    message = parse.message
    if sum(each.kind == "date" for each in parse.values) > 2:
        return None  # nothing says which of the others replaces the old one
    text = message.text.rstrip(" .!~")
    for found in () if message.questions else filter(None, (each.search(text) for each in parse.lexicon.acts.swaps)):
        for old in _spellings(Span(*found.span("old")), parse):
            if not (new := _new_part(Span(*found.span("new")), old, parse)):
                continue
            edits = {name: each for name in _editable(parse) if (each := _edited(name, old, new, parse, read_shown))}
            if counts := _new_counts(old, new, parse, read_shown):  # the 4 of four guests is in many a phone number
                edits = counts | {name: each for name, each in edits.items() if not _is_text(name, parse)}
            if not edits:
                continue
            name = parse.last_filled if parse.last_filled in edits else next(iter(edits))
            is_alike = len(new.split()) <= len(old.split())
            is_sure = (
                (is_alike or name in counts)
                and len(edits[name]) == 1
                and (len(edits) == 1 or name == parse.last_filled)
            )
            is_sure = is_sure and not _is_by_chance(name, old, parse)
            heard = Understanding(dialog_act="correct")
            if is_sure:
                heard.slots[name] = edits[name][0]
            else:
                heard.options[name] = [*edits[name], parse.situation.slots[name]]
            # A bare number is in many a date, and may as well be a second thought about the answer.
            if counts or (old.isdigit() and not parse.slots[name].type.is_free_text and len(old) < 3):
                return Interpretation(heard, TYPED + 0.25, is_rival=name == parse.last_filled)
            return Interpretation(heard, EVIDENT - 1)
    return None


def _new_counts(
    old: str, new: str, parse: Parse, read_shown: Callable[[Slot, str], Reading | None]
) -> dict[str, list[SlotValue]]:
    """For the slots whose whole value is the old number, unless the message names others."""
    stored, named = parse.situation.slots, {label.slot for label in parse.labels}
    names = [name for name in parse.slots if name != parse.asking and (name in named or not named)]
    same = [name for name in names if isinstance(stored.get(name), int) and str(stored[name]) == old]
    readings = {name: read_shown(parse.slots[name], new) for name in same[:MOST_SLOTS]}
    return {name: [each] for name, each in readings.items() if isinstance(each, int | float)}


def _is_by_chance(name: str, old: str, parse: Parse) -> bool:
    """One or two digits are in most phone numbers, so they mean it only just after it was given, or by its name."""
    is_at_hand = (name == parse.last_filled and not parse.asks_yes_or_no) or bool(parse.labels)
    return parse.slots[name].value_type == "phone" and len(old) < 3 and not is_at_hand


def _is_text(name: str, parse: Parse) -> bool:
    return parse.slots[name].type.scale == "text"


def _editable(parse: Parse) -> list[str]:
    names = [name for name in reversed(list(parse.situation.slots)) if name in parse.slots and name != parse.asking]
    named = [name for name in names if any(label.slot == name for label in parse.labels)]
    # An email address often holds the name, which is the likelier to be meant.
    names = named or [name for name in names if parse.slots[name].value_type != "email" or name == parse.last_filled]
    return [name for name in names[:MOST_SLOTS] if parse.slots[name].type.scale in ("text", "date", "time")]


def trimmed(span: Span, parse: Parse) -> str:
    """As it was typed, without the words that only carry it."""
    message, acts = parse.message, parse.lexicon.acts
    rest = message.without(parse.labels)
    telling = [
        each
        for each in WORD.finditer(rest, span.start, span.end)
        if not (message.is_plain(each[0]) or acts.change.fullmatch(each[0]) or acts.hesitation.fullmatch(each[0]))
        or each[0] == "am"
    ]
    return message.shown[telling[0].start() : telling[-1].end()] if telling else ""


def _new_part(span: Span, old: str, parse: Parse) -> str:
    """In "my surname is Leigh, not Lee", only what follows the last plain word."""
    words = trimmed(span, parse).split()
    if old.isdigit() and len(numbers := [word for word in words if word.isdigit()]) == 1 and words[-1] in numbers:
        return numbers[0]
    plain = [place for place, word in enumerate(words) if parse.message.is_plain(fold(word))]
    if not plain or len(words) <= len(old.split()):
        return " ".join(words)
    telling = (word for place, word in enumerate(words) if place not in plain and fold(word) != old)
    alike = [word for word in telling if fuzz.ratio(fold(word), old) >= ALIKE]  # "Anne with an e"
    return alike[0] if len(alike) == 1 else " ".join(words[plain[-1] + 1 :])


def _spellings(span: Span, parse: Parse) -> Iterator[str]:
    """A particle may end it, and other words may say where a number stands: "the 95 at the end"."""
    whole = fold(trimmed(span, parse))
    numbers = [word for word in whole.split() if word[0].isdigit() and word != whole]
    for old in filter(None, (whole, *(numbers if len(numbers) == 1 else ()))):
        yield old
        if len(old) > 1 and not old[-1].isascii() and parse.message.is_plain(old[-1]):
            yield old[:-1]


def _edited(
    name: str, old: str, new: str, parse: Parse, read_shown: Callable[[Slot, str], Reading | None]
) -> list[SlotValue]:
    """One value for each place in which the old part stands."""
    slot, stored = parse.slots[name], parse.situation.slots[name]
    shown = slot.type.show(stored, parse.source.language, parse.source.context)
    if slot.type.is_free_text and old == fold(shown):
        return []  # a whole new value, which is read as any other
    if is_moment := slot.type.scale != "text":
        old, new = ORDINAL.sub("", old), ORDINAL.sub("", new)
    elif not new.isascii() and not any(map(str.isdigit, new)) and len(named := phrases_for(name, new, parse)) == 1:
        new = named[0].text if len(named[0].text) < len(new) - 1 else new  # without a sentence's ending
    unit = old.lstrip("0123456789")
    is_in_an_address = slot.value_type == "address" and parse.asked_type in FREE_TEXT_TYPES and old not in shown
    if is_in_an_address and unit != old and not unit.isascii() and new.removesuffix(unit).isdigit():
        old, new = old.removesuffix(unit), new.removesuffix(unit)  # the stored number has no unit
    if new.isdigit() and (number := re.match(r"\d+(?=\D+$)", old)) and not old[-1].isascii():
        new += old[number.end() :]  # the unit is said once
    elif new.isdigit() and (street := re.match(r"\D+(?=\d+$)", old)) and slot.type.is_free_text:
        new = shown[fold(shown).find(old) :][: street.end()] + new  # and so is the street
    values: list[SlotValue] = []
    for place in _places(old, fold(shown), in_digits=slot.value_type == "phone"):
        first, _, more = new.partition(" ")
        is_said_again = more and fold(shown[place.end :]).startswith(f" {fold(more)}")  # "11 Main St, not 1"
        is_led_into = more and fold(shown[: place.start]).endswith(f"{fold(first)} ")  # "Oak Avenue, not Street"
        tail = shown[place.end :]
        glued = tail.partition(" ")[0]
        if glued.isalpha() and len(glued) > 1 and new.endswith(glued):  # the rest of the word is said again
            tail = tail.removeprefix(glued)
        text = shown[: place.start] + (first if is_said_again else more if is_led_into else new) + tail
        reading = read_shown(slot, text) if is_moment else parse.source.settle(slot, [text])
        if reading is not None and reading != stored and not isinstance(reading, Refusal | list):
            values.append(reading)
    return values


def _places(part: str, whole: str, in_digits: bool) -> list[Span]:
    """Not the 95 of 195, nor the "ann" of "Hannah". A phone number has no breaks to go by."""

    def runs_on(one: str, other: str) -> bool:
        both = one + other
        return len(both) == 2 and both.isascii() and (both.isalpha() or (both.isdigit() and not in_digits))

    spans = (Span(*each.span()) for each in re.finditer(re.escape(part), whole))
    return [
        each
        for each in islice(spans, MOST_SLOTS)
        if not runs_on(whole[each.start - 1 : each.start], part[0])
        and not runs_on(part[-1], whole[each.end : each.end + 1])
    ]
