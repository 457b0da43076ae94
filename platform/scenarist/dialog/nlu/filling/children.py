"""A party of which one slot counts the adults and another the children."""

from dataclasses import replace

from scenarist.dialog.nlu.filling.candidates import SlotMatch
from scenarist.dialog.nlu.parse import Parse


def with_children(matches: list[SlotMatch], parse: Parse) -> list[SlotMatch]:
    """An age is no count, and "4, including 2 children" has two adults."""
    if not (family := parse.index.family):
        return matches
    words = parse.lexicon.people
    matches = [each for each in matches if each.slot not in family or not words.age.search(parse.around(each.span))]
    counts = [each.reading for each in matches if each.slot == family.children]
    children = counts[0] if len(counts) == 1 and isinstance(counts[0], int) else None
    return [
        _without(children, each, parse) if each.slot == family.adults and _is_everyone(each, parse) else each
        for each in matches
    ]


def _is_everyone(match: SlotMatch, parse: Parse) -> bool:
    words, around = parse.lexicon.people, parse.around(match.span)
    if words.adults_counted.search(around):
        return False
    has_children = words.children.search(parse.message.text) is not None
    return bool(words.with_children.search(around) or (has_children and words.total.search(around)))


def _without(children: int | None, total: SlotMatch, parse: Parse) -> SlotMatch:
    """What is worked out, or may hold children, is confirmed."""
    if not isinstance(total.reading, int):
        return total
    adults = parse.source.settle(parse.slots[total.slot], [total.reading - (children or 0)])
    return replace(total, reading=[adults if isinstance(adults, int) and adults > 0 else total.reading])
