"""What the proofs find, and the words for it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scenarist.dialog.checks.symbolic.deciding import Answers, Decider, Key
from scenarist.dialog.checks.symbolic.explorer import Aim, Explorer, Witness
from scenarist.dialog.checks.symbolic.models import Chances
from scenarist.dialog.checks.symbolic.solver import OutOfBudget
from scenarist.dialog.checks.symbolic.terms import Term
from scenarist.dialog.format.base import Language
from scenarist.dialog.format.problems import Path, Problem
from scenarist.dialog.format.sentences import Sentence, shorten
from scenarist.dialog.format.tests import Test
from scenarist.dialog.wording.conditions import field_label, field_value, relate

ERRORS = ("gap", "dead_end", "loop")
MAX_EXAMPLES = 25  # of one code; each takes a dozen questions and two conversations

OUT_OF_BUDGET = Sentence(
    "The proofs ran out of budget, so parts of this scenario are not proven. "
    "Split it into scenarios that call each other.",
    "검증 한도를 다 써서 시나리오의 일부는 증명하지 못했습니다. 서로 호출하는 여러 시나리오로 나누세요.",
)
TOO_MANY = Sentence(
    "There may be more problems of the kind “{kind}”. Fix those listed, and check again.",
    "“{kind}” 유형의 문제가 더 있을 수 있습니다. 표시된 것을 고친 뒤 다시 검사하세요.",
)
ANY_VALUES = Sentence("any values", "어떤 값이든")


@dataclass(frozen=True, slots=True)
class Finding(Problem):
    test: Test | None = None
    """A conversation that reaches the problem from the opening turn."""

    def as_json(self) -> dict[str, Any]:
        test = self.test and self.test.model_dump(mode="json", exclude_defaults=True)
        return Problem.as_json(self) | {"test": test}


class Case:
    """One scenario under proof."""

    def __init__(self, explorer: Explorer, language: Language) -> None:
        self.explorer, self.language = explorer, language
        self.scenario, self.summary = explorer.scenario, explorer.summary
        self.decider = Decider(explorer.summary)
        self.findings: list[Finding] = []
        self.ran_out = False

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

    def decide(self, aims: Mapping[Key, Chances], assumed: Sequence[Term] = (), rare: bool = False) -> Answers[Key]:
        answers = self.decider.decide(aims, assumed, rare)
        self.ran_out |= answers.ran_out
        return answers

    def suspects(self, code: str, aims: Mapping[Key, Chances], wholly: bool = True) -> list[Key]:
        """The faults that the summary cannot rule out."""
        world = self.summary.world
        answers = self.decide(aims, [world.ordinary, *[world.whole][:wholly]], rare=True)
        return self.at_most(code, [key for key in aims if key in answers.possible])

    def at_most(self, code: str, suspects: list[Key]) -> list[Key]:
        if len(suspects) > MAX_EXAMPLES:
            self.add("undecided", (), TOO_MANY, kind=code)
        return suspects[:MAX_EXAMPLES]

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
