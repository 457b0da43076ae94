"""One author's changes to an assistant, on top of another's."""

from collections import Counter
from typing import Any, NamedTuple

from scenarist.dialog.editing.difference import Change, difference
from scenarist.dialog.editing.pairs import same
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.i18n import Language

ABSENT = ()  # no JSON value is a tuple


class Merged(NamedTuple):
    document: Assistant
    clashes: list[Change]
    """Where both changed the same thing, from theirs to mine."""


def merge(base: Assistant | None, mine: Assistant, theirs: Assistant, language: Language) -> Merged:
    """Both started from `base`. If that is not known, nothing is taken for removed and every difference is a clash."""
    sides = (_keyed(base) if base else ABSENT, _keyed(mine), _keyed(theirs))
    merged, had_theirs_won = (_assistant(_merged(*sides, mine_wins)) for mine_wins in (True, False))
    return Merged(merged, difference(had_theirs_won, merged, language))


def _merged(base: Any, mine: Any, theirs: Any, mine_wins: bool) -> Any:
    if _is_same(base, mine):
        return theirs
    if _is_same(base, theirs):
        return mine
    if not (isinstance(mine, dict) and isinstance(theirs, dict)):
        return mine if mine_wins else theirs
    base = base or {}
    i_reordered = [key for key in mine if key in base] != [key for key in base if key in mine]
    merged = {
        key: _merged(base.get(key, ABSENT), mine.get(key, ABSENT), theirs.get(key, ABSENT), mine_wins)
        for key in (mine | theirs if i_reordered else theirs | mine)
    }
    return {key: value for key, value in merged.items() if value is not ABSENT}


def _is_same(one: object, other: object) -> bool:
    return (one is ABSENT) == (other is ABSENT) and same(one, other)


def _keyed(assistant: Assistant) -> dict[str, Any]:
    """Only objects are merged part by part. So lists become objects, and each shared value is wrapped to stay whole."""
    members = [dict(each) | {"examples": _by_name(each.examples, each.examples)} for each in assistant.scenarios]
    return dict(assistant) | {
        "context": {key: [value] for key, value in assistant.context.items()},
        "remember": _by_name(assistant.remember, assistant.remember),
        "scenarios": _by_name([each.scenario for each in assistant.scenarios], members),
    }


def _by_name(names: list[str], parts: list[Any]) -> dict[str, Any]:
    seen: Counter[str] = Counter()  # a draft may list something twice
    keyed: dict[str, Any] = {}
    for name, part in zip(names, parts, strict=True):
        seen[name] += 1
        keyed[f"{seen[name]} {name}"] = part
    return keyed


def _assistant(keyed: dict[str, Any]) -> Assistant:
    unkeyed = {
        "context": {key: value for key, [value] in keyed["context"].items()},
        "remember": list(keyed["remember"].values()),
        "scenarios": [each | {"examples": list(each["examples"].values())} for each in keyed["scenarios"].values()],
    }
    return Assistant.model_validate(keyed | unkeyed)
