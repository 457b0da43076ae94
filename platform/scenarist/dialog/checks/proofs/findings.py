"""What the proofs find, and the words for it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from scenarist.dialog.checks.symbolic.decider import Answers, Decider, Key
from scenarist.dialog.checks.symbolic.explorer import Aim, Explorer, Witness
from scenarist.dialog.checks.symbolic.models import Chances
from scenarist.dialog.checks.symbolic.solver import OutOfBudget
from scenarist.dialog.checks.symbolic.world import Outsiders
from scenarist.dialog.format.problems import Path, Problem
from scenarist.dialog.format.suggestions import shorten
from scenarist.dialog.format.tests import Test
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.nlg.conditions import field_label, field_value, relate

ERRORS = ("gap", "dead_end", "loop")
MAX_EXAMPLES = 25  # of one code; each takes a dozen questions and two conversations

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


class Case:
    """One scenario under proof."""

    def __init__(self, explorer: Explorer, language: Language) -> None:
        self.explorer, self.language = explorer, language
        self.scenario, self.summary = explorer.scenario, explorer.summary
        self.decider = Decider(explorer.summary)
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
        message = sentence(self.language, values=self.describe(example or {}), **words)
        test = witness.test.model_copy(update={"name": shorten(message)}) if witness and witness.test else None
        self.findings.append(
            Finding(code, message, path, "error" if code in ERRORS else "warning", example, test, can_run=True)
        )

    def leave_unproven(self, code: str, why: Text = OUT_OF_BUDGET) -> None:
        finding = unproven(code, self.language, why)
        if finding not in self.findings:
            self.findings.append(finding)

    def decide(self, aims: Mapping[Key, Chances], outsiders: Outsiders, rare: bool = False) -> Answers[Key]:
        return self.decider.decide(aims, self.summary.world.assuming(outsiders), rare)

    def suspects(self, code: str, aims: Mapping[Key, Chances]) -> list[Key]:
        """The faults that can happen in the summary."""
        answers = self.decide(aims, Outsiders.WHOLE, rare=True)
        if answers.unsettled:
            self.leave_unproven(code)
        return [key for key in aims if key in answers.possible]

    def until_enough(self, code: str, suspects: Iterable[Key]) -> Iterator[Key]:
        """Stops when enough problems of this code are reported. A suspect that comes to nothing hides no other."""
        for suspect in suspects:
            if sum(finding.code == code for finding in self.findings) >= MAX_EXAMPLES:
                self.leave_unproven(code, TOO_MANY)
                return
            yield suspect

    def confirm(self, aim: Aim) -> Witness | bool:
        """A witness, or else whether the fault remains in doubt."""
        try:
            return self.explorer.find(aim) or not self.explorer.rules_out(aim)
        except OutOfBudget:
            return True

    def describe(self, example: Mapping[str, Any]) -> str:
        scenario, language = self.scenario, self.language
        facts = [
            relate(
                field_label(field, scenario, language),
                "is_empty" if value is None else "equals",
                shorten(field_value(field, value, scenario, language)),
                language,
            )
            for field, value in example.items()
        ]
        return ", ".join(facts) or ANY_VALUES(language)
