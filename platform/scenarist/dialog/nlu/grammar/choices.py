"""An enum's choices: by name, by position, or by a word that is nearly the name."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from scenarist.dialog.format.offers import Offer, Offers
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import MAX_SHOWN, Refusal, as_number
from scenarist.dialog.nlu.grammar import durations
from scenarist.dialog.nlu.grammar.mentions import Mention, Proposal, ReaderInput
from scenarist.dialog.nlu.grammar.numbers import Numeral, is_bare_number, whole_value
from scenarist.dialog.nlu.phrase_index import squeeze
from scenarist.dialog.nlu.utterance import WORD, Span, Utterance, fold

SHORTEST_TYPO, SURE_TYPO, TWO_TYPOS = 4, 7, 10
"""In letters. One letter makes another word of a short one (gold, cold), so those are confirmed first."""
NUMBER = re.compile(r"[0-9]{1,12}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,4})?")
MOST_NEARBY = 20
MOST_WORDS = 12
"""In a longer message, a word that resembles a choice is more likely chance than a typo."""
LONG_LIST = 100
"""In a longer list, only this many of the likeliest choices are searched for typos."""


@dataclass(kw_only=True, eq=False)
class Chosen(Mention):
    slot: str
    value: str


@dataclass(kw_only=True, eq=False)
class Position(Mention):
    place: int
    """From 1, or -1 for the last."""


def names_of(choice: Offer) -> list[str]:
    """The title first."""
    return [name for name in (choice.label, choice.value, *choice.synonyms) if name]


def find(source: ReaderInput) -> Iterator[Mention]:
    """Positions, such as "the second one". Names are found with the scenario's own words."""
    words = source.message.lexicon.numbers
    for found in words.position.finditer(source.message.text):
        place = -1 if found["last"] else whole_value(found["number"], words)
        if place is not None:
            yield Position(*found.span(), kind="enum", place=place)


def propose(mention: Mention, slot: Slot, source: ReaderInput) -> Proposal:
    if isinstance(mention, Chosen):
        return [mention.value]
    choices = slot.type.on_offer(source.language, source.today, source.context)
    titles = choices if isinstance(mention, Numeral) else ()
    numbered = {number: each.value for each in titles if (number := as_number(each.label or each.value)) is not None}
    if isinstance(mention, Numeral) and numbered:
        return [numbered[number]] if (number := float(mention.values[0])) in numbered else Refusal("not_a_choice")
    if isinstance(mention, durations.Length):
        return _as_long_as(mention, choices, source)
    if named := _with_its_number(mention, choices, source.message):
        return named
    if (place := place_of(mention, source.message)) is None:
        return []
    shown = choices[source.first_shown :][:MAX_SHOWN]
    if not isinstance(mention, Position) and choices and all(map(_numbers_in, choices)):
        return Refusal("not_a_choice")  # among 3, 6 and 12 months, "2" is no place in the list
    return [shown[place].value] if -1 <= place < len(shown) and shown else Refusal("not_a_choice")


def _as_long_as(length: durations.Length, choices: Sequence[Offer], source: ReaderInput) -> Proposal:
    """The choices that are this length of time: "half a year" for "6 months"."""
    lengths = {}
    for choice in (each for each in choices[:MAX_SHOWN] if _numbers_in(each)):
        title = choice.label or choice.value
        found = durations.find(replace(source, message=Utterance(title, source.language)))
        if found:
            lengths[choice.value] = found[0].months, found[0].seconds
    same = [value for value, each in lengths.items() if each == (length.months, length.seconds)]
    return same or (Refusal("not_a_choice") if len(lengths) == len(choices) > 0 else [])


def _with_its_number(mention: Mention, choices: Sequence[Offer], message: Utterance) -> list[str]:
    """The choices whose names hold the number: "3" for "3 bedrooms". What it counts must be what they count."""
    if not isinstance(mention, Numeral):
        return []
    number, counted = mention.values[0], [] if mention.is_bare else WORD.findall(message.text, mention.end)[:1]
    if not counted and message.unexplained([mention]):
        return []
    stems = [message.lexicon.topics.stem(word) for word in counted]
    having = [each for each in choices if number in _numbers_in(each)]
    having = [each for each in having if all(stem in fold(" ".join(names_of(each))) for stem in stems)]
    place = place_of(mention, message)
    if having and place is not None and 0 <= place < len(choices) and not all(map(_numbers_in, choices)):
        having.append(choices[place])
    return [each.value for each in having]


def _numbers_in(choice: Offer) -> list[Decimal]:
    return [Decimal(each.replace(",", "")) for each in NUMBER.findall(choice.label or choice.value)]


def place_of(mention: Mention, message: Utterance) -> int | None:
    """As an index. A bare number is a position only if the message says nothing else."""
    if isinstance(mention, Position):
        return mention.place - 1 if mention.place > 0 else -1 if mention.place else -2
    if is_bare_number(mention) and mention.values[0] % 1 == 0 and not message.unexplained([mention]):
        return int(mention.values[0]) - 1 if mention.values[0] > 0 else -2
    return None


def find_near(name: str, offers: Offers, message: Utterance) -> Iterator[Chosen]:
    """Choices of the slot being asked that were mistyped or cut short."""
    words = list(WORD.finditer(message.text))
    if len(words) > MOST_WORDS:
        return
    likeliest, negation = _likeliest(offers, message), message.lexicon.acts.negation
    spellings = _spellings(likeliest, message)
    # "We have hot water" does not choose "No hot water".
    denied = {each.value for each in likeliest if negation.search(fold(each.label or each.value))}
    for first, word in enumerate(words):
        if message.is_plain(word[0]):
            continue
        ends = [*_inner_ends(*word.span()), *(w.end() for w in words[first : first + 2])]
        for span in (Span(word.start(), end) for end in ends):
            if not message.after(span, message.lexicon.sentences.word_after):
                continue
            typed = _letters(message.text[span.start : span.end])
            for value, is_sure in _resembling(typed, spellings):
                is_sure = is_sure and value not in denied
                if is_sure or not message.unexplained([span], message.clause_of(span)):
                    chosen = Chosen(span.start, span.end, kind="enum", slot=name, value=value)
                    yield chosen if is_sure else replace(chosen, doubt="unsure")


def find_in_part(name: str, slot: Slot, named: Sequence[Mention], source: ReaderInput) -> Iterator[Chosen]:
    """A later word that is the first of one other choice: "my annual leave is used up, so unpaid"."""
    message, chosen = source.message, [each for each in named if isinstance(each, Chosen) and each.slot == name]
    for word in islice(WORD.finditer(message.without(named), chosen[-1].end), MOST_NEARBY):
        span = _without_ending(Span(*word.span()), message)
        said = message.text_of(span)
        holding = [] if message.is_plain(said) else slot.offers(source.context).holding(said)
        opened = [each.value for each in holding if fold(each.label or each.value).startswith(f"{said} ")]
        if len(opened) == 1 and all(each.value != opened[0] for each in chosen):
            yield Chosen(span.start, span.end, kind="enum", slot=name, value=opened[0], doubt="unsure")


def _inner_ends(start: int, end: int) -> range:
    """Where a name may end inside a word, before a particle."""
    return range(start + 2, min(end, start + 12))


def _without_ending(word: Span, message: Utterance) -> Span:
    starts = (Span(word.start, end) for end in _inner_ends(word.start, word.end))
    return next((each for each in starts if message.after(each, message.lexicon.sentences.word_after)), word)


def _likeliest(offers: Offers, message: Utterance) -> list[Offer]:
    if len(offers.all) <= LONG_LIST:
        return offers.all
    (names, owners), words = offers.names, message.unexplained([])[:3]
    alike = process.extract("".join(words), names, scorer=fuzz.ratio, limit=LONG_LIST // 2, score_cutoff=50)
    found = [offers.all[owners[place]] for _, _, place in alike]
    found += (each for word in words for each in offers.holding(word)[: LONG_LIST // 2])
    return list({each.value: each for each in found}.values())


def _spellings(choices: Sequence[Offer], message: Utterance) -> dict[str, set[str]]:
    """Each name of a choice, and each telling word of a name ("ENT" for "ENT specialist"), with the values it names."""
    spellings: dict[str, set[str]] = {}
    are_numbered = len(choices) > 1 and all(map(_numbers_in, choices))
    for choice in choices:
        for name in names_of(choice):
            is_a_code = choice.label and name == choice.value != choice.label  # nobody is shown the words of "no_time"
            for part in (name, *([] if is_a_code else WORD.findall(fold(name)))):
                if not message.is_plain(part) and not any(map(str.isdigit, part)):
                    spellings.setdefault(_letters(part), set()).add(choice.value)
    # The "bedrooms" that every choice has leaves it to the number.
    return {each: values for each, values in spellings.items() if not (are_numbered and len(values) == len(choices))}


def _resembling(typed: str, spellings: dict[str, set[str]]) -> list[tuple[str, bool]]:
    allowed = 2 if len(typed) >= TWO_TYPOS else 1 if len(typed) >= SHORTEST_TYPO else 0
    near = process.extract(typed, list(spellings), scorer=OSA.distance, score_cutoff=allowed)
    best = [spelling for spelling, distance, _ in near if distance == near[0][1]]
    if any(map(str.isdigit, typed)) and typed not in spellings:  # a 7a or an 8 is no slip for a 7
        return [(value, False) for value in sorted({value for spelling in best for value in spellings[spelling]})]
    is_sure = bool(near) and (len(best[0]) >= SURE_TYPO or (near[0][1] == 0 and len(typed) > 2))
    if not best and len(typed) >= SHORTEST_TYPO:
        # Where words are joined, the last of them may be said alone.
        best = [each for each in spellings if each.startswith(typed) or (each.endswith(typed) and not typed.isascii())]
    return [(value, is_sure) for value in sorted({value for spelling in best for value in spellings[spelling]})]


def _letters(text: str) -> str:
    """Hangul is taken apart, so that one wrong key is one edit."""
    return unicodedata.normalize("NFD", squeeze(text))
