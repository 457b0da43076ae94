"""`runtime.routing` on unknown values: the nine routing steps, in their order."""

from collections.abc import Iterable

from scenarist.dialog.checks.rules import gives_up
from scenarist.dialog.checks.symbolic.actions import Progress
from scenarist.dialog.checks.symbolic.step import Attempt, Goal, Place, Step, fire, is_missing, was_fired
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, negate
from scenarist.dialog.checks.symbolic.view import MESSAGE_FIELDS, View
from scenarist.dialog.checks.symbolic.world import EXHAUSTED
from scenarist.dialog.format.actions import Action, Call, End, Goto, Handoff, Stay, Webhook
from scenarist.dialog.format.comparing import is_empty
from scenarist.dialog.format.conditions import fields_read
from scenarist.dialog.format.graph import exits
from scenarist.dialog.format.nodes import Transition
from scenarist.dialog.format.problems import Path

Rule = tuple[Path, Transition]

MAX_CALL_DEPTH = 4
INTERRUPTING = {"nlu.intent", EXHAUSTED}
"""A rule on one of these may leave a task node that still has slots to ask."""


class Router:
    def __init__(self, step: Step, progress: Progress, is_filled: bool) -> None:
        self.step, self.progress, self.is_filled = step, progress, is_filled
        self.view, self.terms, self.node = progress.view, progress.view.terms, step.node
        self.rest = progress.guard
        """When nothing has decided yet."""
        listed = [] if self.node.terminal else enumerate(self.view.scenario.global_transitions)
        self.global_rules: list[Rule] = [
            (("global_transitions", index), each) for index, each in listed if each.target != step.place.node
        ]
        self.rules: list[Rule] = [((*step.path, "next_nodes", i), each) for i, each in enumerate(self.node.next_nodes)]

    def follow_order(self, stored: Term) -> None:
        terms, node, requests = self.terms, self.node, self.progress.requests
        for asked, action in requests:
            if isinstance(action, End):
                self.end(self._take(asked))
            elif isinstance(action, Webhook) and not action.on_error:
                self.rest = FALSE
        self.try_rules(self.global_rules)
        for asked, action in requests:
            self._grant(self._take(asked), action)
        missing = terms.any(*(is_missing(self.view, name) for name in node.collect_slots)) if self.is_filled else TRUE
        asking = self._take(missing)
        self.stay(self._take(self._is_aside(stored, ("repeat", "off_topic") if node.collect_slots else ("repeat",))))
        ready, self.rest = self.rest, asking
        self.stay(self._take(self._is_aside(stored, ("repeat",))))
        self.try_rules(rule for rule in self.rules if fields_read(rule[1].condition) & INTERRUPTING)
        self.stay(self.rest)
        self.rest = ready
        self.try_rules(self.rules, are_asked_for=True)
        self._fall_through()

    def try_rules(self, rules: Iterable[Rule], are_asked_for: bool = False) -> None:
        """With `are_asked_for`, the slots that they read should have values by now."""
        stage, step = self.rest, self.step
        for path, transition in rules if stage != FALSE else ():
            view, is_global = self.view, path[0] == "global_transitions"
            holds = view.holds(transition.condition)
            if is_global and holds != FALSE and self._could_fire_twice(transition):
                holds = self.terms.all(holds, negate(was_fired(view, key := view.note(f"fired.{path[1]}"))))
                fire(view := view.copy(), key)
            if are_asked_for:
                step.mark_condition(view, self.rest, (*path, "condition"), transition.condition)
            step.attempts.append(Attempt(path, transition, stage, self.rest, holds, view))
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
        self, guard: Term, target: str, clear: list[str] | None = None, view: View | None = None, is_own: bool = True
    ) -> None:
        step = self.step
        if guard != FALSE:
            step.mark(Goal("move", step.path, target), guard if is_own else FALSE)
            place = step.place._replace(node=target, phase="enter", actions_done=0)
            step.lead(guard, place, step.cleared(view or self.view, clear or []))

    def stay(self, guard: Term, clear: list[str] | None = None) -> None:
        if guard == FALSE:
            return
        step, terms, view = self.step, self.terms, self.step.cleared(self.view, clear or [])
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

    def _grant(self, guard: Term, action: Action) -> None:
        match action:
            case Goto():
                self.move(guard, action.target, action.clear)
            case Webhook(on_error=str(target)):
                self.move(guard, target)
            case Stay():
                self.stay(guard)
            case Call() | Handoff() if guard != FALSE:
                self._pause(guard, action)

    def _pause(self, guard: Term, action: Call | Handoff) -> None:
        step, view, world = self.step, self.view.copy(), self.view.world
        if "system.node_turns" in view.local:
            view.store[view.note("node_turns")] = view.local["system.node_turns"]
        later = step.place._replace(phase="return", actions_done=self.progress.actions_done)
        if isinstance(action, Handoff):
            self.end(guard)  # the operator can close the session
            step.lead(guard, later._replace(phase="handoff"), view)
        elif (callee := world.scenarios.get(action.scenario)) and _can_follow(later, callee.slug):
            view.scenario = callee
            for name, default in callee.context.items():
                if not is_empty(default) and (key := f"context.{name}") in world.usage.read:
                    old = view.get(key)
                    view.store[key] = view.values.choose(
                        [(view.values.present(old), old)], view.values.constant(default)
                    )
            step.lead(
                guard, Place(callee.slug, callee.entry_node, "enter", 0, later), step.cleared(view, [*callee.slots])
            )
        else:
            keys = sorted(key for key in world.usage.read if key.startswith("context.") and key != EXHAUSTED)
            view.store |= {key: world.at_any_time(key) for key in (*keys, "turn")}
            step.rewritten.update(keys)
            step.emptied.update(keys)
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
        successor = next((target for _, target in exits(node)), None) if node.params.successor_fallback else None
        if node.default_next:
            step.mark(Goal("rule", (*step.path, "default_next")), rest)
            self.move(rest, node.default_next)
        elif node.terminal:
            self.end(rest)
            if step.place.caller:
                step.lead(rest, step.place.caller, self.view)
        elif successor:
            self.move(rest, successor)
        elif rest != FALSE:
            step.mark(Goal("gap", step.path), self.terms.all(rest, negate(self._is_waiting())))
            self.stay(rest)

    def _is_waiting(self) -> Term:
        """Whether a node that has no route for its values is, by design, waiting for something else."""
        node = self.node
        rules = [each for each in node.next_nodes if not gives_up(each.condition)]
        routes = [*rules, *(each for each in node.actions if isinstance(each, Goto | End))]
        read = [fields_read(each.condition) for each in routes]
        if all(fields <= MESSAGE_FIELDS for fields in read) or (
            node.timer and node.timer.target and not node.collect_slots
        ):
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
