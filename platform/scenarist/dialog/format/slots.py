"""Slots: the values that a scenario collects."""

from typing import Annotated, Literal

from pydantic import Field

from scenarist.dialog.format.base import Name, Part

ValueType = Literal[
    "text", "person_name", "address", "postal_code", "phone", "email",
    "integer", "number", "money", "duration", "date", "time", "yes_no", "enum",
]  # fmt: skip
DurationUnit = Literal["seconds", "minutes", "hours", "days", "weeks", "months", "years"]

FREE_TEXT_TYPES = frozenset({"text", "person_name", "address"})
NUMERIC_TYPES = frozenset({"integer", "number", "money", "duration"})


class Choice(Part):
    value: str = Field(min_length=1)
    label: str = ""
    synonyms: list[str] = []


class Slot(Part):
    label: str = ""
    description: str = ""
    value_type: ValueType = "text"
    question: str = ""
    """A template. By default the question is made from the label."""
    synonyms: list[str] = []
    """Other words by which people name this slot, such as "salary" for an income."""
    required: bool = True
    sensitive: bool = False
    min: int | float | str | None = None
    """A number, a date, "today" or a time. For text, a length."""
    max: int | float | str | None = None
    pattern: str | None = None
    """RE2, matched against the whole value."""
    currency: Annotated[str, Field(pattern=r"^[A-Z]{3}$")] | None = None
    """ISO 4217. By default KRW in Korean and USD in English."""
    unit: Annotated[int, Field(ge=1)] | DurationUnit | None = None
    """For money, what 1 stands for (default 1). For a duration, its unit (default days)."""
    period: Literal["month", "year"] | None = None
    """For money, the span that the amount covers."""
    region: Annotated[str, Field(pattern=r"^[A-Z]{2}$")] | None = None
    """For a phone, the country of numbers with no "+". By default KR in Korean and US in English."""
    values: list[str | Choice] = []
    values_from: Name | None = None
    """A context key that holds the choices."""

    @property
    def money_unit(self) -> int:
        return self.unit if isinstance(self.unit, int) else 1

    @property
    def duration_unit(self) -> DurationUnit:
        return self.unit if isinstance(self.unit, str) else "days"

    @property
    def is_whole(self) -> bool:
        """Whether the stored value is always a whole number."""
        return self.value_type in ("integer", "duration") or (self.value_type == "money" and self.money_unit > 1)
