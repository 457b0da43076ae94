"""What the grammars find, and what they read it from."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any, Literal, TypeVar

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.slots import Slot, ValueType
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.i18n import Language
from scenarist.dialog.nlu.utterance import Span, Utterance, fold

Proposal = Sequence[str | int | Decimal] | Refusal
"""Each way to read a mention for a slot, before validation. It is empty if the mention is not for such a slot."""
Reading = SlotValue | Refusal | list[SlotValue]
"""A valid value, why there is none, or values to confirm or choose between."""


@dataclass(kw_only=True, eq=False)
class Mention(Span):
    """A value in a message, before it is known which slot it is for."""

    kind: ValueType
    doubt: Literal["range", "unsure"] | None = None
    """One end of a range is refused, and what is unsure is offered for the user to confirm."""


M = TypeVar("M", bound=Mention)


@dataclass(frozen=True)
class ReaderInput:
    """A message, with all else that its values depend on."""

    message: Utterance
    language: Language
    """The scenario's, which may not be the message's."""
    now: datetime
    context: Mapping[str, Any]
    slot_types: Collection[ValueType]
    """Those that the scenario collects."""
    regions: Collection[str] = ()
    """Of its phone slots."""
    counts_people: bool = False
    """Whether one of its slots is the size of a whole party."""
    counted_from: date | None = None
    """A date that lacks its year or month is the next such day from this one. By default from today."""
    looks_back: bool = False
    """Whether a date is of something that has happened."""
    is_recent: bool = False
    """Whether it happened lately, so that a date with no year is the last such day. A birth needs its year."""
    first_shown: int = 0
    """The place of the first choice that has a button."""
    periods: Collection[ValueType] = ()
    """The types of which two slots are a start and a finish."""
    asks_for_hours: bool = False
    """Whether one of two such times is being asked, so that "9 to 5" is both."""

    @property
    def today(self) -> date:
        return self.now.date()

    def settle(self, slot: Slot, proposal: Proposal) -> Reading | None:
        """Validates each proposed value. Gives the valid one, a list of several, or else the first refusal."""
        if isinstance(proposal, Refusal):
            return proposal
        checked = [slot.type.validate_one(raw, self.language, self.today, self.context) for raw in proposal]
        valid = list(dict.fromkeys(value for value in checked if not isinstance(value, Refusal)))
        if not valid:
            # Each reading may be among choices that are still to be loaded.
            if unlisted := [each.value for each in checked if isinstance(each, Refusal) and each.value is not None]:
                return Refusal("not_a_choice", value=unlisted)
            return checked[0] if checked else None
        return valid if len(valid) > 1 else valid[0]

    def first_valid(self, slot: Slot, preferred: Sequence[str]) -> Proposal:
        valid = (raw for raw in preferred if not isinstance(self.settle(slot, [raw]), Refusal))
        return [next(valid, preferred[0])]


def wording_of(slot: Slot) -> str:
    """What the author called a slot."""
    return fold(" | ".join([slot.label, *slot.synonyms]))


def longest(mentions: Iterable[M]) -> list[M]:
    """Where mentions overlap, the longest, and those of just the same span."""
    taken: set[int] = set()
    spans: set[tuple[int, int]] = set()
    kept = []
    for mention in sorted(mentions, key=lambda mention: mention.start - mention.end):
        if (mention.start, mention.end) in spans or taken.isdisjoint(range(mention.start, mention.end)):
            taken.update(range(mention.start, mention.end))
            spans.add((mention.start, mention.end))
            kept.append(mention)
    return kept
