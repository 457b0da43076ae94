"""Calendar arithmetic, on dates of which a part may be missing."""

import calendar
from datetime import date
from typing import NamedTuple


class Parts(NamedTuple):
    """A year below 100 is one whose century was left out."""

    year: int | None
    month: int | None
    day: int | None

    def iso(self) -> str:
        return f"{self.year:04}-{self.month:02}-{self.day:02}"

    def is_possible(self) -> bool:
        return 1 <= (self.month or 0) <= 12 and 1 <= (self.day or 0) <= 31


def exists(parts: Parts) -> bool:
    return parts.is_possible() and (parts.day or 0) <= calendar.monthrange(parts.year or 1, parts.month or 1)[1]


def weekday_of(iso: str) -> int | None:
    try:
        return date.fromisoformat(iso).weekday()
    except ValueError:
        return None


def add_months(start: date, months: int) -> date:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))


def latest(parts: Parts, today: date) -> Parts:
    """Such as "last June 3rd" and "this past 2nd"."""
    if parts.month:
        return parts._replace(year=today.year - (parts._replace(year=today.year).iso() >= today.isoformat()))
    month = add_months(today, -1 if (parts.day or 0) >= today.day else 0)
    return Parts(month.year, month.month, parts.day)
