"""The demonstration: a full screen with the chat beside the log. It follows any session, and drives its own."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from rest_framework.exceptions import APIException

from logs_app import access
from logs_app.entries import EventReader
from logs_app.models import Log
from logs_app.timeline.language import readable
from logs_app.views.session import TURNS_PER_PAGE, feed_response
from scenarios_app.access import requires
from scenarios_app.api.bodies import JsonParser, checked
from scenarios_app.models import Assistant, Scenario, find_by_slug
from scenarios_app.views.layout import show_page
from scenarist import http
from scenarist.dialog.format.sent_files import MAX_BYTES
from scenarist.dialog.runtime.inputs import Message
from scenarist.dialog.runtime.receive import receive
from sessions_app.api.schemas import NewMessage
from sessions_app.chat import open_session, send
from sessions_app.inbox.lookup import find_session
from sessions_app.uploads.intake import file_message, store


@requires(access.VIEW, access.RUN_DEMO)
def demo_start_view(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        row = find_by_slug(request.POST.get("document", ""))
        if row is None or row.live_revision_id is None:
            raise Http404
        try:
            return redirect("demo", open_session(_client(request), row.live_revision_id).session)
        except APIException as refused:
            messages.error(request, str(refused))
    published = [row for model in (Scenario, Assistant) for row in model.objects.exclude(live_revision=None)]
    return show_page(request, "logs/demo_start.html", _("Demonstration"), published=sorted(published, key=str))


@requires(access.VIEW)
def demo_view(request: HttpRequest, uuid: UUID) -> HttpResponse:
    reader, drives = open_for_demo(request, uuid)
    last = reader.log.entries.order_by("-number").values_list("turn", flat=True).first() or 0
    root = reader.pinned.root
    return show_page(
        request,
        "logs/demo.html",
        root.compiled.document.title,
        log=reader.log,
        reader=reader,
        root=root,
        drives=drives,
        seconds_revealed=access.seconds_revealed(request, reader.log),
        after=max(0, last - TURNS_PER_PAGE),
    )


@requires(access.VIEW)
def demo_feed_view(request: HttpRequest, uuid: UUID) -> HttpResponse:
    return feed_response(request, open_for_demo(request, uuid)[0])


@requires(access.VIEW, access.RUN_DEMO)
@require_POST
def demo_message_view(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """The reply comes by the feed."""
    if not open_for_demo(request, uuid)[1]:
        raise PermissionDenied
    try:
        send(uuid, _client(request), _message(request, uuid), idempotency_key=request.headers.get("Idempotency-Key"))
    except APIException as error:
        return JsonResponse({"error": error.get_codes()}, status=error.status_code)
    return HttpResponse(status=204)


def _message(request: HttpRequest, uuid: UUID) -> Message:
    """A file is the whole body, since the CSRF check would put a form's file on the disk, unencrypted."""
    if name := request.GET.get("file"):
        session = http.blocking(find_session)(uuid, _client(request))
        return file_message(store(session, request.read(MAX_BYTES + 1), name))
    body = checked(NewMessage, JsonParser().parse(request))  # type: ignore[arg-type]
    return receive(body.text, body.slots)


def open_for_demo(request: HttpRequest, uuid: UUID) -> tuple[EventReader, bool]:
    """The log, and whether this user drives the session. Its starter reads it unmasked, as an API key does."""
    log = get_object_or_404(Log.objects.select_related("session"), uuid=uuid)
    drives = log.session.client == _client(request) and request.user.has_perm(access.RUN_DEMO)
    return readable(EventReader(log, drives or access.is_revealed(request, log))), drives


def _client(request: HttpRequest) -> str:
    return f"demo:{request.user.pk}"
