"""What is drawn, in words and sizes: a card for each node, and an edge for each pair that a route joins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from scenarios_app.drafts import author_language
from scenarios_app.studio.drawing.text import width_of, wrap
from scenarist.dialog.editing.labels import KEYS, TERMS, Describer
from scenarist.dialog.format.graph import exits
from scenarist.dialog.format.nodes import Node, Transition
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.rich import has_parts
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.nlg.conditions import describe_condition

ANYWHERE = "*"  # where global rules start; no node can have this name
CARD_WIDTH, LABEL_WIDTH, PADDING = 208, 188, 12
TITLE_SIZE, TEXT_SIZE, LINE = 13.5, 11.5, 16
HEAD = 36
MOST_CAPTIONS = 12  # on one card or edge

LOOP = re.compile(r"\{% for \w+ in ([\w.]+) %\}.*?\{% endfor %\}", re.DOTALL)
SYNTAX = re.compile(r"\{%[^{}]*%\}|\{\{[^{}]*\}\}")


class Caption(NamedTuple):
    """One route, in words."""

    path: Path
    title: tuple[str, ...]
    lines: tuple[str, ...] = ()
    whole: str = ""

    @property
    def width(self) -> float:
        return max((width_of(line, TEXT_SIZE) for line in (*self.title, *self.lines)), default=0) + 20

    @property
    def height(self) -> int:
        count = len(self.title) + len(self.lines)
        return count and count * LINE + 10


@dataclass(kw_only=True)
class Captioned:
    captions: list[Caption] = field(default_factory=list)

    def add(self, caption: Caption) -> None:
        if len(self.captions) < MOST_CAPTIONS:
            self.captions.append(caption)
        elif len(self.captions) == MOST_CAPTIONS:
            self.captions.append(Caption(caption.path, ("…",), whole=_("More rules")))


@dataclass
class NodeCard(Captioned):
    """Its captions are the routes that have no line."""

    name: str
    label: str
    kind: str
    tag: str = ""
    lines: tuple[str, ...] = ()
    details: tuple[str, ...] = ()

    @property
    def text_height(self) -> int:
        count = len(self.lines) + len(self.details)
        return HEAD + (count and count * LINE + 4)

    @property
    def height(self) -> int:
        return self.text_height + sum(each.height for each in self.captions)


@dataclass
class Edge(Captioned):
    source: str
    target: str
    is_backward: bool = False
    span: int = 1
    """How many rows it crosses."""

    @property
    def label_size(self) -> tuple[int, int]:
        # In steps, so that a small change of wording moves nothing.
        width = max(each.width for each in self.captions)
        return int(-(-width // 16) * 16), sum(each.height for each in self.captions)


class Figure(NamedTuple):
    title: str
    entry: str
    cards: dict[str, NodeCard]
    edges: list[Edge]


def figure_of(scenario: Scenario) -> Figure:
    cards = {name: _card(scenario, name, node) for name, node in scenario.nodes.items()}
    if scenario.global_transitions:
        cards[ANYWHERE] = NodeCard(ANYWHERE, _("From any node"), "anywhere")
    edges: dict[tuple[str, str], Edge] = {}
    for source, target, caption in _routes(scenario):
        if target and target in scenario.nodes:
            edges.setdefault((source, target), Edge(source, target)).add(caption)
        else:
            cards[source].add(caption)
    return Figure(scenario.title, scenario.entry_node, cards, list(edges.values()))


def _card(scenario: Scenario, name: str, node: Node) -> NodeCard:
    room = CARD_WIDTH - 2 * PADDING
    kind = "terminal" if node.terminal else "task" if node.collect_slots else "general"
    tag = _("Start") if name == scenario.entry_node else _("End") if node.terminal else ""
    details: tuple[str, ...] = ()
    if node.collect_slots:
        asked = ", ".join(map(scenario.slot_label, node.collect_slots))
        details += wrap(_("Asks: %s") % asked, TEXT_SIZE, room, 2)
    if node.actions or node.timer or has_parts(node):
        details += wrap(" · ".join(dict.fromkeys(_doings(node))), TEXT_SIZE, room, 1)
    lines = wrap(_readable(node.message, scenario), TEXT_SIZE, room, 1 if details else 2)
    return NodeCard(name, scenario.node_label(name), kind, tag, lines, details)


def _doings(node: Node) -> Iterator[str]:
    yield from (KEYS[key](author_language()) for key in ("image", "cards", "links") if getattr(node, key))
    yield from (TERMS[action.type](author_language()) for action in node.actions)
    if node.timer:
        yield _("Timer")


def _readable(template: str, scenario: Scenario) -> str:
    short = LOOP.sub(r"{{ \1 }} ", template[:1000])  # a line for each item is shown as its list
    return SYNTAX.sub("", Describer(scenario, author_language()).text(short))


def _routes(scenario: Scenario) -> Iterator[tuple[str, str | None, Caption]]:
    otherwise, failure, timer, jump = _("Otherwise"), _("If the call fails"), _("When the timer fires"), _("Jump")
    for name, node in scenario.nodes.items():
        for index, rule in enumerate(node.next_nodes):
            yield name, rule.target, _rule(scenario, ("nodes", name, "next_nodes", index), rule)
        for place, target in exits(node):
            match place:
                case ("default_next",):
                    words = otherwise if node.next_nodes else ""
                case ("timer", _target):
                    words = timer
                case ("actions", _index, "on_error"):
                    words = failure
                case ("actions", int(index), _target):
                    condition = node.actions[index].condition
                    words = describe_condition(condition, scenario, author_language()) if condition else jump
                case _:
                    continue
            lines = wrap(words, TEXT_SIZE, LABEL_WIDTH, 3)
            yield name, target, Caption(("nodes", name, *place), (), lines, words)
    for index, rule in enumerate(scenario.global_transitions):
        yield ANYWHERE, rule.target, _rule(scenario, ("global_transitions", index), rule)


def _rule(scenario: Scenario, path: Path, rule: Transition) -> Caption:
    words = describe_condition(rule.condition, scenario, author_language())
    outcome = "" if rule.action is None else " → " + TERMS[rule.action](author_language())
    title = f"{int(path[-1]) + 1}. {rule.name.replace('_', ' ') or words}{outcome}"
    if not rule.name:
        return Caption(path, (), wrap(title, TEXT_SIZE, LABEL_WIDTH, 3), title)
    lines = wrap(words, TEXT_SIZE, LABEL_WIDTH, 3)
    return Caption(path, wrap(title, TEXT_SIZE, LABEL_WIDTH, 1), lines, f"{title}: {words}")
