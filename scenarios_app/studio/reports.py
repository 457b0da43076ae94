"""Kept and generated tests, with what they cover."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from scenarios_app.drafts import author_language
from scenarios_app.publish import live_library
from scenarios_app.studio.snapshot import listed
from scenarios_app.studio.test_chat import check_size, runnable
from scenarist.dialog.checks.coverage import coverage_of
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.checks.testing import TestResult, play_test
from scenarist.dialog.format.problems import Problem
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.tests import Test

Json = dict[str, Any]

NO_INPUT = Test(name="", steps=[])


class Run(NamedTuple):
    result: TestResult | None
    """None if the test is too broken to be played."""
    faults: list[Problem]


def kept_tests(scenario: Scenario) -> Json:
    runs = list(_runs(scenario))
    rows = []
    for result, faults in runs:
        failures = result.failures if result else []
        messages = [each.message for each in failures or faults]
        stuck = [result.outcome] if result and failures and result.is_stuck else []
        rows.append({"failures": stuck + messages, "canAccept": bool(result and result.can_be_accepted)})
    return {"results": rows, "coverage": _coverage(scenario, (each.result for each in runs if each.result))}


def one_test(scenario: Scenario, test: Test) -> Json:
    """For a test that is being edited: the turn that each step gave, and what is wrong, by its path in the test."""
    check_size(test)
    ((result, faults),) = _runs(scenario.model_copy(update={"tests": [test]}))
    failures = [
        Problem("test_failed", each.message, ("start",) if each.step is None else ("steps", each.step))
        for each in (result.failures if result else [])
    ]
    problems = failures or [replace(each, path=each.path[2:]) for each in faults]
    return {"turns": result.turns[1:] if result else [], "problems": listed(problems)}


def generated_tests(scenario: Scenario) -> Json:
    from scenarist.dialog.checks.generation import generate_tests  # loads z3

    runnable(scenario, NO_INPUT)
    generated = generate_tests(scenario, author_language(), live_library(scenario))
    rows = [
        {
            "test": each.test.model_dump(mode="json", exclude_defaults=True),
            "rule": each.rule,
            "inputs": list(each.inputs.items()),
            "outcome": each.outcome,
            "isStuck": each.result.is_stuck,
            "isKept": each.test in scenario.tests,
        }
        for each in generated
    ]
    return {"rows": rows, "coverage": _coverage(scenario, (each.result for each in generated))}


def _runs(scenario: Scenario) -> Iterator[Run]:
    """Raises RefusedDocument if the draft cannot run. A test that is itself broken stops no other."""
    catalog, language = runnable(scenario, NO_INPUT), author_language()
    faults = defaultdict(list)
    for problem in check_structure(scenario, language, live_library(scenario)):
        if problem.path[:1] == ("tests",) and problem.severity == "error":
            faults[problem.path[1]].append(problem)
    for index, test in enumerate(scenario.tests):
        can_play = all("expect" in each.path or "webhooks" in each.path for each in faults[index])
        yield Run(play_test(catalog, test, language) if can_play else None, faults[index])


def _coverage(scenario: Scenario, results: Iterable[TestResult]) -> Json:
    found = coverage_of(scenario, results)
    return {
        "nodes": list(found.nodes),
        "rules": list(found.rules),
        "moves": list(found.edges),
        "allNodes": len(found.all_nodes),
        "allRules": len(found.all_rules),
    }
