"""A document's keys and values as an author reads them."""

import re
from typing import Any

from pydantic import BaseModel

from scenarist.dialog.editing.code import REFERENCE, field_of
from scenarist.dialog.format.actions import BaseAction
from scenarist.dialog.format.assistant import Assistant, Member
from scenarist.dialog.format.base import Language
from scenarist.dialog.format.conditions import All, AnyOf, Comparison, Not
from scenarist.dialog.format.nodes import Node, Transition
from scenarist.dialog.format.scenario import CANCEL, END, Intent, Scenario
from scenarist.dialog.format.sentences import Sentence as S
from scenarist.dialog.format.slots import Choice, Slot
from scenarist.dialog.format.tests import Test
from scenarist.dialog.wording.conditions import describe_condition, field_label
from scenarist.dialog.wording.display import show, show_number
from scenarist.dialog.wording.phrases import PHRASES

KEYS = {
    "action": S("Then", "그다음"),
    "actions": S("Actions", "액션"),
    "advance_seconds": S("Wait (seconds)", "대기(초)"),
    "answer": S("Answer", "답변"),
    "ask_model": S("Ask the language model", "언어 모델 사용"),
    "asking": S("Asking for", "묻는 슬롯"),
    "bot": S("How the bot speaks", "봇의 말투"),
    "buttons": S("Buttons", "버튼"),
    "calls": S("Calls", "호출하는 엔드포인트"),
    "clear": S("Asks again", "다시 묻기"),
    "collect_slots": S("Asks for", "묻는 슬롯"),
    "condition": S("Condition", "조건"),
    "context": S("Context", "컨텍스트"),
    "currency": S("Currency", "통화"),
    "default_next": S("Otherwise go to", "그 밖에는 이동"),
    "deliver_to": S("Deliver results to", "결과를 보낼 곳"),
    "description": S("Description", "설명"),
    "end_reason": S("Reason for ending", "종료 사유"),
    "endpoint": S("Endpoint", "엔드포인트"),
    "entry_node": S("First node", "시작 노드"),
    "examples": S("Examples", "예문"),
    "expect": S("Expects", "기대 결과"),
    "expression": S("Formula", "식"),
    "field": S("Stores in", "저장할 곳"),
    "global_transitions": S("Rules for every node", "모든 노드의 규칙"),
    "greeting": S("Greeting", "인사말"),
    "idle_minutes": S("Expire after (minutes)", "만료 시간(분)"),
    "intents": S("Intents", "의도"),
    "label": S("Label", "표시 이름"),
    "language": S("Language", "언어"),
    "max": S("At most", "최댓값"),
    "max_fallbacks": S("Retries when not understood", "이해하지 못했을 때 재시도"),
    "max_turns": S("Most failed replies", "실패한 답변 한도"),
    "message": S("Message", "메시지"),
    "min": S("At least", "최솟값"),
    "name": S("Name", "이름"),
    "never_says": S("Never says", "하면 안 되는 말"),
    "next_nodes": S("Rules", "규칙"),
    "nlu": S("Hints for understanding", "이해를 돕는 힌트"),
    "node": S("Node", "노드"),
    "nodes": S("Nodes", "노드"),
    "now": S("Clock", "시각"),
    "on_error": S("If it fails, go to", "실패하면 이동"),
    "opening": S("Opening message", "첫 메시지"),
    "params": S("Limits", "한도"),
    "pattern": S("Pattern", "패턴"),
    "period": S("Per", "기준 기간"),
    "phrases": S("The bot’s own phrases", "봇의 기본 문구"),
    "prompt": S("Instruction for the model", "모델에 줄 지시"),
    "prompts": S("Language model", "언어 모델"),
    "question": S("Question", "질문"),
    "read_only": S("Changes nothing", "아무것도 바꾸지 않음"),
    "reason": S("Reason for the log", "로그에 남길 이유"),
    "region": S("Country", "국가"),
    "remember": S("Remembered for each user", "사용자별로 기억할 값"),
    "required": S("Required", "필수"),
    "save": S("Saves", "저장"),
    "says": S("Says", "해야 하는 말"),
    "scenario": S("Scenario", "시나리오"),
    "scenarios": S("Scenarios", "시나리오"),
    "seconds": S("Silence (seconds)", "무응답(초)"),
    "send": S("Sends", "보낼 값"),
    "sensitive": S("Personal", "개인정보"),
    "slots": S("Slots", "슬롯"),
    "slug": S("Short name", "식별 이름"),
    "start": S("Starts at", "시작 위치"),
    "status": S("Status", "상태"),
    "steps": S("Messages", "메시지"),
    "successor_fallback": S("Take the first branch if no rule applies", "맞는 규칙이 없으면 첫 갈래로 이동"),
    "synonyms": S("Other words for it", "같은 뜻의 말"),
    "target": S("Go to", "이동"),
    "terminal": S("Ends the conversation", "대화 종료"),
    "tests": S("Tests", "테스트"),
    "text": S("User says", "사용자의 말"),
    "timeout_seconds": S("Wait (seconds)", "대기(초)"),
    "timer": S("Timer", "타이머"),
    "timezone": S("Time zone", "시간대"),
    "type": S("Kind", "종류"),
    "unit": S("Unit", "단위"),
    "until": S("Wait until", "기다릴 시각"),
    "value": S("Value", "값"),
    "value_type": S("Kind of value", "값의 종류"),
    "values": S("Choices", "선택지"),
    "values_from": S("Choices come from", "선택지를 가져올 곳"),
    "verbatim": S("Keep the exact wording", "문구 그대로 말하기"),
    "version": S("Version", "버전"),
    "webhooks": S("Pretended responses", "가정한 응답"),
}
TERMS = {
    "always": S("Always", "항상"), "never": S("Never", "사용 안 함"),
    "when_unsure": S("When unsure", "확실하지 않을 때"),
    "en": S("English", "영어"), "ko": S("Korean", "한국어"),
    "say": S("Say", "말하기"), "set": S("Store a value", "값 저장"), "goto": S("Go to", "이동"),
    "stay": S("Wait for a reply", "응답 기다리기"), "end": S("Stop the conversation", "대화 중단"),
    "webhook": S("Call an endpoint", "엔드포인트 호출"),
    "call": S("Run a scenario", "시나리오 실행"), "handoff": S("Hand to a person", "상담원 연결"),
    "text": S("Text", "글"), "person_name": S("Name", "이름"), "address": S("Address", "주소"),
    "postal_code": S("Postal code", "우편번호"), "phone": S("Phone", "전화번호"), "email": S("Email", "이메일"),
    "integer": S("Whole number", "정수"), "number": S("Number", "숫자"), "money": S("Money", "금액"),
    "duration": S("Duration", "기간"), "date": S("Date", "날짜"), "time": S("Time", "시각"),
    "yes_no": S("Yes or no", "네/아니요"), "enum": S("Choice", "선택"),
    "seconds": S("Seconds", "초"), "minutes": S("Minutes", "분"), "hours": S("Hours", "시간"), "days": S("Days", "일"),
    "weeks": S("Weeks", "주"), "months": S("Months", "개월"), "years": S("Years", "년"),
    "month": S("Month", "월"), "year": S("Year", "연"),
    "active": S("In progress", "진행 중"), "completed": S("Completed", "완료"), "ended": S("Ended", "종료"),
    "handed_off": S("With a person", "상담원 연결"),
}  # fmt: skip
INTENTS = {CANCEL: S("Wants to cancel", "취소 요청"), END: S("Wants to end", "종료 요청")}
YES, NO = S("Yes", "예"), S("No", "아니요")

TERM_KEYS = {"action", "ask_model", "language", "period", "status", "type", "unit", "value_type"}
NODE_KEYS = {"default_next", "entry_node", "node", "on_error", "target"}
SLOT_KEYS = {"asking", "clear", "collect_slots"}
INSERTED = re.compile(rf"\{{\{{\s*{REFERENCE}\s*(?:\|[^{{}}]*)?\}}\}}")


class Reader:
    """Words the values of one document."""

    def __init__(self, document: Scenario | Assistant, language: Language) -> None:
        self.language = language
        self.scenario = (
            document if isinstance(document, Scenario) else Scenario(slug=document.slug, entry_node="_", nodes={})
        )

    def key(self, key: str) -> str:
        return KEYS[key](self.language) if key in KEYS else key.replace("_", " ")

    def member(self, key: str, name: str) -> str:
        """The name of something in the object at `key`."""
        match key:
            case "nodes":
                return self.scenario.node_label(name)
            case "slots":
                return self.scenario.slot_label(name)
            case "save":
                return field_label(name, self.scenario, self.language)
            case "intents" if name in INTENTS:
                return INTENTS[name](self.language)
            case "phrases" if name in PHRASES:
                return self.text(PHRASES[name].template(self.language))
        return name.replace("_", " ")

    def text(self, template: str) -> str:
        """An inserted value becomes its label in brackets."""

        def label(found: re.Match[str]) -> str:
            field = (field_of(found) or "").replace("labels.", "slots.", 1)
            return f"[{field_label(field, self.scenario, self.language)}]"

        return INSERTED.sub(label, template)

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
                return ", ".join(f"{self.member(key, name)} = {self.value('', each)}" for name, each in value.items())
            case str():
                return self._word(key, value)
        return self._summary(value)

    def _word(self, key: str, word: str) -> str:
        if key in TERM_KEYS and word in TERMS:
            return TERMS[word](self.language)
        if key in NODE_KEYS | SLOT_KEYS:
            return self.member("nodes" if key in NODE_KEYS else "slots", word)
        return self.member("save", word) if key == "field" else self.text(word)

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
            case BaseModel():
                hidden = {"type"} if isinstance(part, BaseAction) else {"label"} if isinstance(part, Node) else set()
                given = ((key, each) for key, each in part if each != type(part).model_fields[key].default)
                between = "\n" if isinstance(part, Node | Intent) else "; "
                return between.join(f"{self.key(k)}: {self.value(k, each)}" for k, each in given if k not in hidden)
        return show(part)
