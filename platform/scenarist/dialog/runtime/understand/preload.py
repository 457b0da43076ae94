"""Getting a large matcher ready, so that no quick turn waits for it."""

import threading
from contextlib import suppress
from weakref import WeakKeyDictionary

from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.i18n import locale_of_message
from scenarist.dialog.nlu import encoder
from scenarist.dialog.nlu.targets import MANY_EXAMPLES, examples_of
from scenarist.dialog.runtime.compiled import Catalog, compile_document

_warming: WeakKeyDictionary[Catalog, threading.Thread] = WeakKeyDictionary()
_starting = threading.Lock()


def is_slow_to_read(catalog: Catalog) -> bool:
    """Whether `listen` may wait: for an endpoint, or for many examples, on which the first call starts work."""
    if catalog.example_count > MANY_EXAMPLES:
        with _starting:
            if catalog not in _warming:
                _warming[catalog] = threading.Thread(target=_prepare, args=(catalog,), name="matcher", daemon=True)
                _warming[catalog].start()
            if _warming[catalog].is_alive():
                return True
    return encoder.installed.is_remote and catalog.example_count > 0


def _prepare(catalog: Catalog) -> None:
    for spoken in map(catalog.speaking, catalog.languages):
        spoken.matcher.prepare()
        for each in spoken.scenarios.values():
            if each.scenario.intents:
                each.understander.intents.matcher.prepare()


def encode_ahead(document: Scenario | Assistant) -> None:
    """For publishing. An encoder that keeps its vectors then has these for every worker that shares them."""
    compiled = compile_document(document)
    for version in (compiled.in_language(language).document for language in compiled.languages):
        assert isinstance(version, Scenario | Assistant)
        texts = [text for each in examples_of(version).values() for text in each]
        if len(texts) <= MANY_EXAMPLES:
            continue
        model = encoder.installed.for_language(version.language)
        if model and model.kind == "sentences":
            known = [each for each in texts if model.language in (None, locale_of_message(each, version.language).code)]
            with suppress(encoder.Unavailable):
                model.encode_examples(known)
