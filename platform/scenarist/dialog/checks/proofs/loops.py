"""Turns that reach the step limit without waiting for the user."""

from collections import Counter

import networkx

from scenarist.dialog.checks.moments import Moment
from scenarist.dialog.checks.proofs.findings import Proof
from scenarist.dialog.checks.rules import MESSAGE_FIELDS, fields_in_order
from scenarist.dialog.checks.symbolic.explorer import Query, Witness
from scenarist.dialog.checks.symbolic.formula import Cases, CycleFormula, Formula
from scenarist.dialog.checks.symbolic.solver import OutOfBudget
from scenarist.dialog.checks.symbolic.step import Goal, Place
from scenarist.dialog.checks.symbolic.terms import FALSE
from scenarist.dialog.format.fields import references
from scenarist.dialog.i18n import Text
from scenarist.dialog.runtime.compiled import scenarios_used
from scenarist.dialog.runtime.executor import MAX_STEPS

LOOP = Text(
    "With {values}, the conversation goes round {nodes} without ever waiting for the user. "
    "Clear a slot on the way back so that it is asked again, or add a rule that leads out."
)
MAYBE_LOOP = Text(
    "It could not be proven that the cycle through “{node}” stops within {steps} steps. Keep a test that goes round it."
)
LONG_TURN = Text(
    "A turn can take {steps} steps without waiting for the user, and is then stopped at “{node}”. "
    "Merge some nodes, or ask something on the way."
)
RECURSION = Text(
    "“{node}” calls its own scenario again and again without ever waiting for the user. "
    "Ask something before the call, or give it a condition."
)
LAPS = 2


def find_loops(proof: Proof, impossible: set[Goal]) -> None:
    flow = proof.explorer.flow
    graph: networkx.DiGraph[Place] = networkx.DiGraph()
    for place in (each for each in flow.order if each.is_instant):
        for target in (effect.target for effect in flow.effects[place] if effect.target.is_instant):
            if _may_move(proof, place, target, impossible):
                graph.add_edge(place, target)
    rank = flow.rank.__getitem__
    cycles = [sorted(body, key=rank) for body in networkx.strongly_connected_components(graph)]
    for first, *rest in sorted(cycles, key=lambda places: rank(places[0])):
        body = {first, *rest}
        heads = sorted({to for at, to in graph.subgraph(body).edges if flow.closes_loop(at, to)}, key=rank)
        if first.caller is None and any(_may_cycle(proof, head, body) for head in heads):
            _report(proof, first, {place.node for place in body if place.caller is None})


def _hit_step_limit(moment: Moment) -> bool:
    return moment.event.end_reason == "step_limit"


def _may_move(proof: Proof, place: Place, target: Place, impossible: set[Goal]) -> bool:
    if place.caller or target.caller or target.phase == "return":
        return True
    move = Goal("move", ("nodes", place.node), target.node)
    is_global = any(each.target == target.node for each in proof.scenario.global_transitions)
    return Goal("node", move.path) not in impossible and (
        is_global or (move in proof.summary.goals and move not in impossible)
    )


def _may_cycle(proof: Proof, head: Place, body: set[Place]) -> bool:
    """Whether one turn could make several laps from an arbitrary state."""
    try:
        formula = CycleFormula(proof.explorer.flow, proof.explorer.budget, head, body, LAPS).build()
        again = formula.terms.any(*(term for _, term in formula.goals[Goal("overflow")]))
        return again != FALSE and formula.solver.solve([again]) is not None
    except OutOfBudget:
        return True


def _report(proof: Proof, first: Place, names: set[str]) -> None:
    scenario = proof.scenario

    def spins(formula: Formula) -> Cases:
        return [each for name in sorted(names) for each in formula.goals[Goal("spin", name=name)]]

    def is_stopped(moment: Moment) -> bool:
        return _hit_step_limit(moment) and moment.node in names

    rules = (each for name, node in scenario.nodes.items() if name in names for each in node.next_nodes)
    fields = fields_in_order((each.condition for each in rules), without=MESSAGE_FIELDS)
    found = proof.confirm(Query(spins, is_stopped, fields))
    if isinstance(found, Witness):
        cycle = {moment.node for moment in found.earlier[-MAX_STEPS // 2 :]} | {found.moment.node}
        order = list(dict.fromkeys(moment.node for moment in (*found.earlier, found.moment) if moment.node in cycle))
        nodes = " → ".join(f"“{scenario.node_label(name)}”" for name in order[:8]) + ("…" if order[8:] else "")
        proof.add("loop", ("nodes", order[0]), LOOP, found, fields, nodes=nodes)
    elif found and proof.confirm(Query(lambda _: [], is_stopped)):  # unless all loops were fully unrolled
        proof.add("undecided", ("nodes", first.node), MAYBE_LOOP, steps=MAX_STEPS)


def find_recursion(proof: Proof, impossible: set[Goal]) -> None:
    """The formula does not follow a call back into its own scenario, so that call is played."""
    scenarios = proof.explorer.flow.scenarios
    calls: networkx.DiGraph[str] = networkx.DiGraph()
    calls.add_nodes_from(scenarios)
    calls.add_edges_from((slug, called) for slug, each in scenarios.items() for called in scenarios_used(each))
    returning = networkx.ancestors(calls, proof.scenario.slug) | {proof.scenario.slug}
    for name, node in proof.scenario.nodes.items():
        goal = Goal("node", ("nodes", name))
        calls_back = any(each.value in returning for each in references(node, "scenario"))
        if goal in impossible or not calls_back:
            continue
        found = proof.confirm(Query(goal, _hit_step_limit))
        if isinstance(found, Witness):
            proof.add("loop", goal.path, RECURSION, found)
            return
        proof.add("undecided", goal.path, MAYBE_LOOP, steps=MAX_STEPS)


def find_long_turn(proof: Proof) -> None:
    """A row of nodes that ask nothing can be too long for one turn without being a cycle."""
    flow, lengths = proof.explorer.flow, Counter[Place]()
    for place in flow.order:
        if not flow.scenarios[place.slug].nodes[place.node].collect_slots or not place.is_instant:
            for target in (effect.target for effect in flow.effects[place]):
                if target.is_instant and not flow.closes_loop(place, target):
                    lengths[target] = max(lengths[target], lengths[place] + 1)
    last = next((place for place in flow.order if lengths[place] == MAX_STEPS and place.caller is None), None)
    if last is not None:
        found = proof.confirm(Query(Goal("node", ("nodes", last.node)), _hit_step_limit))
        if isinstance(found, Witness):
            proof.add("step_limit", ("nodes", found.moment.node), LONG_TURN, found, steps=MAX_STEPS)
