"""Which edges loop back, and which are too long to draw.

Graphviz works on every row that a line crosses, so a hundred nodes that can all jump to one ending would take it
seconds, and the lines could not be followed anyway. Such a route is written on its card instead.
"""

from scenarios_app.studio.drawing.figure import LABEL_WIDTH, TEXT_SIZE, Edge, Figure
from scenarios_app.studio.drawing.text import wrap

# In rows crossed, summed over all lines.
ALWAYS_DRAWN = 300
MOST_DRAWN = 6000
LONGEST = 8


def untangle(figure: Figure) -> Figure:
    order = _walking_order(figure)
    for edge in figure.edges:
        edge.is_backward = order[edge.target] < order[edge.source]
    rows = _rows(figure, order)
    for edge in figure.edges:
        edge.span = max(abs(rows[edge.target] - rows[edge.source]), 1)
    if sum(edge.span for edge in figure.edges) <= ALWAYS_DRAWN:
        return figure
    room, undrawn = MOST_DRAWN, set()
    for edge in sorted(figure.edges, key=lambda edge: edge.span):
        if edge.span > LONGEST or (room := room - edge.span) < 0:
            undrawn.add((edge.source, edge.target))
            _write_on_card(figure, edge)
    return figure._replace(edges=[edge for edge in figure.edges if (edge.source, edge.target) not in undrawn])


def _walking_order(figure: Figure) -> dict[str, int]:
    """Depth first from the entry. Only an edge that loops back leads to an earlier node."""
    import networkx  # large, and a process that only runs turns never draws

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(sorted(figure.cards, key=lambda name: name != figure.entry))
    graph.add_edges_from((edge.source, edge.target) for edge in figure.edges)
    return {name: -index for index, name in enumerate(networkx.dfs_postorder_nodes(graph))}


def _rows(figure: Figure, order: dict[str, int]) -> dict[str, int]:
    """Each node goes under all that lead to it. One that nothing leads to goes just above where it leads."""
    pairs = [(edge.target, edge.source) if edge.is_backward else (edge.source, edge.target) for edge in figure.edges]
    pairs = sorted((pair for pair in pairs if pair[0] != pair[1]), key=lambda pair: order[pair[0]])
    rows = dict.fromkeys(figure.cards, 0)
    for upper, lower in pairs:
        rows[lower] = max(rows[lower], rows[upper] + 1)
    highest: dict[str, int] = {}
    for upper, lower in pairs:
        if rows[upper] == 0:
            highest[upper] = min(highest.get(upper, rows[lower]), rows[lower])
    return rows | {name: row - 1 for name, row in highest.items()}


def _write_on_card(figure: Figure, edge: Edge) -> None:
    pointer = wrap(f"→ {figure.cards[edge.target].label}", TEXT_SIZE, LABEL_WIDTH, 1)
    for caption in edge.captions:
        figure.cards[edge.source].add(caption._replace(lines=(*caption.lines, *pointer)))
