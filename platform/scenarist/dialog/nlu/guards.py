"""The words that protect users: those for private numbers, and those that a model's wording is checked for."""

from functools import cache
from typing import NamedTuple

from scenarist.dialog.i18n import all_locales
from scenarist.dialog.nlu.patterns import NEVER, either


class GuardWords(NamedTuple):
    """Each is a regular expression's alternatives, with no capturing group."""

    card: str = ""
    id_name: str = ""
    before_id: str = ""
    """All that leads up to the secret digits of what is called an ID number."""
    public_name: str = ""
    number_word: str = ""
    copula: str = ""
    """These three introduce a long number that is not private: "order", "number", "is"."""
    scale_letter: str = ""
    """One character that continues a numeral in digits."""
    unit: str = ""
    figure: str = ""
    """A number, an amount or a day in words."""
    secret: str = ""
    request: str = ""
    denial: str = ""
    commitment: str = ""


@cache
def guard_words() -> GuardWords:
    """Of all languages at once, since a message may be in any."""
    fields = zip(*(locale.guard_words for locale in all_locales() if locale.guard_words), strict=True)
    return GuardWords(*(either(*filter(None, words)) if any(words) else NEVER.pattern for words in fields))
