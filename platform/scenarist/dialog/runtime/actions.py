"""The second part of a step: run the node's actions, once per visit."""

from typing import Any

import msgspec

from scenarist.dialog.actions.base import RouteRequest
from scenarist.dialog.format.base import StoredValue
from scenarist.dialog.format.values import Refusal, is_too_deep
from scenarist.dialog.i18n import Text
from scenarist.dialog.nlg.conditions import field_label
from scenarist.dialog.nlg.failures import explain_failure
from scenarist.dialog.nlg.meter import size_of
from scenarist.dialog.runtime.choices import withdraw_offer
from scenarist.dialog.runtime.corrections.changes import origin_of, retract
from scenarist.dialog.runtime.corrections.history import seal_callers
from scenarist.dialog.runtime.corrections.retrace import doubt_verdicts
from scenarist.dialog.runtime.events import ActionRun, RoutingStep
from scenarist.dialog.runtime.rules import join_facts, quoted
from scenarist.dialog.runtime.state import EndReason, Retrace, SealReason
from scenarist.dialog.runtime.step import Decision, Step

MAX_CONTEXT_VALUE = 256 * 1024  # bytes of JSON; without it, a loop that nests a value in itself doubles the state
ACTION_WORK = 5  # operations


def run_actions(step: Step) -> None:
    frame, count = step.frame, len(step.node.actions)
    if frame.actions_done == count:
        return
    missing = step.missing()
    if (frame.retracted and not frame.on_detour) or any(step.scenario.slots[name].required for name in missing):
        return
    for index in range(frame.actions_done, count):
        if step.at.awaited[index].intersection(missing) or not ActionContext(step, index).run():
            return


class ActionContext:
    """One run of an action, and all that an action may do to the turn."""

    def __init__(self, step: Step, index: int) -> None:
        self.step, self.index, self.action = step, index, step.node.actions[index]
        self._facts, self._halts = "", False

    def run(self) -> bool:
        """Returns whether the next action may run in this step."""
        step, action, guard = self.step, self.action, self.step.at.guards[self.index]
        step.turn.meter.spend(ACTION_WORK)
        self._facts = join_facts(guard.facts(step.scope)) if guard else ""
        if guard and not guard.holds(step.scope):
            step.frame.actions_done = self.index + 1
            self.log_not_run(step.because("action_skipped", facts=self._facts))
            return True
        if endpoint := step.at.endpoints[self.index]:
            if (key := (step.frame.scenario, step.at.name, self.index)) in step.turn.fired:
                why = step.because("webhook_again", endpoint=endpoint)
                step.requests.append(Decision("stay", RoutingStep.REQUESTED, "webhook_again", why))
                return False
            step.turn.fired.add(key)
            if (retrace := step.frame.retrace) and action.changes_world:  # what follows a new call is news
                ahead = retrace.skipping(len(retrace.visits), step.compiled.dependencies.consents)
                step.frame.retrace = Retrace(answers=ahead.answers)
        if step.requests and action.request and action.request.pauses:
            return False  # an earlier action has asked for a route; after a stay, this one's turn comes next
        step.frame.actions_done = self.index + 1
        step.turn.workflow.append(f"{step.at.name}: {action.type}")
        action.run(self)
        return not self._halts

    def word(self, text: Text, **facts: object) -> str:
        return text(self.step.compiled.language, node=self.step.at.label, **facts)

    def log(self, usual: Text, **facts: object) -> str:
        """Logs that the action ran, with the author's reason or else the usual one, which it returns."""
        step = self.step
        reason = step.render(self.action.reason) or self.word(usual, **facts)
        reason = f"{reason} ({self._facts})" if self._facts else reason
        step.actions.append(ActionRun(self.index, self.action.type, reason))
        return reason

    def log_not_run(self, reason: str) -> None:
        self.step.actions.append(ActionRun(self.index, self.action.type, reason, ran=False))

    def route(self, request: RouteRequest, reason: str, end_reason: EndReason = "ended_by_scenario") -> None:
        if request.outcome == "end":
            decision = Decision("end", RoutingStep.END, "action", reason, end_reason=end_reason)
        else:
            by = "on_error" if request.is_failure else "action"
            decision = Decision(request.outcome, RoutingStep.REQUESTED, by, reason, request.target, [*request.clear])
        self.step.requests.insert(0 if request.is_failure else len(self.step.requests), decision)
        self._halts = request.is_failure or request.pauses

    def can_take_back(self, name: str) -> bool:
        """An earlier node's answer can be, until a call that changed something has made it final."""
        step, frame = self.step, self.step.frame
        is_earlier = name not in step.compiled.dependencies.consents and origin_of(frame, name) is not None
        return name in frame.slots and (name in step.node.collect_slots or is_earlier)

    def take_back(self, name: str) -> None:
        """Clears a refused answer, which no correction may give again. The node's actions start over with the next."""
        step, frame = self.step, self.step.frame
        withdraw_offer(step, name)
        if name not in step.node.collect_slots:  # its new value is a correction, which goes back as far as it must
            frame.actions_done = 0
            retract(step, name)
            return
        step.write("slots", name, None)
        step.answers.pop(name, None)
        frame.visits, frame.actions_done = tuple(visit.without({name}) for visit in frame.visits), 0
        doubt_verdicts(step, name)

    def seal(self, why: SealReason) -> None:
        """The action has changed the world, so no correction may go back past it."""
        seal_callers(self.step.turn.state, why)

    def store(self, field: str, value: Any) -> str | None:
        """Returns why the value was refused, if it was. None clears the field."""
        step, (root, key) = self.step, field.split(".", 1)
        step.turn.meter.spend(1, size_of(value))
        if root == "slots" and value is not None:
            value = None if value == "" else step.validate(key, value)
            if isinstance(value, Refusal):
                return explain_failure(value.code, step.compiled.language)
        elif len(msgspec.json.encode(value)) > MAX_CONTEXT_VALUE or is_too_deep(value):
            return explain_failure("too_long", step.compiled.language)
        if root == "slots" and value is not None and field not in step.at.action_fields[self.index]:
            fixed = step.assigned[key] = self._users_correction(key)
            value = value if fixed is None else fixed
        step.write(root, key, value)
        return None

    def not_stored(self, field: str, why: str) -> str:
        return self.step.because("not_stored", label=self.label(field), why=why)

    def label(self, field: str) -> str:
        return field_label(field, self.step.scenario, self.step.compiled.language)

    def quote(self, field: str) -> str | None:
        """The field's value for a reason, marked if it is personal."""
        value = self.step.scope.get(*field.split(".", 1))
        return None if value is None else quoted(field, value, self.step.scenario, self.step.scope)

    def _users_correction(self, name: str) -> StoredValue | None:
        """What the user put in place of the value that this node stored before."""
        frame = self.step.frame
        visit = frame.retrace and frame.retrace.visit_at(frame.node)
        fixed = visit.assigned.get(name) if visit else None
        return None if fixed is None or isinstance(self.step.validate(name, fixed), Refusal) else fixed
