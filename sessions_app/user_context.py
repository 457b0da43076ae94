"""Context values that an author asked to keep for a user across sessions."""

from typing import Any

import msgspec

from logs_app.encryption import hash_user_id
from scenarios_app.installation import keys
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import Event, ScenarioActivated, StatementUpdated
from scenarist.vault.keys import Key
from sessions_app.inbox.claim import Claim
from sessions_app.inbox.database import Row
from sessions_app.models import Remembered


def recall(catalog: Catalog, client: str, user_id: str | None) -> dict[str, Any]:
    if not user_id or not (names := _names(catalog)):
        return {}
    values = {}
    for kept in Remembered.objects.filter(user_hash=hash_user_id(user_id), client=client, name__in=names):
        key = keys().installation.unwrap(bytes(kept.wrapped_key))
        values[kept.name] = msgspec.json.decode(key.open(bytes(kept.value), b"remembered"))
    return {name: value for name, value in values.items() if value is not None}


def remember(claim: Claim, catalog: Catalog, events: list[Event]) -> list[Row]:
    """Rows for what the session was opened with, or what this turn changed."""
    if claim.user_hash is None or not (names := _names(catalog)):
        return []
    values: dict[str, Any] = {}
    defaults = catalog.root.document.context
    for event in events:
        if isinstance(event, ScenarioActivated) and event.context:
            # A default is kept as no value, so that the author can still change it.
            values |= {name: None if value == defaults.get(name) else value for name, value in event.context.items()}
        elif isinstance(event, StatementUpdated):
            values |= {field.removeprefix("context."): value for field, value in event.changes.items()}
    return [_row(claim, name, values[name]) for name in names if name in values]


def _names(catalog: Catalog) -> set[str]:
    return {name for compiled in (catalog.root, *catalog.scenarios.values()) for name in compiled.document.remember}


def _row(claim: Claim, name: str, value: Any) -> Row:
    key = Key()
    sealed = key.seal(msgspec.json.encode(value), b"remembered")
    return claim.user_hash, claim.client, name, claim.id, keys().installation.wrap(key), sealed
