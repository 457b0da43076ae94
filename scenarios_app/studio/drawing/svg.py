"""The SVG itself. Every piece of an author's text passes through `_escape`."""

import html
import json
import math
from collections.abc import Iterator
from pathlib import Path

from scenarios_app.studio.drawing.figure import (
    ANYWHERE,
    CARD_WIDTH,
    HEAD,
    LINE,
    PADDING,
    TITLE_SIZE,
    Caption,
    Edge,
    Figure,
    NodeCard,
)
from scenarios_app.studio.drawing.layout import EdgeLine, Layout, Point
from scenarios_app.studio.drawing.marks import Marks
from scenarios_app.studio.drawing.text import printable, width_of, wrap

STYLE = Path(__file__).with_name("drawing.css").read_text(encoding="utf-8").replace("\n", " ")
TAG_SIZE = 10.5


def render(figure: Figure, layout: Layout, marks: Marks) -> str:
    """One element to a line, so that the workspace can replace only those that changed."""
    edges = (_edge(edge, line, marks) for edge, line in zip(figure.edges, layout.lines, strict=True))
    cards = (_card(card, layout.centres[name], name == figure.entry, marks) for name, card in figure.cards.items())
    size = f'width="{layout.width:.0f}" height="{layout.height:.0f}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{_classes("drawing", faded=marks.fade_rest)}" {size} '
        f'viewBox="0 0 {layout.width:.0f} {layout.height:.0f}" role="group" aria-label="{_escape(figure.title)}">'
    )
    return "\n".join([opening, f"<style>{STYLE}</style>", *edges, *cards, "</svg>"])


def _card(card: NodeCard, centre: Point, is_entry: bool, marks: Marks) -> str:
    name, height = card.name, card.height
    is_lit = name in marks.nodes or any(rule[0] == "global_transitions" for rule in marks.rules if name == ANYWHERE)
    flags = {"entry": is_entry, "lit": is_lit, "current": name == marks.current}
    box = f'width="{CARD_WIDTH}" height="{height}" rx="10"'
    tag_width = width_of(card.tag, TAG_SIZE) + 14 if card.tag else 0
    title = wrap(card.label, TITLE_SIZE, CARD_WIDTH - 2 * PADDING - tag_width - 8, 1)
    parts = [f"<title>{_escape(card.label)}</title>", f'<rect class="card" {box}/>']
    if heat := marks.heat.get(name):
        parts.append(f'<rect class="heat" {box} opacity="{min(heat, 1) * 0.45:.2f}"/>')
    parts += _texts(title, "title", PADDING, 23)
    parts += _texts(card.lines, "line", PADDING, HEAD + 7)
    parts += _texts(card.details, "detail", PADDING, HEAD + 7 + LINE * len(card.lines))
    parts += _captions(card.captions, CARD_WIDTH, card.text_height, marks)
    if card.tag:
        parts.append(_pill("tag", card.tag, CARD_WIDTH - 9, 9))
    if badge := marks.badges.get(name):
        parts.append(_pill("badge", badge, CARD_WIDTH + 8, -12))
    parts.append('<g class="alert"><circle r="9"/><text y="4">!</text></g>')
    return (
        f'<g class="{_classes(f"node {card.kind}", **flags)}" data-node="{_escape(name)}" '
        f'transform="translate({centre[0] - CARD_WIDTH / 2:.0f} {centre[1] - height / 2:.0f})">{"".join(parts)}</g>'
    )


def _edge(edge: Edge, line: EdgeLine, marks: Marks) -> str:
    is_lit = (edge.source, edge.target) in marks.moves or any(each.path in marks.rules for each in edge.captions)
    course = "".join(f"M{_at(curve[0])}C{' '.join(map(_at, curve[1:]))}" for curve in line.curves)
    parts = [f'<path class="course" d="{course}"/>', _arrow(line.curves[-1])]
    if line.label:
        width, height = edge.label_size
        parts += [
            f'<g transform="translate({line.label[0] - width / 2:.0f} {line.label[1] - height / 2:.0f})">',
            f'<rect class="label" width="{width}" height="{height}" rx="7"/>',
            *_captions(edge.captions, width, 0, marks),
            "</g>",
        ]
    only = "" if line.label else f' data-rule="{_rule_key(edge.captions[0])}"'
    classes = _classes("edge", lit=is_lit, anywhere=edge.source == ANYWHERE)
    ends = f'data-from="{_escape(edge.source)}" data-to="{_escape(edge.target)}"'
    return f'<g class="{classes}" {ends}{only}>{"".join(parts)}</g>'


def _arrow(curve: list[Point]) -> str:
    end = curve[-1]
    before = next((point for point in reversed(curve) if math.dist(point, end) > 3), curve[0])
    angle = math.degrees(math.atan2(end[1] - before[1], end[0] - before[0]))
    return f'<path class="arrow" d="M0 0-9 4.5v-9z" transform="translate({_at(end)}) rotate({angle:.0f})"/>'


def _captions(captions: list[Caption], width: int, top: int, marks: Marks) -> Iterator[str]:
    for caption in (each for each in captions if each.height):
        yield f'<g class="{_classes("rule", lit=caption.path in marks.rules)}" data-rule="{_rule_key(caption)}">'
        yield f"<title>{_escape(caption.whole)}</title>"
        yield f'<rect x="2" y="{top + 2}" width="{width - 4}" height="{caption.height - 4}" rx="6"/>'
        if top:
            yield f'<path class="divider" d="M0 {top}h{width}"/>'
        yield from _texts(caption.title, "name", 10, top + 17)
        is_alone = len(captions) == 1 and not top and not caption.title
        kind, x = ("words centred", width // 2) if is_alone else ("words", 10)
        yield from _texts(caption.lines, kind, x, top + 17 + LINE * len(caption.title))
        yield "</g>"
        top += caption.height


def _pill(kind: str, text: str, right: float, top: float) -> str:
    width = width_of(text, TAG_SIZE) + 14
    return (
        f'<g class="{kind}"><rect x="{right - width:.0f}" y="{top}" width="{width:.0f}" height="18" rx="9"/>'
        f'<text x="{right - width / 2:.0f}" y="{top + 13}">{_escape(text)}</text></g>'
    )


def _texts(lines: tuple[str, ...], kind: str, x: int, y: int) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield f'<text class="{kind}" x="{x}" y="{y + index * LINE}">{_escape(line)}</text>'


def _rule_key(caption: Caption) -> str:
    return _escape(json.dumps(caption.path, ensure_ascii=False, separators=(",", ":")))


def _classes(always: str, **flags: bool) -> str:
    return " ".join([always, *(name for name, is_on in flags.items() if is_on)])


def _at(point: Point) -> str:
    return f"{point[0]:.0f} {point[1]:.0f}"


def _escape(text: str) -> str:
    return html.escape(printable(text)).replace("\n", "&#10;")
