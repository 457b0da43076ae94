"""The proofs against brute force through the real engine. Set PROOF_SEEDS to try more scenarios."""

import os
from collections import Counter

import pytest

from scenarist.dialog.checks.library import catalog_of
from scenarist.dialog.checks.moments import moments
from scenarist.dialog.checks.proofs import prove
from scenarist.dialog.checks.rules import all_rules
from scenarist.dialog.checks.symbolic import decider
from scenarist.dialog.checks.symbolic.decider import LARGE
from scenarist.dialog.checks.testing import run_test
from tests.checks.brute_force import explore, overlapping
from tests.checks.random_scenarios import Generator

SEEDS = int(os.environ.get("PROOF_SEEDS", "60"))
BATCH = 30


def nodes_with(findings, code):
    return {finding.node for finding in findings if finding.code == code}


def assert_example_reproduces(scenario, library, finding):
    events = run_test(scenario, finding.test, library).events
    played = [
        moment
        for moment in moments(events, catalog_of(scenario, library))
        if all(moment.values.get(field) == value for field, value in finding.example.items())
    ]
    if finding.code == "gap":
        assert any(each.node == finding.node and each.event.route.decided_by == "no_route" for each in played)
    elif finding.code == "loop":
        assert any(each.event.end_reason == "step_limit" for each in played)
    else:
        assert any(finding.node in (None, each.node) for each in played)


def assert_agreement(scenario, library, findings):
    seen, undecided = explore(scenario, library), nodes_with(findings, "undecided")
    assert nodes_with(findings, "gap") <= seen.stuck <= nodes_with(findings, "gap") | undecided
    assert bool(nodes_with(findings, "loop")) == seen.loops or (seen.loops and undecided)
    assert seen.blank <= nodes_with(findings, "unset_slot") | undecided or None in undecided  # or out of budget
    assert set(overlapping(scenario, seen)) <= {each.path for each in findings if each.code in ("overlap", "undecided")}

    if "context." in scenario.model_dump_json():
        seen = explore(scenario, library, meddling=True)
    shadowed = {finding.path for finding in findings if finding.code == "shadowed"}
    assert not shadowed & seen.rules
    assert not nodes_with(findings, "unreachable") & seen.nodes
    dead = [path for path, rule in all_rules(scenario) if rule and path not in seen.rules and path[1] in seen.nodes]
    return {"dead rules": len(dead), "dead rules found": len(shadowed.intersection(dead))}


@pytest.mark.parametrize("first", range(0, SEEDS, BATCH))
def test_proofs_agree_with_brute_force(first, monkeypatch):
    counts = Counter()
    for seed in range(first, first + BATCH):
        print("seed", seed)
        monkeypatch.setattr(decider, "LARGE", 0 if seed % 2 else LARGE)  # half as if they were large
        generator = Generator(seed)
        scenario, library = generator.scenario(), generator.library
        findings = prove(scenario, library=library)
        counts.update(assert_agreement(scenario, library, findings))
        for finding in findings:
            counts[finding.code] += 1
            if finding.test:
                assert_example_reproduces(scenario, library, finding)
    print("counts", dict(counts))
    assert counts["gap"] > 0
    assert counts["dead rules found"] >= 0.7 * counts["dead rules"]
