"""What the proofs find, and the words for it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from scenarist.dialog.checks.symbolic.deciding import Answers, Decider, Key
from scenarist.dialog.checks.symbolic.explorer import Aim, Explorer, Witness
from scenarist.dialog.checks.symbolic.models import Chances
from scenarist.dialog.checks.symbolic.solver import OutOfBudget
from scenarist.dialog.checks.symbolic.world import Outsiders
from scenarist.dialog.format.base import Language
from scenarist.dialog.format.problems import Path, Problem
from scenarist.dialog.format.sentences import Sentence, shorten
from scenarist.dialog.format.tests import Test
from scenarist.dialog.wording.conditions import field_label, field_value, relate

ERRORS = ("gap", "dead_end", "loop")
MAX_EXAMPLES = 25  # of one code; each takes a dozen questions and two conversations

OUT_OF_BUDGET = Sentence(
    "The proofs ran out of budget, so it is not proven that {claim}. Split this into scenarios that call each other.",
    "검증 한도를 다 써서 다음은 증명하지 못했습니다: {claim}. 서로 호출하는 여러 시나리오로 나누세요.",
)
TOO_MANY = Sentence(
    "There are too many problems to list, so it is not proven elsewhere that {claim}. Fix these, and check again.",
    "문제가 너무 많아 나머지 부분에서는 다음을 증명하지 못했습니다: {claim}. 표시된 것을 고친 뒤 다시 검사하세요.",
)
CLAIMS = {
    "gap": Sentence("no conversation gets stuck", "대화가 멈추는 곳이 없음"),
    "dead_end": Sentence(
        "every conversation can finish and every rule can fire", "모든 대화가 끝날 수 있고 쓰이지 않는 규칙이 없음"
    ),
    "unset_slot": Sentence("each slot has a value where it is used", "슬롯을 쓸 때마다 값이 있음"),
    "unconfirmed_value": Sentence("confirmations show what calls send", "호출이 보내는 값을 확인할 때 모두 보여 줌"),
    "overlap": Sentence("no two rules overlap", "서로 겹치는 규칙이 없음"),
}
ANY_VALUES = Sentence("any values", "어떤 값이든")


@dataclass(frozen=True, slots=True)
class Finding(Problem):
    test: Test | None = None
    """A conversation that reaches the problem from the opening turn."""

    def as_json(self) -> dict[str, Any]:
        test = self.test and self.test.model_dump(mode="json", exclude_defaults=True)
        return Problem.as_json(self) | {"test": test}


def unproven(code: str, language: Language, why: Sentence = OUT_OF_BUDGET) -> Finding:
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
        sentence: Sentence,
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

    def leave_unproven(self, code: str, why: Sentence = OUT_OF_BUDGET) -> None:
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
