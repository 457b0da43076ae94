"""What the studio and publishing ask of messengers. `sessions_app` has those, and fills these in when Django starts."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django_stubs_ext import StrOrPromise

from scenarios_app.drafts import AnyDocument
from scenarist.dialog.format.problems import Problem
from scenarist.dialog.i18n import Language

Json = dict[str, Any]


class MessengerPreview(NamedTuple):
    label: StrOrPromise
    show: Callable[[list[Json], Language, Language], list[Json]]
    """From a turn's messages, their language and the author's, to the test chat's items."""


previews: dict[str, MessengerPreview] = {}
advisers: list[Callable[[AnyDocument, Language], list[Problem]]] = []


def as_on(messenger: str, items: list[Json], spoken: Language, language: Language) -> list[Json]:
    """A turn of the test chat. A messenger may join bubbles, so they all come where the last one was."""
    said = [index for index, each in enumerate(items) if each["kind"] == "bot"]
    if messenger not in previews or not said:
        return items
    shown = previews[messenger].show([items[index] for index in said], spoken, language)
    return [*(each for each in items[: said[-1]] if each["kind"] != "bot"), *shown, *items[said[-1] + 1 :]]
