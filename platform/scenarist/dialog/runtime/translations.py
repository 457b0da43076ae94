"""A document in another language, with every default that came from its own made explicit."""

from collections.abc import Callable

from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.translations import D, translated
from scenarist.dialog.i18n import Language, locale_of


def as_read_in(document: D, language: Language) -> D:
    """For showing its labels and values."""
    locale = locale_of(document.language)
    usual = {"currency": locale.currency, "region": locale.region}

    def settings(_: str, source: Slot) -> dict[str, str]:
        return {key: getattr(source, key) or value for key, value in usual.items() if key in source.type.settings}

    return _with_settings(translated(document, language), document, settings)


def as_spoken_in(document: D, language: Language) -> D:
    """For running it. A slot's role is suggested by its label, and must not change with that."""
    from scenarist.dialog.nlu.periods.pairs import roles_of  # the grammars take time to load

    roles = roles_of(document) if isinstance(document, Scenario) else {}
    return _with_settings(as_read_in(document, language), document, lambda name, _: {"role": roles[name]})


def _with_settings(document: D, source: D, settings: Callable[[str, Slot], dict[str, str]]) -> D:
    if not isinstance(document, Scenario) or not isinstance(source, Scenario):
        return document
    slots = {name: slot.model_copy(update=settings(name, source.slots[name])) for name, slot in document.slots.items()}
    return document.model_copy(update={"slots": slots})
