"""The values, choices and slot names found in one message, with the state of the conversation that it answers."""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import NamedTuple

from scenarist.dialog.format.nodes import Node
from scenarist.dialog.format.roles import ROLES
from scenarist.dialog.i18n import locale_of_message
from scenarist.dialog.nlu.grammar import choices
from scenarist.dialog.nlu.grammar.choices import Chosen, find_in_part, find_near
from scenarist.dialog.nlu.grammar.mentions import Mention, ReaderInput, wording_of
from scenarist.dialog.nlu.grammar.numbers import Numeral
from scenarist.dialog.nlu.grammar.readers import find_mentions
from scenarist.dialog.nlu.lexicon import ActWords, RoleWords
from scenarist.dialog.nlu.patterns import has_any
from scenarist.dialog.nlu.slot_index import Label, SlotIndex
from scenarist.dialog.nlu.understanding import Situation
from scenarist.dialog.nlu.utterance import NEAR, WORD, Span, fold, overlap
from scenarist.dialog.slot_types import FREE_TEXT_TYPES, QUANTITY_TYPES

MOST_VALUES = 30
"""With more than this, a message is something pasted and not an answer."""
NO_ROLE = RoleWords()


class MatchedIntent(NamedTuple):
    name: str
    is_confident: bool
    is_side_question: bool
    by: str
    """The matcher's name."""


class Parse:
    def __init__(
        self,
        index: SlotIndex,
        source: ReaderInput,
        situation: Situation,
        node: Node,
        match_intent: Callable[[], MatchedIntent | None],
    ) -> None:
        self.index, self.source, self.situation = index, source, situation
        self.node, self._match_intent = node, match_intent
        self.slots, self.message, self.lexicon = index.slots, source.message, source.message.lexicon
        self.asking = situation.asking if situation.asking in self.slots else None
        asked = self.slots[self.asking] if self.asking else None
        self.asked_type = asked.value_type if asked else None
        self.asks_yes_or_no = asked is not None and asked.type.is_consent
        self.last_filled = situation.last_filled if situation.last_filled in self.slots else None
        found = find_mentions(source, self._find_names())
        found = found if len(found) <= MOST_VALUES else []
        _end_numbers_at_names(found)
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
        if not self.asking or self.asked_type != "enum":
            return named
        if any(each.slot == self.asking and not self.message.is_negated(each) for each in chosen):
            slot = self.slots[self.asking]
            return named if slot.many else [*named, *find_in_part(self.asking, slot, named, self.source)]
        taken = [*chosen, *choices.find(self.source)]
        return named + [
            near
            for near in find_near(self.asking, self.slots[self.asking].offers(self.source.context), self.message)
            if not any(overlap(near, other) for other in taken)
            and not any(other.start <= near.start and near.end <= other.end for other in named)
        ]

    @cached_property
    def intent(self) -> MatchedIntent | None:
        """Matching is costly, and a plain answer never needs it, so other conditions are tested first."""
        return self._match_intent()

    @cached_property
    def is_one_value(self) -> bool:
        """Whether the message is a value of the kind that was asked for, with at most an ending."""
        if len(self.spans) != 1 or self.labels or self.spans[0].start or self.asks_yes_or_no:
            return False
        if self.asked_type in FREE_TEXT_TYPES or self.values[0].kind not in (self.asked_type, "number"):
            return False
        ending = self.message.text[self.spans[0].end :].rstrip(" .!~")
        return not ending or (ending.isalpha() and self.message.is_plain(ending) and not self.says_change)

    @property
    def asks_for_prose(self) -> bool:
        return self.asking is not None and self.asked_type == "text" and self.index.shape_of(self.asking) is None

    def as_correction(self) -> "Parse":
        """The same message, as if no question were open and it had said that it changes something."""
        other = copy(self)
        other.asking = other.asked_type = None
        other.is_correcting = other.is_amending = other.asks_to_change = True
        return other

    @cached_property
    def question(self) -> str:
        """What the bot has just asked, as its author wrote it."""
        asked = self.slots.get(self.situation.asking or "")
        return fold(asked.question if asked else self.node.message)

    @cached_property
    def question_acts(self) -> ActWords:
        """Of the question's language, which may not be the answer's."""
        return locale_of_message(self.question, self.source.language).lexicon.acts

    @cached_property
    def enquiries(self) -> list[Span]:
        """The questions that ask for what they name: "is Friday available?". An author's own intent comes first."""
        found, start = [], None
        for clause in self.message.clauses if self.message.questions and not self.intent else ():
            start = (clause.start if start is None else start) if clause.is_question else None
            if start is not None and (self._asks_if_available(clause) or self._proposes(Span(start, clause.end))):
                found.append(Span(start, clause.end))
        return found

    def _asks_if_available(self, clause: Span) -> bool:
        if not (asks := self.lexicon.sentences.enquiry.search(self.message.text_of(clause))):
            return False
        thing = Span(*(clause.start + at for at in asks.span(asks.lastindex or 0)))
        return any(overlap(thing, each) for each in self.spans) or not self.stems(self.message.text_of(thing))

    def _proposes(self, question: Span) -> bool:
        """It wants no fact, and speaks of nothing but a quantity, or opens the conversation with several values."""
        rest = self.message.without(self.spans)[question.start : question.end]
        if has_any(rest, self.lexicon.sentences.fact_words):
            return False
        kinds = {
            each.slot if isinstance(each, Chosen) else each.kind for each in self.values if overlap(each, question)
        }
        if len(kinds) > 1 and not self.situation.slots:
            return True
        return (
            bool(kinds)
            and kinds <= {*QUANTITY_TYPES} - {"money"}
            and self.asked_type != "money"
            and self.stems(rest) <= self.party_stems
        )

    @cached_property
    def own_names(self) -> list[Span]:
        """Where the message gives a person's name as one, with the words that announce it: "under Ann Lee"."""
        cue, people = self.lexicon.slots.roles.get("own_name", NO_ROLE).cue, self.index.by_type.get("person_name", [])
        if not people:
            return []
        cues = [Span(*each.span()) for each in cue.finditer(self.message.text)] if cue else []
        rest, found = self.message.without(self.values, shown=True), []
        for lead in [*cues, *(each for each in self.labels if each.slot in people)][:2]:
            after = rest[lead.end : lead.end + NEAR].partition("\n")[0]
            after = after[marker.end() :] if (marker := self.lexicon.sentences.topic_after.match(after)) else after
            for name in self.lexicon.find_phrases(after, "person_name")[:1]:
                if name.certain and after.startswith(name.text):
                    found.append(Span(lead.start, rest.index(name.text, lead.end) + len(name.text)))
        return found

    @cached_property
    def asks_for_a_fact(self) -> bool:
        return self.question_acts.asks_for_a_fact.search(self.question) is not None

    @cached_property
    def is_explained(self) -> bool:
        """Whether the message says nothing besides its values."""
        return self.is_one_value or not self.message.unexplained(self.spans)

    @cached_property
    def says_change(self) -> bool:
        return any(map(self.lexicon.acts.change.search, self._beside_choices))

    @cached_property
    def _beside_choices(self) -> list[str]:
        """The words of each clause. To choose "Oil change" is to change nothing."""
        words = [clause.words for clause in self.message.clauses]
        for choice in (each for each in self.values if isinstance(each, Chosen)):
            words = [each.replace(self.message.text_of(choice), "#") for each in words]
        return words

    @cached_property
    def asks_to_change(self) -> bool:
        """Explicitly. An opening "no" or "wait" begins small talk as well, so the # keeps it from counting."""
        return any(self.lexicon.acts.change.search(f"# {words}") for words in self._beside_choices)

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
        slot, key = self.slots[name], (name, self.message.is_plain)
        if key not in self.index.stems:
            self.index.stems[key] = self.stems(
                f"{wording_of(slot)} {fold(slot.question)} {fold(slot.description)}", name
            )
        return self.index.stems[key]

    @cached_property
    def party_stems(self) -> set[str]:
        return self.stems(" ".join(self.lexicon.slots.roles.get("party", NO_ROLE).words))

    def role_words(self, name: str) -> RoleWords:
        return self.lexicon.slots.roles.get(self.index.role(name), NO_ROLE)

    def needs_cue(self, name: str) -> bool:
        return ROLES[self.index.role(name)].is_personal and self.role_words(name) is not NO_ROLE

    def doubts(self, name: str, span: Span) -> bool:
        """Whether the clause suggests that this is not quite what the slot asks for: someone else's, or after tax."""
        words = self.role_words(name).doubt
        if self.index.role(name) == "age" and has_any(wording_of(self.slots[name]), self.lexicon.people.subgroups):
            return False  # a child's age is told by a parent
        return bool(words) and not self.is_one_value and has_any(f" {self.message.clause_of(span).words}", words)

    def around(self, span: Span) -> str:
        """The nearest words of its clause, with `#` in its place."""
        clause, text = self.message.clause_of(span), self.message.text
        before = text[max(clause.start, span.start - NEAR) : span.start]
        return f"{before}#{text[span.end : min(clause.end, span.end + NEAR)]}"


def _end_numbers_at_names(found: list[list[Mention]]) -> None:
    """In "zip 10014 budget 300", a number that follows its slot's name does not count the next word."""
    for (label, *_), (number, *_), (following, *_) in zip(found, found[1:], found[2:], strict=False):
        is_between = number.start - label.end == following.start - number.end == 1
        if is_between and isinstance(label, Label) and type(number) is Numeral and number.end - number.start > 2:
            number.is_bare = True
