"""Entries back to events, and to the JSON that the API and exports give."""

from collections.abc import Iterable
from typing import Any, get_args

import msgspec

from logs_app.models import Entry, Kind, Log
from logs_app.sealing import Sealer
from scenarios_app.catalogs import Pinned, load_pinned
from scenarist.dialog.runtime.events import Event
from scenarist.dialog.runtime.reply import entry_data
from scenarist.dialog.wording.personal import reveal

DECODER: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
CATEGORIES: dict[int, str] = {Kind[each.__struct_config__.tag].value: each.category for each in get_args(Event)}


def kinds_in(categories: Iterable[str]) -> list[int]:
    return [kind for kind, category in CATEGORIES.items() if category in categories]


def pinned_by(revision_id: int, other_revisions: str) -> Pinned:
    return load_pinned(revision_id, tuple(map(int, other_revisions.split(","))) if other_revisions else ())


def read_event(sealer: Sealer, blob: bytes | memoryview) -> Event:
    return DECODER.decode(sealer.open(blob, b"entry"))


def read_events(log: Log, entries: Iterable[Entry]) -> list[tuple[Entry, Event]]:
    """Raises Erased."""
    sealer = Sealer.of(log)
    return [(entry, read_event(sealer, entry.blob)) for entry in entries]


def entry_json(entry: Entry, event: Event) -> dict[str, Any]:
    """With its personal values in the clear, unless the event was masked first."""
    return {
        "number": entry.number,
        "turn": entry.turn,
        "category": event.category,
        "event": Kind(entry.kind).name,
        "session_name": event.session_name,
        "timestamp": entry.timestamp.isoformat(timespec="milliseconds"),
        "data": msgspec.json.decode(reveal(msgspec.json.encode(entry_data(event)).decode())),
    }
