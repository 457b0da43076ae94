"""Marks around the personal values in a message or a reason, so that the log can show it with or without them."""

import re

OPEN, CLOSE = "\ufff9", "\ufffb"  # Unicode keeps these out of interchange, and input is stripped of them
MASK = "•••"
MARKED = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}")


def mark(text: str) -> str:
    return f"{OPEN}{reveal(text)}{CLOSE}" if text else ""


def reveal(text: str) -> str:
    return text.replace(OPEN, "").replace(CLOSE, "")


def mask(text: str) -> str:
    return MARKED.sub(MASK, text)


def is_personal(field: str, public: frozenset[str] | set[str]) -> bool:
    return field not in public and field.startswith(("slots.", "context."))
