"""Picks the intent that a message means, or those between which to ask."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scenarist.dialog.i18n import Language, locale_of
from scenarist.dialog.nlu.intents.profile import IntentProfile, Vector, unit
from scenarist.dialog.nlu.terms import Terms, in_any_language, read_terms

KNOWN = in_any_language(lambda words: words.known)
CLOSE = 0.93
"""A second intent that scores this share of the best is offered too."""
UNDIVIDED = 0.7
"""So is one that scores this share, if its examples have every word that matched the best."""
UNKNOWN = 0.8
"""The weight of a word that no example has. It counts against every intent."""
STATEMENT = 0.2
"""What a plain statement loses against examples that all ask for something."""
STRANGE = 0.5
"""What it loses besides, in step with its unknown words: "Linda Park" is a name, and not about parking."""
SHARED = 0.25
"""A word in the examples of n intents weighs n to the power of minus this."""
MAX_TERMS = 60
"""A message with more is no match for an example of one sentence."""
MAX_MATCHES = 3


class IntentMatch(NamedTuple):
    name: str
    score: float


class IntentMatcher:
    """Never changes once built, so threads can share it."""

    def __init__(self, examples: Mapping[str, Sequence[str]], language: Language) -> None:
        self._language = language
        self._exact: dict[str, list[str]] = defaultdict(list)
        for name, texts in examples.items():
            for key in dict.fromkeys(filter(None, map(_letters, texts))):
                self._exact[key].append(name)
        read = {name: [read_terms(text, language) for text in texts] for name, texts in examples.items() if texts}
        spread = Counter(term for each in read.values() for term in {t for terms in each for t in terms.weights})
        self._rarity = {term: intents**-SHARED for term, intents in spread.items()}
        self._spellings = [term for term in spread if len(term) > 3 and term.isascii()]
        many, few = locale_of(language).intent_thresholds
        self._threshold = many + (few - many) * min(1, max(0, (10 - len(read)) / 7))
        self._having: dict[str, list[IntentProfile]] = defaultdict(list)
        for name, each in read.items():
            intent = IntentProfile(name, each, [self._vector(terms) for terms in each], self._rarity)
            for term in intent.centre:
                self._having[term].append(intent)

    def match(self, text: str) -> list[IntentMatch]:
        """Best first. Empty when the text is out of scope, and more than one only when the best are close."""
        if names := self._exact.get(_letters(text)):
            return [IntentMatch(name, 1.0) for name in names]
        terms = read_terms(text, self._language)
        if len(terms.weights) > MAX_TERMS:
            return []
        said = {self._respell(term): weight for term, weight in terms.weights.items()}
        terms = terms._replace(weights=said)
        scores = self._scores(terms)
        ranked = sorted(scores, key=lambda each: -scores[each])
        best = next((each for each in ranked if scores[each] >= self._threshold and each.could_mean(terms)), None)
        if best is None:
            return []
        evidence = said.keys() & best.centre.keys()
        close = [
            each
            for each in ranked
            if each is not best
            and not said.keys() & each.centre.keys() < evidence  # the best explains all that it does, and more
            and scores[each] >= scores[best] * (UNDIVIDED if evidence <= each.centre.keys() else CLOSE)
        ]
        rivals = [each for each in close if each.could_mean(terms) and not each.goes_further_than(said)]
        if not rivals and best.is_hinted_by(said) and any(evidence <= each.centre.keys() for each in close):
            return []  # a word that several intents use does not go to the only one that was not ruled out
        return [IntentMatch(each.name, scores[each]) for each in [best, *rivals][:MAX_MATCHES]]

    def _scores(self, terms: Terms) -> dict[IntentProfile, float]:
        """Of each intent that shares a term with the message."""
        vector = self._vector(terms)
        unknown = sum(weight**2 for term, weight in vector.items() if term not in self._rarity)
        doubt = 0.0 if terms.asks else min(1.0, STATEMENT + STRANGE * unknown)
        sharing = dict.fromkeys(intent for term in vector for intent in self._having.get(term, ()))
        return {each: each.score(terms, vector) * (1 - doubt * each.asking) for each in sharing}

    def _vector(self, terms: Terms) -> Vector:
        return unit({term: weight * self._rarity.get(term, UNKNOWN) for term, weight in terms.weights.items()})

    def _respell(self, term: str) -> str:
        """The example's word that this one misspells. Short words are too often one letter from another word."""
        if len(term) < 6 or term in self._rarity or term in KNOWN:
            return term
        near = process.extractOne(term, self._spellings, scorer=OSA.distance, score_cutoff=1)
        return near[0] if near and near[0][0] == term[0] else term


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold())) or text.strip()
