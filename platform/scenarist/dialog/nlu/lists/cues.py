"""What is to be done with each item: add it, remove it, or put another in its place."""

import re
from itertools import pairwise

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.lists.items import CUES, Cue, ItemCount, ListItem
from scenarist.dialog.nlu.parse import Parse

UNSHARED = ("instead", "none_of", "unclear", "as_it_is")


def gaps_between(items: list[ListItem], counts: list[ItemCount], parse: Parse) -> list[str]:
    """The words before each item and after the last, with `#` for each quantity."""
    text = parse.message.text
    for count in counts:
        text = text[: count.start] + "#".ljust(count.end - count.start, "\0") + text[count.end :]
    edges = [0, *(edge for each in items for edge in (each.start, each.end)), len(text)]
    return [text[start:end].replace("\0", "") for start, end in zip(edges[::2], edges[1::2], strict=True)]


def give_cues(items: list[ListItem], gaps: list[str], parse: Parse) -> None:
    """An item with no verb of its own shares its neighbour's: "remove the cola and the fries"."""
    words = parse.lexicon.lists
    shared: Cue | None = None
    for at in reversed(range(len(items))) if words.cue_follows else range(len(items)):
        item, before, after = items[at], gaps[at], gaps[at + 1]
        if words.cue_follows:
            cue = _following_cue(before if at == 0 else "", after, item, parse)
        else:
            cue = _leading_cue(before, after, at == 0, at + 1 == len(items), parse)
        breaks = r"[.!?]" + ("|," if item.count and words.cue_follows else "")
        is_apart = re.search(breaks, after if words.cue_follows else before)
        if cue is None and not is_apart and shared not in UNSHARED and not (shared == "remove" and item.count):
            cue = shared
        shared = cue
        item.cue = "remove" if cue in ("remove", "none_of") else item.cue or cue
    for at, (old, new) in reversed(list(enumerate(pairwise(items)))):
        # With no list yet, "one pizza to 12 Elm Road" replaces nothing.
        if isinstance(new.reading, Refusal) and not any(name in parse.situation.slots for name in parse.index.lists):
            continue
        if words.swap.search(f"{gaps[at]}%{gaps[at + 1]}@{gaps[at + 2]}") and (
            words.cue_follows or {"change", "set_to"} & {old.cue, new.cue}
        ):
            old.cue, new.cue = ("instead", "change") if old.cue != "keep" else (old.cue, new.cue)
        elif not words.cue_follows and words.remove_apart.search(gaps[at + 2]) and _is_plain_and(gaps[at + 1], parse):
            old.cue = "remove" if old.cue in (None, "want") and not old.count else old.cue


def _following_cue(before: str, after: str, item: ListItem, parse: Parse) -> Cue | None:
    words = parse.lexicon.lists
    cue = _cue_in(_without_asides(after, parse), parse)
    if cue is None and words.remove_apart.search(before):
        return "remove"
    if cue in (None, "want") and not item.count and _without_asides(after, parse) != after:
        return "as_it_is"
    return "more" if cue in (None, "want") and words.more.search(words.joiner.split(before)[-1]) else cue


def _leading_cue(before: str, after: str, is_first: bool, is_last: bool, parse: Parse) -> Cue | None:
    """Its words run from the last "and" before it to the first one after it."""
    words = parse.lexicon.lists
    own = words.joiner.split(before)[-1]
    if words.of_something_else.search(own) and words.within.search(own):
        return "as_it_is"
    cue = _cue_in(own, parse) or (_cue_in(before, parse, is_near=False) if is_first else None)
    tail = words.joiner.split(_without_asides(after, parse))[0] if is_last or words.joiner.search(after) else ""
    if words.set_to.search(tail):
        return "set_to"
    if cue not in ("keep", "instead") and words.remove_apart.search(after):
        return "remove"
    if cue == "change" and (by := _cue_in(tail, parse)) in ("more", "remove"):
        return by
    return (_cue_in(tail, parse) or cue) if cue in (None, "want") else cue


def _without_asides(text: str, parse: Parse) -> str:
    """A cue with a thing of its own is not the item's."""

    def dropped(found: re.Match[str]) -> str:
        thing = found["thing"]
        is_known = (thing.isascii() and parse.message.is_plain(thing)) or _cue_in(thing, parse)
        return found[0] if is_known else " "

    words = parse.lexicon.lists
    return words.of_something_else.sub(dropped, words.manner.sub(" ", text) if words.cue_follows else text)


def _cue_in(text: str, parse: Parse, is_near: bool = True) -> Cue | None:
    words = parse.lexicon.lists
    cue = next((cue for cue in CUES if getattr(words, cue).search(text)), None)
    return "unclear" if is_near and cue in (None, "want", "more") and words.negation.search(text) else cue


def _is_plain_and(gap: str, parse: Parse) -> bool:
    return _cue_in(gap, parse) is None and not re.search("[.!?]", gap)
