"""Rename a node, slot, intent or choice, with every use of it."""

import unicodedata
from collections.abc import Collection, Iterator
from functools import partial

from scenarist.dialog.editing import code
from scenarist.dialog.editing.building import Json, parts_of_tests, rules_and_actions
from scenarist.dialog.format.base import Language, is_name
from scenarist.dialog.format.files import to_json
from scenarist.dialog.format.problems import Path, Problem, RefusedDocument
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS, Scenario
from scenarist.dialog.format.sentences import Sentence, shorten
from scenarist.dialog.format.values import choices_of

BAD_NAME = Sentence(
    "A name is 1 to 64 letters, digits or _, and does not start with a digit.",
    "이름은 글자, 숫자, _로 된 1~64자여야 하고 숫자로 시작할 수 없습니다.",
)
TAKEN = Sentence(
    "“{name}” is already in use. Choose another.", "“{name}” 이름은 이미 쓰고 있습니다. 다른 이름을 고르세요."
)
MISSING = Sentence("There is no “{name}” to rename.", "이름을 바꿀 “{name}” 항목이 없습니다.")
BUILT_IN = Sentence(
    "“{name}” is built in, and cannot be renamed.", "“{name}” 항목은 기본 제공되어 이름을 바꿀 수 없습니다."
)
EMPTY = Sentence("A choice cannot be empty.", "선택지는 비워 둘 수 없습니다.")


def rename_node(scenario: Scenario, old: str, new: str, language: Language | None = None) -> Scenario:
    """Like the others here, raises RefusedDocument if `old` is not there or `new` cannot be used."""
    new = _checked(("nodes", old), new, scenario.nodes, language or scenario.language)
    data = to_json(scenario)
    _rekey(data, "nodes", old, new)
    _replace(data, "entry_node", old, new)
    for part in (*data["nodes"].values(), *_timers(data), *rules_and_actions(data), *parts_of_tests(data)):
        for key in ("default_next", "target", "on_error", "node"):
            _replace(part, key, old, new)
    _rename_value(data, "context.fallback_exhausted", old, new)
    return Scenario.model_validate(data)


def rename_slot(scenario: Scenario, old: str, new: str, language: Language | None = None) -> Scenario:
    new = _checked(("slots", old), new, scenario.slots, language or scenario.language)
    data, fields = to_json(scenario), (f"slots.{old}", f"slots.{new}")
    _rekey(data, "slots", old, new)
    for node in data["nodes"].values():
        _replace(node, "collect_slots", old, new)
    for part in (*rules_and_actions(data), *_comparisons(data)):
        _replace(part, "clear", old, new)
        _replace(part, "field", *fields)
        _replace(part, "value_of", *fields)
        _rekey(part, "save", *fields)
    for part in parts_of_tests(data):
        _rekey(part, "slots", old, new)
        _replace(part, "asking", old, new)
    _rewrite_code(data, partial(code.rename_slot_in, old=old, new=new))
    return Scenario.model_validate(data)


def rename_intent(scenario: Scenario, old: str, new: str, language: Language | None = None) -> Scenario:
    language = language or scenario.language
    if old in BUILT_IN_INTENTS and new != old:
        raise RefusedDocument([Problem("built_in", BUILT_IN(language, name=old), ("intents", old))])
    new = _checked(("intents", old), new, [*scenario.intents, *BUILT_IN_INTENTS], language)
    data = to_json(scenario)
    _rekey(data, "intents", old, new)
    _rename_value(data, "nlu.intent", old, new)
    return Scenario.model_validate(data)


def rename_choice(scenario: Scenario, slot: str, old: str, new: str, language: Language | None = None) -> Scenario:
    """Changes the stored `value`. Where that is also what people read, tests that type or expect it follow."""
    choices = {each.value: each for each in choices_of(scenario.slots[slot], {})} if slot in scenario.slots else {}
    new = _checked(("slots", slot, "values", old), new, choices, language or scenario.language)
    data = to_json(scenario)
    _replace(data["slots"][slot], "values", old, new)
    for choice in data["slots"][slot]["values"]:
        if isinstance(choice, dict):
            _replace(choice, "value", old, new)
    _rename_value(data, f"slots.{slot}", old, new)
    if not choices[old].label:
        _rewrite_code(data, partial(code.rename_compared, fields=(f"labels.{slot}",), old=old, new=new))
    others = (each for name, other in scenario.slots.items() if name != slot for each in choices_of(other, {}))
    if choices[old].label != old and not any(old in (each.value, each.label) for each in others):
        for part in (*data.get("tests", []), *parts_of_tests(data)):
            for key in ("opening", "text") if choices[old].label else ("opening", "text", "says", "never_says"):
                _replace(part, key, old, new)
    return Scenario.model_validate(data)


def _checked(path: Path, new: str, known: Collection[str], language: Language) -> str:
    old, new, is_choice = str(path[-1]), unicodedata.normalize("NFC", new.strip()), len(path) > 2
    place = path[:-1] if is_choice else path
    if old not in known:
        raise RefusedDocument([Problem("not_found", MISSING(language, name=shorten(old)), place)])
    if not (new if is_choice else is_name(new)):
        raise RefusedDocument([Problem("name", (EMPTY if is_choice else BAD_NAME)(language), place)])
    if new != old and new in known:
        raise RefusedDocument([Problem("name_taken", TAKEN(language, name=shorten(new)), place)])
    return new


def _replace(part: Json, key: str, old: str, new: str) -> None:
    if isinstance(part.get(key), list):
        part[key] = [new if each == old else each for each in part[key]]
    elif part.get(key) == old:
        part[key] = new


def _rekey(part: Json, key: str, old: str, new: str) -> None:
    if old in part.get(key, {}):
        part[key] = {new if name == old else name: each for name, each in part[key].items()}


def _rename_value(data: Json, field: str, old: str, new: str) -> None:
    """Wherever `old` is compared with the field, stored in it, or expected of it."""
    root, _, name = field.partition(".")
    for part in (*_comparisons(data), *rules_and_actions(data)):
        if part.get("field") == field and part.get("operator") != "contains":
            _replace(part, "value", old, new)
            if "expression" in part:
                part["expression"] = code.rename_results(part["expression"], old, new)
    for part in (*data.get("tests", []), *parts_of_tests(data)):
        _replace(part.get(root, {}), name, old, new)
    _rewrite_code(data, partial(code.rename_compared, fields=(field,), old=old, new=new))


def _rewrite_code(data: Json, rewrite: code.Rewrite) -> None:
    named = (part for key in ("slots", "intents", "nodes") for part in data.get(key, {}).values())
    for part in (*named, *_timers(data), *rules_and_actions(data)):
        for key in part.keys() & {"message", "question", "answer", "reason", "prompt"}:
            part[key] = code.in_template(part[key], rewrite)
        for key in part.keys() & {"expression", "until"}:
            part[key] = rewrite(part[key])
        if "send" in part:
            part["send"] = {key: rewrite(each) for key, each in part["send"].items()}
    data["phrases"] = {key: code.in_template(each, rewrite) for key, each in data.get("phrases", {}).items()}


def _timers(data: Json) -> Iterator[Json]:
    return (node["timer"] for node in data["nodes"].values() if "timer" in node)


def _comparisons(data: Json) -> Iterator[Json]:
    waiting = [part["condition"] for part in rules_and_actions(data) if "condition" in part]
    for condition in waiting:
        if "field" in condition:
            yield condition
        else:
            waiting += [condition["not"]] if "not" in condition else condition.get("all") or condition.get("any", [])
