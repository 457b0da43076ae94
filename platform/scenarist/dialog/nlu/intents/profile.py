"""What one intent's examples have in common, and how well a message fits them."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from scenarist.dialog.nlu.terms import LIGHT, Terms, in_any_language

ACTIONS = in_any_language(lambda words: words.actions)
QUESTIONS = in_any_language(lambda words: words.questions)
UNDOING = in_any_language(lambda words: words.undoing)
MISHAPS = in_any_language(lambda words: words.mishaps)
TROUBLE = in_any_language(lambda words: words.trouble) | MISHAPS
UPSETS = in_any_language(lambda words: words.changing) | UNDOING | TROUBLE

NEAREST = 0.5
"""How much the nearest example counts, beside what the examples have in common."""
ALONE = 0.7
"""How much it counts by itself, for an intent whose examples have little in common."""
KEY_SHARE = 0.7
KEYLESS = 0.35
"""What a message loses for lacking the key terms: those in KEY_SHARE of the examples."""
SUBJECT_SHARE = 0.6
SOLID = 1.3
"""Shared words of this mass are more than a coincidence: a topic word, and a second or two light ones."""
OTHER_TOPIC = 0.45
"""Other words of this mass bring a topic of their own."""
WHOLE = 0.8
"""A message with this share of an example's mass says all of it."""

Vector = dict[str, float]


class IntentProfile:
    def __init__(self, name: str, examples: list[Terms], vectors: list[Vector], rarity: Mapping[str, float]) -> None:
        self.name = name
        self.asking = sum(terms.asks for terms in examples) / len(examples)
        self._vectors = vectors
        self._examples = [unit(_stressed(terms.weights)) for terms in examples]
        self._declining = [vector for terms, vector in zip(examples, vectors, strict=True) if terms.declines]
        total: Vector = defaultdict(float)
        for vector in vectors:
            for term, weight in vector.items():
                total[term] += weight
        self.centre = unit(total)
        seen = Counter(term for vector in vectors for term in vector)
        self._keys = unit({term: total[term] for term in seen if seen[term] >= max(2, KEY_SHARE * len(vectors))})
        topics = {term for terms in examples for term in _topics(terms.weights)}
        usual = {term for term in topics if seen[term] >= max(2, len(vectors) / 2)}
        # Where most examples have a word that no other intent has, such as "VPN", the usual words are the subject.
        has_subject = any(seen[term] >= SUBJECT_SHARE * len(vectors) and rarity[term] == 1 for term in usual)
        self._subject = usual if has_subject else set()

    def score(self, terms: Terms, vector: Vector) -> float:
        if terms.declines:  # only an example that declines too can mean the same
            return ALONE * max((_dot(vector, example) for example in self._declining), default=0)
        nearest = max(_dot(vector, example) for example in self._vectors)
        score = max(ALONE * nearest, NEAREST * nearest + (1 - NEAREST) * _dot(vector, self.centre))
        return min(1.0, score * (1 - KEYLESS * _mass(self._keys, self._keys.keys() - vector.keys())))

    def could_mean(self, terms: Terms) -> bool:
        """False for a message that shares words with the examples, and is about something else."""
        said = terms.weights
        shared, other = said.keys() & self.centre.keys(), said.keys() - self.centre.keys()
        if not TROUBLE.isdisjoint(self.centre):
            other -= TROUBLE
        if other & MISHAPS or (other & UNDOING and UNDOING.isdisjoint(self.centre)):
            return False  # neither "I lost my application" nor "cancel my application" applies for anything
        has_other_topic = bool(other & QUESTIONS) or _mass(said, other & _weighty(said)) >= OTHER_TOPIC
        if has_other_topic and not shared & _topics(said):
            return False
        if _mass(said, shared) >= SOLID:
            return True
        if self.goes_further_than(said):
            return False
        if not has_other_topic:
            return bool(shared & _weighty(said)) or self.is_said_by(said)
        # Neither a remark on a thing nor a question of when or where it is asks for it.
        is_remark = not terms.asks and self.asking > 0.5 and TROUBLE.isdisjoint(said)
        if is_remark or (other & QUESTIONS and QUESTIONS.isdisjoint(self.centre)):
            return False
        # "Football results" trades a word of "test results", where "train expenses" only adds one to "expenses".
        return self.is_said_by(said) or bool(self._subject and self._subject <= shared)

    def goes_further_than(self, said: Vector) -> bool:
        """Whether the message only names a thing that the examples cancel, change or lose."""
        near = [example for example in self._examples if example.keys() & _weighty(said)]
        return bool(near) and UPSETS.isdisjoint(said) and all(UPSETS & example.keys() for example in near)

    def is_said_by(self, said: Collection[str]) -> bool:
        """Whether the message holds the whole of an example."""
        return any(_mass(example, example.keys() & said) >= WHOLE for example in self._examples)

    def is_hinted_by(self, said: Vector) -> bool:
        """Whether the message has no more of the examples than a word or so."""
        return _mass(said, said.keys() & self.centre.keys()) < SOLID and not self.is_said_by(said)


def unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values())
    return {term: weight / length for term, weight in vector.items()}


def _stressed(weights: Vector) -> Vector:
    """A question word counts for more here, so that "my order" is not the whole of "where is my order"."""
    return weights | dict.fromkeys(QUESTIONS & weights.keys(), 0.6)


def _weighty(weights: Vector) -> set[str]:
    return {term for term, weight in weights.items() if weight > LIGHT}


def _topics(weights: Vector) -> set[str]:
    return _weighty(weights) - ACTIONS - QUESTIONS


def _mass(weights: Vector, terms: Collection[str]) -> float:
    """A topic word has a mass of 1, however many terms it became."""
    return sum(weights[term] ** 2 for term in terms)


def _dot(one: Vector, other: Vector) -> float:
    return sum(one[term] * other[term] for term in one.keys() & other.keys())
