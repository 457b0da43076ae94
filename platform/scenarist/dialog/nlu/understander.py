"""Reads one message with rules alone. `Understander.read` is the way in, and lists the steps in order."""

import re
from collections.abc import Mapping
from copy import copy
from datetime import datetime
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.conditions import comparisons
from scenarist.dialog.format.nodes import Node
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS, PERSON, Scenario
from scenarist.dialog.format.sent_files import files_in
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import MAX_SHOWN, Refusal
from scenarist.dialog.i18n import Language
from scenarist.dialog.nlu.acts.availability import read_availability
from scenarist.dialog.nlu.acts.commands import StopExample, read_command
from scenarist.dialog.nlu.acts.content import is_settled, read_content
from scenarist.dialog.nlu.acts.manner import read_manner
from scenarist.dialog.nlu.acts.picks import read_pick
from scenarist.dialog.nlu.copies import read_copy
from scenarist.dialog.nlu.corrections.extras import read_extra
from scenarist.dialog.nlu.corrections.parts import read_new_part
from scenarist.dialog.nlu.corrections.retyped import read_retyped
from scenarist.dialog.nlu.corrections.values import read_new_value
from scenarist.dialog.nlu.corrections.withdrawals import read_withdrawal
from scenarist.dialog.nlu.files import read_file_list
from scenarist.dialog.nlu.grammar.mentions import ReaderInput, Reading
from scenarist.dialog.nlu.intent_reader import IntentReader
from scenarist.dialog.nlu.interpretations import Interpretation, best_of
from scenarist.dialog.nlu.lists.named import read_named
from scenarist.dialog.nlu.lists.reader import read_lists
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.periods.pairs import periods_of
from scenarist.dialog.nlu.prices import read_prices
from scenarist.dialog.nlu.slot_index import SlotIndex
from scenarist.dialog.nlu.typos import read_mistyped_day
from scenarist.dialog.nlu.understanding import Situation, Understanding
from scenarist.dialog.nlu.utterance import Utterance, fold, letters_of
from scenarist.dialog.slot_types.contacts import Phone

LONGEST_READ = 600
"""In characters. Searching a longer message would be slow, and would find values that are not answers."""
LAST_SENTENCE = re.compile(r"(?:[.!?] |\n)([^.!?\n]{2,200}[.!?]*)$")


class Understander:
    """Built once for a revision. Reading changes nothing in it, so threads can share it."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        collected = {name for node in scenario.nodes.values() for name in node.collect_slots}
        topic = f"{scenario.name} {scenario.slug}".replace("_", " ")
        slots = {name: slot for name, slot in scenario.slots.items() if name in collected}
        self._index = SlotIndex(slots, topic, periods_of(scenario))
        self._stop_examples = [
            StopExample(name, fold(text), letters_of(text))
            for name in BUILT_IN_INTENTS
            if name in scenario.intents
            for text in scenario.intents[name].examples
        ]
        self.intents = IntentReader(scenario)
        phones = self._index.by_type.get("phone", [])
        self._regions = {Phone(scenario.slots[name]).region(scenario.language) for name in phones}

    def read(self, text: str, situation: Situation) -> Understanding:
        message = Utterance(text, self._scenario.language)
        if len(message.text) > LONGEST_READ:
            return self._read_long(message, situation)
        lists = {name: value for name, value in situation.slots.items() if name in self._index.lists}
        if lists:  # the other readers know single values
            situation = replace(situation, slots={**situation.slots, **dict.fromkeys(lists, "")})
        parse = self._parse(message, situation)

        def read_rest(rest: str) -> Understanding:
            return self._read_parsed(self._parse(Utterance(rest, self._scenario.language), situation), lists)

        return read_prices(parse, read_rest) or self._read_parsed(parse, lists)

    def _read_parsed(self, parse: Parse, lists: dict[str, Any]) -> Understanding:
        if self._index.lists:
            return self._read_with_lists(parse, lists)
        return read_availability(parse) or read_pick(parse) or self._with_live_names(self._interpret(parse), parse)

    def read_named(self, text: str, situation: Situation) -> list[Any]:
        """The asked slot's choices that a message named before they were loaded: its readings, or a list's items."""
        return read_named(self._parse(Utterance(text, self._scenario.language), situation))

    def _with_live_names(self, heard: Understanding, parse: Parse) -> Understanding:
        """A live list has no synonyms, so a correction may name its choice in part: "Dr Reed instead"."""
        if heard.slots or heard.options or heard.intent or heard.cleared or not parse.is_correcting:
            return heard
        for name in parse.situation.slots:
            if (slot := parse.slots.get(name)) and slot.values_from and slot.value_type == "enum":
                named = read_named(self._parse(parse.message, replace(parse.situation, asking=name)))
                if len(named) == 1 and (parse.says_change or not parse.message.questions):
                    return Understanding(dialog_act="correct", slots={name: named[0]})
        return heard

    def parse(self, text: str, situation: Situation) -> Parse:
        """The values and the slots' names in it, with no intent."""
        message = Utterance(text[:LONGEST_READ], self._scenario.language)
        return self.without_intents._parse(message, situation)

    @cached_property
    def without_intents(self) -> "Understander":
        other = copy(self)
        other.intents = IntentReader(self._scenario.model_copy(update={"intents": {}}))
        return other

    def _read_with_lists(self, parse: Parse, stored: dict[str, Any]) -> Understanding:
        """The other readers may only add one value to the list that is being asked."""
        message, situation = parse.message, parse.situation
        files = files_in(stored.get(asked := situation.asking or ""))
        if files and (about_files := read_file_list(message.text, asked, files)):
            return about_files

        def read_rest(text: str) -> Understanding:
            return self._interpret(self._parse(Utterance(text, self._scenario.language), situation))

        if narrowed := read_availability(parse):
            return narrowed
        picked = read_pick(parse)
        if picked and situation.options:
            return picked
        listed = None if message.doing("person") else read_lists(parse, stored, read_rest)
        if listed and (listed.slots or listed.options or not listed.refused):
            return listed
        heard, words = picked or self._interpret(parse), parse.lexicon.lists
        # "I need a break" orders nothing that is not on the menu.
        if listed and not heard.intent and heard.dialog_act in (None, "inform", "correct", "question"):
            return listed
        # The list's own reader has already judged a message that names one of its choices.
        is_named = not picked and any(getattr(each, "slot", None) == parse.asking for each in parse.mentions)
        is_no_order = is_named or message.questions or message.says(words.remove) or message.says(words.negation)
        # "Two" is how many, where "2" may be a place in the list.
        is_count = any(each.kind == "number" and not message.text_of(each)[0].isdigit() for each in parse.values)
        for name in self._index.lists:
            slot = self._index.slots[name]
            is_unordered = is_no_order or (is_count and not picked and slot.type.has_quantities)
            if name != situation.asking or (slot.value_type == "enum" and is_unordered):
                heard.slots.pop(name, None)
                heard.refused.pop(name, None)
            if name != situation.asking or "" in heard.options.get(name, ()):
                heard.options.pop(name, None)
        is_empty = not (heard.slots or heard.refused or heard.options or heard.intent)
        return read_manner(parse) if is_empty and heard.dialog_act == "inform" else heard

    def _interpret(self, parse: Parse) -> Understanding:
        content = read_content(parse)
        if content and is_settled(content, parse):
            return content.heard
        candidates = [read_copy(parse), read_command(parse, self._stop_examples), content]
        candidates.append(read_extra(parse, partial(self._read_answer, parse.situation)))
        candidates += self._corrections(parse) if parse.situation.slots else []
        heard = (
            best_of(candidates, parse)
            or read_mistyped_day(parse, partial(self._read_answer, parse.situation))
            or read_manner(parse)
        )
        if heard.intent == PERSON:
            heard.intent = self._person_intent
        elif heard.intent and parse.intent and heard.intent == parse.intent.name:
            heard.matcher = parse.intent.by
        return heard

    def _parse(self, message: Utterance, situation: Situation) -> Parse:
        index, node = self._index, self._scenario.nodes.get(situation.node) or Node()
        source = ReaderInput(
            message,
            self._scenario.language,
            situation.now,
            situation.context,
            index.by_type,
            self._regions,
            index.counts_people,
            first_shown=situation.page * MAX_SHOWN,
            periods=index.periods,
            asks_for_hours=situation.asking in index.periods.get("time", ()),
        )
        parse: Parse = Parse(index, source, situation, node, lambda: self.intents.read(parse))
        return parse

    def _read_answer(self, situation: Situation, text: str) -> Understanding | None:
        found = read_content(self._parse(Utterance(text, self._scenario.language), situation))
        return found and found.heard

    def _corrections(self, parse: Parse) -> list[Interpretation | None]:
        language, situation = self._scenario.language, parse.situation

        def read_shown(slot: Slot, text: str) -> Reading | None:
            return read_value(slot, text, language, situation.now, situation.context)

        return [
            read_new_part(parse, read_shown),
            read_retyped(parse),
            read_withdrawal(parse),
            read_new_value(parse, partial(self._read_answer, situation)),
        ]

    @cached_property
    def _person_intent(self) -> str:
        """An author who wrote an intent of their own for this, and no rule for the built-in one, gets theirs."""
        scenario = self._scenario
        rules = (*scenario.global_transitions, *(rule for node in scenario.nodes.values() for rule in node.next_nodes))
        if any(PERSON in str(each.value) for rule in rules for each in comparisons(rule.condition)):
            return PERSON
        for name, intent in scenario.intents.items():
            said = [Utterance(text, scenario.language) for text in intent.examples[:10]]
            if name not in BUILT_IN_INTENTS and 2 * sum(bool(each.doing("person")) for each in said) > len(said):
                return name
        return PERSON

    def _read_long(self, message: Utterance, situation: Situation) -> Understanding:
        """Unless it is a slot's prose, only its last sentence is read, and a value there is confirmed first."""
        asking = situation.asking or ""
        is_text = asking in self._index.by_type.get("text", [])
        if is_text and self._index.shape_of(asking) is None:
            return Understanding(dialog_act="inform", slots={asking: message.shown})
        last = LAST_SENTENCE.search(message.shown[-LONGEST_READ:])
        heard = self.read(last[1], situation) if last else Understanding()
        if heard.intent in BUILT_IN_INTENTS:
            return heard
        if asking in heard.slots and not self._index.slots[asking].type.is_consent:
            return Understanding(dialog_act="inform", options={asking: [heard.slots[asking]]}, sure=False)
        if is_text and self._index.shape_of(asking) == "unknown":
            return Understanding(dialog_act="inform", options={asking: [message.shown]}, sure=False)
        if intent := self.intents.of_text(message.shown):
            return Understanding(intent=intent.name, sure=False, matcher=intent.by)
        return Understanding(intent=heard.intent, sure=False, matcher=heard.matcher)


def read_value(
    slot: Slot, text: str, language: Language, now: datetime, context: Mapping[str, Any]
) -> SlotValue | Refusal | list[SlotValue] | None:
    """As if the slot had just been asked: its value, why it is refused, the readings to offer, or None."""
    slot = slot.model_copy(update={"many": False}) if slot.many else slot
    nodes = {"ask": Node(collect_slots=["x"])}
    scenario = Scenario(slug="one_slot", language=language, entry_node="ask", slots={"x": slot}, nodes=nodes)
    heard = Understander(scenario).read(text, Situation(node="ask", asking="x", slots={}, context=context, now=now))
    if "x" in heard.slots:
        return slot.type.validate_one(heard.slots["x"], language, now.date(), context)
    return heard.refused.get("x") or heard.options.get("x")
