"""A call that changes something is never repeated by a correction, and never made on a yes for other values."""

import msgspec
import pytest

from scenarist.dialog.runtime.events import MessageReceived
from scenarist.dialog.runtime.inputs import WebhookResult
from scenarist.dialog.runtime.state import State
from tests.engine.playing import DONE, NUMBER, YES_NO, Chat, rule, scenario, when

SLOTS = {
    "amount": NUMBER | {"label": "Amount"},
    "ok": YES_NO | {"question": "Send {{ slots.amount }}?"},
    "email": NUMBER,
    "stars": NUMBER,
    "again": YES_NO,
}
SEND = {"type": "webhook", "endpoint": "bank", "send": {"amount": "slots.amount"}}
GONE = "Amount can't be changed: this has already gone through."


def transfer(order=("amount", "confirm", "send", "receipt", "rate"), slots=None, language="en", **changed):
    nodes = {
        "amount": {"message": "Hello.", "collect_slots": ["amount"]},
        "confirm": {"collect_slots": ["ok"], "next_nodes": [rule(when("slots.ok", value="no"), "done")]},
        "send": {"actions": [SEND], "message": "Sent."},
        "receipt": {"collect_slots": ["email"]},
        "rate": {"collect_slots": ["stars"]},
    } | changed
    row = {name: {"default_next": to} | nodes[name] for name, to in zip(order, [*order[1:], "done"], strict=True)}
    return scenario(row | {"done": DONE}, slots=SLOTS | (slots or {}), language=language)


def confirmed(document, *others, failure=None):
    """The chat after "50" and "yes", and the bodies that were sent."""
    sent = []
    chat = Chat(document, *others, webhooks=lambda call: sent.append(call.body) or WebhookResult({}, failure))
    chat.tell(amount=50)
    chat.tell(ok="yes")
    return chat, sent


@pytest.mark.parametrize(
    "attempt",
    [
        lambda chat: chat.correct(amount=99),
        lambda chat: chat.send(slots={"amount": 99}),
        lambda chat: chat.hear("correct", cleared=["amount"]),
    ],
)
def test_what_was_sent_stays(attempt):
    chat, sent = confirmed(transfer())
    for _ in range(7):  # more than `max_turns`
        turn = attempt(chat)
    assert (chat.said[0], turn["slots"]["amount"], turn["asking"], sent) == (GONE, 50, "email", [{"amount": 50}])
    [received] = [event for event in chat.events if isinstance(event, MessageReceived)]
    assert received.understanding.refused["amount"].code == "gone_through"


def test_it_is_said_in_korean():
    chat, _ = confirmed(transfer(language="ko", slots={"amount": NUMBER | {"label": "금액"}}))
    chat.correct(amount=99)
    assert chat.said[0] == "이미 처리되어 금액은 바꿀 수 없습니다."


def test_a_restart_is_refused():
    chat, sent = confirmed(transfer())
    turn = chat.hear("restart")
    assert chat.said[0] == "This has already gone through, so we can't start again."
    assert (turn["slots"]["amount"], turn["asking"], len(sent)) == (50, "email", 1)


def test_a_value_that_the_call_did_not_depend_on_can_be_changed():
    chat, sent = confirmed(transfer(("receipt", "amount", "confirm", "send", "rate")))
    chat.tell(email=1)
    chat.tell(ok="yes")
    assert (chat.correct(email=2)["slots"], len(sent)) == ({"amount": 50, "email": 2, "ok": "yes"}, 1)


def test_a_value_that_would_have_led_past_the_call_stays():
    gate = {"collect_slots": ["email"], "next_nodes": [rule(when("slots.email", "greater_than", 10), "done")]}
    chat, _ = confirmed(transfer(("receipt", "amount", "confirm", "send", "rate"), receipt=gate))
    chat.tell(email=1)
    chat.tell(ok="yes")
    assert chat.correct(email=2)["slots"]["email"] == 2
    assert chat.correct(email=20)["slots"]["email"] == 2
    chat.hear("correct", cleared=["email"])
    assert (chat.tell(email=20)["slots"]["email"], chat.where) == (2, ("rate", "stars"))


@pytest.mark.parametrize(
    ("failure", "is_final"),
    [("timeout", True), ("no_answer", True), ("HTTP 500", True), ("unreachable", False), ("HTTP 422", False)],
)
def test_a_failed_call_is_final_unless_it_is_known_not_to_have_happened(failure, is_final):
    chat, sent = confirmed(transfer(send={"actions": [SEND | {"on_error": "receipt"}]}), failure=failure)
    turn = chat.correct(amount=99)
    assert len(sent) == 1
    if is_final:
        assert (chat.said[0], turn["slots"]["amount"]) == (GONE.replace("has already", "may have already"), 50)
    else:
        assert (chat.said[-1], turn["slots"]) == ("Send 99?", {"amount": 99})


def test_a_look_up_is_made_again():
    chat, sent = confirmed(
        transfer(("amount", "send", "confirm", "rate"), send={"actions": [SEND | {"read_only": True}]})
    )
    chat.correct(amount=99)
    assert sent == [{"amount": 50}, {"amount": 99}]


@pytest.mark.parametrize("keys", [{"nodes": {"pay": {"actions": [SEND], "terminal": True}}}, {"deliver_to": "bank"}])
def test_what_a_called_scenario_sent_stays(keys):
    passing = [
        {"type": "set", "field": "context.sum", "expression": "slots.amount"},
        {"type": "call", "scenario": "pay"},
    ]
    chat, sent = confirmed(transfer(send={"actions": passing}), scenario({"pay": DONE}, "pay", slots=SLOTS) | keys)
    calls = len(sent)
    turn = chat.correct(amount=99)
    assert (chat.said[0], turn["context"], len(sent), chat.state.results) == (GONE, {"sum": 50}, calls, ())


def test_the_authors_own_route_calls_again_and_takes_a_new_amount():
    again = {"collect_slots": ["again"], "next_nodes": [rule(when("slots.again", value="yes"), "confirm")]}
    chat, sent = confirmed(transfer(("amount", "confirm", "send", "more"), more=again))
    chat.tell(again="yes")
    chat.correct(amount=99)
    assert (chat.said[-1], len(sent)) == ("Send 99?", 1)
    chat.tell(ok="yes")
    assert sent == [{"amount": 50}, {"amount": 99}]


def test_a_yes_that_led_to_a_refused_call_does_not_lead_to_it_again():
    chat, sent = confirmed(transfer(send={"actions": [SEND | {"on_error": "confirm"}]}), failure="HTTP 402")
    chat.correct(amount=9)
    assert (chat.said[-1], len(sent)) == ("Send 9?", 1)


@pytest.mark.parametrize("question", ["Send {{ slots.amount }}?", "Are you sure?"])
@pytest.mark.parametrize("between", ["receipt", "more"])
def test_a_yes_for_another_amount_is_asked_again(question, between):
    more = {"collect_slots": ["again"]} if "{" in question else {"collect_slots": ["email"]}
    slots = {"ok": YES_NO | {"question": question}}
    chat, sent = confirmed(transfer(("amount", "confirm", between, "send"), slots, more=more))
    turn = chat.correct(amount=99)
    assert (turn["asking"], turn["slots"], sent) == ("ok", {"amount": 99}, [])


def test_a_summary_before_the_confirmation_is_shown_again():
    summary, slots = {"message": "You send {{ slots.amount }}."}, {"ok": YES_NO | {"question": "Right?"}}
    chat, _ = confirmed(transfer(("amount", "summary", "confirm", "receipt"), slots, summary=summary))
    chat.correct(amount=99)
    assert chat.said == ["Amount is now 99.", "You send 99.", "Right?"]


def test_a_yes_about_something_else_stands():
    chat, _ = confirmed(transfer(("amount", "confirm", "receipt", "rate", "send")))
    chat.tell(email=1)
    assert chat.correct(email=2)["slots"] == {"amount": 50, "ok": "yes", "email": 2}


@pytest.mark.parametrize(("passed", "amount", "asking"), [(["confirm", "send"], 50, "email"), ([], 99, "email")])
def test_a_session_from_the_first_release_does_not_pay_twice(passed, amount, asking):
    chat, sent = confirmed(transfer())
    path = [[node, True, 2, None, "inform"] for node in ("amount", *passed)]
    frame = {"scenario": "trial", "node": "receipt", "slots": {"amount": 50}, "path": path, "node_turns": 1}
    chat.state = msgspec.convert({"frames": [frame | {"asking": "email"}], "turn": 3}, State)
    turn = chat.correct(amount=99)
    assert (turn["slots"]["amount"], turn["asking"], len(sent)) == (amount, asking, 1)


SUMMARY = "Send {{ slots.amount }}?"
BY_ACT = {
    "message": SUMMARY,
    "next_nodes": [rule(when("nlu.dialog_act", value="affirm"), "receipt")],
    "default_next": None,
}
BY_CHOICE = {
    "message": SUMMARY,
    "collect_slots": ["what"],
    "next_nodes": [rule(when("slots.what", value="stop"), "done")],
}


@pytest.mark.parametrize(("confirm", "reply"), [(BY_ACT, {"act": "affirm"}), (BY_CHOICE, {"slots": {"what": "go"}})])
def test_a_confirmation_of_another_form_is_asked_again(confirm, reply):
    slots = {"what": {"value_type": "enum", "values": ["go", "stop"]}}
    chat = Chat(transfer(("amount", "confirm", "receipt", "send"), slots, confirm=confirm))
    chat.tell(amount=50)
    chat.hear(**reply)
    assert (chat.correct(amount=99)["node"], chat.said[1]) == ("confirm", "Send 99?")


def test_a_yes_that_was_turned_back_is_not_taken_for_a_smaller_amount():
    check = {"next_nodes": [rule(when("slots.amount", "greater_than", 20), "confirm")]}
    chat, sent = confirmed(transfer(("amount", "confirm", "check", "send"), check=check))
    chat.correct(amount=9)
    assert (chat.said[-1], sent) == ("Send 9?", [])


def test_nobody_is_told_that_a_call_which_timed_out_did_not_go_through():
    chat, sent = confirmed(
        transfer(("amount", "confirm", "send"), send={"actions": [SEND | {"on_error": "send"}]}), failure="timeout"
    )
    assert (chat.said[-1].startswith("That may have already gone through."), len(sent)) == (True, 1)
