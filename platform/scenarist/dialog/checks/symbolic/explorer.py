"""How to make something happen in a scenario."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count

from scenarist.dialog.checks.library import Library, catalog_of
from scenarist.dialog.checks.moments import Moment, moments
from scenarist.dialog.checks.symbolic.flow import Flow
from scenarist.dialog.checks.symbolic.models import Chances, Model
from scenarist.dialog.checks.symbolic.player import Player
from scenarist.dialog.checks.symbolic.solver import Budget, OutOfBudget, Solution
from scenarist.dialog.checks.symbolic.step import Goal, SymbolicStep
from scenarist.dialog.checks.symbolic.summary import Summary
from scenarist.dialog.checks.symbolic.terms import Term, negate
from scenarist.dialog.checks.symbolic.usage import Usage, key_of
from scenarist.dialog.checks.symbolic.values import UNITS, WORD, measure
from scenarist.dialog.checks.symbolic.world import Oddness, Outsiders
from scenarist.dialog.checks.testing import TestResult, play_test
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.tests import Test
from scenarist.dialog.runtime.events import Event

LAPS = (0, 2, 6)
MAX_STEPS = 12_000  # in a model that follows loops
TRIES = 4  # conversations played for one aim, in each model
EVENT_COST = 300  # of playing, in the units of the budget
MAX_TIDYING = 12
MAX_MARKS = 6
OFFSETS = (0, 1, -1, Fraction(1, 2))


@dataclass
class Aim:
    goal: Goal | Callable[[Model], Chances]
    is_met: Callable[[Moment], bool]
    fields: Iterable[str] = ()
    """Those that the author will look at, which should have round values."""
    outsiders: Outsiders = Outsiders.WHOLE

    def chances(self, model: Model) -> Chances:
        return model.goals.get(self.goal, []) if isinstance(self.goal, Goal) else self.goal(model)


@dataclass
class Witness:
    moment: Moment
    """Where the real engine did it."""
    earlier: list[Moment]
    test: Test | None
    """None if no test does the same: it may need an operator, or words that only a language model understands."""
    result: TestResult | None


class Explorer:
    """Raises OutOfBudget."""

    def __init__(self, scenario: Scenario, library: Library | None) -> None:
        self.scenario, self.catalog, self.budget = scenario, catalog_of(scenario, library), Budget()
        self.flow = Flow(Usage(self.catalog))
        self.summary = Summary(self.flow, self.budget).build()
        self._models: dict[int, Model | None] = {}

    def find(self, aim: Aim) -> Witness | None:
        """The first that a test can repeat, or else the first."""
        first = None
        for witness in self._witnesses(aim):
            if witness.test:
                return witness
            first = first or witness
        return first

    def _witnesses(self, aim: Aim) -> Iterator[Witness]:
        if aim.outsiders == Outsiders.ANYTHING:
            yield from self._witnesses(replace(aim, outsiders=Outsiders.WHOLE))  # with ordinary values, if it can
        for model in self._real_models():
            chances, avoided = list(aim.chances(model)), list[Term]()
            for _ in range(TRIES):
                wanted = model.terms.any(*(term for _, term in chances))
                needed = [*model.world.assuming(aim.outsiders), *avoided, wanted]
                if (solution := self._solve(model, needed, chances, aim)) is None:
                    break
                path = list(model.path(solution))
                last = _first_hit(path, chances, solution)
                if witness := self._play(model, solution, path, last, aim):
                    yield witness
                if others := [each for each in chances if each[0] is not last]:
                    chances = others
                else:
                    avoided.append(negate(model.terms.all(*(step.guard for step in path))))

    def rules_out(self, aim: Aim) -> bool:
        """Whether it is proven never to happen. Following loops to their end can show more than the summary does."""
        *_, model = self._real_models()
        beyond = [term for step, term in model.goals[Goal("overflow")]]
        wanted = model.terms.any(*beyond, *(term for _, term in aim.chances(model)))
        return model.solver.solve([*model.world.assuming(aim.outsiders), wanted]) is None

    def _real_models(self) -> Iterator[Model]:
        if not self.flow.heads and not self.flow.carried and self.summary.world.is_exact:
            yield self.summary
            return
        if (flow := self._flow_with_restarts if self.flow.carried else self.flow) is None:
            raise OutOfBudget
        for laps in LAPS if flow.heads else LAPS[:1]:
            if laps not in self._models and (not laps or len(flow.order) * (laps + 1) <= MAX_STEPS):
                self._models[laps] = None  # one that is too large is not built again
                with suppress(OutOfBudget):
                    self._models[laps] = Model(flow, self.budget, laps, multiplies=True).build()
            if model := self._models.get(laps):
                yield model
            elif laps:
                return
            else:
                raise OutOfBudget

    @cached_property
    def _flow_with_restarts(self) -> Flow | None:
        with suppress(OutOfBudget):
            return Flow(self.flow.usage, restarts=True)
        return None

    def _solve(self, model: Model, needed: list[Term], chances: Chances, aim: Aim) -> Solution | None:
        """The solution that is least odd: of wishes in conflict, the least goes. If that takes long, more go."""
        solver, world = model.solver, model.world
        wishes = world.wishes | dict.fromkeys((world.ordinary, world.whole), Oddness.UNTESTABLE)
        if len(chances) > 1 and (after_opening := [term for step, term in chances if step.place.phase != "open"]):
            wishes[after_opening[0]] = Oddness.DETAIL
        dropped: set[Term] = set()
        for attempt in count():
            kept = [term for term in wishes if term not in dropped]
            if solution := solver.solve([*needed, *kept]):
                step = _first_hit(model.path(solution), chances, solution)
                return self._round_off(model, solution, [*needed, *kept], step, aim)
            if not (conflict := solver.conflict(kept)):
                break
            least = min(reversed(conflict), key=wishes.__getitem__)
            if attempt < MAX_TIDYING:  # lesser wishes may have gone in vain, so they get another chance
                dropped = {least, *(term for term in dropped if wishes[term] >= wishes[least])}
            else:
                among = conflict if attempt < 2 * MAX_TIDYING else kept
                dropped.update(term for term in among if wishes[term] == wishes[least])
        return None

    def _round_off(
        self, model: Model, solution: Solution, needed: list[Term], step: SymbolicStep, aim: Aim
    ) -> Solution:
        """Moves each field to a value that the rules name, or next to one."""
        terms, needed = model.terms, [*needed, step.guard]
        for name in aim.fields:
            key = key_of(self.scenario, name)
            value = step.heard.store.get(key) or model.world.initial.get(key)
            named = [measure(each, model.values.zone) for each in self.flow.usage.constants.get(key, [])]
            if value is None or not (marks := {(k, Fraction(str(amount))) for k, amount in named if k != WORD}):
                continue
            now = solution.amount(value.amount)
            if not model.solver.solve([*needed, negate(terms.relate(value.amount, "=", terms.number(now)))]):
                continue
            nearest = sorted(sorted(marks, key=lambda mark: abs(mark[1] - now))[:MAX_MARKS])
            for amount in (mark + offset * UNITS[kind] for offset in OFFSETS for kind, mark in nearest):
                pin = terms.relate(value.amount, "=", terms.number(amount))
                if better := solution if amount == now else model.solver.solve([*needed, pin]):
                    solution, needed = better, [*needed, pin]
                    break
        return solution

    def _play(
        self, model: Model, solution: Solution, path: list[SymbolicStep], last: SymbolicStep, aim: Aim
    ) -> Witness | None:
        try:
            player = Player(self.catalog, model.world, solution, path)
            player.play(path[: next(index for index, step in enumerate(path) if step is last) + 1])
        except OverflowError:
            return None
        self.budget.left -= EVENT_COST * len(player.conversation.history)
        if not (way := self._way(player.conversation.history, aim)):
            return None
        result = play_test(self.catalog, player.test)
        if result.passed and (again := self._way(result.events, aim)):
            return Witness(again[-1], again[:-1], player.test, result)
        return Witness(way[-1], way[:-1], None, None)

    def _way(self, events: list[Event], aim: Aim) -> list[Moment]:
        """The moments up to the last that meets the aim."""
        way = [each for each in moments(events, self.catalog) if each.is_root]
        while way and not aim.is_met(way[-1]):
            way.pop()
        return way


def _first_hit(path: Iterable[SymbolicStep], chances: Chances, solution: Solution) -> SymbolicStep:
    hit = {id(step) for step, term in chances if solution.holds(term)}
    return next(step for step in path if id(step) in hit)
