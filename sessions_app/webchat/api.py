"""The calls that the chat page makes. They send no CORS headers, so no other site's script can make them."""

import re
from typing import Any, Self
from uuid import UUID

from axes.helpers import get_client_ip_address
from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scenarios_app.api.bodies import checked
from scenarist.dialog.format.values import MAX_TEXT, clean
from scenarist.dialog.language.understanding import Understanding
from scenarist.dialog.runtime.inputs import Message
from scenarist.dialog.runtime.receiving import receive
from sessions_app.api.schemas import MAX_TURN, Body, Text, TurnsQuery
from sessions_app.chatting import Sent, open_session, send
from sessions_app.inbox.accepting import Address, find_session
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.waiting import MAX_WAIT, read_turns, reply_of, wait_for_turns_after
from sessions_app.webchat.limits import count_message, forget_old_counts
from sessions_app.webchat.links import require_link, session_of, token_of
from sessions_app.webchat.models import Link
from sessions_app.webchat.shares import admitted, borrowed_connection, place_for
from sessions_app.webchat.transcript import REPLY, transcript


class VisitorMessage(Body):
    text: Text | None = Field(default=None, max_length=MAX_TEXT)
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

    def get(self, request: Request, address: str) -> Response:
        visitor = get_client_ip_address(request._request) or ""
        with admitted(visitor):
            return Response(self.answer(request, address, visitor), headers={"Cache-Control": "no-store"})

    post = get

    def answer(self, request: Request, address: str, visitor: str) -> dict[str, Any]:
        raise NotImplementedError


class Sessions(VisitorView):
    http_method_names = ["post"]

    def answer(self, request: Request, address: str, visitor: str) -> dict[str, Any]:
        link, revision_id, _ = require_link(request, address)
        key = _key(request)
        checked(Body, request.data)  # it takes no context, slots or user
        with borrowed_connection():
            count_message(link, visitor, None, key)
            forget_old_counts()
            sent = open_session(link.client, revision_id, idempotency_key=f"{link.generation} {key}", wait=0)
        with place_for("reply", visitor) as allowed:
            turns = _turns(find_session(sent.session, link.client)[0], 0, MAX_WAIT if allowed else 0)
        return {"token": token_of(link, sent.session), "turns": turns}


class Messages(VisitorView):
    http_method_names = ["post"]

    def answer(self, request: Request, address: str, visitor: str) -> dict[str, Any]:
        link = require_link(request, address).link
        session, key = session_of(request, link), _key(request)
        body, after = checked(VisitorMessage, request.data), checked(TurnsQuery, request.query_params.dict()).after
        found = find_session(session, link.client)[0]
        with borrowed_connection():
            count_message(link, visitor, session, key)
        sent = _send(link, session, found, body, key, visitor)
        return {"sent": None if sent.reply is None else sent.number, "turns": _turns(found, after, 0)}


class Turns(VisitorView):
    http_method_names = ["get"]

    def answer(self, request: Request, address: str, visitor: str) -> dict[str, Any]:
        link = require_link(request, address).link
        found = find_session(session_of(request, link), link.client)[0]
        query = checked(TurnsQuery, request.query_params.dict())
        with place_for("poll", visitor) as allowed:
            turns = _turns(found, query.after, query.wait if allowed else 0)
        if turns:
            session_of(request, require_link(request, address).link)  # it may have been switched off meanwhile
        return {"turns": turns, "waited": allowed and query.wait > 0}


def _send(link: Link, session: UUID, found: Address, body: VisitorMessage, key: str, visitor: str) -> Sent:
    message = receive(body.text) if body.button is None else _pressed(found, body.seen, body.button)
    message.seen_turn = body.seen
    reply_to = None if body.button is None else body.seen
    with place_for("reply", visitor) as allowed:
        return send(session, link.client, message, reply_to, key, MAX_WAIT if allowed else 0)


def _pressed(found: Address, number: int, index: int) -> Message:
    """A browser names a button that it was offered, and never a slot or a value of its own."""
    offered = [REPLY.decode(reply_of(found, turn)) for turn in read_turns(found, number, number) if turn.reply]
    if not offered or index >= len(offered[0].buttons):
        raise refusal("stale")
    button = offered[0].buttons[index]
    if not button.slots:
        return receive(button.text)
    message = receive(button.label, button.slots)
    # The label is for the transcript. Read as text, a choice called "Cancel" would end the session.
    message.understanding = Understanding(dialog_act="inform", slots=message.slots, by="client")
    return message


def _turns(found: Address, after: int, seconds: float) -> list[dict[str, object]]:
    if not (turns := wait_for_turns_after(found, after, seconds)):
        return []
    with borrowed_connection():
        return transcript(found, turns)


def _key(request: Request) -> str:
    """Repeating an opening's key gives its token again, so it has to be as hard to guess."""
    if not re.fullmatch("[0-9a-f]{32}", key := request.headers.get("Idempotency-Key", "")):
        raise ValidationError({"Idempotency-Key": ["It must be 32 random hexadecimal digits."]})
    return key
