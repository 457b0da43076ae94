"""Cancel, end, restart, repeat, skip, and a request for a person."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from scenarist.dialog.format.scenario import CANCEL, END, PERSON
from scenarist.dialog.format.values import MAX_SHOWN
from scenarist.dialog.nlu.acts.polarity import question_kind
from scenarist.dialog.nlu.acts.verdicts import offers_a_person, yes_or_no
from scenarist.dialog.nlu.interpretations import EVIDENT, Interpretation
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import Pattern, has_any
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD, Clause, Utterance, fold

SAME_SENTENCE = 88
"""Percent. A sentence can be 83% like its opposite, so an example must be met almost letter for letter."""
LONGEST_COMMAND = 4
"""In words, where prose is asked for: "it came late so I want to cancel" is then a reason, not an order."""


class StopExample(NamedTuple):
    intent: str
    folded: str
    letters: str


def read_command(parse: Parse, stop_examples: Sequence[StopExample]) -> Interpretation | None:
    """An author's own intent comes first, since "cancel my order" may be what the scenario is for."""
    command = _command(parse, stop_examples)
    is_outranked = command and parse.intent and parse.intent.is_confident and not parse.intent.is_side_question
    return None if is_outranked else command


def _command(parse: Parse, stop_examples: Sequence[StopExample]) -> Interpretation | None:
    message, acts = parse.message, parse.lexicon.acts
    example = _like_an_example(message, stop_examples) if stop_examples else None
    is_story = parse.asks_for_prose and message.text.count(" ") >= LONGEST_COMMAND
    if (example == PERSON or message.doing("person")) and not offers_a_person(parse):
        is_all = not is_story or message.clauses[-1].act == "person"
        is_answered = parse.intent and parse.intent.is_confident
        return Interpretation(Understanding(intent=PERSON), EVIDENT) if is_all and not is_answered else None
    cancels, ends = _orders(message, acts.cancel, "cancel"), _orders(message, acts.end, "end")
    if (
        is_story
        and not _adds_nothing(parse)
        and not all(each.act in ("cancel", "end") or not message.unexplained([], each) for each in message.clauses)
    ):
        return None
    intent = example or (CANCEL if cancels else END if ends else None)
    if intent == END and not example and parse.asking and parse.asks_for_prose and message.text.count(" ") > 1:
        # A card may say "see you tomorrow".
        offer = Understanding(dialog_act="inform", options={parse.asking: [message.shown]}, sure=False)
        return Interpretation(offer, EVIDENT)
    if cancels and not (example or ends or message.has(acts.stop_words)) and question_kind(parse) == "extra":
        # "Forget it" gives up the insurance, and not the booking.
        return Interpretation(Understanding(dialog_act="deny", slots={str(parse.asking): "no"}), EVIDENT, [*cancels])
    if intent and (heard := _stop(intent, parse)):
        return Interpretation(heard, EVIDENT, None if example else [*cancels, *ends])
    heard = _restart(parse) or _repeat(parse) or _no_preference(parse) or _skip(parse)
    return Interpretation(heard, EVIDENT) if heard else None


def _stop(intent: str, parse: Parse) -> Understanding | None:
    message, acts = parse.message, parse.lexicon.acts
    if message.says(acts.carry_on):
        return None
    if not parse.asks_yes_or_no:
        return Understanding(intent=intent)
    verdict = yes_or_no(parse)
    is_the_question = intent == CANCEL and has_any(parse.question, parse.question_acts.asks_to_cancel)
    if verdict and (is_the_question or (verdict == "no" and not message.has(acts.stop_words))):
        return None  # an answer: "yes, cancel it" to "shall I cancel it?", or "I don't want to"
    polarity, following = parse.lexicon.polarity, WORD.findall(message.text)[1:2]
    is_set_off = len(message.clauses[0].words.split()) == 1 or any(word in acts.courtesies for word in following)
    approves = is_set_off and polarity.approving.match(message.text)  # "great, bye", but not "great talk"
    agrees = verdict == "yes" or polarity.yes_word.match(message.text) or approves
    # Whoever says "yes thanks, bye" believes that it is done.
    is_unclear = is_the_question or (agrees and intent == END and " " in message.text and not parse.asks_for_a_fact)
    return Understanding(dialog_act="repeat", sure=False) if is_unclear else Understanding(intent=intent)


def _like_an_example(message: Utterance, examples: Iterable[StopExample]) -> str | None:
    said, negation = "".join(WORD.findall(message.text)), message.lexicon.acts.negation
    for intent, folded, letters in examples:
        is_alike = fuzz.ratio(said, letters) >= (100 if message.questions else SAME_SENTENCE)
        if is_alike and bool(negation.search(message.text)) == bool(negation.search(folded)):
            return intent
    return None


def _orders(message: Utterance, pattern: Pattern, act: str = "") -> list[Clause]:
    """Said as a wish or a request, and not asked about: "can you cancel it?", but not "can I cancel?"."""
    is_unsure = message.lexicon.acts.unsure.search  # "I have not decided" is like "I have decided not to"
    saying = (
        each
        for each in message.clauses
        if (each.act == act and not is_unsure(each.words)) or pattern.search(each.words)
    )
    return [each for each in saying if not each.is_question or has_any(each.words, message.lexicon.acts.polite_order)]


def _restart(parse: Parse) -> Understanding | None:
    wants_to = _orders(parse.message, parse.lexicon.acts.restart) and not parse.labels
    return Understanding(dialog_act="restart") if wants_to else None


def _repeat(parse: Parse) -> Understanding | None:
    message, acts = parse.message, parse.lexicon.acts
    gives_a_value = parse.places and len(message.clauses) > 1
    asks_again = message.says(acts.repeat) and not parse.intent and not gives_a_value
    is_puzzled = message.text.endswith("?") and message.text.rstrip("?") in acts.puzzled
    return Understanding(dialog_act="repeat") if asks_again or is_puzzled else None


def _no_preference(parse: Parse) -> Understanding | None:
    """A choice that is needed is suggested, unless the author has one for this: "No preference"."""
    name, act_of = parse.asking, parse.lexicon.acts.act_of
    if not name or parse.asks_yes_or_no or parse.places or any(each.slot != name for each in parse.labels):
        return None
    slot, rest = parse.slots[name], parse.message.without(parse.labels)
    said = [rest[each.start : each.end] for each in parse.message.clauses if not each.has_question_mark]
    if slot.value_type == "enum":  # a reason may come first
        ends = (" ".join(each.split()[-count:]) for each in said for count in (1, 2, 3) if each.count(" ") >= count)
        said += [each for each in ends if len(each) > 2]  # "up" is not "up to you"
    if (parse.asks_for_prose and slot.required) or "any" not in map(act_of, said):
        return None
    choices = slot.type.on_offer(parse.source.language, parse.source.today, parse.source.context)[:MAX_SHOWN]
    if own := [each.value for each in choices if act_of(fold(each.label or each.value)) == "any"]:
        return Understanding(dialog_act="inform", slots={name: own[0]})
    offered = parse.situation.options.get(name) or [each.value for each in choices]
    return Understanding(dialog_act="skip", options={name: [offered[0]]} if offered and slot.required else {})


def _skip(parse: Parse) -> Understanding | None:
    """To a question about an amount, "none" is 0 and not a skip."""
    message, acts = parse.message, parse.lexicon.acts
    has_values = any(not message.is_negated(value) for value in parse.values)
    if not parse.asking or parse.asks_yes_or_no or message.questions or has_values:
        return None
    slot, is_nothing = parse.slots[parse.asking], _is_nothing(parse.asking, parse)
    stand_in = parse.role_words(parse.asking).if_none
    if is_nothing and slot.required and (stand_in or slot.value_type in ("money", "integer")):
        return Understanding(dialog_act="inform", slots={parse.asking: stand_in or 0})
    is_declined = (not slot.required and parse.is_explained and yes_or_no(parse) == "no") or _adds_nothing(parse)
    if slot.type.is_file and parse.asking not in parse.situation.slots:  # "I have no photo", "I'll send it later"
        is_declined = is_declined or message.says(acts.negation) or has_any(message.text, acts.later)
    is_skipped = message.says(acts.skip) and len(message.clauses) < 3
    return Understanding(dialog_act="skip") if is_nothing or is_declined or is_skipped else None


def _adds_nothing(parse: Parse) -> bool:
    """Such as "not that I know of" and "nope, that's it", which would otherwise be stored as a note."""
    message, acts, done = parse.message, parse.lexicon.acts, parse.lexicon.lists.done
    if not parse.asks_for_prose or parse.slots[str(parse.asking)].required:
        return False
    if _removes_the_slot(parse):
        return True
    tells_more = any(acts.adds_nothing.sub("", done.sub(" ", each.words)).strip() for each in message.clauses)
    return not tells_more and (message.says(done) or message.says(acts.declining))


def _removes_the_slot(parse: Parse) -> bool:
    """It names what is asked for, and only takes that away: "remove the card"."""
    own, words = parse.stems_of(str(parse.asking)), WORD.findall(parse.message.text)
    others = [word for word in words if parse.lexicon.topics.stem(word) not in own]
    rest, count = parse.lexicon.lists.remove.subn(" ", " ".join(others))
    return len(others) < len(words) and count == 1 and all(map(parse.message.is_plain, rest.split()))


def _is_nothing(name: str, parse: Parse) -> bool:
    """Such as "none" and "no gift boxes"."""
    message, topics = parse.message, parse.lexicon.topics
    if not message.says(parse.lexicon.acts.negation) and not message.says(parse.lexicon.acts.nothing):
        return False
    if message.says(parse.lexicon.acts.unsure):  # "I have no idea"
        return False
    own, words = parse.stems_of(name), WORD.findall(message.without(each for each in parse.labels if each.slot == name))
    rest = [word for word in words if topics.stem(word) not in own]
    is_named = len(rest) < len(WORD.findall(message.text))
    is_none_of = is_named and not parse.lexicon.acts.none_of.isdisjoint(rest)
    opening = WORD.findall(
        message.without(each for each in parse.labels if each.slot == name)[: message.clauses[0].end]
    )
    opening = [word for word in opening if topics.stem(word) not in own]
    is_none_of = is_none_of and (len(message.clauses) == 1 or parse.slots[name].value_type == "integer")
    is_only_denied = (
        is_none_of
        and not parse.lexicon.acts.none_of.isdisjoint(opening)
        and len(opening) < len(WORD.findall(message.clauses[0].words))
        and all(map(message.is_plain, opening))
    )
    is_a_count = parse.asked_type in ("money", "integer")  # a reason may follow: "none, I live alone"
    said = [rest, words, *([opening] if is_a_count else [])]
    return is_only_denied or any(parse.lexicon.acts.nothing.search(" ".join(each)) for each in said)
