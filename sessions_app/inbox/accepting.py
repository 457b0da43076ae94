"""Store an input as its session's next numbered turn. Once this returns, it cannot be lost."""

import time
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import IntegrityError, InterfaceError, OperationalError

from logs_app.chain import Chain
from logs_app.sealing import Sealer, hash_user_id
from scenarios_app.api.errors import Refused
from scenarios_app.installation import keys
from scenarist.dialog.runtime.inputs import Message, TimerDue
from scenarist.dialog.runtime.state import State
from scenarist.vault.keys import Key
from sessions_app.inbox import statements
from sessions_app.inbox.backlog import Backlog
from sessions_app.inbox.batching import Batcher
from sessions_app.inbox.database import Row, database
from sessions_app.inbox.payload import Payload
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.waking import wake

MAX_COLLISIONS = 20


class Opening(NamedTuple):
    revision_id: int
    other_revisions: tuple[int, ...]
    state: State
    user_id: str | None


class Arrival(NamedTuple):
    session: UUID
    client: str | None
    """None for operators and timers, which may reach any session."""
    payload: Payload
    idempotency_key: bytes | None = None
    request_digest: bytes | None = None
    opening: Opening | None = None


class Address(NamedTuple):
    """A session that the caller has been found to own."""

    uuid: UUID
    id: int
    wrapped_key: bytes
    revision_id: int

    def sealer(self) -> Sealer:
        return Sealer.unwrap(self.wrapped_key, self.revision_id)


class Accepted(NamedTuple):
    address: Address
    number: int
    is_repeat: bool


@dataclass(slots=True)
class _Found:
    id: int
    wrapped_key: bytes | None
    revision_id: int
    status: str
    client: str
    done: int
    wake_at: float | None
    last: int


class _Batch:
    def __init__(self, arrivals: list[Arrival]) -> None:
        self.now = time.time()
        self.sessions: dict[UUID, _Found] = {}
        self.earlier: dict[tuple[UUID, bytes | None], tuple[int, bytes | None]] = {}
        self.opened: dict[bytes, tuple[_Found, Row, bytes]] = {}
        self.turns: list[tuple[_Found, Row]] = []
        # A session with a random id cannot exist yet.
        wanted = [
            (i, a.session.hex, a.idempotency_key) for i, a in enumerate(arrivals) if a.idempotency_key or not a.opening
        ]
        for position, *found, number, digest in database.run_given(statements.LOOK_UP, wanted):
            arrival = arrivals[position]
            self.sessions.setdefault(arrival.session, _Found(*found))
            if number is not None:
                self.earlier[arrival.session, arrival.idempotency_key] = number, digest

    def add(self, arrival: Arrival) -> tuple[_Found, int, bool]:
        found = self.sessions.get(arrival.session)
        if found is None and arrival.opening and arrival.client:
            place = backlog.admit(arrival.client, 0, self.now)
            return self._number(self._open(arrival.session, arrival.client, arrival.opening), arrival, place)
        if found is None or arrival.client not in (None, found.client):
            raise refusal("not_found")
        if found.wrapped_key is None:
            raise refusal("erased")
        if earlier := self.earlier.get((arrival.session, arrival.idempotency_key)):
            if earlier[1] != arrival.request_digest:
                raise refusal("idempotency_key_reused")
            return found, earlier[0], True
        if found.status in ("completed", "ended"):
            raise refusal("session_over")
        if isinstance(arrival.payload.input, TimerDue):
            # A waiting turn may move the conversation on, and is the timer's own turn if it has already fired.
            if found.last > found.done or found.wake_at is None or found.wake_at > self.now:
                raise refusal("not_due")
            return self._number(found, arrival, self.now)
        return self._number(found, arrival, backlog.admit(found.client, found.last - found.done, self.now))

    def write(self) -> None:
        if not self.opened:
            return self._write_turns()
        with database.transaction():
            for seal, log_id in database.run_given(statements.INSERT_LOGS, [row for _, row, _ in self.opened.values()]):
                self.opened[seal][0].id = log_id
            database.run_given(
                statements.INSERT_SESSIONS, [(s.id, s.client, state) for s, _, state in self.opened.values()]
            )
            return self._write_turns()

    def _write_turns(self) -> None:
        # In one order, so that two processes collide and do not deadlock.
        rows = sorted(((found.id, *row) for found, row in self.turns), key=lambda row: row[:2])
        database.run_given(statements.INSERT_TURNS, rows)

    def _open(self, uuid: UUID, client: str, opening: Opening) -> _Found:
        sealer, user_id, seal = Sealer(Key(), opening.revision_id), opening.user_id, Chain(uuid.bytes).seal()
        wrapped = keys().installation.wrap(sealer.key)
        user = (hash_user_id(user_id), sealer.seal(user_id.encode(), b"user")) if user_id else (None, None)
        others = ",".join(map(str, opening.other_revisions))
        self.sessions[uuid] = found = _Found(0, wrapped, opening.revision_id, "active", client, 0, None, 0)
        log = (uuid.hex, opening.revision_id, others, wrapped, *user, seal, b"", int(self.now * 1000))
        self.opened[seal] = found, log, sealer.seal(msgspec.json.encode(opening.state), b"state")
        return found

    def _number(self, found: _Found, arrival: Arrival, place: float) -> tuple[_Found, int, bool]:
        if isinstance(message := arrival.payload.input, Message) and message.seen_turn is None:
            message.seen_turn = found.done
        sealed = Sealer.unwrap(found.wrapped_key, found.revision_id).seal(
            msgspec.json.encode(arrival.payload), b"input"
        )
        found.last += 1
        self.turns.append(
            (found, (found.last, self.now, place, arrival.idempotency_key, arrival.request_digest, sealed))
        )
        if arrival.idempotency_key:
            self.earlier[arrival.session, arrival.idempotency_key] = found.last, arrival.request_digest
        return found, found.last, False


def accept_all(arrivals: list[Arrival]) -> list[Accepted | Exception]:
    for _ in range(MAX_COLLISIONS):
        batch = _Batch(arrivals)
        added = [_add(batch, arrival) for arrival in arrivals]
        try:
            batch.write()
        except IntegrityError:
            continue  # another process took a turn's number or its idempotency key, so look again
        if batch.turns:
            wake("quick")
        return [
            each if isinstance(each, Exception) else _accepted(a, *each)
            for a, each in zip(arrivals, added, strict=True)
        ]
    raise Refused(503, "overloaded", "The session is too busy. This turn was not stored.", 1)


def _add(batch: _Batch, arrival: Arrival) -> tuple[_Found, int, bool] | Exception:
    """One arrival's fault is not the others'."""
    try:
        return batch.add(arrival)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        return error


def _accepted(arrival: Arrival, found: _Found, number: int, is_repeat: bool) -> Accepted:
    return Accepted(Address(arrival.session, found.id, found.wrapped_key or b"", found.revision_id), number, is_repeat)


def live_revision(kind: str, slug: str) -> int | None:
    """Of a "scenario" or an "assistant". Never cached: a publish is live at once."""
    return next((row[0] for row in database.run(statements.LIVE_REVISION[kind], slug)), None)


def find_session(uuid: UUID, client: str | None) -> tuple[Address, int, int]:
    """The session, its last finished turn and its last accepted one."""
    rows = database.run_given(statements.LOOK_UP, [(0, uuid.hex, None)])
    found = _Found(*rows[0][1:-2]) if rows else None
    if found is None or client not in (None, found.client):
        raise refusal("not_found")
    if found.wrapped_key is None:
        raise refusal("erased")
    return Address(uuid, found.id, found.wrapped_key, found.revision_id), found.done, found.last


backlog = Backlog()
accept = Batcher(accept_all)
