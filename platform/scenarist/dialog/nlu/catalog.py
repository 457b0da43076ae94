"""What the understander knows of a scenario's slots: their names, their choices and what each is for."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from scenarist.dialog.format.slots import Slot, ValueType
from scenarist.dialog.format.values import as_number
from scenarist.dialog.nlu.grammar.choices import Chosen, names_of
from scenarist.dialog.nlu.grammar.mentions import Mention, Setting, wording_of
from scenarist.dialog.nlu.languages import LEXICONS
from scenarist.dialog.nlu.lexicon import Role, Shape
from scenarist.dialog.nlu.message import WORD, Message, Span, fold
from scenarist.dialog.nlu.phrase_index import PhraseIndex, squeeze

MOST_RIVALS = 12
"""With more slots of one kind than this, a value goes only to the slot that is asked or named."""
LONGEST_NAME = 200
"""A text slot that allows more than this is for sentences."""


@dataclass(kw_only=True, eq=False)
class Label(Mention):
    """A slot's own name, in a message."""

    slot: str


class _Name(NamedTuple):
    """What a phrase names: a slot, or one of its choices."""

    slot: str
    value: str | None = None
    is_title: bool = False


class Catalog:
    def __init__(self, slots: Mapping[str, Slot]) -> None:
        # A slot's name says what it is for as well as its label does, and often in another language.
        self.slots = {
            name: slot.model_copy(update={"synonyms": [*slot.synonyms, name.replace("_", " ")]})
            for name, slot in slots.items()
        }
        self.by_type: dict[ValueType, list[str]] = {}
        for name, slot in slots.items():
            self.by_type.setdefault(slot.value_type, []).append(name)
        labels = [(phrase, _Name(name)) for name, slot in self.slots.items() for phrase in (slot.label, *slot.synonyms)]
        labels += self._kind_names(taken={squeeze(phrase) for phrase, _ in labels})
        choices = [entry for name in self.by_type.get("enum", []) for entry in self._choices_of(name, {})]
        self._index = PhraseIndex([*(entry for entry in labels if len(entry[0]) > 1), *choices])
        self._listed_in_context = [name for name, slot in slots.items() if slot.values_from]

    def find_names(self, setting: Setting, asking: str | None) -> Iterator[Mention]:
        """The slots and the choices that a message names."""
        message, sentences = setting.message, setting.message.lexicon.sentences
        listed = (entry for name in self._listed_in_context for entry in self._choices_of(name, setting.context))
        found = [*self._index.find(message), *PhraseIndex(listed).find(message)]
        starts = {span.start for span, _ in found}
        for span, names in found:
            # A choice called "in" or "A" is seldom meant when that word stands in a sentence.
            text = message.text[span.start : span.end]
            is_everyday = text.isascii() and (len(text) == 1 or sentences.is_plain(text))
            # A synonym may only describe the next word: "보통 5천", "빠른 발급".
            describes = (span.end + 1 not in starts and message.after(span, sentences.noun_after)) or (
                sentences.adverb.search(text) and message.unexplained(each for each, _ in found)
            )
            for name, value, is_title in _fewest(names, asking):
                if value is None:
                    yield Label(start=span.start, end=span.end, kind="text", slot=name)
                elif not is_everyday or (name == asking and _is_the_point(span, message)):
                    chosen = Chosen(start=span.start, end=span.end, kind="enum", slot=name, value=value)
                    yield replace(chosen, doubt="unsure") if describes and not is_title else chosen

    @cached_property
    def by_role(self) -> dict[str, list[str]]:
        roles: dict[str, list[str]] = {}
        for name in self.slots:
            for role in self.roles_of(name):
                roles.setdefault(role, []).append(name)
        return roles

    def roles_of(self, name: str) -> list[str]:
        return self._roles[name]

    @cached_property
    def _roles(self) -> dict[str, list[str]]:
        return {name: _roles_for(slot) for name, slot in self.slots.items()}

    def has_role(self, name: str, fits: Callable[[Role], bool]) -> bool:
        keys = self.roles_of(name)
        return any(fits(each.roles[key]) for each in LEXICONS.values() for key in keys if key in each.roles)

    def shape_of(self, name: str) -> Shape | None:
        """None for a slot that takes whole sentences."""
        slot = self.slots[name]
        if slot.value_type in ("person_name", "address"):
            return "address" if slot.value_type == "address" else "person_name"
        wording = wording_of(slot)
        if any(lexicon.prose_label.search(wording) for lexicon in LEXICONS.values()):
            return None
        if self.roles_of(name) or any(lexicon.name_label.search(wording) for lexicon in LEXICONS.values()):
            return "name"
        is_long = (as_number(slot.max) or 0) > LONGEST_NAME
        asks_for_prose = any(lexicon.prose_label.search(fold(slot.question)) for lexicon in LEXICONS.values())
        return None if is_long or asks_for_prose else "unknown"

    def _kind_names(self, taken: set[str]) -> Iterator[tuple[str, _Name]]:
        """Any date is "the date", but a fact about a person, such as their birth, needs its own name."""
        for lexicon in LEXICONS.values():
            for kind, phrases in lexicon.kind_names.items():
                names = [
                    name for name in self.by_type.get(kind, []) if not self.has_role(name, lambda role: role.needs_cue)
                ]
                free = [each for each in phrases if squeeze(each.split()[-1]) not in taken]
                yield from ((phrase, _Name(name)) for phrase in free for name in names)

    def _choices_of(self, name: str, context: Mapping[str, object]) -> Iterator[tuple[str, _Name]]:
        for choice in self.slots[name].choices(context):
            for place, phrase in enumerate(names_of(choice)):
                if as_number(phrase) is None:  # numbers have their own grammar
                    yield phrase, _Name(name, choice.value, is_title=place == 0)


def _fewest(names: list[_Name], asking: str | None) -> list[_Name]:
    """A word that very many slots share says nothing of any but the one being asked."""
    return list(dict.fromkeys(names if len(names) <= MOST_RIVALS else (each for each in names if each.slot == asking)))


def _is_the_point(span: Span, message: Message) -> bool:
    """Whether it is the last word that counts: "in, please" and "I'll take A", but not "a moment"."""
    following = WORD.findall(message.text, span.end)
    return not following or (len(following) == 1 and following[0] in ("please", "thanks")) or not following[0].isascii()


def _roles_for(slot: Slot) -> list[str]:
    roles, wording = (each for lexicon in LEXICONS.values() for each in lexicon.roles.items()), wording_of(slot)
    named = (name for name, role in roles if slot.value_type in role.types and role.label.search(wording))
    return list(dict.fromkeys(named))
