"""Load a document from a file, with the scenarios that it calls or lists from the files beside it."""

from dataclasses import replace
from pathlib import Path

from scenarist.dialog.checks.library import Library, gather
from scenarist.dialog.checks.structure import can_run, check_structure
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.files import read_document
from scenarist.dialog.format.plain_json import MAX_BYTES
from scenarist.dialog.format.problems import Problem, RefusedDocument
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.i18n import SOURCE_LANGUAGE, Language, Text

UNREADABLE = Text("The file cannot be read: {why}.")
IN_OTHER_FILE = Text("In {file}, which this uses, at {problem}")


def load(path: Path | str, language: Language | None = None) -> tuple[Scenario | Assistant, Library]:
    """Raises RefusedDocument, unless the document and all that it uses can run."""
    document, library = read(path, language)
    if not can_run(problems := check_structure(document, language, library)):
        raise RefusedDocument(problems)
    return document, library


def read(path: Path | str, language: Language | None = None) -> tuple[Scenario | Assistant, Library]:
    """Like `load`, but leaves the document's own structure unchecked."""
    document = read_file(Path(path), language)
    siblings = _Siblings(Path(path), language or document.language)
    library = gather(document, siblings.find)
    for slug, scenario in library.items():
        if scenario is not document and not can_run(problems := check_structure(scenario, siblings.language, library)):
            raise siblings.refusal(siblings.paths[slug], problems)
    return document, library


def read_file(path: Path, language: Language | None = None) -> Scenario | Assistant:
    try:
        with path.open("rb") as file:
            return read_document(file.read(MAX_BYTES + 1), language)
    except OSError as error:
        raise RefusedDocument(
            [Problem("unreadable", UNREADABLE(language or SOURCE_LANGUAGE, why=error.strerror))]
        ) from error


class _Siblings:
    """Finds a scenario in the file named after its slug, or else in any JSON file of the folder."""

    def __init__(self, path: Path, language: Language) -> None:
        self.path, self.language = path, language
        self.paths: dict[str, Path] = {}
        self.scenarios: dict[Path, Scenario | None] = {}

    def find(self, slug: str) -> Scenario | None:
        for path in sorted(self.path.parent.glob("*.json"), key=lambda each: (each.stem != slug, each)):
            if path not in self.scenarios:
                self.scenarios[path] = self._read(path, is_wanted=path.stem == slug)
            if (scenario := self.scenarios[path]) and scenario.slug == slug:
                self.paths[slug] = path
                return scenario
        return None

    def refusal(self, path: Path, problems: list[Problem]) -> RefusedDocument:
        return RefusedDocument(
            [
                replace(each, path=(), message=IN_OTHER_FILE(self.language, file=path.name, problem=each))
                for each in problems
            ]
        )

    def _read(self, path: Path, is_wanted: bool) -> Scenario | None:
        try:
            document = read_file(path, self.language)
        except RefusedDocument as refused:
            if is_wanted:
                raise self.refusal(path, refused.problems) from refused
            return None
        return document if isinstance(document, Scenario) else None
