"""Compares a message's terms with those of each intent's examples."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scenarist.dialog.format.base import Language
from scenarist.dialog.language.intents import english, korean
from scenarist.dialog.language.intents.terms import Terms

THRESHOLDS = {"en": (0.32, 0.42), "ko": (0.37, 0.38)}
"""The least score among ten or more intents, and among three or fewer, which have no rivals to take near misses."""
CLOSE = 0.93
"""A second intent that scores this share of the best is offered too."""
UNDIVIDED = 0.7
"""So is one that scores this share, if its examples have every word that matched the best."""
NEAREST = 0.5
"""How much the nearest example counts, beside what the examples have in common."""
ALONE = 0.7
"""How much it counts by itself, for an intent whose examples have little in common."""
UNKNOWN = 0.8
"""The weight of a word that no example has. It counts against every intent."""
STATEMENT = 0.2
"""What a plain statement loses against examples that all ask for something."""
STRANGE = 0.8
"""What it loses besides, in step with its unknown words: "Linda Park" is a name, and not about parking."""
SHARED = 0.25
"""A word in the examples of n intents weighs n to the power of minus this."""
KEY_SHARE = 0.7
KEYLESS = 0.3
"""What a message loses for lacking the key terms: those in KEY_SHARE of an intent's examples."""
MAX_TERMS = 60
"""A message with more is no match for an example of one sentence."""
HANGUL = re.compile("[가-힣]+")

Vector = dict[str, float]


class Match(NamedTuple):
    name: str
    score: float


class IntentMatcher:
    """Never changes once built, so threads can share it."""

    def __init__(self, examples: Mapping[str, Sequence[str]], language: Language) -> None:
        self._exact: dict[str, list[str]] = defaultdict(list)
        for name, texts in examples.items():
            for key in dict.fromkeys(filter(None, map(_letters, texts))):
                self._exact[key].append(name)
        read = {name: [read_terms(text) for text in texts] for name, texts in examples.items() if texts}
        spread = Counter(term for each in read.values() for term in {t for terms in each for t in terms.weights})
        self._rarity = {term: intents**-SHARED for term, intents in spread.items()}
        self._spellings = [term for term in spread if len(term) > 3 and term.isascii()]
        self._intents = [_Intent(name, each, [self._vector(terms) for terms in each]) for name, each in read.items()]
        many, few = THRESHOLDS[language]
        self._threshold = many + (few - many) * min(1, max(0, (10 - len(read)) / 7))
        self._having: dict[str, list[_Intent]] = defaultdict(list)
        for intent in self._intents:
            for term in intent.centre:
                self._having[term].append(intent)

    def match(self, text: str) -> list[Match]:
        """Best first. Empty when the text is out of scope, and more than one only when the best are close."""
        if names := self._exact.get(_letters(text)):
            return [Match(name, 1.0) for name in names]
        terms = read_terms(text)
        if len(terms.weights) > MAX_TERMS:
            return []
        vector = self._vector(terms._replace(weights={self._respell(t): w for t, w in terms.weights.items()}))
        candidates = dict.fromkeys(intent for term in vector for intent in self._having.get(term, ()))
        unknown = sum(weight**2 for term, weight in vector.items() if term not in self._rarity)
        doubt = 0.0 if terms.asks else min(1.0, STATEMENT + STRANGE * unknown)
        scores = {each: each.score(terms, vector) * (1 - doubt * each.asking) for each in candidates}
        best = sorted(scores, key=lambda each: -scores[each])[:3]
        if not best or scores[best[0]] < self._threshold:
            return []
        evidence = vector.keys() & best[0].centre.keys()
        return [
            Match(each.name, scores[each])
            for each in best
            if scores[each] >= scores[best[0]] * (UNDIVIDED if evidence <= each.centre.keys() else CLOSE)
        ]

    def _vector(self, terms: Terms) -> Vector:
        return _unit({term: weight * self._rarity.get(term, UNKNOWN) for term, weight in terms.weights.items()})

    def _respell(self, term: str) -> str:
        """The example's word that this one misspells. Short words are too often one letter from another word."""
        if len(term) < 6 or term in self._rarity or term in english.KNOWN:
            return term
        near = process.extractOne(term, self._spellings, scorer=OSA.distance, score_cutoff=1)
        return near[0] if near and near[0][0] == term[0] else term


class _Intent:
    def __init__(self, name: str, examples: list[Terms], vectors: list[Vector]) -> None:
        self.name = name
        self.vectors = vectors
        self.asking = sum(terms.asks for terms in examples) / len(examples)
        self.declining = [vector for terms, vector in zip(examples, vectors, strict=True) if terms.declines]
        total: Vector = defaultdict(float)
        for vector in vectors:
            for term, weight in vector.items():
                total[term] += weight
        self.centre = _unit(total)
        seen = Counter(term for vector in vectors for term in vector)
        self.keys = _unit({term: total[term] for term in seen if seen[term] >= max(2, KEY_SHARE * len(vectors))})

    def score(self, terms: Terms, vector: Vector) -> float:
        if terms.declines:  # only an example that declines too can mean the same
            return ALONE * max((_dot(vector, example) for example in self.declining), default=0)
        nearest = max(_dot(vector, example) for example in self.vectors)
        score = max(ALONE * nearest, NEAREST * nearest + (1 - NEAREST) * _dot(vector, self.centre))
        score *= 1 - KEYLESS * sum(weight**2 for term, weight in self.keys.items() if term not in vector)
        return min(1.0, score)


def read_terms(text: str) -> Terms:
    """Each script is read by its own rules, since people mix them."""
    text = unicodedata.normalize("NFKC", text).casefold()
    latin = english.terms(HANGUL.sub(" ", text))
    if text.isascii():
        return latin
    hangul = korean.terms(text)
    return Terms(latin.weights | hangul.weights, latin.asks or hangul.asks, latin.declines or hangul.declines)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold())) or text.strip()


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values())
    return {term: weight / length for term, weight in vector.items()}


def _dot(one: Vector, other: Vector) -> float:
    return sum(one[term] * other[term] for term in one.keys() & other.keys())
