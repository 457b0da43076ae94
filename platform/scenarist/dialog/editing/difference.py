"""What changed between two documents, in an author's words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel
from pydantic_core import to_json

from scenarist.dialog.actions.base import BaseAction
from scenarist.dialog.editing.fingerprints import is_outdated
from scenarist.dialog.editing.labels import Describer
from scenarist.dialog.editing.pairs import pair_up, same
from scenarist.dialog.editing.places import SECTIONS, SETTINGS, place_of, section_title
from scenarist.dialog.editing.renamed import follow_renames
from scenarist.dialog.editing.translations import TranslatedText, carried, entries_of
from scenarist.dialog.format.assistant import Assistant, Member
from scenarist.dialog.format.conditions import Comparison, Condition, parts
from scenarist.dialog.format.nodes import Transition
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.rich import Card
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Choice
from scenarist.dialog.format.tests import Test, TestStep
from scenarist.dialog.format.translations import sources_of
from scenarist.dialog.i18n import LANGUAGES, Language, Text, locale_of
from scenarist.dialog.nlg.conditions import SIGNS, field_label, field_value

Kind = Literal["added", "removed", "changed"]

LISTS = ("global_transitions", "tests", "scenarios")
TRANSLATION = Text("Translation: {language}")
OUTDATED, STILL_RIGHT = Text("Older than its source"), Text("Still right")
NAMED_RULE, NUMBERED_RULE = Text("{name} rule"), Text("Rule {number}")
STEP = Text("Message {number}")
ORDER = Text("Order")
STATES = {"added": Text("added"), "removed": Text("removed")}
MAX_IN_ORDER = 8


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    section: str
    """Such as Node “Screening”. A section's changes come together."""
    subject: str
    """Such as "Gold card rule". Empty when the whole section was added or removed."""
    before: str
    after: str
    path: Path
    """In the later document, unless it was removed."""
    language: Language
    detail: str = ""
    """For a threshold, what it bounds: "Annual income ≥"."""

    def __str__(self) -> str:
        subject = self.subject or self.section
        if self.kind == "changed":
            return f"{subject}: {self.before or '–'} → {self.after or '–'}"
        text = f": {self.after or self.before}" if self.subject and (self.after or self.before) else ""
        return f"{subject} ({STATES[self.kind](self.language)}){text}"

    @property
    def with_section(self) -> str:
        """For a list that has no headings."""
        return f"{self.section} › {self}" if self.subject else str(self)


class Location(NamedTuple):
    path: Path
    section: str
    subject: str = ""

    def at(self, key: str | int, word: str = "") -> "Location":
        return self.called(word)._replace(path=(*self.path, key))

    def called(self, word: str) -> "Location":
        return self._replace(
            subject=" › ".join(each for each in (self.subject, word) if each not in ("", self.section))
        )


def difference(before: Scenario | Assistant, after: Scenario | Assistant, language: Language) -> list[Change]:
    """Of two scenarios or two assistants. Empty only if they export to the same bytes."""
    renames: list[tuple[str, str, str]] = []
    if isinstance(before, Scenario) and isinstance(after, Scenario):
        before, renames = follow_renames(before, after)
    comparer = _Comparer(before, after, language)
    changes = [
        comparer.change(comparer.section(key, new).at("name", comparer.now.key("slug")), old, new)
        for key, old, new in renames
    ]
    for key, value in after:
        if key in ("translations", "translated_from"):
            continue
        section = comparer.now.key(key) if key in (*SECTIONS, *LISTS) else SETTINGS(language)
        changes += comparer.field(Location((), section), key, getattr(before, key), value)
    changes += comparer.translations(before, after)
    if not changes:  # only their order differs, or what the studio notes about them
        for key in ("translations", "translated_from"):
            changes += comparer.field(Location((), SETTINGS(language)), key, getattr(before, key), getattr(after, key))
    sections = {section: index for index, section in enumerate(dict.fromkeys(each.section for each in changes))}
    return sorted(changes, key=lambda each: sections[each.section])


class _Comparer:
    def __init__(self, before: Scenario | Assistant, after: Scenario | Assistant, language: Language) -> None:
        self.then, self.now, self.language = Describer(before, language), Describer(after, language), language

    def change(self, place: Location, before: str, after: str, kind: Kind = "changed", detail: str = "") -> Change:
        return Change(kind, place.section, place.subject, before, after, place.path, self.language, detail)

    def section(self, key: str, name: str, describer: Describer | None = None) -> Location:
        return Location((key, name), section_title(describer or self.now, key, name))

    def translations(self, before: Scenario | Assistant, after: Scenario | Assistant) -> Iterator[Change]:
        """One that only moved with its text has not changed."""
        if not (before.translations or after.translations):
            return
        earlier, later, sources = carried(before, after), entries_of(after), sources_of(after)
        for code in earlier | later:
            then, now = earlier.get(code, {}), later.get(code, {})
            section = TRANSLATION(self.language, language=locale_of(code).name)
            for key in (key for key in then | now if then.get(key) != now.get(key)):
                subject = " › ".join(place_of(sources[key].path, self.now)) if key in sources else key
                place = Location(("translations", code, key), section, subject)
                old, new = then.get(key, TranslatedText("")), now.get(key, TranslatedText(""))
                yield from self._values(place, "", old.wording, new.wording)
                if old.wording == new.wording and key in sources:
                    was, still = (is_outdated(e.fingerprint, sources[key].wording, e.wording) for e in (old, new))
                    if was and not still and new.fingerprint:
                        yield self.change(place, OUTDATED(self.language), STILL_RIGHT(self.language))

    def field(self, owner: Location, key: str, before: Any, after: Any, part: object = None) -> Iterator[Change]:
        if same(before, after):
            return
        is_titled = key in (*LISTS, "next_nodes", "actions", "steps", "params", "prompts", "condition")
        place = owner.at(key, "" if is_titled or (key in SECTIONS and not owner.path) else self.now.key(key, part))
        if key == "condition" and before and after:
            yield from self._conditions(place, before, after)
        elif key in (*LISTS, "next_nodes", "actions", "steps", "values", "examples", "cards", "links"):
            yield from self._lists(place, key, before, after)
        elif isinstance(before, dict) and isinstance(after, dict):
            yield from self._objects(place, key, before, after)
        else:
            yield from self._values(place, key, before, after)

    def _values(self, place: Location, key: str, before: Any, after: Any) -> Iterator[Change]:
        if same(before, after):
            return
        if isinstance(before, BaseModel) and type(before) is type(after) and key != "condition":
            for name, value in after:
                yield from self.field(place, name, getattr(before, name), value, after)
            return
        then, now = self.then.value(key, before), self.now.value(key, after)
        if then == now:  # the difference is one that plain words hide
            are_texts = isinstance(before, str) and isinstance(after, str)
            then, now = (each if are_texts else to_json(each).decode() for each in (before, after))
        yield self.change(place, then, now, "changed" if then and now else "added" if now else "removed")

    def _objects(self, place: Location, key: str, before: dict[str, Any], after: dict[str, Any]) -> Iterator[Change]:
        def member(name: str, describer: Describer) -> Location:
            is_section = len(place.path) == 1 and key in SECTIONS
            return self.section(key, name, describer) if is_section else place.at(name, describer.member(key, name))

        for name, value in after.items():
            if name in before:
                yield from self._values(member(name, self.now), "", before[name], value)
            else:
                yield self.change(member(name, self.now), "", self.now.value("", value), "added")
        for name in (name for name in before if name not in after):
            yield self.change(member(name, self.then), self.then.value("", before[name]), "", "removed")
        indexes = {name: index for index, name in enumerate(before)}
        yield from self._order(place, [(indexes[name], self.now.member(key, name)) for name in after if name in before])

    def _lists(self, place: Location, key: str, before: list[Any], after: list[Any]) -> Iterator[Change]:
        pairs = pair_up(before, after)
        for index, value in enumerate(after):
            here = place.at(index, self._title(value, index))
            if index in pairs:
                yield from self._values(here, key, before[pairs[index]], value)
            else:
                yield self.change(here, "", self.now.value(key, value), "added")
        for index in sorted(set(range(len(before))) - set(pairs.values())):
            here = place.at(index, self._title(before[index], index))
            yield self.change(here, self.then.value(key, before[index]), "", "removed")
        titles = [
            (then, self._title(after[now], then) or self.now.value(key, after[now])) for now, then in pairs.items()
        ]
        yield from self._order(place._replace(subject=place.subject or self.now.key(key)), titles)

    def _order(self, place: Location, kept: list[tuple[int, str]]) -> Iterator[Change]:
        """`kept` has each part's earlier index and its title, in the later order."""
        earlier = sorted(kept)
        if moved := [index for index, each in enumerate(kept) if each != earlier[index]]:
            start, end = moved[0], min(moved[-1] + 1, moved[0] + MAX_IN_ORDER)
            more = ", …" if end <= moved[-1] else ""
            then, now = (", ".join(title for _, title in each[start:end]) + more for each in (earlier, kept))
            yield self.change(place.called(ORDER(self.language)), then, now)

    def _title(self, part: object, index: int) -> str:
        match part:
            case Transition(name=""):
                return NUMBERED_RULE(self.language, number=index + 1)
            case Transition(name=name):
                name = name.replace("_", " ")
                is_called_one = name.lower().endswith(tuple(NAMED_RULE(each, name="").strip() for each in LANGUAGES))
                return name if is_called_one else NAMED_RULE(self.language, name=name)
            case BaseAction():
                return self.now.value("type", part.type)
            case Test():
                return part.name
            case TestStep():
                return STEP(self.language, number=index + 1)
            case Member():
                return part.scenario.replace("_", " ")
            case Card():
                return self.now.text(part.title)
            case Choice():
                return part.label or part.value
        return ""

    def _conditions(self, place: Location, before: Condition, after: Condition) -> Iterator[Change]:
        """Where only values differ, each is a change of its own, so that a new threshold stands out."""
        changed = _changed_values(before, after) or []
        worded = [(self._compared(old, self.then), self._compared(new, self.now), new) for old, new in changed]
        if not worded or any(then == now for then, now, _ in worded):
            yield from self._values(place, "condition", before, after)
            return
        for then, now, new in worded:
            bounded = f"{field_label(new.field, self.now.scenario, self.language)} {SIGNS.get(new.operator, '')}"
            yield self.change(place, then, now, detail=bounded.strip())

    def _compared(self, comparison: Comparison, describer: Describer) -> str:
        return field_value(comparison.field, comparison.value, describer.scenario, self.language)


def _changed_values(before: Condition, after: Condition) -> list[tuple[Comparison, Comparison]] | None:
    """None if more than values differs."""
    if isinstance(before, Comparison) and isinstance(after, Comparison):
        if (before.field, before.operator, before.value_of) != (after.field, after.operator, after.value_of):
            return None
        return [] if same(before, after) else [(before, after)]
    if type(before) is not type(after) or len(parts(before)) != len(parts(after)):
        return None
    inner = [_changed_values(old, new) for old, new in zip(parts(before), parts(after), strict=True)]
    return None if None in inner else [pair for each in inner for pair in each or ()]
