"""Phone numbers, email addresses and postal codes. `phonenumbers` is large, so it is imported when it is needed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING, Any

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.i18n import LANGUAGES, Language, Locale, Text, all_locales, locale_of
from scenarist.dialog.nlg.display import show
from scenarist.dialog.slot_types.base import Context, SlotType
from scenarist.dialog.slot_types.text import TextType

if TYPE_CHECKING:
    from scenarist.dialog.checks.structure.report import Report

EMAIL = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*@(?:[^\W_][\w-]*\.)+[^\W\d_]{2,}")
BAD_REGION = Text("“{region}” is not a country with phone numbers. Use a code such as US, GB or KR.")


class Phone(SlotType):
    name, title = "phone", Text("Phone")
    settings, reader = ("region",), "contacts"
    is_distinctive = identifies_person = True

    def region(self, language: Language) -> str:
        return self.slot.region or locale_of(language).region

    def validate_text(self, text: str, language: Language, today: date, context: Context) -> SlotValue | Refusal:
        import phonenumbers

        try:
            phone = phonenumbers.parse(text, self.region(language))
        except phonenumbers.NumberParseException:
            return Refusal("invalid")
        if not phonenumbers.is_valid_number(phone):
            return Refusal("invalid")
        return phonenumbers.format_number(phone, phonenumbers.PhoneNumberFormat.E164)

    def normalised(self, raw: SlotValue) -> str | None:
        readings = (self.validate_text(str(raw), language, date.min, {}) for language in LANGUAGES)
        return next((each for each in readings if isinstance(each, str)), None)

    def spell(self, value: Any, language: Language) -> str:
        """As it is written at home, or with its country's code if it is from abroad."""
        import phonenumbers

        try:
            phone = phonenumbers.parse(show(value))
        except phonenumbers.NumberParseException:
            return show(value)
        is_home = phone.country_code == phonenumbers.country_code_for_region(self.region(language))
        forms = phonenumbers.PhoneNumberFormat
        return phonenumbers.format_number(phone, forms.NATIONAL if is_home else forms.INTERNATIONAL)

    def samples(self, language: Language, today: date) -> Iterable[Any]:
        import phonenumbers

        for sort in (phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.FIXED_LINE):
            if number := phonenumbers.example_number_for_type(self.region(language), sort):
                yield phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)

    def check(self, report: "Report", path: Path, label: str) -> None:
        import phonenumbers

        if self.slot.region and self.slot.region not in phonenumbers.SUPPORTED_REGIONS:
            report.error("bad_region", (*path, "region"), BAD_REGION, region=self.slot.region)


class Email(TextType):
    name, title, reader = "email", Text("Email"), "contacts"
    is_distinctive = identifies_person = True
    examples = Text("jane@example.com"), Text("john@example.org")

    def validate_text(self, text: str, language: Language, today: date, context: Context) -> SlotValue | Refusal:
        if len(text) > 254 or not EMAIL.fullmatch(text):
            return Refusal("invalid")
        return super().validate_text(text, language, today, context)


class PostalCode(TextType):
    name, title, reader = "postal_code", Text("Postal code"), "contacts"
    settings = (*TextType.settings, "region")
    examples = Text("12345"), Text("54321")

    def normalised(self, raw: SlotValue) -> str | None:
        return unicodedata.normalize("NFKC", str(raw)).strip().upper()

    def validate_text(self, text: str, language: Language, today: date, context: Context) -> SlotValue | Refusal:
        text = unicodedata.normalize("NFKC", text).upper()
        region = self.slot.region or locale_of(language).region
        form = next((each.postal_code for each in all_locales() if each.region == region), Locale.postal_code)
        if self.slot.pattern is None and not form.fullmatch(text):
            return Refusal("invalid")
        return super().validate_text(text, language, today, context)
