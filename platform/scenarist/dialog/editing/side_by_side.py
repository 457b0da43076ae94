"""A document's texts beside their translations into one language."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from scenarist.dialog.editing.fingerprints import fingerprint, is_outdated
from scenarist.dialog.editing.translations import TranslatedText, entries_of, with_entries
from scenarist.dialog.format.scenario import Document, Wording
from scenarist.dialog.format.translations import D, Source, consent_paths, sources_of
from scenarist.dialog.i18n import Language

State = Literal["missing", "outdated", "translated", "optional", "unused"]


class Line(NamedTuple):
    key: str
    source: Source
    text: str
    """The translation. A list has one item to a line."""
    state: State
    is_consent: bool = False

    @property
    def source_text(self) -> str:
        return as_text(self.source.wording)

    @property
    def is_usual(self) -> bool:
        """Whether a translator is shown it unasked. Empty texts and notes for a model seldom need translating."""
        if self.text or self.source.is_needed or self.source.kind == "words":
            return True
        return bool(self.source.wording) and self.source.path[-1] not in ("description", "prompt", "nlu")


def lines_of(document: Document, language: Language) -> list[Line]:
    """Translations of no text come last, as `unused`."""
    entries = entries_of(document).get(language, {})
    sources = sources_of(document) if language != document.language else {}
    consents = set(consent_paths(document, sources))
    lines = [
        Line(key, source, as_text(entry.wording) if entry else "", _state(source, entry), key in consents)
        for key, source in sources.items()
        for entry in [entries.get(key)]
    ]
    unused = (key for key in entries if key not in sources)
    return lines + [Line(key, Source((), "text", "", False), as_text(entries[key].wording), "unused") for key in unused]


def _state(source: Source, entry: TranslatedText | None) -> State:
    if entry is None:
        return "missing" if source.is_needed else "optional"
    return "outdated" if is_outdated(entry.fingerprint, source.wording, entry.wording) else "translated"


def as_text(wording: Wording) -> str:
    return ("\n".join(wording) if isinstance(wording, list) else wording).strip()


def entry_for(line: Line, text: str, source_text: str | None = None) -> TranslatedText:
    """`text` as the translation of the line's source, or of an earlier wording of it."""
    items = [each.strip() for each in text.split("\n") if each.strip()]
    wording: Wording = items if line.source.kind == "words" else text.strip()
    return TranslatedText(wording, fingerprint(line.source.wording if source_text is None else source_text, wording))


def with_translations(document: D, language: Language, changed: Mapping[str, TranslatedText]) -> D:
    """An entry with no wording takes the translation away."""
    if not changed:
        return document
    entries = entries_of(document)
    own = entries.get(language, {}) | dict(changed)
    ordered = {key: own[key] for key in (*sources_of(document), *own) if key in own and own[key].wording}
    return with_entries(document, entries | {language: ordered})
