"""An amount of one currency, counted in the slot's unit."""

from decimal import Decimal
from typing import TYPE_CHECKING

from scenarist.dialog.format.problems import Path
from scenarist.dialog.i18n import Language, Text, locale_of
from scenarist.dialog.slot_types.number import Number

if TYPE_CHECKING:
    from scenarist.dialog.checks.structure.report import Report

BAD_UNIT = Text("The unit of “{label}” is the amount that 1 stands for, such as 1 or 10000.")


class Money(Number):
    name, title, reader = "money", Text("Money"), "money"
    settings = ("min", "max", "currency", "unit", "period")
    usual_bounds = 0, None

    def currency(self, language: Language) -> str:
        return self.slot.currency or locale_of(language).currency

    @property
    def multiple(self) -> int:
        """The amount that 1 stands for."""
        return self.slot.unit if isinstance(self.slot.unit, int) else 1

    def show_number(self, number: int | float, language: Language) -> str:
        return locale_of(language).show_money(Decimal(str(number)) * self.multiple, self.currency(language))

    def hint(self, language: Language) -> str:
        per = f" per {self.slot.period}" if self.slot.period else ""
        return f"digits, in units of {self.multiple} {self.currency(language)}{per}"

    def decimals(self, language: Language) -> int:
        from babel.numbers import get_currency_precision

        return 0 if self.is_whole else get_currency_precision(self.currency(language))

    @property
    def is_whole(self) -> bool:
        return self.multiple > 1

    def check(self, report: "Report", path: Path, label: str) -> None:
        super().check(report, path, label)
        if isinstance(self.slot.unit, str):
            report.error("bad_unit", (*path, "unit"), BAD_UNIT, label=label)
