"""Whether each slot's settings fit its type and leave room for a value."""

import math
import re
from datetime import UTC, date
from typing import Any

import re2

from scenarist.dialog.checks.structure.document import LISTED_TWICE
from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.comparing import as_moment
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.sentences import Sentence, shorten
from scenarist.dialog.format.slots import FREE_TEXT_TYPES, NUMERIC_TYPES, Slot
from scenarist.dialog.format.values import as_number, clean, compile_pattern

WRITTEN_TYPES = FREE_TEXT_TYPES | {"postal_code", "email"}
BOUNDED_TYPES = WRITTEN_TYPES | NUMERIC_TYPES | {"date", "time"}
TYPES_BY_KEY = {
    "min": BOUNDED_TYPES,
    "max": BOUNDED_TYPES,
    "pattern": WRITTEN_TYPES,
    "currency": {"money"},
    "period": {"money"},
    "unit": {"money", "duration"},
    "region": {"phone"},
    "values": {"enum"},
    "values_from": {"enum"},
}
CLOCK = re.compile(r"([01]?\d|2[0-3]):[0-5]\d", re.ASCII)

IGNORED = Sentence(
    "The setting “{key}” has no effect on a slot of the type of “{label}”. Remove it, or change the type.",
    "“{key}” 설정은 “{label}” 슬롯의 유형에는 적용되지 않습니다. 설정을 지우거나 유형을 바꾸세요.",
)
BAD_BOUND = {
    "number": Sentence("The limit of “{label}” must be a number.", "“{label}” 슬롯의 한도는 숫자여야 합니다."),
    "date": Sentence(
        "The limit of “{label}” must be a real date such as 2030-01-31, or “today”.",
        "“{label}” 슬롯의 한도는 2030-01-31 같은 실제 날짜나 “today”여야 합니다.",
    ),
    "time": Sentence(
        "The limit of “{label}” must be a time such as 09:30.", "“{label}” 슬롯의 한도는 09:30 같은 시각이어야 합니다."
    ),
    "length": Sentence(
        "The limit of “{label}” is a length, so it must be a whole number, and the longest at least 1.",
        "“{label}” 슬롯의 한도는 글자 수이므로 정수여야 하고, 최대 길이는 1 이상이어야 합니다.",
    ),
}
NO_ROOM = Sentence(
    "No value of “{label}” fits between {least} and {most}. Widen the limits.",
    "“{label}” 슬롯은 {least}부터 {most} 사이에 들어갈 값이 없습니다. 범위를 넓히세요.",
)
BAD_PATTERN = Sentence(
    "The pattern of “{label}” is not valid RE2 ({detail}). "
    "Correct it; look-arounds and back-references cannot be used.",
    "“{label}” 슬롯의 패턴이 올바른 RE2가 아닙니다({detail}). 전후방 탐색과 역참조 없이 고치세요.",
)
BAD_UNIT = {
    "money": Sentence(
        "The unit of “{label}” is the amount that 1 stands for, such as 1 or 10000.",
        "“{label}” 슬롯의 단위는 1이 뜻하는 금액입니다. 1이나 10000처럼 숫자로 적으세요.",
    ),
    "duration": Sentence(
        "The unit of “{label}” must be seconds, minutes, hours, days, weeks, months or years.",
        "“{label}” 슬롯의 단위는 seconds, minutes, hours, days, weeks, months, years 중 하나여야 합니다.",
    ),
}
BAD_REGION = Sentence(
    "“{region}” is not a country with phone numbers. Use a code such as US, GB or KR.",
    "“{region}”: 전화번호가 있는 국가 코드가 아닙니다. KR, US, GB 같은 코드를 쓰세요.",
)
NO_CHOICES = Sentence(
    "“{label}” needs its choices from one place: list them, or name a context key that holds them.",
    "“{label}” 슬롯의 선택지를 직접 나열하거나, 선택지가 담긴 컨텍스트 키를 지정하세요. 둘 중 하나만 씁니다.",
)
BLANK_CHOICE = Sentence(
    "A choice of “{label}” is blank, or has spaces around it. Correct it.",
    "“{label}” 슬롯의 선택지가 비어 있거나 앞뒤에 공백이 있습니다. 고치세요.",
)


def check_slots(report: Report, scenario: Scenario) -> None:
    for name, slot in scenario.slots.items():
        path, label, kind = ("slots", name), scenario.slot_label(name), slot.value_type
        report.template((*path, "question"), slot.question)
        for key, kinds in TYPES_BY_KEY.items():
            if kind not in kinds and getattr(slot, key) not in (None, []):
                report.warn("ignored_setting", (*path, key), IGNORED, key=key, label=label)
        if kind in BOUNDED_TYPES:
            _check_bounds(report, path, slot, label)
        if kind == "enum":
            _check_choices(report, path, slot, label)
        if kind in BAD_UNIT and isinstance(slot.unit, str if kind == "money" else int):
            report.error("bad_unit", (*path, "unit"), BAD_UNIT[kind], label=label)
        if slot.region and not _has_phones(slot.region):
            report.error("bad_region", (*path, "region"), BAD_REGION, region=slot.region)
        try:
            compile_pattern(slot.pattern or "")
        except re2.error as error:
            detail = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error
            report.error("bad_pattern", (*path, "pattern"), BAD_PATTERN, label=label, detail=shorten(detail))


def _check_bounds(report: Report, path: Path, slot: Slot, label: str) -> None:
    kind = slot.value_type
    scale = "length" if kind in WRITTEN_TYPES else "number" if kind in NUMERIC_TYPES else kind
    bounds: dict[str, Any] = {}
    for key, given in (("min", slot.min), ("max", slot.max)):
        if given is None or (given == "today" and kind == "date"):
            continue
        bounds[key] = _bound(scale, given)
        if bounds[key] is None or (scale == "length" and key == "max" and bounds[key] < 1):
            report.error("bad_bound", (*path, key), BAD_BOUND[scale], label=label)
            return
    least, most = bounds.get("min", 0 if kind in ("money", "duration") else None), bounds.get("max")
    if least is not None and most is not None and (math.ceil(least) if slot.is_whole else least) > most:
        report.error("bad_bound", (*path, "min"), NO_ROOM, label=label, least=slot.min or 0, most=slot.max)


def _bound(scale: str, given: object) -> object:
    if scale == "date":
        return moment if type(moment := as_moment(given, UTC)) is date else None
    if scale == "time":
        return str(given).zfill(5) if CLOCK.fullmatch(str(given)) else None
    number = as_number(given)
    return None if scale == "length" and number is not None and number != int(number) else number


def _check_choices(report: Report, path: Path, slot: Slot, label: str) -> None:
    if bool(slot.values) == bool(slot.values_from):
        report.error("bad_choices", (*path, "values"), NO_CHOICES, label=label)
    seen = set()
    for index, choice in enumerate(slot.values):
        value = choice if isinstance(choice, str) else choice.value
        if not value or value != clean(value):
            report.error("bad_choices", (*path, "values", index), BLANK_CHOICE, label=label)
        elif value in seen:
            report.error("listed_twice", (*path, "values", index), LISTED_TWICE, name=shorten(value))
        seen.add(value)


def _has_phones(region: str) -> bool:
    import phonenumbers  # large, and most scenarios have no phone

    return region in phonenumbers.SUPPORTED_REGIONS
