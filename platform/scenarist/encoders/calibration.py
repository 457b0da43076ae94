"""Brings any model to the scale of the default one, on which unrelated sentences have a cosine near 0."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.nlu.encoder import Encoder

UNRELATED = Text(
    "What is the weather like today? | Play some jazz. | My train was late again. | How do I boil an egg? | "
    "The match ended in a draw. | I want to learn Spanish. | Where is the nearest pharmacy? | Turn off the lights. | "
    "Can you help me with my taxes? | My dog is sick. | Who painted this? | The printer does not work. | "
    "Please send the invoice. | How far away is the moon? | I feel tired. | When does the film start?"
)


class Centred(Encoder):
    """Some models give any two sentences a cosine of 0.8. This takes away what unrelated ones have in common."""

    def __init__(self, model: Encoder, language: Language) -> None:
        self._model, self._language = model, language
        self.name, self.is_remote = model.name, model.is_remote

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._centred(self._model.encode(texts))

    def encode_examples(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._centred(self._model.encode_examples(texts))

    def _centred(self, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        moved = vectors - self._common
        return np.asarray(moved / np.maximum(np.linalg.norm(moved, axis=1, keepdims=True), 1e-9), np.float32)

    @cached_property
    def _common(self) -> NDArray[np.float32]:
        """Their mean, less the part of it that is only their being few."""
        vectors = self._model.encode_examples(UNRELATED(self._language).split(" | "))
        mean = vectors.mean(axis=0)
        squared = float(mean @ mean)
        shared = max(0, (squared * len(vectors) - 1) / (len(vectors) - 1))
        return np.asarray(mean * shared / (squared or 1), np.float32)
