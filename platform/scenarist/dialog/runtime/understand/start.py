"""The values that a request brings for the scenario that it starts, and the request without them."""

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from scenarist.dialog.nlu.initial_values import (
    holds_a_person,
    left_over_address,
    left_over_names,
    left_over_values,
    without_values,
)
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.targets import SCENARIO, name_of
from scenarist.dialog.nlu.terms import read_terms, words_for
from scenarist.dialog.nlu.understanding import DialogAct, Understanding
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.situation import situation
from scenarist.dialog.runtime.state import Frame, State

if TYPE_CHECKING:
    from scenarist.dialog.nlu.intents import Match

CANDIDATES = 4
"""The nearest scenarios, in which an unsure message's values are looked for."""
PLAIN, VERY_PLAIN = 0.85, 0.92
BY_ITS_VALUES = 0.7
DOUBTED = 0.4
"""Enough for an offer, and too little for a start."""


@dataclass
class StartReader:
    catalog: Catalog
    state: State
    now: datetime

    def read(self, slug: str, text: str, match: "Match | None" = None, afresh: bool = False) -> Understanding:
        """The words that start a scenario may bring values for it, but do not also cancel it or ask about it."""
        compiled = self.catalog.scenarios[slug]
        if text.casefold() in (compiled.scenario.title.casefold(), self.catalog.labels.get(slug, "").casefold()):
            return Understanding(dialog_act="inform", scenarios=[slug])
        heard, parse = self.values(slug, text, afresh)
        intent = compiled.understander.intents.of_text(text)
        if intent and intent.is_side_question and not (match and self._is_the_point(intent.name, slug, text, match)):
            intent = None
        act: DialogAct = "correct" if heard.slots.keys() & parse.situation.slots.keys() else "inform"
        options = {name: readings for name, readings in heard.options.items() if name not in heard.slots}
        heard = replace(heard, dialog_act=act, options=options, cleared=[], more=None, sure=True)
        return replace(heard, intent=intent.name if intent else None, scenarios=[slug])

    def _is_the_point(self, question: str, slug: str, text: str, match: "Match") -> bool:
        """Whether the scenario's side question has a word that the request lacks, or is the plainer of the two."""
        intents = self.catalog.scenarios[slug].understander.intents
        beyond = read_terms(text, self.catalog.root.language).weighty - self.words_of(slug)
        has_its_word = not beyond.isdisjoint(intents.matcher.terms_of(question))
        return has_its_word or (match.score < PLAIN and intents.match(text).score >= VERY_PLAIN)

    def match(self, text: str, is_asked: bool) -> "Match":
        found = self._match(text, is_asked)
        is_for_a_scenario = found.names and found.names[0].startswith(SCENARIO)
        if is_for_a_scenario and found.score > DOUBTED and self._wants_another_thing(text, found):
            return found._replace(sure=False, score=DOUBTED)
        return found

    def _wants_another_thing(self, text: str, match: "Match") -> bool:
        """Whether no example explains its verb: "close my account" is near "verify my account" by the noun alone."""
        language, own = self.catalog.root.language, self.words_of(name_of(match.names[0]))
        terms, words = read_terms(text, language), words_for(text, language)
        if terms.verb not in terms.weighty - own or not own.isdisjoint(words.implied.get(terms.verb, ())):
            return False
        if akin := [group for group in words.akin if terms.verb in group]:
            return all(map(own.isdisjoint, akin))
        return terms.verb not in words.actions and match.score < PLAIN

    def _match(self, text: str, is_asked: bool) -> "Match":
        """Names and amounts make a request unlike its examples, so an unsure one is tried again without them."""
        matcher = self.catalog.matcher
        whole = matcher.match(text, is_asked)
        if whole.score >= PLAIN or not self.catalog.labels or (whole.sure and SCENARIO not in whole.names[0]):
            return whole
        if is_asked and not whole.names:
            return whole
        better, explained = [], {}
        for target in (each for each in matcher.nearest(text, CANDIDATES) if each.startswith(SCENARIO)):
            heard, parse = self.values(name_of(target), text)
            if not heard.slots:
                continue
            bare = without_values(parse, heard.slots, self.catalog.root.language)
            has_words = read_terms(text, parse.source.language).asks or parse.message.unexplained(parse.spans)
            if has_words and (again := matcher.match(bare)).name == target and again.score > whole.score:
                better.append(again._replace(score=min(again.score, VERY_PLAIN)))
            elif not is_asked and self._is_all_for(name_of(target), heard, parse):
                explained[target] = len(heard.slots)
        explaining = [each for each, count in explained.items() if count == max(explained.values())]
        if len(explaining) > 1:
            explaining = [each for each in explaining if each in whole.names[:1]]
        if explaining and not better and not whole.sure:
            return whole._replace(names=explaining, sure=True, score=BY_ITS_VALUES)
        if len(better) > 1:
            better = [each for each in better if each.names[0] == next(iter(whole.names), None)]
        return better[0] if better else whole

    def _is_all_for(self, slug: str, heard: Understanding, parse: Parse) -> bool:
        """Whether the message has only the scenario's values and its own words: "give Anna 10 euros"."""
        language, own = parse.source.language, self.words_of(slug)
        said = read_terms(parse.message.shown, language)
        rest = read_terms(without_values(parse, heard.slots, language, stands_in=False), language)
        kinds = {parse.slots[name].value_type for name in heard.slots}
        is_particular = "enum" in kinds or (len(kinds) > 1 and not kinds <= {"date", "time", "integer"})
        is_request = said.asks or not said.tells or len(heard.slots) > 1
        implied = words_for(parse.message.shown, language).implied
        is_own = all(not own.isdisjoint([term, *implied.get(term, ())]) for term in rest.weighty)
        is_own = is_own or ("money" in kinds and not own.isdisjoint(rest.weighty))  # "send her $50 as a present"
        return bool(is_particular or rest.weighty) and is_request and is_own and not said.declines

    def values(self, slug: str, text: str, afresh: bool = False) -> tuple[Understanding, Parse]:
        """With `afresh`, as if the scenario had no answers yet."""
        compiled = self.catalog.scenarios[slug]
        paused = next((each for each in reversed(self.state.frames) if each.scenario == slug and not afresh), None)
        frame = replace(paused, asking=None, options={}) if paused else Frame(slug, compiled.scenario.entry_node)
        where, understander = situation(compiled, frame, self.state, self.now), compiled.understander.without_intents
        heard, parse, usual = understander.read(text, where), understander.parse(text, where), self.words_of(slug)

        def read_as(name: str, said: str) -> Any:
            return understander.read(said, replace(where, asking=name)).slots.get(name)

        taken = {**where.slots, **heard.slots, **heard.refused, **heard.early}
        more = left_over_values(parse, taken, usual, read_as) | left_over_names(parse, heard, usual, compiled.language)
        slots = heard.slots | more | left_over_address(parse, taken, read_as)
        is_a_place = words_for(text, compiled.language).is_a_place
        places = {name for name, value in slots.items() if holds_a_person(name, parse) and is_a_place(str(value))}
        return replace(heard, slots={name: value for name, value in slots.items() if name not in places}), parse

    def words_of(self, slug: str) -> set[str]:
        """The terms in which people ask for the scenario."""
        return self.catalog.matcher.terms_of(SCENARIO + slug)
