"""An assistant's questions and answers as a spreadsheet: download one, or upload one, read its changes and confirm."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET

from scenarios_app.drafts import Cause, StaleDraft, author_language, load_draft, save_draft
from scenarios_app.faq.accuracy import prepare_matcher
from scenarios_app.faq.imports import language_of, replace_faq
from scenarios_app.faq.sheet import FaqRow, Sheet, read_faq, write_faq
from scenarios_app.models import Assistant
from scenarios_app.sheets import MAX_BYTES
from scenarios_app.sheets.output import download_sheet
from scenarios_app.views.display import MAX_SHOWN, show_changes
from scenarios_app.views.file_forms import SignedField, file_field
from scenarios_app.views.layout import VersionForm, show_row_page
from scenarist.dialog.editing.difference import Change, difference
from scenarist.dialog.format.problems import RefusedDocument
from scenarist.dialog.i18n import locale_of

MAX_WARNINGS = 20
ENTRIES = SignedField("sheet", lambda rows: [FaqRow(*each) for each in rows])


class UploadForm(forms.Form):
    file = file_field(
        ".xlsx,.csv,.tsv,.txt", _("XLSX or CSV, up to 5 MB. You will see what it changes before anything does.")
    )


class ConfirmForm(VersionForm):
    entries = ENTRIES
    filename = forms.CharField(max_length=255)


@require_GET
def export_sheet(request: HttpRequest, row: Assistant) -> HttpResponse:
    document, kind = load_draft(row).document, request.GET.get("kind", "xlsx")
    return download_sheet(
        request, lambda: write_faq(document, kind, author_language()), row.slug, kind, row.page("change")
    )


def import_sheet_page(request: HttpRequest, row: Assistant) -> HttpResponse:
    upload = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    confirm = ConfirmForm(request.POST)
    context: dict[str, Any] = {"form": upload}
    try:
        if confirm.is_valid():
            given = confirm.cleaned_data
            try:
                return _import(request, row, **given)
            except StaleDraft as stale:
                context |= _preview(row, Sheet(given["entries"], []), given["filename"]) | {"stale": stale}
        elif upload.is_valid():
            file = upload.cleaned_data["file"]
            context |= _preview(row, read_faq(file.read(MAX_BYTES + 1), author_language()), file.name)
    except RefusedDocument as refused:
        context = {"form": UploadForm(), "refusals": refused.problems[:MAX_SHOWN]}
    return show_row_page(request, row, "admin/documents/sheet.html", "sheet", **context)


def _preview(row: Assistant, sheet: Sheet, filename: str) -> dict[str, Any]:
    draft, language = load_draft(row), author_language()
    after, tally, warnings = replace_faq(draft.document, sheet.entries, language)
    if (written_in := language_of(sheet.entries)) != after.language:
        message = _("The questions seem to be in %(found)s, and the assistant's language is %(own)s.")
        warnings.insert(0, message % {"found": locale_of(written_in).name, "own": locale_of(after.language).name})
    changes = difference(draft.document, after, language)
    return {
        "version": draft.version,
        "packed": ENTRIES.sign(sheet.entries),
        "filename": filename,
        "tally": tally,
        "warnings": [*sheet.notes, *warnings[:MAX_WARNINGS]],
        "more_warnings": max(0, len(warnings) - MAX_WARNINGS),
        "changes": show_changes(sorted(changes, key=_removals_first)),
    }


def _removals_first(change: Change) -> int:
    """Not all may fit on the page. New entries come last, since they lose nothing."""
    return {"removed": 0, "added": 2}.get(change.kind, 1) if len(change.path) == 2 else 1


def _import(request: HttpRequest, row: Assistant, entries: list[FaqRow], filename: str, version: int) -> HttpResponse:
    draft = load_draft(row)
    after, tally, _warnings = replace_faq(draft.document, entries, author_language())
    if after != draft.document:  # a second click on the button finds it done
        save_draft(row, after, version, request.user, filename, Cause.IMPORT)
        prepare_matcher(after)
    messages.success(request, _("Imported “%(file)s” into the draft: %(tally)s.") % {"file": filename, "tally": tally})
    return redirect(row)
