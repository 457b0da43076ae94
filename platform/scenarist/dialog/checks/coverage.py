"""Which nodes and rules a set of tests goes through."""

from collections.abc import Iterable
from dataclasses import dataclass

from scenarist.dialog.checks.moments import deciding_rule
from scenarist.dialog.checks.rules import all_rules
from scenarist.dialog.checks.testing import TestResult
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.runtime.events import RouteChosen


@dataclass(frozen=True)
class Coverage:
    nodes: set[str]
    rules: set[Path]
    """Those that decided a route. A node's default counts as a rule."""
    all_nodes: set[str]
    all_rules: set[Path]
    edges: set[tuple[str, str]]
    """Each move from one node to another, whatever decided it."""


def coverage_of(scenario: Scenario, results: Iterable[TestResult]) -> Coverage:
    events = (event for result in results for event in result.events)
    routes = [event for event in events if isinstance(event, RouteChosen) and event.session_name == scenario.slug]
    moves = [event.route for event in routes if event.state == "ACTIVE"]
    return Coverage(
        nodes={event.route.source for event in routes},
        rules={path for event in routes if (path := deciding_rule(event))},
        all_nodes=set(scenario.nodes),
        all_rules={path for path, _ in all_rules(scenario)},
        edges={(move.source, move.target) for move in moves if move.target},
    )
