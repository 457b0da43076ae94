"""Which of a scenario's fields hold nothing personal."""

from scenarist.dialog.format.actions import Set, Webhook
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.wording.personal import is_personal
from scenarist.dialog.wording.templates import compile_expression

ALWAYS_PERSONAL = ("person_name", "address", "phone", "email")  # even if the author forgot to say so


def public_fields(scenario: Scenario) -> frozenset[str]:
    """The `slots.*` and `context.*` fields that anyone may read. All others are personal.

    A context key is public only if the scenario sets it, and from nothing personal: what a caller or a webhook
    sends could be anything.
    """
    slots = {f"slots.{name}": slot for name, slot in scenario.slots.items()}
    public = {field for field, slot in slots.items() if not slot.sensitive and slot.value_type not in ALWAYS_PERSONAL}
    public |= {"context.fallback_exhausted", "context.handoff"}
    actions = [action for node in scenario.nodes.values() for action in node.actions]
    sources = [(a.field, compile_expression(a.expression or "0").fields) for a in actions if isinstance(a, Set)]
    public |= {field for field, _ in sources if field.startswith("context.")}
    public -= {field for a in actions if isinstance(a, Webhook) for field in a.save if field.startswith("context.")}
    sources += [
        (field, frozenset([f"context.{slot.values_from}"])) for field, slot in slots.items() if slot.values_from
    ]
    while tainted := {
        field for field, read in sources if field in public and any(is_personal(f, public) for f in read)
    }:
        public -= tainted
    return frozenset(public)
