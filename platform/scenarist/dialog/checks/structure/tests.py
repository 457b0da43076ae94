"""Whether each kept test has a real time, and each of its steps one input."""

from datetime import UTC

from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.operators import as_moment
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.i18n import Text

YEARS = range(1900, 9000)  # leaves room for every timer and step before the calendar ends

BAD_NOW = Text("The test “{test}” needs its time as a date and time such as 2030-01-31T15:00:00+09:00.")
BAD_STEP = Text(
    "A step of the test “{test}” either sends a message (“text”, “slots”) or lets time pass (“advance_seconds”)."
)


def check_tests(report: Report, scenario: Scenario) -> None:
    for number, test in enumerate(scenario.tests):
        if test.now is not None and getattr(as_moment(test.now, UTC), "year", None) not in YEARS:
            report.error("bad_test", ("tests", number, "now"), BAD_NOW, test=test.name)
        for index, step in enumerate(test.steps):
            if (step.text is not None or bool(step.slots)) == (step.advance_seconds is not None):
                report.error("bad_test", ("tests", number, "steps", index), BAD_STEP, test=test.name)
