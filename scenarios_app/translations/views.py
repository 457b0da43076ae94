"""The side-by-side page, and the export and import of its sheet."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from scenarios_app.drafts import (
    AnyDocument,
    StaleDraft,
    author_language,
    drafts_between,
    earlier_draft,
    load_draft,
    save_draft,
)
from scenarios_app.models import Publishable
from scenarios_app.sheets import MAX_BYTES
from scenarios_app.sheets.output import download_sheet
from scenarios_app.studio.forms import VersionsForm
from scenarios_app.translations.rows import errors_by_key, sections_of
from scenarios_app.translations.sheet import export_sheet, read_sheet
from scenarios_app.views.display import MAX_SHOWN, show_changes
from scenarios_app.views.file_forms import SignedField
from scenarios_app.views.layout import require, show_row_page
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.editing.difference import Change, difference
from scenarist.dialog.editing.merge import merge
from scenarist.dialog.editing.side_by_side import Line, entry_for, lines_of, with_translations
from scenarist.dialog.editing.translations import TranslatedText
from scenarist.dialog.format.problems import RefusedDocument
from scenarist.dialog.format.translations import languages_of
from scenarist.dialog.i18n import LANGUAGES, Language, locale_of

PER_PAGE = 200  # each has up to two fields, and Django takes 1,000
CHANGED = SignedField("translations", lambda texts: {key: TranslatedText(*each) for key, each in texts.items()})
PAGE, PREVIEW = "admin/translations/page.html", "admin/translations/preview.html"


class Conflict(Exception):
    def __init__(self, changes: list[Change], version: int) -> None:
        self.changes, self.version = changes, version


def translations_page(request: HttpRequest, row: Publishable) -> HttpResponse:
    draft = load_draft(row)
    language, form = _language(request, draft.document), VersionsForm(request.POST)
    if request.method != "POST" or not form.is_valid():
        return _show(request, row, draft.document, language, version=draft.version)
    require(request, "change", row)
    version = form.cleaned_data["version"]
    start = draft.document if version == draft.version else earlier_draft(row, version)
    typed = {key[5:]: _cleaned(request.POST[key]) for key in request.POST if key.startswith("text.")}
    if start is None:
        stale = StaleDraft(draft, version)
        return _show(request, row, draft.document, language, typed, version=draft.version, stale=stale)
    try:
        changed = _changed(request, lines_of(start, language), typed)
        _save(request, row, start, with_translations(start, language, changed), language, form)
    except Conflict as conflict:
        found = {"conflicts": show_changes(conflict.changes), "overwrites": conflict.version}
        return _show(request, row, start, language, typed, version=version, **found)
    except RefusedDocument as refused:
        return _show(request, row, start, language, typed, version=version, refusals=refused.problems[:MAX_SHOWN])
    messages.success(request, _("Translations saved: %(count)s.") % {"count": len(changed)})
    return redirect(
        row.page("translations", language=language, show=request.GET.get("show"), page=request.POST.get("page"))
    )


@require_GET
def sheet_export(request: HttpRequest, row: Publishable) -> HttpResponse:
    document, kind = load_draft(row).document, request.GET.get("as", "xlsx")
    language = _language(request, document)
    name, back = f"{row.slug}-{language}", row.page("translations", language=language)
    return download_sheet(request, lambda: export_sheet(document, language, kind, author_language()), name, kind, back)


class SheetForm(VersionsForm):
    changed = CHANGED


@require_POST
def sheet_import(request: HttpRequest, row: Publishable) -> HttpResponse:
    draft, form = load_draft(row), SheetForm(request.POST)
    language, version = _language(request, draft.document), draft.version
    back = redirect(row.page("translations", language=language))
    try:
        if isinstance(file := request.FILES.get("file"), UploadedFile):
            changed, notes = read_sheet(file.read(MAX_BYTES + 1), draft.document, language, author_language())
            return _preview(request, row, draft.document, language, changed, version=version, notes=notes[:MAX_SHOWN])
        if not form.is_valid() or not (start := earlier_draft(row, form.cleaned_data["version"])):
            messages.error(request, _("Choose the file again."))
            return back
        changed = form.cleaned_data["changed"]
        _save(request, row, start, with_translations(start, language, changed), language, form)
    except Conflict as conflict:
        assert start
        found = {"conflicts": show_changes(conflict.changes), "overwrites": conflict.version}
        return _preview(request, row, start, language, changed, version=form.cleaned_data["version"], **found)
    except RefusedDocument as refused:
        return _show(request, row, draft.document, language, version=version, refusals=refused.problems[:MAX_SHOWN])
    messages.success(request, _("Translations saved: %(count)s.") % {"count": len(changed)})
    return back


def _language(request: HttpRequest, document: AnyDocument) -> Language:
    choices = _languages(document)
    return next((each for each in choices if each == request.GET.get("language")), choices[0])


def _languages(document: AnyDocument) -> list[Language]:
    """Its own is among them only while it has a translation into it, which is to be removed."""
    others = [each for each in LANGUAGES if each != document.language]
    return [*others, document.language] if document.translations.get(document.language) else others


def _cleaned(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n")).strip()


def _changed(request: HttpRequest, lines: list[Line], typed: Mapping[str, str]) -> dict[str, TranslatedText]:
    if "remove" in request.POST:
        return {each.key: TranslatedText("") for each in lines if each.text}
    confirmed = set(request.POST.getlist("confirmed"))
    return {
        each.key: entry_for(each, typed[each.key])
        for each in lines
        if each.key in typed and (typed[each.key] != _cleaned(each.text) or each.key in confirmed)
    }


def _save(
    request: HttpRequest, row: Publishable, start: AnyDocument, mine: AnyDocument, language: Language, form: forms.Form
) -> None:
    """Merged with what others saved since `start`. Raises Conflict, unless the author has chosen to overwrite."""
    summary = _("Changed the translation: %(language)s") % {"language": locale_of(language).name}
    while True:
        current, base, document = load_draft(row), form.cleaned_data["version"], mine
        if current.version != base:
            between = drafts_between(row, base, current.version)
            document, conflicts, _renamed = merge(start, mine, current.document, author_language(), between)
            if conflicts and form.cleaned_data["overwrites"] != current.version:
                raise Conflict(conflicts, current.version)
        with suppress(StaleDraft):  # another save came in between, so it is merged again
            save_draft(row, document, current.version, request.user, summary)
            return


def _show(
    request: HttpRequest,
    row: Publishable,
    document: AnyDocument,
    language: Language,
    typed: Mapping[str, str] | None = None,
    **context: Any,
) -> HttpResponse:
    lines, show = lines_of(document, language), request.GET.get("show", "")
    errors = errors_by_key(check_structure(document, author_language()), language)
    to_do = [each for each in lines if each.state in ("missing", "outdated", "unused") or each.key in errors]
    usual = [each for each in lines if each.is_usual]
    shown = {"to-do": to_do, "everything": lines}.get(show, usual)
    place = next((index for index, each in enumerate(shown) if each.key == request.GET.get("at")), 0)
    number = request.POST.get("page") or request.GET.get("page") or place // PER_PAGE + 1
    page, states = Paginator(shown, PER_PAGE).get_page(number), Counter(each.state for each in lines)
    views = [
        ("", _("All texts"), usual),
        ("to-do", _("To do"), to_do),
        ("everything", _("With empty texts and notes"), lines),
    ]
    return show_row_page(
        request,
        row,
        PAGE,
        "translations",
        source=locale_of(document.language),
        target=locale_of(language),
        targets=[locale_of(each) for each in _languages(document)],
        views=[(name, title, len(listed), listed is shown) for name, title, listed in views],
        page=page,
        sections=sections_of(list(page), document, errors, typed or {}),
        addresses={
            "page": row.page("translations"),
            "export": row.page("translations_export"),
            "import": row.page("translations_import"),
        },
        is_unsaved=bool(typed),
        confirmed=request.POST.getlist("confirmed"),
        states=dict(states),
        error_count=len(errors),
        is_begun=any(each.text for each in lines),
        is_offered=language in languages_of(document),
        **context,
    )


def _preview(
    request: HttpRequest,
    row: Publishable,
    start: AnyDocument,
    language: Language,
    changed: dict[str, TranslatedText],
    **context: Any,
) -> HttpResponse:
    document = with_translations(start, language, changed)
    errors = errors_by_key(check_structure(document, author_language()), language)
    faulty = [each for each in lines_of(document, language) if each.key in errors and each.key in changed]
    return show_row_page(
        request,
        row,
        PREVIEW,
        "translations",
        target=locale_of(language),
        changes=show_changes(difference(start, document, author_language())),
        faulty=sections_of(faulty[:MAX_SHOWN], document, errors, {}),
        back=row.page("translations", language=language),
        packed=CHANGED.sign(changed),
        **context,
    )
