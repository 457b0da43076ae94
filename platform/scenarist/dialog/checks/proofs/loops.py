"""Turns that go round without asking the user, until the step limit or a call that was already made stops them."""

from collections import Counter
from contextlib import suppress
from functools import partial

import networkx

from scenarist.dialog.checks.moments import Moment
from scenarist.dialog.checks.proofs.findings import Proof
from scenarist.dialog.checks.rules import MESSAGE_FIELDS, fields_in_order
from scenarist.dialog.checks.symbolic.explorer import Query, Witness
from scenarist.dialog.checks.symbolic.formula import Cases, CycleFormula, Formula
from scenarist.dialog.checks.symbolic.solver import OutOfBudget
from scenarist.dialog.checks.symbolic.step import Goal, Place
from scenarist.dialog.checks.symbolic.terms import FALSE, negate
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
REPEATED_CALL = Text(
    "With {values}, the conversation comes back to “{node}” without asking anything. “{endpoint}” has just answered, "
    "so the bot apologises and waits. Clear a slot on the way back so that it is asked again."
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
        if first.caller is not None or not heads:
            continue
        names = {place.node for place in body if place.caller is None}
        try:
            turns = [CycleFormula(flow, proof.explorer.budget, head, body, LAPS).build() for head in heads]
        except OutOfBudget:
            turns = []
        if not turns or any(map(_may_cycle, turns)):
            _report(proof, first, names)
        with suppress(OutOfBudget):
            _report_repeated_calls(proof, turns, names)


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


def _may_cycle(formula: Formula) -> bool:
    """Whether one turn could make several laps from an arbitrary state."""
    try:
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

    fields = _fields_of(proof, names)
    found = proof.confirm(Query(spins, is_stopped, fields))
    if isinstance(found, Witness):
        cycle = {moment.node for moment in found.earlier[-MAX_STEPS // 2 :]} | {found.moment.node}
        order = list(dict.fromkeys(moment.node for moment in (*found.earlier, found.moment) if moment.node in cycle))
        nodes = " → ".join(f"“{scenario.node_label(name)}”" for name in order[:8]) + ("…" if order[8:] else "")
        proof.add(
            "loop", ("nodes", order[0]), LOOP, found, _read_in(found.earlier[-MAX_STEPS // 2 :], fields), nodes=nodes
        )
    elif found and proof.confirm(Query(lambda _: [], is_stopped)):  # unless all loops were fully unrolled
        proof.add("undecided", ("nodes", first.node), MAYBE_LOOP, steps=MAX_STEPS)


def _report_repeated_calls(proof: Proof, turns: list[Formula], names: set[str]) -> None:
    for goal in dict.fromkeys(goal for turn in turns for goal in turn.goals if goal.kind == "call_again"):
        name, index, cases = str(goal.path[1]), int(goal.path[3]), partial(_after_success, goal)
        if not any(turn.solver.solve([turn.terms.any(*(term for _, term in cases(turn)))]) for turn in turns):
            continue
        fields = _fields_of(proof, names)
        if found := proof.explorer.find(Query(cases, partial(_waits_to_call_again, name), fields)):
            endpoint = proof.scenario.nodes[name].actions[index].endpoint_called
            proof.add(
                "repeated_call", goal.path, REPEATED_CALL, found, _read_in(found.earlier, fields), endpoint=endpoint
            )


def _after_success(goal: Goal, formula: Formula) -> Cases:
    """Coming back after a failure is a retry, for which the apology is right."""
    terms, calls = formula.terms, [call for step in formula.all_steps() for call in step.calls]
    has_failed = terms.any(*(terms.all(call.guard, call.fails) for call in calls))
    was_made = terms.any(*(term for _, term in formula.goals.get(Goal("call", goal.path), [])))
    return [(step, terms.all(term, was_made, negate(has_failed))) for step, term in formula.goals.get(goal, [])]


def _waits_to_call_again(node: str, moment: Moment) -> bool:
    return moment.node == node and moment.event.route.decided_by == "webhook_again"


def _fields_of(proof: Proof, names: set[str]) -> list[str]:
    rules = (each for name, node in proof.scenario.nodes.items() if name in names for each in node.next_nodes)
    return fields_in_order((each.condition for each in rules), without=MESSAGE_FIELDS)


def _read_in(moments: list[Moment], fields: list[str]) -> list[str]:
    read = {field for moment in moments for each in moment.event.route.tried for field in each.values}
    return [field for field in fields if field in read]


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
