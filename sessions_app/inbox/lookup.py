"""Find a session for the client that owns it."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from logs_app.encryption import Sealer
from sessions_app.inbox import statements
from sessions_app.inbox.database import database
from sessions_app.inbox.refusals import refusal


class Address(NamedTuple):
    """A session that the caller has been found to own."""

    uuid: UUID
    id: int
    wrapped_key: bytes
    revision_id: int

    def sealer(self) -> Sealer:
        return Sealer.unwrap(self.wrapped_key, self.revision_id)


@dataclass(slots=True)
class Found:
    """The session's columns in a row of `LOOK_UP`."""

    id: int
    wrapped_key: bytes | None
    revision_id: int
    status: str
    client: str
    done: int
    """The last turn that is finished."""
    wake_at: float | None
    last: int
    """The last turn that was accepted."""

    def address(self, uuid: UUID) -> Address:
        if self.wrapped_key is None:
            raise refusal("erased")
        return Address(uuid, self.id, self.wrapped_key, self.revision_id)


def owned(found: Found | None, client: str | None) -> Found:
    """No client means an operator or a timer, which may reach any session."""
    if found is None or client not in (None, found.client):
        raise refusal("not_found")
    return found


def find_session(uuid: UUID, client: str | None) -> tuple[Address, int, int]:
    """The session, its last finished turn and its last accepted one."""
    rows = database.read(statements.LOOK_UP, [(0, uuid.hex, None)])
    found = owned(next((Found(*session) for _position, *session, _number, _digest in rows), None), client)
    return found.address(uuid), found.done, found.last


def live_revision(kind: str, slug: str) -> int | None:
    """Of a "scenario" or an "assistant". Never cached: a publish is live at once."""
    return next((row[0] for row in database.run(statements.LIVE_REVISION[kind], slug)), None)
