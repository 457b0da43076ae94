"""What the understander knows of a scenario's slots: their names, their choices and what each is for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from scenarist.dialog.format.slots import Slot, ValueType
from scenarist.dialog.format.values import as_number, choices_of
from scenarist.dialog.language.grammar.choices import Chosen, names_of
from scenarist.dialog.language.grammar.mentions import Mention, Setting, wording_of
from scenarist.dialog.language.languages import LEXICONS
from scenarist.dialog.language.lexicon import Shape
from scenarist.dialog.language.message import WORD, fold
from scenarist.dialog.language.phrase_index import PhraseIndex

LONGEST_NAME = 200
"""A text slot that allows more than this is for sentences."""


@dataclass(kw_only=True, eq=False)
class Label(Mention):
    """A slot's own name, in a message."""

    slot: str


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
        self._labels = PhraseIndex(
            (phrase, name) for name, slot in self.slots.items() for phrase in {slot.label, *slot.synonyms} if phrase[1:]
        )
        self._choices = PhraseIndex(entry for name in self.by_type.get("enum", []) for entry in self._named(name, {}))
        self._listed_in_context = [name for name, slot in slots.items() if slot.values_from]

    def find_names(self, setting: Setting) -> Iterator[Mention]:
        """The slots and the choices that a message names."""
        message = setting.message
        for span, names in self._labels.find(message):
            yield from (Label(start=span.start, end=span.end, kind="text", slot=name) for name in dict.fromkeys(names))
        listed = PhraseIndex(entry for name in self._listed_in_context for entry in self._named(name, setting.context))
        for index in (self._choices, listed):
            for span, choices in index.find(message):
                # The value "in" or "A" is seldom meant when it stands in a sentence.
                text = message.text[span.start : span.end]
                is_everyday = text.isascii() and (len(text) == 1 or message.lexicon.sentences.is_plain(text))
                if not (is_everyday and len(WORD.findall(message.text)) > 3) and not (is_everyday and message.unexplained([span])):
                    for name, value, is_title in choices:
                        yield Chosen(start=span.start, end=span.end, kind="enum", slot=name, value=value, is_title=is_title and not is_everyday)

    @cached_property
    def by_role(self) -> dict[str, list[str]]:
        roles: dict[str, list[str]] = {}
        for name in self.slots:
            for role in self.roles_of(name):
                roles.setdefault(role, []).append(name)
        return roles

    def roles_of(self, name: str) -> list[str]:
        return _roles(self.slots[name].value_type, wording_of(self.slots[name]))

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

    def _named(self, name: str, context: Mapping[str, object]) -> Iterator[tuple[str, tuple[str, str, bool]]]:
        for choice in choices_of(self.slots[name], context):
            for place, phrase in enumerate(names_of(choice)):
                if as_number(phrase) is None:  # numbers have their own grammar
                    yield phrase, (name, choice.value, place == 0)


@lru_cache(maxsize=4096)
def _roles(value_type: ValueType, wording: str) -> list[str]:
    named = (
        name
        for lexicon in LEXICONS.values()
        for name, role in lexicon.roles.items()
        if value_type in role.types and role.label.search(wording)
    )
    return list(dict.fromkeys(named))
