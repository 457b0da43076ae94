"""One message in its place in the conversation: what was found in it, before anything is decided."""

from collections.abc import Collection
from functools import cached_property

from scenarist.dialog.format.slots import ValueType
from scenarist.dialog.format.values import choices_of
from scenarist.dialog.language.catalog import Catalog, Label
from scenarist.dialog.language.grammar.choices import Chosen, find_near
from scenarist.dialog.language.grammar.mentions import Mention, Setting, wording_of
from scenarist.dialog.language.grammar.readers import find_mentions
from scenarist.dialog.language.lexicon import Role
from scenarist.dialog.language.message import NEAR, WORD, Span, fold, overlap
from scenarist.dialog.language.understanding import Situation

MOST_VALUES = 30
"""More than this in one message is a paste or a test, not an answer."""


class Scene:
    def __init__(self, catalog: Catalog, setting: Setting, situation: Situation, node_slots: Collection[str]) -> None:
        self.catalog, self.setting, self.situation, self.node_slots = catalog, setting, situation, node_slots
        self.slots, self.message, self.lexicon = catalog.slots, setting.message, setting.message.lexicon
        self.asking = situation.asking if situation.asking in catalog.slots else None
        self.side_question: str | None = None
        """The intent that answers a question in the message."""
        places = self._find_places()
        self.is_crowded = len(places) > MOST_VALUES
        places = [] if self.is_crowded else places
        self.labels = [each for place in places for each in place if isinstance(each, Label)]
        self.places = [values for place in places if (values := [each for each in place if not isinstance(each, Label)])]
        """Each stretch that holds a value, with every way to take it."""
        self.spans: list[Span] = [place[0] for place in places]

    def _find_places(self) -> list[list[Mention]]:
        named = list(self.catalog.find_names(self.setting))
        if self.asking and self.asked_type == "enum":
            exact = [each for each in named if isinstance(each, Chosen)]
            if not any(each.slot == self.asking for each in exact):
                near = find_near(self.asking, choices_of(self.slots[self.asking], self.setting.context), self.message)
                taken = [each for each in named if isinstance(each, Label)]
                named += [
                    each
                    for each in near
                    if not any(overlap(each, other) for other in exact)
                    and not any(other.start <= each.start and each.end <= other.end for other in taken)
                ]
        return find_mentions(self.setting, named)

    @property
    def asked_type(self) -> ValueType | None:
        return self.slots[self.asking].value_type if self.asking else None

    @cached_property
    def question(self) -> str:
        return fold(self.slots[self.asking].question) if self.asking else ""

    @cached_property
    def rest(self) -> str:
        """The text without its values and the names of slots."""
        return self.message.without(self.spans)

    @cached_property
    def says_change(self) -> bool:
        return self.message.says(self.lexicon.talk.change)

    @cached_property
    def is_correcting(self) -> bool:
        """At a confirmation, any value is a correction."""
        return self.says_change or self.asked_type == "yes_no"

    @cached_property
    def is_amending(self) -> bool:
        return self.message.says(self.lexicon.talk.amend)

    def roles_of(self, name: str) -> list[Role]:
        return [self.lexicon.roles[role] for role in self.catalog.roles_of(name) if role in self.lexicon.roles]

    def around(self, span: Span) -> str:
        """The nearest words of its clause, with `#` in its place."""
        clause, text = self.message.clause_of(span), self.message.text
        return f"{text[max(clause.start, span.start - NEAR) : span.start]}#{text[span.end : min(clause.end, span.end + NEAR)]}"

    def has_digits(self, span: Span) -> bool:
        return any(map(str.isdigit, self.message.text[span.start : span.end]))

    def is_asking_about(self, words: str) -> bool:
        topic = WORD.findall(words)[0][:2] if not words.isascii() else WORD.findall(words)[0]
        return bool(self.asking) and topic in f"{wording_of(self.slots[self.asking or ''])} {self.question}"
