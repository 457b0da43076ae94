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
from scenarist.dialog.format.actions import End, Goto
from scenarist.dialog.format.sentences import Sentence

GAP = Sentence(
    "At “{node}”, no rule applies when {values}, so the conversation is stuck. Add a rule for this, or a default.",
    "“{node}” 노드에는 다음 경우에 맞는 규칙이 없어 대화가 멈춥니다: {values}. "
    "이 경우의 규칙이나 기본 경로를 추가하세요.",
)
MAYBE_GAP = Sentence(
    "It could not be proven that some rule of “{node}” always applies. Give it a default, to be sure.",
    "“{node}” 노드에서 항상 어떤 규칙이 맞는지 증명하지 못했습니다. 기본 경로를 지정하면 확실해집니다.",
)
FRACTION_GAP = Sentence(
    "The rules of “{node}” cover whole numbers only. If {values} can happen, add a rule or a default.",
    "“{node}” 노드의 규칙은 정수만 다룹니다. 다음 경우가 생길 수 있다면 규칙이나 기본 경로를 추가하세요: {values}.",
)
UNSET = Sentence(
    "At “{node}”, {user} uses “{slot}”, which can still be empty there ({path}). Collect it first, or test for that.",
    "“{node}” 노드의 {user}에서 “{slot}” 값을 쓰지만 비어 있을 수 있습니다({path}). "
    "먼저 수집하거나 비어 있는지 확인하세요.",
)
MAYBE_UNSET = Sentence(
    "It could not be proven that “{slot}” has a value wherever “{node}” uses it. Test for that, to be sure.",
    "“{node}” 노드에서 “{slot}” 값을 쓸 때 항상 값이 있는지 증명하지 못했습니다. 비어 있는지 확인하면 확실해집니다.",
)
USERS = {
    "next_nodes": Sentence("the rule “{rule}”", "“{rule}” 규칙"),
    "actions": Sentence("action {number}", "{number}번 액션"),
    "collect_slots": Sentence("a question", "질문"),
    "timer": Sentence("the timer's message", "타이머 메시지"),
    "message": Sentence("the message", "메시지"),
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
    conditions = [each.condition for each in node.actions if isinstance(each, Goto | End)]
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
