"""Nodes that nothing leads to, and nodes from which nothing leads to an end, whatever the conditions say."""

from collections.abc import Iterable

import networkx

from scenarist.dialog.checks.rules import gives_up
from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.graph import static_graph
from scenarist.dialog.format.nodes import Node
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.i18n import Text

UNREACHABLE = Text("Nothing leads to “{node}”. Point a rule or a default at it, or delete it.")
NO_EXIT = Text(
    "A conversation that reaches “{node}” can never finish. Give it a next node, or have it finish the conversation."
)
NO_END = Text("A conversation goes round {nodes} and can never finish. Add a rule that leads to a node that finishes.")


def check_paths(report: Report, scenario: Scenario) -> None:
    if scenario.entry_node not in scenario.nodes:
        return
    graph = static_graph(scenario)
    targets = [each.target for each in scenario.global_transitions if each.target in scenario.nodes]
    reached = _reached(graph, [scenario.entry_node, *filter(None, targets)])
    for name in scenario.nodes:
        if name not in reached:
            report.warn("unreachable", ("nodes", name), UNREACHABLE, node=scenario.node_label(name))
    # A node whose target is misspelled has been reported, and may well lead to an end.
    unsure = [problem.node for problem in report.problems if problem.code == "unknown_node" and problem.node]
    ends = [*unsure, *(name for name, node in scenario.nodes.items() if _can_end(node))]
    for trap in traps(scenario, graph, ends):
        if trap[0] in reached:
            sentence, names = describe_trap(scenario, trap)
            report.error("dead_end", ("nodes", trap[0]), sentence, can_run=True, **names)


def _can_end(node: Node) -> bool:
    return (
        (node.terminal and not node.default_next)
        or any(each.action == "end" for each in node.next_nodes)
        or any(each.request and each.request.outcome in ("end", "handoff") for each in node.actions)
    )


def traps(scenario: Scenario, graph: "networkx.DiGraph[str]", ends: Iterable[str]) -> list[list[str]]:
    """Each set of nodes that a conversation can enter, but neither leave nor finish in."""
    finishing = _reached(graph.reverse(copy=False), ends)
    ways_out = [each for each in scenario.global_transitions if each.action == "end" or each.target in finishing]
    if not all(gives_up(each.condition) for each in ways_out):
        return []
    trapped = graph.subgraph(name for name in graph if name not in finishing)
    order = {name: index for index, name in enumerate(scenario.nodes)}
    found = [sorted(each, key=order.__getitem__) for each in networkx.attracting_components(trapped.copy())]
    # A menu that serves until the user says goodbye is no trap. A node that only a cancel can leave is.
    return [trap for trap in found if not _is_menu(scenario, graph, trap, bool(ways_out))]


def describe_trap(scenario: Scenario, trap: list[str]) -> tuple[Text, dict[str, str]]:
    """The sentence, and the values for it."""
    names = ", ".join(f"“{scenario.node_label(name)}”" for name in trap[:6]) + ("…" if trap[6:] else "")
    return NO_EXIT if len(trap) == 1 else NO_END, {"node": scenario.node_label(trap[0]), "nodes": names}


def _is_menu(scenario: Scenario, graph: "networkx.DiGraph[str]", trap: list[str], has_way_out: bool) -> bool:
    name = trap[0]
    if len(trap) > 1 or graph.has_edge(name, name):
        return has_way_out
    if name != scenario.entry_node or scenario.nodes[name].collect_slots:
        return False
    # Waiting at the entry is the whole scenario only if no other node was meant to follow it.
    targets = [each.target for each in scenario.global_transitions if each.target and each.target in graph]
    is_all = len(_reached(graph, [name, *targets])) == len(scenario.nodes)
    return is_all and (has_way_out or any(each.answer for each in scenario.intents.values()))


def _reached(graph: "networkx.DiGraph[str]", starts: Iterable[str]) -> set[str]:
    return {name for layer in networkx.bfs_layers(graph, list(starts)) for name in layer}
