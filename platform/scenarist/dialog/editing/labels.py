"""A document's keys and values as an author reads them."""

import re
from collections.abc import Mapping
from typing import Any

from scenarist.dialog.actions import ACTIONS
from scenarist.dialog.actions.base import BaseAction
from scenarist.dialog.editing.code import REFERENCE, REFERENCES, field_of, in_template
from scenarist.dialog.editing.entries import BRACE
from scenarist.dialog.format.assistant import Assistant, Member
from scenarist.dialog.format.base import Part
from scenarist.dialog.format.conditions import All, AnyOf, Comparison, Not
from scenarist.dialog.format.fields import models_in, specs
from scenarist.dialog.format.nodes import Node, Transition
from scenarist.dialog.format.rich import PICTURE, Card, ChoiceCard
from scenarist.dialog.format.roles import ROLES
from scenarist.dialog.format.scenario import CANCEL, END, PERSON, Intent, Scenario
from scenarist.dialog.format.slots import Choice, Slot
from scenarist.dialog.format.tests import Test, TestStep
from scenarist.dialog.i18n import LANGUAGES, Language, Text, locale_of
from scenarist.dialog.nlg.conditions import describe_condition, field_label
from scenarist.dialog.nlg.display import show, show_number
from scenarist.dialog.nlg.phrases import PHRASES
from scenarist.dialog.nlg.templates import stored_as
from scenarist.dialog.nlu.targets import label_of
from scenarist.dialog.slot_types import SLOT_TYPES

SPECS = {
    key: spec for model in models_in(Scenario, Assistant)[::-1] for key, spec in specs(model).items() if spec.title
} | {"text": specs(TestStep)["text"]}
"""A key means the same wherever it stands, but for a card's `text`."""
KEYS = {key: spec.title for key, spec in SPECS.items() if spec.title} | {"type": Text("Kind")}
ASSISTANT_KEYS: dict[tuple[type | None, str], Text] = {
    (None, "intents"): Text("Questions and answers"),
    (Intent, "label"): Text("Question"),
    (Intent, "examples"): Text("Other phrasings"),
    (Member, "description"): Text("Offered as"),
}
TERMS = {
    **{name: each.title for name, each in (SLOT_TYPES | ACTIONS).items()},
    **{code: Text(locale_of(code).name) for code in LANGUAGES},
    "always": Text("Always"), "never": Text("Never"), "when_unsure": Text("When unsure"),
    "seconds": Text("Seconds"), "minutes": Text("Minutes"), "hours": Text("Hours"), "days": Text("Days"),
    "weeks": Text("Weeks"), "months": Text("Months"), "years": Text("Years"),
    "image": Text("Photo"), "pdf": Text("PDF"),
    "month": Text("Month"), "year": Text("Year"),
    "active": Text("In progress"), "completed": Text("Completed"), "ended": Text("Ended"),
    "handed_off": Text("With a person"),
}  # fmt: skip
INTENTS = {CANCEL: Text("Wants to cancel"), END: Text("Wants to end"), PERSON: Text("Wants a person")}
UPLOADED_PICTURE = Text("uploaded picture {name}")
YES, NO = Text("Yes"), Text("No")
KEYWORDS = {
    "if": Text("if {condition}"), "elif": Text("or else, if {condition}"),
    "else": Text("otherwise"), "endif": Text("end of if"),
}  # fmt: skip
UNCHOSEN = "_"
"""Stands for a node, slot, scenario or endpoint that is yet to be chosen, where the format requires a name."""

TERM_KEYS = {"action", "ask_model", "language", "period", "status", "type", "unit", "value_type"}
INSERTED = re.compile(rf"\{{\{{\s*{REFERENCE}\s*(?:\|[^{{}}]*)?\}}\}}")
TAG = re.compile(r"\{(?:\{|%[-+]?\s*(?P<keyword>if|elif|else|endif)\b)(?P<code>.*)[%}]\}", re.DOTALL)


def as_scenario(document: Scenario | Assistant) -> Scenario:
    """For what only needs labels, an assistant is a scenario with no nodes or slots."""
    if isinstance(document, Scenario):
        return document
    return Scenario(slug=document.slug, name=document.name, entry_node="_", nodes={})


class Describer:
    """Words the values of one document."""

    def __init__(
        self, document: Scenario | Assistant, language: Language, titles: Mapping[str, str] | None = None
    ) -> None:
        """`titles` are those of other scenarios, by slug."""
        self.scenario, self.language, self.titles = as_scenario(document), language, titles or {}
        self.is_assistant = isinstance(document, Assistant)
        self.entries = document.intents if isinstance(document, Assistant) else {}

    def key(self, key: str, part: object = None) -> str:
        """`part` holds the key. Some of an assistant's go by other names."""
        if self.is_assistant and (title := ASSISTANT_KEYS.get((type(part), key)) or ASSISTANT_KEYS.get((None, key))):
            return title(self.language)
        if isinstance(part, Card | ChoiceCard) and (title := specs(type(part))[key].title):
            return title(self.language)
        return KEYS[key](self.language) if key in KEYS else key.replace("_", " ")

    def member(self, key: str, name: str) -> str:
        """The name of something in the object at `key`."""
        match key:
            case "nodes":
                return self.scenario.node_label(name)
            case "slots":
                return self.scenario.slot_label(name)
            case "save" | "save_on_error":
                return field_label(name, self.scenario, self.language)
            case "intents" if name in self.entries:
                return label_of(name, self.entries[name])
            case "intents" if name in INTENTS:
                return INTENTS[name](self.language)
            case "phrases" if name in PHRASES:
                return self.text(PHRASES[name].translated(self.language))
        return name.replace("_", " ")

    def text(self, template: str) -> str:
        """An inserted value, or an `if`, becomes words in brackets."""
        return in_template(template, self._tag)

    def _tag(self, source: str) -> str:
        if source == BRACE:
            return "{"
        if inserted := INSERTED.fullmatch(source):
            return f"[{self._field(inserted)}]"
        if not (tag := TAG.fullmatch(source)):
            return source
        code = REFERENCES.sub(self._field, tag["code"].removeprefix("-").removesuffix("-").strip())
        return f"[{KEYWORDS[tag['keyword']](self.language, condition=code) if tag['keyword'] else code}]"

    def _field(self, found: re.Match[str]) -> str:
        field = field_of(found)
        return field_label(stored_as(field), self.scenario, self.language) if field else found[0]

    def value(self, key: str, value: Any) -> str:
        match value:
            case None:
                return ""
            case Comparison() | All() | AnyOf() | Not():
                return describe_condition(value, self.scenario, self.language)
            case bool():
                return (YES if value else NO)(self.language)
            case int() | float():
                return show_number(value)
            case list():
                return ", ".join(self.value(key, each) for each in value)
            case dict():
                inner = key if key in SPECS and SPECS[key].kind == "expression" else ""
                return ", ".join(f"{self.member(key, name)} = {self.value(inner, v)}" for name, v in value.items())
            case str():
                return self._word(key, value)
        return self._summary(value)

    def _word(self, key: str, word: str) -> str:
        if key == "role" and word in ROLES:
            return ROLES[word].title(self.language)
        if key in TERM_KEYS and word in TERMS:
            return TERMS[word](self.language)
        if key == "image" and (picture := PICTURE.fullmatch(word)):
            return UPLOADED_PICTURE(self.language, name=picture[1][:6])
        kind = SPECS[key].kind if key in SPECS else None
        if kind in ("node", "slot", "scenario", "endpoint") and word == UNCHOSEN:
            return "…"
        if kind == "scenario":
            return self.titles.get(word) or word
        if kind in ("node", "slot"):
            return self.member(f"{kind}s", word)
        if kind == "expression":
            return REFERENCES.sub(self._field, word)
        return self.member("save", word) if kind in ("input", "output") else self.text(word)

    def _summary(self, part: Any) -> str:
        match part:
            case Transition():
                then = self.value("target", part.target) or self.value("action", part.action)
                return f"{self.value('condition', part.condition)} → {then}"
            case Choice():
                return part.label or part.value
            case Member():
                return part.description
            case Test():
                return " › ".join(step.text or self.value("slots", step.slots) or "…" for step in part.steps)
            case Slot():
                return self.text(part.question) or self.value("value_type", part.value_type)
            case Part():
                hidden = {"type"} if isinstance(part, BaseAction) else {"label"} if isinstance(part, Node) else set()
                hidden |= {"label"} if isinstance(part, Intent) and self.is_assistant else set()
                fields = ((k, getattr(part, spec.attribute), spec.default) for k, spec in specs(type(part)).items())
                given = [(k, each) for k, each, default in fields if k not in hidden and each != default]
                if isinstance(part, BaseAction) and len(given) == 1 and isinstance(given[0][1], str):
                    return self.value(*given[0])
                between = "\n" if isinstance(part, Node | Intent) else "; "
                return between.join(f"{self.key(k, part)}: {self.value(k, each)}" for k, each in given)
        return show(part)
