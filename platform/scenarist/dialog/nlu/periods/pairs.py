"""Which two slots of a scenario are the ends of a period, and which of them is the start."""

from typing import NamedTuple

from scenarist.dialog.format.graph import exits
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Slot, ValueType
from scenarist.dialog.i18n import all_locales
from scenarist.dialog.nlu.roles import role_of
from scenarist.dialog.nlu.utterance import fold

KINDS: tuple[ValueType, ...] = ("date", "time")
ENDS = ("start", "finish")


class Period(NamedTuple):
    start: str
    finish: str


def periods_of(scenario: Scenario) -> dict[ValueType, Period]:
    """At most one of days and one of hours. With more ends than two, nothing says which belong together."""
    collected = {name for node in scenario.nodes.values() for name in node.collect_slots}
    periods = {}
    for kind in KINDS:
        slots = {name: slot for name, slot in scenario.slots.items() if name in collected and slot.value_type == kind}
        ends = {name: slot for name, slot in slots.items() if slot.role in ENDS}
        if len(ends) < 2 <= len(slots):
            ends = {name: slot for name, slot in slots.items() if _may_be_an_end(name, slot)}
        if len(ends) == 2 and not any(each.many for each in ends.values()) and (period := _in_order(ends, scenario)):
            periods[kind] = period
    return periods


def roles_of(scenario: Scenario) -> dict[str, str]:
    """Each slot's role, set or suggested."""
    return {name: role_of(name, slot) for name, slot in scenario.slots.items()} | roles_in(periods_of(scenario))


def roles_in(periods: dict[ValueType, Period]) -> dict[str, str]:
    return {name: role for period in periods.values() for role, name in zip(ENDS, period, strict=True)}


def events_of(name: str, slot: Slot) -> set[str]:
    """What happens at that end, by its name, or else by its question: someone arrives, or a thing is picked up."""
    for wording in (" | ".join([slot.label, *slot.synonyms]), slot.question, name.replace("_", " ")):
        known = (each for locale in all_locales() for each in locale.lexicon.periods.events.items())
        if found := {event for event, pattern in known if pattern.search(fold(wording))}:
            return found
    return set()


def _may_be_an_end(name: str, slot: Slot) -> bool:
    role = role_of(name, slot)
    return role in ENDS or (role == "none" and not slot.role and bool(events_of(name, slot)))


def _in_order(ends: dict[str, Slot], scenario: Scenario) -> Period | None:
    """A car is picked up first and a dog last, so an event says nothing. What is asked first is the start."""
    asked = _as_asked(list(ends), scenario)
    firm = {
        name: role_of(name, slot)
        for name, slot in ends.items()
        if slot.role or not events_of(name, slot.model_copy(update={"question": ""}))
    }
    fitting = (Period(*order) for order in (asked, asked[::-1]))
    return next(
        (each for each in fitting if firm.get(each.start) != "finish" and firm.get(each.finish) != "start"), None
    )


def _as_asked(names: list[str], scenario: Scenario) -> list[str]:
    found, queue, seen = dict[str, None](), [scenario.entry_node], {scenario.entry_node}
    for node in filter(None, map(scenario.nodes.get, queue)):  # the queue grows meanwhile
        found |= dict.fromkeys(each for each in node.collect_slots if each in names)
        if len(found) == len(names):
            break
        queue += (following := [each for each in dict.fromkeys(to for _, to in exits(node)) if each not in seen])
        seen.update(following)
    return list(found | dict.fromkeys(names))
