"""The lines of a translation, made ready for the page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from scenarios_app.drafts import AnyDocument, author_language
from scenarist.dialog.editing.code import PIECES, STRING
from scenarist.dialog.editing.labels import Describer
from scenarist.dialog.editing.places import place_of
from scenarist.dialog.editing.side_by_side import Line
from scenarist.dialog.format.problems import Problem
from scenarist.dialog.i18n import Language, locale_of
from scenarist.dialog.nlg.phrases import PHRASES


class Piece(NamedTuple):
    text: str
    code: str = ""
    """For a blank, what a click puts in the translation."""


class ShownLine(NamedTuple):
    line: Line
    subject: str
    pieces: list[Piece]
    typed: str
    errors: list[str]


def errors_by_key(problems: Iterable[Problem], language: Language) -> dict[str, list[str]]:
    errors = defaultdict(list)
    for each in problems:
        if each.path[:2] == ("translations", language) and each.path[2:] and each.severity == "error":
            errors[str(each.path[2])].append(each.message)
    return dict(errors)


def sections_of(
    lines: list[Line], document: AnyDocument, errors: Mapping[str, list[str]], typed: Mapping[str, str]
) -> list[tuple[str, list[ShownLine]]]:
    describer = Describer(document, author_language())
    placed = [(place_of(each.source.path, describer) if each.source.path else ("", each.key), each) for each in lines]
    return [
        (
            section,
            [
                ShownLine(
                    line,
                    subject,
                    _pieces(line, describer, document.language),
                    typed.get(line.key, line.text),
                    errors.get(line.key, []),
                )
                for (_, subject), line in found
            ],
        )
        for section, found in groupby(placed, lambda each: each[0][0])
    ]


def _pieces(line: Line, describer: Describer, language: Language) -> list[Piece]:
    path, text = line.source.path, line.source_text
    if line.source.kind != "template":
        return [Piece(text)]
    if path[0] == "phrases" and not text:
        text = PHRASES[str(path[1])].translated(language)
    pieces, end = [], 0
    for found in PIECES.finditer(text):
        pieces += [Piece(text[end : found.start()]), Piece(describer.text(found[0]), _for_others(found[0], language))]
        end = found.end()
    return [*pieces, Piece(text[end:])]


def _for_others(code: str, language: Language) -> str:
    """Without the filters for the source's grammar."""
    for name in locale_of(language).filters:
        code = re.sub(rf"\s*\|\s*{name}\s*\(\s*{STRING}\s*\)", "", code)
    return code
