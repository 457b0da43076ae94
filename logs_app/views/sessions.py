"""The session list, the look-up of a user id or a session id, and exports."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from logs_app import access, labels
from logs_app.encryption import hash_user_id
from logs_app.entries import pinned_by
from logs_app.exports import FORMATS, export
from logs_app.models import Log, shown_state
from logs_app.queries import known_user, user_ticket, with_session_id
from logs_app.views.filters import SessionFilterForm
from logs_app.views.pagination import newest_first
from scenarios_app.access import requires
from scenarios_app.catalogs import Loaded
from scenarios_app.views.layout import show_page

MOST_COUNTED = 10_000


@requires(access.VIEW)
def session_list_view(request: HttpRequest) -> HttpResponse:
    form = SessionFilterForm(request, request.GET)
    logs = form.logs()
    page = newest_first(logs.annotate(state=shown_state()), request)
    return show_page(
        request,
        "logs/sessions.html",
        _("Sessions"),
        form=form,
        page=page,
        rows=[_row(log) for log in page.rows],
        count=logs.values("pk")[:MOST_COUNTED].count(),
        most_counted=MOST_COUNTED,
    )


@requires(access.VIEW)
@require_POST
def look_up_view(request: HttpRequest) -> HttpResponse:
    """By POST, because a URL ends up in histories and in proxies' logs."""
    text = request.POST.get("id", "")
    # That a person has a session at all, and how it ended, is personal.
    may_find_users = request.user.has_perm(access.SEE_PERSONAL) or request.user.has_perm(access.ERASE)
    # A user id comes first, since one such as 20270102 also reads as the start of a session id.
    if may_find_users and (user_hash := known_user(text)):
        return _show_user(request, user_hash)
    match list(with_session_id(text)[:2]):
        case [log]:
            return redirect("session", log.uuid)
        case [] if may_find_users:
            return _show_user(request, hash_user_id(text.strip()))
        case []:
            messages.warning(request, _("No session has this id."))
        case _:
            messages.warning(request, _("Several sessions start with this. Enter the whole id."))
    return redirect("sessions")


def _show_user(request: HttpRequest, user_hash: bytes) -> HttpResponse:
    access.record_search(request.user, user_hash, "list")
    return redirect(reverse("sessions", query={"user": user_ticket(user_hash, request.user.pk)}))


@requires(access.VIEW, access.EXPORT)
@require_POST
def export_list_view(request: HttpRequest) -> HttpResponse | StreamingHttpResponse:
    logs = SessionFilterForm(request, request.GET).logs()
    if not logs.exists():
        messages.warning(request, _("Nothing was exported."))
        return redirect(reverse("sessions", query=request.GET))  # which says why, such as that a look-up has run out
    return _download(request, logs, f"sessions-{timezone.localdate()}")


@requires(access.VIEW, access.EXPORT)
@require_POST
def export_session_view(request: HttpRequest, uuid: UUID) -> StreamingHttpResponse:
    return _download(request, Log.objects.filter(pk=get_object_or_404(Log, uuid=uuid).pk), f"session-{uuid}")


def _download(request: HttpRequest, logs: QuerySet[Log], name: str) -> StreamingHttpResponse:
    kind, revealed = request.POST.get("format", ""), "personal" in request.POST
    if kind not in FORMATS:
        raise Http404
    if revealed and not request.user.has_perm(access.SEE_PERSONAL):
        raise PermissionDenied
    disposition = content_disposition_header(True, name + FORMATS[kind].ending) or ""
    return StreamingHttpResponse(
        export(logs, kind, request.user, revealed),
        content_type=FORMATS[kind].content_type,
        headers={"Content-Disposition": disposition},
    )


def _row(log: Log) -> tuple[Log, Loaded, str]:
    """With its revision, and its outcome or current node."""
    pinned = pinned_by(log.revision_id, log.other_revisions)
    owners = (pinned.root.compiled, *pinned.catalog.scenarios.values())
    label = next((found for each in owners if (found := labels.node_label(each, log.node)) != log.node), log.node)
    return log, pinned.root, " · ".join(filter(None, [log.end_reason_label, label]))
