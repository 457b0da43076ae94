"""Erase a session, or all of a user's, after asking once more."""

from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from logs_app import access
from logs_app.encryption import hash_user_id
from logs_app.models import RUNNING, Log
from logs_app.queries import known_user, read_user_ticket, user_ticket, with_session_id
from scenarios_app.access import requires
from scenarios_app.views.layout import show_page
from sessions_app.erasure import erase


@requires(access.ERASE)
def erase_start_view(request: HttpRequest) -> HttpResponse:
    """Finds what to erase, also for someone who may not read sessions. By POST, to keep the id out of URLs."""
    if request.method == "POST":
        text = request.POST.get("id", "")
        user_hash, logs = known_user(text), list(with_session_id(text)[:2])
        if not user_hash and len(logs) == 1:
            return redirect("erase-session", logs[0].uuid)
        access.record_search(request.user, user_hash or hash_user_id(text.strip()), "erasure")
        if user_hash:
            return redirect(reverse("erase-user", query={"user": user_ticket(user_hash, request.user.pk)}))
        several = _("Several sessions start with this. Enter the whole id.")
        messages.warning(request, several if logs else _("No session has this id."))
    return show_page(request, "logs/erase_start.html", _("Erase personal data"))


@requires(access.ERASE)
def erase_session_view(request: HttpRequest, uuid: UUID) -> HttpResponse:
    logs = Log.objects.filter(pk=get_object_or_404(Log, uuid=uuid).pk)
    return _confirm(request, logs, "session", reverse("session", args=[uuid]))


@requires(access.ERASE)
def erase_user_view(request: HttpRequest) -> HttpResponse:
    if (user_hash := read_user_ticket(request.GET.get("user", ""), request.user.pk)) is None:
        messages.error(request, _("This search has run out, or was not yours. Look the user id up again."))
        return redirect("erase-start")
    return _confirm(request, Log.objects.filter(user_hash=user_hash), "user", reverse("sessions"))


def _confirm(request: HttpRequest, logs: QuerySet[Log], where: str, back: str) -> HttpResponse:
    may_view = request.user.has_perm(access.VIEW)
    back = back if may_view else reverse("erase-start")
    if request.method == "POST":
        count = erase(logs, request.user, where)
        done = ngettext("Erased the personal data of %s session.", "Erased the personal data of %s sessions.", count)
        messages.success(request, done % count)
        return redirect(back)
    return show_page(
        request,
        "logs/erase.html",
        _("Erase personal data"),
        [(_("Sessions"), reverse("sessions"))] if may_view else [],
        count=logs.filter(erased_at=None).count(),
        running=logs.filter(status__in=RUNNING).count(),
        applications=logs.values("session__client").distinct().count(),
        back=back,
    )
