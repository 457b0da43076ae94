"""A proof in progress, and the problems that it reports."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from scenarist.dialog.checks.symbolic.decider import Decider, Key
from scenarist.dialog.checks.symbolic.environment import Assumption
from scenarist.dialog.checks.symbolic.explorer import Explorer, Query, Witness
from scenarist.dialog.checks.symbolic.formula import Cases
from scenarist.dialog.checks.symbolic.solver import OutOfBudget
from scenarist.dialog.format.problems import Path, Problem, Severity
from scenarist.dialog.format.suggestions import shorten
from scenarist.dialog.format.tests import Test
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.nlg.conditions import field_label, field_value, relate

ERRORS = ("gap", "dead_end", "loop")
MAX_EXAMPLES = 25  # of one code; each takes a dozen queries and two conversations

OUT_OF_BUDGET = Text(
    "The proofs ran out of budget, so it is not proven that {claim}. Split this into scenarios that call each other."
)
TOO_MANY = Text(
    "There are too many problems to list, so it is not proven elsewhere that {claim}. Fix these, and check again."
)
CLAIMS = {
    "gap": Text("no conversation gets stuck"),
    "dead_end": Text("every conversation can finish and every rule can fire"),
    "unset_slot": Text("each slot has a value where it is used"),
    "unconfirmed_value": Text("confirmations show what calls send"),
    "overlap": Text("no two rules overlap"),
}
ANY_VALUES = Text("any values")


@dataclass(frozen=True, slots=True)
class Finding(Problem):
    test: Test | None = None
    """A conversation that reaches the problem from the opening turn."""

    def as_json(self) -> dict[str, Any]:
        test = self.test and self.test.model_dump(mode="json", exclude_defaults=True)
        return Problem.as_json(self) | {"test": test}


def unproven(code: str, language: Language, why: Text = OUT_OF_BUDGET) -> Finding:
    """Says that there may be problems of this code which are not listed."""
    return Finding("undecided", why(language, claim=CLAIMS[code](language)), (), "warning")


class Proof:
    """Collects the findings for one scenario."""

    def __init__(self, explorer: Explorer, language: Language) -> None:
        self.explorer, self.language = explorer, language
        self.scenario, self.summary = explorer.scenario, explorer.summary
        self.decide = Decider(explorer.summary).decide
        self.findings: list[Finding] = []

    def add(
        self,
        code: str,
        path: Path,
        sentence: Text,
        witness: Witness | None = None,
        fields: Iterable[str] = (),
        /,
        **words: object,
    ) -> None:
        """The sentence may use `node`, and `values` for the witness's values of these fields."""
        example = {field: witness.moment.values.get(field) for field in fields} if witness else None
        if len(path) > 1 and path[0] == "nodes":
            words["node"] = self.scenario.node_label(str(path[1]))
        values = ", ".join(self._describe(field, value) for field, value in (example or {}).items())
        message = sentence(self.language, values=values or ANY_VALUES(self.language), **words)
        test = witness.test.model_copy(update={"name": shorten(message)}) if witness and witness.test else None
        severity: Severity = "error" if code in ERRORS else "warning"
        self.findings.append(Finding(code, message, path, severity, example, test, can_run=True))

    def leave_unproven(self, code: str, why: Text = OUT_OF_BUDGET) -> None:
        finding = unproven(code, self.language, why)
        if finding not in self.findings:
            self.findings.append(finding)

    def candidates(self, code: str, queries: Mapping[Key, Cases]) -> list[Key]:
        """The faults that can happen in the summary."""
        verdicts = self.decide(queries, Assumption.WHOLE, rare=True)
        if verdicts.unsettled:
            self.leave_unproven(code)
        return [key for key in queries if key in verdicts.possible]

    def up_to_limit(self, code: str, candidates: Iterable[Key]) -> Iterator[Key]:
        """Yields candidates until MAX_EXAMPLES problems of this code are reported. Refuted ones do not count."""
        for candidate in candidates:
            if sum(finding.code == code for finding in self.findings) >= MAX_EXAMPLES:
                self.leave_unproven(code, TOO_MANY)
                return
            yield candidate

    def confirm(self, query: Query) -> Witness | bool:
        """A witness if the real engine can do it, False if it is proven impossible, and otherwise True."""
        budget = self.explorer.budget
        try:
            with budget.reserving(budget.left // 3):  # one hard doubt must not leave all the rest undecided
                return self.explorer.find(query) or not self.explorer.rules_out(query)
        except OutOfBudget:
            return True

    def _describe(self, field: str, value: Any) -> str:
        label = field_label(field, self.scenario, self.language)
        text = shorten(field_value(field, value, self.scenario, self.language))
        return relate(label, "is_empty" if value is None else "equals", text, self.language)
