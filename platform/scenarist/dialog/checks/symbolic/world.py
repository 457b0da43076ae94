"""What comes from outside a scenario: the values that users, callers, endpoints and the clock can bring."""

from datetime import date
from enum import IntEnum

from scenarist.dialog.checks.rules import EXHAUSTED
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

CENTURY = 36525 * DAY


class Oddness(IntEnum):
    """How much it would puzzle an author to find this in an example."""

    DETAIL = 1
    DETOUR = 2
    CONTEXT = 3
    CLOCK = 4
    UNASKED = 5
    UNTESTABLE = 6


class Outsiders(IntEnum):
    """What a question assumes that callers and endpoints send."""

    ANYTHING = 0
    ORDINARY = 1
    """The kind of value that the scenario expects."""
    WHOLE = 2
    """That, and no fraction where the scenario names none."""


class World:
    def __init__(self, usage: Usage, multiplies: bool = False) -> None:
        self.root, self.scenarios, self.usage = usage.root, usage.scenarios, usage
        self.multiplies = multiplies
        """Whether to follow a product of two unknowns, on which z3 may spend its whole budget."""
        self.is_exact = True
        """False once such a product has been passed over."""
        self.terms = terms = Terms()
        self.values = Values(terms, usage.catalog.root.zone)
        self.wishes: dict[Term, Oddness] = {}
        """What an example should be like, where it can."""
        self.ordinary, self.whole = terms.unknown(), terms.unknown()
        """See `Outsiders`."""
        self.unasked = terms.unknown()
        """That the user gives values before they are asked for."""
        self.wish(negate(self.unasked), Oddness.UNASKED)
        self.first_now, self.last_now = terms.unknown("Int"), terms.unknown("Int")
        terms.require(terms.all(terms.relate(self.first_now, ">=", ZERO), self.not_after_last(self.first_now)))
        self.wish(terms.relate(self.first_now, "=", terms.number(DAY // 2)), Oddness.DETAIL)
        self.wish(terms.relate(self.first_now, "<", terms.number(DAY)), Oddness.CONTEXT)
        self.wish(terms.relate(self.first_now, "=", self.last_now), Oddness.DETOUR)
        self.slots = {key_of(s, f"slots.{name}"): (s, name) for s in self.scenarios.values() for name in s.slots}
        compiled = usage.catalog.scenarios.values()
        self.collected = {key_of(each.scenario, f"slots.{name}") for each in compiled for name in each.collected}
        self.initial: dict[str, Value] = {}
        self.unread: set[Value] = set()
        """Values that may be anything, since no step has looked at them."""
        self.given: dict[str, Term] = {}
        """For each context key, whether the caller gives it."""

    def wish(self, term: Term, oddness: Oddness) -> None:
        if term not in (TRUE, FALSE):
            self.wishes[term] = oddness

    def assuming(self, outsiders: Outsiders) -> list[Term]:
        return [self.ordinary, self.whole][:outsiders]

    def not_after_last(self, now: Term) -> Term:
        return self.terms.relate(now, "<=", self.last_now)

    def at_start(self, key: str) -> Value:
        if key not in self.initial:
            if key in self.slots:
                self.initial[key] = self.unfilled(key, -1)
                # A test's opening turn has no structured input.
                self.wish(self.terms.relate(self.initial[key].offered, ">", ZERO), Oddness.UNTESTABLE)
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
            is_flag = terms.any(*(terms.relate(value.amount, "=", values.word(each)) for each in (True, False)))
            terms.require(is_flag, terms.all(self.ordinary, value.kinds[WORD]))
        if expected - {WORD} and not any(isinstance(each, float) for each in known):
            terms.require(
                terms.relate(value.amount, "=", terms.unknown("Int")), terms.all(self.whole, negate(value.kinds[WORD]))
            )
        if NUMBER in expected:
            self.wish(terms.relate(value.amount, ">=", ZERO), Oddness.DETAIL)
        if expected & {DATE, INSTANT}:
            self._wish_this_era(value.amount)
        return value

    def _given_context(self, key: str) -> Value:
        terms, values, name = self.terms, self.values, key.removeprefix("context.")
        default = self.root.context.get(name)
        given = self.given[key] = terms.unknown()
        self.wish(negate(given), Oddness.CONTEXT)
        if key in self.usage.writers and name not in self.root.remember:
            terms.require(negate(given), self.ordinary)  # it is the scenario's own note
        outside = self.from_outside(key, FALSE if is_empty(default) else TRUE)
        return values.choose([(given, outside)], values.constant(default))

    def _amount(self, key: str) -> Term:
        terms, slot = self.terms, self.slot(key)
        kind = kind_of(slot)
        if key not in self.usage.read:
            return terms.unknown("Real")
        if kind == DATE:
            self._wish_this_era(amount := self.values.days())
        elif kind == TIME:
            amount = terms.calculate(terms.number(60), "*", terms.unknown("Int"))
            terms.require(terms.all(terms.relate(amount, ">=", ZERO), terms.relate(amount, "<", terms.number(DAY))))
        else:
            amount = terms.unknown("Int" if slot.type.is_whole else "Real")
        terms.require(self.fits(key, amount, None, self.last_now))
        # From today until a fixed day may be no day at all, and that must not make everything impossible.
        terms.require(self.fits(key, amount, self.first_now, self.last_now), self.unasked if slot.max else TRUE)
        return amount

    def _fits_words(self, key: str, amount: Term) -> Term:
        terms, (scenario, _), slot = self.terms, self.slots[key], self.slot(key)

        def is_word(text: str) -> Term:
            return terms.relate(amount, "=", self.values.word(text))

        if slot.type.scale == "choice":
            return TRUE if (words := slot.type.words) is None else terms.any(*map(is_word, words))
        texts = map(str, self.usage.constants[key])
        refused = [text for text in texts if slot.type.validate(text, scenario.language, date.min, {}) != text]
        return negate(terms.any(*map(is_word, refused)))

    def _wish_this_era(self, amount: Term) -> None:
        terms = self.terms
        near = terms.all(
            terms.relate(amount, ">", terms.number(-CENTURY)), terms.relate(amount, "<", terms.number(CENTURY))
        )
        self.wish(near, Oddness.CLOCK)
