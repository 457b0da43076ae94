"""Lengths of time: "an hour and a half", "2 years 3 months"."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from scenarist.dialog.format.slots import Slot
from scenarist.dialog.nlu.grammar.mentions import Mention, Proposal, ReaderInput, wording_of
from scenarist.dialog.nlu.grammar.numbers import is_bare_number, value_of, values_in
from scenarist.dialog.nlu.patterns import has_any
from scenarist.dialog.nlu.utterance import Utterance, fold
from scenarist.dialog.slot_types.duration import Duration, DurationUnit

DAY = 86400
SECONDS: dict[DurationUnit, int] = {
    "seconds": 1, "minutes": 60, "hours": 3600, "days": DAY, "weeks": 7 * DAY, "months": 30 * DAY, "years": 365 * DAY,
}  # fmt: skip
MONTHS: dict[DurationUnit, int] = {"months": 1, "years": 12}


@dataclass(kw_only=True, eq=False)
class Length(Mention):
    """Months are kept apart from seconds, so that neither is ever rounded through the other."""

    months: Decimal
    seconds: Decimal
    smallest: DurationUnit

    def counted_in(self, unit: DurationUnit) -> Decimal:
        if unit in MONTHS:
            years, rest = divmod(self.seconds, SECONDS["years"])
            return (self.months + 12 * years + min(rest / SECONDS["months"], Decimal(12))) / MONTHS[unit]
        years, months = divmod(self.months, 12)
        return (years * SECONDS["years"] + months * SECONDS["months"] + self.seconds) / SECONDS[unit]


def find(source: ReaderInput) -> list[Length]:
    message, words = source.message, source.message.lexicon.durations
    parts = [part for found in message.matches(words.forms, words.marks) if (part := _part(found, message))]
    lengths: list[Length] = []
    for part in sorted(parts, key=lambda part: (part.start, -part.end)):
        whole = lengths[-1] if lengths else None
        if (
            whole
            and SECONDS[part.smallest] < SECONDS[whole.smallest]
            and message.joins(whole, part, words.parts_between)
            and not _may_be_a_date(whole, source)
        ):
            whole.end, whole.smallest = part.end, part.smallest
            whole.months += part.months.copy_sign(whole.months)
            whole.seconds += part.seconds.copy_sign(whole.months + whole.seconds)
        elif not whole or part.start >= whole.end:
            lengths.append(part)
    return lengths


def _may_be_a_date(length: Length, source: ReaderInput) -> bool:
    """In some languages "the 20th, 3 hours" and "20 days, 3 hours" are one phrase."""
    text, forms = source.message.text_of(length), source.message.lexicon.dates.forms
    return "date" in source.slot_types and length.smallest == "days" and any(each.fullmatch(text) for each in forms)


def propose(mention: Mention, slot: Slot, source: ReaderInput) -> Proposal:
    if isinstance(mention, Length):
        # "just 5 minutes" and "give me a day" ask for time, and are no answer to "how many months?".
        is_a_moment = SECONDS[mention.smallest] < DAY or mention.counted_in("days") == 1
        unit = Duration(slot).counted_in
        return [] if is_a_moment and unit in MONTHS else [mention.counted_in(unit)]
    return mention.values if is_bare_number(mention) and not 0 < mention.values[0] < 1 else []


def is_rounded(length: Length, slot: Slot) -> bool:
    """Whether the slot's unit would lose over a tenth of it, as 90 minutes do in hours."""
    count = length.counted_in(Duration(slot).counted_in) if slot.value_type == "duration" else 0
    return count > 1 and count % 1 > count / 10


def propose_as_count(mention: Length, slot: Slot, source: ReaderInput) -> Proposal:
    """For a plain number that its label gives a unit: "two weeks" is 14 for "Number of days"."""
    for wording in (wording_of(slot), fold(slot.question)):
        for unit, words in source.message.lexicon.durations.unit_in_label.items():
            if has_any(wording, words):
                return [mention.counted_in(unit)]
    return []


def _part(found: re.Match[str], message: Utterance) -> Length | None:
    parts = found.groupdict()
    counts = values_in(found, message) if parts.get("number") else [Decimal(0 if parts.get("only") else 1)]
    if len(counts) != 1 or re.match(r"0\d{4}", parts.get("number") or ""):  # a phone number or a code
        return None
    size, unit = message.lexicon.durations.units[parts["unit"]]
    fraction = value_of(parts.get("fraction") or parts.get("only") or "", message.lexicon.numbers)
    count = size * (counts[0] + (fraction or 0))
    months, seconds = (count * MONTHS[unit], Decimal(0)) if unit in MONTHS else (Decimal(0), count * SECONDS[unit])
    if max(abs(months), abs(seconds)) > 10**18:
        return None
    # A stay can be told in both nights and days, and no slot keeps a fraction of a second.
    is_two_counts = parts.get("number") and any(map(str.isdigit, found.string[found.end("unit") : found.end()]))
    doubt: Literal["unsure"] | None = "unsure" if is_two_counts or (unit == "seconds" and count % 1) else None
    return Length(*found.span(), kind="duration", months=months, seconds=seconds, smallest=unit, doubt=doubt)
