"""The model that holds for any number of laps, so that what it rules out is proven."""

from collections import defaultdict
from collections.abc import Iterator

from scenarist.dialog.checks.symbolic.expressions import Evaluation
from scenarist.dialog.checks.symbolic.flow import Flow, Loop
from scenarist.dialog.checks.symbolic.models import Model
from scenarist.dialog.checks.symbolic.solver import Budget
from scenarist.dialog.checks.symbolic.step import Edge, Place, SymbolicStep
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, negate
from scenarist.dialog.checks.symbolic.values import EMPTY, INSTANT, NUMBER, Value, of_kind
from scenarist.dialog.checks.symbolic.view import Store, View


class Summary(Model):
    """Holds every conversation, and some that cannot happen: at a loop's head, it forgets what the loop changes."""

    def __init__(self, flow: Flow, budget: Budget) -> None:
        super().__init__(flow, budget)
        self.loops = {head: flow.loop(head) for head in flow.heads}
        self._heads_around: dict[Place, list[Place]] = defaultdict(list)
        for head, loop in self.loops.items():
            for place in loop.body - {head}:
                self._heads_around[place].append(head)
        # No edge back is followed, so a value that only a later lap would read need not be kept.
        self.live = {}
        for place in reversed(flow.order):
            self.live[place] = set(flow.read[place])
            for effect in (each for each in flow.effects[place] if not flow.closes_loop(place, each.target)):
                for target in (effect.target, *self._entered_from_the_side(place, effect.target)):
                    self.live[place] |= self.live.get(target, flow.live[target]) - effect.written

    def _entered_from_the_side(self, source: Place, target: Place) -> list[Place]:
        """The heads of such loops. Whoever enters one there may come round to its head."""
        return [head for head in self._heads_around[target] if source not in self.loops[head].body]

    def _arrive(self, place: Place, position: int, store: Store) -> Store:
        if loop := self.loops.get(place):
            self._forget(loop, place, position, store)
        if keys := self.flow.carried.get(place):
            self._forget(Loop({place}, written=keys, rewritten=keys, emptied=keys), place, position, store)
        return store

    def _forget(self, loop: Loop, place: Place, position: int, store: Store) -> None:
        unread = self.world.unread
        # The turn comes first, since what has fired is noted by it.
        for key in sorted(loop.written & (self.live[place] | {"turn"}), key=lambda key: (key != "turn", key)):
            is_new = key not in store and key not in self.world.initial
            old = store.get(key) or self.origin(key)
            if key in self.world.slots and key in loop.given and (is_new or old in unread or key in loop.emptied):
                # It may be anything, and stays so until a step looks at it.
                store[key] = old if old in unread else self.world.at_any_time(key)
                unread.add(store[key])
                continue
            later = self._later_values(key, old, loop, position, store)
            store[key] = self.values.choose([(self.terms.all(self.terms.unknown(), t), v) for t, v in later], old)

    def _later_values(self, key: str, old: Value, loop: Loop, position: int, store: Store) -> list[tuple[Term, Value]]:
        """What the key may hold after some laps, each with when it may."""
        terms, values, world = self.terms, self.values, self.world
        may_empty = TRUE if key in loop.emptied else FALSE
        if key in world.slots:
            if key not in loop.rewritten:
                return [(TRUE, world.filled(key, old))]
            value = world.at_any_time(key) if key in loop.given else world.unfilled(key, -1)
            return [(terms.any(may_empty, negate(values.present(old)), values.present(value)), value)]
        if key.startswith("context."):
            return [(terms.any(may_empty, values.present(value)), value) for value in self._written_to(key)]
        if key == "system.turns":
            later = terms.unknown("Int")
            return [(terms.relate(later, ">=", old.amount), of_kind(NUMBER, later))]
        if key == "system.now":
            later = terms.unknown("Int")
            is_later = terms.all(terms.relate(later, ">=", old.amount), world.not_after_last(later))
            return [(is_later, of_kind(INSTANT, later))]
        if key == "turn" or key.startswith("spoke@"):
            return [(TRUE, values.constant(position))]
        if key.startswith("fired."):
            return [(TRUE, of_kind(NUMBER, (store.get("turn") or self.origin("turn")).amount)), (TRUE, EMPTY)]
        return [(TRUE, world.at_any_time(key))]

    def _written_to(self, key: str) -> Iterator[Value]:
        """Each value that something may store under a context key."""
        world, name = self.world, key.removeprefix("context.")
        if self.flow.loses_track:
            yield world.at_any_time(key)
        for scenario in world.scenarios.values():
            if scenario is not world.root and name in scenario.context:
                yield self.values.constant(scenario.context[name])
        for scenario, source in world.usage.writers.get(key, []):
            if source.expression is not None:
                view = View(world, scenario, {}, world.at_any_time)
                yield Evaluation(view).value(world.usage.expressions[source.expression])
            elif source.constants:
                yield from map(self.values.constant, source.constants)
            else:
                yield world.from_outside(key)

    def _follow(self, lap: int, step: SymbolicStep, edge: Edge) -> None:
        if self.flow.closes_loop(step.place, edge.target):
            return
        for head in self._entered_from_the_side(step.place, edge.target):
            round_about = self.terms.unknown()
            self._link(step, 0, Edge(self.terms.all(edge.guard, round_about), head, edge.store))
            edge = edge._replace(guard=self.terms.all(edge.guard, negate(round_about)))
        self._link(step, 0, edge)
