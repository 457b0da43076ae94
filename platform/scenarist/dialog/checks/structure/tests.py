"""Whether the kept tests name things that exist."""

from collections.abc import Iterable
from datetime import UTC

from scenarist.dialog.checks.library import gather
from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.actions import Webhook
from scenarist.dialog.format.comparing import as_moment
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.sentences import Sentence
from scenarist.dialog.format.tests import Test
from scenarist.dialog.runtime.compiled import scenarios_used

YEARS = range(1900, 9000)  # leaves room for every timer and step before the calendar ends

BAD_NOW = Sentence(
    "The test “{test}” needs its time as a date and time such as 2030-01-31T15:00:00+09:00.",
    "“{test}” 테스트의 시각을 2030-01-31T15:00:00+09:00처럼 날짜와 시각으로 적으세요.",
)
BAD_STEP = Sentence(
    "A step of the test “{test}” either sends a message (“text”, “slots”) or lets time pass (“advance_seconds”).",
    "“{test}” 테스트의 각 단계에서는 메시지(“text”, “slots”)를 보내거나 시간을 "
    "흘려보냅니다(“advance_seconds”). 하나만 고르세요.",
)


def check_tests(report: Report, scenario: Scenario) -> None:
    if not scenario.tests:
        return
    running = gather(scenario, (report.library or {}).get)
    known = {
        "node": dict.fromkeys(name for each in running.values() for name in each.nodes),
        "slot": dict.fromkeys(name for each in running.values() for name in each.slots),
        "endpoint": dict.fromkeys(_endpoints(running.values())),
    }
    # A test may name what a called scenario has, so it can be judged only when they are all at hand.
    is_whole = all(slug in running for each in running.values() for slug in scenarios_used(each))
    for index, test in enumerate(scenario.tests):
        path = ("tests", index)
        _check_test(report, scenario, path, test)
        for kind, place, name in _names(test) if is_whole else ():
            report.name(kind, (*path, *place), name, known[kind], can_run=True)


def _check_test(report: Report, scenario: Scenario, path: Path, test: Test) -> None:
    if test.now is not None and getattr(as_moment(test.now, UTC), "year", None) not in YEARS:
        report.error("bad_test", (*path, "now"), BAD_NOW, test=test.name)
    if test.start:
        report.name("node", (*path, "start", "node"), test.start.node, scenario.nodes)
        for name in test.start.slots:
            report.name("slot", (*path, "start", "slots", name), name, scenario.slots)
    for index, step in enumerate(test.steps):
        if (step.text is not None or bool(step.slots)) == (step.advance_seconds is not None):
            report.error("bad_test", (*path, "steps", index), BAD_STEP, test=test.name)


def _names(test: Test) -> Iterable[tuple[str, Path, str | None]]:
    yield from (("endpoint", ("webhooks", name), name) for name in test.webhooks)
    for index, step in enumerate(test.steps):
        yield from (("slot", ("steps", index, "slots", name), name) for name in step.slots)
        yield from (("endpoint", ("steps", index, "webhooks", name), name) for name in step.webhooks or {})
        if expect := step.expect:
            path = ("steps", index, "expect")
            yield "node", (*path, "node"), expect.node
            yield "slot", (*path, "asking"), expect.asking or None
            yield from (("slot", (*path, "slots", name), name) for name in expect.slots)
            yield from (("endpoint", (*path, "calls", at), name) for at, name in enumerate(expect.calls or []))


def _endpoints(scenarios: Iterable[Scenario]) -> Iterable[str]:
    actions = (action for each in scenarios for node in each.nodes.values() for action in node.actions)
    return (action.endpoint for action in actions if isinstance(action, Webhook))
