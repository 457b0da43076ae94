"""What of a message may go to an embeddings endpoint: its ordinary words, and no personal value."""

import re
from datetime import datetime

from scenarist.dialog.i18n import all_locales, locale_of_message
from scenarist.dialog.nlg.display import show
from scenarist.dialog.nlu.terms import words_for
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.situation import addressee, asked_slot, situation
from scenarist.dialog.runtime.state import Frame, State

WORD = re.compile(r"\w+")
ORDINARY = re.compile(r"\W*(?:[^\W\d_]|['’-])+\W*")
"""No digit, address, handle or mask."""


def shareable(catalog: Catalog, state: State, now: datetime, text: str) -> str:
    """Nothing, where the message may be the answer to a question about something personal."""
    asked = asked_slot(catalog, state)
    if asked and (asked.sensitive or asked.type.identifies_person or asked.type.is_free_text or asked.type.is_secret):
        return ""
    withheld = _values_in(catalog, state, now, text)
    locale = locale_of_message(text, catalog.root.language)
    withheld |= {word.casefold() for word in words_for(text, locale.code).personal(text)}
    foreign = "|".join(each.script.pattern for each in all_locales() if each.letters != locale.letters)
    return " ".join(
        token
        for token in text.split()
        if ORDINARY.fullmatch(token) and not re.search(f"[@•]|{foreign}", token)
        if not any(_is_among(word, withheld) for word in WORD.findall(token.casefold()))
    )


def _values_in(catalog: Catalog, state: State, now: datetime, text: str) -> set[str]:
    """The words of what the session holds, and of each value that one of its scenarios finds in the text."""
    held = [*state.context.values(), *(value for frame in state.frames for value in frame.answers.values())]
    said = [show(each) for each in held if isinstance(each, str)]
    running = addressee(catalog, state)
    readers = [(each, Frame(each.slug, each.scenario.entry_node)) for each in catalog.scenarios.values()]
    for compiled, frame in [*readers, *filter(None, [running])]:
        where = situation(compiled, frame, state, now)
        parse, slots = compiled.understander.parse(text, where), compiled.scenario.slots
        public = compiled.public.fields
        said += [parse.message.text_of(e) for e in parse.mentions if f"slots.{getattr(e, 'slot', '')}" not in public]
        heard = compiled.understander.without_intents.read(text, where)
        said += [show(value) for name, value in heard.slots.items() if slots[name].type.is_free_text]
    return {word for each in said for word in WORD.findall(each.casefold())}


def _is_among(word: str, withheld: set[str]) -> bool:
    """Where words take endings with no space, a value is the start of one."""
    return word in withheld or (not word.isascii() and any(word[:end] in withheld for end in range(2, len(word))))
