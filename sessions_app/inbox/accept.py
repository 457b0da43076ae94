"""Store an input as its session's next numbered turn. Once this returns, it cannot be lost."""

import time
from operator import itemgetter
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import IntegrityError, InterfaceError, OperationalError

from logs_app.chain import first_head
from logs_app.encryption import Sealer, hash_user_id
from scenarios_app.api.errors import Refused
from scenarios_app.installation import keys
from scenarist.dialog.runtime.inputs import Message, TimerDue
from scenarist.dialog.runtime.state import State
from scenarist.vault.keys import Key
from sessions_app.inbox import statements
from sessions_app.inbox.backlog import Backlog
from sessions_app.inbox.batches import Batcher
from sessions_app.inbox.database import Row, database
from sessions_app.inbox.lookup import Address, Found, owned
from sessions_app.inbox.payload import Payload
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.wakeups import wake

MAX_COLLISIONS = 20


class Opening(NamedTuple):
    revision_id: int
    other_revisions: tuple[int, ...]
    state: State
    user_id: str | None


class Arrival(NamedTuple):
    session: UUID
    client: str | None
    payload: Payload
    idempotency_key: bytes | None = None
    request_digest: bytes | None = None
    opening: Opening | None = None


class Accepted(NamedTuple):
    address: Address
    number: int
    is_repeat: bool


class _Batch:
    def __init__(self, arrivals: list[Arrival]) -> None:
        self.now = time.time()
        self.sessions: dict[UUID, Found] = {}
        self.earlier: dict[tuple[UUID, bytes | None], tuple[int, bytes | None]] = {}
        self.first_id = int(self.now * 1_000_000)
        self.logs: list[Row] = []
        self.opened: list[Row] = []
        self.turns: list[Row] = []
        # A session with a random id cannot exist yet.
        wanted = [
            (i, a.session.hex, a.idempotency_key) for i, a in enumerate(arrivals) if a.idempotency_key or not a.opening
        ]
        for position, *found, number, digest in database.read(statements.LOOK_UP, wanted):
            arrival = arrivals[position]
            self.sessions.setdefault(arrival.session, Found(*found))
            if number is not None:
                self.earlier[arrival.session, arrival.idempotency_key] = number, digest

    def add(self, arrival: Arrival) -> Accepted:
        found = self.sessions.get(arrival.session)
        if found is None and arrival.opening and arrival.client:
            place = backlog.admit(arrival.client, 0, self.now)
            return self._number(self._open(arrival.session, arrival.client, arrival.opening), arrival, place)
        found = owned(found, arrival.client)
        address = found.address(arrival.session)
        if earlier := self.earlier.get((arrival.session, arrival.idempotency_key)):
            if earlier[1] != arrival.request_digest:
                raise refusal("idempotency_key_reused")
            return Accepted(address, earlier[0], is_repeat=True)
        if found.status in ("completed", "ended"):
            raise refusal("session_over")
        if isinstance(arrival.payload.input, TimerDue):
            # A waiting turn may move the conversation on, and is the timer's own turn if it has already fired.
            if found.last > found.done or found.wake_at is None or found.wake_at > self.now:
                raise refusal("not_due")
            return self._number(found, arrival, self.now)
        return self._number(found, arrival, backlog.admit(found.client, found.last - found.done, self.now))

    def write(self) -> None:
        # In one order, so that two processes collide and do not deadlock.
        logs, turns = sorted(self.logs, key=itemgetter(1)), sorted(self.turns, key=itemgetter(0, 1))
        database.write(
            {statements.INSERT_LOGS: logs, statements.INSERT_SESSIONS: self.opened, statements.INSERT_TURNS: turns}
        )

    def _open(self, uuid: UUID, client: str, opening: Opening) -> Found:
        # The id is chosen here, so that all three rows go in one trip. It rises with time, as indexes like.
        log_id, revision_id, user_id = self.first_id + len(self.logs), opening.revision_id, opening.user_id
        sealer, others = Sealer(Key(), revision_id), ",".join(map(str, opening.other_revisions))
        wrapped, head = keys().installation.wrap(sealer.key), first_head(uuid.bytes, revision_id)
        user = (hash_user_id(user_id), sealer.seal(user_id.encode(), b"user")) if user_id else (None, None)
        state = sealer.seal(msgspec.json.encode(opening.state), b"state")
        self.logs.append((log_id, uuid.hex, revision_id, others, wrapped, *user, head, int(self.now * 1000)))
        self.opened.append((log_id, client, state))
        self.sessions[uuid] = Found(log_id, wrapped, revision_id, "active", client, 0, None, 0)
        return self.sessions[uuid]

    def _number(self, found: Found, arrival: Arrival, place: float) -> Accepted:
        if isinstance(message := arrival.payload.input, Message):
            message.seen_turn = found.done if message.seen_turn is None else message.seen_turn
        address, key = found.address(arrival.session), arrival.idempotency_key
        sealed = address.sealer().seal(msgspec.json.encode(arrival.payload), b"input")
        found.last += 1
        self.turns.append((found.id, found.last, self.now, place, key, arrival.request_digest, sealed))
        if key:
            self.earlier[arrival.session, key] = found.last, arrival.request_digest
        return Accepted(address, found.last, is_repeat=False)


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
        return added
    raise Refused(503, "overloaded", "The session is too busy. This turn was not stored.", retry_after=1)


def _add(batch: _Batch, arrival: Arrival) -> Accepted | Exception:
    """One arrival's fault is not the others'."""
    try:
        return batch.add(arrival)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        return error


backlog = Backlog()
accept = Batcher(accept_all)
