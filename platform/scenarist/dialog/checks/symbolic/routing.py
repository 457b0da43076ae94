"""`runtime.routing` on symbolic values, in the order of `RoutingStep`."""

from collections.abc import Iterable, Sequence

from scenarist.dialog.actions.base import RouteRequest
from scenarist.dialog.checks.rules import EXHAUSTED, awaited
from scenarist.dialog.checks.symbolic.actions import ActionsResult, passed_on
from scenarist.dialog.checks.symbolic.scope import SymbolicScope
from scenarist.dialog.checks.symbolic.step import Attempt, Goal, Place, SymbolicStep
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, negate
from scenarist.dialog.checks.symbolic.usage import arguments_of, key_of, results_of
from scenarist.dialog.format.graph import exits
from scenarist.dialog.format.nodes import Transition
from scenarist.dialog.format.operators import is_empty
from scenarist.dialog.runtime.rules import Rule

MAX_CALL_DEPTH = 4


class Router:
    def __init__(self, step: SymbolicStep, progress: ActionsResult, is_filled: bool) -> None:
        self.step, self.progress, self.is_filled = step, progress, is_filled
        self.scope, self.terms, self.at, self.node = progress.scope, progress.scope.terms, step.at, step.node
        self.rest = progress.guard
        """True while no route has been chosen."""

    def follow_order(self, stored: Term) -> None:
        """`stored` is true when the message gave one of the node's values."""
        terms, node, requests = self.terms, self.node, self.progress.requests
        for asked, request in requests:
            if request.outcome == "end" and request.is_failure:
                self.rest = FALSE
            elif request.outcome == "end":
                self.end(self._take(asked))
        self.try_rules(self.at.global_rules)
        for asked, request in requests:
            self._grant(self._take(asked), request)
        missing = terms.any(*(self.scope.is_missing(name) for name in node.collect_slots)) if self.is_filled else TRUE
        asking = self._take(missing)
        self.stay(self._take(self._is_aside(stored, self.at.aside_acts)))
        ready, self.rest = self.rest, asking
        self.stay(self._take(self._is_aside(stored, ("repeat",))))
        self.try_rules(rule for rule in self.at.rules if rule.interrupts)
        self.stay(self.rest)
        self.rest = ready
        self.try_rules(self.at.rules, are_asked_for=True)
        self._fall_through()

    def hold(self) -> None:
        """While a slot is retracted no action runs, and only a global rule or one that interrupts may lead on."""
        self.stay(self._take(self.terms.unknown()))
        self.try_rules(self.at.global_rules)
        self.try_rules(rule for rule in self.at.rules if rule.interrupts and self.node.collect_slots)

    def try_rules(self, rules: Iterable[Rule], are_asked_for: bool = False) -> None:
        """With `are_asked_for`, a slot that they read and that is empty is an `unset` goal."""
        stage, step = self.rest, self.step
        for rule in rules if stage != FALSE else ():
            scope, transition, is_global = self.scope, rule.transition, rule.is_global
            path = ("global_transitions", rule.index) if is_global else (*step.path, "next_nodes", rule.index)
            holds = scope.holds(transition.condition)
            if is_global and holds != FALSE and self._could_fire_twice(transition):
                scope, key = scope.copy(), scope.state_key(f"fired.{rule.index}")
                holds = self.terms.all(holds, negate(scope.was_fired(key)))
                scope.fire(key)
            if are_asked_for:
                step.check_condition(scope, self.rest, (*path, "condition"), transition.condition)
            step.attempts.append(Attempt(path, stage, self.rest, holds, scope))
            if (taken := self._take(holds)) == FALSE:
                continue
            step.add_goal(Goal("rule", path), taken)
            if transition.target:
                self.move(taken, transition.target, transition.clear, scope, is_own=not is_global)
            elif transition.action == "stay":
                self.stay(taken, transition.clear)
            elif not is_global:
                self.end(taken)

    def move(
        self,
        guard: Term,
        target: str,
        clear: Sequence[str] = (),
        scope: SymbolicScope | None = None,
        is_own: bool = True,
    ) -> None:
        """`is_own` is false for a global transition or a restart."""
        step = self.step
        if guard != FALSE:
            step.add_goal(Goal("move", step.path, target), guard if is_own else FALSE)
            place = step.place._replace(node=target, phase="enter", actions_done=0)
            step.add_edge(guard, place, (scope or self.scope).cleared(clear, step.position))

    def stay(self, guard: Term, clear: Sequence[str] = ()) -> None:
        if guard == FALSE:
            return
        step, terms, scope = self.step, self.terms, self.scope.cleared(clear, self.step.position)
        filled = terms.all(*map(scope.has, self.at.required)) if self.is_filled else FALSE
        if step.cause == "reply":  # with nothing to ask, the message is said again
            step.check_message(self.scope, terms.all(guard, filled))
        here = step.place._replace(actions_done=self.progress.actions_done)
        for place, test in ((here._replace(phase="wait"), filled), (here._replace(phase="ask"), negate(filled))):
            # An edge back to the same place with nothing cleared adds no reachable state.
            if clear or place != step.place or any(each.is_failure for _, each in self.progress.requests):
                step.add_edge(terms.all(guard, test), place, scope)

    def end(self, guard: Term) -> None:
        self.step.add_goal(Goal("move", self.step.path), guard)

    def _take(self, test: Term) -> Term:
        taken, self.rest = self.terms.all(self.rest, test), self.terms.all(self.rest, negate(test))
        return taken

    def _could_fire_twice(self, transition: Transition) -> bool:
        target = self.scope.scenario.nodes.get(transition.target or "")
        return target is not None and not (target.terminal and not any(exits(target)))

    def _grant(self, guard: Term, request: RouteRequest) -> None:
        if request.outcome == "move" and request.target:
            self.move(guard, request.target, request.clear)
        elif request.outcome == "stay":
            self.stay(guard)
        elif request.pauses and guard != FALSE:
            self._pause(guard, request)

    def _pause(self, guard: Term, request: RouteRequest) -> None:
        step, scope, env = self.step, self.scope.copy(), self.scope.env
        if "system.node_turns" in scope.local:
            scope.store[scope.state_key("node_turns")] = scope.local["system.node_turns"]
        later = step.place._replace(phase="return", actions_done=self.progress.actions_done)
        action = self.node.actions[later.actions_done - 1]
        if request.outcome == "handoff":
            self.end(guard)  # the operator can close the session
            step.add_edge(guard, later._replace(phase="handoff"), scope)
        elif (callee := env.scenarios.get(request.target or "")) and _can_follow(later, callee.slug):
            for name, default in callee.context.items():
                if not is_empty(default) and (key := f"context.{name}") in env.usage.read:
                    scope.write(key, scope.values.constant(default), negate(scope.values.present(scope.get(key))))
            entry = Place(callee.slug, callee.entry_node, "enter", 0, later)
            arguments = passed_on(step, scope, guard, arguments_of(action, callee), callee)
            scope.scenario = callee
            scope = scope.cleared([*callee.slots], step.position)
            for key, value in arguments.items():
                scope.write(key, value, may_empty=True)
            step.add_edge(guard, entry, scope)
        else:  # the call is not followed, so any context key may change
            keys = sorted(key for key in env.usage.read if key.startswith("context.") and key != EXHAUSTED)
            for key in (*keys, *(key_of(scope.scenario, field) for field in action.results), "turn"):
                scope.write(key, env.at_any_time(key), may_empty=True)
            step.add_edge(guard, later, scope)

    def _return(self, guard: Term, place: Place) -> None:
        scope, caller = self.scope.copy(), self.scope.env.scenarios[place.slug]
        results = results_of(caller.nodes[place.node].actions[place.actions_done - 1], scope.scenario)
        for key, value in passed_on(self.step, scope, guard, results, caller).items():
            scope.write(key, value, may_empty=True)
        self.step.add_edge(guard, place, scope)

    def _is_aside(self, stored: Term, acts: tuple[str, ...]) -> Term:
        terms, values = self.terms, self.scope.values
        intent, act = self.scope.get("nlu.intent"), self.scope.get("nlu.dialog_act")
        if values.present(intent) == values.present(act) == FALSE:
            return FALSE
        questions = [name for name, each in self.scope.scenario.intents.items() if each.answer]
        is_question, is_act = values.is_one_of(intent, questions), values.is_one_of(act, acts)
        return terms.all(negate(stored), terms.any(is_question, terms.all(negate(values.present(intent)), is_act)))

    def _fall_through(self) -> None:
        step, node, rest = self.step, self.node, self.rest
        if node.default_next:
            step.add_goal(Goal("rule", (*step.path, "default_next")), rest)
            self.move(rest, node.default_next)
        elif node.terminal:
            self.end(rest)
            if step.place.caller:
                self._return(rest, step.place.caller)
        elif self.at.successor:
            self.move(rest, self.at.successor)
        elif rest != FALSE:
            step.add_goal(Goal("gap", step.path), self.terms.all(rest, negate(self._is_waiting())))
            self.stay(rest)

    def _is_waiting(self) -> Term:
        """Whether a node that has no route for its values is, by design, waiting for something else."""
        return self.terms.any(*(self.scope.holds(each, message_result=True) for each in awaited(self.node)))


def _can_follow(caller: Place | None, slug: str) -> bool:
    for _ in range(MAX_CALL_DEPTH):
        if caller is None or caller.slug == slug:
            break
        caller = caller.caller
    return caller is None
