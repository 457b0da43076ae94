"""The chat API."""

from typing import Any, cast
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import ErrorDetail, NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from logs_app.encryption import Erased
from logs_app.entries import entry_json, kinds_in, read_events
from logs_app.models import Log
from scenarios_app.api.bodies import checked
from scenarios_app.api.errors import Refused
from scenarios_app.models import ApiKey
from scenarist.dialog.runtime.receive import receive
from sessions_app import models
from sessions_app.api import schemas
from sessions_app.chat import Sent, open_session, send
from sessions_app.erasure import erase, erase_user
from sessions_app.inbox.concurrency import place_to_wait
from sessions_app.inbox.lookup import Address, find_session, live_revision
from sessions_app.inbox.refusals import refusal
from sessions_app.inbox.wait import MAX_WAIT, stored_reply, wait_for_turns_after

HEADERS = [
    OpenApiParameter("Idempotency-Key", str, "header", description="A repeat with the same key changes nothing."),
    OpenApiParameter("Prefer", str, "header", description="`respond-async` answers 202 at once."),
]


def key_of(request: Request) -> ApiKey:
    return cast(ApiKey, request.auth)


def client_of(request: Request) -> str:
    return f"key:{key_of(request).pk}"


class Sessions(APIView):
    @extend_schema(
        summary="Open a session",
        request=schemas.NewSession,
        parameters=HEADERS,
        responses={201: schemas.TurnSchema, 202: schemas.Queued},
    )
    def post(self, request: Request) -> HttpResponse:
        body = checked(schemas.NewSession, request.data)
        kind = "scenario" if body.scenario else "assistant"
        if (revision_id := live_revision(kind, body.scenario or body.assistant or "")) is None:
            raise NotFound({kind: [f"No {kind} with this slug is published."]})
        message = None if body.is_silent else receive(body.text, body.slots)
        return _respond(
            open_session(client_of(request), revision_id, message, body.context, body.user_id, **_options(request)), 201
        )


class Messages(APIView):
    @extend_schema(
        summary="Send a message",
        request=schemas.NewMessage,
        parameters=HEADERS,
        responses={200: schemas.TurnSchema, 202: schemas.Queued},
    )
    def post(self, request: Request, session: UUID) -> HttpResponse:
        body = checked(schemas.NewMessage, request.data)
        return _respond(
            send(session, client_of(request), receive(body.text, body.slots), body.reply_to, **_options(request)), 200
        )


class Session(APIView):
    @extend_schema(summary="The latest turn", responses={200: schemas.TurnSchema, 202: schemas.Queued})
    def get(self, request: Request, session: UUID) -> HttpResponse:
        address, *_ = find_session(session, client_of(request))
        applied = models.Turn.objects.filter(session=address.id, status="done").order_by("-number")
        return _respond_with_turn(address, applied.values_list("number", flat=True).first() or 1)

    @extend_schema(summary="Erase the session's personal data", responses={204: None})
    def delete(self, request: Request, session: UUID) -> HttpResponse:
        address, *_ = find_session(session, client_of(request))
        erase(Log.objects.filter(pk=address.id), key_of(request))
        return Response(status=204)


class Turns(APIView):
    @extend_schema(
        summary="Turns after one, waiting if there are none",
        operation_id="sessions_turns_list",
        parameters=[OpenApiParameter("after", int), OpenApiParameter("wait", float)],
        responses=schemas.TurnListSchema,
    )
    def get(self, request: Request, session: UUID) -> HttpResponse:
        query = checked(schemas.TurnsQuery, request.query_params.dict())
        address, *_ = find_session(session, client_of(request))
        with place_to_wait(client_of(request), is_poll=True) as allowed:
            turns = wait_for_turns_after(address, query.after, query.wait if allowed else 0)
        if query.wait and not allowed and not turns:
            raise Refused(429, "too_many_polls", "Too many requests are waiting for turns.", retry_after=2)
        return Response(b'{"results":[%b]}' % b",".join(turns))


class Turn(APIView):
    @extend_schema(summary="One turn", responses={200: schemas.TurnSchema, 202: schemas.Queued})
    def get(self, request: Request, session: UUID, number: int) -> HttpResponse:
        address, _, last = find_session(session, client_of(request))
        if not 1 <= number <= last:
            raise NotFound("The session has no such turn.")
        return _respond_with_turn(address, number)


class SessionLog(APIView):
    @extend_schema(
        summary="The data log",
        parameters=[
            OpenApiParameter("category", str, enum=["INPUT", "SM", "WM", "ACT", "STATEMENT"]),
            OpenApiParameter("after", int),
            OpenApiParameter("limit", int),
        ],
        responses=schemas.LogPage,
    )
    def get(self, request: Request, session: UUID) -> HttpResponse:
        query = checked(schemas.LogQuery, request.query_params.dict())
        log = Log.objects.get(pk=find_session(session, client_of(request))[0].id)
        entries = log.entries.filter(number__gt=query.after).order_by("number")
        if query.category:
            entries = entries.filter(kind__in=kinds_in([query.category]))
        page = list(entries[: query.limit + 1])
        try:
            results = [entry_json(*each) for each in read_events(log, page[: query.limit])]
        except Erased:
            raise refusal("erased") from None
        following = replace_query_param(_url_of(request), "after", page[-2].number) if len(page) > query.limit else None
        return Response({"results": results, "next": following})


class UserErasure(APIView):
    @extend_schema(
        summary="Erase every session that this key started for a user", request=schemas.User, responses=schemas.Erasure
    )
    def post(self, request: Request) -> HttpResponse:
        """The id is in the body, because proxies log URLs."""
        return Response(
            {"sessions": erase_user(checked(schemas.User, request.data).user_id, client_of(request), key_of(request))}
        )


def _url_of(request: Request) -> str:
    """The API answers under any host name, such as a container's, which `build_absolute_uri` would refuse."""
    return f"{request.scheme}://{request.headers.get('Host') or request.get_host()}{request.get_full_path()}"


def _options(request: Request) -> dict[str, Any]:
    key = request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is not None and not 1 <= len(key) <= 255:
        raise ValidationError({"Idempotency-Key": [ErrorDetail("It must be 1 to 255 characters.", "invalid")]})
    return {
        "idempotency_key": key,
        "wait": 0 if "respond-async" in request.META.get("HTTP_PREFER", "").lower() else MAX_WAIT,
    }


def _respond_with_turn(address: Address, number: int) -> HttpResponse:
    return _respond(Sent(address.uuid, number, stored_reply(address, number)), 200)


def _respond(sent: Sent, status: int) -> HttpResponse:
    if sent.reply is not None:
        return HttpResponse(sent.reply, "application/json", status)  # already JSON
    location = reverse("api-turn", args=[sent.session, sent.number])
    return Response({"session_id": sent.session, "turn": sent.number}, 202, headers={"Location": location})
