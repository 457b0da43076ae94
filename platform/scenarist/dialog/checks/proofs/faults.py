"""Values for which no rule applies, and slots that are used before they have a value."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from scenarist.dialog.checks.moments import Moment
from scenarist.dialog.checks.proofs.findings import Case
from scenarist.dialog.checks.rules import fields_in_order, gives_up, rule_title
from scenarist.dialog.checks.symbolic.explorer import Aim, Witness
from scenarist.dialog.checks.symbolic.models import Chances
from scenarist.dialog.checks.symbolic.step import Goal
from scenarist.dialog.checks.symbolic.view import MESSAGE_FIELDS
from scenarist.dialog.checks.symbolic.world import Outsiders
from scenarist.dialog.i18n import Text

GAP = Text(
    "At “{node}”, no rule applies when {values}, so the conversation is stuck. Add a rule for this, or a default."
)
MAYBE_GAP = Text("It could not be proven that some rule of “{node}” always applies. Give it a default, to be sure.")
FRACTION_GAP = Text("The rules of “{node}” cover whole numbers only. If {values} can happen, add a rule or a default.")
UNSET = Text(
    "At “{node}”, {user} uses “{slot}”, which can still be empty there ({path}). Collect it first, or test for that."
)
MAYBE_UNSET = Text(
    "It could not be proven that “{slot}” has a value wherever “{node}” uses it. Test for that, to be sure."
)
USERS = {
    "next_nodes": Text("the rule “{rule}”"),
    "actions": Text("action {number}"),
    "collect_slots": Text("a question"),
    "timer": Text("the timer's message"),
    "message": Text("the message"),
}
MAX_TRAIL = 5


def find_gaps(case: Case) -> None:
    """Every node that is not proven to have no gap is reported, as one or as undecided."""
    goals = _goals(case, "gap")
    cleared = case.decide(goals, Outsiders.ORDINARY, rare=True).impossible
    suspects = {goal: chances for goal, chances in goals.items() if goal not in cleared}
    only_fractions = case.decide(suspects, Outsiders.WHOLE, rare=True).impossible
    for goal in case.until_enough("gap", sorted(suspects, key=only_fractions.__contains__)):
        name, fields = str(goal.path[1]), _deciding_fields(case, str(goal.path[1]))
        aim = Aim(goal, partial(_is_stuck, name), fields)
        found = False if goal in only_fractions else case.confirm(aim)
        if isinstance(found, Witness):
            case.add("gap", goal.path, GAP, found, fields)
            continue
        found = found or case.confirm(replace(aim, outsiders=Outsiders.ORDINARY))
        if isinstance(found, Witness):
            case.add("undecided", goal.path, FRACTION_GAP, found, fields)
        elif found:
            case.add("undecided", goal.path, MAYBE_GAP)


def find_unset_slots(case: Case) -> None:
    reported = set()
    for goal in case.until_enough("unset_slot", case.suspects("unset_slot", _goals(case, "unset"))):
        name, field = str(goal.path[1]), f"slots.{goal.name}"
        if (name, field) in reported:
            continue
        found, slot = case.confirm(Aim(goal, partial(_is_unset, name, field))), case.scenario.slot_label(str(goal.name))
        if isinstance(found, Witness):
            fields = [field, *_fields_that_led_here(found, field)]
            words = {"slot": slot, "user": _user(case, goal), "path": _trail(case, found)}
            case.add("unset_slot", goal.path, UNSET, found, fields, **words)
        elif found:
            case.add("undecided", goal.path, MAYBE_UNSET, slot=slot)
        if found:
            reported.add((name, field))


def _is_stuck(node: str, moment: Moment) -> bool:
    return moment.node == node and moment.event.route.decided_by == "no_route"


def _is_unset(node: str, field: str, moment: Moment) -> bool:
    return moment.node == node and moment.values.get(field) is None


def _goals(case: Case, kind: str) -> dict[Goal, Chances]:
    return {goal: chances for goal, chances in case.summary.goals.items() if goal.kind == kind}


def _deciding_fields(case: Case, name: str) -> list[str]:
    node = case.scenario.nodes[name]
    conditions = [each.condition for each in node.actions if each.request and each.request.outcome in ("move", "end")]
    conditions += [each.condition for each in node.next_nodes if not gives_up(each.condition)]
    return [field for field in fields_in_order(conditions) if field not in MESSAGE_FIELDS]


def _fields_that_led_here(witness: Witness, but: str) -> list[str]:
    tried = (each for moment in witness.earlier[-MAX_TRAIL:] for each in moment.event.route.tried if not each.is_global)
    fields = dict.fromkeys(field for each in tried for field in each.values)
    return [field for field in fields if field not in (*MESSAGE_FIELDS, but)]


def _user(case: Case, goal: Goal) -> str:
    part = str(goal.path[2])
    rule = rule_title(case.scenario, goal.path[:4], case.language) if part == "next_nodes" else ""
    return USERS[part](case.language, rule=rule, number=int(goal.path[3]) + 1 if part == "actions" else 0)


def _trail(case: Case, witness: Witness) -> str:
    names = [name for name, _ in groupby(moment.node for moment in (*witness.earlier, witness.moment))]
    labels = [case.scenario.node_label(name) for name in names[-MAX_TRAIL:]]
    return " → ".join(["…", *labels] if len(names) > MAX_TRAIL else labels)
