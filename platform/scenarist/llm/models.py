"""The language models of an installation: one that reads messages, and one that words replies."""

import asyncio
import os
import time
from datetime import datetime

from msgspec.structs import replace

from scenarist import http
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.values import clean
from scenarist.dialog.nlu.redaction import redact
from scenarist.dialog.nlu.understanding import Situation, Understanding
from scenarist.dialog.runtime.compiled import Catalog, CompiledScenario
from scenarist.dialog.runtime.events import Event
from scenarist.dialog.runtime.inputs import Message
from scenarist.dialog.runtime.situation import addressee, situation
from scenarist.dialog.runtime.state import State
from scenarist.dialog.runtime.understand import listen
from scenarist.llm.chooser import ModelChoice, as_chosen, choosing_prompt, is_open_to_choice
from scenarist.llm.client import Client
from scenarist.llm.privacy import Recent, gives_long_number
from scenarist.llm.reader import NONE, Extraction, open_slots, reading_prompt
from scenarist.llm.writer import Wording, apply_wording, find_drafts, writing_prompt

MAX_REASONING = 500
READING_SHARE = 0.6  # of the time left, when a reply must be worded too


class Models:
    """Build one for a process, since it keeps its connections. Await its methods on the loop of `scenarist.http`.

    A `deadline` is a `time.monotonic()` value. No method raises for a model's fault: it returns what the rules and the
    author gave, with the failure in a `ModelUse`.
    """

    def __init__(self, nlu: str | None = None, nlg: str | None = None) -> None:
        self.nlu, self.nlg = nlu or None, nlg or None
        self._client = Client(
            _setting("OPENAI_BASE_URL"), _setting("OPENAI_API_KEY"), _setting("SCENARIST_REASONING_EFFORT")
        )

    @classmethod
    def from_environment(cls) -> "Models":
        return cls(_setting("SCENARIST_NLU_MODEL"), _setting("SCENARIST_NLG_MODEL"))

    def wants_to_read(self, scenario: Scenario, understanding: Understanding) -> bool:
        if not self.nlu or understanding.by != "rules" or understanding.scenarios or understanding.given:
            return False
        if gives_long_number(understanding) or understanding.entry or understanding.picked or understanding.corrects:
            return False
        # Between two readings it is the user who chooses.
        is_unsure = not understanding.sure and not understanding.options
        return scenario.ask_model == "always" or (scenario.ask_model == "when_unsure" and is_unsure)

    def wants_to_understand(self, catalog: Catalog, state: State, heard: Understanding) -> bool:
        """Whether `aunderstand` would ask the model anything."""
        if not self.nlu:
            return False
        found = addressee(catalog, state)
        return bool(found and self.wants_to_read(found[0].scenario, heard)) or is_open_to_choice(catalog, state, heard)

    def wants_to_write(self, catalog: Catalog, events: list[Event]) -> bool:
        return bool(self.nlg and find_drafts(catalog, events))

    async def aread(
        self,
        compiled: CompiledScenario,
        situation: Situation,
        text: str,
        by_rules: Understanding,
        recent: Recent,
        deadline: float,
    ) -> Understanding:
        """`by_rules`, with what the model could add to it."""
        from scenarist.llm.grounding import Grounding  # it loads the grammars, which a web process has no use for

        scenario = compiled.scenario
        asked = scenario.slots.get(situation.asking or "")
        # A mistyped ID or card number is not recognised as one, and gives away nearly as much.
        if not self.nlu or not self.wants_to_read(scenario, by_rules) or (asked and asked.type.is_secret):
            return by_rules
        if self.nlg:
            deadline -= (deadline - time.monotonic()) * (1 - READING_SHARE)
        text, slots = redact(clean(text)), open_slots(scenario, situation)
        prompt = reading_prompt(compiled, situation, slots, text, recent)
        reading, use = await self._client.ask(self.nlu, prompt, Extraction, deadline)
        if reading is None:
            return replace(by_rules, model=use)
        heard = Grounding(scenario, situation, text, by_rules).merge(reading, slots)
        use.reasoning = redact(clean(reading.reasoning or ""))[:MAX_REASONING] or None
        if heard.by != "model" and any(each.slot not in by_rules.slots for each in reading.values):
            use.failure = "not_grounded"
        is_settled = heard.intent or heard.slots or heard.options or heard.refused
        return replace(heard, model=use, offered=[] if is_settled else heard.offered)

    async def achoose(
        self, catalog: Catalog, state: State, text: str, heard: Understanding, now: datetime, deadline: float
    ) -> Understanding:
        """The scenario or the FAQ's entry that the model points at, or else `heard`."""
        prompt, targets = await asyncio.to_thread(choosing_prompt, catalog, state, now, text)
        if not (self.nlu and targets):
            return heard
        if self.nlg:
            deadline -= (deadline - time.monotonic()) * (1 - READING_SHARE)
        answer, use = await self._client.ask(self.nlu, prompt, ModelChoice, deadline)
        if before := heard.model:  # the log has one call for a message
            use.latency_ms += before.latency_ms
            use.input_tokens += before.input_tokens
            use.output_tokens += before.output_tokens
        if answer:
            use.reasoning = redact(clean(answer.reasoning or ""))[:MAX_REASONING] or None
            use.failure = None if answer.choice in (*targets, NONE, None) else "not_grounded"
        if answer is None or answer.choice not in targets:
            return replace(heard, model=use)
        chosen = await asyncio.to_thread(as_chosen, catalog, state, now, text, str(answer.choice))
        return replace(chosen, model=use, matcher=heard.matcher)

    async def aunderstand(
        self, catalog: Catalog, state: State, message: Message, now: datetime, recent: Recent, deadline: float
    ) -> Message:
        """The message with its understanding, by the rules and then by `aread`, ready for `run_turn`."""
        heard = message.understanding or await asyncio.to_thread(listen, catalog, state, message, now)
        catalog = catalog.speaking(state.language)
        # A model could only propose the mask of a number, or what is left beside it.
        if not message.redacted and (found := addressee(catalog, state)):
            heard = await self.aread(found[0], situation(*found, state, now), message.text, heard, recent, deadline)
        has_failed = heard.model is not None and heard.model.failure not in (None, "not_grounded")
        if self.nlu and not (message.redacted or has_failed) and is_open_to_choice(catalog, state, heard):
            heard = await self.achoose(catalog, state, message.text, heard, now, deadline)
        return replace(message, understanding=heard)

    async def awrite(self, catalog: Catalog, events: list[Event], recent: Recent, deadline: float) -> list[Event]:
        """A turn's events, with the messages that the model could word replaced. `events` is left as it was."""
        if not self.nlg or not (drafts := find_drafts(catalog, events)):
            return events
        wording, use = await self._client.ask(self.nlg, writing_prompt(drafts, recent), Wording, deadline)
        return apply_wording(drafts, events, wording, use)

    # The same, for callers on a thread.
    read, understand, write = http.blocking(aread), http.blocking(aunderstand), http.blocking(awrite)


def _setting(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None
