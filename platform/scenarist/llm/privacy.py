"""What is kept from a model: personal values, and the messages that are likely to hold one."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.nlg.personal import MARKED, MASK, mask
from scenarist.dialog.nlu.redaction import has_long_number, redact
from scenarist.dialog.nlu.understanding import Understanding

Recent = Sequence[str]
"""The bot's earlier messages, oldest first. The user's are left out, since nothing marks what is personal in them."""

MAX_RECENT, MAX_RECENT_LENGTH = 4, 500
BLANKS = [f"{{{letter}}}" for letter in ascii_uppercase]
"""Stand-ins for personal values. They have no digits, which would count as figures."""
BLANK = re.compile(r"\{[A-Z]\}")


def is_private(slot: Slot) -> bool:
    return slot.sensitive or slot.type.identifies_person


def gives_long_number(heard: Understanding) -> bool:
    return any(map(has_long_number, (*heard.slots.values(), *heard.options.values())))


def is_plain_question(scenario: Scenario, asking: str | None, heard: Understanding, text: str) -> bool:
    """Not one that also gives a private slot's value, or may be meant to. The wording model has no need of that."""
    touched = {*heard.slots, *heard.refused, *heard.options}
    if asking and any(map(str.isdigit, text)):
        touched.add(asking)
    slots = [scenario.slots[name] for name in touched & scenario.slots.keys()]
    return not any(map(is_private, slots)) and not gives_long_number(heard)


def masked_lines(recent: Recent) -> list[str]:
    masked = map(mask, recent[-MAX_RECENT:])
    return [redact(text)[:MAX_RECENT_LENGTH] for text in masked if text != MASK]


def can_blank(message: str) -> bool:
    """Not if the author's own words hold what looks like an ID or card number: it would come back masked."""
    authored = mask(message)
    return len(MARKED.findall(message)) <= len(BLANKS) and not BLANK.search(authored) and redact(authored) == authored


def with_blanks(message: str) -> str:
    """The message with a blank for each personal value."""
    blanks = iter(BLANKS)
    return MARKED.sub(lambda _: next(blanks), message)


def fill_blanks(reply: str, message: str) -> str:
    """A rewording of `with_blanks(message)`, with the values put back and marked as they were."""
    values = dict(zip(BLANKS, MARKED.findall(message), strict=False))
    return BLANK.sub(lambda blank: values[blank[0]], reply)
