"""Free text, names and addresses. Their `min` and `max` are lengths."""

from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING, Any, ClassVar

import re2

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.suggestions import shorten
from scenarist.dialog.format.values import MAX_TEXT, Refusal, as_number, compile_pattern
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.slot_types.base import Context, SlotType

if TYPE_CHECKING:
    from scenarist.dialog.checks.structure.report import Report

BAD_PATTERN = Text(
    "The pattern of “{label}” is not valid RE2 ({detail}). Correct it; look-arounds and back-references cannot be used."
)


class TextType(SlotType):
    settings: ClassVar[tuple[str, ...]] = ("min", "max", "pattern")
    bad_bound = Text("The limit of “{label}” is a length, so it must be a whole number, and the longest at least 1.")
    examples: ClassVar[tuple[Text, ...]] = ()

    def validate_text(self, text: str, language: Language, today: date, context: Context) -> SlotValue | Refusal:
        least, most = as_number(self.slot.min), as_number(self.slot.max) or MAX_TEXT
        if least is not None and len(text) < least:
            return Refusal("too_short", least)
        if len(text) > most:
            return Refusal("too_long", most)
        if self.slot.pattern is not None and not compile_pattern(self.slot.pattern).fullmatch(text):
            return Refusal("pattern")
        return text

    def samples(self, language: Language, today: date) -> Iterable[Any]:
        least, most = (int(as_number(bound) or 0) for bound in self.bounds)
        return (text(language).rjust(least, "a")[: most or None] for text in self.examples)

    @property
    def is_strict(self) -> bool:
        return not self.is_free_text or (self.slot.pattern, *self.bounds) != (None, None, None)

    def parse_bound(self, key: str, given: SlotValue) -> Any:
        length = as_number(given)
        return None if length is None or length % 1 or (key == "max" and length < 1) else length

    def check(self, report: "Report", path: Path, label: str) -> None:
        super().check(report, path, label)
        try:
            compile_pattern(self.slot.pattern or "")
        except re2.error as error:
            detail = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error
            report.error("bad_pattern", (*path, "pattern"), BAD_PATTERN, label=label, detail=shorten(detail))


class FreeText(TextType):
    name, title = "text", Text("Text")
    is_free_text = True
    examples = Text("Example"), Text("Another")


class PersonName(TextType):
    name, title = "person_name", Text("Name")
    is_free_text = identifies_person = True
    examples = Text("Jane Doe"), Text("John Doe")


class Address(TextType):
    name, title = "address", Text("Address")
    is_free_text = identifies_person = True
    examples = Text("1 Example Street"), Text("2 Example Street")
