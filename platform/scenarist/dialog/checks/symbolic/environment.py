"""A scenario's inputs: the values that users, callers, endpoints and the clock can supply."""

import math
from datetime import date
from enum import IntEnum

from scenarist.dialog.actions.base import BaseAction
from scenarist.dialog.checks.rules import EXHAUSTED
from scenarist.dialog.checks.symbolic.lists import Lists
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, ZERO, Term, Terms, negate
from scenarist.dialog.checks.symbolic.usage import Usage, key_of, kind_of
from scenarist.dialog.checks.symbolic.values import (
    DATE,
    DAY,
    EMPTY,
    INSTANT,
    KINDS,
    NUMBER,
    TIME,
    WORD,
    Value,
    Values,
    measure,
    of_kind,
)
from scenarist.dialog.format.operators import is_empty
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import as_number

YEAR, CENTURY = 365 * DAY, 36525 * DAY


class Weight(IntEnum):
    """The weight of a soft constraint on examples. Of those in conflict, the lightest is dropped."""

    DETAIL = 1
    DETOUR = 2
    CONTEXT = 3
    CLOCK = 4
    UNASKED = 5
    UNTESTABLE = 6


class Assumption(IntEnum):
    """What a query assumes that callers and endpoints send."""

    ANYTHING = 0
    ORDINARY = 1
    """The kind of value that the scenario expects."""
    WHOLE = 2
    """That, and no fraction where the scenario names none."""


class Environment:
    def __init__(self, usage: Usage, multiplies: bool = False) -> None:
        self.root, self.scenarios, self.usage = usage.root, usage.scenarios, usage
        self.multiplies = multiplies
        """Whether to encode a product of two unknowns, on which z3 may spend its whole budget."""
        self.is_exact = True
        """False once such a product has been left unconstrained."""
        self.terms = terms = Terms()
        self.values = Values(terms, usage.catalog.root.zone)
        self.lists = Lists(self.values, lambda term: self.prefer(term, Weight.UNTESTABLE))
        self.preferences: dict[Term, Weight] = {}
        """Soft constraints, which keep examples simple."""
        self.ordinary, self.whole = terms.unknown(), terms.unknown()
        """The literals that `assuming` gives."""
        self.unasked = terms.unknown()
        """True if the user may give values before they are asked for."""
        self.prefer(negate(self.unasked), Weight.UNASKED)
        self.first_now, self.last_now = terms.unknown("Int"), terms.unknown("Int")
        terms.require(terms.all(terms.relate(self.first_now, ">=", ZERO), self.not_after_last(self.first_now)))
        self.prefer(terms.relate(self.first_now, "=", terms.number(DAY // 2)), Weight.DETAIL)
        self.prefer(terms.relate(self.first_now, "<", terms.number(DAY)), Weight.CONTEXT)
        self.prefer(terms.relate(self.first_now, "=", self.last_now), Weight.DETOUR)
        self.slots = {key_of(s, f"slots.{name}"): (s, name) for s in self.scenarios.values() for name in s.slots}
        compiled = usage.catalog.scenarios.values()
        self.collected = {key_of(each.scenario, f"slots.{name}") for each in compiled for name in each.collected}
        self.initial: dict[str, Value] = {}
        self.unread: set[Value] = set()
        """Unconstrained values that no step has read yet."""
        self.given: dict[str, Term] = {}
        """For each context key, whether the caller gives it."""

    def prefer(self, term: Term, weight: Weight) -> None:
        if term not in (TRUE, FALSE):
            self.preferences[term] = weight

    def assuming(self, assumption: Assumption) -> list[Term]:
        return [self.ordinary, self.whole][:assumption]

    def not_after_last(self, now: Term) -> Term:
        return self.terms.relate(now, "<=", self.last_now)

    def at_start(self, key: str) -> Value:
        if key not in self.initial:
            if key in self.slots:
                self.initial[key] = self.unfilled(key, -1)
                # A test's opening turn has no structured input.
                self.prefer(self.terms.relate(self.initial[key].offered, ">", ZERO), Weight.UNTESTABLE)
            elif key.startswith("context.") and key != EXHAUSTED:
                self.initial[key] = self._given_context(key)
            else:
                start = {"system.now": (INSTANT, self.first_now), "system.turns": (NUMBER, self.terms.number(1))}
                self.initial[key] = of_kind(*start[key]) if key in start else EMPTY
        return self.initial[key]

    def at_any_time(self, key: str) -> Value:
        if key in self.slots:
            return self.any_answer(key, -1, self.terms.unknown())
        if key == "system.now":
            return self.values.anything([INSTANT], TRUE)
        return EMPTY if key == EXHAUSTED else self.values.anything(KINDS if key.startswith("context.") else [NUMBER])

    def unfilled(self, key: str, position: int) -> Value:
        """An empty slot, with the value that it will get if the user gives one."""
        terms, slot = self.terms, self.slot(key)
        value = Value(EMPTY.kinds, self._amount(key))
        if key not in self.collected or slot.type.is_consent:
            return value
        offered = terms.unknown("Real")
        terms.require(terms.relate(offered, ">", terms.number(position)))
        return value._replace(offered=offered)

    def any_answer(self, key: str, position: int, present: Term = TRUE) -> Value:
        """Any value that the slot takes."""
        return self.filled(key, self.unfilled(key, position), present)

    def filled(self, key: str, value: Value, present: Term = TRUE) -> Value:
        return value._replace(kinds=of_kind(kind_of(self.slot(key)), value.amount, present).kinds)

    def slot(self, key: str) -> Slot:
        scenario, name = self.slots[key]
        return scenario.slots[name]

    def fits(self, key: str, amount: Term, earliest: Term | None, latest: Term) -> Term:
        """Whether the slot takes this amount, at a time between `earliest` and `latest`."""
        terms, slot = self.terms, self.slot(key)
        if kind_of(slot) == WORD:
            return self._fits_words(key, amount)
        (least, most), limits = slot.type.bounds, []
        for bound, sign, now in ((least, ">=", earliest), (most, "<=", latest)):
            if bound == "today":
                limits.append(terms.relate(amount, sign, terms.floor(now, DAY)) if now else TRUE)
            elif bound is not None:
                limits.append(terms.relate(amount, sign, self.values.constant(bound).amount))
        return terms.all(*limits)

    def from_outside(self, key: str, present: Term = FALSE) -> Value:
        """Any JSON. An ordinary one is of the kind that the scenario expects, and is there if `present` holds."""
        terms, values, known = self.terms, self.values, self.usage.constants[key]
        value, expected = values.anything(), self.usage.kinds[key] or {WORD}
        terms.require(terms.all(*(negate(value.kinds[kind]) for kind in KINDS if kind not in expected)), self.ordinary)
        terms.require(values.present(value), terms.all(self.ordinary, present))
        words = [each for each in known if measure(each, values.zone)[0] == WORD]
        if words and all(isinstance(each, bool) for each in words):
            terms.require(values.is_word(value.amount, (True, False)), terms.all(self.ordinary, value.kinds[WORD]))
        if expected - {WORD} and not any(isinstance(each, float) for each in known):
            is_whole = terms.relate(value.amount, "=", terms.unknown("Int"))
            terms.require(is_whole, terms.all(self.whole, negate(value.kinds[WORD])))
        if NUMBER in expected:
            self.prefer(terms.relate(value.amount, ">=", ZERO), Weight.DETAIL)
        if expected & {DATE, INSTANT}:
            self._prefer_within(CENTURY, value.amount, Weight.CLOCK)
        return value

    def stored_by(self, action: BaseAction, key: str) -> Value:
        """A context value that the action declares no source for. Only an endpoint's is assumed to be as expected."""
        return self.from_outside(key) if action.endpoint_called else self.values.anything()

    def _given_context(self, key: str) -> Value:
        terms, values, name = self.terms, self.values, key.removeprefix("context.")
        default = self.root.context.get(name)
        given = self.given[key] = terms.unknown()
        self.prefer(negate(given), Weight.CONTEXT)
        if key in self.usage.writers and name not in self.root.remember:
            terms.require(negate(given), self.ordinary)  # callers do not give a key that the scenario writes
        outside = self.from_outside(key, FALSE if is_empty(default) else TRUE)
        return values.choose([(given, outside)], values.constant(default))

    def _amount(self, key: str) -> Term:
        terms, slot = self.terms, self.slot(key)
        kind = kind_of(slot)
        if key not in self.usage.read:
            return terms.unknown("Real")
        if kind == DATE:
            self._prefer_within(CENTURY, amount := self.values.days(), Weight.CLOCK)
            self._prefer_within(YEAR, amount, Weight.DETAIL)
        elif kind == TIME:
            amount = terms.calculate(terms.number(60), "*", terms.unknown("Int"))
            terms.require(self.values.is_time_of_day(amount))
        else:
            amount = terms.unknown("Int" if slot.type.is_whole and kind == NUMBER else "Real")
            least, most = map(as_number, slot.type.bounds)
            if amount in terms.grains and least is not None and most is not None:
                terms.limit_to(amount, range(math.ceil(least), math.floor(most) + 1))
        if slot.many and self.usage.measures.get(key):
            self.lists.describe(key, slot, amount, self.usage)
        terms.require(self.fits(key, amount, None, self.last_now))
        # The range from today to a fixed day may be empty, which must not make the whole formula unsatisfiable.
        terms.require(self.fits(key, amount, self.first_now, self.last_now), self.unasked if slot.max else TRUE)
        return amount

    def _fits_words(self, key: str, amount: Term) -> Term:
        (scenario, _), slot = self.slots[key], self.slot(key)
        if slot.many or slot.values_from:
            return TRUE
        if slot.type.scale == "choice":
            return TRUE if (words := slot.type.words) is None else self.values.is_word(amount, words)
        texts = map(str, self.usage.constants[key])
        refused = [text for text in texts if slot.type.validate(text, scenario.language, date.min, {}) != text]
        return negate(self.values.is_word(amount, refused))

    def _prefer_within(self, seconds: int, amount: Term, weight: Weight) -> None:
        terms = self.terms
        is_after = terms.relate(amount, ">", terms.number(-seconds))
        self.prefer(terms.all(is_after, terms.relate(amount, "<", terms.number(seconds))), weight)
