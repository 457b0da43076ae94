"""Sentences through gettext, and what else differs by language. Each language is a folder of `locales`.

Three languages are in play, so none is ever global: the scenario's, that of a typed message, and the reader's.
"""

import gettext
import pkgutil
import re
from collections.abc import Callable, Mapping
from datetime import date, time
from decimal import Decimal
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

FOLDER = Path(__file__).with_name("locales")
LANGUAGES = tuple(sorted(each.name for each in pkgutil.iter_modules([str(FOLDER)]) if each.ispkg))
SOURCE_LANGUAGE = "en"
LATIN = "A-Za-z"
SWAPPED_MARKS = str.maketrans(".,", ",.")

if TYPE_CHECKING:
    from scenarist.dialog.nlu.files import FileWords
    from scenarist.dialog.nlu.guards import GuardWords
    from scenarist.dialog.nlu.language_switch import SwitchWords
    from scenarist.dialog.nlu.lexicon import Lexicon
    from scenarist.dialog.nlu.terms import IntentWords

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
    letters = LATIN
    """What its words are made of, as the inside of a character class."""
    script = re.compile(f"[{LATIN}Ａ-Ｚａ-ｚ]+")
    """One run of its script. A message's language is told by counting them."""
    date_order: Literal["ymd", "mdy", "dmy"] | None = None
    """Of a date in digits. None leaves it to the scenario's time zone."""
    decimal_mark: Literal[".", ","] = "."
    """The other mark groups thousands."""
    price_word = re.compile("price|cost|fee|fare|amount|charge|(?:sub)?total")
    """The last word in the name of a field that holds a price."""

    # Patterns are slow to compile, so the folder's words are imported on first use.

    @cached_property
    def lexicon(self) -> "Lexicon":
        return self._import("lexicon").LEXICON  # type: ignore[no-any-return]

    @cached_property
    def intent_words(self) -> "IntentWords | None":
        return getattr(self._import("intents"), "INTENT_WORDS", None)

    @cached_property
    def guard_words(self) -> "GuardWords | None":
        return getattr(self._import("guards"), "GUARD_WORDS", None)

    @cached_property
    def switch_words(self) -> "SwitchWords | None":
        return getattr(self._import("language_switch"), "SWITCH_WORDS", None)

    @cached_property
    def file_words(self) -> "FileWords | None":
        return getattr(self._import("files"), "FILE_WORDS", None)

    def _import(self, module: str) -> Any:
        name = f"{type(self).__module__}.{module}"
        return find_spec(name) and import_module(name)

    def convert_marks(self, numeral: str) -> str:
        """From the form 1,234.5 to the language's own, or back."""
        return numeral if self.decimal_mark == "." else numeral.translate(SWAPPED_MARKS)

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


def all_locales() -> list[Locale]:
    return [locale_of(language) for language in LANGUAGES]


@cache
def locales_for(language: Language) -> list[Locale]:
    """Those that read a scenario's messages: one for each script, Latin first, and the scenario's own for its own."""
    locales = (locale_of(SOURCE_LANGUAGE), *all_locales(), locale_of(SOURCE_LANGUAGE), locale_of(language))
    return list({locale.letters: locale for locale in locales}.values())


def locale_of_message(text: str, language: Language) -> Locale:
    """By script, so that "yes" is understood in a Korean scenario. Latin yields, since all languages borrow it."""
    own, runs = locale_of(language), {each: len(each.script.findall(text)) for each in reversed(locales_for(language))}
    if not any(runs.values()) or (runs[own] and own.letters != LATIN):
        return own
    return max(runs, key=runs.__getitem__)


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    """A catalogue that was not compiled raises an error, rather than answering in English."""
    try:
        return gettext.translation("dialog", FOLDER, [language], fallback=language == SOURCE_LANGUAGE)
    except FileNotFoundError:
        raise FileNotFoundError(
            f"the catalogue of the language {language!r} is not compiled: run `make install`"
        ) from None
