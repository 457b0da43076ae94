"""Everything that a session carries from one turn to the next. It does not grow with the number of turns."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.comparing import is_empty
from scenarist.dialog.format.tests import Status


class Visit(Struct, array_like=True, frozen=True, omit_defaults=True):
    """A node that was passed, with what its rules saw, so that a correction can try them again."""

    node: str
    by_rules: bool
    node_turns: int
    intent: str | None
    dialog_act: str | None
    put_off: dict[str, SlotValue] = {}
    """The old values of corrections that a detour from here interrupted."""


class Frame(Struct, omit_defaults=True):
    """One running scenario."""

    scenario: str
    node: str
    called: bool = False
    """Started by the frame below it, rather than interrupting it."""
    slots: dict[str, SlotValue] = {}
    path: tuple[Visit, ...] = ()
    """How it came here, with loops cut out."""
    last_filled: str | None = None
    """The slot that a correction means when it names none."""
    retracted: dict[str, SlotValue] = {}
    """Slots that the user called wrong, with their old values. They are asked for before anything else."""
    corrected: dict[str, SlotValue] = {}
    """Slots that changed meanwhile, with their old values. The way here is tried again once none is retracted."""
    passed: tuple[str, ...] = ()
    """Optional slots that were asked and not given."""

    # The question in hand.
    asking: str | None = None
    asked_in_turn: int = 0
    options: dict[str, list[SlotValue]] = {}

    # This visit to the node.
    node_turns: int = 0
    actions_done: int = 0
    failures: int = 0
    fallbacks: int = 0
    timer_at: float | None = None
    timer_fired: bool = False

    def enter(self, node: str) -> None:
        self.node, self.asking, self.options = node, None, {}
        self.node_turns = self.actions_done = self.failures = self.fallbacks = 0
        self.timer_at, self.timer_fired = None, False

    def copy(self) -> "Frame":
        return replace(self, slots=dict(self.slots), retracted=dict(self.retracted))


class Result(Struct, frozen=True):
    """A scenario that finished within another scenario or an assistant."""

    scenario: str
    node: str
    slots: dict[str, SlotValue]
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
    results: tuple[Result, ...] = ()
    """Those of the latest turn that an endpoint is to get."""
    turn: int = 0
    status: Status = "active"
    end_reason: str | None = None
    offered: tuple[str, ...] = ()
    """The scenarios between which the assistant asked the user to choose."""
    handoff: Handoff | None = None
    timers_in_a_row: int = 0
    wake_at: float | None = None
    """When the session needs a timer turn: for a node's timer, a handoff's limit, or its own expiry."""

    @property
    def is_over(self) -> bool:
        return self.status in ("completed", "ended")

    @property
    def shown(self) -> Frame | None:
        return self.frames[-1] if self.frames else self.finished

    def copy(self) -> "State":
        return replace(self, context=dict(self.context), frames=[frame.copy() for frame in self.frames])


def with_defaults(context: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """A default stands in for an empty value too, since the proofs count on it."""
    return defaults | {key: value for key, value in context.items() if not (is_empty(value) and key in defaults)}


EndReason = Literal[
    "cancelled", "fallback_exhausted", "required_slot_not_collected", "ended_by_scenario", "webhook_failed",
    "step_limit", "scenario_missing", "expired", "closed_by_operator", "link_switched_off",
]  # fmt: skip
