"""Find which part of one document is which part of another."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from pydantic_core import to_json

from scenarist.dialog.editing.rename import RENAMES
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS, Scenario
from scenarist.dialog.format.tests import Test, TestStep

MAX_RENAMES = 10  # each is a pass over the whole document

Sign = Callable[[Any], Hashable]
NAMED_SIGNS: list[Sign] = [
    to_json,
    lambda each: _first(each, "label"),
    lambda each: (words := _first(each, "question", "message", "examples", "collect_slots")) and to_json(words),
]
"""By which a node, slot or intent is known under another name."""


def same(one: object, other: object) -> bool:
    """Unlike `==`, it tells 1 from true, and one order of keys from another."""
    return one is other or to_json(one) == to_json(other)


def pair_up(before: Sequence[Any], after: Sequence[Any]) -> dict[int, int]:
    """For each index in `after` that was there before, its index then. The surest signs are tried first."""
    signs: list[Sign] = [
        to_json,
        lambda each: each if isinstance(each, str) else _first(each, "name", "scenario") or _choice(each),
        lambda each: _first(each, "label", "text") or (to_json(each.slots) if isinstance(each, TestStep) else None),
        lambda each: (condition := _first(each, "condition")) and (_first(each, "type"), to_json(condition)),
        lambda each: isinstance(each, Test) and to_json([(step.text, step.slots) for step in each.steps]),
        lambda each: _first(each, "type", "target", "action", "field"),
    ]
    return _pair_by(before, after, signs)


def _pair_by(before: Sequence[Any], after: Sequence[Any], signs: list[Sign]) -> dict[int, int]:
    pairs: dict[int, int] = {}
    for sign in signs:
        taken, waiting = set(pairs.values()), defaultdict[Hashable, deque[int]](deque)
        for index, each in enumerate(before):
            if index not in taken and (key := sign(each)):
                waiting[key].append(index)
        for index, each in enumerate(after):
            if index not in pairs and (found := waiting.get(sign(each))):
                pairs[index] = found.popleft()
    return dict(sorted(pairs.items()))


def follow_renames(
    before: Scenario, after: Scenario, most: int = MAX_RENAMES
) -> tuple[Scenario, list[tuple[str, str, str]]]:
    """`before` with the names of `after`, and each (key, old, new): one rename is then one change, not one per use."""
    renames: list[tuple[str, str, str]] = []
    # A node that uses a renamed part is known again only once that rename has been followed.
    while found := [(key, *names) for key in RENAMES for names in _renamed(getattr(before, key), getattr(after, key))][
        : most - len(renames)
    ]:
        for key, old, new in found:
            before = RENAMES[key](before, old, new)
        renames += found
    return before, renames


def _renamed(before: dict[str, Any], after: dict[str, Any]) -> Iterator[tuple[str, str]]:
    gone = [name for name in before if name not in after and name not in BUILT_IN_INTENTS]
    new = [name for name in after if name not in before and name not in BUILT_IN_INTENTS]
    for now, then in _pair_by([before[name] for name in gone], [after[name] for name in new], NAMED_SIGNS).items():
        yield gone[then], new[now]


def _first(part: object, *keys: str) -> Any:
    return next((value for key in keys if (value := getattr(part, key, None))), None)


def _choice(part: object) -> Any:
    return _first(part, "value") if hasattr(part, "synonyms") else None
