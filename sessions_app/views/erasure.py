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
from logs_app.models import RUNNING, Log
from logs_app.queries import read_user_ticket
from scenarios_app.access import requires
from scenarios_app.views.layout import show_page
from sessions_app.erasure import erase


@requires(access.VIEW, access.ERASE)
def erase_session_view(request: HttpRequest, uuid: UUID) -> HttpResponse:
    logs = Log.objects.filter(pk=get_object_or_404(Log, uuid=uuid).pk)
    return _confirm(request, logs, "session", reverse("session", args=[uuid]))


@requires(access.VIEW, access.ERASE)
def erase_user_view(request: HttpRequest) -> HttpResponse:
    if (user_hash := read_user_ticket(request.GET.get("user", ""), request.user.pk)) is None:
        return redirect(reverse("sessions", query=request.GET))  # which says to look the user id up again
    return _confirm(request, Log.objects.filter(user_hash=user_hash), "user", reverse("sessions"))


def _confirm(request: HttpRequest, logs: QuerySet[Log], where: str, back: str) -> HttpResponse:
    if request.method == "POST":
        count = erase(logs, request.user, where)
        done = ngettext("Erased the personal data of %s session.", "Erased the personal data of %s sessions.", count)
        messages.success(request, done % count)
        return redirect(back)
    return show_page(
        request,
        "logs/erase.html",
        _("Erase personal data"),
        [(_("Sessions"), reverse("sessions"))],
        count=logs.filter(erased_at=None).count(),
        running=logs.filter(status__in=RUNNING).count(),
        applications=logs.values("session__client").distinct().count(),
        back=back,
    )
