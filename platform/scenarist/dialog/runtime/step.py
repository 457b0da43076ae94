"""What the parts of a turn share while it runs."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import Refusal, validate
from scenarist.dialog.language.understanding import Understanding
from scenarist.dialog.runtime.compiled import Catalog, CompiledNode, CompiledScenario
from scenarist.dialog.runtime.events import ActionRun, Event, MessageSent, Tried
from scenarist.dialog.runtime.inputs import Webhooks
from scenarist.dialog.runtime.state import EndReason, Frame, State
from scenarist.dialog.wording.meter import Meter
from scenarist.dialog.wording.templates import compile_template

Cause = Literal["enter", "message", "timer", "go_on", "resume"]
"""Why a step runs. `go_on` follows a `call` or a handoff, and `resume` an interruption."""


@dataclass(slots=True)
class Turn:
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
    steps: int = 0
    meter: Meter = field(default_factory=Meter)


@dataclass(slots=True)
class Decision:
    outcome: Literal["move", "stay", "complete", "end", "call", "handoff"]
    step: int
    decided_by: str
    reason: str
    target: str | None = None
    """The node to move to, or the scenario to call."""
    clear: list[str] | None = None
    end_reason: EndReason | None = None


class Step:
    def __init__(self, turn: Turn, frame: Frame, cause: Cause) -> None:
        self.turn, self.frame, self.cause = turn, frame, cause
        self.compiled: CompiledScenario = turn.catalog.scenarios[frame.scenario]
        self.at: CompiledNode = self.compiled.node(frame.node)
        self.scenario, self.node, self.reasons = self.compiled.scenario, self.at.node, self.compiled.reasons
        self.scope = self.compiled.scope(turn.now, frame.slots, turn.state.context, turn.meter)
        self.scope.turns, self.scope.node_turns = turn.state.turn, frame.node_turns

        self.heard: Understanding | None = None
        self.fallback = False
        self.stored = False
        self.corrected: dict[str, SlotValue] = {}
        """Slots that the message changed, with their old values."""
        self.changes: dict[str, Any] = {}
        self.requests: list[Decision] = []
        self.actions: list[ActionRun] = []
        self.tried: list[Tried] = []
        self.remarks: list[MessageSent] = []
        """Said about the input, before the node speaks."""
        self.says: list[MessageSent] = []

    def missing(self) -> list[str]:
        """The slots still to ask, in order."""
        frame = self.frame
        own = [name for name in self.node.collect_slots if name not in frame.slots and name not in frame.passed]
        return [*frame.retracted, *(name for name in own if name not in frame.retracted)] if frame.retracted else own

    def validate(self, name: str, raw: object) -> SlotValue | Refusal:
        today = self.turn.now.astimezone(self.compiled.zone).date()
        self.scope.count_choices(self.scenario.slots[name])
        return validate(self.scenario.slots[name], raw, self.compiled.language, today, self.scope.context)

    def write(self, root: str, key: str, value: Any) -> None:
        """None clears."""
        values = self.frame.slots if root == "slots" else self.scope.context
        old = values.get(key)
        if old == value and type(old) is type(value):
            return
        self.changes[f"{root}.{key}"] = value
        if value is None and (root == "slots" or key not in self.scenario.context):
            del values[key]
        else:
            values[key] = value

    def render(self, template: str) -> str:
        return str(compile_template(template).evaluate(self.scope))

    def phrase(self, key: str, **blanks: str) -> str:
        """As the scenario words it, or else the assistant or scenario that the session was opened with."""
        root = self.turn.catalog.root
        inherits = key not in self.scenario.phrases and root.language == self.compiled.language
        return (root if inherits else self.compiled).phrase(key, self.scope, **blanks)

    def notice(self, phrase: str, reason: str, **blanks: str) -> MessageSent:
        text = self.phrase(phrase, **blanks)
        return MessageSent(
            self.frame.scenario, self.at.name, text, False, reason, "notice", verbatim=True, phrase=phrase
        )

    def message(self, template: str, reason: str) -> MessageSent:
        text = self.render(template)
        return MessageSent(self.frame.scenario, self.at.name, text, False, reason, verbatim=self.at.verbatim)

    def because(self, key: str, **facts: object) -> str:
        reason = self.reasons[key].format(node=self.at.label, **facts)
        self.turn.meter.log += len(reason)
        return reason

    def labels(self, slots: Any) -> str:
        return ", ".join(map(self.scenario.slot_label, slots))
