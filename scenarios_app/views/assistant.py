"""The page on which an assistant is edited."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scenarios_app import models
from scenarios_app.drafts import StaleDraft, author_language, earlier_draft, load_draft, save_draft
from scenarios_app.publish import review
from scenarios_app.views.assistant_forms import AssistantForms
from scenarios_app.views.display import show_changes, show_problems
from scenarios_app.views.layout import VersionForm, require, show_row_page
from scenarist.dialog.editing.merge import merge
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.problems import RefusedDocument


def assistant_page(request: HttpRequest, row: models.Assistant) -> HttpResponse:
    if request.method == "POST":
        require(request, "change", row)
        return _save(request, row)
    draft = load_draft(row)
    return _show(request, row, AssistantForms(draft.document), draft.version)


def _save(request: HttpRequest, row: models.Assistant) -> HttpResponse:
    sent = VersionForm(request.POST)
    version = sent.cleaned_data["version"] if sent.is_valid() else 0
    base = earlier_draft(row, version)
    forms = AssistantForms(base or load_draft(row).document, request.POST)
    try:
        if forms.is_valid():
            save_draft(row, forms.document(), version, request.user)
            messages.success(request, _("The draft is saved."))
            return redirect(row.page("publish" if "then_publish" in request.POST else "change"))
        messages.error(request, _("Nothing was saved. Correct what is marked below."))
    except RefusedDocument as refused:
        messages.error(request, " ".join(problem.message for problem in refused.problems[:3]))
    except StaleDraft as stale:
        return _offer_merged(request, row, base, forms.document(), stale)
    return _show(request, row, forms, version, is_unsaved=True)


def _offer_merged(
    request: HttpRequest, row: models.Assistant, base: Assistant | None, mine: Assistant, stale: StaleDraft
) -> HttpResponse:
    """The form comes back with both authors' changes in it, to be read and saved."""
    theirs = load_draft(row)
    merged, clashes = merge(base, mine, theirs.document, author_language())
    forms = AssistantForms(merged)
    return _show(request, row, forms, theirs.version, stale=stale, clashes=show_changes(clashes), is_unsaved=True)


def _show(
    request: HttpRequest, row: models.Assistant, forms: AssistantForms, version: int, **context: Any
) -> HttpResponse:
    saved = load_draft(row).document
    context |= {"forms": forms, "version": version, "problems": show_problems(review(saved), saved, row)}
    return show_row_page(request, row, "admin/documents/assistant.html", "change", **context)
