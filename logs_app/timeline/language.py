"""A session's revisions and reasons in the language of whoever reads its log."""

from functools import lru_cache

from logs_app.entries import EventReader
from logs_app.timeline.values import Compiled
from scenarios_app.catalogs import Loaded, Pinned
from scenarios_app.drafts import author_language
from scenarist.dialog.i18n import Language
from scenarist.dialog.nlg.rewording import Rewording
from scenarist.dialog.runtime.compiled import Catalog, CompiledScenario, compile_document
from scenarist.dialog.runtime.translations import as_read_in


def readable(reader: EventReader) -> EventReader:
    """With labels and values for the page. Its catalog, which masking goes by, is as it was."""

    def translated(each: Loaded) -> Loaded:
        return each._replace(compiled=_in_language(each.compiled, author_language()))

    catalog, root, scenarios = reader.pinned
    reader.pinned = Pinned(catalog, translated(root), {slug: translated(each) for slug, each in scenarios.items()})
    return reader


def rewording_for(*catalogs: Catalog) -> Rewording:
    return _rewording(catalogs, author_language())


@lru_cache(maxsize=32)
def _in_language(compiled: Compiled, language: Language) -> Compiled:
    if compiled.language == language:
        return compiled
    document = compiled.scenario if isinstance(compiled, CompiledScenario) else compiled.assistant
    return compile_document(as_read_in(document, language))


@lru_cache(maxsize=32)
def _rewording(catalogs: tuple[Catalog, ...], language: Language) -> Rewording:
    return Rewording([each for catalog in catalogs for each in catalog.documents], language)
