"""The values on each side of the limits that rules draw."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from scenarist.dialog.checks.moments import Moment
from scenarist.dialog.checks.rules import all_rules
from scenarist.dialog.checks.symbolic.formula import Cases, Formula
from scenarist.dialog.checks.symbolic.scope import SymbolicScope
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term
from scenarist.dialog.checks.symbolic.values import EMPTY, UNITS
from scenarist.dialog.format.conditions import All, Comparison, Condition, Not, Operator, comparisons, parts
from scenarist.dialog.format.operators import ORDERINGS, compare, is_textual
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import as_moment, as_number
from scenarist.dialog.runtime.events import RoutingStep
from scenarist.dialog.runtime.rules import Check

NEAR = 0.1  # of a limit, within which a value stands in for one that cannot be had


@dataclass(frozen=True)
class Side:
    rule: Path
    check: Check
    zone: ZoneInfo
    comparison: Comparison
    value: Any
    """The last value on one side. For a comparison with another field, how many steps it is from that field's."""
    is_above: bool
    until: float | None = None
    """If set, any number from `value` to this will do."""

    def widened(self) -> "Side | None":
        """For a number that is worked out, and may never be `value`: no order need come to exactly 24.99."""
        comparison, number = self.comparison, as_number(self.value)
        if number is None or comparison.value_of or self.check.scenario.slot_of(comparison.field):
            return None
        reach = max(abs(number) * NEAR, 1)
        return replace(self, until=number + reach if self.is_above else number - reach)

    @property
    def bounds(self) -> list[tuple[Operator, Any]]:
        if self.until is None:
            return [("equals", self.value)]
        least, most = sorted((self.value, self.until))
        return [("at_least", least), ("at_most", most)]

    def is_at(self, moment: Moment) -> bool:
        """Whether the real engine had this value where the rule stands."""
        came_to_rules = ("nodes", moment.node) == self.rule[:2] and moment.event.route.step >= RoutingStep.RULE
        if not (came_to_rules or self._was_tried(moment)):
            return False
        value = moment.values.get(self.comparison.field)
        if (other := self.comparison.value_of) is None:
            return all(compare(operator, value, bound, self.zone) for operator, bound in self.bounds)
        operator: Operator = "equals" if self.value == 0 else "greater_than" if self.value > 0 else "less_than"
        return compare(operator, value, moment.values.get(other), self.zone)

    def decides(self, moment: Moment) -> bool:
        """Whether the rule was tried, and would have come out differently across the threshold."""

        def holds(part: Condition, forced: bool) -> bool:
            if isinstance(part, Comparison):
                return forced if part is self.comparison else moment.satisfies(self.check, part)
            results = (holds(each, forced) for each in parts(part))
            return all(results) if isinstance(part, All) else any(results) != isinstance(part, Not)

        return self._was_tried(moment) and holds(self.check.condition, True) != holds(self.check.condition, False)

    def cases(self, deciding: bool, formula: Formula) -> Cases:
        found = []
        for step, attempt in formula.attempts[self.rule]:
            guards = attempt.scope.deciding(self.check.condition, lambda _: True) if deciding else ()
            decides = next((term for comparison, term in guards if comparison is self.comparison), TRUE)
            reached = attempt.tried if deciding else attempt.stage
            found.append((step, formula.terms.all(reached, decides, self._has_value(attempt.scope))))
        return [(step, term) for step, term in found if term != FALSE]

    def _has_value(self, scope: SymbolicScope) -> Term:
        values, value = scope.values, scope.read(self.comparison.field)
        if self.comparison.value_of is None:
            return scope.terms.all(*(values.compare(how, value, values.constant(bound)) for how, bound in self.bounds))
        other = scope.read_loosely(self.comparison.value_of)
        offsets = [(other.kinds[kind], values.constant(unit * self.value)) for kind, unit in UNITS.items()]
        moved = scope.terms.calculate(other.amount, "+", values.choose(offsets, EMPTY).amount)
        return values.compare("equals", value, other._replace(amount=moved))

    def _was_tried(self, moment: Moment) -> bool:
        is_global = self.rule[0] == "global_transitions"
        tried = [(each.is_global, each.rule) for each in moment.event.route.tried]
        return (is_global or moment.node == self.rule[1]) and (is_global, self.rule[-1]) in tried


def threshold_sides(scenario: Scenario) -> Iterator[Side]:
    for path, transition in all_rules(scenario):
        if transition is None:
            continue
        side = partial(Side, path, Check(transition.condition, scenario), ZoneInfo(scenario.zone_name))
        for comparison in comparisons(transition.condition):
            slot = scenario.slot_of(comparison.field)
            if comparison.operator in ORDERINGS and not is_textual(slot):
                # "> 5" and "≤ 5" part between 5 and what follows; "≥ 5" and "< 5" between 5 and what precedes.
                steps = (0, 1) if comparison.operator in ("greater_than", "at_most") else (-1, 0)
                limit = as_number(comparison.value)
                if comparison.value_of:
                    values: Iterable[Any] = steps
                elif slot and slot.type.is_whole and limit is not None and limit % 1:
                    values = (math.floor(limit), math.ceil(limit))
                else:
                    values = (_beside(comparison.value, step, slot, scenario) for step in steps)
                yield from (side(comparison, *each) for each in zip(values, (False, True), strict=True))


def _beside(limit: Any, step: int, slot: Slot | None, scenario: Scenario) -> Any:
    if (number := as_number(limit)) is not None:
        exact = Decimal(str(number))
        places = max(slot.type.decimals(scenario.language) if slot else 0, -int(exact.normalize().as_tuple().exponent))
        beside = exact + step * Decimal(1).scaleb(-places)
        return float(beside) if beside % 1 else int(beside)
    match as_moment(limit, ZoneInfo(scenario.zone_name)):
        case datetime() as instant:
            return (instant + timedelta(minutes=step * (1 < instant.year < 9999))).isoformat(timespec="seconds")
        case date() as day:
            return date.fromordinal(min(max(day.toordinal() + step, 1), date.max.toordinal())).isoformat()
        case time() as clock:
            return f"{datetime.combine(date(2000, 1, 2), clock) + timedelta(minutes=step):%H:%M}"
    return limit
