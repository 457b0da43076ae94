"""The chat page's JSON views. They send no CORS headers, so no other site's script can call them."""

import re
from typing import Self

import msgspec
from axes.helpers import get_client_ip_address
from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scenarios_app.api.bodies import checked
from scenarist.dialog.format.values import MAX_TEXT, clean
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.events import Button
from scenarist.dialog.runtime.inputs import Message
from scenarist.dialog.runtime.receive import receive
from sessions_app.api.schemas import MAX_TURN, Body, TextWithoutNul, TurnsQuery
from sessions_app.chat import open_session, send
from sessions_app.inbox.lookup import SessionRow, find_session
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.wait import MAX_WAIT, read_turns, reply_of, wait_for_turns_after
from sessions_app.transcript import offered_buttons, transcript
from sessions_app.webchat.capacity import borrowed_connection, reserve_visitor_thread
from sessions_app.webchat.limits import count_message, forget_old_counts
from sessions_app.webchat.links import require_link, session_of, token_of
from sessions_app.webchat.models import Link
from sessions_app.webchat.users import user_id_in


class NewVisitorSession(Body):
    user: TextWithoutNul | None = None
    """As the site signed it."""


class VisitorMessage(Body):
    text: TextWithoutNul | None = Field(default=None, max_length=MAX_TEXT)
    button: int | None = Field(default=None, ge=0)
    """Which of that turn's buttons was pressed."""
    seen: int = Field(ge=1, le=MAX_TURN)
    """The last turn on the screen when the visitor typed or pressed."""

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if (self.button is None) == (not clean(self.text or "")):
            raise PydanticCustomError("required", "Give either text or button")
        return self


class VisitorView(APIView):
    authentication_classes = permission_classes = ()
    schema = None

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {"Cache-Control": "no-store"}


class VisitorSessionView(VisitorView):
    def post(self, request: Request, address: str) -> Response:
        signed = checked(NewVisitorSession, request.data).user
        with borrowed_connection():
            link, revision_id, _ = require_link(request, address)
            user_id = user_id_in(signed, link) if signed else None
            count_message(link, _visitor_ip(request), None, key := _idempotency_key(request))
            forget_old_counts()
            sent = open_session(
                link.client, revision_id, user_id=user_id, idempotency_key=f"{link.generation} {key}", wait=0
            )
            session = find_session(sent.session, link.client)
        with reserve_visitor_thread("reply", _visitor_ip(request)) as allowed:
            turns = wait_for_turns_after(session, 0, MAX_WAIT if allowed else 0)
        with borrowed_connection():
            return Response({"token": token_of(link, sent.session), "turns": transcript(session, turns)})


class VisitorMessageView(VisitorView):
    def post(self, request: Request, address: str) -> Response:
        body = checked(VisitorMessage, request.data)
        with borrowed_connection():
            link, session = _find(request, address)
            after = checked(TurnsQuery, request.query_params.dict()).after
            message = receive(body.text) if body.button is None else _button_message(session, body.seen, body.button)
            count_message(link, _visitor_ip(request), session.uuid, key := _idempotency_key(request))
        message.seen_turn, reply_to = body.seen, None if body.button is None else body.seen
        with reserve_visitor_thread("reply", _visitor_ip(request)) as allowed:
            sent = send(session.uuid, link.client, message, reply_to, key, MAX_WAIT if allowed else 0)
        with borrowed_connection():
            turns = transcript(session, wait_for_turns_after(session, after, 0))
        return Response({"sent": None if sent.reply is None else sent.number, "turns": turns})


class VisitorTurnListView(VisitorView):
    def get(self, request: Request, address: str) -> Response:
        with borrowed_connection():
            _, session = _find(request, address)
            query = checked(TurnsQuery, request.query_params.dict())
        with reserve_visitor_thread("poll", _visitor_ip(request)) as allowed:
            wait = query.wait if allowed else 0
            turns = wait_for_turns_after(session, query.after, wait) if wait or session.done > query.after else []
        if not turns:
            return Response({"turns": []})
        with borrowed_connection():
            session_of(request, require_link(request, address).link)  # it may have been switched off meanwhile
            return Response({"turns": transcript(session, turns)})


def _find(request: Request, address: str) -> tuple[Link, SessionRow]:
    """The link, and the session that the request's token names."""
    link = require_link(request, address).link
    return link, find_session(session_of(request, link), link.client)


def _button_message(session: SessionRow, number: int, index: int) -> Message:
    """A browser names a button that it was offered, and never a slot or a value of its own."""
    replies = [reply_of(session, turn) for turn in read_turns(session, number, number) if turn.reply]
    if not replies or index >= len(buttons := offered_buttons(msgspec.json.decode(replies[0]))):
        raise refusal("stale")
    button = Button(**buttons[index])
    if not button.slots:
        return receive(button.text)
    # The label is for the transcript. Read as text, a choice called "Cancel" would end the session.
    # Nothing is masked, since the scenario itself offered it.
    return Message(button.label, button.slots, Understanding(dialog_act="inform", slots=button.slots, by="client"))


def _visitor_ip(request: Request) -> str:
    """The IP address, found as for login attempts: behind the proxy, the forwarded one."""
    return get_client_ip_address(request._request) or ""


def _idempotency_key(request: Request) -> str:
    """Repeating an opening's key gives its token again, so it has to be as hard to guess."""
    if not re.fullmatch("[0-9a-f]{32}", key := request.headers.get("Idempotency-Key", "")):
        raise ValidationError({"Idempotency-Key": ["It must be 32 random hexadecimal digits."]})
    return key
