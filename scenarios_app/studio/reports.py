"""Kept and generated tests, with what they cover."""

from collections.abc import Iterable
from typing import Any

from scenarios_app.drafts import author_language
from scenarios_app.publishing import live_library
from scenarios_app.studio.trials import runnable
from scenarist.dialog.checks.coverage import coverage_of
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.checks.testing import TestResult, play_test
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.tests import Test

Json = dict[str, Any]

NO_INPUT = Test(name="", steps=[])


def kept_tests(scenario: Scenario) -> Json:
    """Raises RefusedDocument if the draft cannot run. A test that is itself broken fails, and the others still run."""
    catalog, language = runnable(scenario, NO_INPUT), author_language()
    problems = check_structure(scenario, language, live_library(scenario))
    broken = [each for each in problems if each.path[0] == "tests" and each.severity == "error"]
    rows, results = [], []
    for index, test in enumerate(scenario.tests):
        faults = [each for each in broken if each.path[1] == index]
        failures = []
        if all("expect" in each.path or "webhooks" in each.path for each in faults):
            results.append(play_test(catalog, test, language))
            failures = [each.message for each in results[-1].failures]
        rows.append({"failures": failures or [each.message for each in faults], "canAccept": bool(failures)})
    return {"results": rows, "coverage": _coverage(scenario, results)}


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
            "isKept": each.test in scenario.tests,
        }
        for each in generated
    ]
    return {"rows": rows, "coverage": _coverage(scenario, (each.result for each in generated))}


def _coverage(scenario: Scenario, results: Iterable[TestResult]) -> Json:
    found = coverage_of(scenario, results)
    return {
        "nodes": list(found.nodes),
        "rules": list(found.rules),
        "moves": list(found.edges),
        "allNodes": len(found.all_nodes),
        "allRules": len(found.all_rules),
    }
