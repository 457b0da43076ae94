"""The engine's one function: (scenarios, state, input, now) to (state, events)."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime import assistant, handoff
from scenarist.dialog.runtime.compiled import Catalog, CompiledDocument
from scenarist.dialog.runtime.corrections.upgrade import upgrade
from scenarist.dialog.runtime.events import (
    Event,
    MessageReceived,
    MessageSent,
    OperatorActed,
    RoutingStep,
    ScenarioActivated,
    TimerFired,
)
from scenarist.dialog.runtime.executor import begin_step
from scenarist.dialog.runtime.files import answer_files
from scenarist.dialog.runtime.inputs import (
    LEFT,
    Input,
    Message,
    NotApplicable,
    OperatorInput,
    TimerDue,
    Webhooks,
    no_webhooks,
)
from scenarist.dialog.runtime.languages import choose_language, language_event, open_in, repeating, speak
from scenarist.dialog.runtime.receive import as_kept
from scenarist.dialog.runtime.requests import take_requests
from scenarist.dialog.runtime.stack import active_step, announce, run_from
from scenarist.dialog.runtime.state import EndReason, State, with_defaults
from scenarist.dialog.runtime.step import Decision, TurnRun
from scenarist.dialog.runtime.timers import next_wake
from scenarist.dialog.runtime.understand import listen
from scenarist.dialog.runtime.workflow import workflow_of

MAX_TIMERS_IN_A_ROW = 50  # timers that lead to one another would otherwise keep an abandoned session going for ever


class TurnResult(NamedTuple):
    state: State
    events: list[Event]


def new_state(
    catalog: Catalog, context: dict[str, Any], language: str | None = None, preferred: Sequence[str] = ()
) -> State:
    state = State(context=with_defaults(context, catalog.root.document.context))
    open_in(catalog, state, language, preferred)
    return state


def run_turn(
    catalog: Catalog, state: State, given: Input, now: datetime, webhooks: Webhooks = no_webhooks
) -> TurnResult:
    """`state` is left as it was. Raises NotApplicable."""
    turn = _begin(catalog, state, given, now, webhooks)
    match given:
        case Message():
            heard = _take_language(turn, given) or given.understanding
            _take_message(turn, given, heard or listen(catalog, state, given, turn.now))
        case TimerDue():
            _take_timer(turn)
        case OperatorInput(action="stop"):
            turn.events.append(_logged(turn, given))
            reason = _active(turn).reasons["link_switched_off"].format(operator=given.operator)
            _end_session(turn, "link_switched_off", reason)
        case OperatorInput():
            turn.events.append(_logged(turn, given))
            handoff.operate(turn, given)
        case None if step := active_step(turn):
            run_from(step)
        case None:
            assistant.attend(turn, None)
    return _end(turn, state)


def pass_turn(
    catalog: Catalog, state: State, given: Input, now: datetime, attempts: int, has_called: bool = False
) -> TurnResult:
    """Log and apologise for a turn that keeps failing. Only a timer is dropped, so that it does not fire for ever.

    If it `has_called` an endpoint that changes something, the session ends, since saying it again would call again.
    """
    turn = _begin(catalog, state, given, now, no_webhooks)
    active, frame = _active(turn), turn.state.shown
    reason, node = active.reasons["failed"].format(count=attempts), frame.node if frame else active.slug
    if isinstance(given, TimerDue) and frame:
        frame.timer_at, frame.timer_fired = None, True
    phrase = "apology_after_call" if has_called else "apology"
    if has_called:
        reason = active.reasons["failed_after_call"].format(count=attempts)
        turn.state.status, turn.state.end_reason = "ended", "webhook_failed"
        turn.state.frames, turn.state.finished, turn.state.handoff = [], frame, None
    text = active.phrase(phrase, active.scope(turn.now, {}, {}))
    turn.events += [] if given is None else [_logged(turn, given)]
    turn.events.append(ScenarioActivated(active.slug, "DONE" if has_called else "KEEP", reason, turn.timestamp))
    turn.events.append(MessageSent.notice(active.slug, node, text, reason, phrase))
    turn.workflow.append(node)
    turn.places.append(turn.catalog.scenarios[frame.scenario].node(node).label if frame else active.document.title)
    return _end(turn, state)


def _begin(catalog: Catalog, state: State, given: Input, now: datetime, webhooks: Webhooks) -> TurnRun:
    if state.is_over:
        raise NotApplicable("session_over")
    # The log has milliseconds, and a replay must see the same clock.
    now = now.replace(microsecond=now.microsecond // 1000 * 1000)
    catalog = catalog.speaking(state.language)
    turn = TurnRun(
        catalog, state.copy(), now, now.astimezone(catalog.root.zone).isoformat(timespec="milliseconds"), webhooks
    )
    for frame in turn.state.frames:
        if frame.node_turns and not frame.visits and frame.seal is None:
            upgrade(frame, catalog.scenarios[frame.scenario])
    turn.state.opened = state.opened if state.turn else int(now.timestamp())
    turn.switched = "opened" if state.language and not state.turn else None
    turn.state.turn += 1
    turn.state.results = ()
    if not isinstance(given, TimerDue):  # a reminder leaves an offer open
        turn.state.offered, turn.state.unclear, turn.unclear = (), "", state.unclear
    turn.state.timers_in_a_row = state.timers_in_a_row + 1 if isinstance(given, TimerDue) else 0
    return turn


def _active(turn: TurnRun) -> CompiledDocument:
    frames = turn.state.frames
    return turn.catalog.scenarios[frames[-1].scenario] if frames else turn.catalog.root


def _logged(turn: TurnRun, given: Message | TimerDue | OperatorInput) -> Event:
    slug = _active(turn).slug
    if isinstance(given, OperatorInput):
        return OperatorActed(slug, given.action, given.operator, given.text, turn.timestamp)
    if isinstance(given, TimerDue):
        return TimerFired(slug, turn.timestamp)
    kept = as_kept(given, Understanding())
    return _received(turn, kept, Understanding(slots=kept.slots, by="client" if given.slots else "rules"))


def _received(turn: TurnRun, message: Message, heard: Understanding) -> MessageReceived:
    frame = turn.state.active
    node, asking = (frame.node, frame.asking) if frame else (None, None)
    return MessageReceived(
        _active(turn).slug,
        message.text,
        turn.timestamp,
        node,
        asking,
        heard,
        redacted=message.redacted,
        files=message.files,
    )


def _take_language(turn: TurnRun, message: Message) -> Understanding | None:
    """Returns what the message means, if it only chooses a language."""
    state, choice = turn.state, choose_language(turn.catalog, turn.state, message)
    state.may_switch &= bool(message.files and not (message.text or choice))  # a file shows no language
    if choice and choice.language != turn.catalog.root.language:
        speak(turn.catalog, state, choice.language)
        turn.catalog, turn.switched = turn.catalog.speaking(state.language), choice.cause
    return repeating(message) if choice and choice.is_all else None


def _take_message(turn: TurnRun, message: Message, heard: Understanding) -> None:
    message = as_kept(message, heard)
    turn.events.append(received := _received(turn, message, heard))
    if heard.intent == LEFT:
        _end_session(turn, "user_left", _active(turn).reasons["user_left"])
    elif turn.state.handoff:
        handoff.keep_message(turn, turn.state.handoff, message.redacted)
        answer_files(turn, _active(turn), message.files)
    else:
        take_requests(turn, message, received)


def _take_timer(turn: TurnRun) -> None:
    state = turn.state
    if state.wake_at is None or turn.now.timestamp() < state.wake_at - 0.001:
        raise NotApplicable("not_due")
    turn.events.append(_logged(turn, TimerDue()))
    expired = _active(turn).reasons["expired"].format(count=turn.catalog.root.document.idle_minutes)
    is_abandoned = state.timers_in_a_row > MAX_TIMERS_IN_A_ROW
    if state.handoff and state.handoff.operator is None and not is_abandoned:
        handoff.time_out(turn)
    elif is_abandoned or state.handoff or not state.frames or state.frames[-1].timer_at is None:
        _end_session(turn, "expired", expired)
    else:
        announce(turn, state.frames[-1], "KEEP", "continued")
        run_from(begin_step(turn, state.frames[-1], "timer"))


def _end_session(turn: TurnRun, end_reason: EndReason, reason: str) -> None:
    if frames := turn.state.frames:
        announce(turn, frames[-1], "KEEP", "continued")
        run_from(
            begin_step(turn, frames[-1], "timer"),
            Decision("end", RoutingStep.END, end_reason, reason, end_reason=end_reason),
        )
    else:
        assistant.close(turn, end_reason, reason)


def _end(turn: TurnRun, before: State) -> TurnResult:
    state, events = turn.state, turn.events
    state.wake_at = next_wake(turn)
    head = next((index for index, event in enumerate(events) if event.category not in ("INPUT", "SM")), len(events))
    activated = events[head - 1]
    if before.turn == 0 and isinstance(activated, ScenarioActivated):
        activated.context = before.context
    events.insert(head, workflow_of(turn, activated.session_name))
    if turn.switched:
        event = language_event(turn.catalog, activated.session_name, turn.switched, turn.timestamp)
        events.insert(int(events[0].category == "INPUT"), event)
    if not state.is_over and (last := next((e for e in reversed(events) if type(e) is MessageSent), None)):
        last.necessary_to_wait = True
    return TurnResult(state, events)
