"""A new value for an earlier slot, said while a name or a sentence is being asked for."""

from collections.abc import Callable

from scenarist.dialog.nlu.filling.candidates import Basis, has_cued_value
from scenarist.dialog.nlu.filling.outcome import fill
from scenarist.dialog.nlu.filling.relevance import part_around
from scenarist.dialog.nlu.filling.typed import match_values
from scenarist.dialog.nlu.interpretations import TYPED, Interpretation, as_question
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import Span, fold
from scenarist.dialog.slot_types import FREE_TEXT_TYPES

HINTED, UNMARKED = 1.0, 2.5
"""What it costs with only an "oh" or a "sorry", and with no sign of a change at all."""
MOST_CLAUSES = 4
"""A longer message is a story, and its dates and amounts belong to it."""


def read_new_value(parse: Parse, read_answer: Callable[[str], Understanding | None]) -> Interpretation | None:
    """`read_answer` reads the rest of a message that both answers and corrects."""
    message, stored = parse.message, parse.situation.slots
    if parse.asked_type not in FREE_TEXT_TYPES or not parse.places or len(message.clauses) > MOST_CLAUSES:
        return None
    other = parse.as_correction()
    matches = [each for each in match_values(other, []) if stored.get(each.slot) not in (None, each.reading)]
    heard = fill(matches, other)
    if not heard.slots:
        is_a_sum = heard.options and parse.lexicon.numbers.difference.search(parse.around(parse.values[0]))
        return Interpretation(heard, HINTED) if is_a_sum and has_cued_value(parse.values[0], parse) else None
    parts = [part_around(each.span, parse) for each in matches]
    part = Span(min(each.start for each in parts), max(each.end for each in parts))
    own = {stem for name in heard.slots for stem in parse.stems_of(name)}
    own |= parse.stems(" ".join(word for name in heard.slots for word in parse.role_words(name).words))
    foreign = _foreign(part, parse) - own
    if parse.asks_to_change:
        rest = _rest(part, parse)
        is_its_reason = parse.lexicon.acts.wrong.search(fold(rest))  # "I gave you the wrong number"
        if rest and not is_its_reason and (answer := read_answer(rest)):
            heard.slots, heard.options = answer.slots | heard.slots, answer.options | heard.options
        return Interpretation(heard, TYPED + len(foreign), is_rival=bool(foreign))
    # A note is kept for good, so a message that may be a new value is asked about: "we'll be 5 now".
    is_counted = parse.asks_for_prose and any(each.basis >= Basis.CUED for each in matches)
    if foreign or (_rest(part, parse) and not is_counted):
        return None
    if is_counted and not parse.says_change:
        return Interpretation(as_question(heard, parse), HINTED, is_rival=True)
    is_chosen = all(parse.slots[name].type.scale != "number" for name in heard.slots) and (
        message.says(parse.lexicon.acts.choosing) or message.says(parse.lexicon.sentences.request)
    )
    is_hinted = parse.says_change or message.says(parse.lexicon.acts.hesitation)
    if is_chosen or (is_hinted and not parse.asks_for_prose):  # a note may say "sorry for last night"
        return Interpretation(heard, TYPED if is_chosen else HINTED, is_rival=True)
    return Interpretation(as_question(heard, parse), HINTED if parse.asks_for_prose else UNMARKED, is_rival=True)


def _foreign(span: Span, parse: Parse) -> set[str]:
    message, acts = parse.message, parse.lexicon.acts
    denials = (message.before(each, parse.lexicon.sentences.negated_before) for each in parse.values)
    text = message.without([*parse.spans, *(Span(*each.span()) for each in denials if each)])[span.start : span.end]
    text = text.strip()
    return parse.stems(text) & parse.stems(acts.change.sub(" ", acts.hesitation.sub(" ", text)))


def _rest(part: Span, parse: Parse) -> str:
    """What comes before or after the correction, if it says something."""
    message, joint = parse.message, parse.lexicon.topics.joint
    for span in (Span(0, part.start), Span(part.end, len(message.text))):
        if _foreign(span, parse):
            joints = list(joint.finditer(message.text, span.start, span.end))
            start = next((each.end() for each in joints if each.start() == span.start), span.start)
            end = next((each.start() for each in joints if each.end() == span.end), span.end)
            return message.shown[start:end].strip(" ,.;")
    return ""
