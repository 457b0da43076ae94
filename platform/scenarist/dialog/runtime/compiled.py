"""Documents made ready to run. They are built once for a revision and shared between threads."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self
from zoneinfo import ZoneInfo

from scenarist.dialog.actions import Action
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.base import StoredValue
from scenarist.dialog.format.fields import references
from scenarist.dialog.format.graph import exits
from scenarist.dialog.format.scenario import Document, Scenario
from scenarist.dialog.format.translations import languages_of
from scenarist.dialog.i18n import Language
from scenarist.dialog.nlg.meter import LIMITS, Meter, OverLimit
from scenarist.dialog.nlg.personal import PERSONAL_ROOTS, Public
from scenarist.dialog.nlg.phrases import BLANKS, PHRASES
from scenarist.dialog.nlg.public import public_values
from scenarist.dialog.nlg.reasons import reasons_in
from scenarist.dialog.nlg.scope import Scope
from scenarist.dialog.nlg.templates import compile_expression, compile_template
from scenarist.dialog.nlu.targets import examples_of, name_of, twins_of
from scenarist.dialog.runtime.dependencies import Dependencies
from scenarist.dialog.runtime.events import Button
from scenarist.dialog.runtime.rich.addresses import addresses_in_branches
from scenarist.dialog.runtime.rich.typed import typed_context
from scenarist.dialog.runtime.rules import Check, Rule
from scenarist.dialog.runtime.translations import as_spoken_in

if TYPE_CHECKING:
    from scenarist.dialog.nlu.intents import IntentMatcher
    from scenarist.dialog.nlu.understander import Understander


def _leaves(action: Action) -> bool:
    return action.request is not None and action.request.outcome != "stay"


class CompiledNode:
    def __init__(self, name: str, scenario: Scenario, global_rules: list[Rule]) -> None:
        self.name, self.node, self.label = name, scenario.nodes[name], scenario.node_label(name)
        node = self.node
        self.rules = [Rule(each, index, scenario) for index, each in enumerate(node.next_nodes)]
        self.global_rules = [] if node.terminal else [rule for rule in global_rules if rule.transition.target != name]
        self.successor = next((target for _, target in exits(node)), None) if node.params.successor_fallback else None
        self.aside_acts = ("repeat", "off_topic") if node.collect_slots else ("repeat",)
        """The dialog acts on which the node stays."""
        self.guards = [Check(action.condition, scenario) if action.condition else None for action in node.actions]
        self.action_fields = [action.reads for action in node.actions]
        self.endpoints = [action.endpoint_called for action in node.actions]
        self.fields = frozenset[str]().union(*self.action_fields, *(rule.fields for rule in self.rules))
        """What its own actions and rules read."""
        self.awaited = [
            frozenset(slot for slot in node.collect_slots if f"slots.{slot}" in read or _leaves(action))
            for action, read in zip(node.actions, self.action_fields, strict=True)
        ]
        """The slots that each action waits for: an optional one is asked before anything reads it or leaves."""
        self.required = [slot for slot in node.collect_slots if scenario.slots[slot].required]
        self.buttons = tuple(Button(text, text=text) for text in node.buttons)
        self.consents = [slot for slot in node.collect_slots if scenario.slots[slot].type.is_consent]
        self.listed = [name for name in node.collect_slots if scenario.slots[name].type.reads_context]
        """The slots whose choices or limits come from the context."""
        self.optional_lists = {name for name in self.listed if not scenario.slots[name].required}
        """Not asked while their list is empty."""
        self.verbatim = (node.terminal or bool(self.consents)) if node.verbatim is None else node.verbatim


class CompiledDocument:
    def __init__(self, document: Document) -> None:
        self.document, self.slug, self.language = document, document.slug, document.language
        self.zone = ZoneInfo(document.zone_name)
        self.reasons = reasons_in(document.language)
        self._source: Self | None = None
        self._translations: dict[Language, Self] = {}

    @property
    def source(self) -> Self:
        """As its author wrote it, if this is a translation."""
        return self._source or self

    @cached_property
    def languages(self) -> tuple[Language, ...]:
        """Those that a session can have, the source's first."""
        return languages_of(self.source.document)

    def in_language(self, language: Language) -> Self:
        """The source, if it has no such translation."""
        source = self.source
        if language not in source.languages[1:]:
            return source
        if language not in source._translations:
            translation = type(self)(as_spoken_in(source.document, language))
            translation._source = source
            source._translations[language] = translation
        return source._translations[language]

    def scope(
        self, now: datetime, slots: dict[str, StoredValue], context: dict[str, Any], meter: Meter | None = None
    ) -> Scope:
        return Scope(self.language, self.zone, now, {}, Public(), slots, context, meter=meter or Meter())

    @cached_property
    def addresses_in_branches(self) -> frozenset[str]:
        return addresses_in_branches(self.document)

    def phrase(self, key: str, scope: Scope, **blanks: str) -> str:
        """Phrases are said where a turn cannot stop, so one that passes a limit gives way to the built-in wording."""
        usual = PHRASES[key].translated(self.language)
        source = self.document.phrases.get(key) or usual
        scope.blanks = blanks
        try:
            text = str(compile_template(source, BLANKS.get(key, ())).evaluate(scope))
            if len(text) <= LIMITS["reply"]:
                return text
            scope.meter.reply += len(text)
        except OverLimit:
            pass  # the meter stays over its limit, which ends the step
        built_in = compile_template(usual, BLANKS.get(key, ()))
        return str(built_in.evaluate(replace(scope, meter=Meter())))


class CompiledScenario(CompiledDocument):
    """The scenario must have no structure errors."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.scenario = scenario
        self.global_rules = [
            Rule(each, index, scenario, True) for index, each in enumerate(scenario.global_transitions)
        ]
        self.collected = frozenset(slot for node in scenario.nodes.values() for slot in node.collect_slots)
        self.public = public_values(scenario)
        self._nodes: dict[str, CompiledNode] = {}

    def node(self, name: str) -> CompiledNode:
        if name not in self._nodes:
            self._nodes[name] = CompiledNode(name, self.scenario, self.global_rules)
        return self._nodes[name]

    def scope(
        self, now: datetime, slots: dict[str, StoredValue], context: dict[str, Any], meter: Meter | None = None
    ) -> Scope:
        scope = Scope(
            self.language, self.zone, now, self.scenario.slots, self.public, slots, context, meter=meter or Meter()
        )
        if self._source:
            scope.source = self._source.language, self._source.scenario.slots
        return scope

    @cached_property
    def arguments(self) -> list[tuple[str, str, frozenset[str]]]:
        """Each value that it passes to a scenario: which one, to which slot, and the fields that it is made from."""
        return [
            (str(action.request.target), name, compile_expression(source).fields)
            for action in self.scenario.actions
            for name, source in action.arguments.items()
            if action.request
        ]

    def takes_intent(self, node: str, name: str) -> bool:
        """Whether the intent may do something there, and so is worth offering."""
        at = self.node(node)
        is_named = any(name in rule.intents for rule in (*at.global_rules, *at.rules))
        is_read = any(
            "nlu.intent" in each for each in (*at.action_fields, *(r.fields for r in at.rules if not r.intents))
        )
        return bool(self.scenario.intents[name].answer) or is_named or is_read

    def masking(self, name: str) -> "CompiledScenario":
        """A copy in which that slot is personal too."""
        slots = {
            key: slot
            if key != name and f"slots.{key}" in self.public.fields
            else slot.model_copy(update={"sensitive": True})
            for key, slot in self.scenario.slots.items()
        }
        masked = copy(self)
        masked.public = public_values(self.scenario.model_copy(update={"slots": slots}))
        return masked

    @cached_property
    def dependencies(self) -> Dependencies:
        return Dependencies(self.scenario)

    @cached_property
    def understander(self) -> "Understander":
        from scenarist.dialog.nlu.understander import Understander  # its grammars take time to load

        return Understander(self.scenario)


class CompiledAssistant(CompiledDocument):
    def __init__(self, assistant: Assistant) -> None:
        super().__init__(assistant)
        self.assistant = assistant

    @cached_property
    def conditions(self) -> dict[str, Check]:
        """By the slug of the scenario that each is for."""
        labels = self.no_task.scenario
        return {each.scenario: Check(each.condition, labels) for each in self.assistant.scenarios if each.condition}

    @cached_property
    def no_task(self) -> CompiledScenario:
        """It reads what any scenario would: a goodbye, small talk, or a request for a person."""
        return CompiledScenario(Scenario(slug=self.slug, language=self.language, entry_node="none", nodes={}))


class Catalog:
    """What one session runs: a scenario or an assistant, and every scenario that it can come to."""

    def __init__(self, root: CompiledScenario | CompiledAssistant, others: Iterable[CompiledScenario] = ()) -> None:
        self.assistant = root if isinstance(root, CompiledAssistant) else None
        scenarios = {each.slug: each for each in (*others, root) if isinstance(each, CompiledScenario)}
        self.scenarios: Mapping[str, CompiledScenario] = _with_arguments_masked(scenarios)
        self.root = self.assistant or self.scenarios[root.slug]
        self.languages = root.languages
        self._spoken: dict[Language | None, Catalog] = {}

    def speaking(self, language: Language | None) -> "Catalog":
        """Each document in this language if it has it, and else in its own. None stands for the root's own."""
        if language not in self._spoken:
            own = [self.root, *self.scenarios.values()]
            spoken: list[Any] = [each.in_language(language or self.languages[0]) for each in own]
            is_same = [each.language for each in spoken] == [each.language for each in own]
            catalog = self if is_same else Catalog(spoken[0], spoken[1:])
            catalog._spoken, self._spoken[language] = self._spoken, catalog
        return self._spoken[language]

    @property
    def documents(self) -> list[Document]:
        """As their authors wrote them."""
        return [each.source.document for each in dict.fromkeys((self.root, *self.scenarios.values()))]

    @cached_property
    def as_written(self) -> "Catalog":
        return Catalog(self.root.source, [each.source for each in self.scenarios.values()])

    @classmethod
    def of(cls, root: Scenario | Assistant, others: Iterable[Scenario] = ()) -> "Catalog":
        return cls(compile_document(root), map(CompiledScenario, others))

    @cached_property
    def typed_context(self) -> frozenset[str]:
        return typed_context(each.scenario for each in self.scenarios.values())

    @cached_property
    def labels(self) -> dict[str, str]:
        """The words under which the assistant offers each of its scenarios."""
        listed = self.assistant.assistant.scenarios if self.assistant else []
        known = (each for each in listed if each.scenario in self.scenarios)
        return {each.scenario: each.description or self.scenarios[each.scenario].scenario.title for each in known}

    @cached_property
    def examples(self) -> dict[str, list[str]]:
        """Of the assistant's questions and scenarios."""
        titles = {slug: self.scenarios[slug].scenario.title for slug in self.labels}
        found = examples_of(self.assistant.assistant, titles) if self.assistant else {}
        return {name: texts for name, texts in found.items() if ":" not in name or name_of(name) in titles}

    @cached_property
    def example_count(self) -> int:
        own = (texts for each in self.scenarios.values() for texts in examples_of(each.scenario).values())
        return sum(map(len, (*own, *self.examples.values())))

    @cached_property
    def matcher(self) -> "IntentMatcher":
        from scenarist.dialog.nlu.intents import matcher_for  # it loads numpy

        return matcher_for(
            self.examples, self.root.language, twins_of(self.assistant.assistant) if self.assistant else ()
        )


def _with_arguments_masked(scenarios: dict[str, CompiledScenario]) -> dict[str, CompiledScenario]:
    """A slot that a caller fills from something personal is personal, whatever its own scenario says."""
    callers = list(scenarios)
    for slug in callers:
        for target, name, fields in scenarios[slug].arguments:
            is_personal = any(each.startswith(PERSONAL_ROOTS) for each in fields - scenarios[slug].public.fields)
            if is_personal and target in scenarios and f"slots.{name}" in scenarios[target].public.fields:
                scenarios[target] = scenarios[target].masking(name)
                callers.append(target)
    return scenarios


def compile_document(document: Scenario | Assistant) -> CompiledScenario | CompiledAssistant:
    return CompiledScenario(document) if isinstance(document, Scenario) else CompiledAssistant(document)


def scenarios_used(document: Scenario | Assistant) -> list[str]:
    """The slugs that the document lists or calls."""
    return list(dict.fromkeys(each.value for each in references(document, "scenario")))
