"""Which fields may hold what a user typed."""

from collections.abc import Iterable
from contextlib import suppress

from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.nlg.templates import BadTemplate


def typed_context(scenarios: Iterable[Scenario]) -> frozenset[str]:
    """The context keys that any of these scenarios fills from a user's words. An endpoint's answer is not those."""
    found, copies = set[str](), []
    for scenario in scenarios:
        for action in scenario.actions:
            written = {field for field in action.writes if field.startswith("context.")}
            found |= written & action.results.keys()
            if written and not action.endpoint_called:
                with suppress(BadTemplate):  # the checks ask this of a draft, and report that themselves
                    copies.append((scenario, action.uses, written))
    while more := {
        field for scenario, read, written in copies if any_typed(read, scenario, found) for field in written - found
    }:
        found |= more
    return frozenset(found)


def any_typed(fields: Iterable[str], scenario: Scenario | None, context: frozenset[str] | set[str]) -> bool:
    """A slot that takes only what it offers holds the author's words, or its list's."""
    for field in fields:
        slot = scenario.slot_of(field) if scenario else None
        if slot is None or slot.values_from:
            if (f"context.{slot.values_from}" if slot else field) in context:
                return True
        elif slot.type.scale != "choice":
            return True
    return False
