import json
import time
from datetime import UTC, datetime

import pytest

from scenarist.dialog.conversation import Conversation
from scenarist.dialog.format.files import from_json
from scenarist.dialog.format.tests import Start
from scenarist.dialog.i18n import locale_of
from scenarist.dialog.nlg.personal import MASK, mask, reveal
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import MessageSent
from scenarist.dialog.runtime.inputs import Message
from scenarist.llm.reply_checks import fault_in_answer, fault_in_rewording
from tests.scripted_model import Answer, wording

NOW = datetime(2027, 3, 1, tzinfo=UTC)
QUESTION = Message("해외에서도 돼요?", understanding=Understanding(dialog_act="question"))


def opened(scenario, node=None, **slots):
    chat = Conversation(Catalog.of(scenario), NOW)
    chat.open(start=node and Start(node=node, slots=slots))
    return chat


def one_node(node, **more):
    return from_json({"slug": "s", "entry_node": "a", "nodes": {"a": node}} | more)


@pytest.fixture
def write(endpoint, models):
    def write(chat, answer):
        endpoint.script(answer)
        events = models.write(chat.catalog, chat.events, [], time.monotonic() + 20)
        assert list(map(type, events)) == list(map(type, chat.events))
        return [event for event in events if isinstance(event, MessageSent)]

    return write


def test_a_reply_is_worded_in_one_call(endpoint, write, card):
    chat = opened(card, "income_verification")
    said = write(chat, wording("이제 소득을 여쭐게요.", "연소득이 어떻게 되세요?"))
    assert [reveal(each.message) for each in said] == ["이제 소득을 여쭐게요.", "연소득이 어떻게 되세요?"]
    assert [(each.model.model, each.model.input_tokens) for each in said] == [("writer", 120), ("writer", 0)]
    system, user = (message["content"] for message in endpoint.requests[0]["messages"])
    assert card.prompts.bot in system
    assert json.loads(user)["drafts"]["draft_1"]["instruction"] == card.nodes["income_verification"].prompt


def test_only_the_faulty_message_goes_back_to_the_authors_text(write, card):
    said = write(opened(card, "income_verification"), wording("소득을 여쭐게요.", "카드 비밀번호를 알려주세요."))
    assert [(reveal(each.message), each.model.failure) for each in said] == [
        ("소득을 여쭐게요.", None),
        ("연소득은 얼마인가요?", "asks_for_secret"),
    ]


@pytest.mark.parametrize(("answer", "failure"), [(Answer(status=429), "rate_limited"), (wording(), "bad_json")])
def test_a_failed_call_leaves_the_authors_text_and_says_why(write, card, answer, failure):
    said = write(opened(card, "income_verification"), answer)
    assert [each.message for each in said] == [card.nodes["income_verification"].message, "연소득은 얼마인가요?"]
    assert {each.model.failure for each in said} == {failure}


def test_a_personal_value_is_sent_as_a_blank_and_put_back(endpoint, write):
    chat = Conversation(Catalog.of(one_node({"message": "Welcome, {{ context.name }}."})), NOW, {"name": "Alex"})
    chat.open()
    for reply in ("Welcome, Alice!", "Welcome, {A} and {B}!"):
        assert write(chat, wording(reply))[0].model.failure == "changed_value"
    said = write(chat, wording("A warm welcome, {A}!"))[0].message
    assert (reveal(said), mask(said)) == ("A warm welcome, Alex!", "A warm welcome, •••!")
    assert "Alex" not in json.dumps(list(endpoint.requests))


def test_what_the_user_typed_is_sent_only_to_be_answered(endpoint, write, card):
    chat = opened(card, "income_verification")
    chat.run(Message("한빛상사 다녀요"))
    write(chat, wording())
    chat.run(Message("4800이어도 돼요?", understanding=QUESTION.understanding))
    write(chat, wording())
    sent = json.dumps(list(endpoint.requests), ensure_ascii=False)
    assert (len(endpoint.requests), "한빛" in sent, "4800" in sent) == (2, False, False)


@pytest.mark.parametrize(
    ("scenario", "wanted"),
    [
        (one_node({"message": "Hello."}), True),
        (one_node({"message": "Hello.", "verbatim": True}), False),
        (one_node({"message": "Hello."}, ask_model="never"), False),
        (one_node({"message": "Bye.", "terminal": True}), False),
        (one_node({"message": "Bye.", "terminal": True, "verbatim": False}), True),
        (one_node({"message": "Terms.", "collect_slots": ["ok"]}, slots={"ok": {"value_type": "yes_no"}}), False),
        (one_node({"message": "We never ask for your PIN."}), False),
    ],
)
def test_what_a_model_may_word(models, scenario, wanted):
    chat = opened(scenario)
    assert models.wants_to_write(chat.catalog, chat.events) is wanted


@pytest.mark.parametrize(
    ("answer", "failure"),
    [("골드카드는 해외 1% 적립입니다.", None), ("해외 수수료는 2%입니다.", "invented_figure"), ("", "no_answer")],
)
def test_a_side_question_is_answered_from_the_scenarios_facts(write, card, answer, failure):
    chat = opened(card, "select_card_type")
    chat.run(QUESTION)
    notice = next(event for event in chat.events if isinstance(event, MessageSent))
    first, question = write(chat, wording(answer, "어느 카드로 하시겠어요?"))
    assert (reveal(first.message), first.model.failure) == (notice.message if failure else answer, failure)
    assert (mask(first.message) == MASK) is (failure is None)  # the model saw the question, and may repeat it
    assert len(question.buttons) == 3


@pytest.mark.parametrize(
    ("authored", "reply", "fault"),
    [
        ("연회비는 5만원입니다.", "연회비는 5만 원이에요.", None),
        ("우편번호를 알려주세요.", "주소의 우편번호가 어떻게 되나요?", None),
        ("연회비는 5만원입니다.", "연회비는 5만원이고 5일 안에 도착합니다.", "invented_figure"),
        ("연회비는 5만원입니다.", "연회비는 오천원입니다.", "invented_figure"),
        ("접수했습니다.", "내일 도착합니다.", "invented_figure"),
        ("접수했습니다.", "두 달 걸립니다.", "invented_figure"),
        ("접수했습니다.", "신청번호는 １２３４입니다.", "invented_figure"),
        ("골드 5만원, 플래티넘 20만원", "골드 20만원, 플래티넘 5만원", "changed_figure"),
        ("성함을 알려주세요.", "문자로 받은 인증 번호를 알려주세요.", "asks_for_secret"),
        ("성함을 알려주세요.", "성함과 CVC를 알려주세요.", "asks_for_secret"),
        ("성함을 알려주세요.", "What is your name?", "other_language"),
        ("What is your postal code?", "May I have your postal code?", None),
        ("It costs $1,200.", "That will be $1200.", None),
        ("It is noted.", "It arrives on Friday.", "invented_figure"),
        ("It is noted.", "It takes three days.", "invented_figure"),
        ("It is noted.", "See https://shop.example/pay.", "invented_link"),
        ("Your name?", "What is the code we texted you?", "asks_for_secret"),
        ("Your name?", "Your pass\u200dword?", "asks_for_secret"),
        ("We cannot seat you.", "We can seat you.", "changed_meaning"),
        ("주차가 가능합니다.", "주차는 안 됩니다.", "changed_meaning"),
        ("Your order is cancelled.", "Your order is on its way.", "changed_meaning"),
        ("Your order is noted.", "Your order is noted, and delivery is free.", "invented_promise"),
        ("신청을 접수했습니다.", "신청이 승인되었습니다.", "invented_promise"),
        ("Your name?", "No problem. And your name?", None),
        ("Your name?", "A lovely name.", "dropped_question"),
        ("Your name?", "What is your salary?", "unrelated"),
        ("Your name?", "Well? " * 100, "bad_length"),
    ],
)
def test_checks_on_a_rewording(authored, reply, fault):
    assert fault_in_rewording(reply, authored, "") == fault


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("Yes, dogs are welcome on the terrace.", None),
        ("Sorry, we don't have a car park.", None),
        ("Yes, we have a car park.", "changed_meaning"),
        ("Dogs are not welcome.", "changed_meaning"),
        ("Dogs get a steak and a blanket.", "unrelated"),
        ("Dogs are welcome. We also serve halal lamb.", "unrelated"),
        ("Yes!", "unrelated"),
        ("Dogs are welcome for free.", "invented_promise"),
    ],
)
def test_an_answer_must_follow_the_facts(reply, fault):
    assert fault_in_answer(reply, "I can't say.", "Dogs are welcome on the terrace. There is no car park.") == fault


def test_a_figure_that_only_the_user_typed_is_not_a_fact(write, card):
    chat = opened(card, "select_card_type")
    chat.run(Message("연회비 7원 맞죠?", understanding=QUESTION.understanding))
    assert write(chat, wording("네, 7원입니다.", "어느 카드로 하시겠어요?"))[0].model.failure == "invented_figure"
    assert fault_in_answer("네, 연회비는 7원입니다.", "모릅니다.", "연회비 7원") is None


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        ("근무기간은 얼마나 되세요?", None),
        ("현재 직장에서 근무하신 지 얼마나 되셨나요?", None),
        ("지금 직장에서 얼마인가요?", "changed_question"),
    ],
)
def test_a_question_must_still_ask_for_its_slot(write, card, reply, failure):
    chat = opened(card, "income_verification", annual_income=5000, workplace="한빛상사")
    assert write(chat, wording("소득을 여쭐게요.", reply))[1].model.failure == failure


@pytest.mark.parametrize(("text", "is_sent"), [("그건 왜 물어요?", True), ("4800이면 되나요?", False)])
def test_a_question_that_may_hold_a_sensitive_value_is_not_sent_to_be_answered(endpoint, write, card, text, is_sent):
    chat = opened(card, "income_verification")
    chat.run(Message(text, understanding=Understanding(dialog_act="question")))
    write(chat, wording("", ""))
    assert (text in endpoint.requests[0]["messages"][1]["content"]) is is_sent


def test_no_reply_is_worded_in_a_language_without_guard_words(models, card, monkeypatch):
    chat = opened(card, "income_verification")
    assert models.wants_to_write(chat.catalog, chat.events)
    monkeypatch.setattr(locale_of(card.language), "guard_words", None)
    assert not models.wants_to_write(chat.catalog, chat.events)
