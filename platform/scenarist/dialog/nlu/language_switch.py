"""Which language a person asks for, and which one a message is written in."""

import re
from collections.abc import Callable, Collection, Set
from functools import cache
from typing import NamedTuple

from scenarist.dialog.i18n import LATIN, Language, all_locales, locale_of, locale_of_message
from scenarist.dialog.nlu.patterns import one_of

LONGEST_REQUEST = 120  # characters
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
NOT_A_WORD = re.compile(r"\S*[\d@/_]\S*|\w+\.\w\S*")  # a code, a link or an email address
PUNCTUATION = re.compile(r"[^\w']+")


class SwitchWords(NamedTuple):
    """A language's ways of asking for a language. Patterns match a whole message, in lower case with no punctuation."""

    names: dict[str, Language]
    """What it calls each language."""
    request: str
    """Asks for the language `{name}`."""
    refusal: str
    """Says that the person cannot use the language `{name}`."""
    everyday: Set[str] = frozenset()
    """In the Latin script, which all languages borrow, it takes one of these to show the language."""
    borrowed: Set[str] = frozenset()
    """Those that speakers of any language type."""


class LanguageRequest(NamedTuple):
    language: Language
    name: str
    """As it was typed."""
    is_bare: bool
    """The name alone, which might be an answer."""


def requested_language(text: str, offered: Collection[Language]) -> LanguageRequest | None:
    """Only if the message says nothing else."""
    if len(text) > LONGEST_REQUEST or not _any_name().search(text):
        return None
    said = PUNCTUATION.sub(" ", text.casefold().replace("’", "'")).strip()
    for locale in all_locales():
        if not (words := locale.switch_words):
            continue
        if words.names.get(said) == locale.code and locale.code in offered:
            return LanguageRequest(locale.code, said, True)
        request, refusal = _patterns(locale.code)
        if (found := request.fullmatch(said)) and (wanted := _last_name(found[0])) and _named(wanted) in offered:
            return LanguageRequest(_named(wanted), wanted, False)
        if refusal.fullmatch(said) and locale.code in offered and _named(_last_name(said)) != locale.code:
            return LanguageRequest(locale.code, _last_name(said), False)
    return None


def written_in(text: str, current: Language, known: Callable[[Language], Set[str]], is_answer: bool) -> Language:
    """The message's language where that is plain, or else the current one. `known` gives a language's other words.

    Names and addresses come in any script, so where the message `is_answer` to such a question it takes a sentence.
    """
    if (locale := locale_of_message(text, current)).code == current:
        return current
    words = WORD.findall(NOT_A_WORD.sub(" ", text).casefold().replace("’", "'"))
    if is_answer and len(words) < 3:
        return current
    if locale.letters == LATIN and (usual := locale.switch_words):
        telling = [each for each in words if len(each) > 1 and each not in usual.borrowed]
        count = sum(each in usual.everyday or each in known(locale.code) for each in telling)
        return locale.code if count > is_answer else current
    own = sum(bool(locale.script.search(each)) for each in words)
    return locale.code if 2 * own >= len(words) > 0 else current


@cache
def _names() -> dict[str, Language]:
    return {name: code for each in all_locales() if each.switch_words for name, code in each.switch_words.names.items()}


def _named(name: str) -> Language:
    return _names().get(name, "")


def _last_name(text: str) -> str:
    return str(next(reversed(_any_name().findall(text)), ""))


@cache
def _any_name() -> re.Pattern[str]:
    return re.compile(one_of(_names()), re.IGNORECASE)


@cache
def _patterns(language: Language) -> list[re.Pattern[str]]:
    words = locale_of(language).switch_words
    assert words
    return [re.compile(each.replace("{name}", one_of(_names()))) for each in (words.request, words.refusal)]
