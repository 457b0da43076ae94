"""Outcomes over time, as the stacked bars that the analytics page draws."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from logs_app import labels
from logs_app.analytics import Figures
from logs_app.outcomes import REACHED, ScenarioOutcome
from scenarios_app.catalogs import load_revision

MOST_BARS = 92
COLOURS = 8  # in pages.css; the last is shared by all the rarer outcomes


class Series(NamedTuple):
    label: str
    colour: int
    total: int
    share: float


class Bar(NamedTuple):
    day: date
    total: int
    height: float
    """Of the tallest, from 0 to 1."""
    parts: list[tuple[Series, int]]


class Chart(NamedTuple):
    series: list[Series]
    bars: list[Bar]
    tallest: int
    days_per_bar: int


def outcome_chart(figures: Figures, first: date | None, last: date, names_scenario: bool) -> Chart:
    by_day: Counter[tuple[date, str]] = Counter()
    totals: Counter[str] = Counter()
    for (day, outcome), count in figures.outcomes.items():
        label = _label(outcome, names_scenario)
        by_day[day, label] += count
        totals[label] += count
    series = [
        Series(label, min(index, COLOURS - 1), count, count / totals.total())
        for index, (label, count) in enumerate(totals.most_common())
    ]
    days = [*(day for day, _ in by_day), first or last - timedelta(days=6), last]
    start, span = min(days), (max(days) - min(days)).days
    width = 1 if span < MOST_BARS else 7 * (span // (7 * MOST_BARS) + 1)
    stacks: list[Counter[str]] = [Counter() for _ in range(span // width + 1)]
    for (day, label), count in by_day.items():
        stacks[(day - start).days // width][label] += count
    tallest = max(stack.total() for stack in stacks)
    bars = [
        Bar(
            start + timedelta(days=index * width),
            stack.total(),
            stack.total() / (tallest or 1),
            [(each, stack[each.label]) for each in series if stack[each.label]],
        )
        for index, stack in enumerate(stacks)
    ]
    return Chart(series, bars, tallest, width)


def _label(outcome: ScenarioOutcome, names_scenario: bool) -> str:
    if outcome.result not in REACHED:
        return labels.end_reason(outcome.result)
    compiled = load_revision(outcome.revision).compiled
    node = labels.node_label(compiled, outcome.node)
    return f"{compiled.document.title} › {node}" if names_scenario else node
