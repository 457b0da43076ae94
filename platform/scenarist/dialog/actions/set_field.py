"""Write a slot or a context key."""

from datetime import date
from typing import TYPE_CHECKING, Literal

from pydantic import JsonValue

from scenarist.dialog.actions.base import BaseAction, ValueSource
from scenarist.dialog.format.fields import Expression, OutputField, titled
from scenarist.dialog.format.operators import is_empty
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.suggestions import shorten
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.i18n import Text
from scenarist.dialog.nlg.display import show
from scenarist.dialog.nlg.templates import compile_expression

if TYPE_CHECKING:
    from scenarist.dialog.checks.structure.report import Report
    from scenarist.dialog.runtime.actions import ActionContext

REFUSED = Text("“{label}” cannot hold “{value}”. Give a value of its type, within its limits.")


class Set(BaseAction):
    title, icon = Text("Store a value"), "edit_note"

    type: Literal["set"]
    field: OutputField = titled("Stores in")
    value: JsonValue = titled("Value", None)
    """With neither a value nor an expression, the field is cleared."""
    expression: Expression | None = titled("Formula", None)

    @property
    def writes(self) -> dict[str, ValueSource]:
        return {self.field: ValueSource((self.value,)) if self.expression is None else ValueSource((), self.expression)}

    def run(self, context: "ActionContext") -> None:
        scope = context.step.scope
        failures = len(scope.failures)
        value = self.value if self.expression is None else compile_expression(self.expression).evaluate(scope)
        if why := ", ".join(scope.failures[failures:]) or context.store(self.field, value):
            context.log_not_run(context.not_stored(self.field, why))
        elif (shown := context.quote(self.field)) is None:
            context.log(Text("{label} is cleared."), label=context.label(self.field))
        else:
            context.log(Text("{label} is set to {value}."), label=context.label(self.field), value=shown)

    def check(self, report: "Report", path: Path) -> None:
        if self.expression is not None and self.value is not None:
            report.error("bad_action", path, Text("Give a value or an expression, not both."))
        name = self.field.removeprefix("slots.")
        slot = report.sound_slots.get(name) if self.field.startswith("slots.") else None
        if slot is None or is_empty(self.value) or slot.values_from:
            return
        # "today" is not known yet, so it refuses nothing here.
        open_ended = slot.model_copy(update={key: None for key in ("min", "max") if getattr(slot, key) == "today"})
        if isinstance(open_ended.type.validate(self.value, report.document.language, date.min, {}), Refusal):
            label, value = slot.label or name.replace("_", " "), shorten(show(self.value))
            report.error("bad_value", (*path, "value"), REFUSED, can_run=True, label=label, value=value)
