"""Slots that hold a list. One stays open, apart from the stored slots, until the user says that this is all."""

from typing import Any

from msgspec.structs import replace

from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.step import Step


def with_whole_lists(step: Step, proposal: Understanding) -> Understanding:
    """One value, as from a button, is added to what its list has. The log then has the whole list."""
    frame, slots, still_open = step.frame, dict(proposal.slots), list(proposal.open)
    for name, raw in proposal.slots.items():
        if name in step.compiled.collected and step.scenario.slots[name].many and not isinstance(raw, list):
            had: Any = frame.answers.get(name, [])
            slots[name] = [*had, raw]
            still_open += [name] if name in frame.open_lists or not had else []
    return proposal if slots == proposal.slots else replace(proposal, slots=slots, open=still_open)


def keep_open(step: Step, name: str, items: Any) -> None:
    frame = step.frame
    frame.open_lists = frame.open_lists | {name: items}
    step.changes[f"slots.{name}"], step.stored = items, True
