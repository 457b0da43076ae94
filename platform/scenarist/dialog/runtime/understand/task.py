"""A message that speaks of a task in the words with which people ask an assistant for it."""

from dataclasses import dataclass

from msgspec.structs import replace

from scenarist.dialog.format.scenario import CANCEL
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.terms import parts_of, read_terms, words_for
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD
from scenarist.dialog.runtime.compiled import CompiledScenario
from scenarist.dialog.runtime.situation import task_of
from scenarist.dialog.runtime.understand.corrections import correction_by_kind
from scenarist.dialog.runtime.understand.start import StartReader


def says_something(heard: Understanding) -> bool:
    has_values = heard.slots or heard.cleared or heard.refused
    return bool(has_values or heard.intent or heard.asks_price or heard.dialog_act in ("restart", "skip"))


@dataclass
class TaskReader:
    start: StartReader
    compiled: CompiledScenario
    parse: Parse

    def read(self, text: str, heard: Understanding, asks_for_it: bool) -> Understanding | None:
        """`heard` is the scenario's own reading. None leaves that as it is."""
        own = self.start.words_of(task_of(self.start.state)[0].scenario)
        if correction := correction_by_kind(self.compiled, self.parse.situation, text, heard, own):
            return correction
        if not says_something(heard) and (found := self._agreeing(text, own) or self._calling_off(text)):
            return found
        if self._is_confirming_in_vain(heard) and (changed := self._changed(text)):
            return Understanding(None, "correct", changed)
        if asks_for_it and self._is_only_the_request(text, heard, own):
            heard = replace(heard, intent=None)
        if not asks_for_it or heard.intent:
            return None
        again = self.start.read(self.compiled.slug, text).slots
        if new := {name: value for name, value in again.items() if name not in self.parse.situation.slots}:
            return replace(heard, dialog_act="inform", slots=new | heard.slots, options={})
        return heard if says_something(heard) or heard.options else Understanding(dialog_act="repeat")

    def _is_only_the_request(self, text: str, heard: Understanding, own: set[str]) -> bool:
        """During a transfer, "transfer" does not ask the side question about transfers abroad."""
        intent = self.compiled.scenario.intents.get(heard.intent or "")
        is_own = read_terms(text, self.compiled.language).weights.keys() <= own
        return bool(intent and intent.answer) and is_own and not self.parse.message.questions

    def _is_confirming_in_vain(self, heard: Understanding) -> bool:
        is_confirming = self.parse.asks_yes_or_no and not self.parse.asks_for_a_fact
        return is_confirming and not (says_something(heard) or heard.options or self.parse.message.questions)

    def _changed(self, text: str) -> dict[str, object]:
        """The request said again with another value: "hang on, I wanted to send 51"."""
        stored = self.parse.situation.slots
        again = self.start.read(self.compiled.slug, text, afresh=True).slots
        return {name: value for name, value in again.items() if stored.get(name, value) != value}

    def _agreeing(self, text: str, own: set[str]) -> Understanding | None:
        """A yes, and then only the task's own words: "yes, remove it"."""
        message, acts = self.parse.message, self.parse.lexicon.acts
        first = WORD.search(message.text)
        if not (first and self.parse.asks_yes_or_no) or self.parse.asks_for_a_fact or self.parse.places:
            return None
        if message.questions or message.says(acts.negation) or acts.verdict(first[0], "") != "yes":
            return None
        said = read_terms(message.text[first.end() :], self.compiled.language).weights.keys()
        words = words_for(text, self.compiled.language)
        is_own = said - (words.actions - words.undoing - words.changing) <= own
        return Understanding(None, "affirm", {str(self.parse.asking): "yes"}) if is_own and said & own else None

    def _calling_off(self, text: str) -> Understanding | None:
        """Such as "cancel the transfer" and "I don't want to send money after all", also of a paused task."""
        terms, undoing = read_terms(text, self.compiled.language), words_for(text, self.compiled.language).undoing
        said = terms.weighty - undoing
        last = read_terms(parts_of(text, self.compiled.language)[-1], self.compiled.language)
        if self.parse.says_change and last.declines and not (last.weighty or self.parse.places or self.parse.labels):
            return Understanding(CANCEL) if said <= words_for(text, self.compiled.language).changing else None
        said = said or (terms.weights.keys() & self.start.words_of(self.compiled.slug) if terms.declines else said)
        if "?" in text or not said or not (terms.declines or undoing & terms.weights.keys()):
            return None
        tasks = [each.scenario for each in reversed(self.start.state.frames) if not (each.called or each.request)]
        for slug in tasks:
            if said <= (own := self.start.words_of(slug)) and (terms.declines or undoing.isdisjoint(own)):
                return Understanding(CANCEL, scenarios=[] if slug == tasks[0] else [slug])
        return None
