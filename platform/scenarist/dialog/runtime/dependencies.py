"""Which answers a call sends, and which a yes was given for. It is read from the scenario alone."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from scenarist.dialog.format.actions import Action, Call, Say, Set, Webhook
from scenarist.dialog.format.conditions import fields_read
from scenarist.dialog.format.graph import exits
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.wording.templates import compile_expression, compile_template


def action_fields(action: Action) -> frozenset[str]:
    """The fields that the action reads."""
    return fields_read(action.condition) | fields_used(action)


def fields_used(action: Action) -> frozenset[str]:
    """The fields whose values it says, stores or sends."""
    match action:
        case Say():
            return compile_template(action.message).fields
        case Set(expression=str(expression)):
            return compile_expression(expression).fields
        case Webhook():
            return frozenset[str]().union(*(compile_expression(each).fields for each in action.send.values()))
    return frozenset()


def fields_written(action: Action) -> list[str]:
    return [action.field] if isinstance(action, Set) else list(action.save) if isinstance(action, Webhook) else []


def may_change_world(action: Action) -> bool:
    """A called scenario may hold any call."""
    return isinstance(action, Call) or (isinstance(action, Webhook) and not action.read_only)


class Dependencies:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.actions = [action for node in scenario.nodes.values() for action in node.actions]
        self.consents = frozenset(name for name, slot in scenario.slots.items() if slot.value_type == "yes_no")
        self.made_from: dict[str, set[str]] = defaultdict(set)
        for action in self.actions:
            for field in fields_written(action):
                self.made_from[field] |= action_fields(action)

    def slots_behind(self, fields: Iterable[str]) -> set[str]:
        """The slots among these fields, and those that they are worked out from."""
        found = list(fields)
        seen = set(found)
        for field in found:
            found += self.made_from.get(field, set()) - seen
            seen |= self.made_from.get(field, set())
        return {field.removeprefix("slots.") for field in seen if field.startswith("slots.")}

    @cached_property
    def sent(self) -> set[str]:
        """The slots that some changing call depends on."""
        return self.slots_behind(field for action in self.actions for field in self._sends(action))

    def shown(self, name: str) -> frozenset[str]:
        """The fields in what the node says before it is answered, or as it is passed."""
        node = self.scenario.nodes[name]
        templates = [node.message, *(self.scenario.slots[slot].question for slot in node.collect_slots)]
        templates += [each.message for each in node.actions if isinstance(each, Say) and not node.collect_slots]
        return frozenset[str]().union(*(compile_template(each).fields for each in templates))

    def lead_up(self, way: list[str]) -> list[str]:
        """The last node of the way, after those just before it that ask nothing: a summary may stand apart."""
        start = len(way) - 1
        while start and not self.scenario.nodes[way[start - 1]].collect_slots:
            start -= 1
        return way[start:]

    def released_by(self, name: str) -> set[str]:
        """The slots that decide the changing calls which may follow the node's yes with no other yes between."""
        nodes, sent, deciding = [name], set[str](), set[str]()
        for node in (self.scenario.nodes[each] for each in nodes):
            sent.update(*map(self._sends, node.actions))
            deciding.update(*(fields_read(each.condition) for each in (*node.actions, *node.next_nodes)))
            targets = dict.fromkeys(target for _, target in exits(node) if target not in nodes)
            nodes += [each for each in targets if self.consents.isdisjoint(self.scenario.nodes[each].collect_slots)]
        return self.slots_behind(sent | deciding) if sent else set()

    def reachable_slots(self, name: str) -> set[str]:
        """Those that this node or a later one may ask for."""
        nodes = [name, *(rule.target for rule in self.scenario.global_transitions if rule.target)]
        seen = set(nodes)
        for each in nodes:
            targets = {target for _, target in exits(self.scenario.nodes[each])} - seen
            nodes += targets
            seen |= targets
        return {slot for each in seen for slot in self.scenario.nodes[each].collect_slots}

    def _sends(self, action: Action) -> frozenset[str]:
        if isinstance(action, Call):
            return frozenset(field for field in self.made_from if field.startswith("context."))
        return action_fields(action) if may_change_world(action) else frozenset()
