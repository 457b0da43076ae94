"""An answer that is taken back with nothing in its place: "I didn't mean Peter", "can we come later?"."""

from collections.abc import Iterator

from scenarist.dialog.nlu.filling.phrases import phrases_for
from scenarist.dialog.nlu.grammar.choices import Chosen
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.interpretations import Interpretation
from scenarist.dialog.nlu.lists.items import stray_words
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import Span, fold, overlap

COST = 0.25
TYPES = {"other_time": ("time", "date"), "other_day": ("date",)}
"""What each wish is about: the first of these that is stored."""


def read_withdrawal(parse: Parse) -> Interpretation | None:
    return _by_wish(parse) or _by_value(parse) or _by_name(parse)


def _by_name(parse: Parse) -> Interpretation | None:
    """An answer that can be done without: "remove the note"."""
    names, message = {each.slot for each in parse.labels}, parse.message
    if len(names) != 1 or (name := names.pop()) not in parse.situation.slots or parse.slots[name].many:
        return None
    is_spare = not parse.slots[name].required or parse.index.role(name) == "sentences"
    is_removal = message.says(parse.lexicon.lists.remove) and not message.questions
    if not (is_spare and is_removal) or parse.values or stray_words([], parse):
        return None
    return Interpretation(Understanding(dialog_act="correct", cleared=[name]), COST)


def _by_wish(parse: Parse) -> Interpretation | None:
    for clause in parse.message.doing(*TYPES):
        for kind in TYPES[clause.act or ""]:
            names = [name for name in parse.index.by_type.get(kind, []) if name in parse.situation.slots]
            if parse.asked_type == kind:
                return None
            if names:  # with several, the bot asks what to change
                return Interpretation(
                    Understanding(dialog_act="correct", cleared=names * (len(names) == 1)), COST, [clause]
                )
    return None


def _by_value(parse: Parse) -> Interpretation | None:
    message, acts = parse.message, parse.lexicon.acts
    if not (message.complaints or message.says(acts.negation) or any(map(message.is_negated, parse.values))):
        return None
    for name, span in _stored_values(parse):
        clause = message.clause_of(span)
        if clause.is_question or clause.is_aside or not (message.is_negated(span) or clause in message.complaints):
            continue
        if any(not overlap(each, span) for each in parse.values):
            continue
        denying = message.before(span, parse.lexicon.sentences.negated_before)
        rest = message.without([Span(denying.start() if denying else span.start, span.end), *parse.labels])
        if message.is_negated(span) and (denial := message.after(span, parse.lexicon.sentences.negated_after)):
            rest = rest[: denial.start()] + rest[denial.end() :].partition(" ")[2]
        for pattern in (acts.negation, acts.wrong, acts.change, acts.hesitation):
            rest = pattern.sub(" ", rest)
        # Any other word may be the new name, where a date or a choice would have been found.
        is_text = parse.slots[name].type.is_free_text
        as_typed = message.without([Span(denying.start() if denying else span.start, span.end)], shown=True)
        is_named = is_text and any(each.certain for each in phrases_for(name, as_typed, parse))
        may_be_new = (
            parse.asks_for_prose
            or is_named
            or (is_text and (message.text[span.end :].strip(" .!") or phrases_for(name, rest, parse)))
        )
        if len(parse.stems(rest)) <= (0 if may_be_new else 1 if is_text else 2):
            return Interpretation(Understanding(dialog_act="correct", cleared=[name]), COST)
    return None


def _stored_values(parse: Parse) -> Iterator[tuple[str, Span]]:
    """Where the message repeats an answer, latest first."""
    message, sentences = parse.message, parse.lexicon.sentences
    for name, stored in reversed(list(parse.situation.slots.items())):
        if (slot := parse.slots.get(name)) is None or name == parse.asking:
            continue
        if slot.type.is_free_text:
            whole = fold(str(stored))
            for said in (whole, *(whole.split() if slot.value_type == "person_name" else ())):
                span = Span(start := message.text.find(said), start + len(said))
                if (
                    start >= 0
                    and sentences.word_before.match(message.text, start)
                    and message.after(span, sentences.word_after)
                ):
                    yield name, span
        elif slot.value_type != parse.asked_type or slot.value_type == "enum":
            own = (
                each
                for each in parse.mentions
                if (each.slot == name if isinstance(each, Chosen) else slot.value_type != "enum")
            )
            for mention in own:
                reading = read_mention(mention, slot, parse.source)
                if stored in (reading if isinstance(reading, list) else [reading]):
                    yield name, mention
