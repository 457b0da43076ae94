"""The steps that can be taken at a place: one for each kind of input that may come there."""

from collections.abc import Iterator
from typing import get_args

from scenarist.dialog.checks.rules import EXHAUSTED, gives_up
from scenarist.dialog.checks.symbolic.actions import Progress, run_actions
from scenarist.dialog.checks.symbolic.routing import Router
from scenarist.dialog.checks.symbolic.step import Goal, Manner, Place, SymbolicStep
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, ZERO, Term, negate
from scenarist.dialog.checks.symbolic.values import INSTANT, NUMBER, WORD, Value, of_kind
from scenarist.dialog.checks.symbolic.view import MESSAGE_FIELDS, View
from scenarist.dialog.checks.symbolic.world import Oddness
from scenarist.dialog.format.conditions import fields_read
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS
from scenarist.dialog.nlu.understanding import DialogAct

ACTS = [act for act in get_args(DialogAct) if act != "restart"]


class Inputs:
    def __init__(self, place: Place, position: int, guard: Term, view: View, restarts: bool) -> None:
        """With `restarts`, starting again is followed to the entry node."""
        self.place, self.position, self.rest, self.view, self.restarts = place, position, guard, view, restarts
        self.terms, self.values, self.world, self.scenario = view.terms, view.values, view.world, view.scenario
        self.at = at = view.world.usage.catalog.scenarios[place.slug].node(place.node)
        self.node, self.rules = at.node, [*at.global_rules, *at.rules]
        self.required = [name for name in self.node.collect_slots if self.scenario.slots[name].required]
        routing = [rule for rule in self.rules if not gives_up(rule.condition)]
        self.read = frozenset[str]().union(*(fields_read(each.condition) for each in (*routing, *self.node.actions)))
        self.may_interrupt = any(rule.is_global or rule.interrupts for rule in routing)

    def steps(self) -> list[SymbolicStep]:
        phase, view, one = self.place.phase, self.view, self.values.constant(1)
        if "system.node_turns" in self.world.usage.read:
            if phase in ("return", "handoff"):
                view.local["system.node_turns"] = view.get(view.note("node_turns"))
            else:
                view.local["system.node_turns"] = one if phase in ("open", "enter") else self._count_from(one)
        if phase in ("ask", "wait", "handoff"):
            self._begin_turn()
        if phase == "handoff":
            view.store["context.handoff"] = result = self._one_of(["timed_out", "returned"], TRUE)
            self.world.wish(self.terms.relate(result.amount, "=", self.values.word("timed_out")), Oddness.UNTESTABLE)
        if phase in ("open", "ask", "wait"):
            view.store[view.note("spoke")] = self.values.constant(self.position)
            return [*self._other_inputs(), *self._messages("reply")]
        return list(self._messages("operator" if phase == "handoff" else "silent"))

    def _begin_turn(self) -> None:
        view, terms, read = self.view, self.terms, self.world.usage.read
        view.store["turn"] = self.values.constant(self.position)
        if "system.turns" in read:
            view.store["system.turns"] = self._count_from(view.get("system.turns"))
        if read & {"system.now", "system.today"}:
            before, now = view.get("system.now").amount, terms.unknown("Int")
            terms.require(terms.all(terms.relate(now, ">=", before), self.world.not_after_last(now)), self.rest)
            view.store["system.now"] = of_kind(INSTANT, now)

    def _count_from(self, last: Value) -> Value:
        terms, count = self.terms, self.terms.unknown("Int")
        terms.require(terms.relate(count, ">", last.amount))
        self.world.wish(terms.relate(count, "=", terms.calculate(last.amount, "+", terms.number(1))), Oddness.DETAIL)
        self.world.wish(terms.relate(count, "<", terms.calculate(last.amount, "+", terms.number(12))), Oddness.CLOCK)
        return of_kind(NUMBER, count)

    def _messages(self, manner: Manner) -> Iterator[SymbolicStep]:
        terms, phase, view = self.terms, self.place.phase, self.view.copy()
        if phase in ("open", "enter"):
            view = view.cleared(self.at.consents, self.position)
        # An aside as the opening message makes the entry node wait, whatever its rules read.
        stored = self._hear(view) if phase == "open" or (manner == "reply" and self.read & MESSAGE_FIELDS) else FALSE
        if phase == "ask":
            is_filled = terms.unknown() if self.may_interrupt else TRUE
            self.world.wish(is_filled, Oddness.DETOUR)
        else:
            is_filled = TRUE if phase == "wait" else terms.all(*map(view.has, self.required))
        for fills in (True, False):
            if (guard := terms.all(self.rest, is_filled if fills else negate(is_filled))) == FALSE:
                continue
            step = self._step(manner, guard, view.copy(), fills)
            waiting = Progress(step.guard, step.heard, self.place.actions_done, [])
            for progress in run_actions(step) if fills else [waiting]:
                self._mark_speech(step, progress)
                gave = TRUE if fills and phase == "ask" else terms.any(stored, self._gave_any(view, step.heard))
                Router(step, progress, fills).follow_order(gave)
            yield step

    def _hear(self, view: View) -> Term:
        """Gives the message any intent and act. Returns when it also brings a value, and so is no aside."""
        terms, world, slots, is_open = self.terms, self.world, self.node.collect_slots, self.place.phase == "open"
        intent = self._one_of([name for name in self.scenario.intents if name not in BUILT_IN_INTENTS])
        act = self._one_of(ACTS)
        view.local |= {"nlu.intent": intent, "nlu.dialog_act": act}
        is_plain = self.values.compare("equals", act, self.values.constant("inform"))
        world.wish(negate(intent.kinds[WORD]), Oddness.UNASKED if is_open else Oddness.DETAIL)
        world.wish(negate(act.kinds[WORD]) if is_open else is_plain, Oddness.CLOCK)
        any_other = terms.all(world.unasked, terms.unknown()) if slots else FALSE
        return terms.any(any_other, *(view.has(name) for name in slots if is_open))

    def _other_inputs(self) -> Iterator[SymbolicStep]:
        is_open, timer = self.place.phase == "open", self.node.timer
        for intent in BUILT_IN_INTENTS:
            if rules := [rule for rule in self.rules if intent in rule.intents]:
                router = self._detour("stop", {"nlu.intent": intent})
                router.try_rules(rules)
                yield router.step
        if not is_open and (rules := [rule for rule in self.rules if rule.on_exhaustion and rule.transition.target]):
            router = self._detour("exhaust", {EXHAUSTED: self.place.node})
            router.try_rules(rules)
            yield router.step
        # A restart tries the global rules, which at the opening have not yet seen the values before any action.
        if self.restarts or "nlu.dialog_act" in self.read or (is_open and self.at.global_rules):
            router = self._detour("restart", {"nlu.dialog_act": "restart"})
            router.try_rules(self.at.global_rules)
            if self.restarts:
                router.move(router.rest, self.scenario.entry_node, list(self.scenario.slots), is_own=False)
            yield router.step
        if not is_open and timer and timer.target:
            router = self._detour("timer", {})
            router.move(router.rest, timer.target)
            yield router.step

    def _detour(self, manner: Manner, heard: dict[str, str]) -> Router:
        terms, view, chosen = self.terms, self.view.copy(), self.terms.unknown()
        self.world.wish(negate(chosen), Oddness.UNTESTABLE if self.place.phase == "open" else Oddness.DETOUR)
        guard, self.rest = terms.all(self.rest, chosen), terms.all(self.rest, negate(chosen))
        view.local |= {field: self.values.constant(value) for field, value in heard.items()}
        if manner == "stop" and "nlu.dialog_act" in self.read:
            view.local["nlu.dialog_act"] = self._one_of(ACTS)
        is_filled = self.place.phase == "wait" or not self.required
        step = self._step(manner, guard, view, self.place.phase == "wait")
        return Router(step, Progress(step.guard, view, self.place.actions_done, []), is_filled)

    def _step(self, manner: Manner, guard: Term, view: View, fills: bool) -> SymbolicStep:
        """Stores the node's slots: with `fills` every required one, and without it not all of them."""
        terms, in_turn, limits = self.terms, TRUE, []
        for name in self.node.collect_slots:
            limits.append(self._answer(view, name, fills, in_turn))
            in_turn = terms.all(in_turn, negate(view.is_missing(name)))
        if self.place.phase == "ask" and not fills:
            limits.append(negate(terms.all(*map(view.has, self.required))))
        step = SymbolicStep(self.place, self.position, manner, terms.all(guard, *limits), view)
        if self.place.phase in ("open", "enter"):
            step.mark(Goal("node", step.path), step.guard)
        return step

    def _answer(self, view: View, name: str, fills: bool, in_turn: Term) -> Term:
        """Lets the user give or skip one slot, and returns when they can. `in_turn` is when it is the one asked."""
        terms, world, is_asked = self.terms, self.world, self.place.phase in ("ask", "wait")
        key, slot, had = view.key(name), self.scenario.slots[name], view.has(name)
        was_stored = self.values.present(view.get(key))
        may_give, gives, limit = in_turn if slot.type.is_consent else TRUE, FALSE, TRUE
        if fills and slot.required:
            gives, limit = TRUE, terms.any(had, may_give)
        elif is_asked and had != TRUE:
            gives = terms.all(terms.unknown(), may_give)
            world.wish(gives if fills else negate(gives), Oddness.DETAIL)
        view.store[key] = world.filled(key, view.get(key), terms.any(had, gives))
        if is_asked and not slot.required:
            note = view.note(f"passed.{name}")
            passes = terms.any(view.get(note).kinds[NUMBER], terms.all(in_turn, terms.unknown()))
            view.store[note] = of_kind(NUMBER, ZERO, terms.all(passes, terms.any(had, negate(gives))))
        if is_asked and "today" in (slot.min, slot.max) and key in world.usage.read:
            now = view.get("system.now").amount
            fits = world.fits(key, view.get(key).amount, now, now)
            limit = terms.all(limit, terms.any(was_stored, negate(view.has(name)), fits))
        return limit

    def _gave_any(self, before: View, after: View) -> Term:
        terms = self.terms
        return terms.any(*(terms.all(after.has(name), negate(before.has(name))) for name in self.node.collect_slots))

    def _one_of(self, words: list[str], present: Term | None = None) -> Value:
        terms, amount = self.terms, self.terms.unknown("Real")
        if present is None:
            present = terms.unknown() if words else FALSE
        terms.require(terms.any(*(terms.relate(amount, "=", self.values.word(each)) for each in words)), present)
        return of_kind(WORD, amount, present)

    def _mark_speech(self, step: SymbolicStep, progress: Progress) -> None:
        if self.place.phase not in ("open", "enter"):
            return
        view, node, terms = progress.view, self.node, self.terms
        if not any(request.is_failure for _, request in progress.requests):
            step.mark_template(view, progress.guard, (*step.path, "message"), node.message)
        for index, name in enumerate(node.collect_slots):
            earlier = tuple(each for each in node.collect_slots[:index] if each in self.required)
            asked = terms.all(progress.guard, view.is_missing(name))
            question = self.scenario.slots[name].question
            step.mark_template(view, asked, (*step.path, "collect_slots", index), question, but=earlier)
        if node.timer:
            step.mark_template(view, progress.guard, (*step.path, "timer", "message"), node.timer.message)
