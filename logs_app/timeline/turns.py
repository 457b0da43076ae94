"""Turns as a page shows them: what was said, beside a card for each entry."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import Any

from django.utils.translation import gettext_lazy as _

from logs_app import labels
from logs_app.entries import CATEGORIES, EventReader
from logs_app.models import Entry, Kind
from logs_app.timeline.language import rewording_for
from logs_app.timeline.values import Compiled, FieldValue, TriedCondition, conditions, shown, stored_value
from scenarios_app import pictures
from scenarios_app.drafts import author_language
from scenarist.dialog.format.sent_files import kind_of
from scenarist.dialog.nlg.failures import explain_failure
from scenarist.dialog.nlg.personal import MASK, reveal
from scenarist.dialog.nlg.rewording import Rewording
from scenarist.dialog.nlu.understanding import ModelUse, Understanding
from scenarist.dialog.runtime import events
from scenarist.dialog.runtime.reply import describe_message
from scenarist.dialog.runtime.rich.plain_text import whole_text

PreviousValues = dict[int, dict[str, Any]]
"""By a statement's entry number, the values that it replaced."""

TITLES = {
    Kind.user_message.value: _("User message"),
    Kind.timer_fired.value: _("Timer came due"),
    Kind.operator_action.value: _("Operator acted"),
    Kind.active_session.value: _("Session activated"),
    Kind.create_workflow.value: _("Workflow graph created and started"),
    Kind.send_teacher_message.value: _("Message created and sent"),
    Kind.send_system_message.value: _("System message raised"),
    Kind.call_webhook.value: _("Webhook called"),
    Kind.update_statement.value: _("Statement updated"),
}
DETAILS = {Kind.send_system_message.value: "to", Kind.call_webhook.value: "endpoint"}
"""What an entry's plain `detail` is, where it is not a slot."""


@dataclass(slots=True)
class EntryCard:
    number: int
    category: str
    badge: str
    category_name: str
    title: object
    scenario: str
    fields: list[tuple[str, str]] = field(default_factory=list)
    """Under the names that the API and exports give them."""
    reason: str = ""
    routing_step: tuple[events.RoutingStep, object] | None = None
    conditions: list[TriedCondition] = field(default_factory=list)
    actions: list[events.ActionRun] = field(default_factory=list)
    changes: list[tuple[FieldValue, FieldValue]] = field(default_factory=list)
    model: ModelUse | None = None
    is_readable: bool = True
    has_failed: bool = False

    @property
    def model_failure(self) -> str:
        return labels.model_failure(self.model.failure or "") if self.model else ""

    @property
    def has_choice(self) -> bool:
        """Global rules are tried in every step, and are of interest only when one holds."""
        return any(each.held or not each.is_global for each in self.conditions)


@dataclass(slots=True)
class TurnDisplay:
    number: int
    timestamp: datetime
    milliseconds: int | None = None
    said: list[dict[str, Any]] = field(default_factory=list)
    """Messages as the API gives them, each with its `speaker`."""
    cards: list[EntryCard] = field(default_factory=list)
    had_fallback: bool = False


def display_turns(reader: EventReader, entries: Iterable[Entry], before: PreviousValues) -> list[TurnDisplay]:
    return [_turn(reader, list(group), before) for _number, group in groupby(entries, lambda entry: entry.turn)]


def _turn(reader: EventReader, entries: list[Entry], before: PreviousValues) -> TurnDisplay:
    turn = TurnDisplay(entries[0].turn, entries[0].timestamp)
    for entry in entries:
        compiled, event = reader.revision(entry.revision_id).compiled, reader.event(entry.blob)
        category = event.category if event else CATEGORIES.get(entry.kind, "ACT")
        card = EntryCard(entry.number, category, *labels.CATEGORIES[category], TITLES.get(entry.kind), compiled.slug)
        turn.cards.append(card)
        turn.had_fallback |= entry.result == "fallback"
        if entry.milliseconds is not None:
            turn.milliseconds = entry.milliseconds
        if event is None:
            card.is_readable = False
            card.fields = [
                ("node", entry.node),
                (DETAILS.get(entry.kind, "slot"), entry.detail),
                ("result", entry.result),
            ]
        else:
            compiled = reader.pinned.revision_of(event.session_name).compiled
            _fill(card, event, compiled, before.get(entry.number, {}), rewording_for(reader.pinned.catalog))
            turn.said += _said(event, compiled)
        card.fields = [each for each in card.fields if each[1]]
    return turn


def _said(event: events.Event, compiled: Compiled) -> list[dict[str, Any]]:
    if isinstance(event, events.MessageReceived):
        pressed = ", ".join(value.text for value in _slots(compiled, event.understanding.slots))
        text = "\n".join([*(each.name for each in event.files), event.message]).strip() or pressed or "…"
        files = {"files": _file_links(event)} if event.files else {}
        return [{"speaker": "user", "text": text, "buttons": [], **files}]
    if isinstance(event, events.MessageSent):
        message = describe_message(event, pictures=pictures.PATH)
        return [message | {"speaker": message.get("from", "bot")}]
    return []


def _fill(
    card: EntryCard, event: events.Event, compiled: Compiled, before: dict[str, Any], reworded: Rewording
) -> None:
    card.reason = reworded(getattr(event, "reason", ""))
    match event:
        case events.MessageReceived():
            card.fields = [
                ("message", event.message),
                *_file_fields(event),
                *_understood(event.understanding, compiled),
            ]
            card.fields += [(flag, "true") for flag in ("fallback", "redacted") if getattr(event, flag)]
            card.fields.append(("timestamp", _time(event.timestamp)))
            card.model = event.understanding.model
        case events.TimerFired():
            card.fields = [("timestamp", _time(event.timestamp))]
        case events.OperatorActed():
            card.fields = _named(event, "operator", "action", "message")
        case events.ScenarioActivated():
            card.fields = [*_named(event, "session_name", "state"), ("context", _pairs(event.context or {}))]
        case events.WorkflowCreated():
            card.fields = [("detail", event.detail.replace(" ", "\N{NO-BREAK SPACE}").replace("\n", "   "))]
        case events.MessageSent():
            card.fields = [*_named(event, "action_name"), ("message", reveal(whole_text(event)))]
            card.fields += _named(event, "necessary_to_wait")
            card.model = event.model
        case events.RouteChosen():
            _fill_route(card, event, compiled, reworded)
        case events.WebhookCalled():
            address = ("method", "path", "query") if event.method != "POST" or event.path or event.query else ()
            card.fields = _named(event, "action_name", "endpoint", *address, "body", "response")
            card.fields.append(("failure", _failure(event.failure or "")))
            card.has_failed = event.failure is not None
        case events.StatementUpdated():
            card.changes = [
                (stored_value(compiled, name, before.get(name)), stored_value(compiled, name, value))
                for name, value in event.changes.items()
            ]


def _fill_route(card: EntryCard, event: events.RouteChosen, compiled: Compiled, reworded: Rewording) -> None:
    route = event.route
    nodes = dict.fromkeys(filter(None, [route.source, route.target]))
    card.fields = [
        *_named(event, "action_name", "state"),
        ("end_reason", labels.end_reason(event.end_reason or "")),
        ("failures", ", ".join(map(reworded.phrase, event.failures))),
        ("route", " → ".join(labels.node_label(compiled, node) for node in nodes) if len(nodes) > 1 else ""),
    ]
    card.has_failed = route.decided_by == "on_error" or event.end_reason == "webhook_failed"
    card.routing_step = route.step, labels.ROUTING_STEPS[route.step]
    card.conditions = conditions(compiled, event)
    card.actions = [
        events.ActionRun(each.index + 1, each.type, reworded(each.reason), each.ran) for each in event.actions
    ]


def _understood(heard: Understanding, compiled: Compiled) -> list[tuple[str, str]]:
    refused = []
    for name, refusal in heard.refused.items():
        label, why = stored_value(compiled, f"slots.{name}", None).label, _failure(refusal.code)
        refused.append(f"{label}: {why}" if refusal.value is None else f"{label} = {shown(refusal.value)} ({why})")
    return [
        *_named(heard, "scenarios", "intent", "entry", "dialog_act", "offered", "picked", "corrects"),
        ("then", "\n".join(each.entry or shown(each.scenarios) for each in heard.then)),
        ("slots", "\n".join(f"{each.label} = {each.text}" for each in _slots(compiled, heard.slots))),
        ("refused", "\n".join(refused)),
        ("options", _pairs(heard.options)),
        ("prices", _pairs(heard.prices)),
        *_named(heard, "cleared", "by", "matcher"),
    ]


def _file_links(event: events.MessageReceived) -> list[dict[str, Any]]:
    """None while the session is masked, since a file is fetched by its id."""
    sound = (each for each in event.files if not each.problem and each.id != MASK)
    return [each.value | {"is_image": kind_of(each.type) == "image"} for each in sound]


def _file_fields(event: events.MessageReceived) -> list[tuple[str, str]]:
    facts = ((each.name, each.type, f"{each.size:,} B" if each.size else "", each.problem) for each in event.files)
    return [("files", "\n".join(" · ".join(filter(None, each)) for each in facts))]


def _slots(compiled: Compiled, slots: dict[str, Any]) -> list[FieldValue]:
    return [stored_value(compiled, f"slots.{name}", value) for name, value in slots.items()]


def _named(source: object, *names: str) -> list[tuple[str, str]]:
    return [(name, shown(getattr(source, name))) for name in names]


def _pairs(values: dict[str, Any]) -> str:
    return "\n".join(f"{name} = {shown(value)}" for name, value in values.items())


def _failure(code: str) -> str:
    return explain_failure(code, author_language())


def _time(timestamp: str) -> str:
    return timestamp.replace("T", " ")
