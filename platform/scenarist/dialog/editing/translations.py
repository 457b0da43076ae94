"""Keep translations with their texts when those move, change or go."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from scenarist.dialog.editing.fingerprints import fingerprint
from scenarist.dialog.editing.pairs import pair_up
from scenarist.dialog.format.base import Part
from scenarist.dialog.format.fields import specs
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Document, Wording
from scenarist.dialog.format.translations import D, dotted, sources_of, translation_of
from scenarist.dialog.i18n import Language

IDENTIFIED = ("values", "scenarios")
"""Another choice or scenario must never be offered under the name of one that stood in its place."""


class TranslatedText(NamedTuple):
    wording: Wording
    fingerprint: str | None = None


Entries = dict[Language, dict[str, TranslatedText]]


def entries_of(document: Document) -> Entries:
    return {
        language: {
            key: TranslatedText(wording, document.translated_from.get(language, {}).get(key))
            for key, wording in translation_of(document, language).items()
        }
        for language in document.translations
    }


def with_entries(document: D, entries: Entries) -> D:
    texts = {language: {key: each.wording for key, each in own.items()} for language, own in entries.items() if own}
    kept = {
        language: prints
        for language, own in entries.items()
        if (prints := {key: each.fingerprint for key, each in own.items() if each.fingerprint})
    }
    return document.model_copy(update={"translations": texts, "translated_from": kept})


def follow_edit(before: Document, after: D) -> D:
    """For an edit that left the translations alone. Names must be the same in both: a rename moves its own."""
    if not before.translations or after.translations != before.translations:
        return after
    entries = carried(before, after)
    return after if entries == entries_of(after) else with_entries(after, entries)


def carried(before: Document, after: Document) -> Entries:
    """The translations of `before`, each at the path that its text has in `after`."""
    then, now, finder = sources_of(before), sources_of(after), _Finder(before, after)
    entries: Entries = {}
    for language, own in entries_of(before).items():
        entries[language] = {key: each for key, each in own.items() if key not in then}  # the checks report these
        for key, each in own.items():
            old = then.get(key)
            new = now.get(finder.path_now(old.path)) if old else None
            if old is None or new is None or (old.wording and new.wording == ""):
                continue
            was = fingerprint(old.wording, each.wording)
            is_kept = (each.fingerprint or "").endswith(was.partition("-")[2])
            has_changed = was != fingerprint(new.wording, each.wording)
            entries[language][dotted(new.path)] = (
                TranslatedText(each.wording, was) if has_changed and not is_kept else each
            )
        is_in_place = entries[language].keys() == own.keys()
        entries[language] = {key: entries[language][key] for key in own} if is_in_place else entries[language]
    return entries


def merged(document: D, sides: Sequence[Document], merge: Callable[..., dict[str, TranslatedText]]) -> D:
    """With the translations of the documents that it was merged from. `merge` takes one language's of each."""
    if not any(each.translations for each in sides):
        return document
    entries = [carried(each, document) for each in sides]
    languages = dict.fromkeys(language for each in entries for language in each)
    return with_entries(document, {code: merge(*(each.get(code, {}) for each in entries)) for code in languages})


def moved(document: D, section: str, old: str, new: str, keeps_old: bool = False) -> D:
    """With the translations of one node, slot or intent under another name."""
    if not document.translations:
        return document
    entries, start = entries_of(document), f"{section}.{old}."
    for language, own in entries.items():
        renamed = {(f"{section}.{new}.{k.removeprefix(start)}" if k.startswith(start) else k): own[k] for k in own}
        entries[language] = own | renamed if keeps_old else renamed
    return with_entries(document, entries)


def rewrite_templates(document: Document, data: Mapping[str, Any], rewrite: Callable[[str], str]) -> None:
    """Of the translations in `data`, which is the document's JSON."""
    sources = sources_of(document) if document.translations else {}
    for texts in data.get("translations", {}).values():
        for key, wording in texts.items():
            if key in sources and sources[key].kind == "template" and isinstance(wording, str):
                texts[key] = rewrite(wording)


class _Finder:
    """Follows a path through two versions of a document."""

    def __init__(self, before: Document, after: Document) -> None:
        self.before, self.after = before, after
        self._places: dict[int, dict[int, int]] = {}

    def path_now(self, path: Path) -> str:
        """Empty if its part is gone."""
        then: Any = self.before
        now: Any = self.after
        found: list[str | int] = []
        for key in path:
            if isinstance(then, list):
                if (index := self._places_in(then, now, found[-1]).get(int(key))) is None:
                    return ""
                then, now, key = then[int(key)], now[index], index
            else:
                then, now = _member(then, str(key)), _member(now, str(key))
            found.append(key)
            if now is None and then is not None and len(found) < len(path):
                return ""
        return dotted(tuple(found))

    def _places_in(self, then: list[Any], now: list[Any], key: str | int) -> dict[int, int]:
        if id(then) not in self._places:
            self._places[id(then)] = _places(then, now, is_editable=key not in IDENTIFIED)
        return self._places[id(then)]


def _member(holder: Any, key: str) -> Any:
    if isinstance(holder, Part):
        return getattr(holder, spec.attribute) if (spec := specs(type(holder)).get(key)) else None
    return holder.get(key) if isinstance(holder, dict) else None


def _places(then: list[Any], now: list[Any], is_editable: bool) -> dict[int, int]:
    """Each item's index now. One that is unlike any other was edited, if it stands where an old one stood."""
    places = {old: new for new, old in pair_up(then, now).items()}
    taken = set(places.values())
    for old in (each for each in range(len(then)) if is_editable and each not in places):
        new = places.get(old - 1, old - 1) + 1
        if new < len(now) and new not in taken:
            places[old] = new
            taken.add(new)
    return places
