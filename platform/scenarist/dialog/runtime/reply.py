"""A turn and its events as the outside sees them."""

from typing import Any

import msgspec

from scenarist.dialog.nlg.personal import reveal
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import Button, Event, MessageSent, StatementUpdated
from scenarist.dialog.runtime.state import State


def describe_turn(catalog: Catalog, state: State, events: list[Event]) -> dict[str, Any]:
    """The API's turn, less what only a server knows: `session_id` and `revision`."""
    frame = state.shown
    return {
        "turn": state.turn,
        "scenario": frame.scenario if frame else None if catalog.assistant else catalog.root.slug,
        "assistant": catalog.assistant.slug if catalog.assistant else None,
        "status": state.status,
        "end_reason": state.end_reason,
        "node": frame.node if frame else None,
        "asking": frame.asking if frame else None,
        "messages": [_message(event) for event in events if type(event) is MessageSent],
        "slots": frame.answers if frame else {},
        "context": {key: value for key, value in state.context.items() if value is not None},
    }


def entry_data(event: Event) -> dict[str, Any]:
    """A log entry's `data`, with its marks still in place."""
    if isinstance(event, StatementUpdated):
        changes = event.changes
        short = {field: field.partition(".")[2] for field in changes}
        # A slot keeps the plain name when a context key shares it.
        return {f if f != f"slots.{n}" and f"slots.{n}" in changes else n: changes[f] for f, n in short.items()}
    data: dict[str, Any] = msgspec.to_builtins(event)
    del data["event"]
    return data


def _message(event: MessageSent) -> dict[str, Any]:
    message = {"text": reveal(event.message), "buttons": [_button(button) for button in event.buttons]}
    return message | {"from": "operator"} if event.kind == "operator" else message


def _button(button: Button) -> dict[str, Any]:
    return {"label": reveal(button.label)} | ({"slots": button.slots} if button.slots else {"text": button.text})
