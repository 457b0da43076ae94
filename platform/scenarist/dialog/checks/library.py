"""The other scenarios that a document needs."""

from collections.abc import Callable, Mapping

from scenarist.dialog.format.actions import Call
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.scenario import Scenario

Library = Mapping[str, Scenario]
"""Scenarios by slug."""


def named_scenarios(document: Scenario | Assistant) -> list[str]:
    """The slugs that an assistant lists, or that a scenario calls."""
    if isinstance(document, Assistant):
        return [member.scenario for member in document.scenarios]
    return [action.scenario for node in document.nodes.values() for action in node.actions if isinstance(action, Call)]


def gather(document: Scenario | Assistant, find: Callable[[str], Scenario | None]) -> dict[str, Scenario]:
    """The document, if it is a scenario, and all that it leads to. What `find` does not have is left out."""
    found = {document.slug: document} if isinstance(document, Scenario) else {}
    waiting, seen = named_scenarios(document), set(found)
    for slug in waiting:
        if slug not in seen and (scenario := find(slug)):
            found[slug] = scenario
            waiting += named_scenarios(scenario)
        seen.add(slug)
    return found
