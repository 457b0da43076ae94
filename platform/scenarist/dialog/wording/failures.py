"""Why a call, an expression or a value failed, in words."""

from scenarist.dialog.format.base import Language
from scenarist.dialog.format.sentences import Sentence

FAILURES = {
    # Calls to an endpoint. A refusal's code is its status, such as "HTTP 500".
    "no_endpoint": Sentence("no such endpoint is registered and active", "등록되어 사용 중인 엔드포인트가 없음"),
    "unreachable": Sentence("the endpoint could not be reached", "엔드포인트에 연결하지 못함"),
    "timeout": Sentence("no answer came in time", "제시간에 응답이 오지 않음"),
    "no_answer": Sentence("the connection ended with no answer", "응답 없이 연결이 끊김"),
    "damaged": Sentence("its stored data could not be read", "저장된 데이터를 읽지 못함"),
    "response_not_json": Sentence("the response is not JSON", "응답이 JSON이 아님"),
    "response_too_deep": Sentence("the response nests too deeply", "응답의 중첩이 너무 깊음"),
    "response_too_large": Sentence("the response is larger than 256 KB", "응답이 256KB보다 큼"),
    # Expressions.
    "empty": Sentence("an empty value is not a number", "빈 값은 숫자가 아님"),
    "not_a_number": Sentence("a value is not a number", "값이 숫자가 아님"),
    "not_a_moment": Sentence("a value is not a date or a time", "값이 날짜나 시각이 아님"),
    "not_a_particle": Sentence("josa takes a particle such as 은, 이 or 을", "josa에는 은, 이, 을 같은 조사를 써야 함"),
    "division_by_zero": Sentence("division by zero", "0으로 나눔"),
    "out_of_range": Sentence("a number or a date is out of range", "숫자나 날짜가 범위를 벗어남"),
    # Refused values.
    "invalid": Sentence("it is not a value of that type", "그 유형의 값이 아님"),
    "too_small": Sentence("it is below the minimum", "최솟값보다 작음"),
    "too_large": Sentence("it is above the maximum", "최댓값보다 큼"),
    "too_short": Sentence("it is too short", "너무 짧음"),
    "too_long": Sentence("it is too long", "너무 긺"),
    "not_whole": Sentence("it is not a whole number", "정수가 아님"),
    "no_such_date": Sentence("there is no such date", "달력에 없는 날짜"),
    "not_a_choice": Sentence("it is not one of the choices", "선택지에 없음"),
    "pattern": Sentence("it does not match the pattern", "패턴에 맞지 않음"),
    "not_collected": Sentence("no node collects it", "이 값을 받는 노드가 없음"),
    "not_asked": Sentence("it was not being asked", "묻고 있던 값이 아님"),
    "gone_through": Sentence("a call that changes something has been made", "무언가를 바꾸는 호출이 이미 이루어짐"),
    "maybe_gone_through": Sentence(
        "a call that changes something may have been carried out", "무언가를 바꾸는 호출이 처리되었을 수 있음"
    ),
    "too_far_back": Sentence("what depended on it can no longer be undone", "이 값에 따른 일을 더는 되돌릴 수 없음"),
    "other_currency": Sentence("it is in another currency", "다른 통화임"),
    "other_period": Sentence("it is for another period", "다른 기간의 금액임"),
    "range": Sentence("it is a range", "하나의 값이 아닌 범위임"),
    "needs_year": Sentence("it has no year", "연도가 없음"),
    "needs_unit": Sentence("it has no unit", "단위가 없음"),
}


def explain_failure(code: str, language: Language) -> str:
    return FAILURES[code](language) if code in FAILURES else code
