"""How long sessions' personal data is kept, and deleting a draft that was never published."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.contrib.admin.models import DELETION
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scenarios_app.drafts import StaleDraft, lock
from scenarios_app.editors import record
from scenarios_app.models import Publishable, Scenario
from scenarios_app.uses import uses_of
from scenarios_app.views.layout import VersionForm, list_page, may, show_row_page


class RetentionForm(forms.Form):
    days = Scenario._meta.get_field("retention_days").formfield(min_value=1, max_value=36500)
    confirmed_days = forms.IntegerField(required=False)


def retention_page(request: HttpRequest, row: Publishable) -> HttpResponse:
    """A shorter period erases sessions within minutes, so it is read back before it is saved."""
    form = RetentionForm(request.POST if request.method == "POST" else None, initial={"days": row.retention_days})
    erased_before = None
    if form.is_valid():
        days = form.cleaned_data["days"]
        is_shorter = days and (row.retention_days is None or days < row.retention_days)
        if not is_shorter or form.cleaned_data["confirmed_days"] == days:
            return _keep_for(request, row, days)
        erased_before = timezone.now() - timedelta(days=days)
    template = "admin/documents/retention.html"
    return show_row_page(request, row, template, "retention", form=form, erased_before=erased_before)


def _keep_for(request: HttpRequest, row: Publishable, days: int | None) -> HttpResponse:
    row.retention_days = days
    row.save(update_fields=["retention_days"])
    record(row, request.user, f"{_('Data retention')}: {days or '–'}")
    messages.success(request, _("Saved."))
    return redirect(row.page("retention"))


def delete_page(request: HttpRequest, row: Publishable) -> HttpResponse:
    form, stale = VersionForm(request.POST), None
    if form.is_valid():
        try:
            with transaction.atomic():
                lock(row, form.cleaned_data["version"])
                if row.live_revision is None:
                    record(row, request.user, "", DELETION)
                    row.delete()
                    messages.success(request, _("“%(name)s” was deleted.") % {"name": row})
                    return redirect(list_page(row))
        except StaleDraft as error:
            stale = error
    uses = [each for each in uses_of("scenario", row.slug) if may(request, "view", each.row)]
    return show_row_page(request, row, "admin/documents/delete.html", "", stale, uses=uses)
