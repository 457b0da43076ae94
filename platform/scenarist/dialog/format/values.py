"""The one validation that every slot value passes, whoever proposed it."""

import math
import re
import unicodedata
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Any, Literal

import re2
from msgspec import Struct

from scenarist.dialog.format.base import Language, SlotValue
from scenarist.dialog.format.slots import NUMERIC_TYPES, Choice, Slot

RefusalCode = Literal[
    "invalid", "too_small", "too_large", "too_short", "too_long", "not_whole", "no_such_date", "not_a_choice",
    "pattern", "not_collected", "not_asked",
    # A correction that came too late.
    "gone_through", "maybe_gone_through", "too_far_back",
    # Only a reader of text can tell these.
    "other_currency", "other_period", "range", "needs_year", "needs_unit",
]  # fmt: skip

MAX_TEXT = 4000
MAX_NESTING = 20
MAX_NUMERAL = 200  # characters; long text is not read again for each item that it is compared with
MAX_SHOWN = 12  # choices that get a button, and that "the last one" counts in
MAX_NUMBER = 2**53  # beyond this, JSON readers lose digits

NUMERAL = re.compile(r"[+-]?(?:(?:\d{1,3}(?:,\d{3}){1,9}|\d{1,30})(?:\.\d{1,30})?|\.\d{1,30})", re.ASCII)
DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)", re.ASCII)
TIME = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)(?::00)?", re.ASCII)
EMAIL = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*@(?:[^\W_][\w-]*\.)+[^\W\d_]{2,}")
POSTAL_CODES = {
    "ko": re.compile(r"\d{5}", re.ASCII),
    "en": re.compile(r"(?=.*\d)[A-Z\d][A-Z\d -]{1,8}[A-Z\d]", re.ASCII),
}
# Controls, lone surrogates, direction overrides, and the marks that `wording.personal` reserves.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\ud800-\udfff\ufeff\ufff9-\ufffb]")


class Refusal(Struct, frozen=True, omit_defaults=True):
    code: RefusalCode
    limit: SlotValue | None = None
    """The bound that the value passed."""
    value: Any = None
    """What was proposed. The log keeps it, so that it can be replayed against other bounds."""


def validate(
    slot: Slot, raw: object, language: Language, today: date, context: Mapping[str, Any]
) -> SlotValue | Refusal:
    """The value as it is stored, or why it cannot be. Money and durations arrive in the slot's own unit."""
    kind = slot.value_type
    if kind in NUMERIC_TYPES:
        number = _number(slot, raw)
        return number if isinstance(number, Refusal) else _within(number, as_number(slot.min), as_number(slot.max))
    if isinstance(raw, bool):
        return ("yes" if raw else "no") if kind == "yes_no" else Refusal("invalid")
    if not isinstance(raw, str | int) or not (text := clean(str(raw))):
        return Refusal("invalid")
    match kind:
        case "yes_no":
            return text.lower() if text.lower() in ("yes", "no") else Refusal("invalid")
        case "enum":
            return _choice(text, choices_of(slot, context))
        case "date":
            return _date(slot, unicodedata.normalize("NFKC", text), today)
        case "time":
            return _time(slot, unicodedata.normalize("NFKC", text))
        case "phone":
            return _phone(text, phone_region(slot, language))
        case "email" if len(text) > 254 or not EMAIL.fullmatch(text):
            return Refusal("invalid")
        case "postal_code":
            text = unicodedata.normalize("NFKC", text).upper()
            if slot.pattern is None and not POSTAL_CODES[language].fullmatch(text):
                return Refusal("invalid")
    return _text(slot, text)


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", UNPRINTABLE.sub("", text)).strip()


def as_number(raw: object) -> int | float | None:
    """A number, or a string that spells one in digits."""
    if isinstance(raw, str):
        if len(raw) > MAX_NUMERAL or not NUMERAL.fullmatch(text := unicodedata.normalize("NFKC", raw).strip()):
            return None
        text = text.replace(",", "")
        return float(text) if "." in text else int(text)
    if isinstance(raw, bool):
        return None
    if isinstance(raw, Decimal):
        raw = float(raw)
    return raw if isinstance(raw, int) or (isinstance(raw, float) and math.isfinite(raw)) else None


def is_too_deep(value: object) -> bool:
    """Whether a JSON value nests more than a context value or a webhook's response may."""
    level = [value]
    for _ in range(MAX_NESTING + 1):
        groups = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)]
        if not groups:
            return False
        level = [inner for group in groups for inner in group]
    return True


def currency_of(slot: Slot, language: Language) -> str:
    return slot.currency or ("KRW" if language == "ko" else "USD")


def phone_region(slot: Slot, language: Language) -> str:
    return slot.region or ("KR" if language == "ko" else "US")


def choices_of(slot: Slot, context: Mapping[str, Any]) -> list[Choice]:
    if slot.values_from is None:
        return [Choice(value=each) if isinstance(each, str) else each for each in slot.values if each]
    listed = context.get(slot.values_from)
    return [choice for each in listed if (choice := _listed_choice(each))] if isinstance(listed, list) else []


@lru_cache(maxsize=1024)
def compile_pattern(pattern: str) -> Any:
    """Raises re2.error."""
    options = re2.Options()
    options.log_errors = False
    return re2.compile(pattern, options)


def _listed_choice(listed: object) -> Choice | None:
    """Callers and webhooks send what they have, so other keys are ignored."""
    given = listed if isinstance(listed, dict) else {"value": listed}
    value, synonyms = given.get("value"), given.get("synonyms")
    if not isinstance(value, str | int | float) or value == "":
        return None
    return Choice(
        value=str(value),
        label=str(given.get("label") or ""),
        synonyms=list(map(str, synonyms)) if isinstance(synonyms, list) else [],
    )


def _number(slot: Slot, raw: object) -> int | float | Refusal:
    number = as_number(raw)
    if number is None or abs(number) >= MAX_NUMBER:
        return Refusal("invalid")
    if number < 0 and slot.min is None and slot.value_type in ("money", "duration"):
        return Refusal("too_small", 0)
    if number == int(number):
        return int(number)
    if slot.value_type == "integer":
        return Refusal("not_whole")
    return math.floor(number) if slot.is_whole else number


def _within(value: Any, least: Any, most: Any) -> SlotValue | Refusal:
    if least is not None and value < least:
        return Refusal("too_small", least)
    if most is not None and value > most:
        return Refusal("too_large", most)
    return value  # type: ignore[no-any-return]


def _choice(text: str, choices: list[Choice]) -> str | Refusal:
    if any(choice.value == text for choice in choices):
        return text
    folded = text.casefold()
    named = [c.value for c in choices if folded in (clean(word).casefold() for word in (c.value, c.label, *c.synonyms))]
    return named[0] if len(named) == 1 else Refusal("not_a_choice")


def _date(slot: Slot, text: str, today: date) -> SlotValue | Refusal:
    if not (found := DATE.fullmatch(text)):
        return Refusal("invalid")
    try:
        date(*map(int, found.groups()))
    except ValueError:
        return Refusal("no_such_date")
    least, most = (today.isoformat() if bound == "today" else bound for bound in (slot.min, slot.max))
    return _within(text, least, most)


def _time(slot: Slot, text: str) -> SlotValue | Refusal:
    if not (found := TIME.fullmatch(text)):
        return Refusal("invalid")
    least, most = (None if bound is None else str(bound).zfill(5) for bound in (slot.min, slot.max))
    return _within(f"{found[1]:0>2}:{found[2]}", least, most)


def _phone(text: str, region: str) -> str | Refusal:
    import phonenumbers  # large, and most scenarios have no phone

    try:
        phone = phonenumbers.parse(text, region)
    except phonenumbers.NumberParseException:
        return Refusal("invalid")
    if not phonenumbers.is_valid_number(phone):
        return Refusal("invalid")
    return phonenumbers.format_number(phone, phonenumbers.PhoneNumberFormat.E164)


def _text(slot: Slot, text: str) -> str | Refusal:
    least, most = as_number(slot.min), as_number(slot.max) or MAX_TEXT
    if least is not None and len(text) < least:
        return Refusal("too_short", least)
    if len(text) > most:
        return Refusal("too_long", most)
    if slot.pattern is not None and not compile_pattern(slot.pattern).fullmatch(text):
        return Refusal("pattern")
    return text
