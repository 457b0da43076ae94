"""The static graph: where each node can lead."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from scenarist.dialog.format.actions import Goto, Webhook
from scenarist.dialog.format.nodes import Node
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Scenario

if TYPE_CHECKING:
    import networkx


def exits(node: Node) -> Iterator[tuple[Path, str]]:
    """Each target that the node names, with its path inside the node."""
    if node.default_next:
        yield ("default_next",), node.default_next
    for index, transition in enumerate(node.next_nodes):
        if transition.target:
            yield ("next_nodes", index, "target"), transition.target
    for index, action in enumerate(node.actions):
        if isinstance(action, Goto):
            yield ("actions", index, "target"), action.target
        elif isinstance(action, Webhook) and action.on_error:
            yield ("actions", index, "on_error"), action.on_error
    if node.timer and node.timer.target:
        yield ("timer", "target"), node.timer.target


def static_graph(scenario: Scenario) -> "networkx.DiGraph[str]":
    """Dangling targets are left out."""
    import networkx  # 20 MB that a process which only runs turns never needs

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(scenario.nodes)
    graph.add_edges_from(
        (name, target) for name, node in scenario.nodes.items() for _, target in exits(node) if target in graph
    )
    return graph
