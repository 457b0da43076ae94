"""Numbers in digits, in words, or in both: "1,674.5 million", "three thousand and ten"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeGuard

from scenarist.dialog.format.slots import Slot
from scenarist.dialog.nlu.grammar.mentions import Mention, Proposal, ReaderInput
from scenarist.dialog.nlu.lexicon import NumberWords
from scenarist.dialog.nlu.utterance import Utterance

DOT_AND_THREE = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?!\d)")
"""Much of the world groups thousands with a dot."""
BEFORE_A_DATE = re.compile(r"\d+ (?!(?:1/2|[12]/3|[13]/4|[1-4]/5|[1357]/8|1?[13579]/16)$)\d\d?/\d\d?")
"""Where a date is collected, "300 3/22" is no mixed number. One with a usual fraction still is."""


@dataclass(kw_only=True, eq=False)
class Numeral(Mention):
    values: list[Decimal]
    """Several only where shorthand leaves it open, as when "4 thousand 5" may mean 4,500."""
    is_bare: bool = True
    """Nothing that it counts follows it."""


def find(source: ReaderInput) -> Iterator[Mention]:
    message = source.message
    for found in message.matches(message.lexicon.numbers.forms, message.lexicon.numbers.marks):
        if "date" in source.slot_types and BEFORE_A_DATE.fullmatch(found[0]):
            continue
        values = values_in(found, message)
        number = Numeral(*found.span(), kind="number", values=values)
        is_measured = found.groupdict().get("measure")
        if (
            found[0][-1] == "m"
            and found[0][-2:-1].isdigit()
            and bool(is_measured) == (message.shown[found.end() - 1] == "M")
        ):
            continue  # 5M is five million, and 5m is five metres
        number.is_bare = not is_measured and message.after(number, message.lexicon.sentences.bare_after) is not None
        if values:
            yield number


def propose(mention: Mention, slot: Slot, source: ReaderInput) -> Proposal:
    if not isinstance(mention, Numeral):
        return []
    # Nobody would write the decimals of "1.000".
    is_grouped = DOT_AND_THREE.search(text := source.message.text_of(mention)) and text.endswith(
        "0" if slot.type.is_whole else "000"
    )
    return [mention.values[0] * 1000, *([] if slot.type.is_whole else mention.values)] if is_grouped else mention.values


def is_bare_number(mention: Mention) -> TypeGuard[Numeral]:
    """Not an amount of money, and not a count of something."""
    return isinstance(mention, Numeral) and mention.kind == "number" and mention.is_bare


def bare_digits(mention: Mention, source: ReaderInput) -> str:
    """The digits of a number that may really be a date, a time or a code; otherwise nothing."""
    text = source.message.text_of(mention)
    return text if isinstance(mention, Numeral) and mention.is_bare and text.isascii() and text.isdigit() else ""


def values_in(found: re.Match[str], message: Utterance) -> list[Decimal]:
    """What the groups `minus`, `whole`, `number` and `denominator` can mean."""
    words, (start, end) = message.lexicon.numbers, found.span("number")
    spellings = words.spellings(message.text[max(0, start - 2) : start], found["number"], message.text[end : end + 3])
    said, values = found.groupdict(), [value for each in spellings if (value := value_of(each, words)) is not None]
    if said.get("denominator"):
        whole, divisor = value_of(said.get("whole") or "", words) or 0, value_of(said["denominator"], words)
        if said["denominator"] == said["number"]:
            return []  # 10/10 is no way to write 1
        # "Quarter" is a fraction already, where "third" and "3" divide.
        values = [whole + value / max(divisor, 1 / divisor) for value in values] if divisor else []
    return [-value for value in values] if said.get("minus") else values


def whole_value(numeral: str, words: NumberWords) -> int | None:
    value = value_of(numeral, words)
    return int(value) if value is not None and value == int(value) else None


def largest_scale(numeral: str, words: NumberWords) -> int:
    return max((words.scales.get(token, 1) for token in words.token.findall(numeral)), default=1)


def value_of(numeral: str, words: NumberWords) -> Decimal | None:
    """None if its scales are out of order, as in "two thousand three thousand"."""
    tally = _Tally(words.large)
    for token in words.token.findall(numeral):
        if token in words.points:
            tally.place = Decimal(1)
        elif token in words.fractions:
            tally.add_fraction(words.fractions[token])
        elif token in words.scales:
            if not tally.multiply(words.scales[token]):
                return None
        else:
            tally.add(Decimal(words.values[token] if token in words.values else re.sub("[, ]", "", token)))
    return tally.total + tally.group + (tally.units or 0)


@dataclass
class _Tally:
    """For "two million three hundred four", a total of 2,000,000, a group of 300 and 4 units."""

    large: int
    total: Decimal = Decimal(0)
    group: Decimal = Decimal(0)
    units: Decimal | None = None
    last_small: int = 0
    last_large: int = 0
    place: Decimal | None = None
    """Of the last digit, once the decimal point has been read."""
    is_after_tens: bool = False

    def add(self, value: Decimal) -> None:
        if self.place is not None:
            # The five of "point twenty five" shares a place with the twenty.
            self.place /= 1 if self.is_after_tens and value < 10 else 10 ** len(str(value))
            self.is_after_tens = value >= 20 and value % 10 == 0
            value *= self.place
        elif self.units is not None and self.units < 10 and value % 1 == 0:
            self.units *= 10  # digits one by one: "eight eight"
        self.units = (self.units or 0) + value

    def add_fraction(self, fraction: Decimal) -> None:
        """Of one, or in "a million and a half", of the scale before it."""
        self.units = (self.units or 0) + fraction * (1 if self.units else self.last_small or self.last_large or 1)

    def multiply(self, scale: int) -> bool:
        units, self.units, self.place = self.units, None, None
        if scale < self.large:
            in_order = not self.last_small or scale < self.last_small
            self.group += (1 if units is None else units) * scale
            self.last_small = scale
            return in_order
        is_empty = units is None and not self.group
        group, self.group, self.last_small = self.group + (units or 0), Decimal(0), 0
        last, self.last_large = self.last_large, scale
        if last and scale >= last:  # "1 thousand million" is a number, and "3 thousand 2 million" is not
            self.total *= scale
            return is_empty and scale > last
        self.total += (1 if is_empty else group) * scale
        return True
