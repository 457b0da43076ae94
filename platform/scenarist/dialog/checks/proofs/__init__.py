"""Proofs about a scenario's rules. Every fault that is reported has been played through the real engine."""

from scenarist.dialog.checks.library import Library
from scenarist.dialog.checks.proofs.confirmations import find_unconfirmed_values
from scenarist.dialog.checks.proofs.faults import find_gaps, find_unset_slots
from scenarist.dialog.checks.proofs.findings import CLAIMS, Finding, Proof, unproven
from scenarist.dialog.checks.proofs.loops import find_long_turn, find_loops, find_recursion
from scenarist.dialog.checks.proofs.overlaps import find_overlaps
from scenarist.dialog.checks.proofs.reach import find_dead_ends, find_impossible, find_unused
from scenarist.dialog.checks.symbolic.explorer import Explorer
from scenarist.dialog.checks.symbolic.solver import OutOfBudget
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.i18n import Language

__all__ = ["Finding", "prove"]


def prove(scenario: Scenario, language: Language | None = None, library: Library | None = None) -> list[Finding]:
    """The scenario's structure must pass `can_run`. Safe to call from several threads."""
    language = language or scenario.language
    try:
        proof = Proof(Explorer(scenario, library), language)
    except OutOfBudget:
        return [unproven(code, language) for code in CLAIMS]
    find_gaps(proof)  # first, while there is most budget
    with proof.explorer.budget.reserving(proof.explorer.budget.left // 3):
        impossible = find_impossible(proof)
    find_loops(proof, impossible)
    find_recursion(proof, impossible)
    find_long_turn(proof)
    find_dead_ends(proof, impossible)
    find_unset_slots(proof)
    find_unconfirmed_values(proof)
    find_overlaps(proof)
    find_unused(proof, impossible)  # last, since it spends budget only on examples
    return proof.findings
