"""Slots: the values that a scenario collects."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from scenarist.dialog.format.base import Name, Part
from scenarist.dialog.format.fields import Template, Translatable, titled
from scenarist.dialog.format.roles import ROLES
from scenarist.dialog.slot_types import SLOT_TYPES
from scenarist.dialog.slot_types.base import SlotType
from scenarist.dialog.slot_types.duration import DurationUnit

if TYPE_CHECKING:
    ValueType = str
    RoleName = str
else:
    ValueType = Literal[tuple(SLOT_TYPES)]
    RoleName = Literal[tuple(ROLES)]


class Choice(Part):
    value: str = titled("Value", min_length=1)
    label: Translatable = titled("Label", "")
    synonyms: list[str] = titled("Other words for it", [])


class Slot(Part):
    label: Translatable = titled("Label", "")
    description: str = titled("Description", "")
    value_type: ValueType = titled("Kind of value", "text")
    question: Template = titled("Question", "")
    """By default the question is made from the label."""
    synonyms: list[str] = titled("Other words for it", [])
    """Other words by which people name this slot, such as "salary" for an income."""
    role: RoleName | None = titled("Role", None)
    """What the slot is for, such as a party size. By default it is suggested from the label."""
    required: bool = titled("Required", True)
    sensitive: bool = titled("Personal", False)
    min: int | float | str | None = titled("At least", None)
    """A number, a date, "today" or a time. For text, a length."""
    max: int | float | str | None = titled("At most", None)
    pattern: str | None = titled("Pattern", None)
    """RE2, matched against the whole value."""
    currency: Annotated[str, Field(pattern=r"^[A-Z]{3}$")] | None = titled("Currency", None)
    """ISO 4217. By default that of the language: KRW in Korean and USD in English."""
    unit: Annotated[int, Field(ge=1)] | DurationUnit | None = titled("Unit", None)
    """For money, what 1 stands for (default 1). For a duration, its unit (default days)."""
    period: Literal["month", "year"] | None = titled("Per", None)
    """For money, the span that the amount covers."""
    region: Annotated[str, Field(pattern=r"^[A-Z]{2}$")] | None = titled("Country", None)
    """For a phone, the country of numbers with no "+". By default KR in Korean and US in English."""
    values: list[str | Choice] = titled("Choices", [])
    values_from: Name | None = titled("Choices come from", None)
    """A context key that holds the choices."""

    @property
    def type(self) -> SlotType:
        return SLOT_TYPES[self.value_type](self)

    def choices(self, context: Mapping[str, Any]) -> list[Choice]:
        if self.values_from is None:
            return [Choice(value=each) if isinstance(each, str) else each for each in self.values if each]
        listed = context.get(self.values_from)
        return [choice for each in listed if (choice := _listed_choice(each))] if isinstance(listed, list) else []


def _listed_choice(listed: object) -> Choice | None:
    """Callers and webhooks send what they have, so other keys are ignored."""
    given = listed if isinstance(listed, dict) else {"value": listed}
    value, synonyms = given.get("value"), given.get("synonyms")
    if not isinstance(value, str | int | float) or value == "":
        return None
    words = list(map(str, synonyms)) if isinstance(synonyms, list) else []
    return Choice(value=str(value), label=str(given.get("label") or ""), synonyms=words)
