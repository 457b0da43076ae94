"""Z3, within a budget that does not depend on the machine's load."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import z3

from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, Terms

QUERY_BUDGET = 20_000_000  # in z3's resource units, of which a second holds a few million
FIRST_TRY, TRY_PER_LINE = 500_000, 100
LONGEST_RETRIED = 20_000  # lines; a longer formula may need most of the budget for one honest search
TOTAL_BUDGET = 60_000_000
MAX_SIZE = 500_000  # of a formula, which takes a few seconds to build; 2,000 branching nodes need 400,000
LINE_COST = 5  # for the work on each line of a formula that z3 does not count
READING_COST = 60  # of one term in a solution
BACKSTOP_MS = 60_000  # in case some part of z3 does not count its work
# Splitting cases by the formula's own structure follows a conversation back from its goal, which is far less work.
TUNING = {"auto_config": False, "relevancy": 2, "case_split": 4, "arith.propagate_eqs": False}
z3.set_param("model.compact", False)  # has no setting per solver


class OutOfBudget(Exception):
    pass


@dataclass
class Budget:
    left: int = TOTAL_BUDGET
    tries: int | None = None
    """At one query, if fewer than QUERY_BUDGET allows."""

    @contextmanager
    def limited_to(self, tries: int) -> Iterator[None]:
        """For what is only nice to have. Running out ends the block, and is no error."""
        before, self.tries = self.tries, tries
        try:
            with suppress(OutOfBudget):
                yield
        finally:
            self.tries = before

    @contextmanager
    def reserving(self, reserve: int) -> Iterator[None]:
        self.left -= reserve
        try:
            yield
        finally:
            self.left += reserve


class Solver:
    """Has a z3 context of its own, so each thread can have one."""

    def __init__(self, terms: Terms, budget: Budget) -> None:
        self.terms, self.budget = terms, budget
        self.context = z3.Context()
        self.z3, self._separate = self._new_solver(), self._new_solver()
        self._loaded = self._spent = 0
        self._literals: dict[Term, Any] = {}

    def solve(self, assumed: Sequence[Term]) -> "Solution | None":
        """None if these cannot all hold. Raises OutOfBudget."""
        if FALSE in assumed:
            return None
        for seed, limit in enumerate(_limits(len(self.terms.lines))[: self.budget.tries], 1):
            if self._loaded < len(self.terms.lines):
                self.z3.from_string("".join(self.terms.lines[self._loaded :]))
                self._loaded = len(self.terms.lines)
            literals = [self.literal(term).ast for term in assumed if term != TRUE]
            if (can_hold := self._check(self.z3, literals, self._loaded, limit)) is not None:
                return Solution(self, self.z3.model()) if can_hold else None
            self.z3, self._loaded = self._new_solver(seed), 0
        raise OutOfBudget

    def solve_separately(self, names: Iterable[str], formulas: Sequence[str]) -> bool | None:
        """Whether these can hold, with no other definition or requirement, or None if that is hard.

        Raises OutOfBudget.
        """
        declarations = "".join(f"(declare-fun {name} {self.terms.signatures[name]})" for name in names)
        script = f"{declarations}(assert (and {' '.join(formulas)}))"
        self._separate.push()
        try:
            self._separate.add(z3.parse_smt2_string(script, ctx=self.context))
            return self._check(self._separate, [], len(formulas), _limits(len(formulas))[0])
        finally:
            self._separate.pop()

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

    def _new_solver(self, seed: int = 0) -> Any:
        solver = z3.SimpleSolver(ctx=self.context)
        solver.set(random_seed=seed, timeout=BACKSTOP_MS, **TUNING)
        return solver

    def _check(self, solver: Any, literals: list[Any], size: int, limit: int) -> bool | None:
        if self.budget.left <= 0:
            raise OutOfBudget
        solver.set(rlimit=limit)
        array = (z3.Ast * len(literals))(*literals)
        result = z3.Z3_solver_check_assumptions(self.context.ref(), solver.solver, len(literals), array)
        spent = solver.statistics().get_key_value("rlimit count")
        self.budget.left -= spent - self._spent + LINE_COST * size
        self._spent = spent
        return None if result == z3.Z3_L_UNDEF else bool(result == z3.Z3_L_TRUE)


def _limits(size: int) -> list[int]:
    """For each try at a query. A search among whole numbers that has gone astray seldom recovers, but a new one may."""
    limits = [FIRST_TRY + TRY_PER_LINE * size]
    if size > LONGEST_RETRIED:
        return [QUERY_BUDGET]
    while sum(limits) + 3 * limits[-1] < QUERY_BUDGET:
        limits.append(limits[-1] * 3 // 2)
    return [*limits, QUERY_BUDGET - sum(limits)]


class Solution:
    """One value for every term that existed when it was found."""

    def __init__(self, solver: Solver, model: Any) -> None:
        self.solver, self.model = solver, model
        self._truths = {TRUE: True, FALSE: False}

    def holds(self, term: Term) -> bool:
        if (truth := self._truths.get(term)) is None:
            # The Python wrappers would cost several times what z3 does here.
            self.solver.budget.left -= READING_COST
            context, result = self.solver.context.ref(), (z3.Ast * 1)()
            z3.Z3_model_eval(context, self.model.model, self.solver.literal(term).ast, True, result)
            truth = self._truths[term] = z3.Z3_get_bool_value(context, result[0]) == z3.Z3_L_TRUE
        return bool(truth)

    def text(self, name: str) -> str:
        """Its value, in SMT-LIB."""
        sort = self.solver.terms.signatures[name].removeprefix("() ")
        if sort == "Bool":
            return TRUE if self.holds(name) else FALSE
        unknown = (z3.Int if sort == "Int" else z3.Real)(name, self.solver.context)
        return str(self.model.eval(unknown, model_completion=True).sexpr())

    def applies(self, predicate: str, amount: Term) -> bool:
        context = self.solver.context
        function = z3.Function(predicate, z3.RealSort(context), z3.BoolSort(context))
        result = self.model.eval(function(z3.RealVal(self.amount(amount), context)), model_completion=True)
        return bool(z3.is_true(result))

    def amount(self, term: Term) -> Fraction:
        if (constant := self.solver.terms.constants.get(term)) is not None:
            return constant
        value = self.model.eval(z3.Real(term, self.solver.context), model_completion=True)
        return Fraction((value.approx(12) if z3.is_algebraic_value(value) else value).as_fraction())
