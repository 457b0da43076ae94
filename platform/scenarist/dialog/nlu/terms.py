"""What a message is reduced to before it is compared with an intent's examples."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence, Set
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from scenarist.dialog.i18n import SOURCE_LANGUAGE, Language, all_locales, locale_of_message, locales_for
from scenarist.dialog.nlu.encoder import Encoder
from scenarist.dialog.nlu.patterns import NEVER

LIGHT = 0.4
"""The weight of a word that is common in any field. A word that carries a topic weighs 1."""


class Terms(NamedTuple):
    weights: dict[str, float]
    asks: bool
    """Whether it is worded as a question or a request. A name or an address is not."""
    declines: bool
    """Whether it says that something is not wanted."""
    tells: bool = True
    """False for a phrase with no subject or tense, such as "my spending history"."""
    verb: str = ""
    """The term for what a request wants done with its object, where that is plain."""

    @property
    def weighty(self) -> set[str]:
        return {term for term, weight in self.weights.items() if weight > LIGHT}


def word_starts(text: str) -> Terms:
    """With no word lists, a word's start stands for its stem, and a short word for a common one."""
    return Terms({word[:5]: 1 if len(word) > 3 else LIGHT for word in re.findall(r"\w+", text)}, "?" in text, False)


Test = Callable[[str], bool]


def never(text: str) -> bool:
    return False


def saying(pattern: str) -> Test:
    """Searches a text's words, in lower case and with single spaces."""
    return lambda text: re.search(pattern, " ".join(re.findall(r"\w+", text.casefold()))) is not None


class IntentWords(NamedTuple):
    """Each set holds terms, as `terms` gives them."""

    terms: Callable[[str], Terms] = word_starts
    actions: Set[str] = frozenset()
    """These say little without their object: "reset the printer" is not about a password."""
    questions: Set[str] = frozenset()
    """Light words that still decide what is wanted: where the library is, or how to join it."""
    showing: Set[str] = frozenset()
    """These ask to be told something, as a question does."""
    undoing: Set[str] = frozenset()
    """These turn a request into its opposite."""
    akin: Sequence[Set[str]] = ()
    """Verbs that do something particular to a thing, in groups within which one may stand for another."""
    changing: Set[str] = frozenset()
    mishaps: Set[str] = frozenset()
    trouble: Set[str] = frozenset()
    """These two say that something has gone wrong, and one may stand for another."""
    answers: Set[str] = frozenset()
    """A bare yes or no."""
    known: Set[str] = frozenset()
    """Never taken for a typo."""
    joins: re.Pattern[str] = re.compile(r"[.!?;,\n]+(?: |$)")
    """Between the parts of a message that may each be a request."""
    neither: Test = never
    """Whether a reply takes nothing of an offer."""
    wants_the_menu: Test = never
    comes_first: Test = never
    """Whether a request is to be done before the others in its message."""
    replaces: Test = never
    """Whether a request is in place of the task in hand."""
    adds: Test = never
    """Whether a request is on top of the one before it."""
    takes_back: Test = never
    """Whether a part of a request corrects the parts before it."""
    reports: Test = never
    """Whether a part tells what the user has done or is, and not what they want."""
    completed: Callable[[str, str], str] = lambda part, verb: f"{verb} {part}"
    """A part of a request, with the verb that it left out."""
    asks_who: Test = never
    """Whether a slot's question is answered with a person."""
    implied: Mapping[str, list[str]] = {}
    """By a term, the others that it half means."""
    stand_ins: Mapping[str, str] = {}
    """By the type of slot, a word for any of its values."""
    name_in: Callable[[str, str], str] = lambda word, before: word if before and word.istitle() else ""
    """The name that a word of a request may be, given the words before it in its clause. Otherwise empty."""
    is_a_place: Test = never
    address: re.Pattern[str] = NEVER
    """Its first group is the street address that a request ends with."""
    encoder: Callable[[], Encoder | None] = lambda: None
    """One that comes with the language's own libraries."""
    personal: Callable[[str], Set[str]] = lambda text: set(re.findall(r"\w+", text))
    """The words of a text that may be a name. With no way to tell, all may."""


def in_any_language(pick: Callable[[IntentWords], Set[str]]) -> set[str]:
    return {term for locale in all_locales() if locale.intent_words for term in pick(locale.intent_words)}


def read_terms(text: str, language: Language = SOURCE_LANGUAGE) -> Terms:
    """People mix scripts. Each language reads its own letters, and the Latin one reads all that is left."""
    latin, *others = locales_for(language)
    rest = text = unicodedata.normalize("NFKC", text).casefold()
    parts = []
    for locale in () if text.isascii() else others:
        rest, count = re.subn(f"[{locale.letters}]+", " ", rest)
        parts += [(locale.intent_words or IntentWords()).terms(text)] if count else []
    weights, asks, declines, tells, verb = (latin.intent_words or IntentWords()).terms(rest)
    for part in parts:
        weights |= part.weights
        asks, declines, tells = asks or part.asks, declines or part.declines, tells or part.tells
        verb = verb or part.verb
    return Terms(weights, asks, declines, tells, verb)


def words_for(text: str, language: Language) -> IntentWords:
    return locale_of_message(text, language).intent_words or IntentWords()


def parts_of(text: str, language: Language) -> list[str]:
    """Its sentences and clauses, which together are the whole text."""
    ends = [found.end() for found in words_for(text, language).joins.finditer(text)]
    return [text[start:end] for start, end in pairwise([0, *ends, len(text)]) if start < end]


@cache
def countries(language: Language) -> frozenset[str]:
    """In lower case, with the continents."""
    from babel import Locale

    return frozenset(name.casefold() for name in Locale(language).territories.values())


def groups(table: str) -> list[list[str]]:
    """One group a line. `_` joins the words of a phrase."""
    return [[word.replace("_", " ") for word in line.split()] for line in table.strip().splitlines()]
