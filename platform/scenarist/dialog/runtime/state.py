"""Everything that a session carries from one turn to the next. Its size is bounded, however many there are."""

from collections.abc import Set
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from scenarist.dialog.format.base import SlotValue, StoredValue
from scenarist.dialog.format.tests import Status
from scenarist.dialog.nlu.understanding import DialogAct, Understanding

Given = dict[str, StoredValue | None]
"""Answers by slot. None is a skip."""
SealReason = Literal["gone_through", "maybe_gone_through", "too_far_back"]


class Answer(Struct, array_like=True, frozen=True, omit_defaults=True):
    """A message that gave values or moved the conversation on."""

    node_turns: int
    slots: Given
    intent: str | None = None
    dialog_act: DialogAct | None = None


class Visit(Struct, array_like=True, frozen=True, omit_defaults=True):
    """One stay at a node, with what is needed to undo it and to go through it again."""

    node: str
    answers: tuple[Answer, ...] = ()
    said: frozenset[int] = frozenset()
    """Fingerprints of the author's messages."""
    undo: dict[str, Any] = {}
    """Each field that it changed, with the value before. `passed.NAME` stands for a skip."""
    assigned: Given = {}
    """The slots that its actions filled, each with the user's correction if there is one."""
    tried_rules: bool = False
    left_early: bool = False
    """By a detour."""
    called: dict[str, Given] = {}
    """What the scenarios that it called were told."""

    @property
    def given(self) -> Given:
        return {name: value for answer in self.answers for name, value in answer.slots.items()}

    def without(self, slots: Set[str]) -> "Visit":
        """A message that gave nothing else goes too."""
        kept = [
            (each, {name: value for name, value in each.slots.items() if name not in slots}) for each in self.answers
        ]
        return replace(self, answers=tuple(replace(each, slots=left) for each, left in kept if left or not each.slots))


class Seal(Struct, array_like=True, frozen=True):
    """The nodes that no correction can go back to."""

    why: SealReason
    nodes: tuple[str, ...]
    undo: dict[str, Any] = {}
    """The context as it was, which a restart brings back if no call was made."""


class Retrace(Struct, frozen=True, omit_defaults=True):
    """What a correction undid, and the conversation has not come to again."""

    visits: tuple[Visit, ...] = ()
    """From the current node on, or from where the new route may join the old one."""
    answers: Given = {}
    """For whichever node asks."""
    said: frozenset[int] = frozenset()
    intent: str | None = None
    """What the correcting message also asked for."""

    @property
    def given(self) -> Given:
        return self.answers | {name: value for visit in self.visits for name, value in visit.given.items()}

    def without(self, slots: Set[str]) -> "Retrace":
        answers = {name: value for name, value in self.answers.items() if name not in slots}
        return replace(self, visits=tuple(visit.without(slots) for visit in self.visits), answers=answers)

    def visit_at(self, node: str) -> Visit | None:
        return self.visits[0] if self.visits and self.visits[0].node == node else None

    def skipping(self, count: int, consents: Set[str]) -> "Retrace":
        """The answers of those visits still count wherever they are asked for, but a yes or no does not."""
        answers = dict(self.answers)
        for visit in self.visits[:count]:
            answers |= {name: value for name, value in visit.given.items() if name not in consents}
        return replace(self, visits=self.visits[count:], answers=answers)


class Frame(Struct, omit_defaults=True):
    """One running scenario."""

    scenario: str
    node: str
    called: bool = False
    """Started by the frame below it, rather than interrupting it."""
    slots: dict[str, StoredValue] = {}
    visits: tuple[Visit, ...] = ()
    """Those since the seal. The last is the current one, unless that is sealed too."""
    seal: Seal | None = None
    retrace: Retrace | None = None
    path: tuple[list[Any], ...] = ()
    """In place of `visits`, in a session that 0.1.0 stored."""
    last_filled: str | None = None
    """The slot that a correction means when it names none."""
    retracted: dict[str, StoredValue] = {}
    """Slots that the user called wrong, with their old values. They are asked for before anything else."""
    corrected: Given = {}
    """Slots that changed meanwhile, with their old values. The conversation goes back once none is retracted."""
    on_detour: bool = False
    """Whether the retracted slots have to wait."""
    passed: tuple[str, ...] = ()
    """Optional slots that were asked and not given."""
    open_lists: dict[str, list[Any]] = {}
    """Lists that the user has not finished. Rules and actions see one only when it moves to `slots`."""
    early: dict[str, list[SlotValue]] = {}
    """The readings of values that came before their slots' choices were loaded."""
    unread: tuple[str, ...] = ()
    """The latest messages that may name a choice whose list is still to be loaded."""

    request: Understanding | None = None
    """Until it starts, what a message that asked for several things said to this scenario."""

    # The question in hand.
    asking: str | None = None
    asked_in_turn: int = 0
    options: dict[str, list[SlotValue]] = {}
    pending: int = 1
    """For the options of a list: how many of the one that is picked to add, or to remove."""
    page: int = 0
    """Of its choices."""

    # This visit to the node.
    node_turns: int = 0
    actions_done: int = 0
    failures: int = 0
    fallbacks: int = 0
    timer_at: float | None = None
    timer_fired: bool = False

    @property
    def answers(self) -> dict[str, StoredValue]:
        """The slots as people see them: with open lists, and the answers that are waiting to be given again."""
        slots = self.slots | self.open_lists if self.open_lists else self.slots
        if self.retrace is None:
            return slots
        ahead = self.retrace.given.items()
        return slots | {n: v for n, v in ahead if v is not None and n != self.asking and n not in slots}

    @property
    def unsettled(self) -> set[str]:
        """The fields whose correction is waiting for a retracted slot."""
        return {f"slots.{name}" for name in (*self.retracted, *self.corrected)}

    def enter(self, node: str) -> None:
        self.node, self.asking, self.options = node, None, {}
        self.node_turns = self.page = self.actions_done = self.failures = self.fallbacks = 0
        self.timer_at, self.timer_fired = None, False

    def copy(self) -> "Frame":
        return replace(self, slots=dict(self.slots), retracted=dict(self.retracted))


class ScenarioResult(Struct, frozen=True):
    """A scenario that finished within another scenario or an assistant."""

    scenario: str
    node: str
    slots: dict[str, StoredValue]
    end_reason: str | None
    endpoints: list[str]


class Handoff(Struct, frozen=True):
    until: float
    operator: str | None = None


class State(Struct, omit_defaults=True):
    context: dict[str, Any] = {}
    frames: list[Frame] = []
    """The scenario stack. The last frame is the active one."""
    finished: Frame | None = None
    """The scenario that ended last, which a turn shows while none is running."""
    results: tuple[ScenarioResult, ...] = ()
    """Those of the latest turn that an endpoint is to get."""
    turn: int = 0
    opened: int = 0
    """When, in seconds. It picks among wordings, so that sessions differ and a replay does not."""
    status: Status = "active"
    end_reason: str | None = None
    offered: tuple[str, ...] = ()
    """The targets between which the bot asked the user to choose: see `nlu.targets`."""
    unclear: str = ""
    """The message that led to an offer of scenarios. The one that is picked gets its values."""
    misses: int = 0
    """Messages in a row that an assistant did not understand."""
    handoff: Handoff | None = None
    language: str | None = None
    """None for that of the scenario or assistant which the session was opened with."""
    may_switch: bool = False
    """Whether the first message is still to come, and may show the language."""
    timers_in_a_row: int = 0
    wake_at: float | None = None
    """When the session needs a timer turn: for a node's timer, a handoff's limit, or its own expiry."""

    @property
    def is_over(self) -> bool:
        return self.status in ("completed", "ended")

    @property
    def active(self) -> Frame | None:
        return self.frames[-1] if self.frames else None

    @property
    def shown(self) -> Frame | None:
        return self.active or self.finished

    def copy(self) -> "State":
        return replace(self, context=dict(self.context), frames=[frame.copy() for frame in self.frames])


def with_defaults(context: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """A default stands in for null and "" too, since the proofs count on it."""
    return defaults | {key: value for key, value in context.items() if not (value in (None, "") and key in defaults)}


EndReason = Literal[
    "cancelled", "fallback_exhausted", "required_slot_not_collected", "ended_by_scenario", "webhook_failed",
    "step_limit", "scenario_missing", "expired", "closed_by_operator", "link_switched_off", "user_left",
]  # fmt: skip
