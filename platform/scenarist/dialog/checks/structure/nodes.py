"""Nodes: what they collect, their actions, rules and timers."""

from datetime import date

from scenarist.dialog.checks.structure.conditions import check_condition
from scenarist.dialog.checks.structure.document import LISTED_TWICE
from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.actions import Action, Call, Goto, Say, Set, Webhook
from scenarist.dialog.format.comparing import is_empty
from scenarist.dialog.format.graph import exits
from scenarist.dialog.format.nodes import Node, Timer, Transition
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import IDLE_MINUTES, Scenario
from scenarist.dialog.format.sentences import Sentence, shorten
from scenarist.dialog.format.values import Refusal, validate
from scenarist.dialog.wording.display import show

TARGET_OR_ACTION = Sentence(
    "A rule does one thing: it goes to a node, stays, or ends. Pick one.",
    "규칙의 결과는 노드로 이동, 머물기, 끝내기 중 하나여야 합니다. 하나만 고르세요.",
)
NEVER_TERMINAL = Sentence(
    "“{node}” should finish the conversation, but its default is taken first. Remove one of the two.",
    "“{node}” 노드는 종료 노드이지만 기본 경로가 먼저 적용되어 완료되지 않습니다. 둘 중 하나를 지우세요.",
)
TIMER_WHEN = Sentence(
    "A timer comes due after some seconds, or at a time. Give one of the two.",
    "타이머에는 기다릴 초와 울릴 시각 중 하나만 지정하세요.",
)
TIMER_WHAT = Sentence(
    "This timer does nothing. Give it a message, a node to go to, or both.",
    "이 타이머는 하는 일이 없습니다. 메시지나 대상 노드를 지정하세요.",
)
OUTLASTS_IDLE = Sentence(
    "This timer is longer than the {minutes:,} minutes after which a silent session ends, and the session stays open "
    "for it. Shorten the timer if it should not.",
    "이 타이머는 세션 만료 시간({minutes:,}분)보다 길어서, 울릴 때까지 세션이 열려 있습니다. "
    "원하지 않으면 타이머를 줄이세요.",
)
VALUE_OR_EXPRESSION = Sentence(
    "Give a value or an expression, not both.", "값과 식을 함께 쓸 수 없습니다. 하나만 남기세요."
)
NOT_WRITABLE = Sentence(
    "“{field}” cannot be written. Use slots.NAME or context.NAME.",
    "“{field}” 필드에는 쓸 수 없습니다. slots.이름이나 context.이름을 쓰세요.",
)
REFUSED = Sentence(
    "“{label}” cannot hold “{value}”. Give a value of its type, within its limits.",
    "“{label}” 슬롯에는 “{value}” 값을 넣을 수 없습니다. 유형과 범위에 맞는 값을 적으세요.",
)


def check_nodes(report: Report, scenario: Scenario) -> None:
    # A slot with broken settings cannot judge a value.
    broken = {problem.path[1] for problem in report.problems if problem.path[0] == "slots"}
    report.name("node", ("entry_node",), scenario.entry_node, scenario.nodes)
    for name, node in scenario.nodes.items():
        _check_node(report, scenario, name, node)
        for index, action in enumerate(node.actions):
            path = ("nodes", name, "actions", index)
            _check_action(report, scenario, path, action)
            if isinstance(action, Set) and action.field.removeprefix("slots.") not in broken:
                _check_constant(report, scenario, path, action)
    for index, transition in enumerate(scenario.global_transitions):
        report.name("node", ("global_transitions", index, "target"), transition.target, scenario.nodes)
        _check_transition(report, scenario, ("global_transitions", index), transition)


def _check_node(report: Report, scenario: Scenario, name: str, node: Node) -> None:
    path = ("nodes", name)
    report.template((*path, "message"), node.message)
    _check_slot_list(report, (*path, "collect_slots"), node.collect_slots)
    for place, target in exits(node):
        report.name("node", (*path, *place), target, scenario.nodes)
    for index, transition in enumerate(node.next_nodes):
        _check_transition(report, scenario, (*path, "next_nodes", index), transition)
    if node.timer:
        _check_timer(report, (*path, "timer"), node.timer)
    if node.terminal and node.default_next:
        report.warn("never_terminal", (*path, "terminal"), NEVER_TERMINAL, node=scenario.node_label(name))


def _check_slot_list(report: Report, path: Path, names: list[str]) -> None:
    seen = set()
    for index, name in enumerate(names):
        if name in seen:
            report.error("listed_twice", (*path, index), LISTED_TWICE, name=name)
        else:
            report.name("slot", (*path, index), name, report.slots)
        seen.add(name)


def _check_transition(report: Report, scenario: Scenario, path: Path, transition: Transition) -> None:
    check_condition(report, scenario, (*path, "condition"), transition.condition)
    _check_slot_list(report, (*path, "clear"), transition.clear)
    if (transition.target is None) == (transition.action is None):
        report.error("bad_rule", path, TARGET_OR_ACTION)


def _check_timer(report: Report, path: Path, timer: Timer) -> None:
    report.template((*path, "message"), timer.message)
    if timer.until is not None:
        report.expression((*path, "until"), timer.until)
    if (timer.seconds is None) == (timer.until is None):
        report.error("bad_timer", path, TIMER_WHEN)
    if not timer.message and not timer.target:
        report.error("bad_timer", path, TIMER_WHAT)
    minutes = report.document.idle_minutes
    if minutes != IDLE_MINUTES and (timer.seconds or 0) > minutes * 60:
        report.warn("outlasts_idle", (*path, "seconds"), OUTLASTS_IDLE, minutes=minutes)


def _check_action(report: Report, scenario: Scenario, path: Path, action: Action) -> None:
    check_condition(report, scenario, (*path, "condition"), action.condition)
    report.template((*path, "reason"), action.reason)
    match action:
        case Say():
            report.template((*path, "message"), action.message)
        case Set():
            _check_writable(report, (*path, "field"), action.field)
            if action.expression is not None:
                report.expression((*path, "expression"), action.expression)
                if action.value is not None:
                    report.error("bad_action", path, VALUE_OR_EXPRESSION)
        case Goto():
            _check_slot_list(report, (*path, "clear"), action.clear)
        case Webhook():
            for key, source in action.send.items():
                report.expression((*path, "send", key), source)
            for field in action.save:
                _check_writable(report, (*path, "save", field), field)
        case Call():
            report.scenario((*path, "scenario"), action.scenario)


def _check_writable(report: Report, path: Path, field: str) -> None:
    if field.startswith(("slots.", "context.")):
        report.field(path, field)
    else:
        report.error("unknown_field", path, NOT_WRITABLE, field=shorten(field))


def _check_constant(report: Report, scenario: Scenario, path: Path, action: Set) -> None:
    root, _, name = action.field.partition(".")
    slot = scenario.slots.get(name) if root == "slots" else None
    if slot is None or is_empty(action.value) or slot.values_from:
        return
    # "today" is not known yet, so it refuses nothing here.
    open_ended = slot.model_copy(update={key: None for key in ("min", "max") if getattr(slot, key) == "today"})
    if isinstance(validate(open_ended, action.value, scenario.language, date.min, {}), Refusal):
        label = scenario.slot_label(name)
        report.error(
            "bad_value", (*path, "value"), REFUSED, can_run=True, label=label, value=shorten(show(action.value))
        )
