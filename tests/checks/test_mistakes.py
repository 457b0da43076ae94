"""One mistake at a time in the examples: it is refused, or else the engine and the proofs can take it."""

import copy
import random
from pathlib import Path

import pytest

from scenarist.dialog.checks.gate import check_for_publishing
from scenarist.dialog.format.files import from_json, to_json
from scenarist.dialog.format.problems import RefusedDocument
from scenarist.terminal.documents import load

TRIES = 20
EXAMPLES = [path for path in sorted(Path("fixtures").glob("*.json")) if '"nodes"' in path.read_text("utf-8")]
ODD_VALUES = [
    None, True, 0, -1, 0.5, 1e-300, 2**53, [], [1], "", " ", "0", "today", "9999-12-31", "0001-01-01T00:00+14:00",
    "24:00", "{{ 1 / 0 }}", "slots['x']", "system.now | add_days(1e15)", "context.a.b | round(99)", "1e999", "a{999}",
    "[1] ~ none", "system.now", "system.turns", "nlu.intent", "context.a", "context.fallback_exhausted", "contains",
    "in", "date", "enum",
]  # fmt: skip
KEYS = [
    "min",
    "max",
    "value_of",
    "pattern",
    "required",
    "terminal",
    "default_next",
    "expression",
    "value",
    "value_type",
]


def places(data):
    """Each container with each of its keys."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if key not in ("tests", "examples", "synonyms", "label", "phrases"):
            yield data, key
            if isinstance(value, dict | list):
                yield from places(value)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_no_mistake_gets_past_the_checks_to_raise(path):
    document, library = load(path)
    chance, original, checked = random.Random(path.stem), to_json(document), 0
    while checked < TRIES:
        data = copy.deepcopy(original)
        found = list(places(data))
        container, key = chance.choice(found)
        if isinstance(container, dict) and chance.random() < 0.4:
            key = chance.choice(KEYS)
        donor, name = chance.choice(found)
        container[key] = chance.choice(ODD_VALUES) if chance.random() < 0.7 else copy.deepcopy(donor[name])
        try:
            mistaken = from_json(data)
        except RefusedDocument:
            continue
        checked += 1
        assert all(problem.message for problem in check_for_publishing(mistaken, library))
