"""Conversations with the model-written assistant in `bank.py`. `|` parts a user's messages."""

import pytest

from scenarist.dialog.runtime.events import MessageReceived, ScenarioActivated
from tests.assistants.bank import ASSISTANT, SCENARIOS, bank
from tests.engine.playing import Chat, when


def talk(said, **keys):
    return bank(*said.split(" | "), **keys)


def heard(chat):
    return next(each for each in chat.events if isinstance(each, MessageReceived)).understanding


def running(chat):
    return [frame.scenario for frame in chat.state.frames]


def buttons(chat):
    return [each["text"] for each in chat.turn["messages"][-1]["buttons"]]


@pytest.mark.parametrize(
    ("said", "scenario", "slots"),
    [
        ("send Mara 30", "send", {"recipient": "Mara", "amount": 30}),
        ("pay Joe 20 bucks", "send", {"recipient": "Joe", "amount": 20}),
        ("send money to my 2 sons", "send", {}),
        ("remove contact @mara", "remove", {"handle": "@mara"}),
        ("add contact Lisa @lisa", "add", {"name": "Lisa", "handle": "@lisa"}),
        ("add", "add", {}),
        ("3 margheritas please", "pizza", {"count": 3, "kind": "margherita"}),
        (
            "Hi! I saw my sister yesterday, and we talked for hours. So I need to send her some money. Thanks",
            "send",
            {},
        ),
        ("money | the first", "send", {}),
        ("50 dollars | Transfer money", "send", {"amount": 50}),
        ("send money | Bob | wait, how much do I have? | 40", "send", {"recipient": "Bob", "amount": 40}),
        ("send money | Bob | 50 and also show my contacts", "send", {"recipient": "Bob", "amount": 50}),
        ("send money | Bob | add a contact | @x | send 30", "send", {"recipient": "Bob", "amount": 30}),
        ("send money | Bob | add a contact | go back to the transfer", "send", {"recipient": "Bob"}),
        ("remove contact @bob | no, I meant @bill", "remove", {"handle": "@bill"}),
        ("send Bob 50 | actually I have 2 kids", "send", {"recipient": "Bob", "amount": 50}),
        ("book a table | Pizza Express", "table", {"restaurant": "Pizza Express"}),
        ("order a pizza | diavola | 2 | 12 Main Street | pay with my card", "payment", {"method": "card"}),
    ],
)
def test_where_a_conversation_comes_to(said, scenario, slots):
    chat = talk(said)
    assert (running(chat)[-1], chat.turn["slots"]) == (scenario, slots)


@pytest.mark.parametrize("said", ["book a flight", "send an email to Bob", "what's the weather", "asdfgh", "hello"])
def test_what_it_cannot_do_starts_nothing(said):
    assert (running(chat := talk(said)), chat.state.finished) == ([], None)


def test_the_opening_fires_no_side_question():
    assert talk("I'd like to transfer some money").said == ["Who should get the money?"]
    assert talk("send money | can I transfer money abroad?").said[0] == "Only within the country."


def test_requests_run_in_turn_each_with_its_own_values():
    chat = talk("send 5 to Ann and send 10 to Bob, but first check my balance")
    assert (chat.said[0], chat.turn["slots"]) == ("Check balance: done.", {"recipient": "Ann", "amount": 5})
    assert chat.send("yes")["slots"] == {"recipient": "Bob", "amount": 10}
    assert "the same message also asked" in [e for e in chat.events if isinstance(e, ScenarioActivated)][-1].reason


def test_a_request_that_never_started_is_no_result():
    chat = talk("add a contact and order a pizza | goodbye", deliver_to="crm")
    assert [each.scenario for each in chat.state.results] == ["add"]


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("send money | cancel that and order a pizza", ["pizza"]),
        ("send money | order a pizza instead", ["pizza"]),
        ("send money | Bob | I don't want to send money anymore", []),
        ("send money | add a contact | cancel the transfer", ["add"]),
        ("remove contact @bob | yes, remove it", []),
        ("remove contact @bob | yes, remove all my contacts", ["remove"]),
    ],
)
def test_a_task_is_ended_in_its_own_words(said, left):
    assert running(talk(said)) == left


def test_a_correction_reaches_the_caller_and_the_callee_goes_on():
    chat = talk("order a pizza | diavola | 2 | 12 Main Street | card | actually make it 3 pizzas")
    assert (chat.said, heard(chat).corrects) == (["Quantity is now 3.", "What is your PIN?"], "pizza")
    assert chat.send("1234")["slots"]["count"] == 3


def test_a_caller_whose_answer_is_called_wrong_asks_again_and_calls_again():
    chat = talk("order a pizza | diavola | 2 | 12 Main Street | card | sorry the address is wrong")
    assert (running(chat), chat.turn["asking"]) == (["pizza"], "address")
    chat.send("9 High Street")
    assert (running(chat), chat.state.frames[0].slots["address"]) == (["pizza", "payment"], "9 High Street")


def test_a_correction_in_a_callee_undoes_the_callers_yes():
    send = SCENARIOS[0] | {"nodes": SCENARIOS[0]["nodes"].copy()}
    send["nodes"]["done"] = {"actions": [{"type": "call", "scenario": "payment"}], "terminal": True}
    chat = Chat(send, *SCENARIOS[1:])
    for text in ("Bob", "50", "yes", "card", "change the amount to 70"):
        chat.send(text)
    assert (running(chat), chat.turn["asking"], chat.said[-2]) == (["send"], "ok", "Bob, 70")
    assert (chat.send("yes")["scenario"], chat.turn["asking"]) == ("payment", "pin")


def test_a_correction_reaches_an_interrupted_scenario():
    chat = talk("send Bob 50 | add a contact | actually make it 60")
    assert chat.said == ["Amount is now $60.", "What is the contact's handle?"]
    chat.send("cancel")
    assert chat.said[-2:] == ["Bob, 60", "Shall I go ahead?"]


def test_a_question_is_answered_at_any_point_and_the_task_goes_on():
    assert talk("when do you open?").said == ["From 9 to 5."]
    chat = talk("send money | Bob | is there a fee?")
    assert (chat.said, heard(chat).entry) == (["Transfers are free.", "How much?"], "fees")
    chat.send("50, and are there any fees for transfers?")
    assert (chat.said[0], chat.turn["slots"]) == ("Transfers are free.", {"recipient": "Bob", "amount": 50})
    assert talk("are you a bot? And when are you open?").said == ["I am a bot.", "From 9 to 5."]


def test_cancelling_is_a_question_only_while_no_task_runs():
    assert talk("I want to cancel my reservation").said == ["Call the restaurant."]
    assert running(talk("book a table | I want to cancel my reservation")) == []
    faq = {
        "cancel": {"label": "예약은 어떻게 취소하나요?", "answer": "전화 주세요."},
        "pool": {"label": "수영장 있나요?", "answer": "네."},
    }
    assert Chat({"slug": "faq", "language": "ko", "intents": faq}, opening="예약 취소하고 싶어요").said == [
        "전화 주세요."
    ]


def test_misses_never_end_the_session():
    chat = Chat({"slug": "faq", "intents": ASSISTANT["intents"]})
    for text in ("asdf", "who won the match?", "qwerty") * 4:
        assert chat.send(text)["status"] == "active"
    assert chat.said == ["Sorry, I didn't understand that.", "What would you like to know?"]
    assert chat.send("never mind")["status"] == "active"


@pytest.mark.parametrize(
    ("language", "said", "intent", "is_miss"),
    [
        ("en", "what is the weather today", None, True),
        ("en", "how are you", None, False),
        ("en", "talk to an agent", "user_wants_a_person", False),
        ("ko", "안녕하세요", None, False),
        ("ko", "상담원 연결", "user_wants_a_person", False),
        ("ko", "직원 바꿔주세요", "user_wants_a_person", False),
    ],
)
def test_other_talk_gets_no_answer_of_the_faq(language, said, intent, is_miss):
    korean = {
        "wifi": {"label": "와이파이 연결은 어떻게 하나요?", "answer": "무료입니다."},
        "change": {"label": "예약을 바꿀 수 있나요?", "examples": ["날짜 바꿔주세요"], "answer": "네."},
    }
    chat = Chat({"slug": "faq", "language": language, "intents": korean if language == "ko" else ASSISTANT["intents"]})
    chat.send(said)
    assert (heard(chat).intent, heard(chat).entry, chat.events[0].fallback) == (intent, None, is_miss)


def test_the_fallback_takes_over_at_the_third_miss_in_a_row():
    assert talk("asdf | qwerty | when are you open? | asdf | qwerty", fallback="help").state.finished is None
    assert talk("asdf | qwerty | zxcv", fallback="help").said[0] == "Ask the staff: done."
    assert "Ask the staff: done." in talk("order a pizza | asdf | qwerty | zxcv", fallback="help").said


def test_the_menu_is_short_and_follows_conditions_and_labels():
    first, second, third, *others = ASSISTANT["scenarios"]
    members = [first | {"condition": when("context.plan", value="full")}, second | {"hidden": True}]
    members += [third | {"description": "Forget somebody"}, *others]
    chat = bank(scenarios=members, context={"plan": "basic"})
    assert (buttons(chat)[:2], len(buttons(chat))) == (["Forget somebody", "List contacts"], 6)
    assert (chat.send("send Bob 5")["scenario"], chat.said[0]) == (None, "Sorry, that isn't available right now.")
    assert "Transfer money" not in buttons(talk("money", scenarios=members))
    assert running(talk("add a contact", scenarios=members)) == ["add"]
    assert running(talk("forget somebody", scenarios=members)) == running(talk("1", scenarios=members)) == ["remove"]
    assert running(talk("send Bob 5", scenarios=members, context={"plan": "full"})) == ["send"]


@pytest.mark.parametrize("reply", ["no, pizza", "ok, a pizza"])
def test_a_request_is_no_verdict_on_an_offer(reply):
    assert running(talk(f"contact | {reply}")) == ["pizza"]


@pytest.mark.parametrize(
    ("said", "scenarios"),
    [
        ("I booked a table yesterday. When are you open?", []),
        ("I added a contact, and now I want to transfer money", ["send"]),
        ("I wanted to book a table. When are you open?", ["table"]),
        ("I lost my card. When are you open?", ["card"]),
    ],
)
def test_what_is_already_done_is_not_asked_for(said, scenarios):
    assert running(talk(said)) == scenarios


def test_a_task_is_not_left_for_one_of_its_own_words():
    members = [
        {"scenario": "add", "examples": ["sign up for a membership", "become a member", "I want to join"]},
        {"scenario": "pizza", "examples": ["cancel my membership", "end my subscription"]},
    ]
    assert running(talk("end my subscription | membership", scenarios=members)) == ["pizza"]
    assert running(talk("end my subscription | I want a membership", scenarios=members)) == ["pizza", "add"]


def test_an_offer_is_narrowed_by_position_and_by_words():
    chat = talk("contact")
    _, *others = buttons(chat)
    assert (len(others), len(heard(chat).offered)) == (2, 3)
    chat.send("not the first")
    assert buttons(chat) == others
    chat.send("the second one")
    assert chat.catalog.labels[heard(chat).picked.removeprefix("scenario:")] == others[1]
    assert running(talk("contact | delete")) == ["remove"]
    assert talk("contact | none of those").said[0].startswith("I can help with")


@pytest.mark.parametrize("around", [9, 60])
def test_a_request_in_the_middle_of_a_long_story_is_found(around):
    story = "It rained all day. " * around
    assert running(talk(f"I need to send some money. {story}I want to order a pizza. {story}")) == ["pizza", "send"]


def test_a_korean_report_starts_only_a_scenario_whose_examples_report():
    def started(said, *examples):
        members = [{"scenario": "table", "examples": ["예약하고 싶어요", "예약할게요", *examples]}]
        hours = {"examples": ["몇 시까지 해요", "영업 시간이 어떻게 되나요"], "answer": "9시"}
        return running(talk(said, language="ko", scenarios=members, intents={"hours": hours}))

    assert started("어제 예약했는데 몇 시까지 해요?") == []
    assert started("어제 예약했는데 몇 시까지 해요?", "어제 예약했어요") == ["table"]
