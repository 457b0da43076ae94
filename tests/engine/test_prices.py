"""Model-written questions about prices."""

import pytest

from logs_app.masking import mask_event
from scenarist.dialog.nlg.personal import MASK
from tests.engine.playing import Chat

MENU = {
    "en": {"latte": 4.5, "bagel": 3, "orange juice": 4},
    "ko": {"후라이드": 18000, "콜라": 2000, "감자튀김": 5000},
}
FIRST = {"en": "two lattes", "ko": "후라이드 두 마리"}


def shop(language="en", keys=(), **settings):
    values = [{"value": name, "data": {"price": price}} for name, price in MENU[language].items()]
    slots = {
        "order": {"value_type": "enum", "values": values} | (settings or {"many": True, "quantities": True}),
        "ok": {"value_type": "yes_no", "question": "Shall I order it?"},
    }
    nodes = {"ask": {"collect_slots": ["order", "ok"], "default_next": "done"}, "done": {"terminal": True}}
    document = {"slug": "shop", "language": language, "entry_node": "ask", "slots": slots, "nodes": nodes}
    return Chat(document | {"phrases": {"list_total": "= {{ value }}", "cannot_answer": "?"}} | dict(keys))


def ordered(chat):
    return {each["value"]: each["quantity"] for each in chat.turn["slots"]["order"]}


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("how much are the bagels?", "bagel: 3.00"),
        ("what do you charge for an orange juice", "orange juice: 4.00"),
        ("the bagel, how much is it?", "bagel: 3.00"),
        ("how much are the latte and the bagel", "latte: 4.50\nbagel: 3.00"),
        ("can I see the prices", "latte: 4.50\nbagel: 3.00\norange juice: 4.00"),
        ("what's my total?", "= 9.00"),
        ("what do I owe you", "= 9.00"),
        ("콜라 하나에 얼마예요", "콜라: 2,000"),
        ("감자튀김 가격이 어떻게 되나요?", "감자튀김: 5,000"),
        ("콜라는요 얼마죠", "콜라: 2,000"),
        ("가격표 보여주세요", "후라이드: 18,000\n콜라: 2,000\n감자튀김: 5,000"),
        ("다 해서 얼마 나와요", "= 36,000"),
        ("how much does delivery cost", "?"),
        ("how much is a large latte", "?"),
        ("how much for three bagels", "?"),
        ("how much without the latte", "?"),
        ("how much if I add a bagel", "?"),
        ("배달비 얼마예요?", "?"),
        ("후라이드 빼면 얼마예요", "?"),
        ("콜라 두 개 얼마예요", "?"),
    ],
)
def test_a_question_gets_its_own_answer_or_none_and_changes_nothing(said, answer):
    chat = shop(language := "en" if said.isascii() else "ko")
    chat.send(FIRST[language])
    before = ordered(chat)
    chat.send(said)
    assert (chat.said[0], ordered(chat), chat.where) == (answer, before, ("ask", "order"))


@pytest.mark.parametrize(
    ("said", "answer", "order"),
    [
        ("add a bagel and tell me the total", "= 12.00", {"latte": 2, "bagel": 1}),
        ("a bagel. how much is that?", "= 12.00", {"latte": 2, "bagel": 1}),
        ("one bagel please, how much is the orange juice?", "orange juice: 4.00", {"latte": 2, "bagel": 1}),
        ("콜라도 하나 주세요 총 얼마죠", "= 38,000", {"후라이드": 2, "콜라": 1}),
    ],
)
def test_an_order_beside_the_question_is_taken(said, answer, order):
    chat = shop(language := "en" if said.isascii() else "ko")
    chat.send(FIRST[language])
    chat.send(said)
    assert (chat.said[0], ordered(chat)) == (answer, order)


def test_a_yes_waits_for_the_price():
    chat = shop(many=False)
    chat.send("how much is a bagel?")
    assert (chat.said[0], chat.turn["slots"]) == ("bagel: 3.00", {})
    chat.send("I'll have the latte. How much is it?")
    assert chat.said[0] == "latte: 4.50"
    chat.send("yes but how much is the latte")
    assert (chat.said[0], chat.where) == ("latte: 4.50", ("ask", "ok"))
    chat.send("how much is it?")  # the scenario may add to a single choice's price
    assert chat.said[0] == "?"


def test_the_authors_own_answer_comes_first():
    chat = shop(keys={"intents": {"offer": {"examples": ["how much is a latte"], "answer": "Free today."}}})
    chat.send("how much is a latte?")
    assert chat.said[0] == "Free today."


def test_a_live_choices_price_is_not_told():
    chat = shop(keys={"context": {"menu": [{"value": "latte", "price": 450}]}}, values=[], values_from="menu")
    chat.send("how much is a latte?")
    assert chat.said[0] == "?"


def test_a_sensitive_choice_and_its_price_are_masked():
    chat = shop(sensitive=True)
    chat.send("how much is a bagel?")
    masked = [mask_event(each, chat.catalog) for each in chat.events]
    assert chat.said[0] == "bagel: 3.00"
    assert f"{MASK}: {MASK}" in repr(masked)
    assert "bagel" not in repr([each for each in masked if getattr(each, "kind", "") != "question"])
