"""Tests written from the rules: one for each rule, and for each side of each threshold, and each failing endpoint."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from scenarist.dialog.checks.library import Library
from scenarist.dialog.checks.margins import Margins
from scenarist.dialog.checks.moments import Moment, moments
from scenarist.dialog.checks.outcomes import ARROW, describe_outcome
from scenarist.dialog.checks.rules import EXHAUSTED, all_rules, fields_in_order, rule_title
from scenarist.dialog.checks.symbolic.environment import Assumption
from scenarist.dialog.checks.symbolic.explorer import Explorer, Query, Witness
from scenarist.dialog.checks.symbolic.formula import Cases, Formula
from scenarist.dialog.checks.symbolic.solver import TOTAL_BUDGET, OutOfBudget
from scenarist.dialog.checks.symbolic.step import Goal
from scenarist.dialog.checks.testing import TestResult
from scenarist.dialog.checks.thresholds import Side, threshold_sides
from scenarist.dialog.conversation import TurnJson
from scenarist.dialog.format.operators import is_empty
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.suggestions import shorten
from scenarist.dialog.format.tests import Expectation, Test, TestStep
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.nlg.conditions import field_label, field_value

BUDGET = 3 * TOTAL_BUDGET  # each test needs an example, and finding examples costs most
SIDE_TRIES = 2  # an exact total can be too hard to find, and one near it does as well

NOTHING = Text("(empty)")
FAILS = Text("fails")


@dataclass(frozen=True)
class GeneratedTest:
    """A row of the table that the author reads."""

    test: Test
    """Expects what the scenario does now. It is not one to keep if `result.is_stuck`."""
    rule: Path
    """The rule that decides, or the `on_error` of a webhook that fails."""
    inputs: dict[str, str]
    """What that rule's node looked at: each field's label, and its value in words."""
    outcome: str
    result: TestResult


def generate_tests(
    scenario: Scenario, language: Language | None = None, library: Library | None = None
) -> list[GeneratedTest]:
    """The scenario's structure must pass `can_run`. Coverage shows what could not be reached."""
    try:
        writer = _TestWriter(Explorer(scenario, library), language or scenario.language)
    except OutOfBudget:
        return []
    order = {path: index for index, (path, _) in enumerate(all_rules(scenario))}
    budget = writer.explorer.budget
    budget.left = BUDGET
    with budget.reserving(BUDGET // 2), budget.limited_to(SIDE_TRIES):
        for side in threshold_sides(scenario):
            writer.cover_side(side)
    # Late rules first, since the way to them takes many early ones. A large scenario may have budget for no more.
    rules = sorted(order, key=writer.position, reverse=True)
    for path in (each for each in rules if each not in writer.taken):
        writer.cover_rule(path)
    for name in scenario.nodes:
        writer.cover_failures(name)
    for path in rules:
        writer.cover_rule(path)
    return sorted(writer.rows, key=lambda row: order.get(row.rule, len(order)))


class _TestWriter:
    def __init__(self, explorer: Explorer, language: Language) -> None:
        self.explorer, self.scenario, self.language = explorer, explorer.scenario, language
        self.margins = Margins(self.scenario)
        self.rows: list[GeneratedTest] = []
        self.taken: set[Path | None] = set()
        self.tried: set[Path] = set()
        self.shown: list[Moment] = []
        """The decisions that a row shows."""

    def position(self, rule: Path) -> int:
        return min((step.position for step, _ in self.explorer.summary.goals.get(Goal("rule", rule), [])), default=0)

    def cover_rule(self, path: Path) -> None:
        # A default that is a node's only way on needs no row of its own.
        is_choice = path[-1] != "default_next" or bool(self.scenario.nodes[str(path[1])].next_nodes)
        # A row at a rule's threshold may end in a gap, without taking the rule.
        has_row = path in self.taken and any(row.rule == path for row in self.rows)
        if not has_row and path not in self.tried and (is_choice or path not in self.taken):
            self.tried.add(path)
            self._cover(path, Goal("rule", path), lambda moment: moment.rule == path)

    def cover_side(self, side: Side) -> None:
        """Where it can, with the rule's other comparisons set so that this one decides."""
        shown = [moment for moment in self.shown if side.is_at(moment)]
        fixed = None if side.comparison.value_of else side.comparison.field
        for deciding in (True, False):
            if any(not deciding or side.decides(moment) for moment in shown):
                return
            if self._cover(side.rule, partial(side.cases, deciding), side.is_at, fixed):
                return
        if side.until is None and (near := side.widened()):
            self.cover_side(near)

    def cover_failures(self, name: str) -> None:
        """A test fails every call to an endpoint or none, so each endpoint of the node gets one row."""

        def has_failed(moment: Moment) -> bool:
            ways = moment.event.route.decided_by, moment.event.end_reason
            return moment.node == name and ways in (("on_error", None), ("action", "webhook_failed"))

        covered = set()
        for index, action in enumerate(self.scenario.nodes[name].actions):
            if (endpoint := action.endpoint_called) and endpoint not in covered:
                path = ("nodes", name, "actions", index, "on_error")
                if witness := self._find(
                    Query(Goal("failure", path), has_failed, (), Assumption.ANYTHING, self.margins.around(None))
                ):
                    self._add(witness, path, {endpoint: FAILS(self.language)})
                    covered.add(endpoint)

    def _cover(
        self,
        rule: Path,
        goal: Goal | Callable[[Formula], Cases],
        is_met: Callable[[Moment], bool],
        fixed: str | None = None,
    ) -> bool:
        """`fixed` is a field whose value the goal names, so no query is spent on moving it."""
        fields = self._fields(rule)
        free = [field for field in fields if field != fixed]
        query = Query(goal, is_met, free, Assumption.ANYTHING, self.margins.around(rule, fixed))
        if not (witness := self._find(query)):
            return False
        seen = {field: value for each in witness.moment.event.route.tried for field, value in each.values.items()}
        shown = [each for each in fields if each in seen and (seen[each] is not None or not each.startswith("nlu."))]
        inputs = {}
        for field in shown:
            label = field_label(field, self.scenario, self.language)
            value = self.scenario.node_label(seen[field]) if field == EXHAUSTED and seen[field] else seen[field]
            text = shorten(field_value(field, value, self.scenario, self.language))
            inputs[label] = NOTHING(self.language) if is_empty(seen[field]) else text
        self._add(witness, witness.moment.rule or rule, inputs, shown)
        return True

    def _find(self, query: Query) -> Witness | None:
        """A witness, but only if a test can repeat it."""
        summary = self.explorer.summary
        try:
            cases = summary.terms.any(*(term for _, term in query.cases(summary)))
            is_ruled_out = self.explorer.flow.heads and not summary.solver.solve([cases])
            witness = None if is_ruled_out else self.explorer.find(query)
        except OutOfBudget:
            return None
        return witness if witness and witness.test else None

    def _add(self, witness: Witness, rule: Path, inputs: dict[str, str], fields: Collection[str] = ()) -> None:
        moment, test, result = witness.moment, witness.test, witness.result
        assert test is not None
        assert result is not None
        outcome = describe_outcome(self.explorer.catalog, result.turns[-1], result.is_stuck, self.language)
        facts = ", ".join(f"{label} {value}" for label, value in inputs.items())
        facts = facts or rule_title(self.scenario, rule, self.language)
        name = f"{self.scenario.node_label(moment.node)}: {facts}{ARROW}{outcome}"
        if not any(row.test.name == name and row.rule == rule for row in self.rows):
            *steps, last = test.steps or [TestStep(advance_seconds=0)]
            steps.append(last.model_copy(update={"expect": self._expectation(result.turns[-1], fields)}))
            test = test.model_copy(update={"name": name, "steps": steps})
            self.rows.append(GeneratedTest(test, rule, inputs, outcome, result))
        self.shown.append(moment)
        self.taken.update(each.rule for each in moments(result.events, self.explorer.catalog) if each.is_root)

    def _expectation(self, turn: TurnJson, fields: Collection[str]) -> Expectation:
        """With the context that the rules read, since actions may have worked it out."""
        context = {name: value for name, value in turn["context"].items() if f"context.{name}" in fields}
        expect = Expectation(
            node=turn["node"], status=turn["status"], end_reason=turn["end_reason"] or "", context=context
        )
        # A node's name does not say which scenario it is in.
        is_in_call = turn["scenario"] != self.scenario.slug and turn["asking"]
        return expect.model_copy(update={"asking": turn["asking"]}) if is_in_call else expect

    def _fields(self, rule: Path) -> list[str]:
        if rule[0] == "global_transitions":
            return fields_in_order([self.scenario.global_transitions[int(rule[1])].condition])
        return fields_in_order(each.condition for each in self.scenario.nodes[str(rule[1])].next_nodes)
