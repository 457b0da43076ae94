"""The other scenarios that a document needs."""

from collections.abc import Callable, Mapping

from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.runtime.compiled import Catalog, scenarios_used

Library = Mapping[str, Scenario]
"""Scenarios by slug."""


def gather(document: Scenario | Assistant, find: Callable[[str], Scenario | None]) -> dict[str, Scenario]:
    """The document, if it is a scenario, and all that it leads to. What `find` does not have is left out."""
    found = {document.slug: document} if isinstance(document, Scenario) else {}
    waiting, seen = scenarios_used(document), set(found)
    for slug in waiting:
        if slug not in seen and (scenario := find(slug)):
            found[slug] = scenario
            waiting += scenarios_used(scenario)
        seen.add(slug)
    return found


def catalog_of(document: Scenario | Assistant, library: Library | None) -> Catalog:
    used = gather(document, (library or {}).get)
    return Catalog.of(document, [each for each in used.values() if each is not document])
