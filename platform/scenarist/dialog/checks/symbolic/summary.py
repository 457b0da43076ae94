"""The formula that covers any number of laps, so that what it rules out is proven."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from scenarist.dialog.checks.symbolic.expressions import Evaluation
from scenarist.dialog.checks.symbolic.flow import Flow, Loop
from scenarist.dialog.checks.symbolic.formula import Formula
from scenarist.dialog.checks.symbolic.scope import Store, SymbolicScope
from scenarist.dialog.checks.symbolic.solver import Budget
from scenarist.dialog.checks.symbolic.step import Edge, Place, SymbolicStep
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, negate
from scenarist.dialog.checks.symbolic.values import EMPTY, INSTANT, NUMBER, Value, of_kind


class Summary(Formula):
    """Over-approximates all conversations: at a loop's head, whatever the loop writes may have any later value."""

    def __init__(self, flow: Flow, budget: Budget) -> None:
        super().__init__(flow, budget)
        self.loops = {head: flow.loop(head) for head in flow.heads}
        self._heads_around: dict[Place, list[Place]] = defaultdict(list)
        for head, loop in self.loops.items():
            for place in loop.body - {head}:
                self._heads_around[place].append(head)
        # No back edge is followed, so a value that only a later lap would read need not be kept.
        self.live = {}
        for place in reversed(flow.order):
            self.live[place] = set(flow.read[place])
            for effect in (each for each in flow.effects[place] if not flow.closes_loop(place, each.target)):
                for target in (effect.target, *self._bypassed_heads(place, effect.target)):
                    self.live[place] |= self.live.get(target, flow.live[target]) - effect.written

    def _bypassed_heads(self, source: Place, target: Place) -> list[Place]:
        """The heads of the loops that this edge enters elsewhere than at the head, which may follow it."""
        return [head for head in self._heads_around[target] if source not in self.loops[head].body]

    def _arrive(self, place: Place, position: int, store: Store) -> Store:
        if loop := self.loops.get(place):
            self._widen(loop, place, position, store)
        if keys := self.flow.carried.get(place):
            self._widen(
                Loop({place}, written=keys, rewritten=keys, emptied=keys & self.flow.emptied), place, position, store
            )
        return store

    def _widen(self, loop: Loop, place: Place, position: int, store: Store) -> None:
        unread = self.env.unread
        # "turn" comes first, since the "fired" keys store its value.
        for key in sorted(loop.written & (self.live[place] | {"turn"}), key=lambda key: (key != "turn", key)):
            is_new = key not in store and key not in self.env.initial
            old = store.get(key) or self.origin(key)
            if key in self.env.slots and key in loop.given and (is_new or old in unread or key in loop.emptied):
                # One unconstrained value serves until a step reads it.
                store[key] = old if old in unread else self.env.at_any_time(key)
                unread.add(store[key])
                continue
            later = self._later_values(key, old, loop, position, store)
            store[key] = self.values.choose([(self.terms.all(self.terms.unknown(), t), v) for t, v in later], old)

    def _later_values(self, key: str, old: Value, loop: Loop, position: int, store: Store) -> list[tuple[Term, Value]]:
        """What the key may hold after some laps, each with its guard."""
        terms, values, env = self.terms, self.values, self.env
        may_empty = TRUE if key in loop.emptied else FALSE
        if key in env.slots:
            if key not in loop.rewritten:
                return [(TRUE, env.filled(key, old))]
            value = env.at_any_time(key) if key in loop.given else env.unfilled(key, -1)
            return [(terms.any(may_empty, negate(values.present(old)), values.present(value)), value)]
        if key.startswith("context."):
            written = list(self._written_to(key, env.at_any_time))
            for value in written if self._stays_whole(key) else ():
                is_whole = terms.relate(value.amount, "=", terms.unknown("Int"))
                terms.require(is_whole, terms.all(env.ordinary, value.kinds[NUMBER]))
            return [(terms.any(may_empty, values.present(value)), value) for value in written]
        if key == "system.turns":
            later = terms.unknown("Int")
            return [(terms.relate(later, ">=", old.amount), of_kind(NUMBER, later))]
        if key == "system.now":
            later = terms.unknown("Int")
            is_later = terms.all(terms.relate(later, ">=", old.amount), env.not_after_last(later))
            return [(is_later, of_kind(INSTANT, later))]
        if key == "turn" or key.startswith("spoke@"):
            return [(TRUE, values.constant(position))]
        if key.startswith("fired."):
            return [(TRUE, of_kind(NUMBER, (store.get("turn") or self.origin("turn")).amount)), (TRUE, EMPTY)]
        return [(TRUE, env.at_any_time(key))]

    def _stays_whole(self, key: str) -> bool:
        """Whether it is a counter that starts whole, with an ordinary caller, and only gets whole numbers from that."""
        env, name = self.env, key.removeprefix("context.")
        if key not in env.usage.counters or name in env.root.remember:
            return False
        whole = self.values.anything()._replace(amount=self.terms.unknown("Int"))
        written = self._written_to(key, lambda each: whole if each == key else env.at_any_time(each))
        start = self.values.constant(env.root.context.get(name))
        return all(self.terms.is_multiple(each.amount, 1) for each in (start, *written))

    def _written_to(self, key: str, origin: Callable[[str], Value]) -> Iterator[Value]:
        """Each value that something may store under a context key, if the fields are as `origin` says."""
        env, name = self.env, key.removeprefix("context.")
        if self.flow.has_unfollowed_call:
            yield env.at_any_time(key)
        for scenario in env.scenarios.values():
            if scenario is not env.root and name in scenario.context:
                yield self.values.constant(scenario.context[name])
        for scenario, action in env.usage.writers.get(key, []):
            if (source := action.writes[key]).expression is not None:
                scope = SymbolicScope(env, scenario, {}, origin)
                yield Evaluation(scope).value(env.usage.expressions[source.expression])
            elif source.constants:
                yield from map(self.values.constant, source.constants)
            else:
                yield env.stored_by(action, key)

    def _follow(self, lap: int, step: SymbolicStep, edge: Edge) -> None:
        if self.flow.closes_loop(step.place, edge.target):
            return
        for head in self._bypassed_heads(step.place, edge.target):
            via_head = self.terms.unknown()
            self._link(step, 0, Edge(self.terms.all(edge.guard, via_head), head, edge.store))
            edge = edge._replace(guard=self.terms.all(edge.guard, negate(via_head)))
        self._link(step, 0, edge)
