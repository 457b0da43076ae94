"""The Session Manager: which scenario is active, as scenarios start, call one another, are interrupted and end."""

from scenarist.dialog.actions.handoff import Handoff as HandoffAction
from scenarist.dialog.format.operators import is_empty
from scenarist.dialog.format.scenario import END
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.arguments import keep_results, pass_arguments
from scenarist.dialog.runtime.assistant import say_as_assistant
from scenarist.dialog.runtime.corrections import history, retrace
from scenarist.dialog.runtime.events import Activity, RoutingStep, ScenarioActivated
from scenarist.dialog.runtime.executor import begin_step, finish_step
from scenarist.dialog.runtime.situation import task_of
from scenarist.dialog.runtime.slots import take_message
from scenarist.dialog.runtime.state import Frame, Handoff, ScenarioResult, with_defaults
from scenarist.dialog.runtime.step import Cause, Decision, Step, TurnRun

ENDS_EVERY_SCENARIO = ("expired", "closed_by_operator", "link_switched_off", "user_left", "step_limit")


def run_from(step: Step, forced: Decision | None = None) -> None:
    """Run steps until the bot must wait or the session is over."""
    turn, leaving = step.turn, step.heard is not None and step.heard.intent == END
    current: Step | None = step
    while current:
        decision, forced = finish_step(current, forced), None
        match decision.outcome:
            case "stay" if answer := current.next_answer:
                turn.begin_anew()
                current = begin_step(turn, current.frame, "retrace")
                retrace.take(current, answer)
            case "stay":
                return
            case "move":
                current = begin_step(turn, current.frame, "enter")
            case "call":
                frame = push(turn, str(decision.target), called=True)
                frame.retrace = retrace.for_called(current.frame, frame.scenario)
                announce(turn, frame, "ACTIVE", "called", other=current.scenario.title)
                caller, current = current, begin_step(turn, frame, "enter")
                pass_arguments(caller, current)
            case "handoff":
                _hand_off(current)
                return
            case _:
                current, forced = _return_from(current, decision, leaving)


def push(turn: TurnRun, slug: str, called: bool = False) -> Frame:
    scenario = turn.catalog.scenarios[slug].scenario
    turn.state.frames.append(frame := Frame(slug, scenario.entry_node, called))
    context = turn.state.context
    if called:
        history.share_undo(
            turn.state, {f"context.{key}": None for key in scenario.context if is_empty(context.get(key))}
        )
    context.update(with_defaults(context, scenario.context))
    turn.state.finished = None
    return frame


def active_step(turn: TurnRun, cause: Cause = "message") -> Step | None:
    """The step that takes this turn's input. None while an assistant runs no scenario."""
    frames = turn.state.frames
    if frames and frames[-1].node_turns:
        announce(turn, frames[-1], "KEEP", "continued")
        return begin_step(turn, frames[-1], cause)
    if turn.catalog.assistant:
        return None
    frame = frames[-1] if frames else push(turn, turn.catalog.root.slug)  # a test may start in the middle
    announce(turn, frame, "ACTIVE", "opened")
    return begin_step(turn, frame, "enter")


def queue(turn: TurnRun, requests: list[Understanding]) -> list[Frame]:
    """Put scenarios under the active task, so that each starts when the one before it ends."""
    if not requests:
        return []
    frames, scenarios = turn.state.frames, turn.catalog.scenarios
    under = len(frames) - len(task_of(turn.state))
    paused = {each.scenario for each in frames[:under]}
    new = [(each.scenarios[0], each) for each in requests if each.scenarios[0] not in paused]
    queued = [Frame(slug, scenarios[slug].scenario.entry_node, request=each) for slug, each in new]
    frames[under:under] = reversed(queued)
    return queued


def fallback_step(turn: TurnRun, failed: str = "") -> Step | None:
    """None if the assistant has no `fallback`, or that is the scenario which has just `failed`."""
    slug = turn.catalog.assistant.assistant.fallback if turn.catalog.assistant else None
    if slug is None or slug == failed or slug not in turn.catalog.scenarios:
        return None
    announce(turn, frame := push(turn, slug), "ACTIVE", "fallen_back")
    return begin_step(turn, frame, "enter")


def switch_to(turn: TurnRun, slug: str, has_values: bool = False) -> Step:
    """Start one of the assistant's scenarios, or bring it back if it is paused."""
    frames, title = turn.state.frames, turn.catalog.scenarios[slug].scenario.title
    starts = [index for index, frame in enumerate(frames) if not frame.called]
    if frames and frames[starts[-1]].scenario == slug:
        announce(turn, frames[-1], "KEEP", "continued")
        return _resume(turn, frames[-1], has_values and not frames[-1].called)
    if frames:
        announce(turn, frames[-1], "PAUSED", "interrupted", other=title)
    for start, end in zip(starts, [*starts[1:], len(frames)], strict=False):
        if frames[start].scenario == slug:
            frames[:] = [*frames[:start], *frames[end:], *frames[start:end]]
            announce(turn, frames[-1], "ACTIVE", "started")
            return _resume(turn, frames[-1], has_values and not frames[-1].called)
    announce(turn, push(turn, slug), "ACTIVE", "started")
    return begin_step(turn, frames[-1], "enter")


def announce(turn: TurnRun, frame: Frame, state: Activity, why: str, other: str = "") -> None:
    compiled = turn.catalog.scenarios[frame.scenario]
    scenario = compiled.scenario
    reason = compiled.reasons[why].format(scenario=scenario.title, node=scenario.node_label(frame.node), other=other)
    turn.events.append(ScenarioActivated(frame.scenario, state, reason, turn.timestamp))


def _return_from(step: Step, decision: Decision, leaving: bool) -> tuple[Step | None, Decision | None]:
    turn, state = step.turn, step.turn.state
    state.finished = state.frames.pop()
    _keep_result(turn, state.finished, decision.end_reason)
    whole_session = decision.end_reason in ENDS_EVERY_SCENARIO
    if whole_session or (not step.frame.called and (leaving or turn.catalog.assistant is None)):
        for frame in state.frames:
            _keep_result(turn, frame, decision.end_reason or "cancelled")
        state.frames, state.handoff = [], None
        state.status, state.end_reason = "ended" if decision.end_reason else "completed", decision.end_reason
        return None, None
    state.context.pop("fallback_exhausted", None)
    if not state.frames:
        if decision.end_reason == "fallback_exhausted" and (fallback := fallback_step(turn, step.frame.scenario)):
            return fallback, None
        say_as_assistant(turn, "anything_else")
        return None, None
    frame, state.finished = state.frames[-1], None
    announce(turn, frame, "ACTIVE", "next_request" if frame.request else "resumed", other=step.scenario.title)
    if not step.frame.called:
        return _resume(turn, frame), None
    history.keep_called(frame, step.frame, step.compiled.dependencies.consents)
    if step.scenario.deliver_to:
        history.seal_callers(state, "gone_through")
    caller = begin_step(turn, frame, "go_on")
    if decision.end_reason is None and not leaving:
        keep_results(caller, step)
        return caller, None
    # The caller must not carry on as if, say, an identity check had finished.
    code = decision.end_reason or "cancelled"
    why = caller.because("callee_ended", other=step.scenario.title, code=code)
    return caller, Decision("end", RoutingStep.END, "callee_ended", why, end_reason=code)


def _keep_result(turn: TurnRun, frame: Frame, end_reason: str | None) -> None:
    """A session's last turn shows only one scenario's slots, so the others are delivered as they finish."""
    assistant = turn.catalog.assistant
    if not (frame.called or assistant) or frame.request:
        return
    own = turn.catalog.scenarios[frame.scenario].scenario.deliver_to
    assistants = assistant.assistant.deliver_to if assistant and not frame.called else None
    if endpoints := sorted({endpoint for endpoint in (own, assistants) if endpoint}):
        turn.state.results += (ScenarioResult(frame.scenario, frame.node, frame.slots, end_reason, endpoints),)


def _resume(turn: TurnRun, frame: Frame, has_values: bool = False) -> Step:
    """With `has_values`, the step takes the message that asked for the scenario again."""
    if request := frame.request:
        turn.state.frames.pop()
        step = begin_step(turn, push(turn, frame.scenario), "enter")
        take_message(step, request, None)
        return step
    if has_values:
        frame.asking = None  # the message was no answer to that question, which is asked afresh
    step = begin_step(turn, frame, "message" if has_values else "resume")
    title = step.scenario.title
    step.remarks.append(step.notice("resuming", step.because("continued", scenario=title), scenario=title))
    return step


def _hand_off(step: Step) -> None:
    action = step.node.actions[step.frame.actions_done - 1]
    assert isinstance(action, HandoffAction)
    step.turn.state.status = "handed_off"
    step.turn.state.handoff = Handoff(until=step.turn.now.timestamp() + action.timeout_seconds)
