"""`runtime.routing` on unknown values: the nine routing steps, in their order."""

from collections.abc import Iterable, Sequence

from scenarist.dialog.actions.base import Request
from scenarist.dialog.checks.rules import EXHAUSTED, gives_up
from scenarist.dialog.checks.symbolic.actions import Progress
from scenarist.dialog.checks.symbolic.step import Attempt, Goal, Place, SymbolicStep
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, negate
from scenarist.dialog.checks.symbolic.view import MESSAGE_FIELDS, View
from scenarist.dialog.format.conditions import fields_read
from scenarist.dialog.format.graph import exits
from scenarist.dialog.format.nodes import Transition
from scenarist.dialog.format.operators import is_empty
from scenarist.dialog.runtime.rules import Rule

MAX_CALL_DEPTH = 4


class Router:
    def __init__(self, step: SymbolicStep, progress: Progress, is_filled: bool) -> None:
        self.step, self.progress, self.is_filled = step, progress, is_filled
        self.view, self.terms, self.at, self.node = progress.view, progress.view.terms, step.at, step.node
        self.rest = progress.guard
        """When nothing has decided yet."""

    def follow_order(self, stored: Term) -> None:
        """`stored` is when the message gave one of the node's values."""
        terms, node, requests = self.terms, self.node, self.progress.requests
        for asked, request in requests:
            if request.outcome == "end" and request.is_failure:
                self.rest = FALSE
            elif request.outcome == "end":
                self.end(self._take(asked))
        self.try_rules(self.at.global_rules)
        for asked, request in requests:
            self._grant(self._take(asked), request)
        missing = terms.any(*(self.view.is_missing(name) for name in node.collect_slots)) if self.is_filled else TRUE
        asking = self._take(missing)
        self.stay(self._take(self._is_aside(stored, self.at.aside_acts)))
        ready, self.rest = self.rest, asking
        self.stay(self._take(self._is_aside(stored, ("repeat",))))
        self.try_rules(rule for rule in self.at.rules if rule.interrupts)
        self.stay(self.rest)
        self.rest = ready
        self.try_rules(self.at.rules, are_asked_for=True)
        self._fall_through()

    def try_rules(self, rules: Iterable[Rule], are_asked_for: bool = False) -> None:
        """With `are_asked_for`, the slots that they read should have values by now."""
        stage, step = self.rest, self.step
        for rule in rules if stage != FALSE else ():
            view, transition, is_global = self.view, rule.transition, rule.is_global
            path = ("global_transitions", rule.index) if is_global else (*step.path, "next_nodes", rule.index)
            holds = view.holds(transition.condition)
            if is_global and holds != FALSE and self._could_fire_twice(transition):
                view, key = view.copy(), view.note(f"fired.{rule.index}")
                holds = self.terms.all(holds, negate(view.was_fired(key)))
                view.fire(key)
            if are_asked_for:
                step.mark_condition(view, self.rest, (*path, "condition"), transition.condition)
            step.attempts.append(Attempt(path, stage, self.rest, holds, view))
            if (taken := self._take(holds)) == FALSE:
                continue
            step.mark(Goal("rule", path), taken)
            if transition.target:
                self.move(taken, transition.target, transition.clear, view, is_own=not is_global)
            elif transition.action == "stay":
                self.stay(taken, transition.clear)
            elif not is_global:
                self.end(taken)

    def move(
        self, guard: Term, target: str, clear: Sequence[str] = (), view: View | None = None, is_own: bool = True
    ) -> None:
        """`is_own` if it follows one of the node's own arrows."""
        step = self.step
        if guard != FALSE:
            step.mark(Goal("move", step.path, target), guard if is_own else FALSE)
            place = step.place._replace(node=target, phase="enter", actions_done=0)
            step.lead(guard, place, (view or self.view).cleared(clear, step.position))

    def stay(self, guard: Term, clear: Sequence[str] = ()) -> None:
        if guard == FALSE:
            return
        step, terms, view = self.step, self.terms, self.view.cleared(clear, self.step.position)
        required = [name for name in self.node.collect_slots if view.scenario.slots[name].required]
        filled = terms.all(*map(view.has, required)) if self.is_filled else FALSE
        if step.manner == "reply":  # with nothing to ask, the message is said again
            step.mark_template(self.view, terms.all(guard, filled), (*step.path, "message"), self.node.message)
        here = step.place._replace(actions_done=self.progress.actions_done)
        for place, test in ((here._replace(phase="wait"), filled), (here._replace(phase="ask"), negate(filled))):
            # A step that waits again where it was, with nothing cleared, allows nothing that its own input did not.
            if clear or place != step.place:
                step.lead(terms.all(guard, test), place, view)

    def end(self, guard: Term) -> None:
        self.step.mark(Goal("move", self.step.path), guard)

    def _take(self, test: Term) -> Term:
        taken, self.rest = self.terms.all(self.rest, test), self.terms.all(self.rest, negate(test))
        return taken

    def _could_fire_twice(self, transition: Transition) -> bool:
        target = self.view.scenario.nodes.get(transition.target or "")
        return target is not None and not (target.terminal and not any(exits(target)))

    def _grant(self, guard: Term, request: Request) -> None:
        if request.outcome == "move" and request.target:
            self.move(guard, request.target, request.clear)
        elif request.outcome == "stay":
            self.stay(guard)
        elif request.pauses and guard != FALSE:
            self._pause(guard, request)

    def _pause(self, guard: Term, request: Request) -> None:
        step, view, world = self.step, self.view.copy(), self.view.world
        if "system.node_turns" in view.local:
            view.store[view.note("node_turns")] = view.local["system.node_turns"]
        later = step.place._replace(phase="return", actions_done=self.progress.actions_done)
        if request.outcome == "handoff":
            self.end(guard)  # the operator can close the session
            step.lead(guard, later._replace(phase="handoff"), view)
        elif (callee := world.scenarios.get(request.target or "")) and _can_follow(later, callee.slug):
            view.scenario = callee
            for name, default in callee.context.items():
                if not is_empty(default) and (key := f"context.{name}") in world.usage.read:
                    view.write(key, view.values.constant(default), negate(view.values.present(view.get(key))))
            entry = Place(callee.slug, callee.entry_node, "enter", 0, later)
            step.lead(guard, entry, view.cleared([*callee.slots], step.position))
        else:  # it may come back with any context
            keys = sorted(key for key in world.usage.read if key.startswith("context.") and key != EXHAUSTED)
            for key in (*keys, "turn"):
                view.write(key, world.at_any_time(key), may_empty=True)
            step.lead(guard, later, view)

    def _is_aside(self, stored: Term, acts: tuple[str, ...]) -> Term:
        terms, values = self.terms, self.view.values
        intent, act = self.view.get("nlu.intent"), self.view.get("nlu.dialog_act")
        if values.present(intent) == values.present(act) == FALSE:
            return FALSE
        questions = [name for name, each in self.view.scenario.intents.items() if each.answer]
        is_question = terms.any(*(values.compare("equals", intent, values.constant(name)) for name in questions))
        is_act = terms.any(*(values.compare("equals", act, values.constant(name)) for name in acts))
        return terms.all(negate(stored), terms.any(is_question, terms.all(negate(values.present(intent)), is_act)))

    def _fall_through(self) -> None:
        step, node, rest = self.step, self.node, self.rest
        if node.default_next:
            step.mark(Goal("rule", (*step.path, "default_next")), rest)
            self.move(rest, node.default_next)
        elif node.terminal:
            self.end(rest)
            if step.place.caller:
                step.lead(rest, step.place.caller, self.view)
        elif self.at.successor:
            self.move(rest, self.at.successor)
        elif rest != FALSE:
            step.mark(Goal("gap", step.path), self.terms.all(rest, negate(self._is_waiting())))
            self.stay(rest)

    def _is_waiting(self) -> Term:
        """Whether a node that has no route for its values is, by design, waiting for something else."""
        node = self.node
        rules = [each for each in node.next_nodes if not gives_up(each.condition)]
        routes = [*rules, *(each for each in node.actions if each.request and each.request.outcome in ("move", "end"))]
        read = [fields_read(each.condition) for each in routes]
        waits_for_timer = node.timer and node.timer.target and not node.collect_slots
        if waits_for_timer or all(fields <= MESSAGE_FIELDS for fields in read):
            return TRUE
        hopes = [each for each in rules if each.action != "stay" and fields_read(each.condition) & MESSAGE_FIELDS]
        if node.collect_slots and any(fields and not fields & MESSAGE_FIELDS for fields in read):
            # A node that decides on the answers which it just got does not wait for "help" instead.
            hopes = [each for each in hopes if not fields_read(each.condition) <= MESSAGE_FIELDS]
        return self.terms.any(*(self.view.holds(each.condition, hoping=True) for each in hopes))


def _can_follow(caller: Place | None, slug: str) -> bool:
    for _ in range(MAX_CALL_DEPTH):
        if caller is None or caller.slug == slug:
            break
        caller = caller.caller
    return caller is None
