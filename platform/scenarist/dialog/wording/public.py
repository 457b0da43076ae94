"""Which of a scenario's values hold nothing personal."""

from collections import defaultdict
from typing import Any

from scenarist.dialog.format.actions import Set, Webhook
from scenarist.dialog.format.conditions import fields_read
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import NUMERIC_TYPES, Slot
from scenarist.dialog.format.values import as_number
from scenarist.dialog.wording.personal import PERSONAL_ROOTS, Public
from scenarist.dialog.wording.templates import compile_expression

ENGINES_CONTEXT = {"context.fallback_exhausted", "context.handoff"}
FOUR_DIGITS = 1000  # hold a birth year, a birthday, a PIN or the end of a phone number


def public_values(scenario: Scenario) -> Public:
    actions = [action for node in scenario.nodes.values() for action in node.actions]
    sets = [(action, _sources(action)) for action in actions if isinstance(action, Set)]
    saved = {field for action in actions if isinstance(action, Webhook) for field in action.save}
    fields = {f"slots.{name}" for name, slot in scenario.slots.items() if _is_narrow(slot) and not slot.sensitive}
    fields = (fields | ENGINES_CONTEXT) - saved
    # What is made from something personal, or set because of it, is personal.
    made_from: dict[str, set[str]] = defaultdict(set)
    for action, read in sets:
        for field in read - {action.field}:
            made_from[field].add(action.field)
    derived = set(saved)
    waiting = [field for field in made_from if field.startswith(PERSONAL_ROOTS) and field not in fields]
    for field in waiting:
        waiting += made_from[field] & fields
        fields -= made_from[field]
        derived |= made_from[field]

    # Showing even the default of a derived key would tell which way it went.
    constants: dict[str, list[Any]] = defaultdict(list)
    for key, default in scenario.context.items():
        constants[f"context.{key}"].append(default)
    for action, _ in sets:
        if action.field.startswith("context.") and action.expression is None:
            constants[action.field].append(action.value)
    return Public(frozenset(fields), {field: values for field, values in constants.items() if field not in derived})


def _sources(action: Set) -> frozenset[str]:
    read = fields_read(action.condition)
    return read | compile_expression(action.expression).fields if action.expression else read


def _is_narrow(slot: Slot) -> bool:
    """Whether it refuses a name, a birth date or a phone number, whatever the user types."""
    if slot.value_type in NUMERIC_TYPES:
        most = as_number(slot.max)
        return most is not None and most < FOUR_DIGITS
    if slot.value_type == "date":
        return slot.min == "today"
    return slot.value_type in ("yes_no", "time") or (slot.value_type == "enum" and slot.values_from is None)
