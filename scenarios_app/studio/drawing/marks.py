"""What a drawing shows on top of the scenario."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from scenarist.dialog.format.problems import Path, Problem
from scenarist.dialog.runtime.events import Route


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
    problems: Collection[Problem] = ()

    @classmethod
    def of_routes(cls, routes: Iterable[Route], current: str | None = None) -> "Marks":
        """The path that a conversation took through one scenario."""
        routes = list(routes)
        moves = {(each.source, each.target) for each in routes if each.target and each.target != each.source}
        nodes = {each.source for each in routes} | {target for _, target in moves}
        return cls(nodes, {rule for each in routes if (rule := rule_taken(each))}, moves, current, fade_rest=True)


def rule_taken(route: Route) -> Path | None:
    match route.decided_by:
        case "global_transition":
            return ("global_transitions", route.tried[-1].rule)
        case "rule":
            return ("nodes", route.source, "next_nodes", route.tried[-1].rule)
        case "default_next":
            return ("nodes", route.source, "default_next")
    return None
