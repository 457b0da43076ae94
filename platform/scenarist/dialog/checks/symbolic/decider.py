"""Which of many things can happen in a model."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from scenarist.dialog.checks.symbolic.models import Chances, Model
from scenarist.dialog.checks.symbolic.solver import OutOfBudget
from scenarist.dialog.checks.symbolic.terms import Term, negate
from scenarist.dialog.checks.symbolic.windows import Windows

Key = TypeVar("Key", bound=Hashable)

LARGE = 2000  # lines of formula, from which on windows save time


@dataclass
class Answers(Generic[Key]):
    possible: set[Key] = field(default_factory=set)
    impossible: set[Key] = field(default_factory=set)
    """Proven."""
    unsettled: set[Key] = field(default_factory=set)
    """The budget ran out first."""


class Decider:
    def __init__(self, model: Model) -> None:
        self.model = model

    @cached_property
    def windows(self) -> Windows | None:
        return Windows(self.model) if len(self.model.terms.lines) > LARGE else None

    def decide(self, aims: Mapping[Key, Chances], assumed: Sequence[Term] = (), rare: bool = False) -> Answers[Key]:
        """If they are `rare`, one question may rule them all out."""
        model, windows, answers = self.model, self.windows, Answers[Key]()
        by_step: dict[int, list[tuple[Key, Term]]] = defaultdict(list)
        for key, chances in aims.items():
            if not chances or (rare and windows and windows.rules_out(assumed, chances)):
                answers.impossible.add(key)
            for step, term in chances:
                by_step[step.position].append((key, term))
        # Late goals first, since the way to them passes many early ones.
        open_keys = (key for key in aims if key not in answers.impossible)
        waiting = dict.fromkeys(sorted(open_keys, key=lambda key: -aims[key][0][0].position))
        if windows:
            windows.paths.clear()  # they were found under other assumptions
        plainly = negate(model.world.unasked)  # far less to search through
        while waiting:
            first = next(iter(waiting))
            asked, settled = list(waiting) if rare else [first], [first]
            wanted = [*assumed, model.terms.any(*(term for key in asked for _, term in aims[key]))]
            try:
                if windows and windows.finds(assumed, aims[first]):
                    answers.possible.add(first)
                elif solution := (windows and model.solver.solve([*wanted, plainly])) or model.solver.solve(wanted):
                    path = list(dict.fromkeys(step.position for step in model.path(solution)))
                    hit = [key for at in path for key, term in by_step[at] if key in waiting and solution.holds(term)]
                    answers.possible.update(settled := hit or settled)
                    if windows:
                        windows.remember(solution, path)
                        rare = False
                else:
                    answers.impossible.update(settled := asked)
            except OutOfBudget:
                rare, settled = False, [] if len(asked) > 1 else settled
            for key in settled:
                waiting.pop(key, None)
        answers.unsettled = aims.keys() - answers.possible - answers.impossible
        return answers
