"""The checks that every way of publishing runs: structure, proofs and kept tests."""

from collections.abc import Iterable, Sequence

from scenarist.dialog.checks.library import Library, gather
from scenarist.dialog.checks.structure import can_run, check_structure
from scenarist.dialog.checks.testing import run_tests
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.problems import Problem
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.i18n import Language, Text

TEST_FAILED = Text("The test “{test}” fails. {failure} Fix the scenario, or accept the new result.")
IN_CALLER = Text(
    "This change affects “{caller}”, which calls this scenario, so change and publish that one first. {problem}"
)


def check(
    document: Scenario | Assistant, library: Library | None = None, language: Language | None = None
) -> list[Problem]:
    """Problems of structure and, once the scenario can run, those that the proofs find."""
    problems = check_structure(document, language, library)
    if isinstance(document, Assistant) or not can_run(problems):
        return problems
    known = {(problem.code, problem.node) for problem in problems}
    return [*problems, *(each for each in _prove(document, library, language) if (each.code, each.node) not in known)]


def check_for_publishing(
    document: Scenario | Assistant, library: Library, language: Language | None = None
) -> list[Problem]:
    """The document may be published if none of these is an error."""
    problems = check(document, library, language)
    if isinstance(document, Scenario) and can_run(problems):
        problems += _failed_tests(document, library, language or document.language)
    return problems


def check_callers(scenario: Scenario, live: Library, language: Language | None = None) -> list[Problem]:
    """What publishing the scenario would break, or leave unproven, in the `live` ones that call it."""
    language, library, problems = language or scenario.language, {**live, scenario.slug: scenario}, []
    for caller in live.values():
        if caller.slug == scenario.slug or scenario.slug not in gather(caller, library.get):
            continue
        found = [each for each in _prove(caller, library, language) if errors([each]) or each.code == "undecided"]
        known = {(each.code, each.path) for each in _prove(caller, live, language)} if found else set()
        for each in (each for each in found if (each.code, each.path) not in known):
            message = IN_CALLER(language, caller=caller.title, problem=each.message)
            code = "breaks_caller" if each.severity == "error" else each.code
            problems.append(Problem(code, message, (), each.severity, can_run=True))
    return problems


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


def _prove(scenario: Scenario, library: Library | None, language: Language | None) -> Sequence[Problem]:
    from scenarist.dialog.checks.proofs import prove  # z3 is large, and only this needs it

    return prove(scenario, language, library)


def _failed_tests(scenario: Scenario, library: Library, language: Language) -> Iterable[Problem]:
    for index, result in enumerate(run_tests(scenario, library, language)):
        for failure in result.failures[:1]:  # the later ones mostly follow from it
            place = ("start",) if failure.step is None else ("steps", failure.step)
            message = TEST_FAILED(language, test=result.name, failure=failure.message)
            yield Problem("test_failed", message, ("tests", index, *place))
