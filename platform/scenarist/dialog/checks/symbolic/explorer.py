"""Finds a real conversation in which something happens, or proves that there is none."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count

from scenarist.dialog.checks.library import Library, catalog_of
from scenarist.dialog.checks.moments import Moment, moments
from scenarist.dialog.checks.symbolic.environment import Assumption, Weight
from scenarist.dialog.checks.symbolic.flow import Flow
from scenarist.dialog.checks.symbolic.formula import Cases, Formula
from scenarist.dialog.checks.symbolic.player import Player
from scenarist.dialog.checks.symbolic.solver import Budget, OutOfBudget, Solution
from scenarist.dialog.checks.symbolic.step import Goal, SymbolicStep
from scenarist.dialog.checks.symbolic.summary import Summary
from scenarist.dialog.checks.symbolic.terms import Term, negate
from scenarist.dialog.checks.symbolic.usage import Usage, key_of
from scenarist.dialog.checks.symbolic.values import UNITS, WORD, measure
from scenarist.dialog.checks.testing import TestResult, play_test
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.tests import Test
from scenarist.dialog.runtime.events import Event

LAPS = (0, 2, 6)
MAX_COUNT = 20  # that a counter is followed to
MAX_UNROLLED_STEPS = 12_000  # in a formula with laps
TRIES = 4  # conversations played for one query, in each formula
EVENT_COST = 300  # of playing, in the units of the budget
MAX_SINGLE_DROPS = 12  # conflicts resolved one soft constraint at a time
MAX_CONSTANTS = 6  # constants tried when rounding one field
OFFSETS = (0, 1, -1, Fraction(1, 2))

Wishes = Callable[[Formula, Solution], Iterable[list[Term]]]
"""How a solution could be better: for each wish, the terms that would grant it, the best first."""


@dataclass
class Query:
    goal: Goal | Callable[[Formula], Cases]
    is_met: Callable[[Moment], bool]
    fields: Iterable[str] = ()
    """The fields that the example shows, which get round values."""
    assumption: Assumption = Assumption.WHOLE
    wishes: Wishes | None = None

    def cases(self, formula: Formula) -> Cases:
        return formula.goals.get(self.goal, []) if isinstance(self.goal, Goal) else self.goal(formula)


@dataclass
class Witness:
    moment: Moment
    """The routing decision at which the real engine met the query."""
    earlier: list[Moment]
    test: Test | None
    """None if no test does the same: it may need an operator, or words that only a language model understands."""
    result: TestResult | None


class Explorer:
    """Raises OutOfBudget."""

    def __init__(self, scenario: Scenario, library: Library | None) -> None:
        self.scenario, self.catalog, self.budget = scenario, catalog_of(scenario, library), Budget()
        self.flow = Flow(Usage(self.catalog))
        self.summary = Summary(self.flow, self.budget).build()
        self._formulas: dict[int, Formula | None] = {}

    def find(self, query: Query) -> Witness | None:
        """The first witness that a test can repeat, or else the first."""
        first = None
        for witness in self._witnesses(query):
            if witness.test:
                return witness
            first = first or witness
        return first

    def _witnesses(self, query: Query) -> Iterator[Witness]:
        if query.assumption == Assumption.ANYTHING:
            yield from self._witnesses(replace(query, assumption=Assumption.WHOLE))  # with ordinary values, if it can
        for formula in self._unrolled():
            cases, avoided = list(query.cases(formula)), list[Term]()
            for _ in range(TRIES):
                wanted = formula.terms.any(*(term for _, term in cases))
                needed = [*formula.env.assuming(query.assumption), *avoided, wanted]
                if (solution := self._solve(formula, needed, cases, query)) is None:
                    break
                path = list(formula.path(solution))
                last = _first_hit(path, cases, solution)
                if witness := self._play(formula, solution, path, last, query):
                    yield witness
                if others := [each for each in cases if each[0] is not last]:
                    cases = others
                else:
                    avoided.append(negate(formula.terms.all(*(step.guard for step in path))))

    def rules_out(self, query: Query) -> bool:
        """Whether it is proven never to happen. Unrolling loops completely can show more than the summary does."""
        *_, formula = self._unrolled()
        beyond = [term for step, term in formula.goals[Goal("overflow")]]
        wanted = formula.terms.any(*beyond, *(term for _, term in query.cases(formula)))
        return formula.solver.solve([*formula.env.assuming(query.assumption), wanted]) is None

    def _unrolled(self) -> Iterator[Formula]:
        if not self.flow.heads and not self.flow.carried and self.summary.env.is_exact:
            yield self.summary
            return
        if (flow := self._flow_with_restarts if self.flow.carried else self.flow) is None:
            raise OutOfBudget
        for laps in (*LAPS, *self._laps_to_count()) if flow.heads else LAPS[:1]:
            if laps not in self._formulas and (not laps or len(flow.order) * (laps + 1) <= MAX_UNROLLED_STEPS):
                self._formulas[laps] = None  # one that is too large is not built again
                with suppress(OutOfBudget):
                    self._formulas[laps] = Formula(flow, self.budget, laps, multiplies=True).build()
            if formula := self._formulas.get(laps):
                yield formula
            elif laps:
                return
            else:
                raise OutOfBudget

    def _laps_to_count(self) -> list[int]:
        """One more than the highest limit that a counter is compared with, if that takes more laps than usual."""
        usage = self.flow.usage
        limits = (each for key in usage.counters for each in usage.constants[key] if type(each) is int)
        return sorted(each + 1 for each in limits if LAPS[-1] <= each <= MAX_COUNT)[-1:]

    @cached_property
    def _flow_with_restarts(self) -> Flow | None:
        with suppress(OutOfBudget):
            return Flow(self.flow.usage, restarts=True)
        return None

    def _solve(self, formula: Formula, needed: list[Term], cases: Cases, query: Query) -> Solution | None:
        """Solves with the soft constraints, dropping the lightest in each conflict, and later several at once."""
        solver, env = formula.solver, formula.env
        preferences = env.preferences | dict.fromkeys((env.ordinary, env.whole), Weight.UNTESTABLE)
        if len(cases) > 1 and (after_opening := [term for step, term in cases if step.place.phase != "open"]):
            preferences[after_opening[0]] = Weight.DETAIL
        dropped: set[Term] = set()
        for attempt in count():
            kept = [term for term in preferences if term not in dropped]
            if solution := solver.solve([*needed, *kept]):
                step = _first_hit(formula.path(solution), cases, solution)
                needed = [*needed, *kept, step.guard]
                with self.budget.limited_to(1):
                    solution, needed = self._grant(formula, solution, needed, query)
                for field in query.fields:
                    with self.budget.limited_to(1):
                        solution, needed = self._round_off(formula, solution, needed, step, field)
                return solution
            if not (conflict := solver.conflict(kept)):
                break
            least = min(reversed(conflict), key=preferences.__getitem__)
            if attempt < MAX_SINGLE_DROPS:  # lighter ones may have been dropped needlessly, so they are restored
                dropped = {least, *(term for term in dropped if preferences[term] >= preferences[least])}
            else:
                among = conflict if attempt < 2 * MAX_SINGLE_DROPS else kept
                dropped.update(term for term in among if preferences[term] == preferences[least])
        return None

    def _grant(
        self, formula: Formula, solution: Solution, needed: list[Term], query: Query
    ) -> tuple[Solution, list[Term]]:
        """All wishes are tried at once, so a long conversation costs few more queries than a short one."""
        wishes = list(query.wishes(formula, solution)) if query.wishes else []
        for attempt in count():
            if not (best := [each[0] for each in wishes if each]):
                break
            if better := formula.solver.solve([*needed, *best]):
                return better, [*needed, *best]
            conflict = formula.solver.conflict(best) or best
            several = conflict if attempt < 2 * MAX_SINGLE_DROPS else best
            refused = conflict[-1:] if attempt < MAX_SINGLE_DROPS else several
            wishes = [each[1:] if each and each[0] in refused else each for each in wishes]
        return solution, needed

    def _round_off(
        self, formula: Formula, solution: Solution, needed: list[Term], step: SymbolicStep, field: str
    ) -> tuple[Solution, list[Term]]:
        """Moves the field to a value that the rules name, or next to one."""
        terms, key = formula.terms, key_of(self.scenario, field)
        value = step.heard.store.get(key) or formula.env.initial.get(key)
        named = [measure(each, formula.values.zone) for each in self.flow.usage.constants.get(key, [])]
        if value is None or not (marks := {(k, Fraction(str(amount))) for k, amount in named if k != WORD}):
            return solution, needed
        now = solution.amount(value.amount)
        stays = terms.relate(value.amount, "=", terms.number(now))
        if stays in needed or not formula.solver.solve([*needed, negate(stays)]):
            return solution, needed
        nearest = sorted(sorted(marks, key=lambda mark: abs(mark[1] - now))[:MAX_CONSTANTS])
        for amount in (mark + offset * UNITS[kind] for offset in OFFSETS for kind, mark in nearest):
            pin = terms.relate(value.amount, "=", terms.number(amount))
            if better := solution if amount == now else formula.solver.solve([*needed, pin]):
                return better, [*needed, pin]
        return solution, needed

    def _play(
        self, formula: Formula, solution: Solution, path: list[SymbolicStep], last: SymbolicStep, query: Query
    ) -> Witness | None:
        try:
            player = Player(self.catalog, formula.env, solution, path)
            player.play(path[: next(index for index, step in enumerate(path) if step is last) + 1])
        except OverflowError:
            return None
        self.budget.left -= EVENT_COST * len(player.conversation.history)
        if not (way := self._moments_until(player.conversation.history, query)):
            return None
        result = play_test(self.catalog, player.test)
        if result.passed and (again := self._moments_until(result.events, query)):
            return Witness(again[-1], again[:-1], player.test, result)
        return Witness(way[-1], way[:-1], None, None)

    def _moments_until(self, events: list[Event], query: Query) -> list[Moment]:
        """The moments up to the last that meets the query."""
        way = [each for each in moments(events, self.catalog) if each.is_root]
        while way and not query.is_met(way[-1]):
            way.pop()
        return way


def _first_hit(path: Iterable[SymbolicStep], cases: Cases, solution: Solution) -> SymbolicStep:
    hit = {id(step) for step, term in cases if solution.holds(term)}
    return next(step for step in path if id(step) in hit)
