"""What a message makes of a list: the whole new list, and whether the user has finished it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.acts.verdicts import yes_or_no
from scenarist.dialog.nlu.filling.free_text import street_addresses
from scenarist.dialog.nlu.lists.cues import gaps_between, give_cues
from scenarist.dialog.nlu.lists.doubts import Doubts
from scenarist.dialog.nlu.lists.edits import ListEdit
from scenarist.dialog.nlu.lists.items import ItemCount, ListItem, find_counts, find_items, find_positions, stray_words
from scenarist.dialog.nlu.lists.names import NameFinder
from scenarist.dialog.nlu.lists.quantities import give_counts
from scenarist.dialog.nlu.lists.texts import find_listed, read_names
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD, Span, overlap
from scenarist.dialog.slot_types import FREE_TEXT_TYPES
from scenarist.dialog.slot_types.items import Counts, as_items, counts_of

STRAY_WORDS = 2
"""Unasked, items count only in a message that says little else."""


def read_lists(parse: Parse, stored: dict[str, Any], read_rest: Callable[[str], Understanding]) -> Understanding | None:
    """`stored` has the lists as they are. `read_rest` reads what the message says besides."""
    heard, used, is_same = Understanding(dialog_act="inform"), list[Span](), False
    # The number of a house is no quantity, and its street is no item.
    has_address = parse.asked_type != "address" and "address" in parse.index.by_type
    addresses = street_addresses(parse) if has_address else []
    for name in sorted(parse.index.lists, key=lambda name: name != parse.asking):
        reader = _ListReader(name, counts_of(stored.get(name)), parse, heard)
        used += reader.read([*used, *addresses])
        is_same |= reader.says_it_back
    if not used:
        return _read_names(parse, stored, read_rest)
    if is_same and parse.asks_yes_or_no:
        rest = read_rest(parse.message.without(used, shown=True).replace("\n", " "))
        if rest.slots == {parse.asking: "yes"} and parse.lexicon.lists.agreeing.search(parse.message.text):
            return rest
    if parse.intent and parse.message.questions:
        heard.intent = parse.intent.name
    if all(any(overlap(value, span) for span in used) for value in parse.values):
        return heard
    rest = read_rest(parse.message.without(used, shown=True).replace("\n", " "))
    others = {name: value for name, value in rest.slots.items() if not parse.slots[name].many}
    for name, why in list(heard.refused.items()):
        if why.code == "not_taken" and any(
            str(each) in why.value or why.value in str(each) for each in others.values() if len(str(each)) > 1
        ):
            del heard.refused[name]
    return replace(
        heard,
        dialog_act="correct" if "correct" in (heard.dialog_act, rest.dialog_act) else "inform",
        slots=others | heard.slots,
        refused={name: why for name, why in rest.refused.items() if not parse.slots[name].many} | heard.refused,
        options=heard.options | {name: each for name, each in rest.options.items() if not parse.slots[name].many},
    )


def _read_names(parse: Parse, stored: dict[str, Any], read: Callable[[str], Understanding]) -> Understanding | None:
    name = parse.asking or ""
    if (
        name not in parse.index.lists
        or parse.asked_type != "person_name"
        or not (names := read_names(name, parse, read))
    ):
        return None
    return Understanding(dialog_act="inform", slots={name: [*stored.get(name, ()), *names]}, open=[name])


class _ListReader:
    def __init__(self, name: str, had: Counts, parse: Parse, heard: Understanding) -> None:
        self.name, self.had, self.parse, self.heard = name, had, parse, heard
        self.slot, self.words, self.message = parse.slots[name], parse.lexicon.lists, parse.message
        self.is_asked = name == parse.asking
        self.is_closed = bool(had) and name not in parse.situation.open_lists
        self.says_it_back = False
        """Whether the message only repeats what the list has: "yes, two teas please"."""
        self.not_taken: list[str] = []
        may_end = self.is_asked and not any(map(self.message.says, parse.lexicon.prices.asking))
        self.done = self.words.done.search(self.message.text) if may_end else None

    def read(self, taken: list[Span]) -> list[Span]:
        """Adds to `heard`, and returns the spans that it read."""
        found, counts, spans = self._find(taken)
        items = [each for each in found if not self._is_asked_about(each)]
        if all(isinstance(each.reading, Refusal) for each in items) and not taken and self._without_items(found):
            return [Span(0, len(self.message.text))]
        if not items:
            return []
        counts = [each for each in counts if not self._is_asked_about(each)]
        spans += [*items, *counts]
        refusal = give_counts(items, counts, self.parse)
        gaps = gaps_between(items, counts, self.parse)
        give_cues(items, gaps, self.parse)
        if not self._is_meant(items, spans):
            return []
        self._multiply(items)
        if refusal := refusal or self._refusal_in(items):
            self.heard.refused[self.name] = refusal
        else:
            self._apply(self._without_doubts(items, [*taken, *spans]), gaps)
        return spans

    def _multiply(self, items: list[ListItem]) -> None:
        for item in items:
            if item.count and item.count.factor:
                number = sum(self.had.get(each, 0) for each in item.values) * item.count.factor
                is_whole = number and not number % 1
                item.count, item.cue = (
                    ItemCount(item.count.start, item.count.end, int(number) if is_whole else None),
                    "set_to",
                )

    def _without_doubts(self, items: list[ListItem], spans: list[Span]) -> list[ListItem]:
        self.says_it_back = all(map(self._is_listed_so, items))
        if self.slot.value_type != "enum":
            return items
        doubts = Doubts(items, spans, self.had, self.parse)
        items, self.not_taken = doubts.settle(), doubts.not_taken()
        return items

    def _find(self, taken: list[Span]) -> tuple[list[ListItem], list[ItemCount], list[Span]]:
        """The items in order, the quantities, and what else is explained."""
        parse, words, text = self.parse, self.words, self.message.text
        if self.slot.type.is_free_text:
            return sorted(find_listed(self.had, parse), key=lambda each: each.start), [], []
        items = [each for each in find_items(self.name, parse) if not any(overlap(each, t) for t in taken)]
        spans = [Span(*self.done.span())] if self.done else []
        latest = words.last_named.search(self.message.without(items)) if self.had else None
        if latest and (self.is_asked or latest["last"]) and not any(each.end <= latest.start() for each in items):
            items.append(ListItem(*latest.span(), list(self.had)[-1]))
        elif self.slot.value_type == "enum" and self.is_asked and not words.remove.search(text):
            items += [e for e in find_positions(self.name, parse) if not any(overlap(e, item) for item in items)]
        counts, sizes = find_counts(items, parse)
        counts = [each for each in counts if not any(overlap(each, other) for other in (*taken, *spans))]
        if self.slot.value_type == "enum" and (self.is_asked or parse.asked_type not in FREE_TEXT_TYPES):
            items += NameFinder(self.name, parse, items, counts).find([*taken, *spans, *sizes])
        counts = counts if self.slot.type.has_quantities else []
        return sorted(items, key=lambda each: each.start), counts, [*spans, *sizes]

    def _is_asked_about(self, span: Span) -> bool:
        """As in "how much is the cola?", but not "can I get a cola?"."""
        clause, words = self.message.clause_of(span), self.words
        if clause.is_question and any(each.search(clause.words) for each in self.parse.lexicon.prices.asking):
            return True  # "how much without the cola?" removes nothing
        is_request = any(each.search(clause.words) for each in (words.remove, words.more, words.change))
        return (
            clause.is_question
            and not (is_request and not self.parse.intent)
            and not words.asking_for.search(clause.words)
        )

    def _is_meant(self, items: list[ListItem], spans: list[Span]) -> bool:
        parse, stray = self.parse, stray_words(spans, self.parse)
        if parse.intent and parse.intent.is_confident and stray and not self.message.questions:
            return False
        if any(each.cue == "unclear" or (stray and self._is_only_named_again(each)) for each in items):
            return False
        if stray and all(each.cue == "instead" for each in items):  # what is wanted in their place is unknown
            return False
        has_cue = any(each.cue not in (None, "want") for each in items)
        is_explicit = any(_is_value(each) and (each.count or each.cue not in (None, "want")) for each in items)
        if self.is_asked:
            is_known = not all(isinstance(each.reading, Refusal) for each in items) or self.slot.value_type != "enum"
            return (len(stray) <= STRAY_WORDS or any(e.cue or e.count for e in items)) if is_known else not stray
        if self.slot.value_type != "enum":  # a date may be for any slot
            return not stray and has_cue and any(each.reading in self.had for each in items if _is_value(each))
        if not any(map(_is_value, items)):
            return not stray and (has_cue if self.had else any(e.count and isinstance(e.reading, list) for e in items))
        if parse.asked_type in FREE_TEXT_TYPES:
            return not stray
        is_an_answer = any(getattr(e, "slot", None) == parse.asking for e in parse.mentions if overlap(e, items[0]))
        if is_an_answer and parse.asking and not (self.is_closed and has_cue):
            return False
        return len(stray) <= (2 * STRAY_WORDS if is_explicit else 0 if self.is_closed else STRAY_WORDS)

    def _is_only_named_again(self, item: ListItem) -> bool:
        """With words that are not understood, as in "the cola can wait", it is as likely to be unwanted."""
        return _is_value(item) and item.reading in self.had and not (item.cue or item.count)

    def _is_listed_so(self, item: ListItem) -> bool:
        has = self.had.get(item.reading) if isinstance(item.reading, str | int | float) else None
        return bool(has) and item.cue in (None, "want", "keep") and (not item.count or item.count.number == has)

    def _refusal_in(self, items: list[ListItem]) -> Refusal | None:
        """What spoils the whole message. A choice that is not on offer does not."""
        if any(each.count and each.count.number is None for each in items):
            return Refusal("not_whole")
        refused = (each.reading for each in items if isinstance(each.reading, Refusal))
        return None if self.slot.value_type == "enum" else next(refused, None)

    def _without_items(self, found: list[ListItem]) -> bool:
        parse, message, words = self.parse, self.message, self.words
        if any(not isinstance(each.reading, Refusal) or self.slot.value_type != "enum" for each in found):
            return False
        if self.had and words.everything.search(message.text) and (self.is_asked or len(parse.index.lists) == 1):
            return self._give({})
        if self.is_closed and len(parse.index.lists) == 1 and words.reopen.search(message.text):
            self.heard.dialog_act = "correct"
            self.heard.cleared.append(self.name)
            return True
        if not self.is_asked:
            return self.slot.type.has_quantities and len(self.had) == 1 and parse.asks_yes_or_no and self._recount()
        if parse.situation.options:
            return False
        said = " ".join(WORD.findall(message.text))
        is_done = (
            self.done
            and not stray_words([Span(*self.done.span())], parse)
            and not message.is_negated(Span(*self.done.span()))
        )
        if not self.had:
            self.heard.dialog_act = "skip" if is_done else self.heard.dialog_act
            return bool(is_done)
        verdict = yes_or_no(parse) if parse.is_explained and not parse.places else None
        is_no = verdict == "no" and not message.has(parse.lexicon.acts.stop_words) and not parse.asks_to_change
        if is_done or is_no or words.nothing_else.fullmatch(said):
            return self._give(self.had, is_done=True)
        if verdict == "yes":
            self.heard.dialog_act = "repeat"
            return True
        return self.slot.type.has_quantities and self._recount()

    def _recount(self) -> bool:
        """A quantity alone is for the last item: "make it three", "one more". A bare digit may be a position."""
        parse, (counts, _) = self.parse, find_counts([], self.parse)
        whole = [Span(*each.span()) for each in WORD.finditer(self.message.text) if each[0] in self.words.whole_list]
        if not counts or stray_words([*counts, *whole], parse) or self.message.text.isdigit() or parse.labels:
            return False
        if not self.is_asked and any(parse.index.by_type.get(each) for each in ("integer", "number")):
            return False
        edge = len(self.message.text) * (not self.words.cue_follows)
        items = [ListItem(edge, edge, list(self.had)[-1])]
        if counts[0].factor:
            items = [ListItem(edge, edge, each, counts[0]) for each in list(self.had)[0 if whole else -1 :]]
            self._multiply(items)
            if is_whole := self._refusal_in(items) is None:
                self._apply(items, [""])
            return is_whole
        is_article = self.message.text_of(counts[0]) in self.words.counts
        if is_article or give_counts(items, counts, parse) or not items[0].count or items[0].count.number is None:
            return False
        give_cues(items, gaps := gaps_between(items, counts, parse), parse)
        items[0].cue = items[0].cue if items[0].cue in ("more", "remove") else "change"
        self._apply(items, gaps)
        return True

    def _apply(self, items: list[ListItem], gaps: list[str]) -> None:
        words, heard, start = self.words, self.heard, dict(self.had)
        if words.all_but.search("%".join(gaps)):
            for item in items:
                item.cue = "only"
        elif words.everything.search(gaps[0]):
            start = {}
        # "Tea instead of the cola" is read as "instead of the cola, tea".
        if not words.cue_follows and len(items) > 1 and items[-1].cue == "instead" and items[-2].cue != "instead":
            items = [*items[:-2], items[-1], items[-2]]
        is_summary = self.is_closed or (self.says_it_back and len(items) > 1)
        is_bare = is_summary and all(each.cue is None for each in items)
        edit = ListEdit(start, is_bare or self.parse.asks_to_change or bool(words.restating.search(self.message.text)))
        edit.apply(items)
        if edit.is_unclear:
            heard.dialog_act = "correct"
            return
        unasked = (self.message.shown[each.start : each.end] for each in edit.unasked)
        left_out = self.not_taken + [each for each in unasked if not any(each in other for other in self.not_taken)]
        if left_out:
            unknown = [edit.refusal.value] if edit.refusal and isinstance(edit.refusal.value, str) else []
            edit.refusal = Refusal("not_taken", value=", ".join(dict.fromkeys(unknown + left_out)))
        if edit.refusal:
            heard.refused[self.name] = edit.refusal
        if edit.options:
            heard.options[self.name], heard.pending = edit.options, edit.pending if edit.pending != 1 else None
        is_question = bool(edit.options or edit.refusal)
        if edit.counts != self.had or (self.had and not is_question):
            self._give(edit.counts, bool(self.done) and not is_question)
        elif not is_question:
            heard.dialog_act = "repeat"

    def _give(self, counts: Counts, is_done: bool = False) -> bool:
        self.heard.slots[self.name] = as_items(counts, self.slot.type.has_quantities)
        if self.is_closed:
            self.heard.dialog_act = "correct"
        elif not is_done:
            self.heard.open.append(self.name)
        return True


def _is_value(item: ListItem) -> bool:
    return not isinstance(item.reading, list | Refusal)
