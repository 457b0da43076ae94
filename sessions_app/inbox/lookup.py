"""Find a session for the client that owns it."""

from dataclasses import dataclass
from uuid import UUID

from logs_app.encryption import Sealer
from sessions_app.inbox import sql
from sessions_app.inbox.database import database
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.threads import Batcher


@dataclass(slots=True)
class SessionRow:
    """A session's columns, as `LOOK_UP` reads them."""

    uuid: UUID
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

    def sealer(self) -> Sealer:
        return Sealer.unwrap(self.wrapped_key, self.revision_id)


def check_access(session: SessionRow | None, client: str | None) -> SessionRow:
    """Raises Refused if it is missing, erased or another client's. Operators and timers pass no client."""
    if session is None or client not in (None, session.client):
        raise refusal("not_found")
    if session.wrapped_key is None:
        raise refusal("erased")
    return session


def _look_up_all(uuids: list[UUID]) -> list[SessionRow | None]:
    rows = database.read(sql.LOOK_UP, [(position, uuid.hex, None) for position, uuid in enumerate(uuids)])
    found = {position: SessionRow(uuids[position], *row) for position, *row, _number, _digest in rows}
    return [found.get(position) for position in range(len(uuids))]


def _live_revisions(wanted: list[tuple[str, str]]) -> list[int | None]:
    rows = {(kind, slug): database.run(sql.LIVE_REVISION[kind], slug) for kind, slug in set(wanted)}
    return [rows[each][0][0] if rows[each] else None for each in wanted]


_look_up, _live_revision = Batcher(_look_up_all), Batcher(_live_revisions)


async def find_session(uuid: UUID, client: str | None) -> SessionRow:
    return check_access(await _look_up(uuid), client)


async def live_revision(kind: str, slug: str) -> int | None:
    """Of a "scenario" or an "assistant". Never cached: a publish is live at once."""
    return await _live_revision((kind, slug))
