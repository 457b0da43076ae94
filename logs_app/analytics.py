"""Figures for a scenario or an assistant. They come from plain columns alone, so erased sessions still count."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db.models import Case, Count, Q, QuerySet, Sum, When
from django.db.models.functions import TruncDate

from logs_app.models import RUNNING, Entry, Kind, Log
from logs_app.queries import that_ran
from scenarios_app.catalogs import load_revision
from scenarist.dialog.runtime.compiled import CompiledScenario

NOT_UNDERSTOOD = ("fallback", "unanswered")
ASKED_AGAIN = ("fallback", "refused", "unclear")


class AnalyticsScope(NamedTuple):
    revisions: list[int]
    after: int
    """Sessions up to this id started too early."""
    is_assistant: bool

    def logs(self) -> QuerySet[Log]:
        return that_ran(Log.objects.filter(pk__gt=self.after), self.revisions)

    def own_entries(self) -> QuerySet[Entry]:
        return Entry.objects.filter(log__gt=self.after, revision__in=self.revisions)

    def entries(self) -> QuerySet[Entry]:
        """An assistant's include those of the scenarios that it started."""
        if not self.is_assistant:
            return self.own_entries()
        return Entry.objects.filter(log__gt=self.after, log__revision__in=self.revisions)


class ScenarioOutcome(NamedTuple):
    revision: int
    node: str
    result: str
    """`DONE`, or why it ended early."""


@dataclass
class Figures:
    sessions: int = 0
    running: int = 0
    messages: int = 0
    not_understood: int = 0
    model_calls: int = 0
    tokens: int = 0
    outcomes: Counter[tuple[date, ScenarioOutcome]] = field(default_factory=Counter)
    latencies: Counter[int] = field(default_factory=Counter)
    # By node.
    visits: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)
    # By revision and slot.
    answers: Counter[tuple[int, str]] = field(default_factory=Counter)
    asked_again: Counter[tuple[int, str]] = field(default_factory=Counter)

    def latency(self, share: float) -> int | None:
        """The milliseconds within which this share of turns had run."""
        left = self.latencies.total() * share
        for milliseconds in sorted(self.latencies):
            if (left := left - self.latencies[milliseconds]) <= 0:
                return milliseconds
        return None


def analyse(scope: AnalyticsScope) -> Figures:
    figures = Figures()
    by_state = scope.logs().values_list("revision", "status", "end_reason", "node").annotate(Count("pk"))
    for revision, status, end_reason, node, count in by_state:
        is_running = status in RUNNING
        figures.sessions += count
        figures.running += count * is_running
        if revision in scope.revisions and (is_running or end_reason == "erased"):
            figures.visits[node] += count  # a visit is otherwise counted by the route that ends it
    for revision, kind, node, detail, result, milliseconds, day, count, calls, tokens in _grouped(scope):
        figures.model_calls += calls
        figures.tokens += tokens or 0
        if kind == Kind.create_workflow:
            figures.latencies[milliseconds] += count
        elif kind == Kind.user_message:
            figures.messages += count
            figures.not_understood += count * (result in NOT_UNDERSTOOD)
            if detail:
                figures.answers[revision, detail] += count
                figures.asked_again[revision, detail] += count * (result in ASKED_AGAIN)
        elif kind == Kind.send_system_message:
            _count_routes(figures, ScenarioOutcome(revision, node, result), detail, day, count)
    return figures


def _grouped(scope: AnalyticsScope) -> QuerySet[Entry, tuple]:  # type: ignore[type-arg]
    """One pass over the entries gives every figure."""
    leaves = Q(kind=Kind.send_system_message) & ~Q(result__in=["KEEP", "PAUSED"])
    counted = Q(kind__in=[Kind.user_message, Kind.create_workflow]) | leaves | Q(tokens__isnull=False)
    return (
        scope.entries()
        .filter(counted)
        .annotate(day=Case(When(kind=Kind.send_system_message, detail="", then=TruncDate("timestamp"))))
        .values_list("revision", "kind", "node", "detail", "result", "milliseconds", "day")
        .annotate(Count("number"), Count("tokens"), Sum("tokens"))
    )


def _count_routes(figures: Figures, at: ScenarioOutcome, target: str, day: date, count: int) -> None:
    figures.visits[at.node] += count
    if not target:
        figures.outcomes[day, at] += count
        figures.dropped[at.node] += count * (at.result != "DONE")
    elif at.result == "GLOBAL" and _is_terminal(at.revision, target):
        figures.dropped[at.node] += count  # such as a rule that takes "cancel" to a farewell


def _is_terminal(revision: int, node: str) -> bool:
    compiled = load_revision(revision).compiled
    return isinstance(compiled, CompiledScenario) and compiled.node(node).node.terminal
