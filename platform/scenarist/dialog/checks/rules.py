"""A scenario's rules, by their paths."""

from collections.abc import Container, Iterable, Iterator

from scenarist.dialog.format.conditions import All, Comparison, Condition, comparisons, fields_read
from scenarist.dialog.format.nodes import Node, Transition
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS, Scenario
from scenarist.dialog.format.suggestions import shorten
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.nlg.conditions import describe_condition

EXHAUSTED = "context.fallback_exhausted"
DEFAULT = Text("otherwise")
MESSAGE_FIELDS = frozenset({"nlu.intent", "nlu.dialog_act", "system.node_turns", "system.turns"})
"""The fields that the next message changes."""


def all_rules(scenario: Scenario) -> Iterator[tuple[Path, Transition | None]]:
    """A node's default counts as its last rule, with no transition."""
    for name, node in scenario.nodes.items():
        yield from ((("nodes", name, "next_nodes", index), each) for index, each in enumerate(node.next_nodes))
        if node.default_next:
            yield ("nodes", name, "default_next"), None
    yield from ((("global_transitions", index), each) for index, each in enumerate(scenario.global_transitions))


def transition_at(scenario: Scenario, path: Path) -> Transition | None:
    if path[0] == "global_transitions":
        return scenario.global_transitions[int(path[1])]
    return scenario.nodes[str(path[1])].next_nodes[int(path[3])] if path[2] == "next_nodes" else None


def rule_title(scenario: Scenario, path: Path, language: Language) -> str:
    if (transition := transition_at(scenario, path)) is None:
        return DEFAULT(language)
    return transition.name or shorten(describe_condition(transition.condition, scenario, language))


def fields_in_order(conditions: Iterable[Condition | None], without: Container[str] = ()) -> list[str]:
    named = (field for each in conditions for part in comparisons(each) for field in (part.field, part.value_of))
    return [field for field in dict.fromkeys(named) if field and field not in without]


def route_conditions(node: Node) -> list[Condition | None]:
    """Of the actions and rules that lead on from the node, apart from those that give up."""
    leaving = [each for each in node.actions if each.request and each.request.outcome in ("move", "end")]
    rules = [each for each in node.next_nodes if not gives_up(each.condition)]
    return [each.condition for each in leaving] + [each.condition for each in rules]


def awaited(node: Node) -> list[Condition]:
    """A node with no route for its values is waiting, and not stuck, if a message can make one of these hold."""
    read = list(map(fields_read, route_conditions(node)))
    waits_for_timer = node.timer and node.timer.target and not node.collect_slots
    if waits_for_timer or all(fields <= MESSAGE_FIELDS for fields in read):
        return [All(all=[])]
    leaving = (each.condition for each in node.next_nodes if each.action != "stay" and not gives_up(each.condition))
    on_message = [each for each in leaving if fields_read(each) & MESSAGE_FIELDS]
    if node.collect_slots and any(fields and not fields & MESSAGE_FIELDS for fields in read):
        # A node that decides on the answers which it just got does not wait for "help" instead.
        return [each for each in on_message if not fields_read(each) <= MESSAGE_FIELDS]
    return on_message


def gives_up(condition: Condition) -> bool:
    """Whether it is about nothing but cancelling, saying goodbye or running out of retries."""
    found = list(comparisons(condition))
    return bool(found) and all(map(_gives_up, found))


def _gives_up(comparison: Comparison) -> bool:
    if comparison.field != "nlu.intent":
        return comparison.field == EXHAUSTED
    values = comparison.value if isinstance(comparison.value, list) else [comparison.value]
    return comparison.operator in ("equals", "in") and all(each in BUILT_IN_INTENTS for each in values)
