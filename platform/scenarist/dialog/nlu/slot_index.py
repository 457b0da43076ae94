"""An index of a scenario's slots by name, choice, type and role."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from scenarist.dialog.format.offers import Offer
from scenarist.dialog.format.roles import ROLES
from scenarist.dialog.format.slots import Slot, ValueType
from scenarist.dialog.format.values import as_number
from scenarist.dialog.i18n import all_locales
from scenarist.dialog.nlg.prices import own_price_key
from scenarist.dialog.nlu.grammar.choices import Chosen, names_of
from scenarist.dialog.nlu.grammar.mentions import Mention, ReaderInput, wording_of
from scenarist.dialog.nlu.lexicon import Shape
from scenarist.dialog.nlu.patterns import has_any
from scenarist.dialog.nlu.periods.pairs import Period, events_of, roles_in
from scenarist.dialog.nlu.phrase_index import PhraseIndex, squeeze
from scenarist.dialog.nlu.roles import SLOT_WORDS, has_word, role_of, same_labels
from scenarist.dialog.nlu.utterance import WORD, Span, Utterance, fold

MOST_RIVALS = 12
"""With more slots of one kind than this, a value goes only to the slot that is asked or named."""
COLON = re.compile(" ?[:=]")


@dataclass(kw_only=True, eq=False)
class Label(Mention):
    """A slot's own name, in a message."""

    slot: str


class _Name(NamedTuple):
    """What a phrase names: a slot, or one of its choices."""

    slot: str
    value: str | None = None
    is_title: bool = False


class Family(NamedTuple):
    adults: str
    children: str


NOTHING = _Name("")


class SlotIndex:
    def __init__(self, slots: Mapping[str, Slot], topic: str, periods: dict[ValueType, Period]) -> None:
        self.periods = periods
        self.events = {name: events_of(name, slots[name]) for period in periods.values() for name in period}
        self.topic = topic
        """What the scenario is called."""
        # Text that must be in a list is read as a choice.
        slots = {
            name: slot.model_copy(update={"value_type": "enum"})
            if slot.values_from and slot.type.is_free_text
            else slot
            for name, slot in slots.items()
        }
        # A slot's name says what it is for as well as its label does, and often in another language.
        self.slots = {
            name: slot.model_copy(
                update={"synonyms": [*slot.synonyms, name.replace("_", " "), *same_labels(slot.label)]}
            )
            for name, slot in slots.items()
        }
        self._roles = roles_in(periods)
        self.stems: dict[tuple[str, object], set[str]] = {}
        """Of each slot's wording, in each language that it has been compared in."""
        self.units: dict[str, set[str]] = {}
        """In which each slot asks for its number."""
        self.by_type: dict[ValueType, list[str]] = {}
        for name, slot in slots.items():
            self.by_type.setdefault(slot.value_type, []).append(name)
        self.family = _family_among({name: slots[name] for name in self.by_type.get("integer", [])})
        if self.family:  # "4 people" counts no children
            self._roles |= {
                name: role for name, role in zip(self.family, ("party", "none"), strict=True) if not slots[name].role
            }
        labels = [(phrase, _Name(name)) for name, slot in self.slots.items() for phrase in (slot.label, *slot.synonyms)]
        labels += self._kind_names(taken={squeeze(phrase) for phrase, _ in labels})
        choices = [entry for name in self.by_type.get("enum", []) for entry in _names_of(name, slots[name].choices({}))]
        # Where words are joined, a choice is followed by its kind with no space. That word names nothing.
        kinds = {word for name in self.by_type.get("enum", []) for word in slots[name].label.split()[:-1]}
        labels += [(word, NOTHING) for word in kinds if not word.isascii()]
        self._phrases = PhraseIndex([*(entry for entry in labels if len(entry[0]) > 1), *choices])
        self._listed_in_context = [name for name in self.by_type.get("enum", []) if slots[name].values_from]
        self.lists = [name for name, slot in slots.items() if slot.many]
        self.priced = [name for name, slot in slots.items() if own_price_key(slot)]

    def find_names(self, source: ReaderInput, asking: str | None) -> Iterator[Mention]:
        """The slots and the choices that a message names."""
        message, sentences = source.message, source.message.lexicon.sentences
        live = ((name, self.slots[name].offers(source.context)) for name in self._listed_in_context)
        listed = (entry for name, offers in live for entry in _names_of(name, offers.within(message.shown)))
        found = list(self._phrases.find(message))
        found += PhraseIndex(listed).find(message) if self._listed_in_context else ()
        starts = {span.start for span, _ in found}
        for span, meanings in found:
            if not (names := [each for each in meanings if each is not NOTHING]):
                continue
            # A choice called "in" or "A" is seldom meant when that word stands in a sentence.
            text = message.text_of(span)
            is_everyday = text.isascii() and (len(text) == 1 or sentences.is_plain(text))
            # A synonym may only describe the next word: "standard size", "quick question".
            describes = (span.end + 1 not in starts and message.after(span, sentences.noun_after)) or (
                has_any(text, sentences.adverbs) and message.unexplained(each for each, _ in found)
            )
            # At "what is the dog's name?", "the name" is the dog's.
            if asking and all(each.value is None for each in names) and self._is_short_for(text, asking):
                names = [_Name(asking)]
            for name, value, is_title in _fewest(names, asking):
                if value is None:
                    # Nor is a slot that is called "to".
                    if not is_everyday or message.after(span, COLON):
                        yield Label(span.start, span.end, kind="text", slot=name)
                elif not is_everyday or (name == asking and _is_the_point(span, message)):
                    chosen = Chosen(span.start, span.end, kind="enum", slot=name, value=value)
                    yield replace(chosen, doubt="unsure") if describes and not is_title else chosen

    def _is_short_for(self, phrase: str, name: str) -> bool:
        slot = self.slots[name]
        return slot.value_type == "text" and fold(slot.label).endswith(f" {phrase.removeprefix('the ')}")

    @cached_property
    def by_role(self) -> dict[str, list[str]]:
        roles: dict[str, list[str]] = {}
        for name in self.slots:
            roles.setdefault(self.role(name), []).append(name)
        return roles

    @cached_property
    def texts(self) -> list[str]:
        """The slots for free text, and of each role the first few."""
        names = (name for names in self.by_role.values() for name in names[:MOST_RIVALS])
        return [name for name in names if self.slots[name].type.is_free_text]

    @cached_property
    def counts_people(self) -> bool:
        """Whether a slot is for a whole party. Where adults and children have slots of their own, none is."""
        subgroups = [word for locale in all_locales() for word in locale.lexicon.people.subgroups]
        counts = self.by_type.get("integer", [])
        return any(self.role(name) == "party" for name in counts) and not any(
            has_word(wording_of(self.slots[name]), word) for name in counts for word in subgroups
        )

    def role(self, name: str) -> str:
        if name not in self._roles:
            self._roles[name] = role_of(name, self.slots[name])
        return self._roles[name]

    def end_of(self, event: str) -> str | None:
        """Whether that happens at the `start` or the `finish`. None if at both or neither."""
        roles = {self.role(name) for name, events in self.events.items() if event in events}
        return roles.pop() if len(roles) == 1 else None

    def shape_of(self, name: str) -> Shape | None:
        """None for a slot that takes whole sentences."""
        slot, role = self.slots[name], self.role(name)
        if slot.value_type in ("person_name", "address"):
            return "address" if slot.value_type == "address" else "person_name"
        return None if role == "sentences" else "unknown" if role in ("none", "title") else "name"

    def _kind_names(self, taken: set[str]) -> Iterator[tuple[str, _Name]]:
        """Any date is "the date", but a fact about a person, such as their birth, needs its own name."""
        for words in SLOT_WORDS:
            for name in self.by_type.get("person_name", []):
                others = words.person_labels(self.slots[name].label)
                yield from ((phrase, _Name(name)) for phrase in others if squeeze(phrase) not in taken)
            for kind, phrases in words.kind_names.items():
                names = self.by_type.get(kind, [])
                names = [name for name in names if kind == "person_name" or not ROLES[self.role(name)].is_personal]
                if kind == "address" and len(names) > 1:
                    continue  # the word before it says which
                free = [each for each in phrases if squeeze(each.split()[-1]) not in taken]
                yield from ((phrase, _Name(name)) for phrase in free for name in names)


def _family_among(counts: Mapping[str, Slot]) -> Family | None:
    people = [locale.lexicon.people for locale in all_locales()]
    labels = {name: fold(slot.label or name.replace("_", " ")) for name, slot in counts.items()}
    adults = [name for name, label in labels.items() if any(words.adults.search(label) for words in people)]
    children = [name for name, label in labels.items() if any(words.children.search(label) for words in people)]
    return Family(*adults, *children) if len(adults) == len(children) == 1 and adults != children else None


def _names_of(name: str, choices: list[Offer]) -> Iterator[tuple[str, _Name]]:
    for choice in choices:
        for place, phrase in enumerate(names_of(choice)):
            if as_number(phrase) is None:  # numbers have their own grammar
                yield phrase, _Name(name, choice.value, is_title=place == 0)
                for locale in all_locales():
                    yield from (
                        (form, _Name(name, choice.value)) for form in locale.lexicon.sentences.inflections(phrase)
                    )


def _fewest(names: list[_Name], asking: str | None) -> list[_Name]:
    """A phrase that names more than MOST_RIVALS slots counts only for the slot being asked."""
    return list(dict.fromkeys(names if len(names) <= MOST_RIVALS else (each for each in names if each.slot == asking)))


def _is_the_point(span: Span, message: Utterance) -> bool:
    """Whether it is the last word that counts: "in, please" and "I'll take A", but not "a moment"."""
    following = WORD.findall(message.text, span.end)
    is_courtesy = len(following) == 1 and following[0] in message.lexicon.acts.courtesies
    return not following or is_courtesy or not following[0].isascii()
