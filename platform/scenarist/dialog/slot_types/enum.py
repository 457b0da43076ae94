"""One of the choices that the author lists, or that a context key holds."""

from datetime import date
from typing import TYPE_CHECKING

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.values import Refusal, clean
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.slot_types.base import Context, SlotType

if TYPE_CHECKING:
    from scenarist.dialog.checks.structure.report import Report

NO_CHOICES = Text("“{label}” needs its choices from one place: list them, or name a context key that holds them.")
BLANK_CHOICE = Text("A choice of “{label}” is blank, or has spaces around it. Correct it.")


class Enum(SlotType):
    name, title = "enum", Text("Choice")
    scale, settings, reader = "choice", ("values", "quantities"), "choices"
    is_distinctive = True

    def validate_text(self, text: str, language: Language, today: date, context: Context) -> SlotValue | Refusal:
        offers = self.slot.offers(context)
        if text in offers.by_value:
            return text
        named = offers.called(text)
        return named[0].value if len(named) == 1 else Refusal("not_a_choice")

    def normalised(self, raw: SlotValue) -> str | None:
        return str(raw)

    def hint(self, language: Language) -> str:
        return "one of the choices' values"

    @property
    def is_public(self) -> bool:
        return self.slot.values_from is None

    @property
    def words(self) -> list[str] | None:
        return None if self.slot.values_from or self.slot.many else [each.value for each in self.slot.choices({})]

    def check(self, report: "Report", path: Path, label: str) -> None:
        if bool(self.slot.values) == bool(self.slot.values_from):
            report.error("bad_choices", (*path, "values"), NO_CHOICES, label=label)
        for index, choice in enumerate(self.slot.values):
            value = choice if isinstance(choice, str) else choice.value
            if not value or value != clean(value):
                report.error("bad_choices", (*path, "values", index), BLANK_CHOICE, label=label)
            else:
                report.once((*path, "values"), (*path, "values", index), value)
