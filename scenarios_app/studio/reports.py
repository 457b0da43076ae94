"""Kept and generated tests, with what they cover."""

from collections.abc import Sequence
from typing import Any

from scenarios_app.drafts import author_language
from scenarios_app.publishing import live_library
from scenarios_app.studio.trials import runnable
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.checks.testing import play_test
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.tests import Test

Json = dict[str, Any]

NO_INPUT = Test(name="", steps=[])


def kept_tests(scenario: Scenario) -> Json:
    """Raises RefusedDocument if the draft cannot run. A test that is itself broken fails, and the others still run."""
    catalog, language = runnable(scenario, NO_INPUT), author_language()
    problems = check_structure(scenario, language, live_library(scenario))
    broken = [each for each in problems if each.path[0] == "tests" and each.severity == "error"]
    results, playable = [], []
    for index, test in enumerate(scenario.tests):
        faults = [each for each in broken if each.path[1] == index]
        can_play = all("expect" in each.path or "webhooks" in each.path for each in faults)
        failures = [each.message for each in play_test(catalog, test, language).failures] if can_play else []
        results.append({"failures": failures or [each.message for each in faults], "canAccept": bool(failures)})
        playable += [test] * can_play
    return {"results": results, "coverage": _coverage(scenario, playable)}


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
    return {"rows": rows, "coverage": _coverage(scenario, [each.test for each in generated])}


def _coverage(scenario: Scenario, tests: Sequence[Test]) -> Json:
    from scenarist.dialog.checks.coverage import measure

    found = measure(scenario, tests, live_library(scenario))
    return {
        "nodes": list(found.nodes),
        "rules": list(found.rules),
        "allNodes": len(found.all_nodes),
        "allRules": len(found.all_rules),
    }
