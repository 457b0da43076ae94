"""The limits on what a step says and stores, and the end of a turn that passes any limit."""

from collections.abc import Iterable

import msgspec

from scenarist.dialog.nlg.meter import LIMITS, Limit, Meter, OverLimit
from scenarist.dialog.runtime.corrections.history import seal
from scenarist.dialog.runtime.events import Button, MessageSent, RoutingStep
from scenarist.dialog.runtime.rich.plain_text import whole_text
from scenarist.dialog.runtime.state import Seal, State
from scenarist.dialog.runtime.step import Decision, Step


def measure(step: Step, said: list[MessageSent]) -> None:
    """Raises OverLimit."""
    meter = step.turn.meter
    for each in said:
        meter.reply += length_of(whole_text(each), each.buttons)
    meter.spend()
    if step.changes and step.going_back is None and _is_too_large(step.turn.state):
        for frame in step.turn.state.frames:
            seal(frame, "too_far_back")  # old values that are kept for going back must not end the session
            frame.seal = frame.seal and Seal(frame.seal.why, frame.seal.nodes)
        if _is_too_large(step.turn.state):
            raise OverLimit("state")


def _is_too_large(state: State) -> bool:
    return len(msgspec.json.encode(state)) > LIMITS["state"]


def stop(step: Step, limit: Limit) -> tuple[Decision, list[MessageSent]]:
    """The apology takes the place of all that the step would have said."""
    reason = step.because(f"limit_{limit}", count=LIMITS[limit])
    step.frame.asking = None
    step.scope.meter = Meter()  # for the author's own wording of the apology
    apology = step.notice("step_limit", reason)
    return Decision("end", RoutingStep.END, "step_limit", reason, end_reason="step_limit"), [apology]


def length_of(message: str, buttons: Iterable[Button]) -> int:
    length = len(message)
    for button in buttons:
        length += len(button.label)
    return length
