"""Scores intents by kernel ridge regression on the examples that are nearest to a message.

Solving for these is as accurate as solving for all, needs no training, and costs the same however
many examples there are.
"""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from scenarist.dialog.i18n import Language, locale_of_message
from scenarist.dialog.nlu import encoder as encoding
from scenarist.dialog.nlu.encoder import Encoder, Kind, Unavailable
from scenarist.dialog.nlu.intents.ngrams import Floats, NgramIndex, Places
from scenarist.dialog.nlu.terms import Terms, read_terms

NEIGHBOURS = 120
RIDGE = 0.25
ENCODERS_SHARE: dict[Kind, float] = {"sentences": 0.72, "words": 0.5}
ALIKE: dict[Kind, float] = {"sentences": 0.33, "words": 0.33, "n-grams": 0.3}


class Encoded(NamedTuple):
    """A message's vector, beside those of the examples."""

    encoder: Encoder
    examples: Floats
    message: Floats


class Scores(NamedTuple):
    by_intent: Floats
    """About 1 for an example of the intent, and 0 for a text that is like none of them."""
    nearness: Floats
    """To each example."""
    centrality: float
    """The cosine with the mean of the best intent's nearest examples."""


class ExampleIndex:
    """Threads can share it."""

    def __init__(self, texts: Sequence[str], classes: Places, language: Language) -> None:
        self.texts, self.classes, self._language = texts, classes, language
        self.terms = [read_terms(text, language) for text in texts]
        self.ngrams = NgramIndex(texts, self.terms, classes)
        self._languages = np.array([locale_of_message(text, language).code for text in texts])
        self.languages: set[Language] = set(self._languages.tolist())
        self._all_ngrams = self.ngrams.among(np.arange(len(texts))) if len(texts) <= 3 * NEIGHBOURS else None
        self._vectors: dict[Encoder, Future[Floats]] = {}

    def encoder_for(self, language: Language) -> Encoder | None:
        """One that knows a single language is of no use, and is not loaded, unless some example is in it."""
        encoder = encoding.installed.for_language(language) if self.texts else None
        return encoder if encoder and encoder.language in (None, *self.languages) else None

    def encode(self, text: str) -> Encoded | None:
        if (encoder := self.encoder_for(locale_of_message(text, self._language).code)) is None:
            return None
        limits = encoding.limits.get()
        known = {} if limits.encoded is None else limits.encoded
        try:
            if (key := (encoder.name, text)) in known:
                return Encoded(encoder, self.vectors(encoder), known[key])
            if encoder.is_remote and limits.deadline and time.monotonic() > limits.deadline:
                return None
            if not (said := limits.shareable(text) if encoder.is_remote else text):
                return None
            return Encoded(encoder, self.vectors(encoder), known.setdefault(key, encoder.encode([said])[0]))
        except Unavailable:
            return None

    def encoded_example(self, at: int) -> Encoded | None:
        with suppress(Unavailable):
            if encoder := self.encoder_for(str(self._languages[at])):
                return Encoded(encoder, (vectors := self.vectors(encoder)), vectors[at])
        return None

    def vectors(self, encoder: Encoder) -> Floats:
        """Worked out once, on a thread of its own, so that a turn need not wait to the end. Raises Unavailable."""
        future = self._vectors.setdefault(encoder, mine := Future[Floats]())
        if future is mine:
            threading.Thread(target=self._encode_all, args=(encoder, mine), name="encoder", daemon=True).start()
        deadline = encoding.limits.get().deadline
        try:
            return future.result(deadline and max(0, deadline - time.monotonic()))
        except TimeoutError:
            raise Unavailable from None

    def _encode_all(self, encoder: Encoder, future: Future[Floats]) -> None:
        try:
            known = [at for at, code in enumerate(self._languages) if encoder.language in (None, code)]
            rows = encoder.encode_examples([self.texts[at] for at in known])
            vectors = np.zeros((len(self.texts), rows.shape[1]), np.float32)
            vectors[known] = rows
            future.set_result(vectors)
        except Exception as error:
            del self._vectors[encoder]  # the next message tries again
            future.set_exception(error)

    def scores(self, text: str, terms: Terms, encoded: Encoded | None, without: int | None = None) -> Scores:
        nearness = self.ngrams.cosines(text, terms)
        if encoded:
            nearness = _blend(encoded.encoder, encoded.examples @ encoded.message, nearness)
        rows = np.arange(len(nearness))
        if without is not None:
            nearness[without], rows = 0, np.delete(rows, without)
        if len(rows) > NEIGHBOURS:
            rows = rows[np.argpartition(-nearness[rows], NEIGHBOURS)[:NEIGHBOURS]]
        kernel = self.among(rows, encoded)
        np.fill_diagonal(kernel, 1 + RIDGE)
        weights = np.linalg.solve(kernel, nearness[rows])
        by_intent = np.bincount(self.classes[rows], weights, self.classes[-1] + 1).astype(np.float32)
        best = self.classes[rows] == by_intent.argmax()
        squared = kernel[best][:, best].sum() - RIDGE * best.sum()
        return Scores(by_intent, nearness, float(nearness[rows][best].sum() / np.sqrt(squared or 1)))

    def among(self, rows: Places, encoded: Encoded | None) -> Floats:
        kernel = self.ngrams.among(rows) if self._all_ngrams is None else self._all_ngrams[rows][:, rows]
        if encoded is None:
            return kernel
        vectors = encoded.examples[rows]
        return _blend(encoded.encoder, vectors @ vectors.T, kernel)


def _blend(encoder: Encoder, cosines: Floats, ngrams: Floats) -> Floats:
    """Unrelated sentences have small cosines, which squaring brings near 0."""
    share = np.float32(ENCODERS_SHARE[encoder.kind])
    return np.asarray(share * np.maximum(cosines, 0) ** 2 + (1 - share) * ngrams, np.float32)


def similarities(texts: Sequence[str], language: Language) -> Floats:
    """From 0 to 1, of each text with each. They may be users' texts, so none is kept or leaves the machine."""
    rows = np.arange(len(texts))
    index = ExampleIndex(texts, rows, language)
    found = np.array([index.ngrams.cosines(*each) for each in zip(texts, index.terms, strict=True)], np.float32)
    if texts and (encoder := _local_encoder(language)):
        vectors = encoder.encode(texts)
        vectors[[encoder.language not in (None, locale_of_message(text, language).code) for text in texts]] = 0
        found = _blend(encoder, vectors @ vectors.T, found)
    found = np.clip(found.reshape(len(texts), len(texts)), 0, 1)
    np.fill_diagonal(found, 1)
    return found


def alike(language: Language) -> float:
    """The similarity from which two texts are likely to be about the same thing."""
    encoder = _local_encoder(language)
    return ALIKE[encoder.kind if encoder else "n-grams"]


def _local_encoder(language: Language) -> Encoder | None:
    return (encoding.Encoders() if encoding.installed.is_remote else encoding.installed).for_language(language)
