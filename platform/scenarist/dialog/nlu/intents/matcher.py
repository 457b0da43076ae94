"""Picks the intent that a message means, or those between which to ask."""

import math
import threading
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from scenarist.dialog.i18n import Language, locale_of_message
from scenarist.dialog.nlu.encoder import NGRAMS, Unavailable
from scenarist.dialog.nlu.intents.confidence import CALIBRATIONS, Evidence, chance
from scenarist.dialog.nlu.intents.neighbours import Encoded, ExampleIndex, Scores
from scenarist.dialog.nlu.intents.profile import IntentProfile, weighty
from scenarist.dialog.nlu.targets import MANY_EXAMPLES, MAX_OFFERED, Twins
from scenarist.dialog.nlu.terms import Terms, in_any_language, parts_of, read_terms

KNOWN = in_any_language(lambda words: words.known)
MAX_TERMS = 60
"""A message with more is no match for an example of one sentence."""
FEW = 50
MAX_KEYWORDS = 2
KEYWORD_CHANCE, DOUBTED = 0.75, 0.4
LEAD = 0.33
"""A keyword is the best intent's own if the others that have it score less than this share."""
NEARER = 0.08
"""Added to the nearness that an offer needs, where there are few examples."""
RIVAL = 0.04
"""An intent is offered beside the best if it has this share of its score."""

_building = threading.Lock()  # or each turn that waits for a large matcher would build its own


class Match(NamedTuple):
    names: list[str]
    """Best first, and at most three. Empty when the text is out of scope."""
    sure: bool = False
    score: float = 0
    """The chance that the first is meant."""
    by: str = NGRAMS
    """The encoder that took part."""

    @property
    def name(self) -> str | None:
        """The intent to act on."""
        return self.names[0] if self.sure else None


class Trial(NamedTuple):
    name: str
    example: str
    match: Match


class IntentMatcher:
    """Threads can share it. No encoder is loaded until a message needs one."""

    def __init__(self, examples: Mapping[str, Sequence[str]], language: Language, twins: Twins = ()) -> None:
        self._language, self._names = language, [name for name, texts in examples.items() if texts]
        self._twin_of = {name: group[0] for group in twins for name in group}
        firsts: dict[str, int] = {}
        self._groups = np.array([firsts.setdefault(self._twin_of.get(n, n), len(firsts)) for n in self._names])
        counts = [len(examples[name]) for name in self._names]
        self._starts = np.cumsum([0, *counts])
        texts = [text for name in self._names for text in examples[name]]
        self._examples = ExampleIndex(texts, np.repeat(np.arange(len(counts)), counts), language)
        self._few = FEW / (FEW + len(texts))
        self._exact: dict[str, list[str]] = defaultdict(list)
        for name in self._names:
            for key in dict.fromkeys(filter(None, map(_letters, examples[name]))):
                self._exact[key].append(name)
        self.vocabulary = frozenset(term for each in self._examples.terms for term in each.weights)
        self._spellings = sorted(term for term in self.vocabulary if len(term) > 3 and term.isascii())
        self._profiles: dict[int, IntentProfile] = {}

    @property
    def name(self) -> str:
        encoder = self._examples.encoder_for(self._language)
        return encoder.name if encoder else NGRAMS

    def prepare(self) -> None:
        """Encodes the examples now, so that no message waits for that."""
        for encoder in filter(None, map(self._examples.encoder_for, self._examples.languages)):
            with suppress(Unavailable):
                self._examples.vectors(encoder)

    def exact(self, text: str) -> Match:
        names = self._exact.get(_letters(text), [])
        count = len({self._twin_of.get(name, name) for name in names})
        return Match(names[:MAX_OFFERED], count == 1, 1 / count if count else 0)

    def match(self, text: str, needs_a_word: bool = False) -> Match:
        """With `needs_a_word`, a statement must share a word with some example: it is probably an answer."""
        if (exact := self.exact(text)).names or not self._names:
            return exact
        terms = read_terms(text, self._language)
        if not terms.declines:
            return self._match(text, terms, needs_a_word)
        # What is declined is left out, unless the author has examples that decline it.
        whole = self._match(text, terms, needs_a_word)
        if whole.sure and self._profile(self._names.index(whole.names[0])).may_decline:
            return whole
        rest = "".join(each for each in parts_of(text, self._language) if not read_terms(each, self._language).declines)
        return self._match(rest, read_terms(rest, self._language), needs_a_word) if rest != text else Match([])

    def _match(self, text: str, terms: Terms, needs_a_word: bool) -> Match:
        if len(terms.weights) > MAX_TERMS or not any(map(str.isalpha, text)):
            return Match([])
        terms = terms._replace(weights={self._respell(term): weight for term, weight in terms.weights.items()})
        terms = terms._replace(tells=terms.tells or needs_a_word)  # a bare phrase is then an answer, not a request
        if needs_a_word and not terms.asks and self.vocabulary.isdisjoint(weighty(terms.weights)):
            return Match([])
        # A bare yes is the commonest message, and is not worth loading an encoder for.
        if self.vocabulary.isdisjoint(terms.weights) and self._is_verdict(text) and not self._has_verdicts:
            return Match([])
        return self._decide(text, terms, self._examples.encode(text))

    def _is_verdict(self, text: str) -> bool:
        word = _letters(text) if len(text.split()) == 1 else ""
        return bool(word and locale_of_message(text, self._language).lexicon.acts.verdict(word, ""))

    @cached_property
    def _has_verdicts(self) -> bool:
        return any(self._is_verdict(text.partition(" ")[0]) for text in self._examples.texts)

    def terms_of(self, name: str) -> set[str]:
        return self._profile(self._names.index(name)).terms if name in self._names else set()

    def nearest(self, text: str, count: int) -> list[str]:
        """However far they are."""
        if not self._names:
            return []
        scores = self._examples.scores(text, read_terms(text, self._language), self._examples.encode(text))
        nearness = np.maximum.reduceat(scores.nearness, self._starts[:-1])
        return [self._names[at] for at in np.argsort(-nearness - scores.by_intent)[:count]]

    def leave_one_out(self, most: int | None = None) -> list[Trial]:
        """Each example of an intent that has several, matched as if it were not there. `most` takes an even sample."""
        index, counts = self._examples, np.diff(self._starts)
        places = np.flatnonzero(counts[index.classes] > 1).tolist()
        return [
            Trial(
                self._names[index.classes[at]],
                index.texts[at],
                self._decide(index.texts[at], index.terms[at], index.encoded_example(at), without=at),
            )
            for at in places[:: math.ceil(len(places) / most) if most and places else 1]
        ]

    def _decide(self, text: str, terms: Terms, encoded: Encoded | None, without: int | None = None) -> Match:
        scores = self._examples.scores(text, terms, encoded, without)
        calibration, by = (
            (CALIBRATIONS[encoded.encoder.kind], encoded.encoder.name) if encoded else (CALIBRATIONS["n-grams"], NGRAMS)
        )
        by_words = not encoded or encoded.encoder.kind == "words"
        ranked: list[int] = np.argsort(-scores.by_intent, kind="stable")[: MAX_OFFERED + 2].tolist()
        if scores.by_intent[ranked[0]] <= 0:
            return Match([], by=by)
        best = self._profile(ranked[0], without)
        score = chance(self._evidence(scores, ranked[0], best, terms), calibration)
        having = self._having_keywords(terms, scores, without)
        rival = scores.by_intent[having[1:]].max(initial=0)
        if having[:1] == ranked[:1] and rival < LEAD * scores.by_intent[ranked[0]]:
            having = having[:1] + [each for each in having[1:] if self._profile(each, without).is_named_by(terms)]
        if having == ranked[:1] and best.is_about(terms) and not best.goes_further_than(terms.weights):
            score = max(score, KEYWORD_CHANCE)
        elif len(having) > 1 and len(text.split()) == 1 and all(self._is_about(each, terms) for each in having[:2]):
            score = min(score, 1 / len(having))
        is_beside = best.is_only_named_by(terms) or (by_words and best.shares_only_an_action(terms))
        if best.is_reversed_by(terms) or (len(self._examples.texts) <= FEW and is_beside):
            score = min(score, DOUBTED)
        is_sure = score >= calibration.sure
        least = RIVAL * scores.by_intent[ranked[0]]
        nearest = calibration.near + NEARER * self._few
        near = [
            each
            for each in ranked
            if scores.by_intent[each] >= least
            and scores.nearness[self._starts[each] : self._starts[each + 1]].max() >= nearest
        ]
        near = near if is_sure or scores.by_intent[ranked[0]] >= calibration.worth else []
        offered = ranked[:1] + near if is_sure else having if len(having) > 1 else having + near
        return Match([self._names[each] for each in dict.fromkeys(offered)][:MAX_OFFERED], is_sure, score, by)

    def _evidence(self, scores: Scores, at: int, profile: IntentProfile, terms: Terms) -> Evidence:
        strays = self._few * (not profile.could_mean(terms))
        by_group = np.bincount(self._groups, scores.by_intent)
        best = max(float(scores.by_intent[at]), float(by_group[self._groups[at]]))
        second = float(np.delete(by_group, self._groups[at]).max(initial=0))
        return Evidence(best, second, scores.centrality, math.log(profile.count or 1), strays, self._few)

    def _having_keywords(self, terms: Terms, scores: Scores, without: int | None) -> list[int]:
        """For a request of a word or two, the intents whose examples have them all, best first."""
        if not 0 < len(terms.weights) <= MAX_KEYWORDS:
            return []
        rows = map(self._examples.ngrams.terms.rows_having, weighty(terms.weights) or terms.weights)
        having = set.intersection(*(set(self._examples.classes[each[each != without]].tolist()) for each in rows))
        by_group: dict[int, int] = {}
        for each in sorted(having, key=lambda each: (-scores.by_intent[each], each)):
            by_group.setdefault(self._groups[each], each)
        return [] if terms.declines else [*by_group.values()]

    def _is_about(self, at: int, terms: Terms) -> bool:
        return self._profile(at).is_about(terms) and not self._profile(at).goes_further_than(terms.weights)

    def _profile(self, at: int, without: int | None = None) -> IntentProfile:
        rows = range(self._starts[at], self._starts[at + 1])
        if (is_short := without in rows) or at not in self._profiles:
            profile = IntentProfile([self._examples.terms[row] for row in rows if row != without], self._is_own)
            return profile if is_short else self._profiles.setdefault(at, profile)
        return self._profiles[at]

    def _is_own(self, term: str) -> bool:
        classes = self._examples.classes[self._examples.ngrams.terms.rows_having(term)]
        return bool(classes[0] == classes[-1])

    def _respell(self, term: str) -> str:
        """The example's word that this one misspells. Short words are too often one letter from another word."""
        if len(term) < 6 or term in self.vocabulary or term in KNOWN:
            return term
        near = process.extractOne(term, self._spellings, scorer=OSA.distance, score_cutoff=1)
        return near[0] if near and near[0][0] == term[0] else term


def matcher_for(examples: Mapping[str, Sequence[str]], language: Language, twins: Twins = ()) -> IntentMatcher:
    """Revisions, drafts and checks with the same examples share one."""
    if not any(examples.values()):
        return _without_examples(language)
    with _building if sum(map(len, examples.values())) > MANY_EXAMPLES else nullcontext():
        return _cached(tuple((name, tuple(texts)) for name, texts in examples.items()), language, twins)


@lru_cache(maxsize=16)
def _cached(examples: tuple[tuple[str, tuple[str, ...]], ...], language: Language, twins: Twins) -> IntentMatcher:
    return IntentMatcher(dict(examples), language, twins)


@lru_cache
def _without_examples(language: Language) -> IntentMatcher:
    return IntentMatcher({}, language)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold())) or text.strip()
