"""The workspace's page, and the requests that it makes."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, cast

from django import forms
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.templatetags.static import static
from django.utils.http import content_disposition_header
from django.utils.text import Truncator
from django.views.decorators.http import require_GET, require_POST

from scenarios_app import models, restore
from scenarios_app.access import requires
from scenarios_app.drafts import AnyDocument, Draft, StaleDraft, author_language, load_draft, load_draft_at, save_draft
from scenarios_app.editors import signature
from scenarios_app.studio.drawing import draw
from scenarios_app.studio.edits import EDITS, Edited
from scenarios_app.studio.questions import QUESTIONS
from scenarios_app.studio.snapshot import listed, snapshot, vocabulary
from scenarios_app.views.layout import VersionForm, list_page, may, may_review, show_page
from scenarist.dialog.editing.difference import Change, difference
from scenarist.dialog.format.files import write_document
from scenarist.dialog.format.problems import Problem, RefusedDocument
from scenarist.dialog.format.scenario import Scenario

Json = dict[str, Any]

VIEW, CHANGE = "scenarios_app.view_scenario", "scenarios_app.change_scenario"
STEPS = {"undo": restore.undo, "redo": restore.redo}


def answers_in_json(view: Callable[..., Json]) -> Callable[..., JsonResponse]:
    @wraps(view)
    def respond(request: HttpRequest, **arguments: Any) -> JsonResponse:
        try:
            answer, status = view(request, **arguments), 200
        except RefusedDocument as refused:
            answer, status = {"problems": listed(refused.problems)}, 422
        except StaleDraft as stale:
            answer, status = _conflict(stale), 409
        return JsonResponse(answer, status=status, json_dumps_params={"ensure_ascii": False})

    return respond


@requires(VIEW)
@require_GET
def workspace(request: HttpRequest, pk: int) -> HttpResponse:
    row = _row(pk)
    return show_page(
        request,
        "studio/workspace.html",
        str(row),
        row=row,
        data={"draft": snapshot(load_draft(row)), "vocabulary": vocabulary(request, row)},
        modules=_modules(),
        pages={name: row.page(name) for name in ("publish", "history", "import", "export", "retention")},
        list_url=list_page(models.Scenario),
        can_change=may(request, "change", row),
        can_review=may_review(request, row),
        can_publish=may(request, "publish", row),
    )


@requires(VIEW)
@require_GET
def svg(request: HttpRequest, pk: int) -> HttpResponse:
    scenario = load_draft(_row(pk)).document
    disposition = content_disposition_header(True, f"{scenario.slug}.svg") or ""
    return HttpResponse(draw(scenario), "image/svg+xml; charset=utf-8", headers={"Content-Disposition": disposition})


@requires(VIEW)
@require_POST
@answers_in_json
def ask(request: HttpRequest, pk: int, name: str) -> Json:
    if name not in QUESTIONS:
        raise Http404
    draft = load_draft(_row(pk))
    form = QUESTIONS[name](draft.document, request.POST)
    return form.answer(**_cleaned(form)) | {"version": draft.version}


@requires(VIEW, CHANGE)
@require_POST
@answers_in_json
def edit(request: HttpRequest, pk: int, name: str) -> Json:
    row, version = _row(pk), _cleaned(VersionForm(request.POST))["version"]
    if name in STEPS:
        before = load_draft_at(row, version).document
        after = cast(Draft[Scenario], STEPS[name](row, version, request.user))
        return {"draft": snapshot(after)} | _first(difference(before, after.document, author_language()), 2)
    if name not in EDITS:
        raise Http404
    try:
        edited = _apply(request, name, load_draft_at(row, version).document)
        draft = save_draft(row, edited.scenario, version, request.user, edited.summary)
    except StaleDraft as stale:
        # When an answer is lost on the way, the author sends the same edit again.
        draft = cast(Draft[Scenario], stale.current)
        if stale.base is None or draft.row.edited_by != signature(request.user):
            raise
        edited = _apply(request, name, stale.base)
        if write_document(edited.scenario) != write_document(draft.document):
            raise
    return {"draft": snapshot(draft), "path": edited.path}


def _apply(request: HttpRequest, name: str, scenario: AnyDocument) -> Edited:
    form = EDITS[name](cast(Scenario, scenario), request.POST)
    return form.apply(**_cleaned(form))


def _row(pk: int) -> models.Scenario:
    return get_object_or_404(models.Scenario, pk=pk)


def _cleaned(form: forms.Form) -> Json:
    if not form.is_valid():
        messages = (str(message) for errors in form.errors.values() for message in errors)
        raise RefusedDocument([Problem("bad_request", message) for message in messages])
    return form.cleaned_data


def _conflict(stale: StaleDraft) -> Json:
    return {
        "stale": {"editors": stale.editors} | _first(stale.changes(), 30),
        "draft": snapshot(cast(Draft[Scenario], stale.current)),
    }


def _first(changes: list[Change], count: int) -> Json:
    words = (f"{each.section} › {each}" if each.subject else str(each) for each in changes[:count])
    return {"changes": [Truncator(each).chars(300) for each in words], "more": max(len(changes) - count, 0)}


def _modules() -> list[str]:
    """Named up front, they load side by side and not one level of imports after another."""
    folder = Path(str(finders.find("studio/main.js"))).parent
    return [static(path.relative_to(folder.parent).as_posix()) for path in sorted(folder.rglob("*.js"))]
