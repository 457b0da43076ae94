"""Which of a scenario's values hold nothing personal."""

from collections import defaultdict
from typing import Any

from scenarist.dialog.actions.base import BaseAction, ValueSource
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.nlg.personal import PERSONAL_ROOTS, Public

ENGINES_CONTEXT = {"context.fallback_exhausted", "context.handoff"}


def own_writes(action: BaseAction) -> dict[str, ValueSource]:
    """Without the result of a pause, which the engine stores when the session resumes."""
    pauses = action.request and action.request.pauses
    return {field: source for field, source in action.writes.items() if not (pauses and field in ENGINES_CONTEXT)}


def _is_public(slot: Slot) -> bool:
    """A value from a list in the context is as personal as that list."""
    return slot.type.is_public and not slot.sensitive and slot.values_from is None


def public_values(scenario: Scenario) -> Public:
    writes = [(field, source, each.reads) for each in scenario.actions for field, source in own_writes(each).items()]
    saved = {field for field, source, _ in writes if not source.constants and source.expression is None}
    fields = {f"slots.{name}" for name, slot in scenario.slots.items() if _is_public(slot)}
    fields = (fields | ENGINES_CONTEXT) - saved
    # What is made from something personal, or set because of it, is personal.
    made_from: dict[str, set[str]] = defaultdict(set)
    for written, _, read in writes:
        for field in read - {written}:
            made_from[field].add(written)
    derived = set(saved)
    waiting = [field for field in made_from if field.startswith(PERSONAL_ROOTS) and field not in fields]
    for field in waiting:
        waiting += made_from[field] & fields
        fields -= made_from[field]
        derived |= made_from[field]

    # Showing even the default of a derived key would reveal whether its action ran.
    constants: dict[str, list[Any]] = defaultdict(list)
    for key, default in scenario.context.items():
        constants[f"context.{key}"].append(default)
    for field, source, _ in writes:
        if field.startswith("context."):
            constants[field] += source.constants
    return Public(frozenset(fields), {field: values for field, values in constants.items() if field not in derived})
