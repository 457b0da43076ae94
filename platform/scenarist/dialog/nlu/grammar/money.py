"""Amounts of money: "$48.2 million", "thirteen dollars forty-five cents"."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.i18n import locale_of
from scenarist.dialog.nlu.grammar.mentions import Mention, Proposal, ReaderInput, wording_of
from scenarist.dialog.nlu.grammar.numbers import (
    DOT_AND_THREE,
    Numeral,
    is_bare_number,
    largest_scale,
    value_of,
    values_in,
)
from scenarist.dialog.nlu.lexicon import Lexicon, Period
from scenarist.dialog.nlu.patterns import has_any
from scenarist.dialog.slot_types.money import Money


@dataclass(kw_only=True, eq=False)
class Amount(Numeral):
    currencies: list[str]
    """Those that its word or sign can stand for."""


def find(source: ReaderInput) -> Iterator[Mention]:
    message, lexicon = source.message, source.message.lexicon
    for found in message.matches(lexicon.money.forms, lexicon.money.marks):
        parts = found.groupdict()
        values = values_in(found, message) if parts.get("number") else [Decimal(0)]
        if parts.get("cents"):
            cents = value_of(parts["cents"], lexicon.numbers) or Decimal(0)
            values = [value + (cents / 100).copy_sign(value) for value in values]
        named = parts.get("code") or parts.get("currency")
        currencies = lexicon.money.currencies[named].split() if named else ["USD", "EUR", "GBP", "CAD", "AUD"]
        if values:
            yield Amount(*found.span(), kind="money", values=values, currencies=currencies)


def propose(mention: Mention, slot: Slot, source: ReaderInput) -> Proposal:
    if not isinstance(mention, Numeral) or not mention.is_bare:
        return []
    if not isinstance(mention, Amount) and 0 < mention.values[0] < 1 and source.message.text_of(mention)[-1].isalpha():
        return []  # "half" is a share of some other sum
    if isinstance(mention, Amount) and Money(slot).currency(source.language) not in mention.currencies:
        return Refusal("other_currency")
    if _is_for_another_period(mention, slot, source):
        return Refusal("other_period")
    unit, text = Money(slot).multiple, source.message.text_of(mention)
    scale, values = largest_scale(text, source.message.lexicon.numbers), mention.values
    if (dotted := DOT_AND_THREE.search(text)) and (scale == 1 or dotted[0].endswith("0")):
        has_no_cents = scale == 1 and Money(slot).decimals(source.language) == 0
        values = [values[0] * 1000, *([] if has_no_cents else values)]
    in_full = [value / unit for value in values]
    if isinstance(mention, Amount) or scale >= unit:
        # "5000 won", where 1 stands for 10,000, would be stored as 0: most likely a word was left out.
        return in_full + values if unit > 1 and 0 < in_full[0] < 1 else in_full
    return in_full + values if values[0] >= 100 * unit else values


def with_unsaid_scale(mention: Mention, slot: Slot, source: ReaderInput) -> int | float | None:
    """The other meaning of a bare number that is too small to be the sum, in a currency of large numbers."""
    locale, money = locale_of(source.language), Money(slot)
    words = locale.lexicon.money
    if words.unsaid_scale == 1 or money.multiple != 1 or money.currency(source.language) != locale.currency:
        return None
    if not is_bare_number(mention) or mention.doubt or _is_for_another_period(mention, slot, source):
        return None
    if (
        not 0
        < mention.values[0]
        < (words.unsaid_scale if has_any(wording_of(slot), words.large_sums) else words.least_sum)
    ):
        return None
    scaled = source.settle(slot, [mention.values[0] * words.unsaid_scale])
    return scaled if isinstance(scaled, int | float) else None


def period_of(slot: Slot, lexicon: Lexicon) -> Period | None:
    labelled = (period for period, words in lexicon.money.period_in_label.items() if has_any(wording_of(slot), words))
    return slot.period or next(labelled, None)


def _is_for_another_period(mention: Mention, slot: Slot, source: ReaderInput) -> bool:
    message, words = source.message, source.message.lexicon.money
    if not (wanted := period_of(slot, message.lexicon)):
        return False
    after = [period for period, pattern in words.period_after.items() if message.after(mention, pattern)]
    before = {
        period: at.start() for period, each in words.period_before.items() if (at := message.before(mention, each))
    }
    said = after or sorted(before, key=before.__getitem__, reverse=True)  # the nearest word counts
    return bool(said) and said[0] != wanted
