"""The role that a slot's wording suggests, which the studio shows and a file without a role gets."""

from scenarist.dialog.format.roles import roles_for
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import as_number
from scenarist.dialog.i18n import all_locales
from scenarist.dialog.nlu.utterance import WORD, fold

LONGEST_NAME = 200
"""A text slot that allows more than this is for sentences."""
SLOT_WORDS = [locale.lexicon.slots for locale in all_locales()]
"""Of every language, since a slot's name is often in another than its label."""


def role_of(name: str, slot: Slot) -> str:
    """A role that does not suit the slot's type is ignored."""
    return slot.role if slot.role and slot.role in roles_for(slot.value_type) else suggest_role(name, slot)


def suggest_role(name: str, slot: Slot) -> str:
    names = [_spaced(each) for each in (slot.label, *slot.synonyms, name)]
    roles = roles_for(slot.value_type)
    if found := next((role for role in roles if any(_is_called(role, each) for each in names)), None):
        return found
    if "sentences" in roles and (as_number(slot.max) or 0) > LONGEST_NAME:
        return "sentences"
    question = _spaced(slot.question)
    return next((role for role in ("sentences", "party") if role in roles and _is_called(role, question)), "none")


def same_labels(label: str) -> list[str]:
    """Everyday words for the same thing: "kids" for "Number of children"."""
    said = _spaced(label)
    return [
        other
        for words in SLOT_WORDS
        for row in words.same_labels
        if any(said.replace(number, "").strip() in row for number in ("", *words.number_labels))
        for other in row
    ]


def has_word(text: str, word: str) -> bool:
    """A Latin word must be whole. Other scripts join their words, so there it may be a part of one."""
    spaced = f" {_spaced(text)} "
    return f" {word} " in spaced or f" {word}s " in spaced if word.isascii() else word in spaced.replace(" ", "")


def _spaced(text: str) -> str:
    return " ".join(WORD.findall(fold(text)))


def _is_called(role: str, name: str) -> bool:
    for words in SLOT_WORDS:
        if (known := words.roles.get(role)) is None:
            continue
        head = name
        while tail := next((each for each in words.label_tails if head != each and _ends(head, each)), None):
            head = head.removesuffix(tail).rstrip()
        if name in known.names or any(_ends(each, word) for word in known.heads for each in (name, head)):
            return True
        if any(has_word(name, word) for word in known.words):
            return True
    return False


def _ends(text: str, word: str) -> bool:
    return f" {text}".endswith(f" {word}" if word.isascii() else word)
