"""Keyset pagination by id, so that the thousandth page costs as little as the first and new rows shift nothing."""

from typing import Generic, NamedTuple, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

M = TypeVar("M", bound=Model)

PER_PAGE = 50


class KeysetPage(NamedTuple, Generic[M]):
    rows: list[M]
    older: int | None
    """What to pass as `before` for the next page."""
    is_first: bool


def newest_first(rows: QuerySet[M], request: HttpRequest) -> KeysetPage[M]:
    before = number_in(request, "before")
    found = list((rows.filter(pk__lt=before) if before else rows).order_by("-pk")[: PER_PAGE + 1])
    return KeysetPage(found[:PER_PAGE], found[-2].pk if len(found) > PER_PAGE else None, not before)


def number_in(request: HttpRequest, name: str) -> int:
    """0 if the query has none."""
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 19 else 0
