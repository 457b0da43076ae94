"""Dotted paths into JSON, such as `order.items.0.name`. `\\.` is a dot inside a key."""

import re
from collections.abc import Mapping
from typing import Any

SEPARATOR = re.compile(r"(?<!\\)\.")
MAX_JOINED = 8  # parts of one key that has dots


def split_path(path: str) -> list[str]:
    return [key.replace("\\.", ".") for key in SEPARATOR.split(path)] if path else []


def follow_path(value: Any, path: str) -> Any:
    """None if there is nothing. Where the plain reading finds nothing, a dot may be part of a key."""
    return _follow(value, split_path(path))


def _follow(value: Any, keys: list[str]) -> Any:
    if not keys:
        return value
    if isinstance(value, list):
        is_index = keys[0].isdecimal() and len(keys[0]) < 10 and int(keys[0]) < len(value)
        return _follow(value[int(keys[0])], keys[1:]) if is_index else None
    for count in range(1, min(len(keys), MAX_JOINED) + 1) if isinstance(value, dict) else ():
        if (found := _follow(value.get(".".join(keys[:count])), keys[count:])) is not None:
            return found
    return None


def nest(values: Mapping[str, Any]) -> dict[str, Any]:
    """An object with each value at its path. Keys that count from 0 make a list."""
    groups: dict[str, dict[str, Any]] = {}
    for path, value in values.items():
        first, *rest = SEPARATOR.split(path, maxsplit=1)
        groups.setdefault(first.replace("\\.", "."), {})["".join(rest)] = value
    return {key: group[""] if "" in group else _as_list(nest(group)) for key, group in groups.items()}


def _as_list(members: dict[str, Any]) -> Any:
    indexes = list(map(str, range(len(members))))
    return [members[index] for index in indexes] if members.keys() == set(indexes) else members
