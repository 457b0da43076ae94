"""Keeps a generated test's values clear of the limits that it is not about, so that moving one breaks only its own."""

import math
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from scenarist.dialog.checks.symbolic.environment import Environment
from scenarist.dialog.checks.symbolic.explorer import Wishes
from scenarist.dialog.checks.symbolic.formula import Formula
from scenarist.dialog.checks.symbolic.solver import Solution
from scenarist.dialog.checks.symbolic.terms import FALSE, Term
from scenarist.dialog.checks.symbolic.usage import key_of
from scenarist.dialog.checks.symbolic.values import DATE, NUMBER, WORD, measure
from scenarist.dialog.checks.thresholds import threshold_sides
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Scenario

TRIES = 5  # each is half as far from the limit, since a slot may refuse a value that is far
DAYS, MINUTES = 30, 120  # from a limit with no other beyond it


class Limit(NamedTuple):
    """The amounts on its two sides."""

    below: Fraction
    above: Fraction


class Margins:
    def __init__(self, scenario: Scenario) -> None:
        self.limits: dict[tuple[str, int], set[Limit]] = defaultdict(set)
        """By field and kind of value."""
        self.limited: dict[Path, list[tuple[str, int]]] = defaultdict(list)
        """The keys of `limits` that each rule has."""
        self._amounts = cache(self._find_amounts)
        sides = [each for each in threshold_sides(scenario) if each.comparison.value_of is None]
        for pair in zip(sides[::2], sides[1::2], strict=True):
            (kind, below), (_, above) = (measure(each.value, each.zone) for each in pair)
            field = pair[0].comparison.field
            if kind != WORD and below < above and not field.startswith("system."):
                self.limits[field, kind].add(Limit(Fraction(str(below)), Fraction(str(above))))
                self.limited[pair[0].rule].append((field, kind))

    def around(self, rule: Path | None, fixed: str | None = None) -> Wishes:
        """For a test of this rule, which may sit on the limits of the rules that it is listed with.

        `fixed` is a field whose value the test is about, so it cannot move.
        """
        return partial(self._wishes, rule and _list_of(rule), fixed)

    def _wishes(
        self, own: Path | None, fixed: str | None, formula: Formula, solution: Solution
    ) -> Iterator[list[Term]]:
        terms, seen = formula.terms, set()
        own_steps = (step for step in formula.path(solution) if step.place.caller is None)
        for attempt in (each for step in own_steps for each in step.attempts):
            keys = self.limited.get(attempt.path) if _list_of(attempt.path) != own else None
            for field, kind in keys if keys and solution.holds(attempt.tried) else ():
                value = attempt.scope.read(field)
                if field != fixed and value.amount not in seen and solution.holds(value.kinds[kind]):
                    seen.add(value.amount)
                    amounts = self._amounts(formula.env, field, kind, solution.amount(value.amount))
                    yield [terms.relate(value.amount, "=", each) for each in amounts]

    def _find_amounts(self, env: Environment, field: str, kind: int, now: Fraction) -> list[Term]:
        """Without those that a slot's bounds refuse: the solver would need a query for each, in every test."""
        key = key_of(env.root, field)
        amounts = map(env.terms.number, dict.fromkeys(_clear_of(self.limits[field, kind], now, kind)))
        return [each for each in amounts if key not in env.slots or env.fits(key, each, None, env.last_now) != FALSE]


def _list_of(rule: Path) -> Path:
    return rule[:2] if rule[0] == "nodes" else rule[:1]


def _clear_of(limits: set[Limit], now: Fraction, kind: int) -> Iterator[Fraction]:
    """Round amounts on the same side of every limit as `now`, the best first."""
    step = min(each.above - each.below for each in limits)
    least = max((each.above for each in limits if each.below < now), default=None)
    most = min((each.below for each in limits if each.below >= now), default=None)
    usual = step * (DAYS if kind == DATE else MINUTES)
    if least is not None and most is not None:
        ways = [(least, (most - least) / 2), (most, (least - most) / 2)]
    elif least is not None:
        ways = [(least, max(abs(least), 4 * step) if kind == NUMBER else usual)]
    else:
        assert most is not None
        ways = [(most, -(max(abs(most) / 2, step) if kind == NUMBER else usual))]
    for halvings in range(TRIES):
        for start, reach in ways:
            if (distance := abs(reach) / 2**halvings) >= step:
                grid = max(step, Fraction(10) ** math.floor(math.log10(distance / 2))) if kind == NUMBER else step
                yield round((start + reach / 2**halvings) / grid) * grid
