"""Corrections that the active scenario's own reading misses: of a scenario that waits, or by a value's kind alone."""

import re
from collections.abc import Mapping, Set
from datetime import datetime

from msgspec.structs import replace

from scenarist.dialog.nlu.corrections.parts import MOST_SLOTS
from scenarist.dialog.nlu.filling.candidates import numbers_a_thing
from scenarist.dialog.nlu.filling.phrases import read_text
from scenarist.dialog.nlu.grammar.mentions import Mention
from scenarist.dialog.nlu.grammar.numbers import is_bare_number
from scenarist.dialog.nlu.initial_values import (
    HANDLE,
    TOKEN,
    holds_a_person,
    left_over_address,
    left_over_names,
    left_over_values,
)
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.terms import read_terms, words_for
from scenarist.dialog.nlu.understander import LONGEST_READ
from scenarist.dialog.nlu.understanding import Situation, Understanding
from scenarist.dialog.nlu.utterance import WORD, Span, Utterance, fold
from scenarist.dialog.runtime.compiled import Catalog, CompiledScenario
from scenarist.dialog.runtime.situation import situation
from scenarist.dialog.runtime.state import State


def correction_of_waiting(
    catalog: Catalog, state: State, text: str, heard: Understanding, now: datetime
) -> Understanding | None:
    """`heard` is what the active scenario made of the message. Its own corrections and plain answers come first."""
    if len(state.frames) < 2 or heard.intent:
        return None
    active = state.frames[-1]
    is_own_change = heard.dialog_act == "correct" and bool(heard.slots or heard.cleared)
    for frame in (each for each in reversed(state.frames[:-1]) if each.slots and each.scenario != active.scenario):
        compiled = catalog.scenarios[frame.scenario]
        # A bare "no, 4" is about the last thing that was said, which was not said to this scenario.
        where = replace(situation(compiled, frame, state, now), asking=None, options={}, last_filled=None)
        parse = compiled.understander.parse(text, where)
        if not (parse.says_change or parse.message.complaints):
            continue
        other = compiled.understander.without_intents.read(text, where)
        slots = {name: value for name, value in other.slots.items() if frame.answers.get(name, value) != value}
        if not (other.slots or other.cleared) and parse.asks_to_change:
            slots = _only_fitting(compiled, parse, where)
        refused = {name: why for name, why in other.refused.items() if name in frame.answers}
        if not (changed := {*slots, *other.cleared, *refused}):
            continue
        is_named = any(label.slot in changed for label in parse.labels)
        own = catalog.scenarios[active.scenario]
        if is_own_change and (not is_named or own.understander.parse(text, situation(own, active, state, now)).labels):
            return None
        if is_named or parse.asks_to_change or active.asking not in heard.slots:
            return Understanding(None, "correct", slots, refused, cleared=other.cleared, corrects=frame.scenario)
    return None


def correction_by_kind(
    compiled: CompiledScenario, where: Situation, text: str, heard: Understanding, request_words: Set[str] = frozenset()
) -> Understanding | None:
    """Such as "no, I meant @bill". `request_words` are those that ask for the scenario.

    A number could be anything, so it is taken only at a confirmation, which is then asked again.
    """
    asked = compiled.scenario.slots.get(where.asking or "")
    is_confirming = asked is not None and asked.type.is_consent
    read = {name: value for name, value in heard.slots.items() if not (is_confirming and name == where.asking)}
    if not where.slots or heard.intent or (read and not (is_confirming and heard.dialog_act == "correct")):
        return None
    if heard.refused or heard.cleared or heard.early or heard.slots.get(str(where.asking)) == "yes":
        return None
    message = Utterance(text[:LONGEST_READ], compiled.scenario.language)
    acts = message.lexicon.acts
    if not any(map(message.says, (acts.change, acts.amend, acts.hesitation))):
        return None  # which spares most messages a second parse
    parse = compiled.understander.parse(text, replace(where, asking=None, slots={}))
    if not (read or (asked and asked.type.is_free_text)) and (renamed := _only_a_name(compiled, parse, where)):
        return Understanding(None, "correct", renamed)
    if parse.message.questions or not (parse.is_amending or parse.asks_to_change):
        return None
    names = {} if read else left_over_names(parse, Understanding(), request_words, compiled.language)
    slots = (
        _only_fitting(compiled, parse, where) if is_confirming and _has_a_value_left(parse, read, request_words) else {}
    )
    placed = {word for value in read.values() for word in (str(value), *WORD.findall(str(value)))}
    slots = {name: value for name, value in slots.items() if str(value) not in placed}  # one number, one slot
    slots |= {name: value for name, value in names.items() if where.slots.get(name, value) != value}
    if not slots.keys() - read.keys() or any([slots.get(name)] != each for name, each in heard.options.items()):
        return None
    return Understanding(None, "correct", slots | read)


def _has_a_value_left(parse: Parse, read: Mapping[str, object], request_words: Set[str]) -> bool:
    """In "8 instead of 7", the number that became 20:00 is no count as well. Nor is one in a remark a change."""
    message, language = parse.message, parse.source.language
    known = parse.stems(parse.index.topic).union(*map(parse.stems_of, list(parse.slots)[:MOST_SLOTS]))

    def is_meant(value: Mention) -> bool:
        if is_bare_number(value) and numbers_a_thing(value, parse):
            return False
        clause = message.clause_of(value)
        words = message.unexplained(parse.spans, clause)
        foreign = [
            each
            for each in words
            if parse.stems(each) - known and read_terms(each, language).weights.keys() - request_words
        ]
        return not (message.is_negated(value) or clause.is_aside or len(foreign) > 1)

    said = list(filter(is_meant, parse.values))
    return len(said) > sum(not parse.slots[name].type.is_free_text for name in read)


def _only_a_name(compiled: CompiledScenario, parse: Parse, where: Situation) -> dict[str, object]:
    """In "sorry, @bill" and "ah wait, not Paul, Peter", a name and nothing else, where one answer is of its kind."""
    message, acts = parse.message, parse.lexicon.acts
    if parse.places or "?" in message.text or not (parse.says_change or message.says(acts.hesitation)):
        return {}
    is_handle = "@" in message.text
    stored = {name: value for name in parse.index.texts if isinstance(value := where.slots.get(name), str)}
    names = [n for n, old in stored.items() if (old[:1] == "@" if is_handle else holds_a_person(n, parse))]
    if len(names) != 1:
        return {}
    olds = list(re.finditer(rf"(?<!\w){re.escape(fold(stored[names[0]]))}(?!\w)", message.text))
    marks = [*acts.change.finditer(message.text), *acts.hesitation.finditer(message.text), *olds]
    rest = message.without([Span(*each.span()) for each in marks], shown=True)
    words = [each for each in TOKEN.findall(rest) if each[0] == "@" or read_terms(each, compiled.language).weighty]
    if len(words) != 1 or len(message.unexplained(Span(*each.span()) for each in marks)) > 2:
        return {}  # "oh and my friend Tom says hi"
    if message.is_negated(Span(at := rest.index(words[0]), at + len(words[0]))):
        return {}
    name_in = words_for(message.shown, compiled.language).name_in
    new = words[0] if is_handle else read_text(names[0], words[0], parse, is_announced=True)
    is_name = isinstance(new, str) and (HANDLE.fullmatch(new) if is_handle else olds or name_in(new, ""))
    return {names[0]: new} if is_name else {}


def _only_fitting(compiled: CompiledScenario, parse: Parse, where: Situation) -> dict[str, object]:
    """In "make it 3", a value that just one of the scenario's answers could be."""
    said, reader = read_terms(parse.message.shown, compiled.language), compiled.understander.without_intents
    asked = " ".join(f"{slot.label} {slot.question}" for slot in parse.slots.values())
    words = (said.weights.keys() - said.weighty) | read_terms(asked, compiled.language).weights.keys()

    def read_as(name: str, text: str) -> object:
        return reader.read(text, replace(where, asking=name, slots={})).slots.get(name)

    found = left_over_address(parse, {}, read_as) or left_over_values(parse, {}, words, read_as)
    return {name: value for name, value in found.items() if where.slots.get(name, value) != value}
