"""The graph of places, and its loops. It comes from taking each place's steps once, from any state at all."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from scenarist.dialog.checks.symbolic.inputs import Inputs
from scenarist.dialog.checks.symbolic.solver import MAX_SIZE, OutOfBudget
from scenarist.dialog.checks.symbolic.step import Place
from scenarist.dialog.checks.symbolic.terms import TRUE
from scenarist.dialog.checks.symbolic.usage import Usage
from scenarist.dialog.checks.symbolic.values import EMPTY, Value
from scenarist.dialog.checks.symbolic.view import View
from scenarist.dialog.checks.symbolic.world import World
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
    def __init__(self, usage: Usage, restarts: bool = False) -> None:
        """With `restarts`, starting again is followed to the entry node."""
        self.root, self.scenarios, self.usage, self.restarts = usage.root, usage.scenarios, usage, restarts
        self.start = Place(self.root.slug, self.root.entry_node, "open")
        self.effects: dict[Place, list[Effect]] = {}
        self.sources: dict[Place, set[Place]] = defaultdict(set)
        self.read: dict[Place, set[str]] = {}
        self.loses_track = False
        """Whether some call is not followed, after which the context may hold anything."""
        self._world, self._unknowns = World(usage), dict[str, Value]()
        self._spans: dict[Place, range] = {}
        self.order = self._search()
        """Every edge leads forward in it, but those that close a loop."""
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
        carried, actions = (
            {},
            (action for each in self.scenarios.values() for node in each.nodes.values() for action in node.actions),
        )
        # A restart undoes what actions stored, unless a changing call has sealed it.
        may_seal = any(each.deliver_to for each in self.scenarios.values() if each is not self.root) or any(
            action.changes_world for action in actions
        )
        for place in self.order:
            is_called = place.caller and (place.node, place.phase) == (self.scenarios[place.slug].entry_node, "enter")
            if place == self.start or is_called:
                keys = {"system.turns"}
                for key, writers in self.usage.writers.items() if may_seal else ():
                    if key.startswith("context.") and any(not is_called or by is not self.root for by, _ in writers):
                        keys.add(key)
                carried[place] = keys & self.live[place]
        return {place: keys for place, keys in carried.items() if keys}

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
        if len(self.effects) >= MAX_PLACES or self._world.terms.size > MAX_SIZE:
            raise OutOfBudget
        world, read = self._world, self.read.setdefault(place, set())

        def unknown(key: str) -> Value:
            read.add(key)
            if key not in self._unknowns:
                self._unknowns[key] = world.at_any_time(key)
            return self._unknowns[key]

        view = View(world, self.scenarios[place.slug], {}, unknown)
        effects = self.effects[place] = []
        for step in Inputs(place, len(self.effects), TRUE, view, self.restarts).steps():
            for edge in step.edges:
                written = frozenset(edge.store)
                filled = frozenset(key for key, value in edge.store.items() if TRUE in value.kinds)
                cleared = frozenset(key for key, value in edge.store.items() if value.kinds == EMPTY.kinds)
                effects.append(Effect(edge.target, written, edge.rewritten, edge.emptied, filled, cleared))
                self.sources[edge.target].add(place)
                self.loses_track |= edge.target.phase == "return" and edge.target.caller == place.caller
        # The search takes the usual way first, so that what closes a loop is what an author would call going back.
        jumps = {each.target for each in view.scenario.global_transitions} | {view.scenario.entry_node}
        effects.sort(key=lambda each: (each.target.is_instant, each.target.node in jumps))
        if place == self.start and self._returns_to_entry():
            # Searched first, it heads the loops that come back to it, rather than some node after it.
            effects.insert(0, Effect(place._replace(phase="enter")))
        return effects

    def _returns_to_entry(self) -> bool:
        targets = [target for node in self.root.nodes.values() for _, target in exits(node)]
        jumps = [each.target for each in self.root.global_transitions]
        return self.restarts or self.root.entry_node in (*targets, *jumps)
