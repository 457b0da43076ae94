"""The proofs against brute force through the real engine. Set PROOF_SEEDS to try more scenarios."""

import os
from collections import Counter

import pytest

from scenarist.dialog.actions import ACTIONS
from scenarist.dialog.checks.library import catalog_of
from scenarist.dialog.checks.moments import moments
from scenarist.dialog.checks.proofs import prove
from scenarist.dialog.checks.proofs.findings import unproven
from scenarist.dialog.checks.rules import all_rules
from scenarist.dialog.checks.structure import can_run, check_structure
from scenarist.dialog.checks.symbolic import decider, lists
from scenarist.dialog.checks.symbolic.decider import LARGE
from scenarist.dialog.checks.symbolic.lists import COUNTED
from scenarist.dialog.checks.testing import run_test
from scenarist.dialog.slot_types import SLOT_TYPES
from tests.checks.brute_force import explore, overlapping
from tests.checks.random_scenarios import Generator, WithAction, WithArithmetic, WithList, WithSlotType

SEEDS = int(os.environ.get("PROOF_SEEDS", "15"))
REGISTRY_SEEDS = int(os.environ.get("PROOF_REGISTRY_SEEDS", "4"))  # for each action; half for each slot type
BATCH = 15
MAX_STATES = 150  # a registered slot type or action may have values without end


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


def assert_nothing_is_missed(scenario, findings, seen):
    undecided = nodes_with(findings, "undecided")
    assert seen.stuck <= nodes_with(findings, "gap") | undecided
    assert nodes_with(findings, "loop") or undecided or not seen.loops
    assert seen.blank <= nodes_with(findings, "unset_slot") | undecided or None in undecided  # or out of budget
    reported = {each.path for each in findings if each.code in ("overlap", "undecided")}
    assert set(overlapping(scenario, seen)) <= reported or unproven("overlap", "en") in findings


def assert_nothing_impossible_happens(findings, seen):
    assert not {finding.path for finding in findings if finding.code == "shadowed"} & seen.rules
    assert not nodes_with(findings, "unreachable") & seen.nodes


def assert_agreement(scenario, library, findings):
    seen = explore(scenario, library)
    assert_nothing_is_missed(scenario, findings, seen)
    assert nodes_with(findings, "gap") <= seen.stuck
    assert seen.loops or not nodes_with(findings, "loop")

    if "context." in scenario.model_dump_json():
        seen = explore(scenario, library, meddling=True)
    assert_nothing_impossible_happens(findings, seen)
    shadowed = {finding.path for finding in findings if finding.code == "shadowed"}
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


def assert_proofs_are_true(generator):
    """Brute force has only samples here, so a fault that it does not meet is checked by playing its example."""
    scenario, library = generator.scenario(), generator.library
    assert can_run(problems := check_structure(scenario, library=library)), problems
    findings = prove(scenario, library=library)
    seen = explore(scenario, library, domains=generator.domains, max_states=MAX_STATES)
    assert_nothing_is_missed(scenario, findings, seen)
    assert_nothing_impossible_happens(findings, seen)
    for finding in findings:
        if finding.test:
            assert_example_reproduces(scenario, library, finding)
    return seen


@pytest.mark.parametrize("name", SLOT_TYPES)
def test_proofs_are_true_of_each_slot_type(name):
    reached = set()
    for seed in range(REGISTRY_SEEDS // 2):
        print("seed", seed)
        reached |= assert_proofs_are_true(WithSlotType(f"{name} {seed}", name)).nodes
    assert len(reached) > 1


def test_proofs_are_true_of_arithmetic():
    decided = set()
    for seed in range(REGISTRY_SEEDS // 2):
        print("seed", seed)
        decided |= assert_proofs_are_true(WithArithmetic(f"arithmetic {seed}")).rules
    assert len(decided) > 2


def test_proofs_are_true_of_a_lists_length_and_totals(monkeypatch):
    decided = set()
    for seed in range(REGISTRY_SEEDS // 2):
        print("seed", seed)
        monkeypatch.setattr(lists, "COUNTED", 1 if seed % 2 else COUNTED)  # half as if they had many choices
        decided |= assert_proofs_are_true(WithList(f"list {seed}")).rules
    assert len(decided) > 2


@pytest.mark.parametrize("name", ACTIONS)
def test_proofs_are_true_of_each_action(name):
    ran = set()
    for seed in range(REGISTRY_SEEDS):
        print("seed", seed)
        ran |= assert_proofs_are_true(WithAction(f"{name} {seed}", name)).actions
    assert name in ran
