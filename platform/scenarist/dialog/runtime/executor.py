"""One step at one node: store the input's values, run the actions, choose the route, speak."""

from scenarist.dialog.runtime.actions import run_actions
from scenarist.dialog.runtime.corrections import leave
from scenarist.dialog.runtime.events import Activity, MessageSent, Route, RouteChosen, StatementUpdated
from scenarist.dialog.runtime.limits import measure, stop
from scenarist.dialog.runtime.routing import choose_route, redirection
from scenarist.dialog.runtime.speaking import nudge, speak
from scenarist.dialog.runtime.state import Frame
from scenarist.dialog.runtime.step import Cause, Decision, Step, Turn
from scenarist.dialog.runtime.timers import set_node_timer
from scenarist.dialog.wording.meter import OverLimit

MAX_STEPS = 50
ACTIVITY: dict[str, Activity] = {
    "move": "ACTIVE", "stay": "KEEP", "call": "PAUSED", "handoff": "PAUSED", "complete": "DONE", "end": "DONE",
}  # fmt: skip


def begin_step(turn: Turn, frame: Frame, cause: Cause) -> Step:
    turn.steps += 1
    turn.workflow.append(frame.node)
    frame.node_turns += cause not in ("go_on", "resume")
    step = Step(turn, frame, cause)
    turn.places.append(step.at.label)
    if cause == "enter":
        _clear(step, step.at.consents)
    return step


def finish_step(step: Step, forced: Decision | None = None) -> Decision:
    """Leaves the frame at the node that the route leads to."""
    try:
        decision, said = _conclude(step, forced or _decide(step))
    except OverLimit as over:
        decision, said = stop(step, over.limit)
    step.turn.events += said
    _log(step, decision)
    if decision.outcome == "move" and decision.target:
        leave(step, decision)
        step.frame.enter(decision.target)
    return decision


def _conclude(step: Step, decision: Decision) -> tuple[Decision, list[MessageSent]]:
    if max(step.turn.steps, len(step.turn.state.frames)) >= MAX_STEPS and decision.outcome in ("move", "call"):
        decision = Decision(
            "end", 1, "step_limit", step.because("step_limit", count=MAX_STEPS), end_reason="step_limit"
        )
    if decision.outcome == "stay":
        _clear(step, decision.clear or [])
    is_nudge = step.cause == "timer" and decision.decided_by == "timer"
    said = nudge(step, decision) if is_nudge else speak(step, decision)
    if decision.outcome == "stay":
        set_node_timer(step)
    elif decision.outcome == "move":
        _clear(step, decision.clear or [])
    measure(step, said)
    return decision, said


def _decide(step: Step) -> Decision:
    frame = step.frame
    if step.cause == "resume":
        return Decision("stay", 9, "resumed", step.because("continued", scenario=step.scenario.title))
    if step.cause == "timer":
        frame.timer_fired, frame.timer_at = True, None
        target = step.node.timer.target if step.node.timer else None
        return Decision("move" if target else "stay", 3, "timer", step.because("timer_fired"), target)
    if step.heard:
        # Doubt about a later node's slot can wait until that node asks.
        relevant = (*step.missing(), *frame.slots) if step.heard.options else ()
        frame.options = dict([each for each in step.heard.options.items() if each[0] in relevant][:1])
    if decision := redirection(step):
        return decision
    if not frame.options:
        run_actions(step)
    return choose_route(step)


def _clear(step: Step, slots: list[str]) -> None:
    for name in slots:
        step.write("slots", name, None)
        step.frame.retracted.pop(name, None)
    if slots and step.frame.passed:
        step.frame.passed = tuple(name for name in step.frame.passed if name not in slots)


def _log(step: Step, decision: Decision) -> None:
    frame, events, state = step.frame, step.turn.events, ACTIVITY[decision.outcome]
    target = decision.target if decision.outcome == "move" else None if state == "DONE" else frame.node
    route = Route(frame.node, target, decision.step, decision.decided_by, step.tried)
    events.append(
        RouteChosen(
            frame.scenario,
            frame.node,
            state,
            decision.reason,
            route,
            decision.end_reason,
            step.actions,
            step.scope.failures,
        )
    )
    if step.changes:
        events.append(StatementUpdated(frame.scenario, step.changes))
