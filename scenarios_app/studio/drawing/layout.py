"""Where each card, label and line goes. Graphviz is given only sizes, never an author's text."""

import threading
import warnings
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scenarios_app.studio.drawing.figure import CARD_WIDTH, Figure

Point = tuple[float, float]

INCH = 72
MARGIN = 24
LARGE = 900  # cards and rows crossed; beyond it the search for the best layout, which is quadratic, is cut short
GRAPHVIZ = threading.Lock()  # it keeps global state


class Placed(NamedTuple):
    """By Graphviz's names."""

    width: float
    height: float
    centres: dict[str, Point]
    curves: dict[tuple[str, str], list[Point]]


class EdgeLine(NamedTuple):
    curves: list[list[Point]]
    """Cubic Béziers from source to target: one, or one on each side of the label."""
    label: Point | None


class Layout(NamedTuple):
    width: float
    height: float
    centres: dict[str, Point]
    lines: list[EdgeLine]


def lay_out(figure: Figure) -> Layout:
    ids = {name: f"n{index}" for index, name in enumerate(figure.cards)}
    statements = [_shape(ids[name], CARD_WIDTH, card.height) for name, card in figure.cards.items()]
    chains = []
    for index, edge in enumerate(figure.edges):
        # A label is a shape of its own, so that its line runs through it and not beside it.
        width, height = edge.label_size
        chain = [ids[edge.source], *([f"e{index}"] if height else []), ids[edge.target]]
        if height:
            statements.append(_shape(f"e{index}", width, height))
        is_backward = edge.is_backward
        weight = 8 if not is_backward and edge.captions[-1].path[-1] == "default_next" else 1
        statements.append("->".join(chain[::-1] if is_backward else chain) + f"[weight={weight}]")
        chains.append((chain, is_backward, bool(height)))
    placed = _place(";".join(statements), len(ids) + sum(edge.span for edge in figure.edges) > LARGE)
    lines = [_line(placed, *each) for each in chains]
    return Layout(placed.width, placed.height, {name: placed.centres[key] for name, key in ids.items()}, lines)


def _shape(key: str, width: float, height: float) -> str:
    return f"{key}[width={width / INCH:.3f},height={height / INCH:.3f}]"


def _line(placed: Placed, chain: list[str], is_backward: bool, has_label: bool) -> EdgeLine:
    curves = []
    for start, end in pairwise(chain):
        curve = placed.curves.get((end, start) if is_backward else (start, end))
        if curve is None:  # Graphviz gives up on a line that it cannot route
            curve = [placed.centres[start]] * 2 + [placed.centres[end]] * 2
        elif is_backward:
            curve = curve[::-1]
        curves.append(curve)
    return EdgeLine(curves, placed.centres[chain[1]] if has_label else None)


@lru_cache(maxsize=32)
def _place(statements: str, is_large: bool) -> Placed:
    import pygraphviz

    effort = "nslimit=0.1,nslimit1=0.1,mclimit=0.05,splines=line" if is_large else "splines=spline"
    source = (
        f"digraph{{graph[ranksep=0.42,nodesep=0.34,{effort}];"
        f'node[shape=box,fixedsize=true,label=""];edge[dir=none];{statements}}}'
    )
    with GRAPHVIZ, warnings.catch_warnings(action="ignore"):
        graph = pygraphviz.AGraph(string=source)
        plain = graph.draw(format="plain", prog="dot").decode()
        graph.close()
    return _read(plain)


def _read(plain: str) -> Placed:
    """Graphviz's "plain" format is in inches, with y going up."""
    rows = [row.split() for row in plain.replace("\\\n", "").splitlines()]
    width, height = float(rows[0][2]) * INCH, float(rows[0][3]) * INCH

    def points(numbers: list[str]) -> list[Point]:
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        return [(MARGIN + float(x) * INCH, MARGIN + height - float(y) * INCH) for x, y in pairs]

    centres = {row[1]: points(row[2:4])[0] for row in rows if row[0] == "node"}
    curves = {(row[1], row[2]): points(row[4 : 4 + 2 * int(row[3])]) for row in rows if row[0] == "edge"}
    return Placed(width + 2 * MARGIN, height + 2 * MARGIN, centres, curves)
