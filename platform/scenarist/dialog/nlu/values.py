"""One phrase, read for one slot."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.nodes import Node
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.i18n import Language
from scenarist.dialog.nlu.understander import Understander
from scenarist.dialog.nlu.understanding import Situation


def read_value(
    slot: Slot, text: str, language: Language, now: datetime, context: Mapping[str, Any]
) -> SlotValue | Refusal | list[SlotValue] | None:
    """As if the slot had just been asked: its value, why it is refused, the readings to offer, or None."""
    nodes = {"ask": Node(collect_slots=["x"])}
    scenario = Scenario(slug="one_slot", language=language, entry_node="ask", slots={"x": slot}, nodes=nodes)
    heard = Understander(scenario).read(text, Situation(node="ask", asking="x", slots={}, context=context, now=now))
    if "x" in heard.slots:
        return slot.type.validate(heard.slots["x"], language, now.date(), context)
    return heard.refused.get("x") or heard.options.get("x")
