"""Days of the Korean lunar calendar."""

from collections.abc import Callable
from datetime import date
from functools import cache

from korean_lunar_calendar import KoreanLunarCalendar


def lunar(month: int, day: int) -> Callable[[int], date | None]:
    """Its date in a year, if the library's tables reach that far."""

    def in_year(year: int) -> date | None:
        calendar = KoreanLunarCalendar()
        is_known = calendar.setLunarDate(year, month, day, False)
        return date(calendar.solarYear, calendar.solarMonth, calendar.solarDay) if is_known else None

    return cache(in_year)
