"""The chance that the best intent is the one meant: a logistic model, fitted for each kind of encoder."""

import math
from typing import NamedTuple

from scenarist.dialog.nlu.encoder import Kind


class Evidence(NamedTuple):
    best: float
    second: float
    """The two highest scores."""
    centrality: float
    examples: float
    """The logarithm of the best intent's count."""
    strays: float
    """As `few`, if the message shares words with the examples and is about something else. Otherwise 0."""
    few: float
    """From 1 down to 0 as the examples grow. A few intents have no rivals to take their near misses."""


class Calibration(NamedTuple):
    bias: float
    weights: Evidence
    sure: float
    """The chance from which the intent is acted on."""
    near: float
    """An intent with no example as near as this is not offered."""
    worth: float = 0
    """Nothing is offered unless the best intent has this score."""


# docs/matching.md says what these were fitted on.
CALIBRATIONS: dict[Kind, Calibration] = {
    "sentences": Calibration(-2.8, Evidence(9.6, -2.8, 3.7, -0.5, -1.7, 0.1), 0.57, 0.14),
    "words": Calibration(0.1, Evidence(10.7, 0, -4.1, -0.9, -2.6, -0.1), 0.7, 0.1, 0.16),
    "n-grams": Calibration(-1.3, Evidence(6.9, -0.8, 1.1, -0.5, -2.2, 0.3), 0.7, 0.15),
}


def chance(evidence: Evidence, calibration: Calibration) -> float:
    odds = calibration.bias + sum(value * weight for value, weight in zip(evidence, calibration.weights, strict=True))
    return 1 / (1 + math.exp(-max(-30, odds)))
