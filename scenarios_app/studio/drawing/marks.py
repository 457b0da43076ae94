"""What a drawing shows on top of the scenario."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from scenarist.dialog.checks.moments import deciding_rule
from scenarist.dialog.format.problems import Path
from scenarist.dialog.runtime.events import RouteChosen


@dataclass(frozen=True)
class Marks:
    nodes: Collection[str] = ()
    """Lit: visited, or covered."""
    rules: Collection[Path] = ()
    """Lit, as `("nodes", name, "next_nodes", 0)`, `("nodes", name, "default_next")` or `("global_transitions", 0)`."""
    moves: Collection[tuple[str, str]] = ()
    """Lit edges, from node to node, whichever rule made them."""
    current: str | None = None
    fade_rest: bool = False
    badges: Mapping[str, str] = field(default_factory=dict)
    """A short text at a node's corner, such as a count."""
    heat: Mapping[str, float] = field(default_factory=dict)
    """From 0 to 1: how red a node is tinted, as for drop-off."""

    @classmethod
    def of_path(cls, decisions: Iterable[RouteChosen]) -> "Marks":
        """The path that a conversation took through one scenario."""
        decisions = list(decisions)
        routes = [each.route for each in decisions]
        moves = {(each.source, each.target) for each in routes if each.target and each.target != each.source}
        nodes = {each.source for each in routes} | {target for _, target in moves}
        return cls(nodes, {rule for each in decisions if (rule := deciding_rule(each))}, moves)
