"""A session's language: who chooses it, and how a change is logged."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from scenarist.dialog.format.translations import sources_of, translation_of
from scenarist.dialog.i18n import Language, Text, all_locales, locale_of
from scenarist.dialog.nlg.display import show
from scenarist.dialog.nlu.language_switch import WORD, LanguageRequest, requested_language, written_in
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.compiled import Catalog, CompiledDocument
from scenarist.dialog.runtime.events import ScenarioActivated
from scenarist.dialog.runtime.inputs import Message
from scenarist.dialog.runtime.situation import asked_slot
from scenarist.dialog.runtime.state import State

CODE = re.compile(r"\{[^{}]*\}")

LanguageCause = Literal["opened", "asked", "written"]

REASONS: dict[LanguageCause, Text] = {
    "opened": Text("The caller or the user’s settings chose {language} for the session."),
    "asked": Text("The user chose {language}, so the session goes on in it."),
    "written": Text("The first message is written in {language}, so the session goes on in it."),
}


class LanguageChoice(NamedTuple):
    language: Language
    cause: LanguageCause
    is_all: bool = False
    """The message says nothing else, so the bot repeats itself."""


def best_language(tags: Sequence[str], offered: Sequence[Language]) -> Language | None:
    """The first of these tags, such as `en-GB`, whose language is offered."""
    codes = (tag.replace("_", "-").partition("-")[0].lower() for tag in tags)
    return next((code for code in codes if code in offered), None)


def open_in(catalog: Catalog, state: State, language: str | None, preferred: Sequence[str]) -> None:
    """A caller's `language` stands until the user asks for another. A preference gives way to the first message."""
    if len(offered := catalog.languages) > 1:
        given = best_language([language or ""], offered)
        speak(catalog, state, given or best_language(preferred, offered) or offered[0])
        state.may_switch = given is None


def speak(catalog: Catalog, state: State, language: Language) -> None:
    state.language = None if language == catalog.languages[0] else language


def choose_language(catalog: Catalog, state: State, message: Message) -> LanguageChoice | None:
    """What the message says about the language, if anything. It may be the one that the session has."""
    offered = catalog.languages
    current = state.language or offered[0]
    if message.language:
        language = best_language([message.language], offered) or current
        # A button for a language may send its name too, for the transcript.
        is_all = not message.slots and message.text in ("", *(each.name for each in all_locales()))
        return LanguageChoice(language, "asked", is_all)
    if len(offered) == 1 or not message.text or message.slots or state.handoff:
        return None
    if (request := requested_language(message.text, offered)) and not _is_an_answer(catalog, state, request, current):
        return LanguageChoice(request.language, "asked", True)
    if not state.may_switch:
        return None
    asked = asked_slot(catalog, state)
    language = written_in(message.text, current, partial(_own_words, catalog), bool(asked and asked.type.is_free_text))
    return LanguageChoice(language, "written") if language in offered and language != current else None


def repeating(message: Message) -> Understanding:
    return Understanding(dialog_act="repeat", by="rules" if message.text else "client")


def language_event(catalog: Catalog, slug: str, cause: LanguageCause, timestamp: str) -> ScenarioActivated:
    """`catalog` speaks the new language."""
    language = catalog.root.language
    reason = REASONS[cause](language, language=locale_of(language).name)
    return ScenarioActivated(slug, "KEEP", reason, timestamp, language=language)


def source_of_button(catalog: Catalog, state: State, text: str) -> str | None:
    """A translated button is read as the author's own words, so that it leads where the source's does."""
    frame = state.active
    for spoken in (catalog.scenarios[frame.scenario], catalog.root) if frame else (catalog.root,):
        if spoken.language != spoken.source.language:
            buttons, said = _buttons(spoken.source, spoken.language), text.casefold()
            if found := (frame and buttons.get((frame.node, said))) or buttons.get((None, said)):
                return found
    return None


@lru_cache(maxsize=256)
def _buttons(source: CompiledDocument, language: Language) -> dict[tuple[object, str], str]:
    """By the node that shows it, if only one does, and by its translation."""
    sources = sources_of(source.document)
    return {
        (path[1] if path[0] == "nodes" else None, str(wording).strip().casefold()): str(sources[key].wording)
        for key, wording in translation_of(source.document, language).items()
        if key in sources and "buttons" in (path := sources[key].path)[2:]
    }


def _is_an_answer(catalog: Catalog, state: State, request: LanguageRequest, current: Language) -> bool:
    """A scenario may itself ask about languages, as a school or a translation agency would."""
    if request.is_bare and request.language == current:
        return True
    if not state.frames:
        return False
    frame = state.frames[-1]
    scenario = catalog.speaking(state.language).scenarios[frame.scenario].scenario
    asked = scenario.slots.get(frame.asking or "")
    if asked and asked.offers(state.context).holding(request.name):
        return True
    return any(request.name in each.casefold() for each in scenario.nodes[frame.node].buttons)


@lru_cache(maxsize=64)
def _own_words(catalog: Catalog, language: Language) -> set[str]:
    """The words that the bot uses in this language and in no other, such as "refund" but not its brand."""
    words: dict[bool, set[str]] = {True: set(), False: set()}
    for document in catalog.documents:
        sources = {key: each.wording for key, each in sources_of(document).items() if each.is_needed}
        versions = {each: translation_of(document, each) for each in document.translations}
        for code, texts in (versions | {document.language: sources}).items():
            for wording in texts.values():
                # Authors add examples in other languages to their own.
                if isinstance(wording, str) or code == language:
                    words[code == language].update(WORD.findall(CODE.sub(" ", show(wording)).casefold()))
    return words[True] - words[False]
