"""Tell a choice that was renamed from one that was replaced."""

from collections.abc import Iterator

from scenarist.dialog.format.conditions import Comparison
from scenarist.dialog.format.fields import walk
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Choice


def renamed_choices(before: Scenario, after: Scenario) -> Iterator[tuple[str, str, str]]:
    """Each (slot, old value, new value), of two scenarios whose slots have the same names."""
    for name in (name for name, slot in after.slots.items() if before.slots.get(name, slot) != slot):
        then, now = ({each.value: each for each in side.slots[name].own_choices} for side in (before, after))
        gone, added = [each for each in then if each not in now], [each for each in now if each not in then]
        if not gone or not added:
            continue
        was_compared, is_compared = (_compared(side, f"slots.{name}") for side in (before, after))
        in_its_place = dict(zip(then, now, strict=False)) if len(then) <= len(now) else {}
        # A new choice is added at the end, so there the position alone shows nothing.
        typed_over = list(then)[: max((index for index, each in enumerate(then) if each in now), default=0)]
        for old in (each for each in gone if each not in is_compared):
            alike = [each for each in added if _words(then[old]) & _words(now[each])]
            successor = in_its_place.get(old)
            if successor in added and (old in typed_over or (old in was_compared and successor in is_compared)):
                alike.append(successor)
            if alike:
                added.remove(alike[0])
                yield name, old, alike[0]


def _words(choice: Choice) -> set[str]:
    return {each.casefold() for each in (choice.label or choice.value, *choice.synonyms)}


def _compared(scenario: Scenario, field: str) -> set[object]:
    found = (part.value for _, part in walk(scenario) if isinstance(part, Comparison) and part.field == field)
    return {each for value in found for each in (value if isinstance(value, list) else [value])}
