"""A turn and its events as JSON for clients."""

from copy import deepcopy
from functools import cache
from typing import Any

import msgspec

from scenarist.dialog.format.base import StoredValue
from scenarist.dialog.format.rich import UPLOADED
from scenarist.dialog.format.tests import Status
from scenarist.dialog.nlg.personal import reveal
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import Event, MessagePart, MessageReceived, MessageSent, StatementUpdated
from scenarist.dialog.runtime.rich.reply import rich_keys
from scenarist.dialog.runtime.state import State

ALWAYS_SHOWN: dict[str, Any] = {
    "intent": None, "dialog_act": None, "slots": {}, "refused": {}, "by": "rules", "options": {}, "cleared": [],
    "scenarios": [], "sure": True, "model": None, "given": [],
}  # fmt: skip
"""The keys of an understanding that 0.1.0 gave even when they were empty."""


class Reply(msgspec.Struct):
    """The API's turn, less what only a server knows: `session_id` and `revision`."""

    turn: int
    scenario: str | None
    assistant: str | None
    status: Status
    end_reason: str | None
    node: str | None
    asking: str | None
    messages: list[dict[str, Any]]
    slots: dict[str, StoredValue]
    context: dict[str, Any]
    language: str | None = None
    """Given only where there are translations."""


def describe_turn(catalog: Catalog, state: State, events: list[Event], pictures: str = UPLOADED) -> dict[str, Any]:
    """An uploaded picture's address is `pictures` and its name."""
    frame = state.shown
    reply = Reply(
        turn=state.turn,
        scenario=frame.scenario if frame else None if catalog.assistant else catalog.root.slug,
        assistant=catalog.assistant.slug if catalog.assistant else None,
        status=state.status,
        end_reason=state.end_reason,
        node=frame.node if frame else None,
        asking=frame.asking if frame else None,
        messages=[describe_message(event, catalog, pictures) for event in events if isinstance(event, MessageSent)],
        slots=frame.answers if frame else {},
        context={key: value for key, value in state.context.items() if value is not None},
    )
    turn = msgspec.structs.asdict(reply) | {"language": state.language or catalog.languages[0]}
    if len(catalog.languages) == 1:
        del turn["language"]
    return turn


def describe_message(event: MessageSent, catalog: Catalog | None = None, pictures: str = UPLOADED) -> dict[str, Any]:
    message = {
        part.key: value
        for field, part in message_parts(event.__class__)
        if (value := getattr(event, field.name)) or part.required
    } | rich_keys(event, catalog, pictures)
    return without_marks(message | {"from": "operator"} if event.kind == "operator" else message)


@cache
def message_parts(event_class: Any) -> list[tuple[msgspec.structs.FieldInfo, MessagePart]]:
    """Each field that is marked as a `MessagePart`, with its mark."""
    return [
        (field, mark)
        for field in msgspec.structs.fields(event_class)
        for mark in getattr(field.type, "__metadata__", ())
        if isinstance(mark, MessagePart)
    ]


def without_marks(data: dict[str, Any]) -> dict[str, Any]:
    """As plain JSON values, with the marks around personal values removed at any depth."""
    return msgspec.json.decode(reveal(msgspec.json.encode(data).decode()), type=dict)


def entry_data(event: Event) -> dict[str, Any]:
    """A log entry's `data`, with its marks still in place."""
    if isinstance(event, StatementUpdated):
        changes = event.changes
        short = {field: field.partition(".")[2] for field in changes}
        # A slot keeps the plain name when a context key shares it.
        return {f if f != f"slots.{n}" and f"slots.{n}" in changes else n: changes[f] for f, n in short.items()}
    data: dict[str, Any] = msgspec.to_builtins(event)
    del data["event"]
    if isinstance(event, MessageReceived):
        data["understanding"] = deepcopy(ALWAYS_SHOWN) | data["understanding"]
    return data
