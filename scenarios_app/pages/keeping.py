"""How long sessions' personal data is kept, and deleting a draft that was never published."""

from django import forms
from django.contrib import messages
from django.contrib.admin.models import DELETION
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from scenarios_app.drafts import StaleDraft, lock
from scenarios_app.editors import record
from scenarios_app.models import Publishable
from scenarios_app.pages.frame import VersionForm, list_page, show_row_page


class RetentionForm(forms.Form):
    days = forms.IntegerField(
        label=_("keep personal data for (days)"),
        required=False,
        min_value=1,
        max_value=36500,
        help_text=_("Sessions are erased this long after their last turn. Leave it empty to keep them."),
    )


def retention_page(request: HttpRequest, row: Publishable) -> HttpResponse:
    form = RetentionForm(request.POST if request.method == "POST" else None, initial={"days": row.retention_days})
    if form.is_valid():
        row.retention_days = form.cleaned_data["days"]
        row.save(update_fields=["retention_days"])
        record(row, request.user, f"{_('Data retention')}: {row.retention_days or '–'}")
        messages.success(request, _("Saved."))
        return redirect(row.page("retention"))
    return show_row_page(request, row, "admin/documents/retention.html", "retention", form=form)


def delete_page(request: HttpRequest, row: Publishable) -> HttpResponse:
    form = VersionForm(request.POST)
    if form.is_valid():
        try:
            with transaction.atomic():
                lock(row, form.cleaned_data["version"])
                if row.live_revision is None:
                    record(row, request.user, "", DELETION)
                    row.delete()
                    messages.success(request, _("“%(name)s” was deleted.") % {"name": row})
                    return redirect(list_page(type(row)))
        except StaleDraft as stale:
            return show_row_page(request, row, "admin/documents/delete.html", "", 409, stale)
    return show_row_page(request, row, "admin/documents/delete.html", "")
