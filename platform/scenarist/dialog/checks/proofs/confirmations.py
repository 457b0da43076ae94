"""Changing calls that send a value which no confirmation before them showed."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from scenarist.dialog.checks.moments import Moment
from scenarist.dialog.checks.proofs.findings import Proof
from scenarist.dialog.checks.structure.fields import compile_reference
from scenarist.dialog.checks.symbolic.explorer import Query, Witness
from scenarist.dialog.checks.symbolic.formula import Cases, Formula
from scenarist.dialog.checks.symbolic.step import Goal
from scenarist.dialog.checks.symbolic.terms import Term, negate
from scenarist.dialog.format.fields import references
from scenarist.dialog.format.graph import static_graph
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Scenario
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


def find_unconfirmed_values(proof: Proof) -> None:
    depends = proof.explorer.catalog.scenarios[proof.scenario.slug].dependencies
    # A yes or no that is itself sent is a fact about the user, and not a confirmation.
    asking = depends.consents - {field.removeprefix("slots.") for each in proof.scenario.actions for field in each.uses}
    confirmations = [
        name
        for name, node in proof.scenario.nodes.items()
        if depends.asks_for_yes(name) and (asking.intersection(node.collect_slots) or not node.collect_slots)
    ]
    if not (sent := list(_sent(depends)) if confirmations else []):
        return
    cases = partial(_cases, depends, confirmations, _shown_at(depends, confirmations))
    queries = {each: cases(each, proof.summary) for each in sent}
    for each in proof.up_to_limit("unconfirmed_value", proof.candidates("unconfirmed_value", queries)):
        found = proof.confirm(Query(partial(cases, each), partial(_makes_call, each)))
        path = ("nodes", each.node, "actions", each.action, *_key_that_sends(proof.scenario, each))
        words = {"value": field_label(each.field, proof.scenario, proof.language), "endpoint": each.endpoint}
        passed = [moment.node for moment in (*found.earlier, found.moment)] if isinstance(found, Witness) else []
        if isinstance(found, Witness) and (asked := [name for name in passed if name in confirmations]):
            words["confirmation"] = proof.scenario.node_label(asked[-1])
            proof.add("unconfirmed_value", path, UNCONFIRMED, found, [each.field], **words)
        elif found:
            proof.add("undecided", path, MAYBE_UNCONFIRMED, **words)


def _sent(depends: Dependencies) -> Iterator[Sent]:
    for name, node in depends.scenario.nodes.items():
        for index, action in enumerate(node.actions):
            if action.changes_world and (endpoint := action.endpoint_called):
                fields = [field for field in sorted(action.uses) if _answers_in(depends, field)]
                yield from (Sent(name, index, endpoint, field) for field in fields)


def _key_that_sends(scenario: Scenario, sent: Sent) -> Path:
    code = references(scenario.nodes[sent.node].actions[sent.action], "template", "expression")
    keys = (each.path[:1] for each in code if sent.field in compile_reference(each).fields)
    return next((key for key in keys if key != ("reason",)), ())


def _answers_in(depends: Dependencies, field: str) -> list[str]:
    """The answers that the field comes from. A secret, such as a PIN, is not for showing."""
    slots = {name: depends.scenario.slots[name] for name in sorted(depends.slots_behind([field]) - depends.consents)}
    return [f"slots.{name}" for name, slot in slots.items() if not slot.sensitive and not slot.type.is_secret]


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


def _cases(
    depends: Dependencies, confirmations: list[str], shown: dict[str, list[str]], sent: Sent, formula: Formula
) -> Cases:
    terms = formula.terms

    def passed(nodes: list[str], position: int) -> Term:
        visits = (each for name in nodes for each in formula.goals.get(Goal("node", ("nodes", name)), []))
        return terms.any(*(term for step, term in visits if step.position <= position))

    def unconfirmed(position: int) -> Term:
        """A total counts as shown if all that it is made from was."""
        sources = [passed(shown.get(each, []), position) for each in _answers_in(depends, sent.field)]
        is_shown = terms.any(passed(shown.get(sent.field, []), position), terms.all(*sources))
        return terms.all(passed(confirmations, position), negate(is_shown))

    calls = formula.goals.get(Goal("call", ("nodes", sent.node, "actions", sent.action)), [])
    return [(step, terms.all(term, unconfirmed(step.position))) for step, term in calls]


def _makes_call(sent: Sent, moment: Moment) -> bool:
    is_run = any(each.index == sent.action and each.ran for each in moment.event.actions)
    return moment.node == sent.node and is_run
