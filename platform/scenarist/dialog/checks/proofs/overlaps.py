"""Two rules between which only their order decides."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice

from scenarist.dialog.checks.moments import Moment
from scenarist.dialog.checks.proofs.findings import Proof
from scenarist.dialog.checks.rules import all_rules, fields_in_order, rule_title
from scenarist.dialog.checks.symbolic.explorer import Query, Witness
from scenarist.dialog.checks.symbolic.formula import Cases, Formula
from scenarist.dialog.checks.symbolic.terms import FALSE, negate
from scenarist.dialog.format.conditions import All, Comparison, Condition
from scenarist.dialog.format.nodes import Transition
from scenarist.dialog.format.problems import Path
from scenarist.dialog.i18n import Text
from scenarist.dialog.runtime.rules import Check

Pair = tuple[Path, Path]

MAX_PAIRS = 5000

OVERLAP = Text(
    "When {values}, both “{first}” and “{second}” apply, and only their order decides. "
    "Change one, so that they do not meet."
)
MAYBE_OVERLAP = Text(
    "It could not be proven that “{first}” and “{second}” never both apply. Check that their order is the one you want."
)


def find_overlaps(proof: Proof) -> None:
    rules = {path: transition for path, transition in all_rules(proof.scenario) if transition}
    pairs = list(islice(_candidate_pairs(rules), MAX_PAIRS + 1))
    if len(pairs) > MAX_PAIRS:
        proof.leave_unproven("overlap")
    summary = proof.summary
    # One that contains the other is no overlap, so each must be able to hold alone.
    for truths in ((True, True), (True, False), (False, True)):
        pairs = proof.candidates("overlap", {pair: _cases(pair, truths, summary) for pair in pairs})
    for pair in proof.up_to_limit("overlap", pairs):
        first, second = (rule_title(proof.scenario, path, proof.language) for path in pair)
        fields = fields_in_order(rules[path].condition for path in pair)
        both_hold = partial(_both_hold, pair[0], Check(rules[pair[1]].condition, proof.scenario))
        found = proof.confirm(Query(partial(_cases, pair, (True, True)), both_hold, fields))
        if isinstance(found, Witness):
            proof.add("overlap", pair[1], OVERLAP, found, fields, first=first, second=second)
        elif found:
            proof.add("undecided", pair[1], MAYBE_OVERLAP, first=first, second=second)


def _both_hold(first: Path, second: Check, moment: Moment) -> bool:
    return moment.rule == first and moment.satisfies(second)


def _candidate_pairs(rules: dict[Path, Transition]) -> Iterator[Pair]:
    """Rules of one list that lead different ways, read a common field, and do not plainly exclude each other."""
    lists: dict[Path, list[Path]] = defaultdict(list)
    for path in rules:
        lists[path[:-1]].append(path)
    # What a list contains, its length and each of its totals are as unlike as two fields.
    read = {path: set(fields_in_order([each.condition])) for path, each in rules.items()}
    choices = {path: _choices(each.condition) for path, each in rules.items()}
    for paths in lists.values():
        for first, second in combinations(paths, 2):
            one, other = rules[first], rules[second]
            is_apart = any(choices[second].get(field, value) != value for field, value in choices[first].items())
            if (one.target, one.action) != (other.target, other.action) and read[first] & read[second] and not is_apart:
                yield first, second


def _choices(condition: Condition) -> dict[str, object]:
    """The fields that must be one word or number for the condition to hold."""
    parts = condition.all if isinstance(condition, All) else [condition]
    equalities = (each for each in parts if isinstance(each, Comparison) and each.operator == "equals")
    return {each.field: each.value for each in equalities if _has_one_spelling(each.value)}


def _has_one_spelling(value: object) -> bool:
    return value[:1].isalpha() if isinstance(value, str) else type(value) is int


def _cases(pair: Pair, truths: tuple[bool, bool], formula: Formula) -> Cases:
    """Where both hold, no earlier rule may have decided. Whether one contains the other does not depend on those."""
    seconds = {(id(step), each.stage): each for step, each in formula.attempts[pair[1]]}
    cases = []
    for step, first in formula.attempts[pair[0]]:
        if second := seconds.get((id(step), first.stage)):
            wanted = zip((first.holds, second.holds), truths, strict=True)
            holds = [term if truth else negate(term) for term, truth in wanted]
            cases.append((step, formula.terms.all(first.tried if all(truths) else first.stage, *holds)))
    return [(step, term) for step, term in cases if term != FALSE]
