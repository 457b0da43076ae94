"""Whether a quantity answers a slot, or is said of something else: "I have 2 kids", "my flight is at 6"."""

from datetime import date

from scenarist.dialog.format.roles import ROLES
from scenarist.dialog.nlu.filling.candidates import (
    COUNTED,
    MOMENT_TYPES,
    NUMBER_TYPES,
    Basis,
    SlotMatch,
    has_cued_value,
)
from scenarist.dialog.nlu.filling.evidence import MOST_OTHER_WORDS
from scenarist.dialog.nlu.filling.units import compare_units, is_measured
from scenarist.dialog.nlu.grammar.choices import Chosen
from scenarist.dialog.nlu.grammar.dates import Day
from scenarist.dialog.nlu.grammar.mentions import Mention, wording_of
from scenarist.dialog.nlu.grammar.money import period_of
from scenarist.dialog.nlu.grammar.numbers import is_bare_number
from scenarist.dialog.nlu.parse import NO_ROLE, Parse
from scenarist.dialog.nlu.patterns import has_any
from scenarist.dialog.nlu.slot_index import MOST_RIVALS, Label
from scenarist.dialog.nlu.utterance import NEAR, WORD, Span, fold, overlap
from scenarist.dialog.slot_types import QUANTITY_TYPES


def is_chance(match: SlotMatch, matches: list[SlotMatch], parse: Parse) -> bool:
    """Whether a lone value that nobody asked for or named may be no more than a word of small talk."""
    if match.basis in (Basis.ASKED, Basis.NAMED) or any(each.slot != match.slot for each in matches):
        return False
    message, acts, clause = parse.message, parse.lexicon.acts, parse.message.clause_of(match.span)
    is_stored, rest = match.slot in parse.situation.slots, message.without([match.span, *parse.labels])
    if parse.asks_to_change or not (parse.asking or is_stored):  # an opening message is there to bring values
        return False
    foreign = parse.stems(rest[clause.start : clause.end], match.slot) - parse.stems_of(match.slot)
    if match.basis is Basis.CUED:
        return is_stored and len(foreign) > 1  # one of them may be the cue
    opening = acts.verdict(message.clauses[0].words.split()[0], "")
    is_only_a_choice = isinstance(match.span, Chosen) and parse.is_explained
    if acts.unsure.search(clause.words) or (opening == "yes" and not (is_only_a_choice or message.says(acts.hedge))):
        return True
    # The plainer the wish, the more words it may come with.
    is_wanted = parse.lexicon.topics.wish.search(clause.words) or acts.choosing.search(clause.words)
    is_to_the_point = is_wanted or parse.labels or message.doing("any") or message.says(parse.lexicon.topics.wish)
    if not is_stored and (is_to_the_point or any(overlap(clause, each) for each in parse.enquiries)):
        return False  # it is said back, so the user sees it
    return len(foreign) > (2 if is_wanted else 1 if opening == "no" and is_stored else 0)


def is_remark(mention: Mention, name: str, basis: Basis, parse: Parse) -> bool:
    """Whether the value stands in a statement that has no word in common with the slot."""
    slot, topics, message = parse.slots[name], parse.lexicon.topics, parse.message
    if parse.is_one_value or mention.end - mention.start == len(message.text):
        return False
    if not (slot.label or slot.question or parse.stems_of(name)):
        return False  # of a slot that says nothing of itself, nobody can tell what is beside its point
    is_beside_a_name = parse.asked_type == "person_name" and len(message.unexplained(parse.spans)) == 1
    if is_beside_a_name and parse.index.role(name) == "birth":
        return False  # a name's last syllable can look like a subject's particle
    others = [*(each for each in parse.labels if each.slot != name and _has_its_value(each, parse)), *parse.own_names]
    part, rest = part_around(mention, parse), message.without([*parse.values, *others])
    text = " ".join(f"{rest[part.start : mention.start]}#{rest[mention.end : part.end]}".split()).strip(" .,!?~")
    if topics.another.search(text):
        return True
    if basis is Basis.CUED and compare_units(mention, name, parse) == "same":
        is_foreign = (
            len(parse.places) == 1 and not parse.asks_to_change and _is_foreign(COUNTED.sub("#", text), name, parse)
        )
        return is_foreign and bool(topics.statement.search(text)) and not topics.wish.search(text)
    if _counts_another_thing(text, mention, name, parse):
        return True
    if basis is Basis.CUED and parse.index.role(name) == "party" and len(parse.places) == 1:
        foreign, subject = _foreign_to_a_party(text, mention, name, parse), topics.subject.search(text)
        is_of_others = len(foreign) > 1 or (subject is not None and topics.stem(subject[1]) in foreign)
        return is_of_others and not topics.wish.search(message.text)
    if basis is Basis.ASKED and _is_among_other_words(text, part, name, parse):
        return True
    if basis >= Basis.CUED or text == "#" or any(overlap(mention, each) for each in parse.enquiries):
        return False
    if not (parse.asking or parse.situation.slots) and parse.lexicon.acts.choosing.search(text):
        return False  # a wish that opens the conversation is about its matter, in whatever words
    if (subject := topics.subject.search(text)) and _is_foreign(subject[1], name, parse):
        return True
    answers = (each for each in parse.values if isinstance(each, Chosen) and each.slot == parse.asking)
    if mention.kind == "date" and name in parse.node.collect_slots and any(overlap(each, part) for each in answers):
        return False  # it is the date of the very answer
    return _states_something_else(text, mention, name, parse) and not has_cued_value(part, parse)


def _has_its_value(label: Label, parse: Parse) -> bool:
    """The name of another slot, with that slot's answer after it, says nothing about this one."""
    following = next((each for each in parse.values if 0 <= each.start - label.end < NEAR), None)
    if following is None or parse.slots[label.slot].type.is_free_text:
        return False
    return parse.message.between(label, following, parse.lexicon.sentences.label_gap)


def _counts_another_thing(text: str, mention: Mention, name: str, parse: Parse) -> bool:
    """Such as "2 boxes" for a weight. One noun alone may be another word for what is counted: "2 cars"."""
    if mention.kind != "number" or is_bare_number(mention) or parse.slots[name].value_type not in NUMBER_TYPES:
        return False
    noun = COUNTED.search(text) if parse.index.role(name) == "none" else None
    if not noun or not _is_foreign(noun[1], name, parse) or compare_units(mention, name, parse):
        return False
    others = parse.stems(parse.message.without(parse.spans), name) - parse.stems_of(name)
    return is_measured(name, parse) or (len(others) > 1 and len(parse.places) == 1 and not parse.says_change)


def _is_among_other_words(text: str, part: Span, name: str, parse: Parse) -> bool:
    """Even a wish or a question needs something that ties it to the matter at hand: "set an alarm for 11"."""
    if parse.slots[name].value_type not in QUANTITY_TYPES or parse.index.role(name) == "past_event":
        return False  # what happened is told in any words
    allowed = MOST_OTHER_WORDS + text.startswith("#")  # an answer often comes first, and a detail after it
    if parse.message.clause_of(part).is_question:
        allowed = 0
    stems = parse.stems(text, name)
    if parse.slots[name].value_type in MOMENT_TYPES and (occasion := _occasion(text, name, parse)):
        stems, allowed = stems | occasion, 0
    if len(stems) <= allowed:
        return False
    about = parse.stems(fold(f"{parse.index.topic} {parse.node.message}")).union(
        *map(parse.stems_of, [name, *parse.node.collect_slots[:MOST_RIVALS]])
    )
    has_a_choice = any(isinstance(each, Chosen) and overlap(each, part) for each in parse.values)
    return stems.isdisjoint(about) and not (has_a_choice or has_cued_value(part, parse))


def _occasion(text: str, name: str, parse: Parse) -> set[str]:
    """The stems of what is to happen at that time. "Dinner" and "my guests" name no other occasion."""
    said = " ".join(each[each.lastindex or 0] for each in parse.lexicon.topics.occasion.finditer(text))
    return parse.stems(said, name) - (parse.party_stems if "party" in parse.index.by_role else set())


def is_only_told(choice: Mention, name: str, parse: Parse) -> bool:
    """Where a wish or only days to come are collected: "I saw the GP yesterday", "my friend is on Plus"."""
    if choice.end - choice.start == len(parse.message.text):
        return False
    topics, question = parse.lexicon.topics, fold(parse.slots[name].question)
    dates = [parse.slots[each] for each in parse.node.collect_slots if parse.slots[each].value_type == "date"]
    is_a_wish = has_any(question, parse.lexicon.acts.asks_for_a_wish) and not topics.past.search(f"# {question} #")
    if not (is_a_wish or (dates and all(each.min == "today" for each in dates))):
        return False
    part, text = part_around(choice, parse), parse.message.text
    said = f"{text[part.start : choice.start]}#{text[choice.end : part.end]}"
    if not (topics.wish.search(said) or parse.says_change):
        if topics.past.search(said):
            return True
        is_stated = is_a_wish and name == parse.asking and not parse.lexicon.acts.choosing.search(said)
        if is_stated and len(parse.places) == 1 and topics.statement.search(said) and _is_foreign(said, name, parse):
            return True
    days = (
        each for each in parse.values if isinstance(each, Day) and each.is_relative and None not in each.readings[0]
    )
    past = [each for each in days if each.readings[0].iso() < parse.source.today.isoformat()]
    return any(overlap(each, part) for each in past)


def is_in_order(choice: Mention, parse: Parse) -> bool:
    """To "what is the problem?", "the toilet is fine" rules it out."""
    is_asked = isinstance(choice, Chosen) and choice.slot == parse.asking
    is_about_trouble = is_asked and has_any(parse.question, parse.question_acts.asks_for_trouble)
    return is_about_trouble and parse.message.after(choice, parse.lexicon.acts.in_order) is not None


def may_be_out_of_use(contact: Mention, parse: Parse) -> bool:
    """Such as "I got a call from #" and "my old email was #"."""
    is_alone = contact.end - contact.start == len(parse.message.text)
    return not is_alone and parse.lexicon.topics.not_in_use.search(parse.around(contact)) is not None


def is_own_name(choice: Mention, parse: Parse) -> bool:
    """In "I'm Anna", where one of the staff is called that too."""
    cue = parse.lexicon.slots.roles.get("own_name", NO_ROLE).cue
    said = parse.message.shown[choice.start : choice.end]
    if not cue or not any(found.end() == choice.start for found in cue.finditer(parse.message.text)):
        return False
    return any(each.certain for each in parse.lexicon.find_phrases(said.title(), "person_name"))


def may_be_to_come(day: Mention, name: str, parse: Parse) -> bool:
    """In some languages "20 days before" is also "before the 20th". A question about the past leaves no doubt."""
    if not (isinstance(day, Day) and day.has_no_start and day.readings[0].iso() < parse.source.today.isoformat()):
        return False
    ago = (parse.source.today - date.fromisoformat(day.readings[0].iso())).days
    if not parse.message.text_of(day).startswith(str(ago)):
        return False
    slot = parse.slots[name]
    is_past = slot.max == "today" or ROLES[parse.index.role(name)].is_past
    return not (is_past or parse.lexicon.topics.past.search(f"# {fold(slot.question)} #"))


def is_supposed(mention: Mention, name: str, parse: Parse) -> bool:
    """Whether it holds only on a condition, or is only one share of the whole."""
    if parse.is_one_value:
        return False
    message, words = parse.message, parse.lexicon
    if mention.kind in ("number", "money") and message.after(mention, words.money.each_after):
        return not words.money.each_after.search(f" {wording_of(parse.slots[name])} {fold(parse.slots[name].question)}")
    lengths = (each for each in parse.values if each.kind == "duration" and mention.kind == "time")
    if any(message.after(each, words.dates.earlier_after) for each in lengths):
        return True  # "it starts at 3, but we need the room half an hour earlier"
    around = f"{message.text[: mention.start]}#{message.text[mention.end :]}"
    return words.sentences.supposed.search(around) is not None


def _states_something_else(text: str, mention: Mention, name: str, parse: Parse) -> bool:
    topics, is_foreign = parse.lexicon.topics, _is_foreign(text, name, parse)
    if not is_foreign and parse.stems(text, name):
        return False  # it has one of the slot's own words
    is_count = mention.kind == "number" and parse.slots[name].value_type not in MOMENT_TYPES
    if is_count and topics.not_a_count.search(text):
        return True
    is_a_party = parse.index.role(name) == "party"
    if is_foreign and is_a_party and not parse.role_words(name).hint.search(text):
        return not has_cued_value(mention, parse)  # even a wish may be for something else: "I want one with parking"
    if not (is_foreign or _is_unasked_rate(mention, name, parse)) or topics.wish.search(text):
        return False
    is_spelled = mention.kind not in MOMENT_TYPES and not any(map(str.isdigit, parse.message.text_of(mention)))
    if is_foreign and is_spelled and not COUNTED.fullmatch(text):
        return True  # sayings are full of numbers, but spell them out
    is_asked_number = is_bare_number(mention) and name == parse.asking
    is_numbered = is_asked_number and parse.stems(text.partition("#")[0], name)  # "route 9"
    return bool(is_numbered or topics.statement.search(text))


def _foreign_to_a_party(text: str, mention: Mention, name: str, parse: Parse) -> set[str]:
    """The noun that follows the number is its cue."""
    stems = parse.stems(text if is_bare_number(mention) else COUNTED.sub("#", text), name)
    return stems - parse.stems_of(name) - parse.party_stems


def _is_foreign(text: str, name: str, parse: Parse) -> bool:
    """Whether it has telling words, and none of them is one of the slot's own."""
    if not (stems := parse.stems(text, name)):
        return False
    role = parse.role_words(name)
    if parse.slots[name].value_type in MOMENT_TYPES and parse.index.counts_people:  # "my guests arrive at 7"
        stems -= parse.party_stems
    names_the_role = not {*role.words, *role.heads}.isdisjoint(WORD.findall(text))
    return bool(stems) and not names_the_role and stems.isdisjoint(parse.stems_of(name))


def _is_unasked_rate(mention: Mention, name: str, parse: Parse) -> bool:
    """Such as "$90 a month", where one sum is asked for."""
    slot, periods = parse.slots[name], parse.lexicon.money.period_after.values()
    is_one_sum = slot.value_type == "money" and not period_of(slot, parse.lexicon) and parse.index.role(name) == "none"
    return is_one_sum and any(parse.message.after(mention, period) for period in periods)


def part_around(mention: Span, parse: Parse) -> Span:
    """Each half of "I finish at 4 so 5 is good" is about its own thing."""
    message, joint = parse.message, parse.lexicon.topics.joint
    start, end = message.clause_of(Span(mention.start, mention.start + 1)).start, message.clause_of(mention).end
    following = joint.search(message.text, mention.end, end)
    starts = [found.end() for found in joint.finditer(message.text, start, mention.start)]
    return Span(max([start, *starts]), following.start() if following else end)
