"""Which slots a value could be for, and why."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum
from functools import partial

from scenarist.dialog.format.roles import ROLES
from scenarist.dialog.format.slots import ValueType
from scenarist.dialog.nlu.filling.units import compare_units
from scenarist.dialog.nlu.grammar.choices import Chosen, Position
from scenarist.dialog.nlu.grammar.dates import Day
from scenarist.dialog.nlu.grammar.mentions import Mention, Reading, wording_of
from scenarist.dialog.nlu.grammar.money import Amount
from scenarist.dialog.nlu.grammar.numbers import Numeral, is_bare_number
from scenarist.dialog.nlu.grammar.people import Headcount
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import has_any
from scenarist.dialog.nlu.periods.cues import cued_end
from scenarist.dialog.nlu.periods.pairs import ENDS
from scenarist.dialog.nlu.slot_index import MOST_RIVALS, Label
from scenarist.dialog.nlu.terms import read_terms
from scenarist.dialog.nlu.utterance import NEAR, WORD, Span, overlap
from scenarist.dialog.slot_types import FREE_TEXT_TYPES, QUANTITY_TYPES, SLOT_TYPES

NUMBER_TYPES = tuple(name for name, each in SLOT_TYPES.items() if each.reader == "numbers")
MOMENT_TYPES = tuple(name for name, each in SLOT_TYPES.items() if each.scale in ("date", "time"))
SHORTEST_CODE = 5
COUNTED = re.compile(r"#[ -]*(\w+)")


class Basis(IntEnum):
    """Why a value is taken to be for a slot. The stronger basis wins."""

    FITS = 1
    ASKED = 2
    CUED = 3
    NAMED = 4


@dataclass(frozen=True)
class SlotMatch:
    """A part of a message, read for one slot."""

    slot: str
    reading: Reading
    basis: Basis
    span: Span
    is_explicit: bool = True
    """False for a bare number that is read as money, a date, a time or the like."""
    is_remark: bool = False
    """The value may be said of something else, so its reading is only offered."""

    def read_as(self, reading: Reading | None) -> "SlotMatch":
        """With a better reading, if there is one. What was only to be confirmed stays so."""
        is_doubted = self.is_remark or (isinstance(self.reading, list) and len(self.reading) == 1)
        return replace(self, reading=[reading] if is_doubted and isinstance(reading, str) else reading or self.reading)


def candidate_slots(mention: Mention, parse: Parse, in_free_text: bool) -> Iterator[tuple[str, Basis]]:
    if isinstance(mention, Headcount):
        yield from _parties(mention, parse)
        return
    if parse.is_one_value and parse.asking:  # no word points elsewhere
        yield from [(parse.asking, Basis.ASKED)] * _suits(mention, parse.asking, parse)
        return
    named = named_for(mention, parse) or _replaced_by(mention, parse) or _just_called_wrong(mention, parse)
    if len(named) > 1 and (end := cued_end(mention, parse)) in named:  # "the time that I collect it"
        named = [str(end)]
    yield from ((name, Basis.NAMED) for name in named)
    yield from ((name, Basis.CUED) for name in (*cued_for(mention, parse), *revised_for(mention, parse)))
    if parse.asking and _suits(mention, parse.asking, parse):
        yield parse.asking, Basis.ASKED
    if in_free_text and mention.kind == "number" and not (parse.says_change and parse.asked_type != "address"):
        yield from ((name, Basis.FITS) for name in _codes_asked_next(mention, parse))
    else:
        yield from ((name, Basis.FITS) for name in _fitting(mention, parse))


def _parties(mention: Headcount, parse: Parse) -> Iterator[tuple[str, Basis]]:
    """A sum of people is the party, unless its sentence is about something else: "my wife and I loved it"."""
    clause = parse.message.clause_of(mention)
    others = parse.stems(parse.message.without(parse.spans)[clause.start : clause.end])
    for name in parse.index.by_role.get("party", [])[:MOST_RIVALS]:
        is_about_it = others <= parse.stems_of(name) | parse.party_stems or parse.lexicon.topics.wish.search(
            clause.words
        )
        is_too_slight = mention.is_slight and name in parse.situation.slots and not parse.says_change
        if is_about_it and not (mention.doubt or is_too_slight):
            yield name, Basis.CUED
        elif name == parse.asking:
            yield name, Basis.ASKED


def named_for(mention: Mention, parse: Parse) -> list[str]:
    """The slot whose name comes just before the value, or else just after. Several only if they share that name."""
    sentences, between = parse.lexicon.sentences, parse.message.between
    near = [each for each in parse.labels if abs(mention.start - each.end) < NEAR]
    near = [each for each in near if not parse.message.after(each, sentences.label_aside)]
    if before := [
        each for each in near if between(each, mention, sentences.label_gap) and not _is_counted(each, parse)
    ]:
        return [label.slot for label in before if label.end == before[-1].end]
    after = [each.slot for each in near if between(mention, each, sentences.label_gap_after)]
    own = mention.slot if isinstance(mention, Chosen) and mention.slot not in parse.situation.slots else None
    return after or [each.slot for each in near if each.slot == own and each.start == mention.end + 1]  # "a low price"


def _is_counted(label: Label, parse: Parse) -> bool:
    """In "2 adults 1 child" the names follow their numbers, and in "adults 2 children 1" they come first."""
    if parse.slots[label.slot].value_type not in NUMBER_TYPES:
        return False
    row = [each for each in parse.spans if each.end <= label.end]
    start = len(row) - 1
    while start and row[start].start - row[start - 1].end <= 1 and isinstance(row[start - 1], Label | Numeral):
        start -= 1
    return start < len(row) - 1 and _is_count(row[start]) and _is_count(row[-2])


def _is_count(span: Span) -> bool:
    return isinstance(span, Numeral) and span.kind == "number" and not isinstance(span, Headcount)


def unmatched(parse: Parse, matches: Sequence[SlotMatch]) -> list[Mention]:
    return [each for each in parse.values if not any(overlap(each, match.span) for match in matches)]


def unplaced(parse: Parse, matches: Sequence[SlotMatch]) -> list[Mention]:
    """Values that no slot took, since several go by the name that was used: "the amount is $50"."""
    free = unmatched(parse, matches)
    return [each for each in free if len(named_for(each, parse)) > 1 and not parse.message.clause_of(each).is_question]


def _replaced_by(mention: Mention, parse: Parse) -> list[str]:
    """In "4, not 3", the slot that holds the value which is denied."""
    if not parse.situation.slots or len(parse.places) < 2:
        return []
    denied = [each for each in parse.mentions if parse.message.is_negated(each)][:2]
    if mention.kind == "enum":
        chosen = (each for each in denied if isinstance(each, Chosen) and isinstance(mention, Chosen))
        return [each.slot for each in chosen if parse.situation.slots.get(each.slot) == each.value]
    alike = [each for each in parse.values if each.kind == mention.kind and not parse.message.is_negated(each)]
    if len(alike) > 1:  # in "the 16th, not the 15th. Out on the 19th", only the nearest takes its place
        denied = [each for each in denied if overlap(mention, min(alike, key=partial(_distance, each)))]
    stored = {name: parse.situation.slots.get(name) for name in _of_types(QUANTITY_TYPES, parse)}
    return [
        name
        for name, value in stored.items()
        if value is not None and any(_names(each, name, value, parse) for each in denied)
    ]


def _distance(one: Span, other: Span) -> int:
    return max(one.start - other.end, other.start - one.end)


def _names(mention: Mention, name: str, value: object, parse: Parse) -> bool:
    """Whether it is the slot's stored value, of which "the 10th" is enough."""
    source = parse.source
    if isinstance(mention, Day) and parse.slots[name].value_type == "date":
        source = replace(source, counted_from=date.fromisoformat(str(value)))
    return read_mention(mention, parse.slots[name], source) == value


def _just_called_wrong(mention: Mention, parse: Parse) -> list[str]:
    """In "I got the salary wrong. It's 4200", the slot of which the clause before gave no value."""
    if not (complaints := [each for each in parse.message.complaints if each.start <= mention.start]):
        return []
    since = Span(complaints[-1].start, mention.start)
    if any(overlap(since, each) for each in parse.values if not parse.message.is_negated(each)):
        return []
    names = {label.slot for label in parse.labels if overlap(label, since)}
    return list(names) if len(names) == 1 and names <= parse.situation.slots.keys() else []


def is_second_thought(earlier: Span, later: Span, parse: Parse) -> bool:
    text = parse.message.text
    around = f"{text[earlier.end : later.start]}#{text[later.end : later.end + NEAR]}"
    return parse.lexicon.acts.second_thought.search(around) is not None


def revised_for(mention: Mention, parse: Parse) -> Iterator[str]:
    """In "I booked for 4 people, can I make it 6?", the 6 counts what the 4 did."""
    if is_bare_number(mention) and len(parse.values) > 1:
        for earlier in [each for each in parse.values if each.end < mention.start][-1:]:
            if earlier.kind == "number" and is_second_thought(earlier, mention, parse):
                yield from cued_for(earlier, parse)


def cued_for(mention: Mention, parse: Parse) -> Iterator[str]:
    """Slots that the words around a value point to: "4 people", "born on", "worked for 3 years"."""
    around = parse.around(mention)
    if end := cued_end(mention, parse):
        yield end
    for key, names in parse.index.by_role.items():
        role = None if end and key in ENDS else parse.lexicon.slots.roles.get(key)
        if not role or not role.cue or FREE_TEXT_TYPES.intersection(ROLES[key].value_types):
            continue
        may_be_bare = ROLES[key].is_personal or "integer" in ROLES[key].value_types
        if (mention.kind != "number" or may_be_bare) and role.cue.search(around) and not role.never.search(around):
            yield from (name for name in names[:MOST_RIVALS] if not _are_children(around, name, parse))
    if parse.index.family and mention.kind == "number" and parse.lexicon.people.children_counted.search(around):
        yield parse.index.family.children
    if "quantity" in parse.index.by_role and _counts_a_choice(mention, parse):
        yield from parse.index.by_role["quantity"][:MOST_RIVALS]
    numbers = _of_types(NUMBER_TYPES, parse)
    yield from (name for name in numbers if compare_units(mention, name, parse) == "same")
    if numbers and (nouns := _nouns_counted(mention, around, parse)):
        stem = parse.lexicon.topics.stem
        yield from (name for name in numbers if nouns & set(map(stem, WORD.findall(wording_of(parse.slots[name])))))


def _are_children(around: str, name: str, parse: Parse) -> bool:
    """To "how many children?", "2 people" counts no adults."""
    return parse.index.family == (name, parse.asking) and not parse.lexicon.people.adults_counted.search(around)


def has_cued_value(span: Span, parse: Parse) -> bool:
    """The "2 people" of "I have 2 people tomorrow" shows that the sentence is about the matter at hand."""
    return any(any(cued_for(value, parse)) for value in parse.values if overlap(value, span))


def _counts_a_choice(mention: Mention, parse: Parse) -> bool:
    """As in "2 posters" and "posters 2 pcs". The slot's name may end the choice's: "cheese pizza 2 pcs"."""
    if not isinstance(mention, Numeral) or mention.kind != "number" or mention.is_bare:
        return False
    choices = [value for value in parse.values if isinstance(value, Chosen)]
    ends = {(each.slot, each.end + gap) for each in choices for gap in (0, 1)}
    names = [*choices, *(each for each in parse.labels if (each.slot, each.start) in ends)]
    gaps = (parse.message.text[each.end : mention.start] for each in names if each.end < mention.start)
    follows = any(gap == " " or (gap[-1] == " " and parse.message.is_plain(gap[:-1])) for gap in gaps)
    return follows or any(each.start == mention.end + 1 for each in names)


def _nouns_counted(mention: Mention, around: str, parse: Parse) -> set[str]:
    """The stem of "rooms" in "2 rooms", of "days" in "two days", and of "boxes" in "boxes are 3"."""
    topics, words = parse.lexicon.topics, []
    if mention.kind == "duration":
        words = WORD.findall(parse.message.text_of(mention))[-1:]
    elif mention.kind == "number":
        words = [found[1] for pattern in (COUNTED, topics.subject) if (found := pattern.search(around))]
    return {topics.stem(word) for word in words if not parse.message.is_plain(word)}


def _suits(mention: Mention, name: str, parse: Parse) -> bool:
    """For instance, "I have 1 question" gives no number of guests, and "I'm busy today" gives no date of birth."""
    role = parse.role_words(name)
    if compare_units(mention, name, parse) == "other" or _is_sooner_a_day(mention, name, parse):
        return False
    if isinstance(mention, Amount) and parse.slots[name].value_type in NUMBER_TYPES:
        return "money" not in parse.index.by_type and not role.cue
    if isinstance(mention, Day) and mention.is_relative and parse.needs_cue(name):
        return parse.is_explained
    follows_a_choice = any(isinstance(each, Chosen) and each.end + 1 == mention.start for each in parse.values)
    if (
        follows_a_choice
        and role.cue
        and parse.index.role(name) == "party"
        and not role.cue.search(parse.around(mention))
    ):
        return False  # it counts the choice
    around, counts_something = parse.around(mention), isinstance(mention, Numeral) and not mention.is_bare
    is_uncued = role.cue and not role.cue.search(around)
    return not (counts_something and is_uncued) and not role.never.search(around)


def _is_sooner_a_day(mention: Mention, name: str, parse: Parse) -> bool:
    """Among three choices, "the 18th" is no place in the list."""
    if not isinstance(mention, Position) or "date" not in parse.index.by_type:
        return False
    is_a_day = any(isinstance(each, Day) and overlap(each, mention) for each in parse.mentions)
    return is_a_day and mention.place > len(parse.slots[name].choices(parse.source.context))


def _fitting(mention: Mention, parse: Parse) -> Iterator[str]:
    """Slots that could take a value which nothing points to."""
    if isinstance(mention, Chosen):
        is_an_adverb = has_any(parse.message.text_of(mention), parse.lexicon.sentences.adverbs)
        if not mention.doubt and not is_an_adverb:
            yield mention.slot
        return
    is_bare = isinstance(mention, Position) or (isinstance(mention, Numeral) and mention.is_bare)
    numbers = _stored_of_types(NUMBER_TYPES, parse)
    if is_bare and (
        (parse.is_amending and not numbers_a_thing(mention, parse)) or (parse.is_correcting and parse.is_explained)
    ):
        others = numbers or (_stored_of_types(["time"], parse) if parse.asks_to_change else [])
        yield from filter(None, (parse.last_filled, *(others if mention.kind == "number" else ())))
    elif mention.kind == "number" and parse.is_amending:  # "actually 3 cars"
        yield from (name for name in numbers if name == parse.last_filled and _suits(mention, name, parse))
    if is_bare and parse.is_correcting and mention.end - mention.start >= SHORTEST_CODE:
        yield from _stored_of_types(["postal_code"], parse)
    if mention.kind not in ("number", "enum"):
        yield from (name for name in _of_types([mention.kind], parse) if _needs_no_cue(name, mention, parse))
    elif is_bare and mention.kind == "number":
        around, roles = parse.around(mention), parse.lexicon.slots.roles
        for key, names in parse.index.by_role.items():
            if key in roles and roles[key].hint.search(around) and not roles[key].never.search(around):
                yield from names[:MOST_RIVALS]


def numbers_a_thing(number: Mention, parse: Parse) -> bool:
    """As in "table 12". A verb does not, nor a word of a slot: "send 12", "borrow 500"."""
    words, lexicon = parse.message.without(parse.spans)[: number.start].split(" "), parse.lexicon
    before = words[-2] if len(words) > 1 and not words[-1] else ""
    if not (before.isascii() and before.isalpha()) or parse.labels or parse.message.is_plain(before):
        return False
    cues = (lexicon.acts.change, lexicon.acts.amend, lexicon.acts.hesitation, lexicon.topics.wish)
    is_own = any(lexicon.topics.stem(before) in parse.stems_of(name) for name in list(parse.slots)[:MOST_RIVALS])
    return not (is_own or any(cue.search(before) for cue in cues) or read_terms(before, parse.source.language).asks)


def _needs_no_cue(name: str, mention: Mention, parse: Parse) -> bool:
    marks, _, out_of = parse.message.text_of(mention).partition("/")
    if marks == out_of:
        return parse.says_change  # unasked, 10/10 is praise sooner than a date
    if isinstance(mention, Day) and mention.is_relative and parse.slots[name].max == "today":
        if name not in parse.situation.slots:  # "hail yesterday" answers this question and the next
            return name in parse.node.collect_slots and not parse.needs_cue(name) and len(parse.places) > 1
        return parse.says_change and parse.is_explained
    if not parse.needs_cue(name):
        # In passing, an amount is more often a price than the answer to a question that is still far off.
        is_far_off = parse.asking and name not in parse.node.collect_slots and name not in parse.situation.slots
        return not (mention.kind == "money" and is_far_off and len(parse.places) == 1 and not parse.is_explained)
    if mention.kind == "duration" and any(0 <= value.start - mention.end <= 1 for value in parse.values):
        return False  # a rate: "a month 300"
    if name in parse.situation.slots:
        return parse.is_correcting and not parse.message.unexplained(parse.spans, parse.message.clause_of(mention))
    return name in parse.node.collect_slots


def _codes_asked_next(mention: Mention, parse: Parse) -> Iterator[str]:
    """In "Jane Doe 19900115", the digits are for the next question. In an address they may be the house's number."""
    if mention.end - mention.start >= SHORTEST_CODE and not parse.is_explained and parse.asked_type != "address":
        names = _of_types(["date", "postal_code"], parse)
        yield from (name for name in names if name in parse.node.collect_slots and name not in parse.situation.slots)


def _stored_of_types(types: Sequence[ValueType], parse: Parse) -> list[str]:
    return [name for name in _of_types(types, parse) if name in parse.situation.slots]


def _of_types(types: Sequence[ValueType], parse: Parse) -> list[str]:
    names = [name for kind in types for name in parse.index.by_type.get(kind, [])]
    return names if len(names) <= MOST_RIVALS else []
