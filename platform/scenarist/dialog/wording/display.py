"""Values as people read them."""

import json
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

from scenarist.dialog.format.base import Language
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import as_number, choices_of, currency_of

YES_NO = {"en": {"yes": "Yes", "no": "No"}, "ko": {"yes": "네", "no": "아니요"}}
KOREAN_UNITS = {
    "seconds": "초",
    "minutes": "분",
    "hours": "시간",
    "days": "일",
    "weeks": "주",
    "months": "개월",
    "years": "년",
}


def show_value(slot: Slot, value: Any, language: Language, context: Mapping[str, Any]) -> str:
    """A slot's value, or a bound or a rule's value for that slot."""
    number = as_number(value)
    try:
        match slot.value_type:
            case "enum" if slot.values_from is None:
                labels = (c.label for c in slot.values if not isinstance(c, str) and c.value == value and c.label)
                return next(labels, show(value))
            case "enum":
                return next((c.label for c in choices_of(slot, context) if c.value == value and c.label), show(value))
            case "yes_no" if value in ("yes", "no"):
                return YES_NO[language][value]
            case "money" if number is not None:
                return show_money(Decimal(str(number)) * slot.money_unit, currency_of(slot, language), language)
            case "duration" if number is not None:
                unit = slot.duration_unit
                word = KOREAN_UNITS[unit] if language == "ko" else " " + (unit[:-1] if number == 1 else unit)
                return show_number(number) + word
            case "integer" | "number" if number is not None:
                # A year or a code of four digits reads wrongly with a comma.
                return show(number) if abs(number) < 10_000 else show_number(number)
            case "date" if isinstance(value, str):
                return show_date(date.fromisoformat(value), language)
            case "time" if isinstance(value, str):
                return show_time(time.fromisoformat(value), language)
    except ValueError:
        pass  # a draft's rule may hold anything
    return show(value)


def show(value: object) -> str:
    """Any JSON value. An empty one is nothing."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool() | dict():
            return json.dumps(value, ensure_ascii=False)
        case float():
            return show_number(value).replace(",", "")
        case list():
            return ", ".join(map(show, value))
    return str(value)


def show_number(number: int | float | Decimal) -> str:
    return f"{int(number):,}" if number == int(number) else f"{Decimal(str(number)):,f}"


def show_money(amount: Decimal, currency: str, language: Language) -> str:
    if language == "ko" and currency == "KRW":
        eok, man = divmod(int(amount) // 10_000, 10_000)
        if amount <= 0 or amount % 10_000:
            return f"{show_number(amount)}원"
        return " ".join(f"{count:,}{word}" for count, word in ((eok, "억"), (man, "만")) if count) + "원"
    from babel.numbers import format_currency

    if amount == int(amount):
        return format_currency(amount, currency, "¤#,##0", locale=language, currency_digits=False)
    return format_currency(amount, currency, locale=language, decimal_quantization=False)


def show_date(day: date, language: Language) -> str:
    from babel.dates import format_date

    return format_date(day, "long", locale=language)


def show_time(clock: time, language: Language) -> str:
    hour, afternoon = clock.hour % 12 or 12, clock.hour >= 12
    if language == "ko":
        return f"{'오후' if afternoon else '오전'} {hour}시" + (f" {clock.minute}분" if clock.minute else "")
    return f"{hour}:{clock.minute:02} {'PM' if afternoon else 'AM'}"
