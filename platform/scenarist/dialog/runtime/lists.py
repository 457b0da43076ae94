"""Slots that hold a list. One stays open, apart from the stored slots, until the user says that this is all."""

from typing import Any

from msgspec.structs import replace

from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.step import Step
from scenarist.dialog.slot_types.items import as_items, counts_of


def with_whole_lists(step: Step, proposal: Understanding) -> Understanding:
    """One value, as from a button, is added to what its list has. The log then has the whole list."""
    frame, slots, still_open = step.frame, dict(proposal.slots), list(proposal.open)
    for name, raw in proposal.slots.items():
        if name in step.compiled.collected and step.scenario.slots[name].many and not isinstance(raw, list):
            had: Any = frame.answers.get(name, [])
            slots[name] = _with_pick(had, raw, frame.pending if raw in frame.options.get(name, ()) else 1)
            still_open += [name] if name in frame.open_lists or not had else []
    return proposal if slots == proposal.slots else replace(proposal, slots=slots, open=still_open)


def _with_pick(had: list[Any], value: Any, count: int) -> list[Any]:
    """The answer to "which did you mean?" has the quantity of the message that was unclear."""
    if count > 0:
        return [*had, value if count == 1 else {"value": value, "quantity": count}]
    counts = counts_of(had)
    counts[value] = counts.get(value, 0) + count
    return as_items({each: left for each, left in counts.items() if left > 0}, True)


def keep_open(step: Step, name: str, items: Any) -> None:
    frame = step.frame
    frame.open_lists = frame.open_lists | {name: items}
    step.changes[f"slots.{name}"], step.stored = items, True
