"""Collects the problems of structure. Slot types and actions add theirs to it too."""

from collections.abc import Collection
from functools import cached_property

from scenarist.dialog.checks.library import Library
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.problems import Path, Problem
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.suggestions import shorten, suggestion
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.runtime.rich.typed import typed_context

MAX_SUGGESTIONS = 200  # each is a search through every name

UNKNOWN = {
    "node": Text("There is no node “{name}”. Add it, or pick another."),
    "slot": Text("There is no slot “{name}”. Add it, or pick another."),
    "intent": Text("There is no intent “{name}”. Add it, or pick another."),
    "choice": Text("“{name}” is not a value that this can have."),
    "phrase": Text("The bot has no phrase “{name}” to replace."),
    "endpoint": Text("No webhook action calls the endpoint “{name}”."),
    "scenario": Text("The scenario “{name}” was not found. Publish it first, or keep its file in the same folder."),
    "field": Text(
        "“{name}” is not a field. A field is slots.NAME, context.NAME, or a built-in one such as system.today."
    ),
}


class Report:
    def __init__(self, document: Scenario | Assistant, language: Language, library: Library | None) -> None:
        self.document, self.language, self.library = document, language, library
        self.slots = document.slots if isinstance(document, Scenario) else {}
        self.nodes = document.nodes if isinstance(document, Scenario) else {}
        self.sound_slots = dict(self.slots)
        """The slots whose settings are valid, so that they can validate a value."""
        self.problems: list[Problem] = []
        self.unknown: set[Path] = set()
        """The paths of references to things that do not exist."""
        self._listed: set[tuple[Path, str]] = set()

    @cached_property
    def typed_context(self) -> frozenset[str]:
        return typed_context([self.document] if isinstance(self.document, Scenario) else [])

    def error(self, code: str, path: Path, sentence: Text, /, can_run: bool = False, **values: object) -> None:
        self.problems.append(Problem(code, sentence(self.language, **values), path, can_run=can_run))

    def warn(self, code: str, path: Path, sentence: Text, /, **values: object) -> None:
        self.problems.append(Problem(code, sentence(self.language, **values), path, "warning"))

    def name(self, kind: str, path: Path, name: str, known: Collection[str], can_run: bool = False) -> bool:
        """Reports a name that is not known, with the nearest one. Returns whether it is known."""
        if name in known:
            return True
        is_listed = kind not in ("node", "slot", "field")  # authors know those by their labels
        hint = suggestion(name, known, self.language, is_listed) if len(self.problems) < MAX_SUGGESTIONS else ""
        message = UNKNOWN[kind](self.language, name=shorten(name)) + hint
        self.problems.append(Problem(f"unknown_{kind}", message, path, can_run=can_run))
        self.unknown.add(path)
        return False

    def once(self, listing: Path, path: Path, name: str) -> bool:
        """Reports a name that the list has already. Returns whether it is new."""
        if is_repeated := (listing, name) in self._listed:
            self.error("listed_twice", path, Text("“{name}” is listed twice. Remove one."), name=shorten(name))
        self._listed.add((listing, name))
        return not is_repeated
