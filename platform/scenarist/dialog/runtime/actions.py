"""The second part of a step: run the node's actions, once per visit."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from scenarist.dialog.format.actions import Action, Call, End, Goto, Handoff, Say, Set, Stay, Webhook
from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import Refusal, is_too_deep
from scenarist.dialog.runtime.events import ActionRun, WebhookCalled
from scenarist.dialog.runtime.history import seal_callers
from scenarist.dialog.runtime.inputs import WebhookCall
from scenarist.dialog.runtime.rules import join_facts, quoted
from scenarist.dialog.runtime.state import Retrace
from scenarist.dialog.runtime.step import Decision, Step
from scenarist.dialog.wording.conditions import field_label, field_value
from scenarist.dialog.wording.failures import explain_failure
from scenarist.dialog.wording.meter import OverLimit, size_of
from scenarist.dialog.wording.templates import compile_expression

Reason = Callable[[str], str]
"""Logs that the action ran, with the author's reason or else the one given."""

NOT_CARRIED_OUT = re.compile(r"no_endpoint|unreachable|HTTP 4\d\d")  # after any other failure, nobody knows
MAX_CONTEXT_VALUE = 256 * 1024  # bytes of JSON; without it, a loop that nests a value in itself doubles the state
ACTION_WORK = 5  # operations


def run_actions(step: Step) -> None:
    frame, actions = step.frame, step.node.actions
    if frame.actions_done == len(actions):
        return
    missing = step.missing()
    if (frame.retracted and not frame.on_detour) or any(step.scenario.slots[name].required for name in missing):
        return
    for index in range(frame.actions_done, len(actions)):
        if step.at.awaited[index].intersection(missing) or not _run(step, index, actions[index]):
            return


def _run(step: Step, index: int, action: Action) -> bool:
    """Returns whether the next action may run in this step."""
    step.turn.meter.spend(ACTION_WORK)
    guard, key = step.at.guards[index], (step.frame.scenario, step.at.name, index)
    facts = join_facts(guard.facts(step.scope)) if guard else ""
    if guard and not guard.holds(step.scope):
        step.frame.actions_done = index + 1
        step.actions.append(ActionRun(index, action.type, step.because("action_skipped", facts=facts), ran=False))
        return True
    if isinstance(action, Webhook) and key in step.turn.fired:
        step.requests.append(
            Decision("stay", 3, "webhook_again", step.because("webhook_again", endpoint=action.endpoint))
        )
        return False
    if isinstance(action, Call | Handoff) and step.requests:
        return False  # an earlier action has asked for a route; after a stay, this one's turn comes next
    step.frame.actions_done = index + 1
    step.turn.workflow.append(f"{step.at.name}: {action.type}")

    def reason(default: str) -> str:
        text = step.render(action.reason) or default
        text = step.because("action_because", reason=text, facts=facts) if facts else text
        step.actions.append(ActionRun(index, action.type, text))
        return text

    match action:
        case Say():
            step.says.append(step.message(action.message, reason(step.because("said", number=index + 1))))
        case Set():
            _set(step, action, reason)
        case Goto():
            why = reason(step.because("action_goto", target=step.scenario.node_label(action.target)))
            step.requests.append(Decision("move", 3, "action", why, action.target, action.clear))
        case Stay():
            step.requests.append(Decision("stay", 3, "action", reason(step.because("action_stay"))))
        case End():
            why = reason(step.because("action_end"))
            step.requests.append(Decision("end", 1, "action", why, end_reason="ended_by_scenario"))
        case Webhook():
            step.turn.fired.add(key)
            return _call_webhook(step, action, reason)
        case Call() if action.scenario not in step.turn.catalog.scenarios:
            why = reason(step.because("scenario_missing", other=action.scenario))
            step.requests.append(Decision("end", 1, "action", why, end_reason="scenario_missing"))
            return False
        case Call():
            why = reason(step.because("action_call", other=step.turn.catalog.scenarios[action.scenario].scenario.title))
            step.requests.append(Decision("call", 3, "action", why, action.scenario))
            return False
        case Handoff():
            step.requests.append(Decision("handoff", 3, "action", reason(step.because("action_handoff"))))
            return False
    return True


def _set(step: Step, action: Set, reason: Reason) -> None:
    failures = len(step.scope.failures)
    value = action.value if action.expression is None else compile_expression(action.expression).evaluate(step.scope)
    label = field_label(action.field, step.scenario, step.compiled.language)
    if why := ", ".join(step.scope.failures[failures:]) or _store(step, action.field, value):
        step.actions.append(
            ActionRun(step.frame.actions_done - 1, "set", step.because("not_stored", label=label, why=why), ran=False)
        )
    elif (stored := step.scope.get(*action.field.split(".", 1))) is None:
        reason(step.because("action_clear", label=label))
    else:
        shown = quoted(field_value(action.field, stored, step.scenario, step.compiled.language))
        reason(step.because("action_set", label=label, value=step.scope.marked(shown, action.field)))


def _store(step: Step, field: str, value: Any) -> str | None:
    """Returns why the value was refused, if it was."""
    root, key = field.split(".", 1)
    step.turn.meter.spend(1, size_of(value))
    if root == "slots" and value is not None:
        value = None if value == "" else step.validate(key, value)
        if isinstance(value, Refusal):
            return explain_failure(value.code, step.compiled.language)
    elif len(msgspec.json.encode(value)) > MAX_CONTEXT_VALUE or is_too_deep(value):
        return explain_failure("too_long", step.compiled.language)
    if root == "slots" and value is not None and field not in step.at.action_fields[step.frame.actions_done - 1]:
        fixed = step.assigned[key] = _users_correction(step, key)
        value = value if fixed is None else fixed
    step.write(root, key, value)
    return None


def _users_correction(step: Step, name: str) -> SlotValue | None:
    """What the user put in place of the value that this node stored before."""
    visit = step.frame.retrace and step.frame.retrace.visit_at(step.frame.node)
    fixed = visit.assigned.get(name) if visit else None
    return None if fixed is None or isinstance(step.validate(name, fixed), Refusal) else fixed


def _note_changing_call(step: Step, failure: str | None) -> None:
    frame = step.frame
    if retrace := frame.retrace:  # what follows a new call is news
        frame.retrace = Retrace(
            answers=retrace.skipping(len(retrace.visits), step.compiled.dependencies.consents).answers
        )
    if failure is None or not NOT_CARRIED_OUT.fullmatch(failure):
        seal_callers(step.turn.state, "maybe_gone_through" if failure else "gone_through")


def _call_webhook(step: Step, action: Webhook, reason: Reason) -> bool:
    body = {}
    for key, source in action.send.items():
        body[key] = compile_expression(source).evaluate(step.scope)
        step.turn.meter.spend(log=len(key) + size_of(body[key]))
    result = step.turn.webhooks(WebhookCall(action.endpoint, body, bool(action.save), action.read_only))
    step.turn.meter.log += size_of(result.response)  # a call that was made is logged, whatever the limit
    if not action.read_only:
        _note_changing_call(step, result.failure)
    if result.failure is None:
        why = step.because("webhook_answered", endpoint=action.endpoint)
        with suppress(OverLimit):
            why = reason(why)
    else:
        failure = explain_failure(result.failure, step.compiled.language)
        why = step.because("webhook_failed", endpoint=action.endpoint, why=failure)
    step.turn.events.append(
        WebhookCalled(step.frame.scenario, step.at.name, action.endpoint, body, result.response, result.failure, why)
    )
    if result.failure is not None:
        moves = Decision("move", 3, "on_error", why, action.on_error)
        step.requests.insert(
            0, moves if action.on_error else Decision("end", 1, "action", why, end_reason="webhook_failed")
        )
        return False
    # Context first: a slot's choices may come from it.
    for field, path in sorted(action.save.items(), key=lambda saved: saved[0].startswith("slots.")):
        if refused := _store(step, field, follow_path(result.response, path)):
            _store(step, field, None)  # an older answer must not pass for this one
            label = field_label(field, step.scenario, step.compiled.language)
            step.scope.failures.append(step.because("not_stored", label=label, why=refused))
    return True


def follow_path(value: Any, path: str) -> Any:
    for key in path.split(".") if path else ():
        if isinstance(value, list):
            value = value[int(key)] if key.isdecimal() and len(key) < 10 and int(key) < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value
