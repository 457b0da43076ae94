"""Who a message to an assistant is for: the running scenario, a waiting one, another one, or the FAQ."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from scenarist.dialog.format.scenario import CANCEL, END, PERSON
from scenarist.dialog.nlu.intent_reader import MAX_PARTS
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.requests import MAX_ANSWERS, UserRequest, UserRequests, find_requests
from scenarist.dialog.nlu.targets import ENTRY, SCENARIO, name_of
from scenarist.dialog.nlu.terms import parts_of, read_terms, words_for
from scenarist.dialog.nlu.understanding import Situation, Understanding
from scenarist.dialog.runtime.compiled import Catalog, CompiledAssistant
from scenarist.dialog.runtime.situation import situation, task_of
from scenarist.dialog.runtime.state import Frame, State
from scenarist.dialog.runtime.understand.corrections import correction_of_waiting
from scenarist.dialog.runtime.understand.finished import is_too_late
from scenarist.dialog.runtime.understand.runs import RunReader
from scenarist.dialog.runtime.understand.start import StartReader
from scenarist.dialog.runtime.understand.task import TaskReader, says_something
from scenarist.dialog.slot_types import FREE_TEXT_TYPES

if TYPE_CHECKING:
    from scenarist.dialog.nlu.intents import Match

# The chances that a request needs, to win over another reading of the same words.
OVER_A_NAME, OVER_A_VALUE, OVER_SENTENCES = 0.75, 0.85, 0.92
NEVER = 2
TO_GO_BACK = 0.4
UNRIVALLED = 0.5
"""Enough to start a scenario between tasks, if nothing else is near."""
CLEARLY_BETTER = 0.2
"""Than the running scenario's own intent."""
WORTH_ASKING = 0.25
"""From this chance, a task is interrupted to ask which scenario is meant, and a command gives way to an offer."""


@dataclass
class AssistantReader:
    catalog: Catalog
    assistant: CompiledAssistant
    state: State
    now: datetime

    def read(self, text: str) -> Understanding:
        return self._during_a_task(text, self.state.frames[-1]) if self.state.frames else self._between_tasks(text)

    @cached_property
    def _start(self) -> StartReader:
        return StartReader(self.catalog, self.state, self.now)

    def _between_tasks(self, text: str) -> Understanding:
        text = self._without_background(text)
        plain = self.assistant.no_task.understander.read(text, Situation("none", None, {}, {}, self.now))
        requests = self._requests(text, is_asked=False)
        requested = next((name_of(each.name) for each in requests.found if each.is_scenario), None)
        if (requested or not requests.found) and is_too_late(self._start, text, requested):
            return Understanding(dialog_act="correct")
        best = max((each.match.score for each in requests.found), default=0)
        # There is nothing to cancel, so that word is a part of the request. And a scenario may be the way to a person.
        is_command = plain.intent == END or (plain.intent == PERSON and not any(e.is_scenario for e in requests.found))
        if requests.found and (not is_command or best >= OVER_A_VALUE or requests.rest):
            first, *others = requests.found
            first = first._replace(text=requests.rest + first.text)
            return self._in_turn(self._understood([first, *others]))
        whole, terms = requests.whole, read_terms(text, self.assistant.language)
        if plain.dialog_act in ("affirm", "deny") and not plain.sure:
            plain.dialog_act = None if terms.weights else "off_topic"  # "I'd like a car" agrees to nothing
        is_chatter = plain.dialog_act == "off_topic"
        if is_chatter and terms.asks and terms.weighty:
            plain.dialog_act = "question"  # it went unanswered, which its author should learn of
        heard = Understanding(plain.intent, plain.dialog_act, sure=plain.sure, matcher=whole.by)
        if words_for(text, self.assistant.language).wants_the_menu(text):
            return Understanding(dialog_act="repeat")
        is_talk = plain.intent or is_chatter or plain.dialog_act in ("affirm", "deny", "repeat")
        if plain.intent == PERSON and (whole.sure or whole.score < UNRIVALLED):
            return heard
        has_topic = plain.dialog_act in ("affirm", "deny") and not terms.weighty.isdisjoint(
            self.catalog.matcher.vocabulary
        )
        is_about_something = has_topic or (plain.intent == CANCEL and len(terms.weights) > 1)
        if len(whole.names) == 1 and whole.names[0].startswith(SCENARIO) and whole.score >= UNRIVALLED and not is_talk:
            return self._in_turn(self._understood([UserRequest(whole.names[0], whole, text)]))
        if whole.names and (not is_talk or is_about_something or whole.score >= WORTH_ASKING):
            return Understanding(None, "question", sure=False, matcher=whole.by, offered=self._targets(whole))
        return heard

    def _without_background(self, text: str) -> str:
        """In "I booked a class. Where do I park?", nobody asks to book one."""
        language = self.assistant.language
        parts = parts_of(text, language)
        if not 1 < len(parts) <= MAX_PARTS:
            return text
        rest = "".join(part for part in parts if not self._is_background(part))
        return rest if rest != text and rest and self._start.match(rest, is_asked=False).name else text

    def _is_background(self, part: str) -> bool:
        """Not if it tells of trouble, or if reports are among the examples that ask for that scenario."""
        language = self.assistant.language
        words = words_for(part, language)
        if not words.reports(part) or read_terms(part, language).weights.keys() & {*words.mishaps, *words.trouble}:
            return False
        name = self._start.match(part, is_asked=False).name or ""
        examples = self.catalog.examples.get(name, ())
        return name.startswith(SCENARIO) and not any(words_for(each, language).reports(each) for each in examples)

    def _during_a_task(self, text: str, frame: Frame) -> Understanding:
        compiled, task = self.catalog.scenarios[frame.scenario], task_of(self.state)
        understander, where = compiled.understander, situation(compiled, frame, self.state, self.now)
        heard = understander.read(text, where)
        if correction := correction_of_waiting(self.catalog, self.state, text, heard, self.now):
            return correction
        if again := self._once_more(text, task[0], lambda said: understander.read(said, where)):
            return again
        parse = understander.parse(text, where)
        is_answered = heard.slots or heard.options or heard.refused or heard.dialog_act in ("affirm", "deny")
        if is_answered and parse.is_explained and not parse.message.questions:
            return heard
        requests = self._requests(text, is_asked=frame.asking is not None)
        own = {SCENARIO + each.scenario for each in task}
        others = [each for each in requests.found if each.name not in own]
        if not others:
            about = TaskReader(self._start, compiled, parse).read(text, heard, bool(requests.found))
            return about or self._with_offer(heard, requests.whole, text, own)
        rest = requests.rest + "".join(each.text for each in requests.found if each.name in own)
        if not rest and parse.message.questions and not others[0].is_scenario:
            rest = parse.message.without(parse.message.questions, shown=True)
        answer = understander.read(rest, where) if rest.strip() else Understanding()
        if rest.strip() and not says_something(answer):
            about = TaskReader(self._start, compiled, understander.parse(rest, where)).read(rest, answer, False)
            answer = about or answer
        if says_something(answer):
            is_story = parse.asks_for_prose and not all(read_terms(e.text, compiled.language).asks for e in others)
            return heard if is_story else self._in_turn([answer, *self._understood(others)])
        if others[0].match.score < self._needed(heard, parse, others[0]):
            return heard
        is_in_its_place = others[0].is_scenario and words_for(text, compiled.language).replaces(text)
        return self._in_turn([Understanding(CANCEL)] * is_in_its_place + self._understood(others))

    def _once_more(self, text: str, task: Frame, read: Callable[[str], Understanding]) -> Understanding | None:
        """The task is asked for again with other values, perhaps after an answer: "yes, and also send Mia 20"."""
        language = self.assistant.language
        parts = parts_of(text, language)[:MAX_PARTS]
        at = next((at for at, part in enumerate(parts) if words_for(text, language).adds(part)), None)
        if at is None or not task.slots:
            return None
        answer = "".join(parts[:at])
        if (run := RunReader(self._start, task.scenario, text.removeprefix(answer)).beside(task.slots)) is None:
            return None
        heard = read(answer) if answer else Understanding()
        return replace(heard if says_something(heard) else Understanding(dialog_act="repeat"), then=[run])

    def _needed(self, heard: Understanding, parse: Parse, request: UserRequest) -> float:
        """The chance from which the request wins over what the running scenario made of the same words."""
        text, language = parse.message.shown, parse.source.language
        terms = read_terms(text, language)
        if heard.intent in (CANCEL, END) or heard.dialog_act == "restart":
            return OVER_A_VALUE if request.is_scenario and len(terms.weights) > 1 else NEVER
        own = self._start.words_of(task_of(self.state)[0].scenario)
        if request.is_scenario and not terms.asks and terms.weights.keys() <= own and request.match.score < 1:
            return NEVER  # "membership" says what is being cancelled, and asks for no new one
        if heard.asks_price:
            return OVER_SENTENCES
        if heard.intent == PERSON:
            return 0 if request.is_scenario else OVER_A_VALUE
        if heard.intent:
            intents = self.catalog.scenarios[self.state.frames[-1].scenario].understander.intents
            return intents.match(text).score + CLEARLY_BETTER
        if parse.asking in heard.slots and parse.asks_for_prose:
            return OVER_SENTENCES if request.is_scenario or "?" in text else NEVER
        if parse.asking in heard.slots and parse.asked_type in FREE_TEXT_TYPES:
            return NEVER if text.istitle() else OVER_A_NAME
        if not (heard.slots or heard.cleared):
            return 0
        # "Pay with my card" answers the question. Only its value is like a request for a new card.
        beside = read_terms(parse.message.without(parse.spans), language).weights
        if parse.asking in heard.slots and not parse.message.questions:
            question = self.catalog.scenarios[self.state.frames[-1].scenario].scenario.slots[parse.asking].question
            new = beside.keys() - read_terms(question or "", language).weights  # an answer may echo its question
            return NEVER if self.catalog.matcher.terms_of(request.name).isdisjoint(new) else OVER_A_VALUE
        return OVER_A_NAME if terms.asks and heard.dialog_act != "correct" else OVER_A_VALUE

    def _with_offer(self, heard: Understanding, whole: "Match", text: str, own: set[str]) -> Understanding:
        """For a message that is not plain enough to act on. It takes less to go back to a paused scenario."""
        if says_something(heard) or heard.dialog_act not in (None, "question", "inform", "correct"):
            return heard
        paused = {SCENARIO + each.scenario for each in self.state.frames if not each.called} - own
        if whole.names and whole.names[0] in paused and whole.score > TO_GO_BACK:
            return self._one(UserRequest(whole.names[0], whole, text))
        targets = [each for each in self._targets(whole) if each not in own]
        if whole.score < WORTH_ASKING or not own.isdisjoint(whole.names[:1]):
            targets = [each for each in targets if each.startswith(ENTRY) and whole.score >= WORTH_ASKING / 2]
        return replace(heard, offered=targets, matcher=whole.by, options={} if targets else heard.options)

    def _requests(self, text: str, is_asked: bool) -> UserRequests:
        return find_requests(partial(self._start.match, is_asked=is_asked), text, self.assistant.language)

    def _targets(self, match: "Match") -> list[str]:
        return [name if name.startswith(SCENARIO) else ENTRY + name for name in match.names]

    def _understood(self, requests: list[UserRequest]) -> list[Understanding]:
        """A scenario that is asked for twice runs twice only if each time has its own values."""
        found: list[tuple[UserRequest, Understanding]] = []
        for request in requests:
            heard = self._one(request)
            at = next((at for at in reversed(range(len(found))) if found[at][0].name == request.name), None)
            if at is None or any(found[at][1].slots.get(name, value) != value for name, value in heard.slots.items()):
                found.append((request, heard))
            else:
                joined = found[at][0]._replace(text=f"{found[at][0].text} {request.text}")
                found[at] = joined, self._one(joined)
        unanswered = [request for request, _ in found if not request.is_scenario][MAX_ANSWERS:]
        return [run for request, heard in found if request not in unanswered for run in self._runs(request, heard)]

    def _runs(self, request: UserRequest, heard: Understanding) -> list[Understanding]:
        runs = RunReader(self._start, name_of(request.name), request.text).read(heard) if heard.scenarios else [heard]
        return [replace(each, matcher=heard.matcher) for each in runs]

    def _one(self, request: UserRequest) -> Understanding:
        if not request.is_scenario:
            return Understanding(dialog_act="question", entry=request.name, matcher=request.match.by)
        return replace(self._start.read(name_of(request.name), request.text, request.match), matcher=request.match.by)

    def _in_turn(self, requests: list[Understanding]) -> Understanding:
        """The first that is for a scenario leads. Questions are answered before it, whatever their place."""
        first = next((each for each in requests if each.entry is None), requests[0])
        then = [each for each in requests if each is not first]
        if first.entry is None and (entry := next((each for each in then if each.entry), None)):
            then.remove(entry)
            first = replace(first, entry=entry.entry)
        return replace(first, then=then, matcher=requests[-1].matcher)
