"""The one gate that every way of publishing passes: structure, proofs and kept tests."""

from collections.abc import Iterable

from scenarist.dialog.checks.library import Library
from scenarist.dialog.checks.structure import can_run, check_structure
from scenarist.dialog.checks.testing import run_tests
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.base import Language
from scenarist.dialog.format.problems import Problem
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.sentences import Sentence

TEST_FAILED = Sentence(
    "The test “{test}” fails. {failure} Fix the scenario, or accept the new result.",
    "“{test}” 테스트가 실패합니다. {failure} 시나리오를 고치거나 새 결과를 받아들이세요.",
)


def check(
    document: Scenario | Assistant, library: Library | None = None, language: Language | None = None
) -> list[Problem]:
    """Problems of structure and, once the scenario can run, those that the proofs find."""
    problems = check_structure(document, language, library)
    if isinstance(document, Assistant) or not can_run(problems):
        return problems
    from scenarist.dialog.checks.proofs import prove  # z3 is large, and only this needs it

    known = {(problem.code, problem.node) for problem in problems}
    return [*problems, *(each for each in prove(document, language, library) if (each.code, each.node) not in known)]


def check_for_publishing(
    document: Scenario | Assistant, library: Library, language: Language | None = None
) -> list[Problem]:
    """The document may be published if none of these is an error."""
    problems = check(document, library, language)
    if isinstance(document, Scenario) and can_run(problems):
        problems += _failed_tests(document, library, language or document.language)
    return problems


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


def _failed_tests(scenario: Scenario, library: Library, language: Language) -> Iterable[Problem]:
    for index, result in enumerate(run_tests(scenario, library, language)):
        for failure in result.failures[:1]:  # the later ones mostly follow from it
            place = ("start",) if failure.step is None else ("steps", failure.step)
            message = TEST_FAILED(language, test=result.name, failure=failure.message)
            yield Problem("test_failed", message, ("tests", index, *place))
