"""The values in a message that starts a scenario. In "send Mara 30", nothing announces them but the request."""

import re
from collections.abc import Callable, Mapping, Set
from dataclasses import replace

from scenarist.dialog.i18n import Language
from scenarist.dialog.nlu.filling.phrases import read_text
from scenarist.dialog.nlu.grammar.choices import Chosen
from scenarist.dialog.nlu.grammar.mentions import Mention
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import has_any
from scenarist.dialog.nlu.terms import read_terms, words_for
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD, Clause, Span, fold, overlap

TOKEN = re.compile(r"[^\s,;!?\"“”()]*[^\s,;!?\"“”().:]")
HANDLE = re.compile(r"@\w[\w.]*")
CODE = re.compile(r"(?=.*\d)[A-Za-z][A-Za-z\d-]+")
MAX_LEFT, MAX_VALUES = 3, 6
NUMERIC = ("integer", "number", "money")
PLAIN_KINDS = {*NUMERIC, "date", "time"}


def left_over_names(parse: Parse, heard: Understanding, request_words: Set[str], language: Language) -> dict[str, str]:
    """`request_words` are the terms in which people ask for the scenario. Each name needs a slot that only it fits."""
    empty = [
        name
        for name, slot in parse.slots.items()
        if slot.type.is_free_text and not slot.many and not slot.sensitive
        if name not in (*heard.slots, *parse.situation.slots) and (slot.pattern or parse.index.shape_of(name))
        if parse.index.shape_of(name) != "address"
    ]
    if not empty:
        return {}
    left = _left_over(parse, heard, request_words, language)
    found: dict[str, str] = {}
    for text in left if len(left) <= MAX_LEFT else ():
        fitting = {name: value for name in empty if (value := _read(name, text, parse))}
        best = max((_fit(name, text, parse) for name in fitting), default=0)
        if len(names := [name for name in fitting if _fit(name, text, parse) == best]) == 1:
            found[names[0]] = "" if names[0] in found else fitting[names[0]]
    return {name: value for name, value in found.items() if value}


def left_over_values(
    parse: Parse, stored: Mapping[str, object], request_words: Set[str], read_as: Callable[[str, str], object]
) -> dict[str, object]:
    """The numbers, dates and times beside the request's own words that just one empty slot can take.

    `read_as` reads a text as the answer to a slot's question.
    """
    message, found = parse.message, dict[str, object]()
    slots = {name: slot for name, slot in parse.slots.items() if not (slot.many or parse.needs_cue(name))}
    people = [each for name, each in stored.items() if isinstance(each, str) and parse.index.role(name) == "recipient"]
    for place in parse.places if len(parse.places) <= MAX_VALUES else ():
        span = place[0]
        clause = message.clause_of(span)
        asks_for_a_fact = clause.is_question and has_any(clause.words, parse.lexicon.sentences.fact_words)
        if message.is_negated(span) or asks_for_a_fact:
            continue
        kinds = {kind for each in place for kind in (NUMERIC if each.kind == "number" else (each.kind,))}
        fitting = [name for name, slot in slots.items() if slot.value_type in kinds & PLAIN_KINDS]
        if len(fitting) != 1 or fitting[0] in stored:
            continue
        own = {*request_words, *read_terms(slots[fitting[0]].question, parse.source.language).weighty}
        has_a_choice = any(isinstance(each, Chosen) and overlap(each, clause) for each in parse.values)
        has_a_person = any(fold(each) in clause.words for each in people)
        is_for_it = has_a_choice or has_a_person or _is_request(clause, own, parse)
        if is_for_it and not _counts_something_else(span, parse, own):
            value = read_as(fitting[0], message.text_of(span))
            found[fitting[0]] = None if fitting[0] in found else value
    return {name: value for name, value in found.items() if value is not None}


def left_over_address(
    parse: Parse, stored: Mapping[str, object], read_as: Callable[[str, str], object]
) -> dict[str, object]:
    names, text = parse.index.by_type.get("address", []), parse.message.shown
    found = len(names) == 1 and names[0] not in stored and words_for(text, parse.source.language).address.search(text)
    return {names[0]: value} if found and (value := read_as(names[0], found[1])) else {}


def without_values(parse: Parse, values: Mapping[str, object], language: Language, stands_in: bool = True) -> str:
    """The request alone, with an everyday word for each value: "send Mara 30" is "send someone money"."""
    message = parse.message
    stand_ins = words_for(message.shown, language).stand_ins
    kinds = {parse.slots[name].value_type for name in values}
    changes: list[tuple[Span, str]] = []
    for name, value in values.items():
        if (
            isinstance(value, str)
            and parse.slots[name].type.is_free_text
            and (at := message.text.find(fold(value))) >= 0
        ):
            is_person = holds_a_person(name, parse) or value.startswith("@")
            changes.append((Span(at, at + len(value)), stand_ins.get("person_name", "") if is_person else ""))
    for place in parse.places:
        chosen = next((each.slot for each in place if isinstance(each, Chosen) and each.slot in values), None)
        is_money = "money" in kinds and any(each.kind in ("money", "number") for each in place)
        word = parse.slots[chosen].label if chosen else stand_ins.get("money", "") if is_money else ""
        if not any(overlap(place[0], span) for span, _ in changes):
            changes.append((place[0], word))
    text = message.shown
    for span, word in sorted(changes, key=lambda each: -each[0].start):
        text = text[: span.start] + word * stands_in + text[span.end :]
    return " ".join(text.split())


def holds_a_person(name: str, parse: Parse) -> bool:
    slot = parse.slots[name]
    asks_who = words_for(slot.question, parse.source.language).asks_who(slot.question)
    return slot.value_type == "person_name" or (slot.value_type == "text" and asks_who)


def _is_request(clause: Clause, request_words: Set[str], parse: Parse) -> bool:
    return not request_words.isdisjoint(read_terms(clause.words, parse.source.language).weights)


def _counts_something_else(span: Mention, parse: Parse, request_words: Set[str]) -> bool:
    """In "send money to my 2 sons", the word after the number says what it counts."""
    after = WORD.search(parse.message.text, span.end, parse.message.clause_of(span).end)
    if span.kind != "number" or after is None or parse.message.is_plain(after[0]):
        return False
    is_value = any(each.start == after.start() for each in parse.spans)
    return not is_value and not _is_request(
        replace(parse.message.clause_of(span), words=after[0]), request_words, parse
    )


def _left_over(parse: Parse, heard: Understanding, request_words: Set[str], language: Language) -> list[str]:
    """The runs of words that look like a name or a code, and are neither a value nor a part of the request."""
    message, runs = parse.message, list[Span]()
    taken: list[Span] = [*parse.spans]
    for value in (fold(each) for each in heard.slots.values() if isinstance(each, str)):
        taken += [Span(*each.span()) for each in re.finditer(re.escape(value), message.text)]
    name_in = words_for(message.shown, language).name_in
    for token in TOKEN.finditer(message.shown):
        word, span = token[0], Span(*token.span())
        is_code = HANDLE.fullmatch(word) is not None or CODE.fullmatch(word) is not None
        inside = (
            each.start <= span.start and span.end <= each.end if is_code else overlap(each, span) for each in taken
        )
        if any(inside) or (message.is_negated(span) and not _is_its_object(span, request_words, parse)):
            continue
        clause = message.clause_of(span)
        if is_code:
            runs.append(span)
        elif name := name_in(word, message.text[clause.start : span.start]):
            is_request = read_terms(name, language).weights.keys() <= request_words and not word.istitle()
            if is_request or not _is_request(clause, request_words, parse):
                continue
            if runs and runs[-1].end == span.start - 1 and message.shown[runs[-1].start : runs[-1].end].isalpha():
                span.start = runs.pop().start
            runs.append(Span(span.start, token.start() + len(name)))
    return [message.shown[each.start : each.end] for each in runs]


def _is_its_object(span: Span, request_words: Set[str], parse: Parse) -> bool:
    """Elsewhere "remove @kim" takes a value back. Where removing is the request, it gives one."""
    before = parse.message.before(span, parse.lexicon.sentences.negated_before)
    verb = read_terms(before[0] if before else "", parse.source.language).weighty
    clause = read_terms(parse.message.clause_of(span).words, parse.source.language)
    return bool(verb) and verb <= request_words and not clause.declines


def _read(name: str, text: str, parse: Parse) -> str | None:
    slot = parse.slots[name]
    if slot.value_type == "person_name" and re.search(r"[@\d]", text):
        return None
    if slot.pattern is None and HANDLE.fullmatch(text):
        return text
    reading = read_text(name, text, parse, is_announced=True)
    return reading if isinstance(reading, str) else None


def _fit(name: str, text: str, parse: Parse) -> int:
    slot = parse.slots[name]
    if slot.pattern is not None:
        return 3
    if HANDLE.fullmatch(text):
        return 2 if "@" in slot.question + slot.description or parse.index.shape_of(name) == "unknown" else 1
    return {"person_name": 2, "name": 1}.get(str(parse.index.shape_of(name)), 0)
