"""Lists of free text, such as names: several in one message, and one that is taken out."""

from collections.abc import Callable

from scenarist.dialog.nlu.lists.items import ListItem
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import fold
from scenarist.dialog.slot_types.items import Counts

MOST_NAMES = 20


def find_listed(had: Counts, parse: Parse) -> list[ListItem]:
    """The list's own texts, where the message quotes them in order to remove them."""
    text, words = parse.message.text, parse.lexicon.lists
    items: list[ListItem] = []
    for value in sorted(had, key=lambda each: -len(str(each))):
        start = parse.message.without(items).find(said := fold(str(value)))
        if start >= 0 and not text[:start][-1:].isalnum():
            items.append(ListItem(start, start + len(said), value))
    is_apart = any(words.remove_apart.search(text[each.end :]) for each in items)
    return items if is_apart or words.remove.search(parse.message.without(items)) else []


def read_names(name: str, parse: Parse, read: Callable[[str], Understanding]) -> list[str]:
    """Empty unless every part of the message is surely a name."""
    words, message = parse.lexicon.lists, parse.message
    edges = [0, *(edge for found in words.between_names.finditer(message.text) for edge in found.span()), None]
    parts = [
        part for start, end in zip(edges[::2], edges[1::2], strict=True) if (part := message.shown[start:end].strip())
    ]
    if len(edges) == 2 or len(parts) > MOST_NAMES:
        return []
    names = [read(part).slots.get(name) for part in parts]
    return [each for each in names if each] if all(names) else []
