"""When a session next needs a turn with no input."""

import math

from scenarist.dialog.runtime.step import Step, Turn
from scenarist.dialog.wording.filters import instant_of
from scenarist.dialog.wording.templates import compile_expression

CLOCK = frozenset({"system.now", "system.today"})
EXPIRY_GRAIN = 15  # seconds; most turns then leave the time, and the database's index of it, unchanged


def set_node_timer(step: Step) -> None:
    frame, timer = step.frame, step.node.timer
    if timer is None or frame.timer_fired:
        return
    if timer.seconds is not None:
        frame.timer_at = step.turn.now.timestamp() + timer.seconds
    elif timer.until is not None:
        until = compile_expression(timer.until)
        # "In ten minutes" counts from entering the node, and no message may put it off.
        if frame.timer_at is not None and until.fields & CLOCK and not until.fields & step.changes.keys():
            return
        try:
            frame.timer_at = instant_of(step.scope, until.evaluate(step.scope)).timestamp()
        except ValueError as error:
            frame.timer_at = None
            step.scope.fail(str(error))


def next_wake(turn: Turn) -> float | None:
    """For a handoff's limit, or else the node's timer, or else the session's expiry."""
    state = turn.state
    if state.is_over:
        return None
    if state.handoff and state.handoff.operator is None:
        return state.handoff.until
    if not state.handoff and state.frames and state.frames[-1].timer_at is not None:
        return state.frames[-1].timer_at
    expiry = turn.now.timestamp() + turn.catalog.root.document.idle_minutes * 60
    return math.ceil(expiry / EXPIRY_GRAIN) * EXPIRY_GRAIN
