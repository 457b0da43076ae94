"""Values for which no rule applies, and slots that are used before they have a value."""

from itertools import groupby

from scenarist.dialog.checks.moments import Moment
from scenarist.dialog.checks.proofs.findings import Case
from scenarist.dialog.checks.rules import fields_in_order, gives_up, rule_title
from scenarist.dialog.checks.symbolic.explorer import Aim, Witness
from scenarist.dialog.checks.symbolic.models import Chances
from scenarist.dialog.checks.symbolic.step import Goal
from scenarist.dialog.checks.symbolic.view import MESSAGE_FIELDS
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
    goals = _goals(case, "gap")
    suspects = case.suspects("gap", goals, wholly=False)
    with_whole_numbers = case.suspects("gap", {goal: goals[goal] for goal in suspects})
    for goal in suspects:
        name, wholly = str(goal.path[1]), goal in with_whole_numbers
        fields = _deciding_fields(case, name)

        def is_stuck(moment: Moment, name: str = name) -> bool:
            return moment.node == name and moment.event.route.decided_by == "no_route"

        found = case.confirm(Aim(goal, is_stuck, fields, wholly=wholly))
        if isinstance(found, Witness):
            case.add("gap" if wholly else "undecided", goal.path, GAP if wholly else FRACTION_GAP, found, fields)
        elif found:
            case.add("undecided", goal.path, MAYBE_GAP)


def find_unset_slots(case: Case) -> None:
    reported = set()
    for goal in case.suspects("unset_slot", _goals(case, "unset")):
        name, field = str(goal.path[1]), f"slots.{goal.name}"
        if (name, field) in reported:
            continue

        def is_unset(moment: Moment, name: str = name, field: str = field) -> bool:
            return moment.node == name and moment.values.get(field) is None

        found, slot = case.confirm(Aim(goal, is_unset)), case.scenario.slot_label(str(goal.name))
        if isinstance(found, Witness):
            fields = [field, *_fields_that_led_here(found, field)]
            case.add(
                "unset_slot",
                goal.path,
                UNSET,
                found,
                fields,
                slot=slot,
                user=_user(case, goal),
                path=_trail(case, found),
            )
        elif found:
            case.add("undecided", goal.path, MAYBE_UNSET, slot=slot)
        if found:
            reported.add((name, field))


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
    return " → ".join([*["…"][: len(names) > MAX_TRAIL], *map(case.scenario.node_label, names[-MAX_TRAIL:])])
