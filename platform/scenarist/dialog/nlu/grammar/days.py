"""Calendar arithmetic, on dates of which a part may be missing."""

import calendar
from datetime import date, timedelta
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


class DateOffset(NamedTuple):
    """To the nearest such weekday, or else by months and days."""

    sign: int
    months: int = 0
    days: int = 1
    weekday: int | None = None

    def taken_from(self, iso: str) -> str:
        try:
            start = date.fromisoformat(iso)
            days = self.days if self.weekday is None else (self.sign * (self.weekday - start.weekday()) - 1) % 7 + 1
            return str(add_months(start, self.sign * self.months) + timedelta(self.sign * days))
        except (ValueError, OverflowError):
            return "0000-00-00"  # which validation refuses as no such date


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
