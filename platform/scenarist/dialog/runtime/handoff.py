"""Turns while a session is with a person, or waiting for one."""

from scenarist.dialog.nlg.personal import mark
from scenarist.dialog.runtime.events import Activity, MessageSent, RoutingStep, ScenarioActivated
from scenarist.dialog.runtime.executor import begin_step
from scenarist.dialog.runtime.inputs import NotApplicable, OperatorInput
from scenarist.dialog.runtime.stack import run_from
from scenarist.dialog.runtime.state import Handoff
from scenarist.dialog.runtime.step import Decision, Step, TurnRun


def keep_message(turn: TurnRun, handoff: Handoff, redacted: bool) -> None:
    """The message is for the operator, so the scenario does not read it."""
    if handoff.operator:
        step, _ = _stay_paused(turn, "handoff_with", handoff.operator)
    else:
        step, reason = _stay_paused(turn, "handoff_waiting")
        turn.events.append(step.notice("handoff_waiting", reason))
    if redacted:
        turn.events.append(step.notice("redacted", step.because("redacted")))


def operate(turn: TurnRun, given: OperatorInput) -> None:
    handoff = turn.state.handoff
    if handoff is None:
        raise NotApplicable("not_handed_off")
    if handoff.operator not in (None, given.operator) and given.action != "take_over":
        raise NotApplicable("taken")
    turn.state.handoff = Handoff(handoff.until, given.operator)
    why = f"handoff_{given.action}"
    match given.action:
        case "take" | "take_over":
            step, reason = _stay_paused(turn, why, given.operator)
            if handoff.operator is None:
                turn.events.append(step.notice("handoff_taken", reason))
        case "reply":
            step, reason = _stay_paused(turn, why, given.operator)
            text = mark(given.text)
            turn.events.append(
                MessageSent(step.frame.scenario, step.at.name, text, False, reason, "operator", verbatim=True)
            )
        case "hand_back":
            run_from(_go_on(turn, "returned", why, given.operator)[0])
        case "close":
            step, reason = _go_on(turn, "closed", why, given.operator)
            run_from(step, Decision("end", RoutingStep.END, "operator", reason, end_reason="closed_by_operator"))


def time_out(turn: TurnRun) -> None:
    step, reason = _go_on(turn, "timed_out", "handoff_timed_out")
    step.remarks.append(step.notice("handoff_timed_out", reason))
    run_from(step)


def _stay_paused(turn: TurnRun, why: str, operator: str = "") -> tuple[Step, str]:
    return _announce(turn, "PAUSED", why, operator)


def _go_on(turn: TurnRun, result: str, why: str, operator: str = "") -> tuple[Step, str]:
    turn.state.status, turn.state.handoff = "active", None
    step, reason = _announce(turn, "ACTIVE", why, operator)
    step.write("context", "handoff", result)
    return step, reason


def _announce(turn: TurnRun, state: Activity, why: str, operator: str) -> tuple[Step, str]:
    step = begin_step(turn, turn.state.frames[-1], "go_on")
    reason = step.because(why, operator=operator)
    turn.events.append(ScenarioActivated(step.frame.scenario, state, reason, turn.timestamp))
    return step, reason
