"""Marks around the personal values in a message or a reason, so that the log can show it with or without them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

OPEN, CLOSE = "\ufff9", "\ufffb"  # Unicode keeps these out of interchange, and input is stripped of them
PERSONAL_ROOTS = ("slots.", "context.")
MASK = "•••"
MARKED = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}")


def mark(text: str) -> str:
    return f"{OPEN}{reveal(text)}{CLOSE}" if text else ""


def reveal(text: str) -> str:
    return text.replace(OPEN, "").replace(CLOSE, "")


def mask(text: str) -> str:
    return MARKED.sub(MASK, text)


class Public(NamedTuple):
    """The values of a scenario that anyone may read. All other slots and context are personal."""

    fields: frozenset[str] = frozenset()
    constants: Mapping[str, list[Any]] = {}
    """What the author wrote for each context key. A caller, a webhook or another scenario may put anything there."""

    def shows(self, field: str, value: object) -> bool:
        is_own = field in self.fields or value in self.constants.get(field, ())
        return is_own or not field.startswith(PERSONAL_ROOTS)
