"""Whether each comparison names real fields, with an operator and a value that fit them."""

from datetime import UTC, date, datetime, time
from typing import get_args

from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.comparing import ORDERINGS, as_moment
from scenarist.dialog.format.conditions import All, Comparison, Condition, Not, parts
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS, Scenario
from scenarist.dialog.format.sentences import Sentence, shorten
from scenarist.dialog.format.slots import NUMERIC_TYPES, Slot
from scenarist.dialog.format.values import as_number
from scenarist.dialog.language.understanding import DialogAct
from scenarist.dialog.wording.conditions import field_label
from scenarist.dialog.wording.display import show

BUILT_IN_SCALES = {
    "nlu.intent": "choice",
    "nlu.dialog_act": "choice",
    "system.node_turns": "number",
    "system.turns": "number",
    "system.now": "instant",
    "system.today": "date",
}
MOMENTS = {"date": (date, datetime), "time": (time, datetime), "instant": (date, time)}

EMPTY_GROUP = Sentence(
    "This group holds no condition. Add one, or remove the group.",
    "이 묶음에 조건이 없습니다. 조건을 추가하거나 묶음을 지우세요.",
)
NEEDS_VALUE = Sentence(
    "Give “{label}” a value to compare with.",
    "“{label}” 필드와 비교할 값을 적으세요.",
)
VALUE_OR_FIELD = Sentence(
    "“{label}” is compared with both a value and another field. Keep one.",
    "“{label}” 필드를 값과 다른 필드 둘 다와 비교하고 있습니다. 하나만 남기세요.",
)
NEEDS_LIST = Sentence(
    "List one or more values that “{label}” may be.",
    "“{label}” 필드와 비교할 값을 목록으로 하나 이상 적으세요.",
)
NEEDS_ONE = Sentence(
    "“{label}” is compared with a list. Give one value, or test whether it is one of them.",
    "“{label}” 필드를 목록과 비교하고 있습니다. 값을 하나만 적거나, 그중 하나인지 보는 조건으로 바꾸세요.",
)
BAD_OPERATOR = Sentence(
    "“{label}” cannot be compared in this way. Test whether it is a value, or one of several.",
    "“{label}” 필드는 이 방식으로 비교할 수 없습니다. "
    "어떤 값과 같은지, 또는 여러 값 중 하나인지 보는 조건으로 바꾸세요.",
)
BY_LETTERS = Sentence(
    "“{label}” is text, so it is compared letter by letter, and “10” comes before “9”. Make it a number slot.",
    "“{label}” 슬롯은 글자라서 사전 순으로 비교되어 “10”이 “9”보다 앞섭니다. 숫자 유형으로 바꾸세요.",
)
MISMATCH = Sentence(
    "“{label}” and “{other}” hold different kinds of value, so they cannot be compared. Pick another field.",
    "“{label}”, “{other}” 두 필드는 값의 종류가 달라 비교할 수 없습니다. 다른 필드를 고르세요.",
)
BAD_VALUE = {
    "number": Sentence(
        "“{label}” is a number, and “{value}” is not. Write it in digits, in the slot's unit.",
        "“{label}” 필드는 숫자인데 “{value}” 값은 숫자가 아닙니다. 슬롯의 단위에 맞춰 숫자로 적으세요.",
    ),
    "date": Sentence(
        "“{label}” is a date, and “{value}” is not. Write one such as 2030-01-31, or compare with the field “Today”.",
        "“{label}” 필드는 날짜인데 “{value}” 값은 날짜가 아닙니다. 2030-01-31처럼 적거나 “오늘” 필드와 비교하세요.",
    ),
    "time": Sentence(
        "“{label}” is a time, and “{value}” is not. Write one such as 15:30.",
        "“{label}” 필드는 시각인데 “{value}” 값은 시각이 아닙니다. 15:30처럼 적으세요.",
    ),
    "instant": Sentence(
        "“{value}” is not a date or a time. Write 15:30, 2030-01-31 or 2030-01-31T15:30.",
        "“{value}” 값은 날짜나 시각이 아닙니다. 15:30, 2030-01-31, 2030-01-31T15:30처럼 적으세요.",
    ),
    "any": Sentence(
        "“{value}” is neither a number nor a date or time, so nothing is above or below it. Test whether it is equal.",
        "“{value}” 값은 숫자도 날짜도 시각도 아니어서 크기를 비교할 수 없습니다. 같은지 비교하세요.",
    ),
}


def check_condition(report: Report, scenario: Scenario, path: Path, condition: Condition | None) -> None:
    if isinstance(condition, Comparison):
        _check_comparison(report, scenario, path, condition)
    elif isinstance(condition, Not):
        check_condition(report, scenario, (*path, "not"), condition.negated)
    elif condition is not None:
        # An empty "all" is how a rule says "always".
        if not parts(condition) and not isinstance(condition, All):
            report.warn("empty_group", path, EMPTY_GROUP)
        key = "all" if isinstance(condition, All) else "any"
        for index, part in enumerate(parts(condition)):
            check_condition(report, scenario, (*path, key, index), part)


def _check_comparison(report: Report, scenario: Scenario, path: Path, comparison: Comparison) -> None:
    field, operator, value, other = comparison.field, comparison.operator, comparison.value, comparison.value_of
    known = [
        report.field((*path, key), each) for key, each in (("field", field), ("value_of", other)) if each is not None
    ]
    if not all(known) or operator in ("is_empty", "not_empty"):
        return
    label, scale = field_label(field, scenario, report.language), _scale(field, scenario)
    if (operator in ORDERINGS and scale == "choice") or (operator == "contains" and scale == "number"):
        report.error("bad_operator", (*path, "operator"), BAD_OPERATOR, label=label)
    elif (value in (None, "")) == (other is None):
        sentence = NEEDS_VALUE if other is None else VALUE_OR_FIELD
        report.error("bad_value", (*path, "value"), sentence, can_run=other is None, label=label)
    elif other is not None:
        if not _comparable(scale, _scale(other, scenario), operator):
            other_label = field_label(other, scenario, report.language)
            report.error("bad_value", (*path, "value_of"), MISMATCH, label=label, other=other_label)
    elif (operator == "in") != isinstance(value, list) or value == []:
        report.error("bad_value", (*path, "value"), NEEDS_LIST if operator == "in" else NEEDS_ONE, label=label)
    elif operator != "contains":
        for each in value if isinstance(value, list) else [value]:
            _check_value(report, scenario, (*path, "value"), comparison, each)


def _check_value(report: Report, scenario: Scenario, path: Path, comparison: Comparison, value: object) -> None:
    field, is_ordering = comparison.field, comparison.operator in ORDERINGS
    label, scale = field_label(field, scenario, report.language), _scale(field, scenario)
    slot = scenario.slots.get(field.removeprefix("slots.")) if field.startswith("slots.") else None
    is_number, moment = as_number(value) is not None, as_moment(value, UTC)
    if field == "nlu.intent":
        report.name("intent", path, show(value), [*scenario.intents, *BUILT_IN_INTENTS])
    elif field == "nlu.dialog_act":
        report.name("choice", path, show(value), get_args(DialogAct))
    elif slot and scale == "choice":
        choices = ["yes", "no"] if slot.value_type == "yes_no" else _choice_values(slot)
        if choices:
            report.name("choice", path, str(value), choices, can_run=True)
    elif slot and slot.value_type == "text" and is_ordering and is_number:
        report.warn("compared_as_text", path, BY_LETTERS, label=label)
    elif (
        (scale == "number" and not is_number)
        or (scale in MOMENTS and not isinstance(moment, MOMENTS[scale]))
        or (scale == "any" and is_ordering and not is_number and moment is None)
    ):
        report.error("bad_value", path, BAD_VALUE[scale], label=label, value=shorten(show(value)))


def _choice_values(slot: Slot) -> list[str]:
    listed = [] if slot.values_from else slot.values
    return [each if type(each) is str else each.value for each in listed if each]  # type: ignore[union-attr]


def _scale(field: str, scenario: Scenario) -> str:
    if not field.startswith("slots."):
        return BUILT_IN_SCALES.get(field, "any")
    kind = scenario.slots[field.removeprefix("slots.")].value_type
    if kind in NUMERIC_TYPES:
        return "number"
    return kind if kind in ("date", "time") else "choice" if kind in ("enum", "yes_no") else "text"


def _comparable(scale: str, other: str, operator: str) -> bool:
    if operator == "in":
        return other == "any"  # only the context holds lists
    if {scale, other} & {"any", "text", "choice"}:
        return True
    return scale == other or ("instant" in (scale, other) and "number" not in (scale, other))
