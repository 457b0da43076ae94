"""Prices with a fraction, which print as 10.40 and not as 10.4."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import as_number
from scenarist.dialog.i18n import all_locales
from scenarist.dialog.nlg.display import Cents

WORD = re.compile(r"[A-Z]?[a-z]+|[^\W_a-z]+")


@lru_cache(maxsize=1024)
def is_price(key: str) -> bool:
    """By its last word, so `unit_price` and `unitPrice` are prices, and `price_factor` is not."""
    last = (WORD.findall(key) or [""])[-1].lower()
    return any(each.price_word.fullmatch(last) for each in all_locales())


def price_key(slot: Slot, context: Mapping[str, Any]) -> str | None:
    """The field that holds a choice's price, if every choice has that one and no other such."""
    choices = slot.choices(context)
    keys = [key for key in (choices[0].data if choices else ()) if is_price(key)]
    return (
        keys[0] if len(keys) == 1 and all(as_number(each.data.get(keys[0])) is not None for each in choices) else None
    )


def own_price_key(slot: Slot) -> str | None:
    """Not for a live list, whose prices may be in cents, or not for customers to see."""
    return None if slot.values_from else price_key(slot, {})


def as_price(value: Any) -> Any:
    return Cents(value) if type(value) is float and value % 1 else value


def like(result: int | float, *sources: object) -> int | float:
    """What is worked out from a price prints like one."""
    return Cents(result) if any(isinstance(each, Cents) for each in sources) else result


def like_menu(total: Any, slot: Slot | None, key: str, context: Mapping[str, Any]) -> Any:
    """Where any choice costs a fraction, every total has its cents: 22.00."""
    prices = (as_number(each.data.get(key)) or 0 for each in (slot.choices(context) if slot else ()))
    return Cents(total) if total is not None and any(each % 1 for each in prices) else total
