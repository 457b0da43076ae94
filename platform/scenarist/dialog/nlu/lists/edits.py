"""A list after a message's items have been added, removed and replaced."""

from dataclasses import dataclass, field

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import MAX_QUANTITY, MAX_SHOWN, Refusal
from scenarist.dialog.nlu.lists.items import ListItem
from scenarist.dialog.slot_types.items import Counts


@dataclass
class ListEdit:
    counts: Counts
    restates: bool
    """Whether a quantity with no verb is the item's new one, and not more of it."""
    options: list[SlotValue] = field(default_factory=list)
    """The readings of the first unclear name."""
    pending: int = 1
    """How many of the one that is picked to add, or to take away if it is negative."""
    refusal: Refusal | None = None
    unasked: list[ListItem] = field(default_factory=list)
    """The unclear names after the first."""
    is_unclear: bool = False
    """It asks for a change, and does not say of what."""

    def apply(self, items: list[ListItem]) -> None:
        had, replaced = dict(self.counts), 0
        for item in items:
            self._narrow(item)
        kept = [each.reading for each in items if each.cue == "only" and not each.count]
        if kept and all(not isinstance(value, list | Refusal) and value in had for value in kept):
            self.counts = {value: count for value, count in had.items() if value in kept}
        for at, item in enumerate(items):
            value, number = item.reading, item.count.number if item.count else None
            if isinstance(value, Refusal):
                self.refusal = self.refusal or value
            elif isinstance(value, list):
                self._ask(value, item, number or replaced)
            elif item.cue == "instead":
                if not any(isinstance(each.reading, Refusal) for each in items[at + 1 : at + 2]):
                    replaced += self._take(value, number)
                continue
            elif item.cue == "remove":
                self._take(value, number)
            elif replaced:
                self.counts[value] = self.counts.get(value, 0) + (replaced if number is None else number)
            elif item.cue != "keep" or value not in had:
                self._put(value, item, number, had if len(items) == 1 else {})
            replaced = 0
        self.counts = {value: count for value, count in self.counts.items() if count}

    def _narrow(self, item: ListItem) -> None:
        """What is removed or changed is in the list, so "the pizza" is the one that it has."""
        if isinstance(item.reading, list) and item.cue in ("remove", "instead", "set_to", "more"):
            listed = [each for each in item.reading if each in self.counts]
            if len(listed) == 1 and item.is_sure:
                item.reading = listed[0]
            elif listed and item.cue != "more":
                item.reading = listed

    def _ask(self, values: list[SlotValue], item: ListItem, number: int) -> None:
        if self.options:
            self.unasked.append(item)
        elif item.cue == "instead" or (item.cue == "set_to" and self.counts.keys() & {*values}):
            self.is_unclear = True
        else:
            self.options = values[:MAX_SHOWN]
            self.pending = -(number or MAX_QUANTITY) if item.cue == "remove" else number or 1

    def _put(self, value: SlotValue, item: ListItem, number: int | None, others: Counts) -> None:
        """With `others`, it is the message's only item."""
        has = self.counts.get(value, 0)
        is_new_count = item.cue in ("set_to", "change", "only") or (item.cue != "more" and self.restates)
        if has and number is None and (is_new_count or item.cue == "as_it_is"):
            return
        if item.cue == "change" and not has and others:  # in place of something
            self.is_unclear = len(others) > 1
            self.counts = {value: number or next(iter(others.values()))}
        elif number is not None and (is_new_count or number == 0):
            self.counts[value] = number
        else:
            self.counts[value] = has + (number or 1)

    def _take(self, value: SlotValue, number: int | None) -> int:
        """Takes away that many, or all, and returns how many that was."""
        has = self.counts.get(value, 0)
        taken = min(has, number or has)
        if has:
            self.counts[value] = has - taken
        return taken
