"""Conditions in plain words: what a rule asks, and what it found."""

from typing import Any

from scenarist.dialog.format.base import Language
from scenarist.dialog.format.conditions import All, Comparison, Condition, Not, Operator, parts
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.values import as_number
from scenarist.dialog.wording.display import show, show_number, show_value

FIELDS = {
    "nlu.intent": {"en": "Intent", "ko": "의도"},
    "nlu.dialog_act": {"en": "Kind of reply", "ko": "응답 유형"},
    "system.node_turns": {"en": "Steps at this node", "ko": "이 노드의 단계 수"},
    "system.turns": {"en": "Turns so far", "ko": "지금까지의 턴 수"},
    "system.now": {"en": "Now", "ko": "현재 시각"},
    "system.today": {"en": "Today", "ko": "오늘"},
    "context.fallback_exhausted": {"en": "Retries used up", "ko": "재시도 소진"},
    "context.handoff": {"en": "Handoff result", "ko": "상담원 연결 결과"},
}
MEANINGS = {
    "user_wants_to_cancel": {"en": "wants to cancel", "ko": "취소 요청"},
    "user_wants_to_end": {"en": "wants to end", "ko": "종료 요청"},
    "inform": {"en": "gives a value", "ko": "정보 제공"},
    "affirm": {"en": "says yes", "ko": "긍정"},
    "deny": {"en": "says no", "ko": "부정"},
    "correct": {"en": "corrects", "ko": "정정"},
    "question": {"en": "asks a question", "ko": "질문"},
    "repeat": {"en": "asks to repeat", "ko": "다시 말하기 요청"},
    "restart": {"en": "starts again", "ko": "처음부터 다시"},
    "skip": {"en": "skips", "ko": "건너뛰기"},
    "off_topic": {"en": "is off topic", "ko": "주제 밖"},
}
SIGNS = {"equals": "=", "not_equals": "≠", "greater_than": ">", "less_than": "<", "at_least": "≥", "at_most": "≤"}
OPPOSITE_SIGNS = {"=": "≠", "≠": "=", ">": "≤", "<": "≥", "≥": "<", "≤": ">"}
# How each other operator reads when it holds, and when it does not.
WORDS = {
    "en": {
        "in": ("{} is one of {}", "{} is none of {}"),
        "contains": ("{} contains {}", "{} does not contain {}"),
        "is_empty": ("{} is empty", "{} has a value"),
        "not_empty": ("{} has a value", "{} is empty"),
    },
    "ko": {
        "in": ("{}: {} 중 하나", "{}: {} 중에 없음"),
        "contains": ("{}: {} 포함", "{}: {} 포함 안 함"),
        "is_empty": ("{} 없음", "{} 있음"),
        "not_empty": ("{} 있음", "{} 없음"),
    },
}
GROUPS = {
    "en": (" and ", " or ", "not ({})", "always", "never"),
    "ko": (" 그리고 ", " 또는 ", "({}) 아님", "항상", "해당 없음"),
}


def describe_condition(condition: Condition, scenario: Scenario, language: Language) -> str:
    """Such as "Card = Gold and Annual income > 3,499"."""
    both, either, negation, always, never = GROUPS[language]
    if isinstance(condition, Comparison):
        if condition.value_of:
            right = field_label(condition.value_of, scenario, language)
        else:
            right = field_value(condition.field, condition.value, scenario, language)
        return relate(field_label(condition.field, scenario, language), condition.operator, right, language)
    if isinstance(condition, Not):
        return negation.format(describe_condition(condition.negated, scenario, language))
    inner = [(describe_condition(each, scenario, language), len(parts(each)) > 1) for each in parts(condition)]
    texts = [f"({text})" if is_group and len(inner) > 1 else text for text, is_group in inner]
    return (both.join(texts) or always) if isinstance(condition, All) else (either.join(texts) or never)


def relate(left: str, operator: Operator, right: str, language: Language, holds: bool = True) -> str:
    if sign := SIGNS.get(operator):
        return f"{left} {sign if holds else OPPOSITE_SIGNS[sign]} {right}"
    return WORDS[language][operator][not holds].format(left, right)


def meaning_of(name: str, language: Language) -> str:
    """An intent or a dialog act, as authors call it."""
    return MEANINGS[name][language] if name in MEANINGS else name.replace("_", " ")


def field_label(field: str, scenario: Scenario, language: Language) -> str:
    root, _, key = field.partition(".")
    if root == "slots":
        return scenario.slot_label(key)
    return FIELDS[field][language] if field in FIELDS else key.replace("_", " ") or field


def field_value(field: str, value: Any, scenario: Scenario, language: Language) -> str:
    """A number stays in the slot's own unit, as the author wrote it."""
    if isinstance(value, list):
        return ", ".join(field_value(field, each, scenario, language) for each in value)
    if field.startswith("nlu.") and isinstance(value, str):
        return meaning_of(value, language)
    slot = scenario.slots.get(field.removeprefix("slots.")) if field.startswith("slots.") else None
    if slot and slot.value_type in ("enum", "yes_no"):
        return show_value(slot, value, language, {})
    number = None if isinstance(value, str) else as_number(value)
    return show(value) if number is None else show_number(number)
