"""Values for which no rule applies, and slots that are used before they have a value."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from scenarist.dialog.checks.moments import Moment
from scenarist.dialog.checks.proofs.findings import Proof
from scenarist.dialog.checks.rules import MESSAGE_FIELDS, fields_in_order, route_conditions, rule_title
from scenarist.dialog.checks.symbolic.environment import Assumption
from scenarist.dialog.checks.symbolic.explorer import Query, Witness
from scenarist.dialog.checks.symbolic.formula import Cases
from scenarist.dialog.checks.symbolic.step import Goal
from scenarist.dialog.format.rich import RICH_KEYS
from scenarist.dialog.i18n import Text

GAP = Text(
    "At “{node}”, no rule applies when {values}, so the conversation is stuck. Add a rule for this, or a default."
)
MAYBE_GAP = Text("It could not be proven that some rule of “{node}” always applies. Give it a default, to be sure.")
FRACTION_GAP = Text("The rules of “{node}” cover whole numbers only. If {values} can happen, add a rule or a default.")
UNSET = Text("At “{node}”, {user} uses “{slot}”, which can still be empty there ({path}). Collect it first. {remedy}")
SKIPPED = Text("At “{node}”, {user} uses “{slot}”, which people may skip. Make it required. {remedy}")
MAYBE_UNSET = Text("It could not be proven that “{slot}” has a value wherever “{node}” uses it. {remedy}")
GUARD_CONDITION = Text("If it may be empty, add “is empty” or “has a value” to the condition.")
GIVE_DEFAULT = Text("If it may be empty, say what to use instead, as in {example}.")
USERS = {
    "next_nodes": Text("the rule “{rule}”"),
    "actions": Text("action {number}"),
    "collect_slots": Text("a question"),
    "timer": Text("the timer's message"),
    **dict.fromkeys(("message", *RICH_KEYS), Text("the message")),
}
MAX_TRAIL = 5


def find_gaps(proof: Proof) -> None:
    """Every node that is not proven to have no gap is reported, as one or as undecided."""
    goals = _goals(proof, "gap")
    cleared = proof.decide(goals, Assumption.ORDINARY, rare=True).impossible
    candidates = {goal: cases for goal, cases in goals.items() if goal not in cleared}
    only_fractions = proof.decide(candidates, Assumption.WHOLE, rare=True).impossible
    for goal in proof.up_to_limit("gap", sorted(candidates, key=only_fractions.__contains__)):
        name = str(goal.path[1])
        fields = fields_in_order(route_conditions(proof.scenario.nodes[name]), without=MESSAGE_FIELDS)
        query = Query(goal, partial(_is_stuck, name), fields)
        found = False if goal in only_fractions else proof.confirm(query)
        if isinstance(found, Witness):
            proof.add("gap", goal.path, GAP, found, fields)
            continue
        found = found or proof.confirm(replace(query, assumption=Assumption.ORDINARY))
        if isinstance(found, Witness):
            proof.add("undecided", goal.path, FRACTION_GAP, found, fields)
        elif found:
            proof.add("undecided", goal.path, MAYBE_GAP)


def find_unset_slots(proof: Proof) -> None:
    reported = set()
    for goal in proof.up_to_limit("unset_slot", proof.candidates("unset_slot", _goals(proof, "unset"))):
        name, field = str(goal.path[1]), f"slots.{goal.name}"
        if (name, field) in reported:
            continue
        words = {"slot": proof.scenario.slot_label(str(goal.name)), "remedy": _remedy(proof, goal)}
        found = proof.confirm(Query(goal, partial(_is_unset, name, field)))
        if isinstance(found, Witness):
            fields = [field, *_fields_that_led_here(found, field)]
            words |= {"user": _user(proof, goal), "path": _trail(proof, found)}
            sentence = SKIPPED if _was_asked_as_optional(proof, found, str(goal.name)) else UNSET
            proof.add("unset_slot", goal.path, sentence, found, fields, **words)
        elif found:
            proof.add("undecided", goal.path, MAYBE_UNSET, **words)
        if found:
            reported.add((name, field))


def _is_stuck(node: str, moment: Moment) -> bool:
    return moment.node == node and moment.event.route.decided_by == "no_route"


def _is_unset(node: str, field: str, moment: Moment) -> bool:
    return moment.node == node and moment.values.get(field) is None


def _goals(proof: Proof, kind: str) -> dict[Goal, Cases]:
    return {goal: cases for goal, cases in proof.summary.goals.items() if goal.kind == kind}


def _fields_that_led_here(witness: Witness, but: str) -> list[str]:
    tried = (each for moment in witness.earlier[-MAX_TRAIL:] for each in moment.event.route.tried if not each.is_global)
    fields = dict.fromkeys(field for each in tried for field in each.values)
    return [field for field in fields if field not in (*MESSAGE_FIELDS, but)]


def _was_asked_as_optional(proof: Proof, witness: Witness, slot: str) -> bool:
    passed = (proof.scenario.nodes[moment.node] for moment in witness.earlier)
    return not proof.scenario.slots[slot].required and any(slot in node.collect_slots for node in passed)


def _remedy(proof: Proof, goal: Goal) -> str:
    if goal.path[-1] == "condition":
        return GUARD_CONDITION(proof.language)
    is_number = proof.scenario.slots[str(goal.name)].type.scale == "number"
    return GIVE_DEFAULT(proof.language, example=f"slots.{goal.name} | default({0 if is_number else '-'!r})")


def _user(proof: Proof, goal: Goal) -> str:
    part = str(goal.path[2])
    rule = rule_title(proof.scenario, goal.path[:4], proof.language) if part == "next_nodes" else ""
    return USERS[part](proof.language, rule=rule, number=int(goal.path[3]) + 1 if part == "actions" else 0)


def _trail(proof: Proof, witness: Witness) -> str:
    names = [name for name, _ in groupby(moment.node for moment in (*witness.earlier, witness.moment))]
    labels = [proof.scenario.node_label(name) for name in names[-MAX_TRAIL:]]
    return " → ".join(["…", *labels] if len(names) > MAX_TRAIL else labels)
