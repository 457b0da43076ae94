"""Problems and changes, made ready for a template."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any, NamedTuple

from scenarios_app.drafts import AnyDocument, author_language
from scenarios_app.models import Publishable
from scenarist.dialog.editing.difference import Change
from scenarist.dialog.editing.labels import Describer
from scenarist.dialog.editing.places import SECTIONS, section_title
from scenarist.dialog.format.problems import Path, Problem

MAX_SHOWN = 300
MAX_WORDS = 400  # matching words takes quadratic time


class ShownProblem(NamedTuple):
    problem: Problem
    place: str
    link: str


class DiffSpan(NamedTuple):
    text: str
    differs: bool


def show_problems(problems: Iterable[Problem], document: AnyDocument, row: Publishable | None) -> list[ShownProblem]:
    """Errors first. With a row, each links to its field."""
    describer, ordered = Describer(document, author_language()), sorted(problems, key=lambda each: each.severity)
    return [
        ShownProblem(each, _place(each.path, describer), row.url_at(each.path) if row else "")
        for each in ordered[:MAX_SHOWN]
    ]


def show_changes(changes: list[Change]) -> dict[str, Any]:
    sections = [
        (section, [(change, *_marked(change.before, change.after)) for change in found])
        for section, found in groupby(changes[:MAX_SHOWN], lambda change: change.section)
    ]
    return {"sections": sections, "count": len(changes), "left_out": max(0, len(changes) - MAX_SHOWN)}


def _place(path: Path, describer: Describer) -> str:
    if len(path) > 1 and (key := str(path[0])) in SECTIONS:
        return section_title(describer, key, str(path[1]))
    return describer.key(str(path[0])) if path else ""


def _marked(before: str, after: str) -> tuple[list[DiffSpan], list[DiffSpan]]:
    """The words that differ are marked, so that one changed word in a long message is seen."""
    then, now = (re.findall(r"\S+|\s+", each) for each in (before, after))
    if not 3 < max(len(then), len(now)) <= MAX_WORDS:
        return [DiffSpan(before, True)], [DiffSpan(after, True)]
    spans = SequenceMatcher(str.isspace, then, now, autojunk=False).get_opcodes()
    return (
        [DiffSpan("".join(then[start:end]), tag != "equal") for tag, start, end, _, _ in spans if end > start],
        [DiffSpan("".join(now[start:end]), tag != "equal") for tag, _, _, start, end in spans if end > start],
    )
