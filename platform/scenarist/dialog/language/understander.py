"""Reads one message with rules alone. `Understander.read` is the way in, and lists the steps in order."""

from scenarist.dialog.format.scenario import BUILT_IN_INTENTS, Scenario
from scenarist.dialog.language.acts.commands import read_command
from scenarist.dialog.language.acts.content import read_content
from scenarist.dialog.language.acts.manner import read_manner
from scenarist.dialog.language.acts.picks import read_pick
from scenarist.dialog.language.catalog import Catalog
from scenarist.dialog.language.grammar.mentions import Setting
from scenarist.dialog.language.intents import IntentMatcher
from scenarist.dialog.language.languages import lexicon_for
from scenarist.dialog.language.message import Message
from scenarist.dialog.language.scene import MatchedIntent, Scene
from scenarist.dialog.language.understanding import Situation, Understanding

LONGEST_READ = 600
"""In characters. A longer message is not searched for values: it is a slot's prose, an intent, or not understood."""
CONFIDENT = 0.6
"""The score from which an intent outranks a free-text answer or a built-in command."""


class Understander:
    """Built once for a revision. Reading changes nothing in it, so threads can share it."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        collected = {name for node in scenario.nodes.values() for name in node.collect_slots}
        self._catalog = Catalog({name: slot for name, slot in scenario.slots.items() if name in collected})
        examples = {name: intent.examples for name, intent in scenario.intents.items()}
        self._stop_examples = [(text, name) for name in BUILT_IN_INTENTS for text in examples.pop(name, [])]
        self._intents = IntentMatcher(examples, scenario.language)

    def read(self, text: str, situation: Situation) -> Understanding:
        language, node = self._scenario.language, self._scenario.nodes.get(situation.node)
        message = Message(text, lexicon_for(text, language))
        if len(message.text) > LONGEST_READ:
            return self._read_long(message, situation.asking)
        setting = Setting(message, language, situation.now, situation.context)
        scene = Scene(self._catalog, setting, situation, node.collect_slots if node else [], self._intent_of(message))
        return read_pick(scene) or read_command(scene, self._stop_examples) or read_content(scene) or read_manner(scene)

    def _intent_of(self, message: Message) -> MatchedIntent | None:
        """If the message both tells and asks, its question is tried first."""
        asked = " ".join(message.shown[clause.start : clause.end] for clause in message.questions).strip()
        return (self._match(asked) if asked not in ("", message.shown) else None) or self._match(message.shown)

    def _match(self, text: str) -> MatchedIntent | None:
        matches = self._intents.match(text)
        if len(matches) != 1:
            return None
        name = matches[0].name
        return MatchedIntent(name, matches[0].score >= CONFIDENT, bool(self._scenario.intents[name].answer))

    def _read_long(self, message: Message, asking: str | None) -> Understanding:
        slot = self._catalog.slots.get(asking or "")
        if asking and slot and slot.value_type == "text" and self._catalog.shape_of(asking) in (None, "unknown"):
            return Understanding(dialog_act="inform", slots={asking: message.shown})
        intent = self._match(message.shown)
        return Understanding(intent=intent.name if intent else None, sure=False)
