"""Which of a scenario's values hold nothing personal."""

from collections import defaultdict
from typing import Any

from scenarist.dialog.format.actions import Set, Webhook
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import NUMERIC_TYPES, Slot
from scenarist.dialog.format.values import as_number
from scenarist.dialog.wording.personal import PERSONAL_ROOTS, Public
from scenarist.dialog.wording.templates import compile_expression

ENGINES_CONTEXT = {"context.fallback_exhausted", "context.handoff"}
SHORTEST_PHONE_NUMBER = 1_000_000


def public_values(scenario: Scenario) -> Public:
    actions = [action for node in scenario.nodes.values() for action in node.actions]
    sets = [action for action in actions if isinstance(action, Set)]
    fields = {f"slots.{name}" for name, slot in scenario.slots.items() if _is_narrow(slot) and not slot.sensitive}
    fields |= ENGINES_CONTEXT
    fields -= {field for action in actions if isinstance(action, Webhook) for field in action.save}
    # What is made from something personal is personal.
    sources = [(each.field, compile_expression(each.expression).fields) for each in sets if each.expression]
    while made := {field for field, read in sources if field in fields and _any_personal(read - fields)}:
        fields -= made

    constants: dict[str, list[Any]] = defaultdict(list)
    for key, default in scenario.context.items():
        constants[f"context.{key}"].append(default)
    for each in sets:
        if each.field.startswith("context.") and each.expression is None:
            constants[each.field].append(each.value)
    return Public(frozenset(fields), dict(constants))


def _is_narrow(slot: Slot) -> bool:
    """Whether it refuses a name, a birth date or a phone number, whatever the user types."""
    if slot.value_type in NUMERIC_TYPES:
        most = as_number(slot.max)
        return most is not None and most < SHORTEST_PHONE_NUMBER
    if slot.value_type == "date":
        return slot.min == "today"
    return slot.value_type in ("yes_no", "time") or (slot.value_type == "enum" and slot.values_from is None)


def _any_personal(fields: frozenset[str]) -> bool:
    return any(field.startswith(PERSONAL_ROOTS) for field in fields)
