"""Send to a user's open session with a bot, or to a new one. `users/messages/` and the messengers come through here."""

from collections.abc import Awaitable, Callable, Sequence
from enum import Enum
from typing import Any, Final, NamedTuple
from uuid import UUID, uuid4

import msgspec
from msgspec.structs import replace

from logs_app.encryption import hash_user_id
from logs_app.models import RUNNING, Log
from scenarios_app.api.errors import Refused
from scenarios_app.installation import keys
from scenarist.dialog.runtime.inputs import Message
from sessions_app.channels.buttons import Press, button_message, last_reminder
from sessions_app.chat import aleave, hash_request, send_turn, session_start
from sessions_app.inbox.accept import IncomingTurn
from sessions_app.inbox.lookup import SessionRow, find_session, live_revision
from sessions_app.inbox.payload import Payload
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.threads import Threads, from_cache
from sessions_app.inbox.users import UserQuery, UserSessionRow, find_user_sessions, propose_session
from sessions_app.inbox.wait import MAX_WAIT, stored_reply
from sessions_app.outbox.rows import line_of

MAX_TRIES = 50  # each is a session that ended or was opened while this message was on its way

_threads = Threads(2, "users")


class Command(Enum):
    RESTART = "restart"


RESTART: Final = Command.RESTART
"""Leave the open session, and open a new one with no message."""
Attachment = Callable[[SessionRow], Awaitable[Message]]
"""Stores a file in the session, and returns the message that names it. It is not called for a repeat."""
Given = Message | Press | Attachment | Command | None
"""None only opens a session, and gives the first turn of one that is open."""


class Party(NamedTuple):
    """One user, of one client, with one bot."""

    client: str
    kind: str
    """Of the bot: "scenario" or "assistant"."""
    slug: str
    user_id: str

    @property
    def is_application(self) -> bool:
        return self.client.startswith("key:")

    def query(self, idempotency_key: bytes | None = None) -> UserQuery:
        # An application gets its replies in the response, so the outbox does not tell what its user has seen.
        line = None if self.is_application else line_of(self.client, hash_user_id(self.user_id))
        return UserQuery(keys().hash(b"party", msgspec.json.encode(self)), idempotency_key, line)


class UserSendResult(NamedTuple):
    session: UUID
    number: int
    reply: bytes | None
    """The turn's JSON, or None while it is queued."""
    has_unsent: bool
    """Whether the outbox held earlier turns for this user of a messenger."""


class Opening(NamedTuple):
    """How a session starts, if the message opens one. See `chat.session_start`."""

    context: dict[str, Any] | None = None
    language: str | None = None
    preferred: Sequence[str] = ()


USUAL_OPENING = Opening()


async def send_as_user(
    party: Party,
    given: Given,
    idempotency_key: str | None = None,
    wait: float = MAX_WAIT,
    opening: Opening = USUAL_OPENING,
) -> UserSendResult:
    """A repeat gives its earlier turn, even in a session that has ended since. Raises Refused."""

    def hashes() -> tuple[UserQuery, bytes | None]:
        # A messenger's id stands for its message, which cannot differ.
        key, digest = hash_request(idempotency_key, party, (given, opening) if party.is_application else ())
        return party.query(key), digest

    query, digest = await from_cache(hashes)
    for _ in range(MAX_TRIES):
        rows = await find_user_sessions(query)
        latest = rows[0] if rows else None
        if earlier := next((row for row in rows if row.earlier_turn), None):
            turn = IncomingTurn(earlier.session, party.client, Payload(None))  # `accept` knows it by its key
        elif isinstance(given, Press) and latest and latest.is_over and latest.session == given.session:
            given = await _parting_words(party, given)
            continue
        elif isinstance(given, Press):
            turn = await _pressed(party, given, latest)
        elif latest is None or latest.is_over or (given is RESTART and latest.status):
            await _move_on(party, query, latest)
            given = None if given is RESTART else given
            continue
        elif callable(given) and latest.status is None:
            await send_as_user(party, None, wait=0, opening=opening)  # a file is kept under its session's key
            continue
        else:
            turn = await _turn_in(latest, party, given, opening)
        try:
            sent = await send_turn(turn._replace(idempotency_key=query.idempotency_key, request_digest=digest), wait)
        except Refused as refused:
            if refused.code != "session_over":
                raise
        else:
            return UserSendResult(*sent, rows[0].first_unsent is not None)
    raise Refused(503, "overloaded", "The user is too busy. This message was not stored.", retry_after=1)


async def latest_session(party: Party) -> UserSessionRow | None:
    return next(iter(await find_user_sessions(await from_cache(party.query))), None)


async def _turn_in(
    latest: UserSessionRow, party: Party, given: Message | Attachment | Command | None, opening: Opening
) -> IncomingTurn:
    if callable(given):
        given = await given(await find_session(latest.session, party.client))
    message = replace(given, seen_turn=_last_seen(latest)) if isinstance(given, Message) else None
    start = None
    if latest.status is None:
        context, language, preferred = opening
        revision_id = await _live_revision(party)
        start = await from_cache(session_start, party.client, revision_id, context, party.user_id, language, preferred)
    return IncomingTurn(latest.session, party.client, Payload(message), opening=start, may_exist=True)


def _last_seen(latest: UserSessionRow) -> int | None:
    """So that a "yes" never answers a question that is still in the outbox, or in a session that is just opening."""
    if latest.status is None:
        return 0
    return None if latest.first_unsent is None else max(0, latest.first_unsent - 1)


async def _pressed(party: Party, press: Press, latest: UserSessionRow | None) -> IncomingTurn:
    if latest is None or latest.session != press.session or latest.status not in RUNNING:
        raise refusal("stale")
    session = await find_session(press.session, party.client)
    message = replace(await button_message(session, press.turn, press.button), seen_turn=press.turn)
    return IncomingTurn(press.session, party.client, Payload(message, await last_reminder(session, press.turn)))


async def _parting_words(party: Party, press: Press) -> Message:
    """A button under a session's last message starts the next session, like its words typed."""
    session = await find_session(press.session, party.client)
    message = await button_message(session, press.turn, press.button)
    if message.slots or msgspec.json.decode(await stored_reply(session, press.turn) or b"")["status"] in RUNNING:
        raise refusal("stale")
    return message


async def _move_on(party: Party, query: UserQuery, latest: UserSessionRow | None) -> None:
    """Agree on the id of the user's next session."""
    await _live_revision(party)
    if latest and not latest.is_over:
        await aleave(latest.session, party.client)
    await propose_session((query.user_key, latest.number + 1 if latest else 1, (await _next_id(party)).hex))


async def _live_revision(party: Party) -> int:
    if (revision_id := await live_revision(party.kind, party.slug)) is None:
        raise Refused(404, "not_published", f"No {party.kind} with this slug is published.")
    return revision_id


async def _next_id(party: Party) -> UUID:
    """An application may have opened the user's session itself, with `POST sessions/`."""
    if not party.is_application:
        return uuid4()

    def newest_open() -> UUID | None:
        own = Log.objects.filter(user_hash=hash_user_id(party.user_id), session__client=party.client)
        running = own.filter(status__in=RUNNING, **{f"revision__{party.kind}__slug": party.slug})
        return running.order_by("-pk").values_list("uuid", flat=True).first()

    return await _threads.run(newest_open) or uuid4()
