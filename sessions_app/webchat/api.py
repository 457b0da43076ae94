"""The calls that the chat page makes. They send no CORS headers, so no other site's script can make them."""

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
from sessions_app.api.schemas import MAX_TURN, Body, Text, TurnsQuery
from sessions_app.chat import open_session, send
from sessions_app.inbox.lookup import Address, find_session
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.wait import MAX_WAIT, read_turns, reply_of, wait_for_turns_after
from sessions_app.transcript import offered_buttons, transcript
from sessions_app.webchat.limits import count_message, forget_old_counts
from sessions_app.webchat.links import require_link, session_of, token_of
from sessions_app.webchat.models import Link
from sessions_app.webchat.shares import borrowed_connection, place_for
from sessions_app.webchat.users import user_id_in


class VisitorOpening(Body):
    user: Text | None = None
    """As the site signed it."""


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

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {"Cache-Control": "no-store"}


class Sessions(VisitorView):
    def post(self, request: Request, address: str) -> Response:
        signed = checked(VisitorOpening, request.data).user
        with borrowed_connection():
            link, revision_id, _ = require_link(request, address)
            user_id = user_id_in(signed, link) if signed else None
            count_message(link, _visitor(request), None, key := _key(request))
            forget_old_counts()
            sent = open_session(
                link.client, revision_id, user_id=user_id, idempotency_key=f"{link.generation} {key}", wait=0
            )
            found = find_session(sent.session, link.client)[0]
        with place_for("reply", _visitor(request)) as allowed:
            turns = wait_for_turns_after(found, 0, MAX_WAIT if allowed else 0)
        with borrowed_connection():
            return Response({"token": token_of(link, sent.session), "turns": transcript(found, turns)})


class Messages(VisitorView):
    def post(self, request: Request, address: str) -> Response:
        body = checked(VisitorMessage, request.data)
        with borrowed_connection():
            link, found, _ = _find(request, address)
            after = checked(TurnsQuery, request.query_params.dict()).after
            message = receive(body.text) if body.button is None else _pressed(found, body.seen, body.button)
            count_message(link, _visitor(request), found.uuid, key := _key(request))
        message.seen_turn, reply_to = body.seen, None if body.button is None else body.seen
        with place_for("reply", _visitor(request)) as allowed:
            sent = send(found.uuid, link.client, message, reply_to, key, MAX_WAIT if allowed else 0)
        with borrowed_connection():
            turns = transcript(found, wait_for_turns_after(found, after, 0))
        return Response({"sent": None if sent.reply is None else sent.number, "turns": turns})


class Turns(VisitorView):
    def get(self, request: Request, address: str) -> Response:
        with borrowed_connection():
            _, found, done = _find(request, address)
            query = checked(TurnsQuery, request.query_params.dict())
        with place_for("poll", _visitor(request)) as allowed:
            wait = query.wait if allowed else 0
            turns = wait_for_turns_after(found, query.after, wait) if wait or done > query.after else []
        if not turns:
            return Response({"turns": []})
        with borrowed_connection():
            session_of(request, require_link(request, address).link)  # it may have been switched off meanwhile
            return Response({"turns": transcript(found, turns)})


def _find(request: Request, address: str) -> tuple[Link, Address, int]:
    """The token's session, and its last finished turn."""
    link = require_link(request, address).link
    found, done, _ = find_session(session_of(request, link), link.client)
    return link, found, done


def _pressed(found: Address, number: int, index: int) -> Message:
    """A browser names a button that it was offered, and never a slot or a value of its own."""
    replies = [reply_of(found, turn) for turn in read_turns(found, number, number) if turn.reply]
    if not replies or index >= len(buttons := offered_buttons(msgspec.json.decode(replies[0]))):
        raise refusal("stale")
    button = Button(**buttons[index])
    if not button.slots:
        return receive(button.text)
    # The label is for the transcript. Read as text, a choice called "Cancel" would end the session.
    # Nothing is masked, since the scenario itself offered it.
    return Message(button.label, button.slots, Understanding(dialog_act="inform", slots=button.slots, by="client"))


def _visitor(request: Request) -> str:
    """The address by which logins are counted too: behind the proxy, the one that it forwards."""
    return get_client_ip_address(request._request) or ""


def _key(request: Request) -> str:
    """Repeating an opening's key gives its token again, so it has to be as hard to guess."""
    if not re.fullmatch("[0-9a-f]{32}", key := request.headers.get("Idempotency-Key", "")):
        raise ValidationError({"Idempotency-Key": ["It must be 32 random hexadecimal digits."]})
    return key
