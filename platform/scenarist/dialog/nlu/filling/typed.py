"""Gives each value that has a grammar to one slot at most."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from scenarist.dialog.format.roles import ROLES
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.filling import candidates
from scenarist.dialog.nlu.filling.boundaries import is_in_another_zone, may_be_cut
from scenarist.dialog.nlu.filling.candidates import MOMENT_TYPES, NUMBER_TYPES, SHORTEST_CODE, Basis, SlotMatch
from scenarist.dialog.nlu.filling.relevance import (
    is_in_order,
    is_only_told,
    is_own_name,
    is_remark,
    is_supposed,
    may_be_out_of_use,
    may_be_to_come,
)
from scenarist.dialog.nlu.filling.stored import from_stored
from scenarist.dialog.nlu.filling.units import compare_units
from scenarist.dialog.nlu.grammar.choices import Chosen
from scenarist.dialog.nlu.grammar.durations import Length, is_rounded
from scenarist.dialog.nlu.grammar.mentions import Mention, ReaderInput, Reading, wording_of
from scenarist.dialog.nlu.grammar.money import with_unsaid_scale
from scenarist.dialog.nlu.grammar.numbers import is_bare_number, largest_scale
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import has_any
from scenarist.dialog.nlu.utterance import NEAR, WORD, Span, overlap
from scenarist.dialog.slot_types import QUANTITY_TYPES, SLOT_TYPES

CONTACT_TYPES = ("phone", "email")


def match_values(parse: Parse, free_text: Sequence[Span]) -> list[SlotMatch]:
    """In `free_text` a name or an address is expected, so what looks like a value there may be a part of it."""
    candidates_by_place = []
    for place in parse.places:
        in_free_text = any(overlap(place[0], span) for span in free_text)
        rivals = [
            match
            for mention in _likely(place, parse)
            if not (in_free_text and _is_part_of_a_name(mention, parse)) and _is_meant(mention, parse)
            for match in _matches(mention, parse, in_free_text)
        ]
        candidates_by_place.append(rivals)
    cued = [match for rivals in candidates_by_place for match in rivals if match.basis >= Basis.CUED]
    matches = []
    for rivals in candidates_by_place:
        # Once "4 people" has answered the question, the 7 of "around 7" is free to be a time.
        taken = {match.slot for match in cued if match not in rivals and not isinstance(match.reading, Refusal | list)}
        rivals = [match for match in rivals if match.slot not in taken or match.basis >= Basis.CUED] or rivals
        if rivals and (match := _strongest(rivals, parse)):
            matches.append(_or_a_time(_or_earlier_answer(match, rivals, parse), parse))
    return matches


def _likely(place: list[Mention], parse: Parse) -> list[Mention]:
    """Just after a date, "around 7" is a time and no count. A particle can show that a number of days is a date."""
    if place[0].kind == "date" and parse.message.after(place[0], parse.lexicon.periods.day_after):
        return place[:1]
    days = (each for each in parse.values if each.kind == "date" and 0 < place[0].start - each.end < NEAR)
    follows_a_day = any(len(parse.message.text[each.end : place[0].start].split()) <= 1 for each in days)
    return place[:1] if place[0].kind == "time" and follows_a_day else place


def _is_meant(mention: Mention, parse: Parse) -> bool:
    """Not if it is denied, asked about or said in passing. But "are you open on Friday?" answers "which day?"."""
    clause = parse.message.clause_of(mention)
    if clause.is_aside or clause.act in ("small_talk", "wait", "end", "other_time") or _is_denied(mention, parse):
        return False
    if mention.kind == "enum" and (
        parse.message.after(mention, parse.lexicon.sentences.remark_after) or is_in_order(mention, parse)
    ):
        return False
    proposes_a_time = mention.kind == parse.asked_type and mention.kind in MOMENT_TYPES
    if not clause.is_question or (proposes_a_time and not parse.intent and not parse.message.is_small_talk(clause)):
        return True
    return mention.kind != "money" and any(overlap(mention, each) for each in parse.enquiries)


def _is_denied(mention: Mention, parse: Parse) -> bool:
    """One denial covers a whole row: "not Monday or Tuesday", "not the 10th to the 12th"."""
    message, joints = parse.message, parse.lexicon.sentences.row_between
    if mention.kind in parse.index.periods and not parse.asks_to_change:
        joints = (*joints, *parse.lexicon.numbers.range_between)
    first = last = mention
    alike = [each for each in parse.values if each.kind == mention.kind]
    for each in reversed(alike):
        first = each if message.joins(each, first, joints) else first
    for each in alike:
        last = each if message.joins(last, each, joints) else last
    return message.is_negated(mention) or (first is not last and message.is_negated(Span(first.start, last.end)))


def _is_part_of_a_name(mention: Mention, parse: Parse) -> bool:
    """As in "Ruby Tuesday", "12 May Street" and "Gold Realty"."""
    is_named = any(not parse.slots[name].type.is_free_text for name in candidates.named_for(mention, parse))
    if is_named or SLOT_TYPES[mention.kind].identifies_person or any(candidates.cued_for(mention, parse)):
        return False
    text = parse.message.text_of(mention)
    if mention.kind == "number":
        if any(candidates.revised_for(mention, parse)):
            return False
        return len(text) < SHORTEST_CODE and not parse.is_explained
    if mention.kind in MOMENT_TYPES and re.search(r"\d{4}" if mention.kind == "date" else r"\d:\d|\d ?[ap]\.?m", text):
        return False
    clause, rest = parse.message.clause_of(mention), parse.message.without(parse.spans)
    neighbours = WORD.findall(rest[mention.end : clause.end].partition("\n")[0])[:1]
    if not re.search(r"\d", text):
        # The first word after an earlier value may be its unit: "4B standard".
        preceding = re.sub(r"(?s).*\n\S*", "", rest[clause.start : mention.start])
        neighbours += WORD.findall(preceding)[-1:]
    neighbours = [word for word in neighbours if word not in parse.lexicon.times.periods or mention.kind != "date"]
    return not all(map(parse.message.is_plain, neighbours))


def _matches(mention: Mention, parse: Parse, in_free_text: bool) -> Iterator[SlotMatch]:
    readings: dict[str, Reading | None] = {}  # a slot can be a candidate on several grounds
    for name, basis in candidates.candidate_slots(mention, parse, in_free_text):
        slot = parse.slots[name]
        if isinstance(mention, Chosen) and mention.slot != name:
            continue
        if name not in readings:
            readings[name] = _read_in_role(mention, name, parse)
        if (reading := readings[name]) is None:
            continue
        in_passing = mention.kind in QUANTITY_TYPES and is_remark(mention, name, basis, parse)
        # Nobody asked for it, so a value that the slot refuses was probably about something else.
        is_misfit = isinstance(reading, Refusal) and (mention.kind == "number" or reading.code != "no_such_date")
        if isinstance(reading, Refusal) and reading.code == "not_a_choice" and mention.kind in MOMENT_TYPES:
            is_misfit = False  # its choices may be still to come
        is_too_short = mention.kind == "duration" and reading == 0  # an hour is no number of nights
        is_misfit = is_misfit or is_too_short
        is_cut = may_be_cut(mention, name, parse) or (mention.kind == "enum" and is_only_told(mention, name, parse))
        if (units := compare_units(mention, name, parse)) == "other" and mention.kind == "number":
            if basis is not Basis.NAMED:
                continue
            reading = Refusal("invalid")
        has_its_unit = units == "same"
        if has_its_unit and in_passing and name != parse.asking:
            continue
        if has_its_unit and mention.kind == "duration" and isinstance(reading, list) and len(reading) == 1:
            reading = reading[0]  # a stay that is told in nights and days, where nights are asked for
        if basis is Basis.FITS and (is_misfit or in_passing or (is_cut and mention.kind == "enum")):
            continue
        if slot.value_type == "time" and is_in_another_zone(mention, name, parse):
            reading = Refusal("other_zone")
        is_doubtful = in_passing or parse.doubts(name, mention) or is_cut or (is_too_short and not parse.is_explained)
        if slot.value_type == "money" and (
            scaled := with_unsaid_scale(_for_a_budget(mention, slot, parse), slot, parse.source)
        ):
            reading = [scaled, *([reading] if isinstance(reading, int | float) else [])]
        if not isinstance(reading, Refusal | list) and (is_doubtful or _may_mean_more(mention, name, parse)):
            reading = [reading]
        is_explicit = mention.kind != "number" or slot.value_type in NUMBER_TYPES or _is_a_sum(mention, slot, parse)
        yield from_stored(SlotMatch(name, reading, basis, mention, is_explicit, in_passing), mention, parse)


def _is_a_sum(number: Mention, slot: Slot, parse: Parse) -> bool:
    """Such as "15k", which needs no currency to be one."""
    return slot.value_type == "money" and largest_scale(parse.message.text_of(number), parse.lexicon.numbers) >= 1000


def _may_mean_more(mention: Mention, name: str, parse: Parse) -> bool:
    if mention.kind in CONTACT_TYPES and may_be_out_of_use(mention, parse):
        return True
    if isinstance(mention, Length) and is_rounded(mention, parse.slots[name]):
        return True
    is_a_name = isinstance(mention, Chosen) and not parse.is_one_value and is_own_name(mention, parse)
    return is_a_name or is_supposed(mention, name, parse) or may_be_to_come(mention, name, parse)


def _read_in_role(mention: Mention, name: str, parse: Parse) -> Reading | None:
    """A role that is only suggested never changes what a value means: where it would, both meanings are offered."""
    slot, source = parse.slots[name], _source_for(name, parse)
    reading = read_mention(mention := _for_a_budget(mention, slot, parse), slot, source)
    if reading == Refusal("needs_year") and parse.index.role(name) != "birth":
        latest = read_mention(mention, slot, replace(source, is_recent=True))
        return [latest] if isinstance(latest, str) else reading
    if (
        slot.role == parse.index.role(name)
        or slot.max == "today"
        or source is parse.source
        or isinstance(reading, Refusal)
        or reading is None
    ):
        return reading
    plain = read_mention(mention, slot, parse.source)
    if plain in (None, reading):
        return reading
    both = (each if isinstance(each, list) else [each] for each in (reading, plain) if not isinstance(each, Refusal))
    return list(dict.fromkeys(chain.from_iterable(both)))


def _for_a_budget(mention: Mention, slot: Slot, parse: Parse) -> Mention:
    """A budget is an upper bound itself, so "up to 3k" is exact."""
    words = parse.lexicon.money
    is_a_budget = slot.value_type == "money" and has_any(wording_of(slot), words.limits)
    return replace(mention, doubt=None) if is_a_budget and words.at_most.search(parse.around(mention)) else mention


def _source_for(name: str, parse: Parse) -> ReaderInput:
    role = parse.index.role(name)
    if parse.slots[name].min != "today" and ROLES[role].is_past:
        return replace(parse.source, looks_back=True, is_recent=role != "birth")
    return parse.source


def _strongest(matches: list[SlotMatch], parse: Parse) -> SlotMatch | None:
    """None if two slots have an equal right to the value."""
    if len(matches) == 1:
        return matches[0]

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
            parse.index.role(match.slot) == "start" and not parse.is_correcting,
            _goes_with_the_name(match.slot, parse),
        )

    best = max(map(strength, matches))
    winners = [match for match in matches if strength(match) == best]
    named = {match.slot for match in matches if match.basis is Basis.NAMED}
    is_at_hand = winners[0].slot == parse.asking or (winners[0].slot == parse.last_filled and parse.says_change)
    if len({match.slot for match in winners}) > 1 or (len(named) > 1 and not is_at_hand):
        return None
    readings = (each.reading for each in winners if not isinstance(each.reading, Refusal))
    values = list(dict.fromkeys(chain.from_iterable(each if isinstance(each, list) else [each] for each in readings)))
    return replace(winners[0], reading=values) if len(values) > 1 else winners[0]  # two choices can share a name


def _goes_with_the_name(name: str, parse: Parse) -> bool:
    """Of two phone numbers, the one that comes with a person's name is the next to be asked."""
    kind, names = parse.slots[name].value_type, list(parse.slots)
    if parse.asking is None or parse.asked_type != "person_name" or kind not in CONTACT_TYPES:
        return False
    return name == next(
        (each for each in names[names.index(parse.asking) :] if parse.slots[each].value_type == kind), None
    )


def _or_earlier_answer(match: SlotMatch, rivals: list[SlotMatch], parse: Parse) -> SlotMatch:
    """A bare "sorry, 6" may answer the question or correct an earlier answer, so the user is asked which."""
    if match.basis is not Basis.ASKED or match.slot == parse.last_filled or parse.situation.options:
        return match
    is_plain = parse.is_explained or (parse.asked_type in CONTACT_TYPES and bool(parse.message.complaints))
    if len(rivals) == 1 or len(parse.places) > 1 or not (parse.says_change and is_plain):
        return match
    if not parse.lexicon.acts.change.search(parse.lexicon.acts.choosing.sub("", parse.message.text)):
        return match  # "make it 6" is as much a way to answer
    for rival in sorted(rivals, key=lambda rival: rival.slot != parse.last_filled):
        stored = parse.situation.slots.get(rival.slot)
        if stored not in (None, rival.reading) and not isinstance(rival.reading, Refusal | list):
            return replace(rival, reading=[rival.reading, stored])
    return match


def _or_a_time(match: SlotMatch, parse: Parse) -> SlotMatch:
    """A bare "no, can you do 8" may change the hour as well as an earlier count, so the count is confirmed first."""
    stored, number = parse.situation.slots, match.span
    if match.basis is not Basis.FITS or match.slot == parse.last_filled or match.slot not in stored:
        return match
    if not (isinstance(number, Mention) and is_bare_number(number) and isinstance(match.reading, int)):
        return match
    if match.reading == stored[match.slot] or parse.role_words(match.slot).hint.search(parse.around(number)):
        return match
    times = (parse.slots[name] for name in parse.index.by_type.get("time", []) if name in stored)
    is_an_hour = any(isinstance(read_mention(number, each, parse.source), str | list) for each in times)
    return replace(match, reading=[match.reading, stored[match.slot]]) if is_an_hour else match
