"""Rewrite names inside templates and expressions, leaving every other character as the author typed it."""

import json
import re
from collections.abc import Callable

Rewrite = Callable[[str], str]
"""Of an expression, or of what is between a template's braces."""

# Each of these runs to the end of the text if it is not closed, so that a broken template costs one pass.
STRING = r"""(?:'(?:[^'\\]|\\.?)*+'?+|"(?:[^"\\]|\\.?)*+"?+)"""
PIECES = re.compile(
    r"\{#.*?(?:#\}|\Z)|\{%[-+]?\s*raw\b.*?(?:endraw|\Z)"
    rf"|(?P<code>\{{[{{%](?:{STRING}|.)*?(?:[}}%]\}}|\Z))",
    re.DOTALL,
)
KEY = r"[^\s!-/:-@\[-^`{-~]+"  # anything but spaces and ASCII punctuation other than _
REFERENCE = (
    rf"(?<![\w.])(?P<root>slots|labels|choices|context)\s*(?:\.\s*(?P<key>{KEY})|\[\s*(?P<quoted>{STRING})\s*\])"
)
REFERENCES = re.compile(rf"{STRING}|{REFERENCE}")
LISTED = rf"[\[(](?:{STRING}|[\s,\d])*+[\])]"
COMPARED_AFTER = re.compile(rf"{STRING}|{REFERENCE}\s*(?:[=!]=|(?:not\s+)?in\b)\s*(?P<values>{STRING}|{LISTED})")
COMPARED_BEFORE = re.compile(rf"(?P<values>{STRING})\s*(?:[=!]=|(?:not\s+)?in\b)\s*{REFERENCE}|{STRING}")
RESULTS = re.compile(rf"(?:[=!]=|\bin\b|(?=\[))\s*(?:{STRING}|{LISTED})|{STRING}\s*(?:[=!]=|in\b)|(?P<values>{STRING})")


def in_template(source: str, rewrite: Rewrite) -> str:
    return PIECES.sub(lambda found: rewrite(found[0]) if found["code"] else found[0], source)


def rename_slot_in(code: str, old: str, new: str) -> str:
    def renamed(found: re.Match[str]) -> str:
        if field_of(found) not in (f"slots.{old}", f"labels.{old}", f"choices.{old}"):
            return found[0]
        return f"{found['root']}.{new}" if new.isidentifier() else f"{found['root']}['{new}']"

    return REFERENCES.sub(renamed, code)


def rename_compared(code: str, fields: tuple[str, ...], old: str, new: str) -> str:
    """Where the text `old` is compared with one of these fields."""

    def renamed(found: re.Match[str]) -> str:
        return _with_values_renamed(found, old, new) if field_of(found) in fields else found[0]

    return COMPARED_BEFORE.sub(renamed, COMPARED_AFTER.sub(renamed, code))


def rename_results(code: str, old: str, new: str) -> str:
    """Where the text `old` may be what the expression gives."""
    return RESULTS.sub(lambda found: _with_values_renamed(found, old, new) if found["values"] else found[0], code)


def field_of(found: re.Match[str]) -> str | None:
    return found["root"] and f"{found['root']}.{found['key'] or found['quoted'][1:-1]}"


def _with_values_renamed(found: re.Match[str], old: str, new: str) -> str:
    def renamed(literal: re.Match[str]) -> str:
        if literal[0][0] != literal[0][-1] or re.sub(r"\\(.)", r"\1", literal[0][1:-1]) != old:
            return literal[0]
        quote = literal[0][0]
        return quote + new + quote if new.isalnum() else json.dumps(new, ensure_ascii=False)

    start, end = (each - found.start() for each in found.span("values"))
    return found[0][:start] + re.sub(STRING, renamed, found["values"]) + found[0][end:]
