"""The values, choices and slot names found in one message, with the state of the conversation that it answers."""

from functools import cached_property
from typing import NamedTuple

from scenarist.dialog.format.nodes import Node
from scenarist.dialog.nlu.grammar import choices
from scenarist.dialog.nlu.grammar.choices import Chosen, find_near
from scenarist.dialog.nlu.grammar.mentions import Mention, ReaderInput, wording_of
from scenarist.dialog.nlu.grammar.readers import find_mentions
from scenarist.dialog.nlu.lexicon import RoleWords
from scenarist.dialog.nlu.slot_index import PERSONAL_ROLES, Label, SlotIndex
from scenarist.dialog.nlu.understanding import Situation
from scenarist.dialog.nlu.utterance import NEAR, WORD, Span, fold, overlap

MOST_VALUES = 30
"""With more than this, a message is something pasted and not an answer."""


class MatchedIntent(NamedTuple):
    name: str
    is_confident: bool
    is_side_question: bool


class Parse:
    def __init__(
        self, index: SlotIndex, source: ReaderInput, situation: Situation, node: Node, intent: MatchedIntent | None
    ) -> None:
        self.index, self.source, self.situation = index, source, situation
        self.node, self.intent = node, intent
        self.slots, self.message, self.lexicon = index.slots, source.message, source.message.lexicon
        self.asking = situation.asking if situation.asking in self.slots else None
        asked = self.slots[self.asking] if self.asking else None
        self.asked_type = asked.value_type if asked else None
        self.asks_yes_or_no = asked is not None and asked.type.is_consent
        self.question = fold(asked.question if asked else node.message)
        """What the bot has just asked, as its author wrote it."""
        self.last_filled = situation.last_filled if situation.last_filled in self.slots else None
        found = find_mentions(source, self._find_names())
        found = found if len(found) <= MOST_VALUES else []
        self.spans: list[Span] = [place[0] for place in found]
        """Of the values and of the slots' names."""
        self.labels = [each for place in found for each in place if isinstance(each, Label)]
        self.places = [values for place in found if (values := [each for each in place if not isinstance(each, Label)])]
        """The mentions of values, grouped by span: the same words can be a date and a length."""
        self.mentions = [mention for place in self.places for mention in place]
        self.values = [place[0] for place in self.places]
        """The likeliest mention of each span."""

    def _find_names(self) -> list[Mention]:
        """Slots and choices. Typos are looked for only in an answer that names no choice exactly."""
        named = list(self.index.find_names(self.source, self.asking))
        chosen = [each for each in named if isinstance(each, Chosen)]
        if not self.asking or self.asked_type != "enum" or any(each.slot == self.asking for each in chosen):
            return named
        taken = [*chosen, *choices.find(self.source)]
        return named + [
            near
            for near in find_near(self.asking, self.slots[self.asking].choices(self.source.context), self.message)
            if not any(overlap(near, other) for other in taken)
            and not any(other.start <= near.start and near.end <= other.end for other in named)
        ]

    @property
    def asks_for_prose(self) -> bool:
        return self.asking is not None and self.asked_type == "text" and self.index.shape_of(self.asking) is None

    @cached_property
    def asks_for_a_fact(self) -> bool:
        return self.lexicon.acts.asks_for_a_fact.search(self.question) is not None

    @cached_property
    def is_explained(self) -> bool:
        """Whether the message says nothing besides its values."""
        return not self.message.unexplained(self.spans)

    @cached_property
    def says_change(self) -> bool:
        return self.message.says(self.lexicon.acts.change)

    @cached_property
    def asks_to_change(self) -> bool:
        """Explicitly. An opening "no" or "wait" begins small talk as well, so the # keeps it from counting."""
        return any(self.lexicon.acts.change.search(f"# {clause.words}") for clause in self.message.clauses)

    @cached_property
    def is_correcting(self) -> bool:
        """At a confirmation, any value is a correction."""
        return self.says_change or (self.asks_yes_or_no and not self.asks_for_a_fact)

    @cached_property
    def is_amending(self) -> bool:
        """Not in "3, no wait, 4", nor while "which did you mean?" is open: that second thought is about this answer."""
        if self.situation.options or not self.message.says(self.lexicon.acts.amend):
            return False
        kinds = [each.kind for each in self.values if not self.message.is_negated(each)]
        return len(kinds) == len(set(kinds))

    def stems(self, text: str, name: str | None = None) -> set[str]:
        """Of the words that say what a text is about: not those that go with any answer for this slot."""
        topics = self.lexicon.topics
        if name and (of_its_kind := topics.answering_by_kind.get(self.slots[name].value_type)):
            text = of_its_kind.sub(" ", text)
        words = (word for word in WORD.findall(topics.answering.sub(" ", text)) if len(word) > 1 or not word.isascii())
        return {topics.stem(word) for word in words if not self.message.is_plain(word)}

    def stems_of(self, name: str) -> set[str]:
        slot = self.slots[name]
        return self.stems(f"{wording_of(slot)} {fold(slot.question)} {fold(slot.description)}", name)

    def roles_of(self, name: str) -> list[RoleWords]:
        return [role for key in self.index.roles[name] if (role := self.lexicon.slots.roles.get(key))]

    def needs_cue(self, name: str) -> bool:
        return any(key in PERSONAL_ROLES and key in self.lexicon.slots.roles for key in self.index.roles[name])

    def doubts(self, name: str, span: Span) -> bool:
        """Whether the clause suggests that this is not quite what the slot asks for: someone else's, or after tax."""
        words = self.message.clause_of(span).words
        return any(role.doubt.search(words) for role in self.roles_of(name))

    def around(self, span: Span) -> str:
        """The nearest words of its clause, with `#` in its place."""
        clause, text = self.message.clause_of(span), self.message.text
        before = text[max(clause.start, span.start - NEAR) : span.start]
        return f"{before}#{text[span.end : min(clause.end, span.end + NEAR)]}"
