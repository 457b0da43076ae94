"""Z3, within a budget that does not depend on the machine's load."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import z3

from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, Terms

QUESTION_BUDGET = 5_000_000  # in z3's resource units, of which a second holds a few million
TOTAL_BUDGET = 150_000_000
BACKSTOP_MS = 60_000  # in case some part of z3 does not count its work


class OutOfBudget(Exception):
    pass


@dataclass
class Budget:
    left: int = TOTAL_BUDGET


class Solver:
    """Has a z3 context of its own, so each thread can have one."""

    def __init__(self, terms: Terms, budget: Budget) -> None:
        self.terms, self.budget = terms, budget
        self.context = z3.Context()
        self.z3 = z3.SimpleSolver(ctx=self.context)
        self.z3.set(rlimit=QUESTION_BUDGET, timeout=BACKSTOP_MS)
        self._loaded = self._spent = 0
        self._literals: dict[Term, Any] = {}

    def solve(self, assumed: Sequence[Term]) -> "Solution | None":
        """None if these cannot all hold. Raises OutOfBudget."""
        if FALSE in assumed:
            return None
        if self.budget.left <= 0:
            raise OutOfBudget
        if self._loaded < len(self.terms.lines):
            self.z3.from_string("".join(self.terms.lines[self._loaded :]))
            self._loaded = len(self.terms.lines)
        literals = [self.literal(term).ast for term in assumed if term != TRUE]
        result = z3.Z3_solver_check_assumptions(
            self.context.ref(), self.z3.solver, len(literals), (z3.Ast * len(literals))(*literals)
        )
        spent = self.z3.statistics().get_key_value("rlimit count")
        self.budget.left -= spent - self._spent
        self._spent = spent
        if result == z3.Z3_L_UNDEF:
            raise OutOfBudget
        return Solution(self, self.z3.model()) if result == z3.Z3_L_TRUE else None

    def conflict(self, assumed: Sequence[Term]) -> list[Term]:
        """Those of the terms that the last `solve` could not have together."""
        if FALSE in assumed:
            return [FALSE]
        core = {literal.get_id() for literal in self.z3.unsat_core()}
        return [term for term in assumed if term != TRUE and self.literal(term).get_id() in core]

    def literal(self, term: Term) -> Any:
        if (found := self._literals.get(term)) is None:
            is_negation = term.startswith("(not ")
            found = z3.Not(self.literal(term[5:-1])) if is_negation else z3.Bool(term, self.context)
            self._literals[term] = found
        return found


class Solution:
    """One value for every term that existed when it was found."""

    def __init__(self, solver: Solver, model: Any) -> None:
        self.solver, self.model = solver, model
        self._truths = {TRUE: True, FALSE: False}

    def holds(self, term: Term) -> bool:
        if (truth := self._truths.get(term)) is None:
            # The Python wrappers would cost several times what z3 does here.
            context, result = self.solver.context.ref(), (z3.Ast * 1)()
            z3.Z3_model_eval(context, self.model.model, self.solver.literal(term).ast, True, result)
            truth = self._truths[term] = z3.Z3_get_bool_value(context, result[0]) == z3.Z3_L_TRUE
        return bool(truth)

    def applies(self, predicate: str, amount: Term) -> bool:
        context = self.solver.context
        function = z3.Function(predicate, z3.RealSort(context), z3.BoolSort(context))
        return bool(
            z3.is_true(self.model.eval(function(z3.RealVal(self.amount(amount), context)), model_completion=True))
        )

    def amount(self, term: Term) -> Fraction:
        if (constant := self.solver.terms.constants.get(term)) is not None:
            return constant
        value = self.model.eval(z3.Real(term, self.solver.context), model_completion=True)
        return Fraction((value.approx(12) if z3.is_algebraic_value(value) else value).as_fraction())
