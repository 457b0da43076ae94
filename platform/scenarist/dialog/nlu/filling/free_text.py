"""Names, addresses and other text, which have no grammar: they are known by where they stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.filling.candidates import NUMBER_TYPES, Basis, SlotMatch, unplaced
from scenarist.dialog.nlu.filling.phrases import phrases_for, read_text
from scenarist.dialog.nlu.filling.relevance import part_around
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import NEVER
from scenarist.dialog.nlu.slot_index import MOST_RIVALS, Label
from scenarist.dialog.nlu.utterance import WORD, Span, fold, overlap
from scenarist.dialog.slot_types import FREE_TEXT_TYPES

TOWN = re.compile(r"(?:,(?: [A-Z][\w-]+)+(?: \d{5})?(?=[,.!]| *$))+")


def announced(parse: Parse) -> dict[str, Span]:
    """Where the message says that a slot's text comes next: after "my name is", or after "not Jane but"."""
    message, spans = parse.message, {}
    topics = list(_topics(parse))
    for label, start in topics:
        if _is_text(label.slot, parse) and not message.clause_of(label).is_question:
            # An address runs on past its commas, and so does "not A, but B".
            runs_on = parse.says_change or parse.index.shape_of(label.slot) in ("address", None)
            end = len(message.text) if runs_on else message.clause_of(Span(start, start + 1)).end
            spans[label.slot] = Span(start, min([end, *(each.start for each, _ in topics if each.start >= start)]))
    for name, value in parse.situation.slots.items() if parse.is_correcting else ():
        if _is_text(name, parse) and name not in spans:
            start = message.text.rfind(old := fold(str(value)))  # the new one may hold it: "Anna, not Ann"
            places = (start, message.text.find(old)) if start >= 0 else ()
            if any(message.is_negated(Span(at, at + len(old))) for at in places):
                spans[name] = Span(0, len(message.text))
    return spans


def street_addresses(parse: Parse) -> list[Span]:
    """They are known by their form, and the numbers in them are not values."""
    role = parse.lexicon.slots.roles.get("street_address")
    found = role.cue.finditer(parse.message.text) if role and role.cue else ()
    return [Span(*each.span("value")) for each in found]


def match_text(parse: Parse, spans: dict[str, Span], taken: Sequence[SlotMatch]) -> list[SlotMatch]:
    """From what the values with a grammar have left: first announced text, then cued text, then the answer."""
    message = parse.message
    if not parse.index.texts or (taken and _is_all_taken(taken, parse)):
        return []
    if whole_name := _in_parts(parse):
        return [whole_name]
    used: list[Span] = [clause for clause in message.clauses if clause.is_question or clause.is_aside]
    used += [_with_its_words(match, parse) for match in taken]
    used += [message.clause_of(mention) for mention in unplaced(parse, taken)]
    # The flat comes out first, or the street address would run on over it.
    flats = [name for name in parse.index.by_role.get("flat", []) if name not in spans]
    matches = list(_cued(flats, parse, message.without(used, shown=True)))
    used += [match.span for match in matches]
    for name, span in spans.items():
        text = message.without(used, shown=True)[span.start : span.end]
        # "My company is hell" has the form of an answer, which is not enough to replace one.
        is_own_name = parse.slots[name].value_type == "person_name"
        is_trusted = is_own_name or name not in parse.situation.slots or parse.asks_to_change
        if is_own_name and _is_of_something_else(name, parse):
            continue
        if (reading := read_text(name, text, parse, is_announced=is_trusted)) is not None:
            matches.append(SlotMatch(name, reading, Basis.NAMED, span))
        used += [span, *(Span(label.start, span.start) for label in parse.labels if label.slot == name)]
    others = [name for name in parse.index.texts if name not in flats]
    for match in _cued(others, parse, message.without(used, shown=True)):
        rivals = (other for other in matches if other.slot not in flats)
        if not any(overlap(match.span, other.span) or match.slot == other.slot for other in rivals):
            matches.append(match)
        elif parse.index.role(match.slot) == "recipient":
            matches = [_or_else(each, match) for each in matches]
    if not _is_text(parse.asking, parse):
        matches += _hinted([*taken, *matches], parse)
    rest = message.without([*used, *(match.span for match in matches)], shown=True)
    matches += _match_rest(rest, parse, [*taken, *matches])
    return [
        replace(each, reading=[each.reading])
        if isinstance(each.reading, str) and parse.doubts(each.slot, each.span)
        else each
        for each in matches
    ]


def _or_else(first: SlotMatch, second: SlotMatch) -> SlotMatch:
    """Of two people who are both named as the one to receive, the user picks."""
    if first.slot != second.slot or first.basis is not Basis.CUED or overlap(first.span, second.span):
        return first
    both = [each for each in (first.reading, second.reading) if isinstance(each, str)]
    return replace(first, reading=[*both]) if len(set(both)) == 2 else first


def _in_parts(parse: Parse) -> SlotMatch | None:
    """A name whose halves are told apart: "first name Ann, last name Lee"."""
    names = [parse.asking] if parse.asked_type == "person_name" else parse.index.by_role.get("own_name", [])
    role, message = parse.lexicon.slots.roles.get("own_name"), parse.message
    if not role or len(names) != 1 or not (name := names[0]) or message.questions:
        return None
    if len(parts := [found for part in role.parts if (found := part.search(message.text))]) < 2:
        return None
    halves = [message.shown[slice(*each.span("value"))] for each in parts]
    reading = read_text(name, role.between_parts.join(halves), parse, is_announced=True)
    span = Span(min(each.start() for each in parts), max(each.end() for each in parts))
    return None if reading is None else SlotMatch(name, reading, Basis.NAMED, span)


def _is_of_something_else(name: str, parse: Parse) -> bool:
    """In "I want a cafe the name is Rouge" and "my dog's name is Rex", the name is not the user's."""
    if not (label := next((each for each in parse.labels if each.slot == name), None)) or parse.says_change:
        return False
    before = parse.message.without(parse.spans)[part_around(label, parse).start : label.start]
    own = " ".join([parse.index.topic, *parse.role_words(name).names, *parse.lexicon.acts.part_names])
    return bool(parse.stems(before) - parse.stems_of(name) - parse.stems(own))


def _is_all_taken(taken: Sequence[SlotMatch], parse: Parse) -> bool:
    return not WORD.search(parse.message.without(_with_its_words(match, parse) for match in taken))


def _is_text(name: str | None, parse: Parse) -> bool:
    return name is not None and name in parse.slots and parse.slots[name].value_type in FREE_TEXT_TYPES


def _topics(parse: Parse) -> Iterator[tuple[Label, int]]:
    """Each name of a slot that is what its clause is about, and where the rest of that clause starts."""
    message, start = parse.message, 0
    for label in parse.labels:
        if label.start < start or not (marker := message.after(label, parse.lexicon.sentences.topic_after)):
            continue
        before = WORD.findall(message.without(parse.spans)[part_around(label, parse).start : label.start])
        is_inside_a_name = before and not parse.message.is_plain(before[-1])
        # With only a space after it, it may describe the next word: "company address".
        is_unmarked = not marker[0].strip() and (
            any(other.start == marker.end() for other in parse.labels)
            or (label.slot in parse.situation.slots and not _may_rename(label, parse))
        )
        if not (is_inside_a_name and not parse.says_change) and not is_unmarked:
            start = marker.end()
            yield label, start


def _may_rename(label: Label, parse: Parse) -> bool:
    """Whether a stored slot's name, with only a space after it, brings a new value."""
    if parse.is_correcting:
        return True
    is_a_person = parse.slots[label.slot].value_type == "person_name"
    rest = parse.message.shown[label.end :].strip()
    return is_a_person and [each.certain for each in phrases_for(label.slot, rest, parse)] == [True]


def _with_its_words(match: SlotMatch, parse: Parse) -> Span:
    """A value, with the slot's name before it, and its unit and particles after it."""
    clause = parse.message.clause_of(match.span)
    labels = [label.start for label in parse.labels if label.slot == match.slot and overlap(label, clause)]
    counter = parse.slots[match.slot].value_type in NUMBER_TYPES and parse.message.after(
        match.span, parse.lexicon.numbers.counter_after
    )
    end = counter.end() if counter else match.span.end
    tail = WORD.match(parse.message.text, end)
    end = tail.end() if tail and parse.message.is_plain(tail[0]) else end
    return Span(min([match.span.start, *labels]), end)


def _cued(names: list[str], parse: Parse, rest: str) -> Iterator[SlotMatch]:
    """Text that the sentence gives a role: "from Boston", "I work at Acme". The asked slot comes first."""
    for name in sorted(names, key=lambda name: name != parse.asking):
        is_resent = parse.is_correcting and parse.index.role(name) == "recipient"
        if name in parse.situation.slots and not (parse.says_change or is_resent):
            continue
        role = parse.role_words(name)
        # Asked for a hospital, "I have been at Mercy Clinic" does not name an employer.
        is_taken = role.is_usual and name != parse.asking and _asks_for_a_name(parse)
        # An address that is asked for has more than its street: a flat before it, a town after it.
        is_whole = name == parse.asking and _is_a_whole_address(name, parse)
        # A form that the asked slot's answers have too points to no other slot.
        is_taken = is_taken or (name != parse.asking and _shares_a_role(name, parse))
        if role.cue and not (is_taken or is_whole):
            for found in islice(role.cue.finditer(parse.message.text), MOST_RIVALS):
                is_far_off = parse.needs_cue(name) and parse.asking and name not in parse.node.collect_slots
                yield from _match_at(name, found, rest, parse, full_names_only=bool(is_far_off))


def _shares_a_role(name: str, parse: Parse) -> bool:
    return parse.asking is not None and parse.index.role(name) == parse.index.role(parse.asking)


def _is_a_whole_address(name: str, parse: Parse) -> bool:
    return parse.index.role(name) == "street_address" and "town" not in parse.index.by_role


def _hinted(matches: Sequence[SlotMatch], parse: Parse) -> list[SlotMatch]:
    """The one full name in a message about a booking, or that stands alone beside values: "2 people, 9pm, Ann Lee"."""
    message, names = parse.message, parse.index.by_role.get("own_name", [])
    if len(names) != 1 or (name := names[0]) in parse.situation.slots or any(each.slot == name for each in matches):
        return []
    if (role := parse.role_words(name)).hint is NEVER or message.shown[1:].islower() or parse.is_explained:
        return []
    phrases = phrases_for(name, message.without([each.span for each in matches], shown=True), parse)
    is_named = any(label.slot == name for label in parse.labels)
    if len(phrases := [each for each in phrases if each.certain and (each.is_full_name or is_named)]) != 1:
        return []
    span = Span(phrases[0].start, phrases[0].start + len(phrases[0].text))
    around = f"{message.text[: span.start]}#{message.text[span.end :]}"
    if role.never.search(around) or message.is_negated(span) or _is_of_something_else(name, parse):
        return []
    is_listed = parse.spans and message.clause_of(span).words == fold(phrases[0].text)
    value = parse.source.settle(parse.slots[name], [phrases[0].text])
    is_meant = isinstance(value, str) and (is_listed or role.hint.search(around))
    return [SlotMatch(name, value, Basis.CUED, span)] if value and is_meant else []


def _asks_for_a_name(parse: Parse) -> bool:
    return parse.asking is not None and parse.asked_type == "text" and parse.index.shape_of(parse.asking) == "name"


def _match_at(name: str, cue: re.Match[str], rest: str, parse: Parse, *, full_names_only: bool) -> Iterator[SlotMatch]:
    if "value" in cue.groupdict():
        if full_names_only:
            return
        span = Span(*cue.span("value"))
        if _is_a_whole_address(name, parse) and (town := TOWN.match(rest, span.end)):
            span = Span(span.start, town.end())
        found = [(phrase, span) for phrase in phrases_for(name, rest[span.start : span.end], parse)]
    else:
        found = [
            (phrase, Span(phrase.start, phrase.start + len(phrase.text)))
            for phrase in phrases_for(name, rest, parse)
            if cue.start("article") <= phrase.start <= cue.end()
        ]
    for phrase, span in found[:1]:
        is_sure = phrase.certain and (name == parse.asking or not phrase.text.islower())
        is_sure = is_sure and (phrase.is_full_name or not full_names_only)
        value = parse.source.settle(parse.slots[name], [phrase.text])
        if is_sure and isinstance(value, str) and not value.isdigit() and not parse.message.is_negated(span):
            yield SlotMatch(name, value, Basis.CUED, span)


def _may_be_another_address(name: str, address: str, rest: str, parse: Parse) -> bool:
    """Where several are collected, one that is introduced in words which are not the asked slot's."""
    addresses = [each for each in parse.index.by_type.get("address", []) if parse.index.role(each) != "flat"]
    if name not in addresses or len(addresses) < 2:
        return False
    before = fold(rest.partition(address)[0]) if address in rest else ""
    is_introduced = parse.lexicon.topics.subject.search(f"{before}#")
    return bool(is_introduced and parse.stems(before) - parse.stems_of(name))


def _match_rest(rest: str, parse: Parse, matches: Sequence[SlotMatch]) -> Iterator[SlotMatch]:
    """For the asked slot, or after "no, sorry" for the one that was just filled."""
    may_amend = parse.says_change and not matches and not parse.spans and not parse.asks_yes_or_no
    name = parse.asking if _is_text(parse.asking, parse) else parse.last_filled if may_amend else None
    if not name or not _is_text(name, parse) or any(match.slot == name for match in matches):
        return
    reading = read_text(name, rest, parse)
    if name != parse.asking and isinstance(reading, str) and parse.slots[name].value_type != "person_name":
        reading = [reading]  # it could be anything, so the user confirms it
    is_a_change = parse.situation.slots and parse.message.complaints and not (matches or parse.situation.options)
    if is_a_change and isinstance(reading, str) and not parse.lexicon.acts.wrong.search(fold(reading)):
        reading = [reading]  # "change it to Oak Street" is sooner about an earlier answer
    if isinstance(reading, str) and _may_be_another_address(name, reading, rest, parse):
        reading = [reading]
    is_left_over = any(match.slot in parse.situation.slots and not _is_text(match.slot, parse) for match in matches)
    if is_left_over and isinstance(reading, str) and parse.index.shape_of(name) == "unknown":
        reading = [reading]  # in "the cost is $530", the rest belongs to that amount
    if reading is not None and (name == parse.asking or not isinstance(reading, Refusal)):
        yield SlotMatch(name, reading, Basis.ASKED, Span(0, len(rest)))
