"""Import a file: choose it, read what it would change, then confirm."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from scenarios_app.drafts import AnyDocument, StaleDraft, as_named_now, author_language, load_draft, model_of
from scenarios_app.exports import unpack_pictures
from scenarios_app.imports import import_document
from scenarios_app.models import Publishable, find_by_slug
from scenarios_app.views.display import MAX_SHOWN, show_changes, show_problems
from scenarios_app.views.file_forms import SignedField, file_field
from scenarios_app.views.layout import VersionForm, list_trail, require, show_page, show_row_page
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.editing.difference import difference
from scenarist.dialog.format.carried import MAX_FILE_BYTES
from scenarist.dialog.format.files import from_json, read_document, to_json
from scenarist.dialog.format.problems import Problem, RefusedDocument

TEMPLATE = "admin/documents/import.html"
DOCUMENT = SignedField("import", from_json)


class UploadForm(forms.Form):
    file = file_field(
        ".json,application/json",
        _("A file exported from Scenarist, up to 5 MB. You will see what it changes before anything does."),
    )


class ConfirmForm(VersionForm):
    document = DOCUMENT
    filename = forms.CharField(max_length=255)


def import_page(request: HttpRequest, owner: Publishable | type[Publishable]) -> HttpResponse:
    """From a row's page the file replaces that draft. From a list, it goes where its own slug says."""
    row = owner if isinstance(owner, Publishable) else None
    upload = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    confirm = ConfirmForm(request.POST)
    context: dict[str, Any] = {"form": upload}
    try:
        if confirm.is_valid():
            document, filename, version = (confirm.cleaned_data[key] for key in ("document", "filename", "version"))
            row = _destination(request, document, row)
            # A draft that was deleted since the preview is made anew, which replaces nobody's work.
            return _import(request, as_named_now(row, document) if row else document, filename, version if row else 0)
        if upload.is_valid():
            file = upload.cleaned_data["file"]
            document = read_document(file.read(MAX_FILE_BYTES + 1), author_language())
            row = _destination(request, document, row)
            document = unpack_pictures(document, author_language())  # they are too large to go through the next form
            context |= _preview(document, file.name, row)
    except StaleDraft as stale:
        row = stale.current.row
        context |= _preview(document, filename, row) | {"stale": stale}
    except RefusedDocument as refused:
        context = {"form": UploadForm(), "refusals": refused.problems[:MAX_SHOWN]}
    if row:
        return show_row_page(request, row, TEMPLATE, "import", **context)
    return show_page(request, TEMPLATE, _("Import"), list_trail(owner), **context)


def _destination(request: HttpRequest, document: AnyDocument, row: Publishable | None) -> Publishable | None:
    row = row or find_by_slug(document.slug)
    if row and not isinstance(row, model_of(document)):
        message = _("A scenario and an assistant cannot replace each other, or share a short name.")
        raise RefusedDocument([Problem("wrong_kind", str(message))])
    for verb in ("view", "change" if row else "add"):  # the file may be of the other kind than this page
        require(request, verb, model_of(document))
    return row


def _preview(document: AnyDocument, filename: str, row: Publishable | None) -> dict[str, Any]:
    language, slug_in_file, changes = author_language(), document.slug, None
    if row:
        document = as_named_now(row, document)
        changes = show_changes(difference(load_draft(row).document, document, language))
    return {
        "document": document,
        "packed": DOCUMENT.sign(to_json(document)),
        "filename": filename,
        "other_slug": slug_in_file if slug_in_file != document.slug else None,
        "changes": changes,
        "problems": show_problems(check_structure(document, language), document, None),
    }


def _import(request: HttpRequest, document: AnyDocument, filename: str, version: int) -> HttpResponse:
    draft = import_document(document, request.user, note=filename, allow_errors=True, version=version).draft
    message = format_html("{}", _("“%(file)s” is now the draft.") % {"file": filename})
    if version and draft.version > version:
        address = draft.row.page("compare", to=f"v{version}")
        message += format_html(
            ' <a class="underline" href="{}">{}</a>', address, _("Restore the draft that it replaced")
        )
    messages.success(request, message)
    return redirect(draft.row)
