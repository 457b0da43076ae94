"""The lengths and totals of lists. A list is a word, and each of its measures is a function of that word's rank."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from scenarist.dialog.checks.symbolic.solver import Solution
from scenarist.dialog.checks.symbolic.terms import TRUE, ZERO, Term, common_grain
from scenarist.dialog.checks.symbolic.usage import Usage
from scenarist.dialog.checks.symbolic.values import NUMBER, WORD, Value, Values, of_kind
from scenarist.dialog.format.measures import Measure
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import MAX_QUANTITY, as_number
from scenarist.dialog.slot_types.items import as_items

COUNTED = 8
"""How many choices get a quantity of their own. With dozens, z3 cannot find an order that comes to a given sum."""
LONGEST_EXAMPLE = 200


class Lists:
    def __init__(self, values: Values, prefer: Callable[[Term], None]) -> None:
        self.values, self.terms, self._prefer = values, values.terms, prefer
        self._functions: dict[tuple[str, Measure], str] = {}
        self._quantities: dict[str, dict[Term, dict[str, Term]]] = {}
        """For each slot, and each list that the user may give it, how many there are of each choice."""
        self._measured: dict[str, list[tuple[Term, Measure, Term]]] = {}

    def measured(self, key: str, measure: Measure, listed: Value, slot: Slot | None) -> Value:
        terms, values, measure = self.terms, self.values, _canonical(measure, slot)
        amount, present = self._apply(key, measure, listed.amount), values.present(listed)
        works = TRUE
        if not measure.is_total:
            terms.require(terms.all(self._is_whole(amount), terms.relate(amount, ">=", terms.number(1))))
            terms.require(terms.relate(amount, "<=", terms.number(slot.max_items)) if slot else TRUE)
        elif slot and measure.root == "slots":  # the sum of the values themselves
            works = TRUE if slot.type.scale == "number" else values.guess("has a total", key, measure, listed.amount)
        elif slot and slot.values_from and _counts_pieces(measure):
            length = self.measured(key, measure._replace(is_total=False, detail=None), listed, slot).amount
            most = self._times(MAX_QUANTITY if slot.type.has_quantities else 1, length)
            terms.require(terms.all(self._is_whole(amount), self._within(amount, length, most)))
        elif slot is None or slot.values_from:
            works = values.guess("has a total", key, measure, listed.amount)  # an item may lack the field
            self._prefer(terms.all(works, terms.relate(amount, ">=", ZERO)))
        elif (weights := [_weight(each.data, measure) for each in slot.choices({})]) and None not in weights:
            terms.grains[amount] = common_grain(*(Fraction(str(each)) for each in weights))
        if slot:
            return of_kind(NUMBER, amount, terms.all(present, works))
        return values.choose([(present, of_kind(NUMBER, amount, works))], values.constant(0))

    def describe(self, key: str, slot: Slot, rank: Term, usage: Usage) -> None:
        """Ties a list's measures, and what it contains, to the quantities of the slot's own choices."""
        terms, one, named = self.terms, self.terms.number(1), usage.needles[key]
        measures = [each for measure in usage.measures[key] if (each := _canonical(measure, slot)).root == "choices"]
        choices = {each.value: each.data for each in slot.choices({})}
        if not choices or slot.values_from:
            return
        counted = _counted(choices, measures, named, min(usage.longest.get(key, 0) + 1, slot.max_items))
        quantities = self._quantities.setdefault(key, {})[rank] = {value: terms.unknown("Int") for value in counted}
        most, listed = terms.number(MAX_QUANTITY if slot.type.has_quantities else 1), of_kind(WORD, rank)
        facts, taken = [], []
        for value, quantity in quantities.items():
            is_in = terms.relate(quantity, ">=", one)
            facts += [terms.relate(quantity, ">=", ZERO), terms.relate(quantity, "<=", most)]
            if value in named:
                facts.append(terms.define("Bool", f"(= {is_in} {self.values.contains(listed, value)})"))
            taken.append(terms.pick(is_in, one, ZERO))
        others = [data for value, data in choices.items() if value not in quantities]
        other_items, other_pieces = self._others(len(others), most)
        length = self._sum([*taken, other_items])
        facts += [terms.relate(length, ">=", one), terms.relate(length, "<=", terms.number(slot.max_items))]
        for measure in measures:
            amount = length
            if measure.is_total:
                if any(_weight(data, measure) is None for data in choices.values()):
                    continue
                shares = [self._times(_weight(choices[value], measure), each) for value, each in quantities.items()]
                amount = self._sum([*shares, self._share_of(others, measure, other_pieces)])
            facts.append(terms.relate(self._apply(key, measure, rank), "=", amount))
        terms.require(terms.all(*facts))
        self._prefer(terms.relate(other_items, "=", ZERO))
        self._prefer(terms.relate(self._sum([*quantities.values()]), "<=", terms.number(slot.max_items)))

    def _others(self, count: int, most: Term) -> tuple[Term, Term]:
        """How many of the choices that have no quantity of their own are in the list, and how many pieces of them."""
        if not count:
            return ZERO, ZERO
        terms, items, pieces = self.terms, self.terms.unknown("Int"), self.terms.unknown("Int")
        terms.require(
            terms.all(
                self._within(items, ZERO, terms.number(count)),
                self._within(pieces, items, terms.calculate(most, "*", items)),
            )
        )
        return items, pieces

    def _share_of(self, others: list[Any], measure: Measure, pieces: Term) -> Term:
        """What they add to a total: anything from all being the cheapest to all being the dearest."""
        if not others:
            return ZERO
        weights, share = [_weight(data, measure) or 0 for data in others], self.terms.unknown("Real")
        self.terms.require(self._within(share, self._times(min(weights), pieces), self._times(max(weights), pieces)))
        return share

    def example(self, key: str, slot: Slot, rank: Term, solution: Solution) -> list[Any] | None:
        """None if the solution gives the list no quantities."""
        for each, quantities in self._quantities.get(key, {}).items():
            if solution.amount(each) == solution.amount(rank):
                counts = {value: int(solution.amount(quantity)) for value, quantity in quantities.items()}
                return as_items({value: n for value, n in counts.items() if n > 0}, slot.type.has_quantities)
        return None

    def wanted(self, key: str, rank: Term, solution: Solution) -> Iterator[tuple[Measure, int | float]]:
        """The measures that the solution gives the list."""
        for each, measure, term in self._measured.get(key, ()):
            if solution.amount(each) == solution.amount(rank):
                amount = solution.amount(term)
                yield measure, int(amount) if amount.denominator == 1 else float(amount)

    def _apply(self, key: str, measure: Measure, rank: Term) -> Term:
        if (key, measure) not in self._functions:
            self._functions[key, measure] = self.terms.function()
        term = self.terms.define("Real", f"({self._functions[key, measure]} {rank})")
        if (rank, measure, term) not in self._measured.setdefault(key, []):
            self._measured[key].append((rank, measure, term))
        return term

    def _is_whole(self, amount: Term) -> Term:
        return self.terms.relate(amount, "=", self.terms.floor(amount))

    def _within(self, amount: Term, least: Term, most: Term) -> Term:
        return self.terms.all(self.terms.relate(amount, ">=", least), self.terms.relate(amount, "<=", most))

    def _times(self, weight: int | float | None, quantity: Term) -> Term:
        return self.terms.calculate(self.terms.number(weight or 0), "*", quantity)

    def _sum(self, amounts: list[Term]) -> Term:
        return self.terms.define("Real", f"(+ {ZERO} {' '.join(amounts)})")


def quantities_for(wanted: dict[Measure, int | float]) -> list[int]:
    """Of each item of a list of live choices. The last takes what the total quantity has beyond the length."""
    length = next((int(amount) for each, amount in wanted.items() if not each.is_total), 1)
    counts = (int(amount) for each, amount in wanted.items() if _counts_pieces(each))
    return [*[1] * (length - 1), next(counts, length) - length + 1]


def with_measures(items: list[Any], wanted: dict[Measure, int | float]) -> list[Any]:
    """A list for the context, made of these items, that has the length and the totals."""
    length = next((int(amount) for each, amount in wanted.items() if not each.is_total), 1)
    listed = [items[at % len(items)] for at in range(min(length, LONGEST_EXAMPLE))]
    for measure, total in ((each, total) for each, total in wanted.items() if each.is_total):
        shares = [total, *[0] * len(listed)]
        for at, item in enumerate(listed):
            fields = item if isinstance(item, dict) else {"value": item}
            listed[at] = fields | {measure.detail: shares[at]} if measure.detail else shares[at]
    return listed


def _canonical(measure: Measure, slot: Slot | None) -> Measure:
    """`slots.x` and `choices.x` measure the same, except that the total of plain values adds up those values."""
    is_same = slot and (not measure.is_total or slot.type.has_quantities)
    return measure._replace(root="choices") if is_same else measure


def _counts_pieces(measure: Measure) -> bool:
    return measure.is_total and measure.root == "choices" and measure.detail in (None, "quantity")


def _weight(data: Any, measure: Measure) -> int | float | None:
    return 1 if measure.detail in (None, "quantity") else as_number(data.get(measure.detail))


def _counted(choices: dict[str, Any], measures: list[Measure], named: list[Any], least: int) -> list[str]:
    """Those that rules name, and others that are spread from the cheapest to the dearest."""
    ordered = sorted(choices, key=lambda value: [_weight(choices[value], each) or 0 for each in measures])
    count = min(max(COUNTED, least), len(ordered))
    spread = {ordered[index * (len(ordered) - 1) // max(count - 1, 1)] for index in range(count)}
    return [value for value in choices if value in spread or value in named]
