"""Entries back to events, and to the JSON that the API and exports give."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, get_args

import msgspec

from logs_app.encryption import Erased, Sealer, user_id_of
from logs_app.masking import mask_event
from logs_app.models import Entry, Kind, Log
from scenarios_app.catalogs import Loaded, Pinned, load_pinned
from scenarist.dialog.nlg.personal import MASK
from scenarist.dialog.runtime.events import Event
from scenarist.dialog.runtime.reply import entry_data, without_marks
from scenarist.vault.keys import CannotOpen

DECODER: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
CATEGORIES: dict[int, str] = {Kind[each.__struct_config__.tag].value: each.category for each in get_args(Event)}


def kinds_in(category: str) -> list[int]:
    return [kind for kind, each in CATEGORIES.items() if each == category]


def pinned_by(revision_id: int, other_revisions: str) -> Pinned:
    return load_pinned(revision_id, ids_in(other_revisions))


def ids_in(other_revisions: str) -> tuple[int, ...]:
    return tuple(map(int, other_revisions.split(","))) if other_revisions else ()


def read_event(sealer: Sealer, blob: bytes | memoryview) -> Event:
    return DECODER.decode(sealer.open(blob, b"entry"))


def read_events(log: Log, entries: Iterable[Entry]) -> list[tuple[Entry, Event]]:
    """Raises Erased."""
    sealer = Sealer.of(log)
    return [(entry, read_event(sealer, entry.blob)) for entry in entries]


def entry_json(entry: Entry, event: Event) -> dict[str, Any]:
    """With its personal values in the clear, unless the event was masked first."""
    data = without_marks(entry_data(event))
    return plain_json(entry, event.session_name) | {"category": event.category, "data": data}


def plain_json(entry: Entry, session_name: str) -> dict[str, Any]:
    """The part of an entry's JSON that needs no key. An entry that was tampered with may have any kind, or no time."""
    return {
        "number": entry.number,
        "turn": entry.turn,
        "category": CATEGORIES.get(entry.kind),
        "event": Kind(entry.kind).name if entry.kind in CATEGORIES else None,
        "session_name": session_name,
        "timestamp": entry.timestamp and entry.timestamp.isoformat(timespec="milliseconds"),
    }


class EventReader:
    """One session's events as a page or an export may show them: masked, unless the viewer has revealed them."""

    def __init__(self, log: Log, revealed: bool = False) -> None:
        self.log, self.revealed = log, revealed
        self.pinned = pinned_by(log.revision_id, log.other_revisions)
        self._sealer = None
        with suppress(Erased, CannotOpen):
            self._sealer = Sealer.of(log)

    def event(self, blob: object) -> Event | None:
        """None if the session was erased, or the entry was altered."""
        if self._sealer is None or not isinstance(blob, bytes | memoryview):
            return None
        try:
            event = read_event(self._sealer, blob)
        except CannotOpen:
            return None
        return event if self.revealed else mask_event(event, self.pinned.catalog)

    @property
    def user_id(self) -> str | None:
        if self._sealer is None or not self.log.sealed_user_id:
            return None
        return user_id_of(self.log) if self.revealed else MASK

    def revision(self, revision_id: int) -> Loaded:
        """By an entry's plain column, which can be read after an erasure too."""
        return next((each for each in self.pinned.scenarios.values() if each.id == revision_id), self.pinned.root)
