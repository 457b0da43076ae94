"""Formulas as SMT-LIB text. Z3 parses text many times faster than its Python objects can be built."""

import math
import operator
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from typing import Any, Literal

Term = str
"""A constant, the name of a definition, or the negation of one."""

TRUE, FALSE, ZERO = "true", "false", "0.0"
MAX_BITS = 2048  # of a worked-out constant; squaring one again and again doubles its digits each time
MAX_OPTIONS = 101
OPERATIONS: dict[str, Callable[[Fraction, Fraction], Any]] = {
    "=": operator.eq, "<": operator.lt, "<=": operator.le,
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
}  # fmt: skip


def negate(term: Term) -> Term:
    if term in (TRUE, FALSE):
        return FALSE if term == TRUE else TRUE
    return term[5:-1] if term.startswith("(not ") else f"(not {term})"


def common_grain(*numbers: Fraction) -> Fraction:
    """The largest number of which all are multiples."""
    return Fraction(math.gcd(*(each.numerator for each in numbers)), math.lcm(*(each.denominator for each in numbers)))


def _is_small(exact: Fraction) -> bool:
    return max(exact.numerator.bit_length(), exact.denominator.bit_length()) <= MAX_BITS


class Terms:
    """Names each distinct term once, and folds constants."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.constants: dict[Term, Fraction] = {}
        self._names: dict[str, Term] = {}
        self.signatures: dict[str, str] = {}
        self.definitions: dict[str, str] = {}
        self.picks: dict[str, tuple[Term, Term]] = {}
        self.grains: dict[Term, Fraction] = {}
        """What a number is known to be a multiple of. Rounding it to that is left out, since z3 finds rounding hard."""
        self.options: dict[Term, frozenset[Fraction]] = {}
        """All the values of a number that has few. A product with it can be split into linear cases."""
        self.hints: dict[str, str] = {}
        """For a comparison, a formula that is true anyway, and that shortens the search."""
        self._plain: set[Term] = set()
        self.requirements: list[tuple[Term, str]] = []
        """What is required, and the formula that says so."""
        self.work = 0
        """How many terms have been asked for, whether or not they were new."""
        self.number(0)

    @property
    def size(self) -> int:
        return self.work + len(self.lines)

    def unknown(self, sort: Literal["Bool", "Real", "Int"] = "Bool") -> Term:
        name = self._declare(f"() {sort}")
        if sort == "Int":
            self.grains[name := self.define("Real", f"(to_real {name})")] = Fraction(1)
            self._plain.add(name)
        return name

    def predicate(self) -> str:
        return self._declare("(Real) Bool")

    def function(self) -> str:
        return self._declare("(Real) Real")

    def define(self, sort: str, body: str) -> Term:
        if (name := self._names.get(body)) is None:
            name = self._names[body] = self._declare(f"() {sort}")
            self.definitions[name] = body
            self.lines.append(f"(assert (= {name} {body}))")
        return name

    def require(self, term: Term, when: Term = TRUE) -> None:
        if term != TRUE and when != FALSE:
            self.requirements.append((term, formula := f"(=> {when} {term})"))
            self.lines.append(f"(assert {formula})")

    def all(self, *terms: Term) -> Term:
        return self._join("and", terms, TRUE, FALSE)

    def any(self, *terms: Term) -> Term:
        return self._join("or", terms, FALSE, TRUE)

    def either(self, test: Term, then: Term, otherwise: Term) -> Term:
        """If-then-else on booleans."""
        if then == otherwise:
            return then
        return self.any(self.all(test, then), self.all(negate(test), otherwise))

    def pick(self, test: Term, then: Term, otherwise: Term) -> Term:
        """If-then-else on numbers."""
        if test == TRUE or then == otherwise:
            return then
        if test == FALSE:
            return otherwise
        name = self.define("Real", f"(ite {test} {then} {otherwise})")
        self.picks[name] = (then, otherwise)
        if self._plain >= {then, otherwise}:
            self._plain.add(name)
        if then in self.grains and otherwise in self.grains:
            self.grains[name] = common_grain(self.grains[then], self.grains[otherwise])
        if then in self.options and otherwise in self.options:
            self.limit_to(name, self.options[then] | self.options[otherwise])
        return name

    def number(self, value: int | float | Fraction) -> Term:
        exact = Fraction(str(value)) if isinstance(value, float) else Fraction(value)
        size = f"{abs(exact.numerator)}.0"
        size = size if exact.denominator == 1 else f"(/ {size} {exact.denominator}.0)"
        term = f"(- {size})" if exact < 0 else size
        if term not in self.constants:
            self.constants[term], self.grains[term], self.options[term] = exact, abs(exact), frozenset([exact])
            self._plain.add(term)
        return term

    def limit_to(self, term: Term, options: Collection[Fraction | int]) -> None:
        """Notes what is already required: that it is one of these."""
        if 0 < len(options) <= MAX_OPTIONS:
            self.options[term] = frozenset(map(Fraction, options))

    def relate(self, left: Term, sign: str, right: Term) -> Term:
        if sign.startswith(">"):
            left, sign, right = right, sign.replace(">", "<"), left
        if left == right:
            return FALSE if sign == "<" else TRUE
        if left in self.constants and right in self.constants:
            return TRUE if OPERATIONS[sign](self.constants[left], self.constants[right]) else FALSE
        if sign == "<":
            return negate(self.relate(right, "<=", left))
        name = self.define("Bool", f"({sign} {left} {right})")
        if name not in self.hints and (hint := self._hint(name, left, sign, right)):
            self.hints[name] = hint
            self.lines.append(f"(assert {hint})")
        return name

    def calculate(self, left: Term, sign: str, right: Term) -> Term:
        if sign == "/" and right == ZERO:
            return ZERO  # the expression fails, so its value is never used
        if left in self.constants and right in self.constants:
            exact = OPERATIONS[sign](self.constants[left], self.constants[right])
            return self.number(exact) if _is_small(exact) else self.unknown("Real")
        name = self.define("Real", f"({sign} {left} {right})")
        if left in self.grains and right in self.grains and (sign != "/" or right in self.constants):
            grains = self.grains[left], self.grains[right]
            if _is_small(grain := common_grain(*grains) if sign in "+-" else OPERATIONS[sign](*grains)):
                self.grains[name] = grain
        return name

    def linear(self, left: Term, sign: str, right: Term) -> Term | None:
        """As `calculate`, but None if that would take a product of two unknowns."""
        if sign in "+-" or right in self.constants or (sign == "*" and left in self.constants):
            return self.calculate(left, sign, right)
        if sign == "*" and left in self.options and right not in self.options:
            left, right = right, left
        if right not in self.options:
            return None
        *others, last = map(self.number, sorted(self.options[right]))
        result = self.calculate(left, sign, last)
        for each in others:
            result = self.pick(self.relate(right, "=", each), self.calculate(left, sign, each), result)
        return result

    def is_multiple(self, term: Term, step: int | Fraction) -> bool:
        return term in self.grains and not self.grains[term] % step

    def floor(self, term: Term, step: int | Fraction = 1) -> Term:
        """Rounds down to a multiple of `step`."""
        if term in self.constants:
            return self.number(math.floor(self.constants[term] / step) * step)
        if self.is_multiple(term, step):
            return term
        size = self.number(step)
        self.grains[name := self.define("Real", f"(* {size} (to_real (to_int (/ {term} {size}))))")] = Fraction(step)
        return name

    def _hint(self, name: Term, left: Term, sign: str, right: Term) -> str | None:
        """Numbers that differ do so by their grain at least. Without this z3 may try fractions without end."""
        if left not in self.grains or right not in self.grains or self._plain >= {left, right}:
            return None
        grain = self.number(common_grain(self.grains[left], self.grains[right]))
        below = f" (<= (+ {left} {grain}) {right})" if sign == "=" else ""
        return f"(or {name} (>= {left} (+ {right} {grain})){below})"

    def _declare(self, signature: str) -> str:
        name = f"t{len(self.signatures)}"
        self.signatures[name] = signature
        self.lines.append(f"(declare-fun {name} {signature})")
        return name

    def _join(self, word: str, terms: Iterable[Term], neutral: Term, settling: Term) -> Term:
        self.work += 1
        kept = dict.fromkeys(terms)
        kept.pop(neutral, None)
        if settling in kept:
            return settling
        if len(kept) < 2:
            return next(iter(kept), neutral)
        if any(f"(not {term})" in kept for term in kept):
            return settling
        return self.define("Bool", f"({word} {' '.join(kept)})")
