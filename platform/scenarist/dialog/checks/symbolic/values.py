"""Symbolic values, and `format.operators` for them."""

import json
from bisect import bisect
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, tzinfo
from fractions import Fraction
from typing import Any, NamedTuple

from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, ZERO, Term, Terms, negate
from scenarist.dialog.checks.testing import DEFAULT_NOW
from scenarist.dialog.format.conditions import Operator
from scenarist.dialog.format.operators import compare, is_empty
from scenarist.dialog.format.values import as_moment, as_number

KINDS = NUMBER, DATE, TIME, INSTANT, WORD = range(5)
DAY = 86400
UNITS = {NUMBER: 1, DATE: DAY, TIME: 60, INSTANT: 60}
"""The step between neighbouring amounts in an example."""
EPOCH = datetime.combine(date.fromisoformat(DEFAULT_NOW[:10]), time())
SIGNS = {"equals": "=", "greater_than": ">", "less_than": "<", "at_least": ">=", "at_most": "<="}
NEVER = "1000000000.0"


class Value(NamedTuple):
    kinds: tuple[Term, ...]
    """Whether it is of each kind. At most one holds, and none if it is empty."""
    amount: Term = ZERO
    """A number; seconds of local time since `EPOCH` or midnight; or a word's rank among all words."""
    offered: Term = NEVER
    """For a slot, the position from which the user has given it unasked."""


EMPTY = Value((FALSE,) * len(KINDS))


def of_kind(kind: int, amount: Term, present: Term = TRUE) -> Value:
    return Value(tuple(present if each == kind else FALSE for each in KINDS), amount)


class Values:
    def __init__(self, terms: Terms, zone: tzinfo) -> None:
        self.terms, self.zone = terms, zone
        self.words: dict[Term, Any] = {}
        """Text, true and false, lists and objects, by their rank. Any other rank is some other text."""
        self.needles: dict[Any, str] = {}
        """For each value that `contains` looks for, whether the word of a rank contains it."""
        self._order: list[str] = []
        self._ranks: dict[str, Fraction] = {}
        self._guesses: dict[object, Term] = {}
        terms.number(Fraction(NEVER))

    def constant(self, raw: Any, textual: bool = False) -> Value:
        if is_empty(raw):
            return EMPTY
        if textual:
            return of_kind(WORD, self.word(str(raw)))
        kind, amount = measure(raw, self.zone)
        return of_kind(kind, self.word(raw) if kind == WORD else self.terms.number(amount))

    def word(self, raw: Any) -> Term:
        """Ranks keep alphabetical order, for rules that compare postal codes."""
        key = raw if isinstance(raw, str) else "\0" + json.dumps(raw, sort_keys=True)
        if key not in self._ranks:
            index = bisect(self._order, key)
            below = self._ranks[self._order[index - 1]] if index else None
            above = self._ranks[self._order[index]] if index < len(self._order) else None
            self._ranks[key] = _between(below, above)
            self._order.insert(index, key)
            self.words[rank := self.terms.number(self._ranks[key])] = raw
            for needle in self.needles:
                self._state_containment(rank, needle)
        return self.terms.number(self._ranks[key])

    def present(self, value: Value) -> Term:
        return self.terms.any(*value.kinds)

    def choose(self, cases: Sequence[tuple[Term, Value]], otherwise: Value) -> Value:
        """The value of the first case that holds."""
        terms = self.terms
        for test, value in reversed(cases):
            otherwise = Value(
                tuple(terms.either(test, *pair) for pair in zip(value.kinds, otherwise.kinds, strict=True)),
                terms.pick(test, value.amount, otherwise.amount),
                terms.pick(test, value.offered, otherwise.offered),
            )
        return otherwise

    def anything(self, kinds: Sequence[int] = KINDS, present: Term | None = None) -> Value:
        terms, found = self.terms, [FALSE] * len(KINDS)
        rest = present or terms.unknown()
        for kind in kinds:
            chosen = TRUE if kind == kinds[-1] else terms.unknown()
            found[kind], rest = terms.all(rest, chosen), terms.all(rest, negate(chosen))
        amount = terms.unknown("Real")
        if found[DATE] != FALSE:
            terms.require(terms.relate(amount, "=", self.days()), found[DATE])
        if found[TIME] != FALSE:
            terms.require(self.is_time_of_day(amount), found[TIME])
        return Value(tuple(found), amount)

    def days(self) -> Term:
        return self.terms.calculate(self.terms.number(DAY), "*", self.terms.unknown("Int"))

    def guess(self, *question: object) -> Term:
        """An unconstrained boolean for a test that is not encoded. The same test always gets the same one."""
        if question not in self._guesses:
            self._guesses[question] = self.terms.unknown()
        return self._guesses[question]

    def compare(self, operator: Operator, left: Value, right: Value, textual: bool = False) -> Term:
        terms = self.terms
        both = terms.all(self.present(left), self.present(right))
        if both == FALSE:
            return FALSE
        if operator == "not_equals":
            return terms.all(both, negate(self.compare("equals", left, right, textual)))
        if operator == "in":
            return terms.all(both, self._is_listed(left, right, textual))
        if operator == "contains":
            return terms.all(both, self.guess(operator, left, right))
        sign, cases = SIGNS[operator], []
        for one in KINDS:
            for other in KINDS:
                if FALSE in (left.kinds[one], right.kinds[other]):
                    continue
                if one == other and (one != WORD or textual or sign == "="):
                    result = terms.relate(left.amount, sign, right.amount)
                elif {one, other} in ({INSTANT, DATE}, {INSTANT, TIME}):
                    first, second = self._narrow(left, one, other), self._narrow(right, other, one)
                    result = terms.relate(first, sign, second)
                else:
                    result = self.guess(operator, left, right) if textual else FALSE
                cases.append(terms.all(left.kinds[one], right.kinds[other], result))
        return terms.any(*cases)

    def is_one_of(self, value: Value, constants: Iterable[Any], textual: bool = False) -> Term:
        others = (self.constant(each, textual) for each in constants)
        return self.terms.any(*(self.compare("equals", value, other, textual) for other in others))

    def is_word(self, amount: Term, words: Iterable[Any]) -> Term:
        """Whether the amount stands for one of these words."""
        return self.terms.any(*(self.terms.relate(amount, "=", self.word(each)) for each in words))

    def is_time_of_day(self, amount: Term) -> Term:
        terms = self.terms
        return terms.all(terms.relate(amount, ">=", ZERO), terms.relate(amount, "<", terms.number(DAY)))

    def contains(self, left: Value, needle: Any) -> Term:
        terms = self.terms
        if needle not in self.needles:
            self.needles[needle] = terms.predicate()
            for rank in self.words:
                self._state_containment(rank, needle)
        in_word = terms.all(left.kinds[WORD], terms.define("Bool", f"({self.needles[needle]} {left.amount})"))
        in_digits = terms.all(terms.any(*left.kinds[:WORD]), self.guess("contains", left, needle))
        return terms.any(in_word, in_digits)

    def _state_containment(self, rank: Term, needle: Any) -> None:
        has = f"({self.needles[needle]} {rank})"
        self.terms.require(has if compare("contains", self.words[rank], needle, self.zone) else f"(not {has})")

    def _is_listed(self, left: Value, right: Value, textual: bool) -> Term:
        terms, result = self.terms, self.guess("in", left, right)
        for rank, listed in list(self.words.items()):
            if isinstance(listed, list):
                found = self.is_one_of(left, listed, textual)
                result = terms.either(terms.relate(right.amount, "=", rank), found, result)
        return terms.all(right.kinds[WORD], result)

    def _narrow(self, value: Value, kind: int, like: int) -> Term:
        if kind != INSTANT:
            return value.amount
        midnight = self.terms.floor(value.amount, DAY)
        return midnight if like == DATE else self.terms.calculate(value.amount, "-", midnight)


def measure(raw: Any, zone: tzinfo) -> tuple[int, int | float]:
    """A known value's kind and, unless it is a word, its amount."""
    if (number := as_number(raw)) is not None:
        return NUMBER, number
    match as_moment(raw, zone):
        case datetime() as instant:
            return INSTANT, (instant.replace(tzinfo=None) - EPOCH).total_seconds()
        case date() as day:
            return DATE, (day - EPOCH.date()).days * DAY
        case time() as clock:
            return TIME, clock.hour * 3600 + clock.minute * 60 + clock.second
    return WORD, 0


def _between(below: Fraction | None, above: Fraction | None) -> Fraction:
    if below is None:
        return Fraction(1) if above is None else above - 2
    return below + 2 if above is None else (below + above) / 2
