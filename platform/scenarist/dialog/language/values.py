"""One phrase, read for one slot."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from scenarist.dialog.format.base import Language, SlotValue
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal, choices_of, validate

DIGITS = {word: number for number, word in enumerate("영일이삼사오육칠팔구")}
SMALL, LARGE = {"십": 10, "백": 100, "천": 1000}, {"만": 10**4, "억": 10**8}


def read_value(
    slot: Slot, text: str, language: Language, now: datetime, context: Mapping[str, Any]
) -> SlotValue | Refusal | list[SlotValue] | None:
    """The valid value, why it is refused, the readings to choose between, or None if the phrase gives no value."""
    raw = _raw(slot, text.strip(), context)
    return None if raw is None else validate(slot, raw, language, now.date(), context)


def _raw(slot: Slot, text: str, context: Mapping[str, Any]) -> Any:
    low = unicodedata.normalize("NFKC", text).lower()
    match slot.value_type:
        case "yes_no":
            if re.search(r"아니|않|안 |\bno\b", low):
                return "no"
            return "yes" if re.search(r"^(네|예|응)|동의|\b(yes|ok|sure)\b", low) else None
        case "enum":
            named = [
                choice.value
                for place, choice in enumerate(choices_of(slot, context), 1)
                if any(word and word.lower() in low for word in (choice.value, choice.label, *choice.synonyms))
                or re.fullmatch(rf"{place}번?", low)
            ]
            return named[0] if len(named) == 1 else None
        case "date":
            found = re.search(r"(\d{4})\D{1,2}(\d\d?)\D{1,2}(\d\d?)", low)
            return found and f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}"
        case "duration" if found := re.search(r"(?:(\d+)년 ?)(?:(\d+)개월)?|(\d+)", low):
            return int(found[1] or 0) * 12 + int(found[2] or found[3] or 0)
        case "integer" | "number" | "money" | "duration":
            if not (
                found := re.search(
                    r"(?:\d[\d,.]*|[일이삼사오육칠팔구]?[십백천])[\d 일이삼사오육칠팔구십백천만억]*(원)?", low
                )
            ):
                return None
            amount = _amount(found[0])
            return amount / slot.money_unit if re.search("[원만억]", found[0]) else amount
    return re.sub(r"(입니다|이에요|예요)\.?$|이고 .*", "", text) or None


def _amount(text: str) -> float:
    total = group = last = 0.0
    for part in re.findall(r"\d+(?:\.\d+)?|\S", text.replace(",", "")):
        if part in SMALL:
            group, last = group + (last or 1) * SMALL[part], 0
        elif part in LARGE:
            total, group, last = total + (group + last or 1) * LARGE[part], 0, 0
        elif part in DIGITS or part[0].isdigit():
            last = DIGITS[part] if part in DIGITS else float(part)
    return total + group + last
