"""How scenarios use each field. The context has no declared types, so this is all that is known of it."""

from collections import defaultdict
from datetime import UTC
from typing import Any

from jinja2 import nodes

from scenarist.dialog.actions.base import BaseAction
from scenarist.dialog.checks.symbolic.terms import MAX_OPTIONS
from scenarist.dialog.checks.symbolic.values import DATE, INSTANT, NUMBER, TIME, WORD, measure
from scenarist.dialog.format.conditions import Comparison, comparisons
from scenarist.dialog.format.measures import Measure, measure_of
from scenarist.dialog.format.operators import ORDERINGS, is_empty, is_textual
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import as_number
from scenarist.dialog.nlg.templates import compile_expression, field_of, parse_expression, stored_as
from scenarist.dialog.runtime.compiled import Catalog

TIME_FILTERS = ("minutes_until", "add_minutes", "add_days")
KIND_OF_SCALE = {"number": NUMBER, "date": DATE, "time": TIME, "instant": INSTANT, "text": WORD, "choice": WORD}


def key_of(scenario: Scenario, field: str) -> str:
    """Each scenario has its own slots, and all share the rest."""
    return f"{field}@{scenario.slug}" if field.startswith("slots.") else field


def kind_of(slot: Slot) -> int:
    """A list is a word, of which only what it contains is known."""
    return WORD if slot.many else KIND_OF_SCALE[slot.type.scale]


class Usage:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.scenarios = {slug: each.scenario for slug, each in catalog.scenarios.items()}
        self.root = self.scenarios[catalog.root.slug]
        self.read: set[str] = set()
        self.constants: dict[str, list[Any]] = defaultdict(list)
        """What each field is compared with, or starts as."""
        self.kinds: dict[str, set[int]] = defaultdict(set)
        self.writers: dict[str, list[tuple[Scenario, BaseAction]]] = defaultdict(list)
        self.measures: dict[str, list[Measure]] = defaultdict(list)
        """The lengths and totals that are taken of each list."""
        self.longest: dict[str, int] = {}
        """The most items that a rule counts in each list."""
        self.needles: dict[str, list[Any]] = defaultdict(list)
        """What each field is tested to contain."""
        self.counters: set[str] = set()
        """The keys that an action works out from their own value."""
        self.orders_text = False
        """Whether a rule compares a slot's text by the alphabet."""
        self.expressions: dict[str, nodes.Expr] = {}
        """Parsed, by their source."""
        for scenario in self.scenarios.values():
            for name, value in scenario.context.items():
                self._note(f"context.{name}", value)
            for condition in scenario.conditions:
                for comparison in comparisons(condition):
                    self._note_comparison(scenario, comparison)
            for action in scenario.actions:
                for field, source in action.writes.items():
                    self.writers[key_of(scenario, field)].append((scenario, action))
                    if source.expression is not None:
                        self.expressions[source.expression] = parse_expression(source.expression)
                        self._note_expression(scenario, self.expressions[source.expression], None)
                        if field in compile_expression(source.expression).fields:
                            self.counters.add(key_of(scenario, field))
                if called := action.request and self.scenarios.get(action.request.target or ""):
                    self._note_passed(scenario, arguments_of(action, called), called)
                    self._note_passed(called, results_of(action, called), scenario)

    def _note_passed(self, source: Scenario, expressions: dict[str, str], target: Scenario) -> None:
        for field, expression in expressions.items():
            self.expressions[expression] = parse_expression(expression)
            slot = target.slot_of(field)
            self._note_expression(source, self.expressions[expression], kind_of(slot) if slot else None)

    def _note(self, key: str, value: Any) -> None:
        if not is_empty(value):
            self.constants[key].append(value)
            self.kinds[key].add(measure(value, UTC)[0])

    def _note_comparison(self, scenario: Scenario, comparison: Comparison) -> None:
        field, other = comparison.field, comparison.value_of
        key = key_of(scenario, field)
        self.read.add(key)
        for measured in filter(None, map(measure_of, (field, other or ""))):
            self._note_measure(scenario, measured)
            slot = scenario.slot_of(measured.source)
            if not measured.is_total or (measured.detail == "quantity" and slot and not slot.type.has_quantities):
                listed = key_of(scenario, measured.source)
                self.longest[listed] = max(self.longest.get(listed, 0), int(as_number(comparison.value) or 0))
        self.orders_text |= comparison.operator in ORDERINGS and is_textual(scenario.slot_of(field))
        if other:
            self.read.add(key_of(scenario, other))
        if comparison.operator == "contains":
            self.kinds[key].add(WORD)
            self.needles[key].append(comparison.value)
        elif other and comparison.operator == "in":
            self.kinds[other].add(WORD)
        elif other:
            guess = WORD if comparison.operator in ("equals", "not_equals") else NUMBER
            self.kinds[key].add(KIND_OF_SCALE.get(scenario.scale_of(other), guess))
            self.kinds[key_of(scenario, other)].add(KIND_OF_SCALE.get(scenario.scale_of(field), guess))
        else:
            for value in comparison.value if isinstance(comparison.value, list) else [comparison.value]:
                self._note(key, value)

    def _note_measure(self, scenario: Scenario, measured: Measure) -> None:
        key = key_of(scenario, measured.source)
        self.read.add(key)
        self.kinds[key].add(WORD)
        self.measures[key] += [] if measured in self.measures[key] else [measured]

    def _note_expression(self, scenario: Scenario, node: nodes.Node, kind: int | None) -> None:
        if measured := measure_in(node, scenario):
            self._note_measure(scenario, measured)
        if field := field_of(node):
            key = key_of(scenario, stored_as(field))
            self.read.add(key)
            self.kinds[key].update([] if kind is None else [kind])
            return
        for index, child in enumerate(node.iter_child_nodes()):
            self._note_expression(scenario, child, _kind_wanted(node, index, kind))


def measure_in(node: nodes.Node, scenario: Scenario) -> Measure | None:
    """If the expression is just the length of a slot's list, or the total of its choices."""
    if not isinstance(node, nodes.Filter) or not node.node or not (field := field_of(node.node)):
        return None
    arguments = "".join(f"({getattr(each, 'value', None)!r})" for each in node.args)
    found = measure_of(f"{field} | {node.name}{arguments}")
    slot = scenario.slot_of(found.source) if found else None
    return found if found and slot and slot.many and (found.root == "choices" or not found.is_total) else None


def detail_in(node: nodes.Node, scenario: Scenario) -> tuple[str, str] | None:
    """The slot and the key, if the expression is just `choices.SLOT.KEY` for one live choice, or one of a few."""
    if not isinstance(node, nodes.Getattr) or not (field := field_of(node.node) or "").startswith("choices."):
        return None
    slot = scenario.slots.get(name := field.removeprefix("choices."))
    is_choice = slot and (slot.values_from or 0 < len(slot.type.words or ()) <= MAX_OPTIONS) and not slot.many
    return (name, node.attr) if is_choice and node.attr not in ("value", "label") else None


def arguments_of(action: BaseAction, called: Scenario) -> dict[str, str]:
    """The called scenario's fields, each with its expression in the caller."""
    return {f"slots.{name}": source for name, source in action.arguments.items() if name in called.slots}


def results_of(action: BaseAction, called: Scenario) -> dict[str, str]:
    """The caller's fields, each with its expression in the called scenario."""
    return {field: f"slots[{name!r}]" if name in called.slots else "none" for field, name in action.results.items()}


def _kind_wanted(node: nodes.Node, index: int, outer: int | None) -> int | None:
    """Of the expression's child at `index`."""
    match node:
        case nodes.Filter(name="default") | nodes.Operand():
            return outer
        case nodes.Filter(name=name) if name in TIME_FILTERS:
            return INSTANT if index == 0 or name == "minutes_until" else NUMBER
        case nodes.Filter(name="round" | "int" | "abs") | nodes.Neg():
            return NUMBER
        case nodes.BinExpr() if not isinstance(node, nodes.And | nodes.Or):
            return NUMBER
        case nodes.Compare(ops=[nodes.Operand(expr=nodes.Const(value=value))]):
            return measure(value, UTC)[0]
    return None
