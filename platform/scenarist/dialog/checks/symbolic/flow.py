"""The control-flow graph of places, and its loops, found by running each place once from an arbitrary state."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from scenarist.dialog.checks.symbolic.environment import Environment
from scenarist.dialog.checks.symbolic.inputs import StepBuilder
from scenarist.dialog.checks.symbolic.scope import SymbolicScope
from scenarist.dialog.checks.symbolic.solver import MAX_SIZE, OutOfBudget
from scenarist.dialog.checks.symbolic.step import Place, SymbolicStep
from scenarist.dialog.checks.symbolic.terms import TRUE, Term
from scenarist.dialog.checks.symbolic.usage import Usage
from scenarist.dialog.checks.symbolic.values import EMPTY, Value
from scenarist.dialog.format.graph import exits

MAX_PLACES = 20_000


class Effect(NamedTuple):
    """What going along one edge does to the store's keys."""

    target: Place
    written: frozenset[str] = frozenset()
    rewritten: frozenset[str] = frozenset()
    emptied: frozenset[str] = frozenset()
    filled: frozenset[str] = frozenset()
    """Surely not empty afterwards."""
    cleared: frozenset[str] = frozenset()
    """Surely empty afterwards."""


@dataclass
class Loop:
    body: set[Place]
    written: set[str] = field(default_factory=set)
    rewritten: set[str] = field(default_factory=set)
    emptied: set[str] = field(default_factory=set)
    """What may have lost its value on the way back to the loop's head."""
    given: set[str] = field(default_factory=set)
    """What may get a value, and is not only cleared."""


class Flow:
    def __init__(self, usage: Usage, restarts: bool = False, held: Set[tuple[str, str]] | None = None) -> None:
        """With `restarts`, starting again is followed to the entry node.

        With `held`, so is waiting for a retracted slot: where a slot is asked, and at each such (slug, node).
        """
        self.held = held
        self.root, self.scenarios, self.usage, self.restarts = usage.root, usage.scenarios, usage, restarts
        self.start = Place(self.root.slug, self.root.entry_node, "open")
        self.effects: dict[Place, list[Effect]] = {}
        self.sources: dict[Place, set[Place]] = defaultdict(set)
        self.read: dict[Place, set[str]] = {}
        self.has_unfollowed_call = False
        """Whether some call is not followed, after which the context may hold anything."""
        self._env = Environment(usage)
        self._any_value = cache(self._env.at_any_time)
        self._spans: dict[Place, range] = {}
        self.order = self._search()
        """Reverse postorder: only the edges that close a loop lead backward."""
        self.rank = {place: index for index, place in enumerate(self.order)}
        closing = {each.target for at in self.order for each in self.effects[at] if self.closes_loop(at, each.target)}
        self.heads = sorted(closing, key=self.rank.__getitem__)

    @cached_property
    def live(self) -> dict[Place, set[str]]:
        """The keys whose values may still be read."""
        live, changed = {place: set(keys) for place, keys in self.read.items()}, True
        while changed:
            changed = False
            for place in reversed(self.order):
                before = len(live[place])
                live[place].update(*(live[effect.target] - effect.written for effect in self.effects[place]))
                changed |= len(live[place]) > before
        return live

    @cached_property
    def carried(self) -> dict[Place, set[str]]:
        """Where a scenario starts, the keys that starting it again may bring back changed."""
        actions = (action for each in self.scenarios.values() for action in each.actions)
        delivers = any(each.deliver_to for each in self.scenarios.values() if each is not self.root)
        # A restart undoes what actions stored, except before a call that changed something.
        may_seal, carried = delivers or any(each.changes_world for each in actions), {}
        for place in self.order:
            is_called = place.caller and (place.node, place.phase) == (self.scenarios[place.slug].entry_node, "enter")
            if place == self.start or is_called:
                keys = {"system.turns"}
                for key, writers in self.usage.writers.items() if may_seal else ():
                    if key.startswith("context.") and any(not is_called or by is not self.root for by, _ in writers):
                        keys.add(key)
                carried[place] = keys & self.live[place]
        return {place: keys for place, keys in carried.items() if keys}

    @cached_property
    def emptied(self) -> set[str]:
        """The keys that some step may empty."""
        return {key for effects in self.effects.values() for effect in effects for key in effect.emptied}

    def steps_at(self, place: Place, position: int, guard: Term, scope: SymbolicScope) -> list[SymbolicStep]:
        may_be_held = self.held is not None and (place.phase == "ask" or (place.slug, place.node) in self.held)
        return StepBuilder(place, position, guard, scope, self.restarts, may_be_held and place != self.start).steps()

    def closes_loop(self, source: Place, target: Place) -> bool:
        return self.rank[target] <= self.rank[source]

    def loop(self, head: Place) -> Loop:
        """Its body is the places found from the head, by the depth-first search, that lead back to it."""
        body, waiting = {head}, [head]
        for place in waiting:
            inside = [each for each in self.sources[place] - body if self._spans[each].start in self._spans[head]]
            body.update(inside)
            waiting += inside
        loop, lost = Loop(body), {place: set[str]() for place in body}
        waiting = sorted(body, key=self.rank.__getitem__)
        for place in waiting:
            for effect in (each for each in self.effects[place] if each.target in body):
                loop.written |= effect.written
                loop.given |= effect.written - effect.cleared
                loop.rewritten |= effect.rewritten
                if new := (lost[place] | effect.emptied) - effect.filled - lost[effect.target]:
                    lost[effect.target] |= new
                    waiting.append(effect.target)
        loop.emptied = lost[head]
        return loop

    def _search(self) -> list[Place]:
        finished, stack = [], [(self.start, 0, iter(self._visit(self.start)))]
        while stack:
            place, number, effects = stack[-1]
            if effect := next((each for each in effects if each.target not in self.effects), None):
                stack.append((effect.target, len(self.effects), iter(self._visit(effect.target))))
            else:
                self._spans[place] = range(number, len(self.effects))
                finished.append(stack.pop()[0])
        return finished[::-1]

    def _visit(self, place: Place) -> list[Effect]:
        if len(self.effects) >= MAX_PLACES or self._env.terms.size > MAX_SIZE:
            raise OutOfBudget
        env, read = self._env, self.read.setdefault(place, set())

        def unknown(key: str) -> Value:
            read.add(key)
            return self._any_value(key)

        scope = SymbolicScope(env, self.scenarios[place.slug], {}, unknown)
        effects = self.effects[place] = []
        for step in self.steps_at(place, len(self.effects), TRUE, scope):
            for edge in step.edges:
                written = frozenset(edge.store)
                filled = frozenset(key for key, value in edge.store.items() if TRUE in value.kinds)
                cleared = frozenset(key for key, value in edge.store.items() if value.kinds == EMPTY.kinds)
                effects.append(Effect(edge.target, written, edge.rewritten, edge.emptied, filled, cleared))
                self.sources[edge.target].add(place)
                self.has_unfollowed_call |= edge.target.phase == "return" and edge.target.caller == place.caller
        # Ordinary edges are searched first, so that the back edges are those that an author would call going back.
        jumps = {each.target for each in scope.scenario.global_transitions} | {scope.scenario.entry_node}
        effects.sort(key=lambda each: (each.target.is_instant, each.target.node in jumps))
        if place == self.start and self._returns_to_entry():
            # Searched first, it heads the loops that come back to it, rather than some node after it.
            effects.insert(0, Effect(place._replace(phase="enter")))
        return effects

    def _returns_to_entry(self) -> bool:
        targets = [target for node in self.root.nodes.values() for _, target in exits(node)]
        jumps = [each.target for each in self.root.global_transitions]
        return self.restarts or self.root.entry_node in (*targets, *jumps)
