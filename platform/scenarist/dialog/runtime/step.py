"""What the parts of a turn share while it runs."""

from collections import ChainMap
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Literal

from scenarist.dialog.format.base import SlotValue, StoredValue
from scenarist.dialog.format.offers import Offer
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlg.meter import Meter
from scenarist.dialog.nlg.templates import compile_template
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.compiled import Catalog, CompiledNode, CompiledScenario
from scenarist.dialog.runtime.events import ActionRun, Event, MessageSent, RoutingStep, Tried
from scenarist.dialog.runtime.inputs import Webhooks
from scenarist.dialog.runtime.languages import LanguageCause
from scenarist.dialog.runtime.state import Answer, EndReason, Frame, Given, State

Cause = Literal["enter", "message", "timer", "go_on", "resume", "retrace", "aside"]
"""Why a step runs. `go_on` follows a `call` or a handoff, `resume` an interruption, and `retrace` a correction.
At `aside`, the message was for someone else, and the node only asks again."""


@dataclass(slots=True)
class TurnRun:
    catalog: Catalog
    state: State
    now: datetime
    timestamp: str
    webhooks: Webhooks
    events: list[Event] = field(default_factory=list)
    workflow: list[str] = field(default_factory=list)
    """The nodes and actions that ran, in order."""
    places: list[str] = field(default_factory=list)
    """The labels of the nodes that ran, or the assistant's name where it spoke itself."""
    fired: set[tuple[str, str, int]] = field(default_factory=set)
    """Global transitions and webhook actions, each of which runs at most once in a turn."""
    unclear: str = ""
    """The state's, as the turn found it."""
    steps: int = 0
    meter: Meter = field(default_factory=Meter)
    switched: LanguageCause | None = None
    """Why the session's language changed in this turn, if it did."""

    def begin_anew(self) -> None:
        """An answer that is given again had a turn of its own."""
        self.steps = 0
        self.fired.clear()


@dataclass(slots=True)
class Decision:
    outcome: Literal["move", "stay", "complete", "end", "call", "handoff"]
    step: RoutingStep
    decided_by: str
    reason: str
    target: str | None = None
    """The node to move to, or the scenario to call."""
    clear: list[str] | None = None
    end_reason: EndReason | None = None


class Step:
    def __init__(self, turn: TurnRun, frame: Frame, cause: Cause) -> None:
        self.turn, self.frame, self.cause = turn, frame, cause
        self.compiled: CompiledScenario = turn.catalog.scenarios[frame.scenario]
        self.at: CompiledNode = self.compiled.node(frame.node)
        self.scenario, self.node, self.reasons = self.compiled.scenario, self.at.node, self.compiled.reasons
        self.scope = self.compiled.scope(turn.now, frame.slots, turn.state.context, turn.meter)
        self.scope.turns, self.scope.node_turns = turn.state.turn, frame.node_turns
        self.scope.wording = turn.state.opened + frame.node_turns

        self.heard: Understanding | None = None
        self.fallback = False
        self.stored = False
        self.is_retraced = False
        """Whether what it heard is an earlier answer, given again."""
        self.answers: Given = {}
        self.corrected: Given = {}
        """Slots that the message changed, with their old values."""
        self.assigned: Given = {}
        self.changes: dict[str, Any] = {}
        self.undo: dict[str, Any] = {}
        self.shown = dict(frame.answers) if frame.retrace else None
        """While retracing, the slots as people saw them before this step."""
        self.going_back: int | None = None
        """The place in the frame's visits that a correction goes back to."""
        self.next_answer: Answer | None = None
        self.nearest: dict[str, list[SlotValue]] = {}
        """The choices to offer in place of a value that is not among them."""
        self.requests: list[Decision] = []
        self.actions: list[ActionRun] = []
        self.tried: list[Tried] = []
        self.remarks: list[MessageSent] = []
        """Said about the input, before the node speaks."""
        self.prompt: MessageSent | None = None
        """The node's message, where the user is to reply to that and not only to a question."""
        self.says: list[MessageSent] = []

        if frame.retracted:
            self.hold_corrections()

    @property
    def is_news(self) -> bool:
        """Whether it may say what this visit has not said yet."""
        return self.cause == "enter" or bool(self.says)

    @property
    def is_side_question(self) -> bool:
        intent = self.scenario.intents.get((self.heard and self.heard.intent) or "")
        return bool(intent and intent.answer)

    def missing(self) -> list[str]:
        """The slots still to ask, in order."""
        frame = self.frame
        own = [name for name in self.node.collect_slots if name not in frame.slots and name not in frame.passed]
        if self.at.optional_lists:
            own = [name for name in own if name not in self.at.optional_lists or self.can_offer(name)]
        return list(dict.fromkeys((*frame.retracted, *own))) if frame.retracted and not frame.on_detour else own

    def can_offer(self, name: str) -> bool:
        slot = self.scenario.slots[name]
        if slot.values_from is None:
            return not slot.type.has_unreadable_bound(self.scope.context)
        return bool(self.on_offer(name))

    def on_offer(self, name: str) -> list[Offer]:
        return self.scenario.slots[name].type.on_offer(self.compiled.language, self.today, self.scope.context)

    @property
    def today(self) -> date:
        return self.turn.now.astimezone(self.compiled.zone).date()

    def hold_corrections(self) -> None:
        """Until no slot is retracted, rules and messages see the values that led here."""
        frame = self.frame
        old = frame.retracted | self.corrected | frame.corrected if frame.retracted else {}
        self.scope.slots = ChainMap(old, frame.slots) if old else frame.slots  # type: ignore[arg-type]

    def validate(self, name: str, raw: object) -> StoredValue | Refusal:
        self.scope.count_choices(self.scenario.slots[name])
        return self.scenario.slots[name].type.validate(raw, self.compiled.language, self.today, self.scope.context)

    def validate_one(self, name: str, raw: object) -> SlotValue | Refusal:
        slot = self.scenario.slots[name]
        self.scope.count_choices(slot)
        return slot.type.validate_one(raw, self.compiled.language, self.today, self.scope.context)

    def show(self, name: str, value: Any) -> str:
        """Marked for the log."""
        shown = self.scenario.slots[name].type.show(value, self.compiled.language, self.scope.context)
        return self.scope.marked(shown, f"slots.{name}")

    def drop_unfinished(self, name: str) -> None:
        """Forgets the slot's open list, and a value that waits for its choices."""
        frame = self.frame
        if name in frame.open_lists:
            frame.open_lists = {key: items for key, items in frame.open_lists.items() if key != name}
            self.changes[f"slots.{name}"] = frame.slots.get(name)
        if name in frame.early:
            frame.early = {key: readings for key, readings in frame.early.items() if key != name}

    def answer(self, name: str, value: StoredValue | None) -> None:
        """Store the user's answer. None skips the slot."""
        self.answers[name], self.stored = value, True
        self.drop_unfinished(name)
        if value is None:
            self.write("passed", name, True)
        else:
            self.write("slots", name, value)
            self.frame.last_filled = name

    def write(self, root: str, key: str, value: Any) -> None:
        """Store it so that going back can undo it. None clears."""
        frame = self.frame
        if root == "slots" and frame.retracted and f"slots.{key}" in frame.unsettled:
            self.undo.setdefault(f"slots.{key}", (frame.retracted | frame.corrected)[key])
            frame.retracted.pop(key, None)
            frame.corrected = {name: old for name, old in frame.corrected.items() if name != key}
            self.hold_corrections()
        if (old := self.store(root, key, value)) is not value:
            self.undo.setdefault(f"{root}.{key}", old)

    def store(self, root: str, key: str, value: Any) -> Any:
        """Returns the value before, which is `value` itself if nothing changed."""
        frame = self.frame
        if root == "passed":
            was_passed = key in frame.passed
            frame.passed = (*(name for name in frame.passed if name != key), *([key] if value else []))
            return was_passed or None
        values = frame.slots if root == "slots" else self.scope.context
        old = values.get(key)
        if old == value and type(old) is type(value):
            return value
        self.changes[f"{root}.{key}"] = value
        if value is None and (root == "slots" or key not in self.scenario.context):
            del values[key]
        else:
            values[key] = value
        return old

    def render(self, template: str) -> str:
        return str(compile_template(template).evaluate(self.scope))

    def phrase(self, key: str, **blanks: str) -> str:
        """As the scenario words it, or else the assistant or scenario that the session was opened with."""
        root = self.turn.catalog.root
        inherits = key not in self.scenario.phrases and root.language == self.compiled.language
        return (root if inherits else self.compiled).phrase(key, self.scope, **blanks)

    def notice(self, phrase: str, reason: str, **blanks: str) -> MessageSent:
        text = self.phrase(phrase, **blanks)
        return MessageSent.notice(self.frame.scenario, self.at.name, text, reason, phrase)

    def remark(self, name: str, phrase: str, why: str = "", **blanks: str) -> None:
        """Says a phrase about one slot. `why` is the key of its reason, if that is not the phrase's own."""
        label = self.scenario.slot_label(name)
        self.remarks.append(self.notice(phrase, self.because(why or phrase, label=label), label=label, **blanks))

    def said_back(self, name: str, value: Any) -> str:
        return f"{self.scenario.slot_label(name)} {self.repeated(name, value)}".rstrip()

    def repeated(self, name: str, value: Any) -> str:
        """Nothing if it is sensitive, except a choice, a time or a coming day, which may have been misread."""
        slot = self.scenario.slots[name]
        is_coming = slot.type.scale == "date" and not slot.many and value >= self.today.isoformat()
        is_shown = not slot.sensitive or slot.value_type in ("enum", "time") or is_coming
        return self.show(name, value) if is_shown else ""

    def message(self, template: str, reason: str) -> MessageSent:
        text = self.render(template)
        return MessageSent(self.frame.scenario, self.at.name, text, False, reason, verbatim=self.at.verbatim)

    def because(self, key: str, **facts: object) -> str:
        reason = self.reasons[key].format(node=self.at.label, **facts)
        self.turn.meter.log += len(reason)
        return reason

    def labels(self, slots: Any) -> str:
        return ", ".join(map(self.scenario.slot_label, slots))
