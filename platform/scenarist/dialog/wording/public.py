"""Which of a scenario's fields hold nothing personal."""

from scenarist.dialog.format.actions import Action, Set, Webhook
from scenarist.dialog.format.conditions import fields_read
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.wording.personal import is_personal
from scenarist.dialog.wording.templates import compile_expression

ALWAYS_PERSONAL = ("person_name", "address", "phone", "email")  # even if the author forgot to say so


def public_fields(scenario: Scenario) -> frozenset[str]:
    """The `slots.*` and `context.*` fields that anyone may read. All others are personal."""
    slots = {f"slots.{name}": slot for name, slot in scenario.slots.items()}
    actions = [action for node in scenario.nodes.values() for action in node.actions]
    public = {field for field, slot in slots.items() if not slot.sensitive and slot.value_type not in ALWAYS_PERSONAL}
    public |= _own_context(scenario, actions) | {"context.fallback_exhausted", "context.handoff"}
    sources = [(each.field, _read_by(each)) for each in actions if isinstance(each, Set)]
    sources += [(field, {f"context.{slot.values_from}"}) for field, slot in slots.items() if slot.values_from]
    while made := {field for field, read in sources if field in public and any(is_personal(f, public) for f in read)}:
        public -= made  # from something personal
    return frozenset(public)


def _own_context(scenario: Scenario, actions: list[Action]) -> set[str]:
    """The keys that only the scenario sets. What a caller or a webhook sends could be anything."""
    sets = [each for each in actions if isinstance(each, Set) and each.field.startswith("context.")]
    # A default, or a look at the value before setting it, shows that one is expected from outside.
    expected = {f"context.{key}" for key in (*scenario.context, *scenario.remember)}
    expected |= {each.field for each in sets if each.field in _read_by(each) | fields_read(each.condition)}
    saved = {field for each in actions if isinstance(each, Webhook) for field in each.save}
    return {each.field for each in sets} - expected - saved


def _read_by(action: Set) -> set[str]:
    return set(compile_expression(action.expression).fields) if action.expression else set()
