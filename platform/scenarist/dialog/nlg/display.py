"""Values as people read them."""

import json
from decimal import Decimal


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
