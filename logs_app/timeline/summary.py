"""A summary of a whole session: its path, its values, its consents, and the decision behind each outcome."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q

from logs_app.entries import EventReader
from logs_app.models import DIVERSIONS, Kind
from logs_app.timeline.turns import PreviousValues
from logs_app.timeline.values import FieldValue, stored_value
from scenarios_app.catalogs import Loaded
from scenarist.dialog.nlg.personal import reveal
from scenarist.dialog.runtime import events
from scenarist.dialog.runtime.rich.plain_text import whole_text

COLUMNS = ("number", "turn", "timestamp", "revision", "kind", "node", "detail", "result", "blob")
CHOSEN_BY_DEFAULT = ("default_next", "successor", "terminal", "slots_missing", "aside", "no_route", "resumed")


class LoggedRoute(NamedTuple):
    number: int
    turn: int
    node: str
    target: str
    result: str
    event: events.RouteChosen | None
    """None once erased. The rest comes from plain columns."""


@dataclass
class ScenarioRun:
    """One scenario, from its start to its end or to where it stands."""

    revision: Loaded
    routes: list[LoggedRoute] = field(default_factory=list)
    slots: dict[str, Any] = field(default_factory=dict)

    @property
    def is_over(self) -> bool:
        return bool(self.routes) and not self.routes[-1].target

    @property
    def result(self) -> str:
        """Its last route's, unless a rule diverted it to its ending."""
        last = self.routes[-1].result
        diversions = (route.result for route in self.routes[-2:-1] if route.result in DIVERSIONS)
        return next(diversions, last) if last == "DONE" else last

    @property
    def deciding(self) -> LoggedRoute:
        """The last route at which it could have gone another way."""
        return next((route for route in reversed(self.routes) if route.event and _chose(route.event)), self.routes[-1])

    @property
    def values(self) -> list[FieldValue]:
        compiled = self.revision.compiled
        return [stored_value(compiled, name, value) for name, value in self.slots.items() if value is not None]


@dataclass
class Consent:
    revision: Loaded
    wording: list[str]
    answer: FieldValue
    typed: str
    timestamp: datetime
    number: int
    is_yes: bool
    is_replaced: bool = False


class SessionSummary:
    """Reads only the entries that it needs, so that a long session costs little."""

    def __init__(self, reader: EventReader) -> None:
        self.reader = reader
        self.runs: list[ScenarioRun] = []
        """In the order in which they last moved."""
        self.consents: list[Consent] = []
        self.before: PreviousValues = {}
        self.context: dict[str, Any] = {}
        self._latest: dict[str, ScenarioRun] = {}
        self._wording: dict[tuple[str, str], list[tuple[int, events.MessageSent]]] = {}
        self._answer: tuple[int, Consent] | None = None
        self._answered: dict[tuple[int, str], Consent] = {}
        for number, turn, timestamp, revision, kind, node, detail, result, blob in self._relevant_entries():
            match event := reader.event(blob):
                case events.RouteChosen(route=route):
                    result = result if result in DIVERSIONS else event.end_reason or event.state
                    logged = LoggedRoute(number, turn, route.source, route.target or "", result, event)
                    self._add_route(reader.pinned.revision_of(event.session_name), logged)
                case None if kind == Kind.send_system_message:
                    self._add_route(reader.revision(revision), LoggedRoute(number, turn, node, detail, result, None))
                case events.ScenarioActivated(context=dict(context)):
                    self.context |= {f"context.{key}": value for key, value in context.items()}
                case events.MessageSent():
                    self._note_wording(event, turn)
                case events.MessageReceived():
                    self._note_answer(event, number, turn, timestamp)
                case events.StatementUpdated():
                    self._note_changes(event, number, turn)

    def _relevant_entries(self) -> Any:
        log, scenarios = self.reader.log, [each.scenario for each in self.reader.pinned.catalog.scenarios.values()]
        consents = {name for each in scenarios for name, slot in each.slots.items() if slot.type.is_consent}
        asking = {
            name for s in scenarios for name, node in s.nodes.items() if consents.intersection(node.collect_slots)
        }
        entries = log.entries.filter(number__lte=log.entry_count)
        routes = entries.filter(kind=Kind.send_system_message)
        wanted = (
            Q(kind=Kind.update_statement)
            | Q(kind=Kind.active_session, turn=1)
            | Q(kind=Kind.send_system_message) & ~Q(result="KEEP")
            | Q(number=routes.order_by("-number").values_list("number", flat=True).first())
            | Q(kind=Kind.send_teacher_message, node__in=asking)
            | Q(kind__in=[Kind.user_message, Kind.send_teacher_message], detail__in=consents)
        )
        return entries.filter(wanted).order_by("number").values_list(*COLUMNS)

    def _run_of(self, revision: Loaded, number: int, is_route: bool) -> ScenarioRun:
        """A node's statement follows its route, so one may still belong to a run that has just ended."""
        run = self._latest.get(revision.compiled.slug)
        if run is None or (run.is_over and (is_route or run.routes[-1].number + 1 < number)):
            run = self._latest[revision.compiled.slug] = ScenarioRun(revision)
            self.runs.append(run)
        return run

    def _add_route(self, revision: Loaded, route: LoggedRoute) -> None:
        run = self._run_of(revision, route.number, True)
        run.routes.append(route)
        if run is not self.runs[-1]:
            self.runs = [*(each for each in self.runs if each is not run), run]
        if route.target != route.node:
            self._wording.pop((revision.compiled.slug, route.node), None)

    def _note_wording(self, event: events.MessageSent, turn: int) -> None:
        """Keeps what the node has said in this visit, and the question that stands. Said again, it counts once."""
        said = self._wording.setdefault((event.session_name, event.action_name), [])
        if event.kind in ("message", "question"):
            said[:] = [(when, old) for when, old in said if when == turn or not _replaces(event, old)]
            said.append((turn, event))

    def _note_answer(self, event: events.MessageReceived, number: int, turn: int, timestamp: datetime) -> None:
        if (answer := event.understanding.slots.get(event.asking or "")) is None:
            return
        revision = self.reader.pinned.revision_of(event.session_name)
        wording = [
            reveal(whole_text(said)) for _, said in self._wording.get((event.session_name, event.node or ""), [])
        ]
        value = stored_value(revision.compiled, f"slots.{event.asking}", answer)
        self._answer = turn, Consent(revision, wording, value, event.message, timestamp, number, answer == "yes")

    def _note_changes(self, event: events.StatementUpdated, number: int, turn: int) -> None:
        run = self._run_of(self.reader.pinned.revision_of(event.session_name), number, False)
        before = self.before[number] = {}
        for name, value in event.changes.items():
            values = run.slots if name.startswith("slots.") else self.context
            before[name], values[name] = values.get(name), value
            if earlier := self._answered.pop((id(run), name), None):
                earlier.is_replaced = True
            # An answer counts only if the engine stored it.
            if self._answer and self._answer[0] == turn and self._answer[1].answer.field == name:
                self.consents.append(consent := self._answer[1])
                self._answered[id(run), name], self._answer = consent, None


def _chose(event: events.RouteChosen) -> bool:
    if event.route.target == event.route.source:
        return False
    had_rules = any(not tried.is_global for tried in event.route.tried)
    return had_rules or event.route.decided_by not in CHOSEN_BY_DEFAULT


def _replaces(new: events.MessageSent, old: events.MessageSent) -> bool:
    """A message that leads up to a question is the node speaking again. One that stands alone is a timer's reminder."""
    return new.kind == old.kind and (new.kind == "question" or not new.necessary_to_wait)
