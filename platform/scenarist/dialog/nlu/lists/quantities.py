"""Which item each quantity belongs to."""

from itertools import pairwise

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.lists.items import ItemCount, ListItem
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import has_any
from scenarist.dialog.nlu.utterance import NEAR

Token = ListItem | ItemCount


def give_counts(items: list[ListItem], counts: list[ItemCount], parse: Parse) -> Refusal | None:
    """A quantity that is left over is refused, since it is for something that was not understood."""
    words, text = parse.lexicon.lists, parse.message.text
    tokens = _without_old_counts(sorted([*items, *counts], key=lambda each: each.start), parse)
    groups: list[list[Token]] = [[tokens[0]]]
    for one, other in pairwise(tokens):
        if words.joiner.search(text, one.end, other.start):
            groups.append([])
        groups[-1].append(other)
    for count in [each for group in groups for each in _pair(group, parse)]:
        at = tokens.index(count)
        before = next((each for each in reversed(tokens[:at]) if isinstance(each, ListItem)), None)
        if text[count.start : count.end] in words.counts:  # "a" need not be a quantity
            continue
        given = [each.count.number or 0 for each in items if each.count]
        if len(given) > 1 and count.number == sum(given) and (":" in text or has_any(text, words.in_all)):
            continue
        if before and before.count and has_any(text[tokens[at - 1].end : count.start], words.second_thought):
            before.count = count
        elif owner := next((each for each in (before, items[0] if len(items) == 1 else None) if each), None):
            if owner.count and text[owner.count.start : owner.count.end] not in words.counts:
                return Refusal("invalid")
            owner.count = count
        elif not _is_for_each(count, tokens, parse):
            return Refusal("invalid")
    for count in (each for each in tokens if isinstance(each, ItemCount) and _is_for_each(each, tokens, parse)):
        _spread(count, items)
    return None


def _without_old_counts(tokens: list[Token], parse: Parse) -> list[Token]:
    """In "not 2 but 3" and "from 2 to 3", the 3 counts."""
    text, kept = parse.message.without(each for each in tokens if isinstance(each, ListItem)), []
    for at, token in enumerate(tokens):
        around = f"{text[max(0, token.start - NEAR) : token.start]}#{text[token.end : token.end + NEAR]}"
        near = [*tokens[max(at - 1, 0) : at], *tokens[at + 1 : at + 2]]
        is_second = any(isinstance(each, ItemCount) for each in near) or (at == len(tokens) - 1 and at >= 2)
        if isinstance(token, ItemCount) and is_second and parse.lexicon.lists.old_count.search(around):
            owners = [each for each in (*tokens[:at][::-1], *tokens[at:]) if isinstance(each, ListItem)]
            owners[0].cue = "change"
        else:
            kept.append(token)
    return kept


def _pair(group: list[Token], parse: Parse) -> list[ItemCount]:
    """Within words that no "and" divides. Returns the quantities that have no item."""
    follows, articles = parse.lexicon.lists.cue_follows, parse.lexicon.lists.counts
    if len(group) % 2 == 0 and all(type(one) is not type(other) for one, other in pairwise(group)):
        follows = isinstance(group[0], ListItem)
    left = [each for each in group if isinstance(each, ItemCount)]
    for side in (-1, 1) if follows else (1, -1):
        for count in list(left):
            at = group.index(count) + side
            if side < 0 and parse.message.text_of(count) in articles:
                continue
            if 0 <= at < len(group) and isinstance(item := group[at], ListItem) and item.count is None:
                item.count = count
                left.remove(count)
    return left


def _is_for_each(count: ItemCount, tokens: list[Token], parse: Parse) -> bool:
    at, text, words = tokens.index(count), parse.message.text, parse.lexicon.lists
    start, end = tokens[at - 1].end if at else 0, tokens[at + 1].start if at + 1 < len(tokens) else len(text)
    after, before = words.joiner.split(text[count.end : end])[0], words.joiner.split(text[start : count.start])[-1]
    is_second = isinstance(tokens[at - 1], ListItem)
    return bool(count.factor or has_any(after, words.each) or (has_any(before, words.each) and is_second))


def _spread(count: ItemCount, items: list[ListItem]) -> None:
    """To the items on its side, as far as one with a quantity of its own."""
    earlier, later = [e for e in items if e.end <= count.start], [e for e in items if e.start >= count.end]
    for item in earlier[::-1] if earlier and earlier[-1].count in (None, count) else later:
        if item.count not in (None, count):
            return
        item.count = count
