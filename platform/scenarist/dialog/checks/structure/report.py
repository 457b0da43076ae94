"""Where problems of structure are collected, with the checks of names and templates that every part needs."""

from collections.abc import Callable, Collection

from scenarist.dialog.checks.library import Library
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.conditions import BUILT_IN_FIELDS
from scenarist.dialog.format.plain_json import CHARACTER, NUMBER, UNSTORABLE
from scenarist.dialog.format.problems import Path, Problem
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.suggestions import shorten, suggestion
from scenarist.dialog.format.values import MAX_NUMBER
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.nlg.filters import FILTERS
from scenarist.dialog.nlg.templates import BadTemplate, Compiled, compile_expression, compile_template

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
NESTED_KEY = Text(
    "“{name}” looks inside a context value, which only an expression can do. Set a context key from one, and use that."
)
BAD_TEMPLATES = {
    "syntax": Text("This cannot be read ({what}). Check that each {{{{, {{% if and quote is closed."),
    "not_allowed": Text("“{what}” cannot be used. Keep to values, filters, arithmetic and “if”."),
    "name": Text(
        "“{what}” alone means nothing. "
        "Write slots.NAME, labels.NAME, context.NAME or system.NAME, or put text in quotes."
    ),
    "filter": Text("There is no filter “{what}”."),
    "arguments": Text("The filter “{what}” has the wrong number of values in its brackets."),
    "size": Text("This is too long or too deeply nested. Split it up."),
}


class Report:
    def __init__(self, document: Scenario | Assistant, language: Language, library: Library | None) -> None:
        self.document, self.language, self.library = document, language, library
        self.slots = document.slots if isinstance(document, Scenario) else {}
        self.nodes = document.nodes if isinstance(document, Scenario) else {}
        self.sound_slots = dict(self.slots)
        """A slot with broken settings cannot judge a value."""
        self.problems: list[Problem] = []
        self.unknown: set[Path] = set()
        """Where something is named that does not exist."""
        self._listed: set[tuple[Path, str]] = set()

    def error(self, code: str, path: Path, sentence: Text, /, can_run: bool = False, **values: object) -> None:
        self.problems.append(Problem(code, sentence(self.language, **values), path, can_run=can_run))

    def warn(self, code: str, path: Path, sentence: Text, /, **values: object) -> None:
        self.problems.append(Problem(code, sentence(self.language, **values), path, "warning"))

    def name(self, kind: str, path: Path, name: str | None, known: Collection[str], can_run: bool = False) -> bool:
        """Whether the name, if there is one, is known."""
        if name is None or name in known:
            return True
        is_listed = kind not in ("node", "slot", "field")  # authors know those by their labels
        hint = suggestion(name, known, self.language, is_listed) if len(self.problems) < MAX_SUGGESTIONS else ""
        message = UNKNOWN[kind](self.language, name=shorten(name)) + hint
        self.problems.append(Problem(f"unknown_{kind}", message, path, can_run=can_run))
        self.unknown.add(path)
        return False

    def once(self, listing: Path, path: Path, name: str) -> bool:
        """Whether this is the name's first place in that list."""
        if is_repeated := (listing, name) in self._listed:
            self.error("listed_twice", path, Text("“{name}” is listed twice. Remove one."), name=shorten(name))
        self._listed.add((listing, name))
        return not is_repeated

    def field(self, path: Path, field: str) -> None:
        root, _, key = field.partition(".")
        if root == "slots" and key:
            self.name("slot", path, key, self.slots)
        elif root != "context" or not key:
            self.name("field", path, field, BUILT_IN_FIELDS if field in BUILT_IN_FIELDS else self._fields())
        elif "." in key and key not in self.document.context:
            self.error("unknown_field", path, NESTED_KEY, name=shorten(field))
            self.unknown.add(path)

    def template(self, path: Path, source: str, blanks: tuple[str, ...] = ()) -> None:
        if source:
            self._compile("bad_template", path, lambda: compile_template(source, blanks))

    def expression(self, path: Path, source: str) -> None:
        self._compile("bad_expression", path, lambda: compile_expression(source))

    def _compile(self, code: str, path: Path, build: Callable[[], Compiled]) -> None:
        try:
            compiled = build()
        except BadTemplate as error:
            message = BAD_TEMPLATES[error.code](self.language, what=shorten(error.what))
            hint = suggestion(error.what, FILTERS, self.language) if error.code == "filter" else ""
            self.problems.append(Problem(code, message + hint, path))
            return
        for constant in compiled.constants:
            if isinstance(constant, str) and (found := UNSTORABLE.search(constant)):
                self.error(code, path, CHARACTER, code=ord(found[0]))
                break
            if isinstance(constant, int | float) and abs(constant) > MAX_NUMBER:
                self.error(code, path, NUMBER, most=MAX_NUMBER)
                break
        for field in sorted(compiled.fields):
            if not field.startswith("context."):
                self.field(path, field)

    def _fields(self) -> list[str]:
        return [*(f"slots.{name}" for name in self.slots), *BUILT_IN_FIELDS]
