"""The answer to a question that takes any sentence, such as a note or a reason."""

from scenarist.dialog.nlu.filling.candidates import Basis, SlotMatch, unplaced
from scenarist.dialog.nlu.filling.phrases import is_prose
from scenarist.dialog.nlu.grammar.mentions import Reading, wording_of
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import Words, has_any
from scenarist.dialog.nlu.roles import SLOT_WORDS
from scenarist.dialog.nlu.utterance import WORD, Span


def story_or_corrections(name: str, matches: list[SlotMatch], parse: Parse) -> list[SlotMatch]:
    """The dates and amounts in a story belong to the story. Only a plain correction is taken out of it."""
    corrections = [match for match in matches if match.slot != name and match.slot in parse.situation.slots]
    is_plain = not parse.message.unexplained([*parse.spans, *(match.span for match in corrections)])
    is_named = any(match.basis is Basis.NAMED for match in corrections)
    is_change = is_named or (parse.asks_to_change and corrections) or (parse.says_change and parse.labels)
    if is_plain and (is_change or unplaced(parse, matches)):
        return corrections
    text = (
        parse.message.without(parse.message.questions, shown=True).strip() if asks_aside(parse) else parse.message.shown
    )
    tail = parse.lexicon.sentences.dictated_after.search(text)
    story = parse.source.settle(parse.slots[name], [text[: tail.start()] if tail and not tail["change"] else text])
    if not story or not is_prose(text, parse):
        return []
    # An amount or a date, with nothing else, may be meant for an earlier question.
    is_bare_value = is_plain and any(value.kind in parse.index.by_type for value in parse.values)
    is_a_change = parse.places and parse.situation.slots and parse.is_amending and parse.asks_to_change
    is_put_off = all(each.is_aside and each.is_question for each in parse.message.clauses) or _asks_back(name, parse)
    is_doubtful = (
        is_bare_value
        or is_a_change
        or is_put_off
        or _ends_in_a_stop(name, parse)
        or _only_apologises(parse)
        or _only_proposes(parse)
    )
    reading: Reading = [story] if is_doubtful and isinstance(story, str) else story
    return [SlotMatch(name, reading, Basis.ASKED, Span(0, len(parse.message.text)))]


def _ends_in_a_stop(name: str, parse: Parse) -> bool:
    """Its last sentence cancels, and the slot is not one for a reason or a complaint."""
    *told, last = parse.message.clauses
    if not told or not (last.act == "cancel" or parse.lexicon.acts.cancel.search(last.words)):
        return False
    return not _is_worded_with([each.for_reasons for each in SLOT_WORDS], name, parse)


def _asks_back(name: str, parse: Parse) -> bool:
    """It only wants to be told something, and the slot is not one for people's questions."""
    message = parse.message
    if len(message.questions) < len(message.clauses) or not message.has(parse.lexicon.sentences.fact_words):
        return False
    return not _is_worded_with([each.for_questions for each in SLOT_WORDS], name, parse)


def _is_worded_with(by_language: list[Words], name: str, parse: Parse) -> bool:
    wording = f"{wording_of(parse.slots[name])} {parse.question}"
    return any(has_any(wording, words) for words in by_language)


def _only_proposes(parse: Parse) -> bool:
    """A value, and words that say nothing of what it is: "make it 250", "the 15th won't work, the 16th?"."""
    rest = parse.message.without(parse.spans)
    if (
        not (parse.places and parse.situation.slots and WORD.search(rest))
        or len(parse.message.unexplained(parse.spans)) > 1
    ):
        return False
    return not parse.stems(parse.lexicon.acts.negation.sub(" ", rest)) and any(
        each.kind in ("number", *parse.index.by_type) for each in parse.mentions
    )


def _only_apologises(parse: Parse) -> bool:
    """Such as "sorry, my mistake", which is sooner about an earlier answer."""
    acts = parse.lexicon.acts
    if not parse.says_change or parse.message.says(acts.negation):
        return False
    rest = " ".join(acts.change.sub(" ", acts.amend.sub(" ", each.words)) for each in parse.message.clauses)
    return all(map(parse.message.is_plain, WORD.findall(rest)))


def asks_aside(parse: Parse) -> bool:
    """Whether a side question comes with a statement, which is then the answer: "Nuts. Is there parking?"."""
    message, intent = parse.message, parse.intent if parse.message.questions else None
    is_asked = intent is not None and intent.is_side_question and intent.is_confident
    return is_asked and bool(message.unexplained(message.questions))
