"""Nodes: their actions, rules and timers."""

from scenarist.dialog.checks.structure.conditions import check_condition
from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.nodes import Timer, Transition
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import IDLE_MINUTES, Scenario
from scenarist.dialog.i18n import Text

TARGET_OR_ACTION = Text("A rule does one thing: it goes to a node, stays, or ends. Pick one.")
NEVER_TERMINAL = Text("“{node}” should finish the conversation, but its default is taken first. Remove one of the two.")
TIMER_WHEN = Text("A timer comes due after some seconds, or at a time. Give one of the two.")
TIMER_WHAT = Text("This timer does nothing. Give it a message, a node to go to, or both.")
OUTLASTS_IDLE = Text(
    "This timer is longer than the {minutes:,} minutes after which a silent session ends, and the session stays open "
    "for it. Shorten the timer if it should not."
)


def check_nodes(report: Report, scenario: Scenario) -> None:
    for name, node in scenario.nodes.items():
        path = ("nodes", name)
        _check_rules(report, scenario, (*path, "next_nodes"), node.next_nodes)
        if node.timer:
            _check_timer(report, (*path, "timer"), node.timer)
        if node.terminal and node.default_next:
            report.warn("never_terminal", (*path, "terminal"), NEVER_TERMINAL, node=scenario.node_label(name))
        for index, action in enumerate(node.actions):
            check_condition(report, scenario, (*path, "actions", index, "condition"), action.condition)
            action.check(report, (*path, "actions", index))
    _check_rules(report, scenario, ("global_transitions",), scenario.global_transitions)


def _check_rules(report: Report, scenario: Scenario, path: Path, rules: list[Transition]) -> None:
    for index, rule in enumerate(rules):
        check_condition(report, scenario, (*path, index, "condition"), rule.condition)
        if (rule.target is None) == (rule.action is None):
            report.error("bad_rule", (*path, index), TARGET_OR_ACTION)


def _check_timer(report: Report, path: Path, timer: Timer) -> None:
    if (timer.seconds is None) == (timer.until is None):
        report.error("bad_timer", path, TIMER_WHEN)
    if not timer.message and not timer.target:
        report.error("bad_timer", path, TIMER_WHAT)
    minutes = report.document.idle_minutes
    if minutes != IDLE_MINUTES and (timer.seconds or 0) > minutes * 60:
        report.warn("outlasts_idle", (*path, "seconds"), OUTLASTS_IDLE, minutes=minutes)
