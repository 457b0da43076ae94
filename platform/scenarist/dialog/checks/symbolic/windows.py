"""Queries on a few steps at a time. Asking each of the whole formula would take time as the square of its size."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from scenarist.dialog.checks.symbolic.formula import Cases, Formula
from scenarist.dialog.checks.symbolic.solver import OutOfBudget, Solution
from scenarist.dialog.checks.symbolic.terms import Term, Terms

NAME = re.compile(r"t\d+")
SHALLOW = 7  # definitions this near to their unknowns, such as a value's range or kind, cost little wherever they are
MAX_SOURCES = 6  # of a merged value; the time of the last message, for one, may come from every earlier step
LOOK_BACK = (3, 8)  # steps of a known conversation
NEAR = 12  # positions between that conversation and the queried step


class Windows:
    def __init__(self, formula: Formula) -> None:
        self.formula, self.terms = formula, formula.terms
        self.paths: list[tuple[Solution, list[int]]] = []
        """Known conversations, with the positions of their steps."""
        self.depths: dict[str, int] = {}
        for name, body in self.terms.definitions.items():
            self.depths[name] = 1 + max((self.depths.get(each, 0) for each in NAME.findall(body)), default=0)
        self.requirements = self._requirements_by_unknown()
        self.merges = _sources_of_merged_values(self.terms)
        """The terms that depend on the way taken: merged values with their sources, and guards with none."""
        self.first_use: dict[str, int] = {}
        """The position of the first step whose route depends on each term."""
        for step in formula.all_steps():
            guards = [step.guard, *(edge.guard for edge in step.edges)]
            self.merges |= {name: [] for name in NAME.findall(" ".join(guards))}
            self.first_use |= dict.fromkeys(self._parts(guards, lambda name: name not in self.first_use), step.position)

    def rules_out(self, assumed: Sequence[Term], cases: Cases) -> bool:
        """Whether it cannot happen at any of its steps, however the conversation came there."""
        return all(self._solve([*assumed, term], step.position, None) is False for step, term in cases)

    def finds(self, assumed: Sequence[Term], cases: Cases) -> bool:
        """Whether it happens in a conversation that follows a known one until a few steps before."""
        position = cases[0][0].position
        wanted = [*assumed, self.terms.any(*(term for step, term in cases if step.position <= position + NEAR))]
        for solution, positions in reversed(self.paths):
            index = bisect_right(positions, position)
            if index and position - positions[index - 1] <= NEAR:
                return any(self._solve(wanted, positions[max(index - back, 0)], solution) for back in LOOK_BACK)
        return False

    def _solve(self, wanted: Sequence[Term], since: int, past: Solution | None) -> bool | None:
        """What was decided before `since` is as in `past`, or else the conversation may have come any way."""
        if self.formula.budget.left <= 0:
            return None
        terms, lines, seen = self.terms, list(wanted), dict[str, None]()
        for line in lines:
            for name in NAME.findall(line):
                if name in seen:
                    continue
                seen[name], is_old = None, self.first_use.get(name, since) < since
                if is_old and past and terms.signatures[name].startswith("()"):
                    lines.append(f"(= {name} {past.text(name)})")
                elif name not in terms.definitions:
                    lines += self.requirements[name]
                elif not is_old or self._is_shallow(name) or name not in self.merges:
                    lines.append(f"(= {name} {terms.definitions[name]})")
                    lines += [terms.hints[name]] if name in terms.hints else []
                elif sources := self.merges[name]:  # whichever path came here, a merged value keeps its range
                    lines.append(f"(or {' '.join(f'(= {name} {source})' for source in sources)})")
        try:
            return self.formula.solver.solve_separately(seen, lines)
        except OutOfBudget:
            return None

    def _requirements_by_unknown(self) -> dict[str, list[str]]:
        env, found = self.formula.env, defaultdict[str, list[str]](list)
        clock = self._parts([env.first_now, env.last_now], self._is_shallow)  # limits every date
        for term, assertion in self.terms.requirements:
            for name in self._parts([term], self._is_shallow):
                if name not in self.terms.definitions and name not in clock:
                    found[name].append(assertion)
        return found

    def _is_shallow(self, name: str) -> bool:
        return self.depths.get(name, 0) <= SHALLOW

    def _parts(self, terms: Iterable[Term], is_wanted: Callable[[str], bool]) -> list[str]:
        texts, found = list(terms), dict[str, None]()
        for text in texts:
            for name in NAME.findall(text):
                if name not in found and is_wanted(name):
                    found[name] = None
                    texts.append(self.terms.definitions.get(name, ""))
        return list(found)


def _sources_of_merged_values(terms: Terms) -> dict[str, list[Term]]:
    """What each may be a copy of, or nothing if those are many."""
    found: dict[str, list[Term]] = {}
    for name, options in terms.picks.items():
        sources = [found.get(option, [option]) for option in options]
        merged = list(dict.fromkeys(source for each in sources for source in each))
        found[name] = merged if all(sources) and len(merged) <= MAX_SOURCES else []
    return found
