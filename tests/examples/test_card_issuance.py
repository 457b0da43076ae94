from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

import pytest

from scenarist.dialog.conversation import Conversation
from scenarist.dialog.format.files import from_json
from scenarist.dialog.format.graph import static_graph
from scenarist.dialog.nlg.conditions import describe_condition
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.terminal.documents import load

FIXTURES = Path(__file__).parents[2] / "fixtures"
CARD, HOMEWORK = (load(FIXTURES / f"{slug}.json")[0] for slug in ("card_issuance", "homework_check"))
NOW = datetime(2027, 3, 1, tzinfo=UTC)
APPROVED, REJECTED, CANCELLED = "completion_approved", "completion_rejected", "application_cancelled"
MAIN_PATH = {
    "welcome": (2, []),
    "collect_personal_info": (4, ["name", "birth_date"]),
    "select_card_type": (3, ["card_type"]),
    "income_verification": (5, ["annual_income", "workplace", "employment_months"]),
    "address_collection": (6, ["postal_code", "address", "detailed_address", "delivery_option"]),
    "final_confirmation": (4, ["terms_agreed"]),
    "process_application": (2, ["application_confirmed"]),
}
APPLICANT = {
    "name": "홍길동", "birth_date": "1990-01-15", "card_type": "gold", "annual_income": 5000,
    "workplace": "한빛상사", "employment_months": 27, "postal_code": "06236", "address": "서울시 강남구 테헤란로 1",
    "detailed_address": "101동 202호", "delivery_option": "standard", "terms_agreed": "yes",
    "application_confirmed": "yes",
}  # fmt: skip


def answer(chat, turn, until=None, **answers):
    while (asked := turn["asking"]) not in (until, None):
        turn = chat.send(slots={asked: (APPLICANT | answers)[asked]})
    return turn


def test_ten_nodes_with_their_slots_and_budgets():
    assert list(CARD.nodes) == [*MAIN_PATH, APPROVED, REJECTED, CANCELLED]
    assert {
        name: (n.params.max_turns, n.collect_slots) for name, n in CARD.nodes.items() if not n.terminal
    } == MAIN_PATH
    assert [node.params.max_fallbacks for node in CARD.nodes.values() if node.terminal] == [0, 0, 0]


def test_twelve_required_slots():
    assert [name for name, slot in CARD.slots.items() if slot.required] == list(CARD.slots) == list(APPLICANT)
    sensitive = ["name", "birth_date", "annual_income", "postal_code", "address", "detailed_address"]
    assert [name for name, slot in CARD.slots.items() if slot.sensitive] == sensitive


def test_ten_static_edges():
    ends = {("process_application", end) for end in (APPROVED, REJECTED, CANCELLED)}
    assert set(static_graph(CARD).edges) == {
        *pairwise(MAIN_PATH),
        ("final_confirmation", CANCELLED),
        *ends,
    }


def test_three_global_transitions():
    assert [(rule.name, rule.target) for rule in CARD.global_transitions] == [
        (name, CANCELLED) for name in ("user_wants_to_cancel", "user_wants_to_end", "fallback_exhausted")
    ]


def test_five_screening_rules_in_order():
    rules = CARD.nodes["process_application"].next_nodes
    assert [rule.target for rule in rules] == [CANCELLED, APPROVED, APPROVED, APPROVED, REJECTED]
    assert [describe_condition(rule.condition, CARD, "en") for rule in rules[1:4]] == [
        f"카드 종류 = {card} and 연소득 > {income} and 근무기간 > 5"
        for card, income in (("일반카드", "1,999"), ("골드카드", "3,499"), ("플래티넘카드", "7,999"))
    ]


@pytest.mark.parametrize(("card", "least"), [("standard", 2000), ("gold", 3500), ("platinum", 8000)])
def test_each_cards_boundaries(card, least):
    def result(income, months):
        chat = Conversation(Catalog.of(CARD), NOW)
        chat.open()
        return answer(chat, chat.send("네"), card_type=card, annual_income=income, employment_months=months)["node"]

    assert [result(least, 6), result(least - 1, 6), result(least, 5)] == [APPROVED, REJECTED, REJECTED]


@pytest.mark.parametrize("slot", APPLICANT)
def test_an_application_interrupted_at_any_question_resumes_with_nothing_lost(slot):
    starts = {"card_issuance": ["카드 신청할래요", "카드 만들고 싶어요"], "homework_check": ["숙제 검사해 주세요"]}
    members = [{"scenario": slug, "examples": examples} for slug, examples in starts.items()]
    assistant = from_json({"slug": "desk", "language": "ko", "scenarios": members})
    chat = Conversation(Catalog.of(assistant, [CARD, HOMEWORK]), NOW)
    chat.open("카드 신청하고 싶어요")
    before = answer(chat, chat.send("네"), until=slot)

    aside = chat.send("숙제 검사 좀 해 주세요")
    assert (aside["scenario"], aside["slots"]) == ("homework_check", {})
    chat.send("네")
    resumed = chat.send("10")

    assert [resumed[key] for key in ("scenario", "node", "asking", "slots")] == [
        "card_issuance", before["node"], slot, before["slots"],
    ]  # fmt: skip
    assert resumed["messages"][-1] == before["messages"][-1]
    finished = answer(chat, resumed)
    assert (finished["node"], finished["slots"]) == (APPROVED, APPLICANT)


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    [
        ("name", "김혜택입니다", "김혜택"),
        ("workplace", "인천공항공사", "인천공항공사"),
        ("workplace", "포인트모바일입니다", "포인트모바일"),
        ("address", "서울시 강서구 공항대로 10", "서울시 강서구 공항대로 10"),
    ],
)
def test_an_answer_that_holds_a_side_questions_word_is_still_an_answer(slot, text, value):
    chat = Conversation(Catalog.of(CARD), NOW)
    chat.open()
    answer(chat, chat.send("네"), until=slot)
    assert chat.send(text)["slots"].get(slot) == value
