"""Korean resident registration numbers and payment card numbers. They are said back only in part."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Any

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.nlg.display import show
from scenarist.dialog.nlu.redaction import GAP, digits_of, passes_luhn
from scenarist.dialog.slot_types.base import Context, SlotType

GROUPED = re.compile(rf"(?:\d|{GAP})+")
CENTURIES = dict.fromkeys("1256", 1900) | dict.fromkeys("3478", 2000)


class Identifier(SlotType):
    reader = "identifiers"
    is_distinctive = identifies_person = is_secret = True
    can_be_listed = False


class ResidentNumber(Identifier):
    name, title = "resident_number", Text("Resident registration number")

    def validate_text(self, text: str, language: Language, today: date, context: Context) -> SlotValue | Refusal:
        """The last digit is not checked: numbers issued or changed since October 2020 have no check digit."""
        digits = digits_of(text)
        if not GROUPED.fullmatch(text) or len(digits) != 13 or digits[6] not in CENTURIES:
            return Refusal("invalid")
        try:
            born = date(CENTURIES[digits[6]] + int(digits[:2]), int(digits[2:4]), int(digits[4:6]))
        except ValueError:
            return Refusal("invalid")
        return Refusal("invalid") if date.min < today < born else f"{digits[:6]}-{digits[6:]}"

    def spell(self, value: Any, language: Language) -> str:
        return f"{show(value)[:6]}-*******"

    def samples(self, language: Language, today: date) -> Iterable[Any]:
        return "900101-1000000", "900101-2000000"


class CardNumber(Identifier):
    name, title = "card_number", Text("Card number")

    def validate_text(self, text: str, language: Language, today: date, context: Context) -> SlotValue | Refusal:
        digits = digits_of(text)
        is_valid = GROUPED.fullmatch(text) and 13 <= len(digits) <= 19 and digits[0] != "0" and passes_luhn(digits)
        return digits if is_valid else Refusal("invalid")

    def spell(self, value: Any, language: Language) -> str:
        return f"**** {show(value)[-4:]}"

    def samples(self, language: Language, today: date) -> Iterable[Any]:
        return "4111111111111111", "5555555555554444"  # the networks' test numbers
