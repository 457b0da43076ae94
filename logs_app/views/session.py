"""A session's page, and the feed by which it follows a running session."""

from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db.models import Count, Max, Sum
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from logs_app import access, labels
from logs_app.entries import CATEGORIES, EventReader
from logs_app.models import Log
from logs_app.recipients import recipients_of, viewers_of
from logs_app.timeline.language import readable
from logs_app.timeline.summary import ScenarioRun, SessionSummary
from logs_app.timeline.turns import TurnDisplay, display_turns
from logs_app.timeline.why import explain
from logs_app.verification import find_break
from logs_app.views.pagination import number_in
from scenarios_app.access import requires
from scenarios_app.editors import show_editor, signature
from scenarios_app.models import ApiKey
from scenarios_app.studio.drawing import Marks, draw
from scenarios_app.views.layout import show_page
from scenarist.dialog.checks.moments import deciding_rule
from scenarist.dialog.runtime.compiled import CompiledScenario

TURNS_PER_PAGE = 25
MOST_CONSENTS = 20
# Past these sizes the page asks for the part separately, so that it need not wait for it.
VERIFIED_AT_ONCE = 2000  # entries
DRAWN_AT_ONCE = 40  # nodes


@requires(access.VIEW)
def session_detail_view(request: HttpRequest, uuid: UUID) -> HttpResponse:
    reader = open_log(request, uuid)
    log, summary = reader.log, SessionSummary(reader)
    page = _page(request, log)
    return show_page(
        request,
        "logs/session.html",
        f"{reader.pinned.root.compiled.document.title} · {log.uuid.hex[:8]}",
        [(_("Sessions"), reverse("sessions"))],
        turns=turns_between(summary, page.start_index() - 1, page.number * TURNS_PER_PAGE),
        page=page,
        pages=page.paginator.get_elided_page_range(page.number),
        seconds_revealed=access.seconds_revealed(request, log),
        started_by=_started_by(log),
        viewers=viewers_of(log) if request.user.has_perm(access.VIEW_ACCESS) else [],
        **overview(summary),
    )


@requires(access.VIEW)
def session_feed_view(request: HttpRequest, uuid: UUID) -> HttpResponse:
    return feed_response(request, open_log(request, uuid))


def feed_response(request: HttpRequest, reader: EventReader) -> HttpResponse:
    """What has happened after turn `after`, or 204. `entries` is how many the page has seen."""
    log, after, seen = reader.log, number_in(request, "after"), number_in(request, "entries")
    # What was revealed must leave the screen when the reveal runs out, or the session is erased.
    if seen and (log.erased_at or ("revealed" in request.GET and not reader.revealed)):
        return JsonResponse({"reload": True})
    if log.entry_count <= seen:
        return HttpResponse(status=204)
    summary = SessionSummary(reader)
    first = log.entries.filter(turn__gt=after).order_by("number").values_list("turn", flat=True).first() or 0
    turns = turns_between(summary, after, first + TURNS_PER_PAGE)
    context = overview(summary)
    parts = {
        name: render_to_string(f"logs/parts/{name}.html", context | {"turns": turns}, request)
        for name in ("turns", "why", "consents", "path", "slots", "recipients", "verified", "tallies", "status")
    }
    return JsonResponse(
        {
            "parts": parts,
            "said": [said for turn in turns for said in turn.said],
            "after": turns[-1].number if turns else after,
            "entries": turns[-1].cards[-1].number if turns else log.entry_count,
            "isBehind": bool(turns) and turns[-1].cards[-1].number < log.entry_count,
            "isOver": not log.is_running,
        }
    )


@requires(access.VIEW)
def session_verification_view(request: HttpRequest, uuid: UUID) -> HttpResponse:
    log = get_object_or_404(Log, uuid=uuid)
    return render(request, "logs/parts/verified.html", {"log": log, "is_checked": True, "broken": find_break(log)})


@requires(access.VIEW)
def session_path_view(request: HttpRequest, uuid: UUID) -> HttpResponse:
    runs = SessionSummary(open_log(request, uuid)).runs
    return HttpResponse(_drawing(runs[-1]) if runs else "")


@requires(access.VIEW, access.SEE_PERSONAL)
@require_POST
def reveal_view(request: HttpRequest, uuid: UUID) -> HttpResponse:
    log = get_object_or_404(Log, uuid=uuid)
    if "conceal" in request.POST:
        access.conceal(request, log)
    elif not log.erased_at:
        access.reveal(request, log)
    back = request.POST.get("next", "")
    is_local = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back) if is_local else redirect("session", uuid)


def open_log(request: HttpRequest, uuid: UUID) -> EventReader:
    log = get_object_or_404(Log, uuid=uuid)
    return readable(EventReader(log, access.is_revealed(request, log)))


def turns_between(summary: SessionSummary, after: int, last: int) -> list[TurnDisplay]:
    log = summary.reader.log
    entries = log.entries.filter(turn__gt=after, turn__lte=last, number__lte=log.entry_count).order_by("number")
    return display_turns(summary.reader, entries, summary.before)


def overview(summary: SessionSummary) -> dict[str, Any]:
    """The template context for the partials that describe the whole session."""
    reader, log = summary.reader, summary.reader.log
    run = summary.runs[-1] if summary.runs else None
    compiled = run and run.revision.compiled
    is_small = isinstance(compiled, CompiledScenario) and len(compiled.scenario.nodes) <= DRAWN_AT_ONCE
    is_checked = log.entry_count <= VERIFIED_AT_ONCE
    kinds = list(log.entries.values_list("kind").annotate(Count("number"), Count("tokens"), Sum("tokens")))
    return {
        "log": log,
        "reader": reader,
        "root": reader.pinned.root,
        "run": run,
        "drawing": _drawing(run) if run and is_small else None,
        "explanations": explain(summary),
        "consents": summary.consents[-MOST_CONSENTS:],
        "earlier_consents": len(summary.consents[:-MOST_CONSENTS]),
        "recipients": recipients_of(log),
        "is_checked": is_checked,
        "broken": find_break(log) if is_checked else None,
        "tallies": [
            (category, *names, sum(row[1] for row in kinds if CATEGORIES.get(row[0]) == category))
            for category, names in labels.CATEGORIES.items()
        ],
        "model_calls": sum(row[2] for row in kinds),
        "tokens": sum(row[3] or 0 for row in kinds),
    }


def _drawing(run: ScenarioRun) -> SafeString | None:
    compiled = run.revision.compiled
    if not (run.routes and isinstance(compiled, CompiledScenario)):
        return None
    moves = {(route.node, route.target) for route in run.routes if route.target not in ("", route.node)}
    rules = {rule for route in run.routes if route.event and (rule := deciding_rule(route.event))}
    nodes = {route.node for route in run.routes} | {target for _source, target in moves}
    current = run.routes[-1].target or run.routes[-1].node
    return draw(compiled.scenario, Marks(nodes, rules, moves, current, fade_rest=True))


def _page(request: HttpRequest, log: Log) -> Page[int]:
    """The page asked for, or the one that holds `entry`, or for a running session the last."""
    last = log.entries.aggregate(last=Max("turn"))["last"] or 1
    paginator = Paginator(range(1, last + 1), TURNS_PER_PAGE)
    if turn := log.entries.filter(number=number_in(request, "entry")).values_list("turn", flat=True).first():
        return paginator.get_page((turn - 1) // TURNS_PER_PAGE + 1)
    return paginator.get_page(request.GET.get("page") or (paginator.num_pages if log.is_running else 1))


def _started_by(log: Log) -> str:
    client = Log.objects.filter(pk=log.pk).values_list("session__client", flat=True).first() or ""
    kind, _colon, name = client.partition(":")
    if kind == "key" and (key := ApiKey.objects.filter(pk=name).first()):
        return f"{show_editor(signature(key))} #{key.pk}"
    if kind == "demo" and (user := User.objects.filter(pk=name).first()):
        return f"{labels.CLIENTS[kind]} · {signature(user)} #{user.pk}"
    return str(labels.CLIENTS.get(kind, client))
