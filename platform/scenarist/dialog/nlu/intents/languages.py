"""Both languages at once, since people mix them."""

import re
import unicodedata

from scenarist.dialog.nlu.intents import english, english_words, korean, korean_words
from scenarist.dialog.nlu.intents.terms import Terms

HANGUL = re.compile("[가-힣]+")


def _terms(english_list: str, korean_list: str) -> frozenset[str]:
    return frozenset([*map(english.stem, english_list.split()), *korean_list.split()])


ACTIONS = _terms(english_words.ACTIONS, korean_words.ACTIONS)
"""These say little without their object: "reset the printer" is not about a password."""
QUESTIONS = _terms("where when who why amount", "어디 언제 왜 얼마")
"""Light words that still decide what is wanted: where the library is, or how to join it."""
UNDOING = _terms("cancel delete", "취소 삭제")
"""These turn a request into its opposite."""
MISHAPS = _terms("lose broken", "분실 고장")
TROUBLE = MISHAPS | _terms(english_words.TROUBLE, korean_words.TROUBLE)
"""These say that something has gone wrong, and one may stand for another."""
UPSETS = UNDOING | TROUBLE | _terms("change", "변경")


def read_terms(text: str) -> Terms:
    text = unicodedata.normalize("NFKC", text).casefold()
    latin = english.terms(HANGUL.sub(" ", text))
    if text.isascii():
        return latin
    hangul = korean.terms(text)
    return Terms(latin.weights | hangul.weights, latin.asks or hangul.asks, latin.declines or hangul.declines)
