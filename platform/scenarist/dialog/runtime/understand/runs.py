"""A request that asks for its scenario more than once, or takes back one of its own values."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from scenarist.dialog.nlu.initial_values import HANDLE, without_values
from scenarist.dialog.nlu.intent_reader import MAX_PARTS
from scenarist.dialog.nlu.targets import SCENARIO
from scenarist.dialog.nlu.terms import parts_of, read_terms, words_for
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.understand.start import StartReader


class RunReader:
    """In "send 10 to Leo, then 20 to Mia", the second part has its own values and borrows the words of the first."""

    def __init__(self, start: StartReader, slug: str, text: str) -> None:
        self._start, self._slug, self._text = start, slug, text
        self._compiled, self._own = start.catalog.scenarios[slug], start.words_of(slug)
        self._words = words_for(text, self._compiled.language)

    def read(self, whole: Understanding) -> list[Understanding]:
        """`whole` is the text read as one request."""
        parts = parts_of(self._text, self._compiled.language)
        if not 1 < len(parts) <= 2 * MAX_PARTS:
            return [whole]
        runs: list[Understanding] = []
        said = lead_in = ""
        is_divided = False
        for part in parts:
            heard = self._read(part)
            if not heard.slots and not self._terms(part) & self._own:
                lead_in += part  # such as "no, " or "and "
                continue
            part, lead_in = lead_in + part, ""
            changed = self._changed(runs[-1].slots, heard.slots) if runs else []
            if changed and self._words.takes_back(part):
                runs[-1], is_divided = replace(runs[-1], slots=runs[-1].slots | heard.slots), True
            elif changed and self._is_another(part, said, heard, changed):
                runs, said, is_divided = [*runs, heard], part, True
            else:
                said += part
                joined = self._read(said) if runs else heard
                runs[-1:] = [replace(joined, slots=joined.slots | runs[-1].slots) if runs else joined]
        return runs if is_divided else [whole]

    def beside(self, stored: Mapping[str, Any]) -> Understanding | None:
        """The text as a further run, beside the one that is under way: "also send 20 to Mia"."""
        if not self._words.adds(self._text) or self._words.takes_back(self._text):
            return None
        heard = self._read(self._text)
        changed = self._changed(stored, heard.slots)
        return heard if changed and self._has_nothing_else(self._text, heard) else None

    def _read(self, part: str) -> Understanding:
        return self._start.read(self._slug, self._with_request(part), afresh=True)

    def _with_request(self, part: str) -> str:
        if self._terms(part) & self._own:
            return part
        wordings = " ".join([self._text, *self._start.catalog.examples.get(SCENARIO + self._slug, [])[:1]])
        borrowed = next((word for word in wordings.split() if self._terms(word) & self._own), "")
        return self._words.completed(part.strip(" ,;.!"), borrowed.strip(",;.!"))

    def _changed(self, before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
        slots = self._compiled.scenario.slots
        return [name for name, value in after.items() if before.get(name, value) != value and not slots[name].many]

    def _is_another(self, part: str, before: str, heard: Understanding, changed: list[str]) -> bool:
        """One other value may belong to the same run: "for Tom and Mary", "ham and mushrooms"."""
        is_repeated = bool(self._terms(part) & self._terms(before) & self._own)
        is_handle = any(HANDLE.fullmatch(str(heard.slots[name])) for name in changed)
        is_apart = len(changed) > 1 or is_repeated or is_handle or self._words.adds(part)
        return is_apart and self._has_nothing_else(part, heard)

    def _has_nothing_else(self, part: str, heard: Understanding) -> bool:
        parse = self._start.values(self._slug, part, afresh=True)[1]
        language = self._compiled.language
        rests = (without_values(parse, heard.slots, language, stands_in) for stands_in in (False, True))
        return any(self._terms(rest) <= self._own for rest in rests) and not read_terms(part, language).declines

    def _terms(self, text: str) -> set[str]:
        """The weighty ones, without those that only stand for a value, such as "money"."""
        stand_ins = read_terms(" ".join(self._words.stand_ins.values()), self._compiled.language).weighty
        return read_terms(text, self._compiled.language).weighty - stand_ins
