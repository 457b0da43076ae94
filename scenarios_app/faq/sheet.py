"""A spreadsheet's rows as questions and answers, and back."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from scenarios_app.sheets import ENCODING, Row, read_table, write_sheet
from scenarios_app.sheets.table import MAX_PROBLEMS
from scenarist.dialog.checks.structure.sizes import LIMITS
from scenarist.dialog.editing.entries import as_text
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.problems import Problem, RefusedDocument
from scenarist.dialog.format.scenario import Intent
from scenarist.dialog.format.suggestions import shorten
from scenarist.dialog.i18n import LANGUAGES, Language, Text
from scenarist.dialog.nlu.targets import label_of

# The first of each is the one that is exported. Every language's are read.
HEADINGS = {
    "question": Text("Question|Questions|Q|FAQ|FAQ question|Customer question|User question|Main question", "headings"),
    "answer": Text("Answer|Answers|A|FAQ answer|Response|Reply", "headings"),
    "phrasings": Text(
        "Other phrasings|Other phrasing|Phrasings|Phrasing|Examples|Example|Alternatives|Alternative|Variants|Variant|"
        "Variations|Variation|Paraphrases|Paraphrase|Similar questions|Similar question|Alternative questions|"
        "Alternative question|Alternate questions|Alternate question|Alternative phrasings|Alternate phrasings|"
        "Other questions|Other ways to ask|Utterances|Training phrases",
        "headings"
    ),
}  # fmt: skip
NOT_OF_A_HEADING = re.compile(r"[(\[].*[)\]]|[\W\d_]")  # as in "Phrasing 2" and "Answer (required)"
IN_ONE_LINE = re.compile("[|;]")
LINK = re.compile(r"(?:https?://|mailto:)(?P<rest>.+?)/?", re.IGNORECASE)
ADDRESS = re.compile(r"://|\bwww\.|\w@\w", re.IGNORECASE)
MAX_CELL = 30_000  # characters; a spreadsheet cuts a cell at 32,767

WANTED = Text("“Question” and “Answer”")
TWO_ANSWERS = Text("Several columns hold answers: {headings}. Keep one, and rename or remove the others.")
NO_ROWS = Text("There is no question under the headings.")
TOO_MANY = Text("There are {count:,} questions, and an assistant holds {most:,}.")
TOO_MANY_PHRASINGS = Text("There are {count:,} other phrasings, and an assistant holds {most:,}.")
NO_QUESTION = Text("{place} has no question.")
NO_ANSWER = Text("{place} has no answer to “{question}”. Write one, or remove the row.")
ANSWERED_TWICE = Text("{place} asks “{question}” again, with another answer. Keep this one or the first ({first}).")
UNREAD = Text("These columns were not read: {names}.")
UNREAD_SHEETS = Text("These sheets have no such headings, and were not read: {names}.")


class FaqRow(NamedTuple):
    question: str
    answer: str
    """Plain text, and not a template."""
    phrasings: list[str]
    place: str = ""
    keeps_phrasings: bool = False
    """Its sheet has no column for them, so it says nothing of those that the entry has."""


class Sheet(NamedTuple):
    entries: list[FaqRow]
    notes: list[str]


def read_faq(content: bytes, language: Language, encoding: str = ENCODING) -> Sheet:
    """Raises RefusedDocument, with every row that is wrong."""
    wanted = WANTED(language)
    table = read_table(content, _key_of, ("question", "answer"), wanted, language, encoding, runs_on=("phrasings",))
    if len(answers := table.columns["answer"]) > 1:
        raise RefusedDocument([Problem("two_answers", TWO_ANSWERS(language, headings=_quoted(answers)))])
    if not (entries := _entries(table.rows, language)):  # it would remove every entry, which is seldom meant
        raise RefusedDocument([Problem("empty", NO_ROWS(language))])
    for message, count, most in (
        (TOO_MANY, len(entries), LIMITS["intents"][0]),
        (TOO_MANY_PHRASINGS, sum(len(each.phrasings) for each in entries), LIMITS["examples"][1]),
    ):
        if most and count > most:
            raise RefusedDocument([Problem("too_many", message(language, count=count, most=most))])
    if "phrasings" not in table.columns and len(table.columns["question"]) == 1:
        entries = [each._replace(keeps_phrasings=True) for each in entries]
    unread = {UNREAD: table.unread, UNREAD_SHEETS: table.unread_sheets}
    return Sheet(entries, [note(language, names=_quoted(names)) for note, names in unread.items() if names])


def write_faq(assistant: Assistant, kind: str, language: Language) -> bytes:
    headings = [each(language).partition("|")[0] for each in HEADINGS.values()]
    entries = (entry_of(name, intent) for name, intent in assistant.intents.items())
    return write_sheet([headings, *(row for each in entries for row in _rows_of(each))], kind, language)


def _rows_of(entry: FaqRow) -> Iterator[list[str]]:
    """Phrasings that one cell cannot hold get a row each."""
    fits = sum(len(each) + 1 for each in entry.phrasings) <= MAX_CELL
    for phrasings in [entry.phrasings] if fits else [[each] for each in entry.phrasings]:
        yield [entry.question, entry.answer, _cell(phrasings)]


def entry_of(name: str, intent: Intent) -> FaqRow:
    """As it is exported, and read again."""
    question = _line(label_of(name, intent))
    return FaqRow(question, as_text(intent.answer).strip(), _others(question, intent.examples))


def wording(text: str) -> str:
    """What two spellings of one question share."""
    return "".join(text.casefold().split()).rstrip("?？.!")


def _entries(rows: list[Row], language: Language) -> list[FaqRow]:
    """A row adds phrasings to an earlier one if it repeats its question, or has neither question nor answer."""
    entries, problems = dict[str, FaqRow](), list[str]()
    last: FaqRow | None = None
    for row in rows:
        # Further questions, in columns of their own, are phrasings.
        asked = row.cells.get("question", [])
        question, answer = _line(row.text("question")), _answer(row)
        phrasings = [*asked[1:], *(each for cell in row.cells.get("phrasings", []) for each in _split(cell))]
        earlier = entries.get(wording(question)) if question else last
        values = {"place": row.place, "question": shorten(question)}
        if earlier and answer in ("", earlier.answer):
            earlier.phrasings.extend(phrasings)
            last = earlier
        elif not question:
            problems.append(NO_QUESTION(language, **values))
        elif earlier:
            problems.append(ANSWERED_TWICE(language, first=earlier.place, **values))
        elif not answer:
            problems.append(NO_ANSWER(language, **values))
        else:
            last = entries[wording(question)] = FaqRow(question, answer, phrasings, row.place)
    if problems:
        raise RefusedDocument([Problem("bad_row", each) for each in problems[:MAX_PROBLEMS]])
    return [each._replace(phrasings=_others(each.question, each.phrasings)) for each in entries.values()]


def _answer(row: Row) -> str:
    """Words such as "Book here" are of no use without the address that they link to."""
    text, link = row.text("answer"), LINK.fullmatch(row.links.get("answer", ""))
    # A cell keeps its old link when another address is typed over it.
    if not link or ADDRESS.search(text) or link["rest"].casefold() in text.casefold():
        return text
    return f"{text}\n{link[0].removeprefix('mailto:')}"


def _split(cell: str) -> list[str]:
    return cell.split("\n") if "\n" in cell else IN_ONE_LINE.split(cell)


def _cell(phrasings: list[str]) -> str:
    """A lone phrasing that would be split is written twice, since lines are not split further."""
    return "\n".join(phrasings * 2 if len(phrasings) == 1 and IN_ONE_LINE.search(phrasings[0]) else phrasings)


def _others(question: str, phrasings: list[str]) -> list[str]:
    return [each for each in dict.fromkeys(map(_line, phrasings)) if each and each != question]


def _line(text: str) -> str:
    return " ".join(text.split())


def _quoted(names: list[str]) -> str:
    return ", ".join(f"“{shorten(each)}”" for each in names[:20])


def _key_of(heading: str) -> str | None:
    return _keys().get(_bare(heading)) if len(heading) < 100 else None


@cache
def _keys() -> dict[str, str]:
    listed = ((key, headings(language)) for key, headings in HEADINGS.items() for language in LANGUAGES)
    return {_bare(each): key for key, headings in listed for each in headings.split("|")}


def _bare(heading: str) -> str:
    return NOT_OF_A_HEADING.sub("", heading.casefold())
