"""What a message makes of a list: the whole new list, and whether the user has finished it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.acts.verdicts import yes_or_no
from scenarist.dialog.nlu.lists.items import CUES, Item, find_counts, find_items, give_counts, give_cues
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD, Span, overlap
from scenarist.dialog.slot_types import FREE_TEXT_TYPES
from scenarist.dialog.slot_types.items import Counts, as_items, counts_of

STRAY_WORDS = 2
"""Unasked, items count only in a message that says little else."""


def read_lists(parse: Parse, stored: dict[str, Any], read_rest: Callable[[str], Understanding]) -> Understanding | None:
    """`stored` has the lists as they are. `read_rest` reads what the message says besides."""
    heard, used = Understanding(dialog_act="inform"), list[Span]()
    for name in sorted(parse.index.lists, key=lambda name: name != parse.asking):
        used += _ListReader(name, counts_of(stored.get(name)), parse, heard).read(used)
    if not used:
        return None
    if parse.intent and parse.message.questions:
        heard.intent = parse.intent.name
    if all(any(overlap(value, span) for span in used) for value in parse.values):
        return heard
    rest = read_rest(parse.message.without(used, shown=True).replace("\n", " "))
    others = {name: value for name, value in rest.slots.items() if not parse.slots[name].many}
    return replace(
        heard,
        dialog_act="correct" if "correct" in (heard.dialog_act, rest.dialog_act) else "inform",
        slots=others | heard.slots,
        refused={name: why for name, why in rest.refused.items() if not parse.slots[name].many} | heard.refused,
        options=heard.options | {name: each for name, each in rest.options.items() if not parse.slots[name].many},
    )


class _ListReader:
    def __init__(self, name: str, had: Counts, parse: Parse, heard: Understanding) -> None:
        self.name, self.had, self.parse, self.heard = name, had, parse, heard
        self.slot, self.words, self.message = parse.slots[name], parse.lexicon.lists, parse.message
        self.is_asked = name == parse.asking
        self.is_closed = bool(had) and name not in parse.situation.open_lists
        self.done = self.words.done.search(self.message.text) if self.is_asked else None

    def read(self, taken: list[Span]) -> list[Span]:
        """Adds to `heard`, and returns the spans that it read."""
        parse, message = self.parse, self.message
        found = [] if self.slot.type.is_free_text else find_items(self.name, parse)
        items = [each for each in found if not self._is_asked_about(each) and not any(overlap(each, t) for t in taken)]
        if not items:
            return [Span(0, len(message.text))] if not taken and not found and self._without_items() else []
        counts = find_counts(items, parse) if self.slot.type.has_quantities else []
        counts = [each for each in counts if not self._is_asked_about(each)]
        spans: list[Span] = [*items, *counts, *([Span(*self.done.span())] if self.done else [])]
        refusal = give_counts(items, counts, parse)
        give_cues(items, counts, parse)
        if not self._is_meant(items, spans):
            return []
        if refusal := refusal or _refusal_in(items):
            self.heard.refused[self.name] = refusal
        else:
            self._apply(items)
        return spans

    def _is_asked_about(self, span: Span) -> bool:
        """As in "how much is the cola?", but not "can I get a cola?"."""
        clause, words = self.message.clause_of(span), self.words
        is_request = any(each.search(clause.words) for each in (words.remove, words.more, words.change))
        return (
            clause.is_question
            and not (is_request and not self.parse.intent)
            and not words.asking_for.search(clause.words)
        )

    def _is_meant(self, items: list[Item], spans: list[Span]) -> bool:
        parse, stray = self.parse, self._stray(spans)
        if parse.intent and parse.intent.is_confident and stray and not self.message.questions:
            return False
        if self.is_asked:
            return len(stray) <= STRAY_WORDS or any(each.cue or each.count for each in items)
        has_cue = any(each.cue not in (None, "want") for each in items)
        if self.slot.value_type != "enum":  # a date may be for any slot
            return not stray and has_cue and any(each.reading in self.had for each in items if _is_value(each))
        if parse.asked_type in FREE_TEXT_TYPES or self.is_closed:
            return not stray
        is_an_answer = any(
            getattr(each, "slot", None) == parse.asking for each in parse.mentions if overlap(each, items[0])
        )
        return len(stray) <= STRAY_WORDS and not (parse.asking and is_an_answer)

    def _stray(self, spans: list[Span]) -> list[str]:
        """The words that are neither values nor about changing a list."""
        patterns = [self.words.filler, self.words.joiner, self.words.each, *(getattr(self.words, cue) for cue in CUES)]
        text = self.message.without([*spans, *self.parse.spans])
        known = [Span(*found.span()) for pattern in patterns for found in pattern.finditer(text)]
        words = (each for each in WORD.finditer(text) if not self.message.is_plain(each[0]))
        return [each[0] for each in words if not any(overlap(Span(*each.span()), span) for span in known)]

    def _without_items(self) -> bool:
        parse, message, words = self.parse, self.message, self.words
        if self.had and words.everything.search(message.text) and (self.is_asked or len(parse.index.lists) == 1):
            return self._give({})
        if not self.is_asked or parse.situation.options:
            return False
        said = " ".join(WORD.findall(message.text))
        is_done = (
            self.done and not self._stray([Span(*self.done.span())]) and not message.is_negated(Span(*self.done.span()))
        )
        if not self.had:
            self.heard.dialog_act = "skip" if is_done else self.heard.dialog_act
            return bool(is_done)
        verdict = yes_or_no(parse) if parse.is_explained and not parse.places else None
        is_no = verdict == "no" and not message.says(parse.lexicon.acts.stop_word) and not parse.asks_to_change
        if is_done or is_no or words.nothing_else.fullmatch(said):
            return self._give(self.had, is_done=True)
        if verdict == "yes":
            self.heard.dialog_act = "repeat"
            return True
        return self.slot.type.has_quantities and self._recount()

    def _recount(self) -> bool:
        """A quantity alone is for the last item: "make it three", "one more". A bare digit may be a position."""
        counts = find_counts([], self.parse)
        if len(counts) != 1 or self._stray([*counts]) or self.message.text.isdigit() or counts[0].number is None:
            return False
        edge = len(self.message.text) * (not self.words.cue_follows)
        item = Item(edge, edge, list(self.had)[-1], counts[0])
        give_cues([item], counts, self.parse)
        item.cue = item.cue if item.cue in ("more", "remove") else "change"
        self._apply([item])
        return True

    def _apply(self, items: list[Item]) -> None:
        had, counts = self.had, dict(self.had)
        if unclear := next((each.reading for each in items if isinstance(each.reading, list)), None):
            self.heard.options[self.name] = unclear
        named = [(each.reading, each) for each in items if isinstance(each.reading, str | int | float)]
        replaced = [_take(counts, value, each) for value, each in named if each.cue == "instead"]
        kept = [value for value, each in named if each.cue == "only" and not each.count]
        if kept and all(value in had for value in kept):
            counts = {value: count for value, count in counts.items() if value in kept}
        for value, item in named:
            number = item.count.number if item.count else None
            is_new_count = item.cue in ("change", "only") or (item.cue != "more" and self.parse.asks_to_change)
            if item.cue == "remove":
                _take(counts, value, item)
            elif item.cue in ("keep", "instead") or (is_new_count and value in had and number is None and not replaced):
                continue
            elif item.cue == "change" and value not in had and had and not replaced and len(named) == 1:
                if len(had) > 1:  # it does not say in place of what
                    self.heard.dialog_act = "correct"
                    return
                counts = {value: number or next(iter(had.values()))}
            elif is_new_count and number is not None and not replaced:
                counts[value] = number
            else:
                counts[value] = counts.get(value, 0) + (number if number is not None else max([1, *replaced[:1]]))
        if counts or had:
            self._give(
                {value: count for value, count in counts.items() if count}, bool(self.done) and not self.heard.options
            )
        elif not self.heard.options:
            self.heard.dialog_act = "repeat"

    def _give(self, counts: Counts, is_done: bool = False) -> bool:
        self.heard.slots[self.name] = as_items(counts, self.slot.type.has_quantities)
        if self.is_closed:
            self.heard.dialog_act = "correct"
        elif not is_done:
            self.heard.open.append(self.name)
        return True


def _is_value(item: Item) -> bool:
    return not isinstance(item.reading, list | Refusal)


def _refusal_in(items: list[Item]) -> Refusal | None:
    if any(each.count and each.count.number is None for each in items):
        return Refusal("not_whole")
    return next((each.reading for each in items if isinstance(each.reading, Refusal)), None)


def _take(counts: Counts, value: Any, item: Item) -> int:
    """Takes away the item's quantity, or all of it, and returns how many that was."""
    had = counts.get(value, 0)
    taken = min(had, item.count.number or had) if item.count else had
    if had:
        counts[value] = had - taken
    return taken
