"""The page on which an assistant is edited."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scenarios_app.drafts import StaleDraft, load_draft, save_draft
from scenarios_app.models import Assistant
from scenarios_app.pages.assistant_forms import AssistantForms
from scenarios_app.pages.frame import may, show_row_page
from scenarios_app.pages.shown import show_problems
from scenarios_app.publishing import review
from scenarist.dialog.format.problems import RefusedDocument


def assistant_page(request: HttpRequest, row: Assistant) -> HttpResponse:
    is_saving, stale = request.method == "POST", None
    if is_saving and not may(request, "change", row):
        raise PermissionDenied
    document = load_draft(row).document
    forms = AssistantForms(document, request.POST if is_saving else None)
    version = row.draft_version
    if is_saving:
        is_valid = forms.is_valid()
        version = forms.details.cleaned_data.get("version", 0)  # a form with a mistake must not become current
        try:
            if is_valid:
                save_draft(row, forms.document(), version, request.user)
                messages.success(request, _("The draft is saved."))
                return redirect(row.page("publish" if "then_publish" in request.POST else "change"))
            messages.error(request, _("Nothing was saved. Correct what is marked below."))
        except StaleDraft as error:
            stale, version = error, error.current.version
        except RefusedDocument as refused:
            messages.error(request, " ".join(problem.message for problem in refused.problems[:3]))
    return show_row_page(
        request,
        row,
        "admin/documents/assistant.html",
        "change",
        409 if stale else 200,
        stale,
        forms=forms,
        version=version,
        problems=show_problems(review(document), document, row),
    )
