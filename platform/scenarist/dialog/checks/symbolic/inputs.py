"""The steps that can be taken at a place: one for each kind of input that may come there."""

from collections.abc import Iterator
from typing import get_args

from scenarist.dialog.checks.rules import EXHAUSTED, MESSAGE_FIELDS, gives_up
from scenarist.dialog.checks.symbolic.actions import ActionsResult, run_actions
from scenarist.dialog.checks.symbolic.environment import Weight
from scenarist.dialog.checks.symbolic.routing import Router
from scenarist.dialog.checks.symbolic.scope import SymbolicScope
from scenarist.dialog.checks.symbolic.step import Cause, Goal, Place, SymbolicStep
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, ZERO, Term, negate
from scenarist.dialog.checks.symbolic.values import INSTANT, NUMBER, WORD, Value, of_kind
from scenarist.dialog.format.conditions import fields_read
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS
from scenarist.dialog.nlu.understanding import DialogAct

ACTS = [act for act in get_args(DialogAct) if act != "restart"]


class StepBuilder:
    def __init__(
        self, place: Place, position: int, guard: Term, scope: SymbolicScope, restarts: bool, may_be_held: bool
    ) -> None:
        """With `restarts`, starting again is followed. With `may_be_held`, so is waiting for a retracted slot."""
        self.may_be_held = may_be_held
        self.place, self.position, self.rest, self.scope, self.restarts = place, position, guard, scope, restarts
        self.terms, self.values, self.env, self.scenario = scope.terms, scope.values, scope.env, scope.scenario
        self.at = at = scope.env.usage.catalog.scenarios[place.slug].node(place.node)
        self.node, self.rules = at.node, [*at.global_rules, *at.rules]
        routing = [rule for rule in self.rules if not gives_up(rule.condition)]
        self.read = frozenset[str]().union(*(fields_read(each.condition) for each in (*routing, *self.node.actions)))
        self.may_interrupt = any(rule.is_global or rule.interrupts for rule in routing)

    def steps(self) -> list[SymbolicStep]:
        phase, scope, one = self.place.phase, self.scope, self.values.constant(1)
        if "system.node_turns" in self.env.usage.read:
            if phase in ("return", "handoff"):
                scope.local["system.node_turns"] = scope.get(scope.state_key("node_turns"))
            else:
                scope.local["system.node_turns"] = one if phase in ("open", "enter") else self._count_from(one)
        if phase in ("ask", "wait", "handoff"):
            self._begin_turn()
        if phase == "handoff":
            scope.store["context.handoff"] = result = self._one_of(["timed_out", "returned"], TRUE)
            self.env.prefer(self.values.is_word(result.amount, ["timed_out"]), Weight.UNTESTABLE)
        if phase in ("open", "ask", "wait"):
            scope.store[scope.state_key("spoke")] = self.values.constant(self.position)
            return [*self._other_inputs(), *self._messages("reply")]
        return list(self._messages("operator" if phase == "handoff" else "silent"))

    def _begin_turn(self) -> None:
        scope, terms, read = self.scope, self.terms, self.env.usage.read
        scope.store["turn"] = self.values.constant(self.position)
        if "system.turns" in read:
            scope.store["system.turns"] = self._count_from(scope.get("system.turns"))
        if read & {"system.now", "system.today"}:
            before, now = scope.get("system.now").amount, terms.unknown("Int")
            terms.require(terms.all(terms.relate(now, ">=", before), self.env.not_after_last(now)), self.rest)
            scope.store["system.now"] = of_kind(INSTANT, now)

    def _count_from(self, last: Value) -> Value:
        terms, count = self.terms, self.terms.unknown("Int")
        terms.require(terms.relate(count, ">", last.amount))
        self.env.prefer(terms.relate(count, "=", terms.calculate(last.amount, "+", terms.number(1))), Weight.DETAIL)
        self.env.prefer(terms.relate(count, "<", terms.calculate(last.amount, "+", terms.number(12))), Weight.CLOCK)
        return of_kind(NUMBER, count)

    def _messages(self, cause: Cause) -> Iterator[SymbolicStep]:
        terms, phase, scope = self.terms, self.place.phase, self.scope.copy()
        if phase in ("open", "enter"):
            scope = scope.cleared(self.at.consents, self.position)
        # An aside as the opening message makes the entry node wait, whatever its rules read.
        has_meaning = phase == "open" or (cause == "reply" and self.read & MESSAGE_FIELDS)
        stored = self._add_understanding(scope) if has_meaning else FALSE
        if phase == "ask":
            is_filled = terms.unknown() if self.may_interrupt else TRUE
            self.env.prefer(is_filled, Weight.DETOUR)
        else:
            is_filled = TRUE if phase == "wait" else terms.all(*map(scope.has, self.at.required))
        for fills in (True, False):
            if (guard := terms.all(self.rest, is_filled if fills else negate(is_filled))) == FALSE:
                continue
            step = self._step(cause, guard, scope.copy(), fills)
            waiting = ActionsResult(step.guard, step.heard, self.place.actions_done, [])
            held = terms.unknown() if fills and self.may_be_held else FALSE
            if held != FALSE:
                Router(step, waiting._replace(guard=terms.all(step.guard, held)), fills).hold()
            for progress in run_actions(step, negate(held)) if fills else [waiting]:
                self._check_messages(step, progress)
                gave = TRUE if fills and phase == "ask" else terms.any(stored, self._gave_any(scope, step.heard))
                Router(step, progress, fills).follow_order(gave)
            yield step

    def _add_understanding(self, scope: SymbolicScope) -> Term:
        """Gives the message any intent and act. The result is true when it also gives a value, and so is no aside."""
        terms, env, slots, is_open = self.terms, self.env, self.node.collect_slots, self.place.phase == "open"
        intent = self._one_of([name for name in self.scenario.intents if name not in BUILT_IN_INTENTS])
        act = self._one_of(ACTS)
        scope.local |= {"nlu.intent": intent, "nlu.dialog_act": act}
        is_plain = self.values.compare("equals", act, self.values.constant("inform"))
        env.prefer(negate(intent.kinds[WORD]), Weight.UNASKED if is_open else Weight.DETAIL)
        env.prefer(negate(act.kinds[WORD]) if is_open else is_plain, Weight.CLOCK)
        any_other = terms.all(env.unasked, terms.unknown()) if slots else FALSE
        return terms.any(any_other, *(scope.has(name) for name in slots if is_open))

    def _other_inputs(self) -> Iterator[SymbolicStep]:
        is_open, timer = self.place.phase == "open", self.node.timer
        for intent in BUILT_IN_INTENTS:
            if rules := [rule for rule in self.rules if intent in rule.intents]:
                router = self._special_input("stop", {"nlu.intent": intent})
                router.try_rules(rules)
                yield router.step
        if not is_open and (rules := [rule for rule in self.rules if rule.on_exhaustion and rule.transition.target]):
            router = self._special_input("exhaust", {EXHAUSTED: self.place.node})
            router.try_rules(rules)
            yield router.step
        # A restart tries the global rules, which at the opening have not yet seen the values before any action.
        if self.restarts or "nlu.dialog_act" in self.read or (is_open and self.at.global_rules):
            router = self._special_input("restart", {"nlu.dialog_act": "restart"})
            router.try_rules(self.at.global_rules)
            if self.restarts:
                router.move(router.rest, self.scenario.entry_node, list(self.scenario.slots), is_own=False)
            yield router.step
        if not is_open and timer and timer.target:
            router = self._special_input("timer", {})
            router.move(router.rest, timer.target)
            yield router.step

    def _special_input(self, cause: Cause, heard: dict[str, str]) -> Router:
        terms, scope, chosen = self.terms, self.scope.copy(), self.terms.unknown()
        self.env.prefer(negate(chosen), Weight.UNTESTABLE if self.place.phase == "open" else Weight.DETOUR)
        guard, self.rest = terms.all(self.rest, chosen), terms.all(self.rest, negate(chosen))
        scope.local |= {field: self.values.constant(value) for field, value in heard.items()}
        if cause == "stop" and "nlu.dialog_act" in self.read:
            scope.local["nlu.dialog_act"] = self._one_of(ACTS)
        is_filled = self.place.phase == "wait" or not self.at.required
        step = self._step(cause, guard, scope, self.place.phase == "wait")
        return Router(step, ActionsResult(step.guard, scope, self.place.actions_done, []), is_filled)

    def _step(self, cause: Cause, guard: Term, scope: SymbolicScope, fills: bool) -> SymbolicStep:
        """Stores the node's slots: with `fills` every required one, and without it not all of them."""
        terms, in_turn, limits, scope.details = self.terms, TRUE, [], []
        for name in self.node.collect_slots:
            limits.append(self._answer(scope, name, fills, in_turn))
            in_turn = terms.all(in_turn, negate(scope.is_missing(name)))
        if self.place.phase == "ask" and not fills:
            limits.append(negate(terms.all(*map(scope.has, self.at.required))))
        step = SymbolicStep(self.place, self.position, cause, terms.all(guard, *limits), scope)
        if self.place.phase in ("open", "enter"):
            step.add_goal(Goal("node", step.path), step.guard)
        return step

    def _answer(self, scope: SymbolicScope, name: str, fills: bool, in_turn: Term) -> Term:
        """Lets the user give or skip one slot, and returns the constraint on that. `in_turn`: it is being asked."""
        terms, env, is_asked = self.terms, self.env, self.place.phase in ("ask", "wait")
        key, slot, had = scope.key(name), self.scenario.slots[name], scope.has(name)
        was_stored = self.values.present(scope.get(key))
        may_give, gives, limit = in_turn if slot.type.is_consent else TRUE, FALSE, TRUE
        if fills and slot.required:
            gives, limit = TRUE, terms.any(had, may_give)
        elif is_asked and had != TRUE:
            gives = terms.all(terms.unknown(), may_give)
            env.prefer(gives if fills else negate(gives), Weight.DETAIL)
        scope.store[key] = env.filled(key, scope.get(key), terms.any(had, gives))
        if is_asked and not slot.required:
            note = scope.state_key(f"passed.{name}")
            passes = terms.any(scope.get(note).kinds[NUMBER], terms.all(in_turn, terms.unknown()))
            scope.store[note] = of_kind(NUMBER, ZERO, terms.all(passes, terms.any(had, negate(gives))))
        if is_asked and "today" in (slot.min, slot.max) and key in env.usage.read:
            now = scope.get("system.now").amount
            fits = env.fits(key, scope.get(key).amount, now, now)
            limit = terms.all(limit, terms.any(was_stored, negate(scope.has(name)), fits))
        return limit

    def _gave_any(self, before: SymbolicScope, after: SymbolicScope) -> Term:
        terms = self.terms
        return terms.any(*(terms.all(after.has(name), negate(before.has(name))) for name in self.node.collect_slots))

    def _one_of(self, words: list[str], present: Term | None = None) -> Value:
        terms, amount = self.terms, self.terms.unknown("Real")
        if present is None:
            present = terms.unknown() if words else FALSE
        terms.require(self.values.is_word(amount, words), present)
        return of_kind(WORD, amount, present)

    def _check_messages(self, step: SymbolicStep, progress: ActionsResult) -> None:
        if self.place.phase not in ("open", "enter"):
            return
        scope, node, terms = progress.scope, self.node, self.terms
        if not any(request.is_failure for _, request in progress.requests):
            step.check_message(scope, progress.guard)
        for index, name in enumerate(node.collect_slots):
            earlier = tuple(each for each in node.collect_slots[:index] if each in self.at.required)
            asked = terms.all(progress.guard, scope.is_missing(name))
            question = self.scenario.slots[name].question
            step.check_template(scope, asked, (*step.path, "collect_slots", index), question, but=earlier)
        if node.timer:
            step.check_template(scope, progress.guard, (*step.path, "timer", "message"), node.timer.message)
