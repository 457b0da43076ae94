"""Sentences through gettext, and what else differs by language. Each language is a folder of `locales`.

Three languages are in play, so none is ever global: the scenario's, that of a typed message, and the reader's.
"""

import gettext
import pkgutil
import re
from collections.abc import Callable, Mapping
from datetime import date, time
from decimal import Decimal
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

FOLDER = Path(__file__).with_name("locales")
LANGUAGES = tuple(sorted(each.name for each in pkgutil.iter_modules([str(FOLDER)]) if each.ispkg))
SOURCE_LANGUAGE = "en"

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]


class Text(str):
    """An English sentence, to be translated once its reader is known. `make messages` collects them."""

    context: str | None

    def __new__(cls, english: str, context: str | None = None) -> Self:
        text = super().__new__(cls, english)
        text.context = context
        return text

    def __call__(self, language: Language, /, **values: object) -> str:
        return self.translated(language).format(**values)

    def translated(self, language: Language) -> str:
        catalogue = _catalogue(language)
        return catalogue.pgettext(self.context, str(self)) if self.context else catalogue.gettext(str(self))


class Locale:
    """A language's defaults, and its ways of writing values. What a subclass leaves out comes from Babel."""

    code: str
    name: str
    """In the language itself."""
    currency: str
    region: str
    """The country of phone numbers with no "+"."""
    timezone = "UTC"
    postal_code = re.compile(r"(?=.*\d)[A-Z\d][A-Z\d -]{1,8}[A-Z\d]", re.ASCII)
    filters: Mapping[str, Callable[..., object]] = {}
    """Template filters for its grammar."""

    def show_money(self, amount: Decimal, currency: str) -> str:
        from babel.numbers import format_currency

        if amount == int(amount):
            return format_currency(amount, currency, "¤#,##0", locale=self.code, currency_digits=False)
        return format_currency(amount, currency, locale=self.code, decimal_quantization=False)

    def show_date(self, day: date) -> str:
        from babel.dates import format_date

        return format_date(day, "long", locale=self.code)

    def show_time(self, clock: time) -> str:
        from babel.dates import format_time

        return format_time(clock, "short", locale=self.code)


@cache
def locale_of(language: Language) -> Locale:
    locale: Locale = import_module(f"{__package__}.locales.{language}").LOCALE
    return locale


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    """A catalogue that was not compiled raises an error, rather than answering in English."""
    return gettext.translation("dialog", FOLDER, [language], fallback=language == SOURCE_LANGUAGE)
