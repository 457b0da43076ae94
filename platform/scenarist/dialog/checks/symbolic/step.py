"""One step of the engine on symbolic values: its place, its input, and its outgoing edges."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from jinja2 import nodes

from scenarist.dialog.checks.symbolic.expressions import Evaluation
from scenarist.dialog.checks.symbolic.scope import Store, SymbolicScope
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, negate
from scenarist.dialog.checks.symbolic.values import Value
from scenarist.dialog.format.conditions import Condition, comparisons, fields_read
from scenarist.dialog.format.nodes import Node
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.rich import has_parts, part_templates
from scenarist.dialog.nlg.templates import compile_template, parse_template
from scenarist.dialog.runtime.compiled import CompiledNode

Phase = Literal["open", "enter", "ask", "wait", "return", "handoff"]
"""At `ask` the bot waits with a required slot missing, and at `wait` with none. `return` follows a `call`."""
Cause = Literal["silent", "reply", "stop", "restart", "exhaust", "timer", "operator"]
"""What starts the step. `stop` is a cancel or a goodbye, and `exhaust` the fallback that is one too many."""

EXPECTED_OF_NOTHING = ("not_equals", "less_than", "at_most")
"""An author would expect these to hold of an optional slot that was skipped, but they do not."""

_parse_template = lru_cache(maxsize=2048)(parse_template)


class Place(NamedTuple):
    slug: str
    node: str
    phase: Phase
    actions_done: int = 0
    caller: "Place | None" = None

    @property
    def is_instant(self) -> bool:
        """Whether its step follows in the same turn."""
        return self.phase in ("enter", "return")


class Goal(NamedTuple):
    """Something that may happen in a conversation."""

    kind: Literal["node", "rule", "move", "call", "call_again", "failure", "gap", "unset", "spin", "overflow"]
    path: Path = ()
    name: str | None = None
    """For `move`, the target, or None for an end. For `unset`, the slot."""


class Edge(NamedTuple):
    guard: Term
    target: Place
    store: Store
    rewritten: frozenset[str] = frozenset()
    emptied: frozenset[str] = frozenset()


class Attempt(NamedTuple):
    """A rule that the step may try."""

    path: Path
    stage: Term
    """True when routing reaches its list of rules."""
    tried: Term
    holds: Term
    scope: SymbolicScope


class EndpointCall(NamedTuple):
    """A call to an endpoint that the step may make."""

    guard: Term
    endpoint: str
    fails: Term
    saved: dict[str, tuple[str, Value]]
    """By key: the path in the response, and what is there."""
    saved_from_failure: dict[str, tuple[str, Value]]
    is_refused: Term
    """It fails by refusing an answer."""
    success: dict[str, object]
    """What the response holds if it succeeds, by path."""


@dataclass
class SymbolicStep:
    place: Place
    position: int
    """Increases along every path."""
    cause: Cause
    guard: Term
    heard: SymbolicScope
    """The fields once the input is stored."""
    edges: list[Edge] = field(default_factory=list)
    goals: list[tuple[Goal, Term]] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    calls: list[EndpointCall] = field(default_factory=list)
    corrections: list[tuple[Term, str, Value]] = field(default_factory=list)
    """When the user goes on to correct what an action stored here, with the slot's key and its new value."""
    live: set[str] = field(default_factory=set)
    """Keys whose values may still be read."""

    @property
    def at(self) -> CompiledNode:
        return self.heard.env.usage.catalog.scenarios[self.place.slug].node(self.place.node)

    @property
    def node(self) -> Node:
        return self.at.node

    @property
    def path(self) -> Path:
        return ("nodes", self.place.node)

    def add_goal(self, goal: Goal, guard: Term) -> None:
        if guard != FALSE and self.place.caller is None:  # a called scenario has its own proofs
            self.goals.append((goal, guard))

    def add_edge(self, guard: Term, target: Place, scope: SymbolicScope) -> None:
        if guard != FALSE:
            self.edges.append(Edge(guard, target, scope.store, scope.rewritten, scope.emptied))

    def check_template(
        self, scope: SymbolicScope, guard: Term, path: Path, source: str, but: tuple[str, ...] = ()
    ) -> None:
        """Adds an `unset` goal for when the template would show a slot that is empty, apart from those in `but`."""
        slots = _slots_among(compile_template(source).fields).values()
        if guard != FALSE and [name for name in slots if scope.has(name) != TRUE]:
            self.check_expression(scope, guard, path, _parse_template(source), but)

    def check_message(self, scope: SymbolicScope, guard: Term) -> None:
        """The node's own, with its links, image and cards."""
        self.check_template(scope, guard, (*self.path, "message"), self.node.message)
        for each in part_templates(self.node, self.path) if has_parts(self.node) else ():
            self.check_template(scope, guard, each.path, each.value)

    def check_expression(
        self, scope: SymbolicScope, guard: Term, path: Path, tree: nodes.Node, but: tuple[str, ...] = ()
    ) -> None:
        for name, shown in Evaluation(scope).shown_slots(tree, guard):
            if name not in but:
                self.add_goal(Goal("unset", path, name), scope.terms.all(shown, negate(scope.has(name))))

    def check_condition(self, scope: SymbolicScope, guard: Term, path: Path, condition: Condition | None) -> None:
        """Adds an `unset` goal for when an empty slot would decide the condition, unless it tests for that."""
        slots = _slots_among(fields_read(condition))
        unsure = {each for each, name in slots.items() if scope.has(name) != TRUE}
        tested = {each.field for each in comparisons(condition) if each.operator in ("is_empty", "not_empty")}
        if condition is None or not unsure - tested:
            return
        for comparison, decides in scope.deciding(condition, lambda part: not fields_read(part) & unsure, guard):
            for name in sorted(slots[each] for each in fields_read(comparison) & (unsure - tested)):
                minds_skip = comparison.operator in EXPECTED_OF_NOTHING or comparison.value_of
                is_unset = negate(scope.has(name)) if minds_skip else scope.is_missing(name)
                self.add_goal(Goal("unset", path, name), scope.terms.all(decides, is_unset))


def _slots_among(fields: frozenset[str]) -> dict[str, str]:
    return {each: each.removeprefix("slots.") for each in sorted(fields) if each.startswith("slots.")}
