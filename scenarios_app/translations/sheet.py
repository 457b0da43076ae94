"""A translation as a sheet, with one row for each text."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from scenarios_app.drafts import AnyDocument
from scenarios_app.sheets import read_table, write_sheet
from scenarios_app.sheets.files import ENCODING, refusal
from scenarios_app.sheets.table import MAX_PROBLEMS, Row
from scenarist.dialog.editing.difference import STILL_RIGHT
from scenarist.dialog.editing.labels import Describer
from scenarist.dialog.editing.places import place_of
from scenarist.dialog.editing.side_by_side import Line, entry_for, lines_of
from scenarist.dialog.editing.translations import TranslatedText
from scenarist.dialog.format.problems import Problem, RefusedDocument
from scenarist.dialog.format.suggestions import shorten
from scenarist.dialog.i18n import LANGUAGES, Language, Text, locale_of

KEY, PLACE, STATUS = Text("Key"), Text("Where it is"), Text("To do")
TASKS = {
    "missing": Text("Translate"),
    "optional": Text("Optional"),
    "outdated": Text("The source has changed. Correct the translation, or write OK in this cell."),
}
ONE_TO_A_LINE = Text("one to a line")
WANTED = Text("“{key}” and “{language}”")
TWO_COLUMNS = Text("Two columns have the heading “{heading}”. Remove or rename one.")
TWICE = Text("{place} and {other} translate “{key}” differently. Keep one.")
NOT_THIS_SHEET = Text("No translated row of this sheet is a text of “{name}”. Check that it is the right file.")
NO_KEY = Text("{place} was left out: it has no key.")
GONE = Text("{place} was left out: “{key}” is no longer in the draft.")
CHANGED = Text("{place}: the source has changed since the sheet was made, so this is marked as older than it.")
CODE_IN_BRACKETS = re.compile(r"\(([a-z]{2,3})\)$")


class SheetRead(NamedTuple):
    changed: dict[str, TranslatedText]
    notes: list[str]


def export_sheet(document: AnyDocument, language: Language, kind: str, reader_language: Language) -> bytes:
    describer = Describer(document, reader_language)
    key, place, status = (each(reader_language) for each in (KEY, PLACE, STATUS))
    rows = [[key, place, _heading(document.language), _heading(language), status]]
    for line in (each for each in lines_of(document, language) if each.is_usual and each.state != "unused"):
        where = " › ".join(place_of(line.source.path, describer))
        where += f" ({ONE_TO_A_LINE(reader_language)})" if line.source.kind == "words" else ""
        task = TASKS[line.state](reader_language) if line.state in TASKS else ""
        rows.append([line.key, where, line.source_text, line.text, task])
    return write_sheet(rows, kind, reader_language)


def read_sheet(
    content: bytes, document: AnyDocument, language: Language, reader_language: Language, encoding: str = ENCODING
) -> SheetRead:
    """Raises RefusedDocument. An empty cell or a missing row leaves its translation as it is."""
    wanted = WANTED(reader_language, key=KEY(reader_language), language=_heading(language))
    table = read_table(content, _column, ("key", language), wanted, reader_language, encoding)
    if twice := next((each for each in table.columns.values() if len(each) > 1), None):
        raise refusal("two_columns", TWO_COLUMNS(reader_language, heading=twice[0]))
    finder = _Finder(document, language, table.rows, has_sources=document.language in table.columns)
    changed: dict[str, TranslatedText] = {}
    notes, problems, taken = [], [], dict[str, Row]()
    for row in (each for each in table.rows if each.text(language)):
        text, key = row.text(language), shorten(row.text("key"))
        if (line := finder.line_of(row)) is None:
            notes.append((GONE if key else NO_KEY)(reader_language, place=row.place, key=key))
        elif (other := taken.setdefault(line.key, row)).text(language) != text:
            problems.append(Problem("twice", TWICE(reader_language, place=other.place, other=row.place, key=key)))
        elif _tidy(text) != _tidy(line.text) or (line.state == "outdated" and _is_confirmed(row)):
            is_current = finder.is_current(row, line)
            changed[line.key] = entry_for(line, text, None if is_current else row.text(document.language))
            notes += [] if is_current else [CHANGED(reader_language, place=row.place)]
    if problems:
        raise RefusedDocument(problems[:MAX_PROBLEMS])
    if notes and not taken:
        raise refusal("other_sheet", NOT_THIS_SHEET(reader_language, name=document.title))
    return SheetRead(changed, notes)


class _Finder:
    """The draft may have changed while the translator had the sheet, so a row's source counts for more than its key."""

    def __init__(self, document: AnyDocument, language: Language, rows: list[Row], has_sources: bool) -> None:
        self.column, self.has_sources = document.language, has_sources
        self.lines = {each.key: each for each in lines_of(document, language) if each.state != "unused"}
        self.in_sheet = {(_shape(row.text("key")), _tidy(row.text(self.column))) for row in rows}
        in_place = {
            key for row in rows if (key := row.text("key")) in self.lines and self.is_current(row, self.lines[key])
        }
        self.moved: dict[tuple[str, str], list[Line]] = defaultdict(list)
        for line in (each for each in self.lines.values() if each.key not in in_place and each.source_text):
            self.moved[_shape(line.key), _tidy(line.source_text)].append(line)

    def is_current(self, row: Row, line: Line) -> bool:
        return not self.has_sources or _tidy(row.text(self.column)) == _tidy(line.source_text)

    def line_of(self, row: Row) -> Line | None:
        line = self.lines.get(key := row.text("key"))
        if line and self.is_current(row, line):
            return line
        alike = self.moved.get((_shape(key), _tidy(row.text(self.column))), [])
        if len(alike) == 1:
            return alike[0]
        # Its place may have been taken by a text that has a row of its own.
        is_taken = line and line.source_text and (_shape(key), _tidy(line.source_text)) in self.in_sheet
        return None if is_taken else line


def _shape(key: str) -> str:
    """What a rename or a new order leaves of a path."""
    section, *rest = key.split(".")
    return ".".join([section, *(each for each in rest[1:] if not each.isdecimal())])


def _heading(language: Language) -> str:
    return f"{locale_of(language).name} ({language})"


def _column(heading: str) -> str | None:
    words = " ".join(unicodedata.normalize("NFKC", heading).casefold().split())
    for code in LANGUAGES:
        if words in (code, locale_of(code).name.casefold()) or CODE_IN_BRACKETS.findall(words) == [code]:
            return code
        if name := {KEY(code).casefold(): "key", STATUS(code).casefold(): "status"}.get(words):
            return name
    return None


def _is_confirmed(row: Row) -> bool:
    return row.text("status").casefold().rstrip(".") in ("ok", *(STILL_RIGHT(each).casefold() for each in LANGUAGES))


def _tidy(text: str) -> str:
    return "\n".join(" ".join(each.split()) for each in text.strip().split("\n"))
