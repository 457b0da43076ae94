"""Pydantic's errors as problems that an author can read: one to a place, with its path in the JSON."""

from collections import defaultdict
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from scenarist.dialog.format.base import Language, Part
from scenarist.dialog.format.plain_json import MAX_PROBLEMS
from scenarist.dialog.format.problems import Path, Problem
from scenarist.dialog.format.sentences import Sentence, nearest, shorten, suggestion

MAX_ERRORS = 50_000  # more take pydantic seconds to list

KINDS = {
    "string_type": Sentence("text in quotes", "따옴표로 묶은 글자"),
    "int_type": Sentence("a whole number", "정수"),
    "float_type": Sentence("a number", "숫자"),
    "bool_type": Sentence("true or false", "true 또는 false"),
    "list_type": Sentence("a list in [ ]", "[ ]로 묶은 목록"),
    "dict_type": Sentence("an object in {{ }}", "{{ }}로 묶은 객체"),
}
KINDS["model_type"] = KINDS["model_attributes_type"] = KINDS["dict_type"]
OR = Sentence(", or ", ", 또는 ")
WRONG_TYPE = Sentence("This must be {kinds}.", "여기에 올 수 있는 값: {kinds}.")
UNKNOWN_KEY = Sentence("“{key}” is not a key here.", "“{key}” 키는 여기에 쓸 수 없습니다.")
MISSING_KEY = Sentence("The key “{key}” is missing. Add it.", "“{key}” 키가 빠져 있습니다. 추가하세요.")
NOT_ALLOWED = Sentence("“{value}” is not allowed here.", "“{value}” 값은 여기에 쓸 수 없습니다.")
INVALID = Sentence("This value is not valid: {detail}.", "올바른 값이 아닙니다: {detail}.")
TOO_MANY = Sentence(
    "This has too many mistakes to list. Check that it is a scenario file.",
    "잘못된 곳이 너무 많아 나열할 수 없습니다. 시나리오 파일이 맞는지 확인하세요.",
)
LIMITS = {
    "name": Sentence(
        "“{value}” cannot be a name. Use 1 to 64 letters, digits or _, and do not start with a digit.",
        "“{value}”: 이름으로 쓸 수 없습니다. 글자, 숫자, _로 1~64자를 쓰고 숫자로 시작하지 마세요.",
    ),
    "greater_than": Sentence("This must be more than {gt:,}.", "{gt:,}보다 커야 합니다."),
    "greater_than_equal": Sentence("This must be at least {ge:,}.", "{ge:,} 이상이어야 합니다."),
    "less_than_equal": Sentence("This must be at most {le:,}.", "{le:,} 이하여야 합니다."),
    "too_long": Sentence(
        "There can be at most {max_length:,} of these. Split the scenario into several that call each other.",
        "최대 {max_length:,}개까지 둘 수 있습니다. 서로 호출하는 여러 시나리오로 나누세요.",
    ),
    "string_too_short": Sentence("This cannot be empty.", "비워 둘 수 없습니다."),
    "string_pattern_mismatch": Sentence(
        "“{value}” is not a code in capital letters, such as USD for a currency or US for a region.",
        "“{value}”: 통화는 KRW, 지역은 KR처럼 대문자 코드로 적으세요.",
    ),
}


def explain(model: type[Part], error: ValidationError, language: Language) -> list[Problem]:
    if error.error_count() > MAX_ERRORS:
        return [Problem("wrong_type", TOO_MANY(language))]
    places: dict[Path, list[tuple[ErrorDetails, type[Part]]]] = defaultdict(list)
    for details in error.errors(include_url=False)[:MAX_PROBLEMS]:
        path, owner = _locate(model, details["loc"])
        places[(*path, "type") if details["type"].startswith("union_tag") else path].append((details, owner))
    # A value that could be of several types fails as each. Only the failure that got furthest says anything.
    entered = {path[:length] for path in places for length in range(len(path))}
    misspelled = {
        (*path[:-1], nearest(str(path[-1]), _keys(owner)))
        for path, found in places.items()
        for details, owner in found
        if details["type"] == "extra_forbidden"
    }
    problems = []
    for path, found in places.items():
        kind = found[0][0]["type"]
        if not (path in entered and kind in KINDS) and not (path in misspelled and kind == "missing"):
            code, message = _describe([details for details, _ in found], path, found[0][1], language)
            problems.append(Problem(code, message, path))
    return problems


def _describe(errors: list[ErrorDetails], path: Path, owner: type[Part], language: Language) -> tuple[str, str]:
    error = next((each for each in errors if each["type"] not in KINDS), errors[0])
    kind, facts, value = error["type"], error.get("ctx", {}), shorten(error["input"])
    if kind == "extra_forbidden":
        key = shorten(path[-1])
        return "unknown_key", UNKNOWN_KEY(language, key=key) + suggestion(key, _keys(owner), language)
    if kind in ("missing", "union_tag_not_found"):
        return "missing_key", MISSING_KEY(language, key=path[-1])
    if kind in ("literal_error", "union_tag_invalid"):
        value = shorten(facts.get("tag", value))
        allowed = str(facts.get("expected") or facts["expected_tags"]).replace(" or ", ", ").replace("'", "")
        return "bad_value", NOT_ALLOWED(language, value=value) + suggestion(value, allowed.split(", "), language)
    if kind in LIMITS:
        return "bad_value", LIMITS[kind](language, value=value, **facts)
    if kind not in KINDS:
        return "bad_value", INVALID(language, detail=error["msg"])
    kinds = dict.fromkeys(KINDS[each["type"]] for each in errors)
    if KINDS["float_type"] in kinds:
        kinds.pop(KINDS["int_type"], None)
    return "wrong_type", WRONG_TYPE(language, kinds=OR(language).join(each(language) for each in kinds))


def _locate(model: type[Part], location: Path) -> tuple[Path, type[Part]]:
    """Follows the types, to tell keys from the names that pydantic gives to a union's members."""
    path: list[str | int] = []
    owner = model
    kind: Any = model
    for key in location:
        members = _members(kind)
        if len(members) > 1:
            kind = next((member for member in members if _is_named(member, str(key))), None)
            continue
        kind = members[0]
        if isinstance(kind, type) and issubclass(kind, Part) and key != "[key]":
            owner, kind = kind, _keys(kind).get(str(key))
        elif get_origin(kind) in (list, dict):
            kind = get_args(kind)[-1]
        else:
            break
        path.append(key)
    return tuple(path), owner


def _members(kind: Any) -> list[Any]:
    if get_origin(kind) in (Union, UnionType):
        return [member for each in get_args(kind) if each is not NoneType for member in _members(each)]
    return [kind]


def _is_named(member: Any, tag: str) -> bool:
    return tag.partition("[")[0].lower() == getattr(member, "__name__", "").lower()


@cache
def _keys(model: type[Part]) -> dict[str, Any]:
    hints = get_type_hints(model)
    return {field.alias or name: hints[name] for name, field in model.model_fields.items()}
