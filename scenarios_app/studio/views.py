"""The workspace's page, and the requests that it makes."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from django import forms
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from scenarios_app import restore
from scenarios_app.drafts import (
    StaleDraft,
    author_language,
    drafts_between,
    earlier_draft,
    load_draft,
    load_draft_at,
    save_draft,
)
from scenarios_app.editors import signature
from scenarios_app.models import Publishable, Scenario
from scenarios_app.studio.drawing import draw
from scenarios_app.studio.edits import EDITS
from scenarios_app.studio.entry_edits import ENTRY_EDITS
from scenarios_app.studio.forms import VersionsForm
from scenarios_app.studio.questions import QUESTIONS
from scenarios_app.studio.snapshot import listed, snapshot
from scenarios_app.studio.vocabulary import vocabulary
from scenarios_app.uses import uses_of
from scenarios_app.views.layout import download, list_page, may, may_review, show_page
from scenarist.dialog.editing.difference import Change, difference
from scenarist.dialog.editing.merge import Merged, merge
from scenarist.dialog.editing.pairs import same
from scenarist.dialog.format.problems import Problem, RefusedDocument

Json = dict[str, Any]

STEPS = {"undo": restore.undo, "redo": restore.redo}


def answers_in_json(view: Callable[..., Json]) -> Callable[..., JsonResponse]:
    @wraps(view)
    def respond(request: HttpRequest, row: Publishable, name: str) -> JsonResponse:
        try:
            answer = view(request, row, name)
            status = 409 if "stale" in answer else 200
        except RefusedDocument as refused:
            answer, status = {"problems": listed(refused.problems)}, 422
        except StaleDraft as stale:
            answer, status = _stale(stale, []), 409
        return JsonResponse(answer, status=status, json_dumps_params={"ensure_ascii": False})

    return respond


@require_GET
def workspace(request: HttpRequest, row: Publishable) -> HttpResponse:
    return show_page(
        request,
        "studio/workspace.html",
        str(row),
        row=row,
        data={"draft": snapshot(load_draft(row)), "vocabulary": vocabulary(request, row)},
        modules=_modules(),
        pages={
            name: row.page(name) for name in ("publish", "history", "import", "export", "retention", "translations")
        },
        list_url=list_page(row),
        can_change=may(request, "change", row),
        can_review=may_review(request, row),
        can_publish=may(request, "publish", row),
    )


@require_GET
def svg(request: HttpRequest, row: Scenario) -> HttpResponse:
    scenario = load_draft(row).document
    return download(draw(scenario), "image/svg+xml; charset=utf-8", f"{scenario.slug}.svg")


def current_vocabulary(request: HttpRequest, row: Publishable) -> JsonResponse:
    """An endpoint may have been registered, or a scenario published, since the page was opened."""
    return JsonResponse(vocabulary(request, row))


@require_POST
@answers_in_json
def ask(request: HttpRequest, row: Publishable, name: str) -> Json:
    if name not in QUESTIONS:
        raise Http404
    draft = load_draft(row)
    form_class, answer = QUESTIONS[name]
    form = form_class(row, draft.document, request.POST)
    return answer(form, **_cleaned(form)) | {"version": draft.version}


@require_POST
@answers_in_json
def edit(request: HttpRequest, row: Publishable, name: str) -> Json:
    """An edit is applied to the draft that the author began from, and merged with what has been saved since."""
    sent, language = _cleaned(VersionsForm(request.POST)), author_language()
    seen, base = sent["version"], sent["base"] or sent["version"]
    if name in STEPS:
        before, after = load_draft_at(row, seen), STEPS[name](row, seen, request.user)
        return {"draft": snapshot(after)} | _first(difference(before.document, after.document, language), 2)
    if not (form_class := EDITS.get(name) or ENTRY_EDITS.get(name)):
        raise Http404
    current = load_draft(row)
    start = (base != current.version and earlier_draft(row, base)) or current.document
    form = form_class(row, start, request.POST)
    edited = form.edited(_cleaned(form))
    merged = Merged(edited.document, [], {})
    if form.document is not current.document:
        between = drafts_between(row, base, current.version)
        merged = merge(form.document, edited.document, current.document, language, between)
    if seen != current.version:
        # When an answer is lost on the way, the author sends the same edit again.
        is_repeat = row.edited_by == signature(request.user) and same(merged.document, current.document)
        if not is_repeat:
            return _stale(StaleDraft(current, seen), merged.conflicts)
    elif merged.conflicts and sent["overwrites"] != current.version:
        return _stale(StaleDraft(current, base), merged.conflicts)
    draft = save_draft(row, merged.document, current.version, request.user, edited.summary)
    notice = _left_behind(request, current.document.slug) if draft.document.slug != current.document.slug else None
    return {"draft": snapshot(draft), "path": merged.renamed.get(edited.path, edited.path), "notice": notice}


def _left_behind(request: HttpRequest, slug: str) -> str:
    names = ", ".join(str(use.row) for use in uses_of("scenario", slug) if may(request, "view", use.row))
    return names and _("These still use its old name, so choose it again in each: %(names)s") % {"names": names}


def _cleaned(form: forms.Form) -> Json:
    if not form.is_valid():
        messages = (str(message) for errors in form.errors.values() for message in errors)
        raise RefusedDocument([Problem("bad_request", message) for message in messages])
    return form.cleaned_data


def _stale(stale: StaleDraft, conflicts: list[Change]) -> Json:
    told = {"editors": stale.editors, "conflicts": _first(conflicts, 30)} | _first(stale.changes(), 30)
    return {"stale": told, "draft": snapshot(stale.current)}


def _first(changes: list[Change], count: int) -> Json:
    lines = [Truncator(each.with_section).chars(300) for each in changes[:count]]
    return {"changes": lines, "more": max(len(changes) - count, 0)}


def _modules() -> list[str]:
    """Named up front, they load side by side and not one level of imports after another."""
    folder = Path(str(finders.find("studio/main.js"))).parent
    return [static(path.relative_to(folder.parent).as_posix()) for path in sorted(folder.rglob("*.js"))]
