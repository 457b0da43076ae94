"""Changing calls that send a value which no confirmation before them showed."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from scenarist.dialog.checks.moments import Moment
from scenarist.dialog.checks.proofs.findings import Case
from scenarist.dialog.checks.symbolic.explorer import Aim, Witness
from scenarist.dialog.checks.symbolic.models import Chances, Model
from scenarist.dialog.checks.symbolic.step import Goal
from scenarist.dialog.checks.symbolic.terms import Term, negate
from scenarist.dialog.format.graph import static_graph
from scenarist.dialog.i18n import Text
from scenarist.dialog.nlg.conditions import field_label
from scenarist.dialog.runtime.dependencies import Dependencies

UNCONFIRMED = Text(
    "“{node}” sends “{value}” to “{endpoint}”, but the confirmation at “{confirmation}” never showed it. "
    "Show it there, or mark the call as one that changes nothing."
)
MAYBE_UNCONFIRMED = Text(
    "It could not be proven that “{value}” is shown at a confirmation before “{node}” sends it to “{endpoint}”."
)


class Sent(NamedTuple):
    node: str
    action: int
    endpoint: str
    field: str


def find_unconfirmed_values(case: Case) -> None:
    depends = case.explorer.catalog.scenarios[case.scenario.slug].dependencies
    # A yes or no that is itself sent is a fact about the user, and not a confirmation.
    asking = depends.consents - {field.removeprefix("slots.") for each in depends.actions for field in each.uses}
    confirmations = [
        name
        for name, node in case.scenario.nodes.items()
        if depends.asks_for_yes(name) and (asking.intersection(node.collect_slots) or not node.collect_slots)
    ]
    if not (sent := list(_sent(depends)) if confirmations else []):
        return
    chances = partial(_chances, depends, confirmations, _shown_at(depends, confirmations))
    aims = {each: chances(each, case.summary) for each in sent}
    for each in case.until_enough("unconfirmed_value", case.suspects("unconfirmed_value", aims)):
        found = case.confirm(Aim(partial(chances, each), partial(_makes_call, each)))
        path = ("nodes", each.node, "actions", each.action, "send")
        words = {"value": field_label(each.field, case.scenario, case.language), "endpoint": each.endpoint}
        passed = [moment.node for moment in (*found.earlier, found.moment)] if isinstance(found, Witness) else []
        if isinstance(found, Witness) and (asked := [name for name in passed if name in confirmations]):
            words["confirmation"] = case.scenario.node_label(asked[-1])
            case.add("unconfirmed_value", path, UNCONFIRMED, found, [each.field], **words)
        elif found:
            case.add("undecided", path, MAYBE_UNCONFIRMED, **words)


def _sent(depends: Dependencies) -> Iterator[Sent]:
    for name, node in depends.scenario.nodes.items():
        for index, action in enumerate(node.actions):
            if action.changes_world and (endpoint := action.endpoint_called):
                fields = [field for field in sorted(action.uses) if _answers_in(depends, field)]
                yield from (Sent(name, index, endpoint, field) for field in fields)


def _answers_in(depends: Dependencies, field: str) -> list[str]:
    """The answers that the field comes from. A secret, such as a PIN, is not for showing."""
    slots = depends.slots_behind([field]) - depends.consents
    return [f"slots.{name}" for name in sorted(slots) if not depends.scenario.slots[name].sensitive]


def _shown_at(depends: Dependencies, confirmations: list[str]) -> dict[str, list[str]]:
    """By field: the confirmations that show it, and the nodes that show it just before one."""
    graph, nodes, shown = static_graph(depends.scenario), list(confirmations), dict[str, list[str]]()
    seen = set(nodes)
    for name in nodes:
        before = [each for each in graph.predecessors(name) if each not in seen]
        nodes += [each for each in before if not depends.scenario.nodes[each].collect_slots]
        seen.update(before)
        for field in depends.shown(name):
            shown.setdefault(field, []).append(name)
    return shown


def _chances(
    depends: Dependencies, confirmations: list[str], shown: dict[str, list[str]], sent: Sent, model: Model
) -> Chances:
    terms = model.terms

    def passed(nodes: list[str], position: int) -> Term:
        visits = (each for name in nodes for each in model.goals.get(Goal("node", ("nodes", name)), []))
        return terms.any(*(term for step, term in visits if step.position <= position))

    def unconfirmed(position: int) -> Term:
        """A total counts as shown if all that it is made from was."""
        sources = [passed(shown.get(each, []), position) for each in _answers_in(depends, sent.field)]
        is_shown = terms.any(passed(shown.get(sent.field, []), position), terms.all(*sources))
        return terms.all(passed(confirmations, position), negate(is_shown))

    calls = model.goals.get(Goal("call", ("nodes", sent.node, "actions", sent.action)), [])
    return [(step, terms.all(term, unconfirmed(step.position))) for step, term in calls]


def _makes_call(sent: Sent, moment: Moment) -> bool:
    is_run = any(each.index == sent.action and each.ran for each in moment.event.actions)
    return moment.node == sent.node and is_run
