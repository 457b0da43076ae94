"""The static graph: where each node can lead."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from scenarist.dialog.format.fields import references
from scenarist.dialog.format.nodes import Node
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Scenario

if TYPE_CHECKING:
    import networkx

EXIT_ORDER: dict[str | int, int] = {"default_next": 0, "next_nodes": 1}  # the first is the node's first successor


def exits(node: Node) -> Iterator[tuple[Path, str]]:
    """Each target that the node names, with its path inside the node."""
    found = sorted(references(node, "node"), key=lambda each: EXIT_ORDER.get(each.path[0], len(EXIT_ORDER)))
    return ((each.path, each.value) for each in found)


def static_graph(scenario: Scenario) -> "networkx.DiGraph[str]":
    """Dangling targets are left out."""
    import networkx  # 20 MB that a process which only runs turns never needs

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(scenario.nodes)
    graph.add_edges_from(
        (name, target) for name, node in scenario.nodes.items() for _, target in exits(node) if target in graph
    )
    return graph
