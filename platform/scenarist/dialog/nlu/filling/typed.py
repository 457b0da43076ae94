"""Gives each value that has a grammar to one slot at most."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.filling import candidates
from scenarist.dialog.nlu.filling.candidates import MOMENT_TYPES, NUMBER_TYPES, SHORTEST_CODE, Basis, SlotMatch
from scenarist.dialog.nlu.filling.relevance import is_remark
from scenarist.dialog.nlu.grammar.choices import Chosen
from scenarist.dialog.nlu.grammar.mentions import Mention, ReaderInput
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.slot_index import PAST_ROLES
from scenarist.dialog.nlu.utterance import WORD, Span, overlap
from scenarist.dialog.slot_types import QUANTITY_TYPES, SLOT_TYPES


def match_values(parse: Parse, free_text: Sequence[Span]) -> list[SlotMatch]:
    """In `free_text` a name or an address is expected, so what looks like a value there may be a part of it."""
    matches = []
    for place in parse.places:
        in_free_text = any(overlap(place[0], span) for span in free_text)
        rivals = [
            match
            for mention in place
            if _is_meant(mention, parse) and not (in_free_text and _is_part_of_a_name(mention, parse))
            for match in _matches(mention, parse, in_free_text)
        ]
        if rivals and (match := _strongest(rivals, parse)):
            matches.append(_or_earlier_answer(match, rivals, parse))
    return matches


def _is_meant(mention: Mention, parse: Parse) -> bool:
    """Not if it is denied, asked about or said in passing. But "are you open on Friday?" answers "which day?"."""
    clause = parse.message.clause_of(mention)
    if clause.is_aside or parse.message.is_negated(mention):
        return False
    if mention.kind == "enum" and parse.message.after(mention, parse.lexicon.sentences.remark_after):
        return False
    proposes_a_time = mention.kind == parse.asked_type and mention.kind in MOMENT_TYPES and not parse.intent
    return not clause.is_question or (proposes_a_time and not parse.lexicon.acts.small_talk.search(clause.words))


def _is_part_of_a_name(mention: Mention, parse: Parse) -> bool:
    """As in "Ruby Tuesday", "12 May Street" and "Gold Realty"."""
    is_named = any(not parse.slots[name].type.is_free_text for name in candidates.named_for(mention, parse))
    if is_named or SLOT_TYPES[mention.kind].identifies_person or any(candidates.cued_for(mention, parse)):
        return False
    text = parse.message.text_of(mention)
    if mention.kind == "number":
        return len(text) < SHORTEST_CODE and not parse.is_explained
    if mention.kind == "date" and re.search(r"\d{4}", text):
        return False
    clause, rest = parse.message.clause_of(mention), parse.message.without(parse.spans)
    neighbours = WORD.findall(rest[mention.end : clause.end].partition("\n")[0])[:1]
    if not re.search(r"\d", text):
        # The first word after an earlier value may be its unit: "4B standard".
        preceding = re.sub(r"(?s).*\n\S*", "", rest[clause.start : mention.start])
        neighbours += WORD.findall(preceding)[-1:]
    return not all(map(parse.message.is_plain, neighbours))


def _matches(mention: Mention, parse: Parse, in_free_text: bool) -> Iterator[SlotMatch]:
    for name, basis in candidates.candidate_slots(mention, parse, in_free_text):
        slot = parse.slots[name]
        if isinstance(mention, Chosen) and mention.slot != name:
            continue
        reading = read_mention(mention, slot, _source_for(name, parse))
        if reading is None:
            continue
        in_passing = mention.kind in QUANTITY_TYPES and is_remark(mention, name, basis, parse)
        # Nobody asked for it, so a value that the slot refuses was probably about something else.
        is_misfit = isinstance(reading, Refusal) and (mention.kind == "number" or reading.code != "no_such_date")
        if basis is Basis.FITS and (is_misfit or in_passing):
            continue
        is_doubtful = in_passing or parse.doubts(name, mention) or _may_be_cut(mention, parse)
        if is_doubtful and not isinstance(reading, Refusal | list):
            reading = [reading]
        is_explicit = mention.kind != "number" or slot.value_type in NUMBER_TYPES
        yield SlotMatch(name, reading, basis, mention, is_explicit, in_passing)


def _may_be_cut(mention: Mention, parse: Parse) -> bool:
    """The word before an email address may be its first part, typed with a space."""
    if mention.kind != "email":
        return False
    before = Span(parse.message.clause_of(mention).start, mention.start)
    words = parse.message.unexplained(parse.spans, before)
    return len(words) == 1 and words[0].isascii() and parse.message.text_of(before).rstrip("._ ").endswith(words[0])


def _source_for(name: str, parse: Parse) -> ReaderInput:
    """A check-out on "the 12th" is the first 12th after the check-in."""
    if parse.slots[name].min != "today" and PAST_ROLES.intersection(parse.index.roles[name]):
        return replace(parse.source, looks_back=True, is_recent="birth" not in parse.index.roles[name])
    if "finish" in parse.index.roles[name]:
        for start in parse.index.by_role.get("start", []):
            if parse.slots[start].value_type == "date" and (stored := parse.situation.slots.get(start)):
                return replace(parse.source, counted_from=date.fromisoformat(str(stored)))
    return parse.source


def _strongest(matches: list[SlotMatch], parse: Parse) -> SlotMatch | None:
    """None if two slots have an equal right to the value."""

    def strength(match: SlotMatch) -> tuple[int, ...]:
        is_last = match.slot == parse.last_filled
        # "Sorry, I meant 4" is about the last answer, even though another question has been asked since.
        is_amended = is_last and parse.is_amending and match.basis is Basis.FITS
        return (
            Basis.ASKED if is_amended else match.basis,
            is_amended,
            match.slot == parse.asking,
            match.is_explicit,
            (match.slot in parse.situation.slots) == parse.is_correcting,
            is_last and parse.says_change and not parse.asks_yes_or_no,
            match.slot in parse.node.collect_slots,
            "start" in parse.index.roles[match.slot] and not parse.is_correcting,
        )

    best = max(map(strength, matches))
    winners = [match for match in matches if strength(match) == best]
    named = {match.slot for match in matches if match.basis is Basis.NAMED}
    is_at_hand = winners[0].slot == parse.asking or (winners[0].slot == parse.last_filled and parse.says_change)
    if len({match.slot for match in winners}) > 1 or (len(named) > 1 and not is_at_hand):
        return None
    values = list(dict.fromkeys(each.reading for each in winners if not isinstance(each.reading, Refusal | list)))
    return replace(winners[0], reading=values) if len(values) > 1 else winners[0]  # two choices can share a name


def _or_earlier_answer(match: SlotMatch, rivals: list[SlotMatch], parse: Parse) -> SlotMatch:
    """A bare "sorry, 6" may answer the question or correct an earlier answer, so the user is asked which."""
    if match.basis is not Basis.ASKED or match.slot == parse.last_filled or parse.situation.options:
        return match
    if len(rivals) == 1 or len(parse.places) > 1 or not (parse.says_change and parse.is_explained):
        return match
    if not parse.lexicon.acts.change.search(parse.lexicon.acts.choosing.sub("", parse.message.text)):
        return match  # "make it 6" is as much a way to answer
    for rival in sorted(rivals, key=lambda rival: rival.slot != parse.last_filled):
        stored = parse.situation.slots.get(rival.slot)
        if stored not in (None, rival.reading) and not isinstance(rival.reading, Refusal | list):
            return replace(rival, reading=[rival.reading, stored])
    return match
