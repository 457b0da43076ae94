"""How each run of a scenario ended, and whether that was a success."""

from collections import Counter
from datetime import date
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from logs_app.models import DIVERSIONS
from scenarios_app.catalogs import load_revision
from scenarios_app.models import Scenario
from scenarist.dialog.format.nodes import Node
from scenarist.dialog.runtime.compiled import CompiledScenario

REACHED = ("DONE", "GLOBAL")


class Standing(StrEnum):
    """Each run is in exactly one of these. So is each session, whose completion is a `SUCCEEDED`."""

    SUCCEEDED = "succeeded"
    OTHER_ENDING = "other_ending"
    ENDED_EARLY = "ended_early"
    ERASED = "erased"
    RUNNING = "running"


class ScenarioOutcome(NamedTuple):
    revision: int
    node: str
    result: str
    """`DONE`, `GLOBAL` for an ending that a global rule led to, or why it ended early."""


Outcomes = Counter[tuple[date, ScenarioOutcome]]


class Endings:
    """The live revision's marks count for earlier ones too, so that marking an ending corrects past figures."""

    def __init__(self) -> None:
        self._live = cache(lambda slug: Scenario.objects.filter(slug=slug).values_list("live_revision").first())

    def standing(self, outcome: ScenarioOutcome) -> Standing:
        if outcome.result not in REACHED:
            return Standing.ERASED if outcome.result == "erased" else Standing.ENDED_EARLY
        (live,) = self._live(load_revision(outcome.revision).compiled.slug) or (None,)
        nodes = (ending(revision, outcome.node) for revision in (live, outcome.revision) if revision)
        marks = (node.success for node in nodes if node and node.success is not None)
        return Standing.SUCCEEDED if next(marks, outcome.result == "DONE") else Standing.OTHER_ENDING


def ending(revision: int, name: str) -> Node | None:
    """The node of that name, if it is terminal."""
    compiled = load_revision(revision).compiled
    node = compiled.scenario.nodes.get(name) if isinstance(compiled, CompiledScenario) else None
    return node if node and node.terminal else None


def arrival(revision: int, target: str, result: str) -> ScenarioOutcome:
    """The outcome that a route to an ending brings about."""
    return ScenarioOutcome(revision, target, result if result in ("GLOBAL", *DIVERSIONS) else "DONE")


def apply_arrivals(outcomes: Outcomes, arrivals: Outcomes) -> Outcomes:
    """An ending's own entry says only `DONE`. Runs move from there to how they arrived, so the total stays."""
    moved = outcomes.copy()
    for (day, outcome), count in arrivals.items():
        done = day, outcome._replace(result="DONE")
        count = min(count, moved[done])
        moved[done] -= count
        moved[day, outcome] += count
    return +moved
