"""From matches to what is stored, refused, offered as options or cleared."""

from dataclasses import replace
from itertools import pairwise

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.filling.candidates import (
    MOMENT_TYPES,
    Basis,
    SlotMatch,
    is_second_thought,
    unmatched,
)
from scenarist.dialog.nlu.filling.children import with_children
from scenarist.dialog.nlu.filling.free_text import announced, match_text, street_addresses
from scenarist.dialog.nlu.filling.nights import move_past_midnight
from scenarist.dialog.nlu.filling.prose import story_or_corrections
from scenarist.dialog.nlu.filling.relevance import is_chance
from scenarist.dialog.nlu.filling.typed import match_values
from scenarist.dialog.nlu.grammar.mentions import Reading
from scenarist.dialog.nlu.grammar.numbers import largest_scale
from scenarist.dialog.nlu.grammar.people import Headcount
from scenarist.dialog.nlu.grammar.times import Clock
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.periods.reader import overtaken, with_periods
from scenarist.dialog.nlu.slot_index import Label
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD, Span, overlap
from scenarist.dialog.slot_types import FREE_TEXT_TYPES


def find_matches(parse: Parse) -> list[SlotMatch]:
    if parse.is_one_value:
        return with_periods(match_values(parse, []), parse)
    if parse.asks_yes_or_no and not parse.spans and parse.is_explained:
        return []
    everything, spans = Span(0, len(parse.message.text)), announced(parse)
    free_text = [*spans.values(), *street_addresses(parse)]
    values = match_values(parse, [everything] if parse.asked_type in FREE_TEXT_TYPES else free_text)
    values = with_children(with_periods(values, parse), parse)
    values = [_beside_a_rival(each, values, parse) for each in values]
    matches = values + match_text(parse, spans, values)
    return story_or_corrections(parse.asking, matches, parse) if parse.asking and parse.asks_for_prose else matches


def _beside_a_rival(match: SlotMatch, matches: list[SlotMatch], parse: Parse) -> SlotMatch:
    """A number that no slot took may be the one that counts: "3 kids, but only 1 lives with me"."""
    if match.slot != parse.asking or len(parse.places) < 2 or not isinstance(match.reading, int | float):
        return match
    message, words = parse.message, parse.lexicon
    for other in unmatched(parse, [each for each in matches if not each.is_remark]):
        if other.kind not in ("number", "money") or other.start < match.span.end or message.is_negated(other):
            continue
        is_a_sum = parse.asked_type == "money" and largest_scale(message.text_of(other), words.numbers) >= 1000
        if is_a_sum or words.sentences.contrast.search(message.text, match.span.end, other.start):
            return replace(match, reading=[match.reading])
    return match


def fill(matches: list[SlotMatch], parse: Parse) -> Understanding:
    heard = Understanding(cleared=_called_wrong(matches, parse))
    is_correction = bool(heard.cleared)
    for name in dict.fromkeys(match.slot for match in matches):
        rivals = _strongest([match for match in matches if match.slot == name], parse)
        reading, stored = _agree(rivals, parse), parse.situation.slots.get(name)
        is_by_chance = all(is_chance(each, matches, parse) for each in rivals)
        if is_by_chance and stored is None:
            continue
        if stored is not None and name != parse.asking:
            if reading == stored and parse.asks_yes_or_no:
                continue
            may_replace = _may_replace(rivals[-1], parse)
            if is_by_chance or not may_replace:
                if isinstance(reading, Refusal | list) or reading == stored:
                    continue
                if may_replace or _may_be_a_change(rivals[-1], matches, parse):
                    heard.options[name] = [reading, stored]
                continue
            is_correction = is_correction or reading != stored
        if isinstance(reading, Refusal):
            heard.refused[name] = reading
        elif isinstance(reading, list):
            heard.options[name] = reading
        else:
            heard.slots[name] = reading
    move_past_midnight(heard, parse)
    heard.cleared += overtaken(heard.slots, parse)
    if is_correction or heard.slots or heard.refused or heard.options:
        heard.dialog_act = "correct" if is_correction else "inform"
    return heard


def _strongest(matches: list[SlotMatch], parse: Parse) -> list[SlotMatch]:
    """Of several values for one slot, "7 pm" outranks the "2" of "for 2", unless they touch: "2 years 3"."""
    if len(matches) == 1:
        return matches
    matches = [match for match in matches if match.reading != Refusal("other_period")] or matches
    if len(matches) > 1 and not (
        _may_take_back(matches[-2].span, matches[-1].span, parse) or _is_wished(matches[-1], parse)
    ):
        matches = [match for match in matches if not match.is_remark or _opens_as_a_sum(match, parse)] or matches
    if any(0 <= second.span.start - first.span.end <= 1 for first, second in pairwise(matches)):
        return matches
    if any(match.is_explicit and match.basis >= Basis.ASKED for match in matches):
        matches = [match for match in matches if match.is_explicit or match.basis is Basis.NAMED]
    best = max(match.basis for match in matches)
    return [match for match in matches if match.basis is best]


def _is_wished(last: SlotMatch, parse: Parse) -> bool:
    """Where the verb comes last, a wish that ends the clause belongs to the last value, even in a remark."""
    after = parse.around(last.span).partition("#")[2]
    return (
        last.is_remark and parse.lexicon.periods.event_follows and parse.lexicon.topics.wish.search(after) is not None
    )


def _opens_as_a_sum(match: SlotMatch, parse: Parse) -> bool:
    """The first words after "how much?" are the likeliest answer, whatever follows them."""
    return match.span.start == 0 and match.slot == parse.asking and parse.asked_type == "money"


def _may_take_back(earlier: Span, later: Span, parse: Parse) -> bool:
    """Even what looks like a remark does in "her birthday is the 9th, but we are celebrating on the 13th"."""
    contrast = parse.lexicon.sentences.contrast.search(parse.message.text, earlier.end, later.start)
    is_told = parse.lexicon.topics.subject.search(parse.around(earlier))
    counts_from_it = isinstance(later, Clock) and later.later_by is not None
    return counts_from_it or is_second_thought(earlier, later, parse) or bool(contrast and is_told)


def _agree(matches: list[SlotMatch], parse: Parse) -> Reading:
    """One reading from all that the message says of a slot."""
    if len(matches) == 1:
        return matches[0].reading
    if Refusal("range") in (match.reading for match in matches):
        return Refusal("range")
    message, words, slot = parse.message, parse.lexicon.numbers, parse.slots[matches[0].slot]
    earlier, last = matches[-2].span, matches[-1].span
    if is_second_thought(earlier, last, parse):
        return matches[-1].reading
    if slot.value_type in MOMENT_TYPES and message.joins(earlier, last, words.range_between):
        return Refusal("range")
    if all(match.reading == matches[0].reading for match in matches) and any(
        isinstance(m.span, Headcount) for m in matches
    ):
        return matches[0].reading  # a sum, and its total
    if slot.type.refuses_fractions and not message.joins(earlier, last, words.or_between):
        return Refusal("invalid")  # "2 adults and 2 children" is neither of its numbers
    values: list[SlotValue] = []
    for match in matches:
        if isinstance(match.reading, Refusal):
            return match.reading
        values += match.reading if isinstance(match.reading, list) else [match.reading]
    is_settled = len(set(values)) == 1 and not all(isinstance(match.reading, list) for match in matches)
    return values[0] if is_settled else list(dict.fromkeys(values))


def _may_replace(match: SlotMatch, parse: Parse) -> bool:
    """A value that only happens to fit never replaces an answer."""
    if parse.is_correcting or match.basis is Basis.NAMED:
        return True
    is_chosen = parse.lexicon.acts.choosing.search(parse.message.clause_of(match.span).words) is not None
    others = len(parse.places) - 1 + len(parse.message.unexplained(parse.spans))
    if match.basis is Basis.CUED:
        return is_chosen or (len(parse.places) == 1 and others <= 1)  # "6 people"
    return is_chosen and (parse.slots[match.slot].value_type == "enum" or not others)


def _may_be_a_change(match: SlotMatch, matches: list[SlotMatch], parse: Parse) -> bool:
    """Such as a lone "Tuesday", or "Tuesday at 3" when the time is asked. To drop it would keep a wrong value."""
    if len(matches) == 1 and match.span in parse.spans:
        is_proposed = parse.slots[match.slot].value_type in MOMENT_TYPES and parse.message.says(
            parse.lexicon.sentences.request
        )
        return match.basis is Basis.CUED or parse.is_explained or (is_proposed and not match.is_remark)
    is_pair = {parse.slots[match.slot].value_type, parse.asked_type} == {"date", "time"}
    clause = parse.message.clause_of(match.span)
    return is_pair and any(each.slot == parse.asking and overlap(each.span, clause) for each in matches)


def _called_wrong(matches: list[SlotMatch], parse: Parse) -> list[str]:
    """Filled slots that the message finds fault with, giving nothing in their place."""
    message, stored = parse.message, parse.situation.slots
    if not parse.labels:
        return []
    unanswered = [clause for clause in message.complaints if not any(overlap(clause, match.span) for match in matches)]
    labels = [label for label in parse.labels if label.slot in stored]
    # A name that several slots go by says too little to clear any of them.
    labels = [each for each in labels if not any(overlap(each, other) for other in labels if other is not each)]
    names = [label.slot for label in labels if any(overlap(label, clause) for clause in unanswered)]
    names += [label.slot for label in labels if _is_said_alone(label, parse)]
    given = {parse.asking, *(match.slot for match in matches)}
    return [name for name in dict.fromkeys(names) if name in stored and name not in given]


def _is_said_alone(label: Label, parse: Parse) -> bool:
    """A bare "the date" is how people answer "what would you like to change?"."""
    rest = " ".join(WORD.findall(parse.message.without([label])))
    return not parse.message.questions and rest in parse.lexicon.acts.only_naming
