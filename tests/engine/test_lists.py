"""Lists, live choices, loops in templates and wordings, through whole turns."""

from datetime import timedelta

import pytest

from scenarist.dialog.checks.gate import check
from scenarist.dialog.conversation import Conversation
from scenarist.dialog.format.files import from_json
from scenarist.dialog.nlg.personal import mask
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import MessageSent, RouteChosen
from scenarist.dialog.runtime.inputs import WebhookResult
from tests.engine.playing import DONE, NOW, YES_NO, Chat, rule, scenario, when

MENU = [
    {"value": "tea", "label": "Tea", "data": {"price": 0.1}},
    {"value": "bun", "label": "Bun", "data": {"price": 0.2}},
]
ORDER = {"value_type": "enum", "many": True, "quantities": True, "values": MENU}
TIME = {"value_type": "time", "values_from": "free"}
LOOK_UP = {
    "type": "webhook",
    "endpoint": "diary",
    "read_only": True,
    "send": {"day": "slots.day"},
    "save": {"context.free": ""},
}


def form(slot, question="OK?", **first):
    nodes = {"ask": {"collect_slots": ["x"], "default_next": "confirm"} | first}
    nodes |= {"confirm": {"collect_slots": ["ok"], "default_next": "done"}, "done": DONE}
    return scenario(nodes, slots={"x": slot, "ok": YES_NO | {"question": question}})


def booking(slot, lists):
    nodes = {"day": {"collect_slots": ["day"], "actions": [LOOK_UP], "default_next": "ask"}} | form(slot)["nodes"]
    document = scenario(nodes, slots={"day": {"value_type": "enum", "values": list(lists)}} | form(slot)["slots"])
    return Chat(document, webhooks=lambda call: WebhookResult(lists[call.body["day"]]))


def labels(chat):
    return [button["label"] for button in chat.turn["messages"][-1]["buttons"]]


def test_buttons_add_to_an_open_list_and_a_whole_list_finishes_it():
    chat = Chat(form(ORDER, "{{ choices.x | total('price') }}"))
    chat.send(None, {"x": "tea"})
    chat.send(None, {"x": "tea"})
    assert (chat.turn["slots"], labels(chat)) == (
        {"x": [{"value": "tea", "quantity": 2}]},
        ["Tea", "Bun", "That's all"],
    )
    chat.send(None, {"x": ["tea", {"value": "bun", "quantity": 1}]})
    assert (chat.where, chat.said) == (("confirm", "ok"), ["0.30"])


def test_rules_see_a_list_only_when_it_is_finished():
    chat = Chat(form(ORDER) | {"global_transitions": [rule(when("slots.x", "contains", "bun"), "done")]})
    chat.send("a bun")
    assert chat.where == ("ask", "x")
    chat.send("that's all")
    assert chat.ending == ("completed", None)


def test_a_list_that_is_emptied_is_asked_again():
    chat = Chat(form(ORDER, "{{ labels.x }}"))
    for text in ("two teas", "no", "remove the tea"):
        chat.send(text)
    assert (chat.turn["asking"], chat.turn["slots"]) == ("x", {})
    chat.send("a bun, that's all")
    assert (chat.turn["asking"], chat.said[-1]) == ("ok", "Bun × 1")


def test_a_list_has_a_limit_and_keeps_what_it_had():
    chat = Chat(form({"value_type": "date", "many": True, "max_items": 2}))
    chat.send("March 5 and March 7")
    chat.send("March 9")
    assert (chat.turn["slots"]["x"], chat.said[0]) == (["2030-03-05", "2030-03-07"], "x can take at most 2.")


def test_a_list_of_texts():
    chat = Chat(form({"value_type": "person_name", "many": True}))
    for text in ("Jane Doe", "John Doe", "that's all"):
        chat.send(text)
    assert (chat.where, chat.turn["slots"]["x"]) == (("confirm", "ok"), ["Jane Doe", "John Doe"])


def test_a_loop_is_masked_whole_and_bounded():
    loop = "Due: {% for row in context.rows %}{{ row.n }}{{ ', ' if not loop.last }}{% else %}none{% endfor %}."
    document = scenario({"a": {"message": loop, "terminal": True}})
    chat = Chat(document, context={"rows": [{"n": 1}, {"n": 2}]})
    assert chat.said == ["Due: 1, 2."]
    assert [mask(each.message) for each in chat.events if isinstance(each, MessageSent)] == ["Due: •••."]
    assert Chat(document).said == ["Due: none."]
    nested = "{% for a in context.rows %}" * 4 + "{% endfor %}" * 4
    assert Chat(scenario({"a": {"message": nested}}), context={"rows": [0] * 999}).ending == ("ended", "step_limit")


def test_wordings_differ_between_sessions_and_not_between_runs():
    catalog = Catalog.of(from_json(scenario({"a": {"message": "Hi{# or #}Hello\n{# or #}Hey"}})))
    opened = (Conversation(catalog, NOW + timedelta(seconds=each)).open() for each in (0, 1, 2, 0))
    said = [turn["messages"][0]["text"] for turn in opened]
    assert (sorted(said[:3]), said[3]) == (["Hello", "Hey", "Hi"], said[0])


def test_a_long_list_turns_pages_and_positions_count_on_the_page():
    chat = Chat(form(TIME | {"min": "02:00"}), context={"free": [f"{hour}:00" for hour in range(24)]})
    assert (len(labels(chat)), labels(chat)[-1]) == (13, "More")
    chat.send("More")
    assert chat.said[0] == "Here are choices 13–22 of 22."
    chat.send("the second one")
    assert chat.turn["slots"]["x"] == "15:00"


def test_a_time_that_is_taken_gets_the_nearest():
    chat = booking(TIME, {"Monday": ["09:00", "13:00", "14:30", "15:30", "18:00"]})
    chat.send("Monday at 3pm")
    assert [button["slots"]["x"] for button in chat.turn["messages"][-1]["buttons"]] == ["13:00", "14:30", "15:30"]
    assert "x" not in chat.turn["slots"]


@pytest.mark.parametrize(("given", "stored", "asking"), [("Dupont", "Dupont", "ok"), ("Rossi", None, "x")])
def test_a_correction_may_bring_a_choice_of_the_new_list(given, stored, asking):
    chat = booking({"value_type": "enum", "values_from": "free"}, {"Rome": ["Rossi"], "Paris": ["Martin", "Dupont"]})
    chat.send("Rome")
    chat.send("Rossi")
    chat.send(None, {"day": "Paris", "x": given})
    assert (chat.turn["slots"].get("x"), chat.turn["asking"]) == (stored, asking)


def test_an_early_value_is_an_answer_that_a_correction_takes_again():
    chat = booking(TIME, {"Rome": ["10:00"], "Paris": ["10:00", "11:00"]})
    chat.send(None, {"day": "Rome", "x": "10:00"})
    chat.send(None, {"day": "Paris"})
    assert (chat.turn["slots"], chat.turn["asking"]) == ({"day": "Paris", "x": "10:00"}, "ok")


def test_objects_give_values_labels_and_details():
    slot = {"value_type": "integer", "values_from": "free", "value_path": "room.no", "label_path": "name"}
    rooms = [{"room": {"no": 7}, "name": "Garden", "beds": 2}, {"name": "no number"}]
    chat = Chat(form(slot, "{{ labels.x }} {{ choices.x.beds }}"), context={"free": rooms})
    assert labels(chat) == ["Garden"]
    chat.send("garden")
    assert (chat.turn["slots"]["x"], chat.said) == (7, ["Garden 2"])


def test_a_limit_from_the_context():
    chat = Chat(form({"value_type": "integer", "max": "context.seats"}), context={"seats": "4"})
    chat.send("5")
    assert chat.said[0] == "x must be at most 4."
    chat.send("4")
    assert chat.turn["slots"]["x"] == 4


@pytest.mark.parametrize("seats", ["four", True, {"free": 4}])
def test_a_limit_that_cannot_be_read_lets_no_value_pass(seats):
    chat = Chat(form({"value_type": "integer", "max": "context.seats"}), context={"seats": seats}, opening="for 9")
    assert (chat.ending, chat.turn["slots"]) == (("ended", "required_slot_not_collected"), {})
    assert "is not a value of its type" in [each for each in chat.events if isinstance(each, RouteChosen)][-1].reason


def test_the_log_says_that_a_limit_was_missing():
    chat = Chat(form({"value_type": "integer", "max": "context.seats"}))
    chat.send("9")
    failures = [failure for each in chat.events if isinstance(each, RouteChosen) for failure in each.failures]
    assert failures == ["‘x’ was taken without its limit, which the context does not hold."]


@pytest.mark.parametrize(
    ("kind", "zone", "given", "stored"),
    [
        ("time", "Asia/Seoul", "2030-03-04T10:00:00+09:00", "10:00"),
        ("time", "Asia/Seoul", "2030-03-04T01:00:00.000Z", "10:00"),
        ("time", "Asia/Seoul", "2030-03-04 10:00", "10:00"),
        ("time", "Asia/Seoul", "01:00:00Z", "10:00"),
        ("time", "America/New_York", "2030-07-04T14:00Z", "10:00"),
        ("time", "America/New_York", "2030-01-04T14:00Z", "09:00"),
        ("time", "America/New_York", "10:00-04:00", "10:00"),
        ("time", "Europe/London", "10:00Z", None),
        ("time", "Asia/Seoul", "25:00+09:00", None),
        ("date", "Asia/Seoul", "2030-03-04T15:00:00Z", "2030-03-05"),
        ("date", "Asia/Seoul", "2030-03-04T00:00:00Z", "2030-03-04"),
        ("date", "America/New_York", "2030-03-04T00:00:00Z", None),
    ],
)
def test_a_live_instant_is_read_in_the_scenarios_zone(kind, zone, given, stored):
    chat = Chat(form({"value_type": kind, "values_from": "free"}) | {"timezone": zone}, context={"free": [given]})
    if stored:
        chat.send("the earliest")
    assert (chat.turn["slots"].get("x"), chat.turn["status"]) == (stored, "active" if stored else "ended")


def test_a_limit_may_be_an_instant():
    document = form({"value_type": "time", "min": "context.opens"}) | {"timezone": "Asia/Seoul"}
    chat = Chat(document, context={"opens": "2030-03-04T01:00:00Z"})
    assert [chat.tell(x=each)["slots"] for each in ("09:59", "10:00")] == [{}, {"x": "10:00"}]


@pytest.mark.parametrize(
    ("kind", "wrong", "right", "stored", "shown"),
    [
        ("card_number", "4111 1111 1111 1112", "it's 4111-1111-1111-1111", "4111111111111111", "**** 1111"),
        ("resident_number", "901301-1234567", "9001011234567", "900101-1234567", "900101-*******"),
        ("phone", "123", "2025550123", "+12025550123", "(202) 555-0123"),
    ],
)
def test_numbers_are_checked_and_said_back_as_they_should_be(kind, wrong, right, stored, shown):
    chat = Chat(form({"value_type": kind}, "{{ labels.x }}?"))
    chat.send(wrong)
    assert chat.turn["slots"] == {}
    chat.send(right)
    assert (chat.turn["slots"]["x"], chat.said) == (stored, [f"{shown}?"])


def test_a_scenario_that_asks_for_a_card_does_not_say_that_it_needs_none():
    chat = Chat(form({"value_type": "card_number"}))
    chat.send("4111 1111 1111 1111")
    chat.send("my SSN is 219-09-9999")
    assert chat.said[0] == "I could not use that number, so I hid it and did not keep it."


def test_the_proofs_know_what_a_list_may_contain():
    both = {"all": [when("slots.x", "contains", "tea"), when("slots.x", "contains", "bun")]}
    codes = {each.code for each in check(from_json(form(ORDER, next_nodes=[rule(both, "done")])), {})}
    assert codes <= {"unread_answer"}
    stuck = form(ORDER, next_nodes=[rule(when("slots.x", "contains", "tea"), "confirm")], default_next=None)
    assert "gap" in {each.code for each in check(from_json(stuck), {})}


DOCTORS = {"Monday": ["Anita Patel", "Tom Reed"], "Friday": ["Anita Patel", "Sam Cho"]}


@pytest.mark.parametrize(
    ("said", "stored"),
    [
        (["Monday with Tom Reed please"], "Tom Reed"),
        (["monday, dr patel"], "Anita Patel"),
        (["I'd like to see Sam Cho", "Friday"], "Sam Cho"),
        (["Monday", "Anita Patel", "make it Friday with Sam Cho"], "Sam Cho"),
        (["Monday, but not Tom Reed"], None),
        (["Monday with Sam Cho"], None),
        (["2"], None),
    ],
)
def test_a_name_that_came_before_its_list_is_used(said, stored):
    chat = booking({"value_type": "enum", "values_from": "free"}, DOCTORS)
    for text in said:
        chat.send(text)
    assert (chat.turn["slots"].get("x"), chat.state.frames[-1].unread) == (stored, ())


def test_items_that_came_before_their_menu_open_the_list():
    chat = booking(ORDER | {"values": [], "values_from": "free"}, {"Soho": ["Tea", "Bun"]})
    chat.send("two teas and a bun from Soho please")
    assert chat.said[-1].endswith("Tea × 2, Bun × 1. Anything else?")


FREE = {"Monday": ["09:00", "10:00", "14:00", "15:30", "17:00"]}


@pytest.mark.parametrize(
    ("said", "stored", "offered"),
    [
        ("the earliest", "09:00", None),
        ("가장 늦은 시간이요", "17:00", None),
        ("earliest in the afternoon", "14:00", None),
        ("2 in the afternoon", "14:00", None),
        ("오전 중에 아무때나", None, ["09:00", "10:00"]),
        ("anything after 3?", None, ["15:30", "17:00"]),
        ("2시에서 4시 사이요", None, ["14:00", "15:30"]),
        ("is 10 free?", None, ["10:00"]),
        ("is 4pm available?", None, ["14:00", "15:30", "17:00"]),
        ("not in the morning", None, FREE["Monday"]),
    ],
)
def test_an_answer_may_narrow_the_times_on_offer(said, stored, offered):
    chat = booking(TIME, FREE)
    chat.send("Monday")
    chat.send(said)
    assert chat.turn["slots"].get("x") == stored
    assert stored or [button["slots"]["x"] for button in chat.turn["messages"][-1]["buttons"]] == offered


def test_a_live_name_is_suggested_to_anyone_and_corrected_by_a_part_of_it():
    chat = booking({"value_type": "enum", "values_from": "free"}, DOCTORS)
    for text in ("Monday", "anyone is fine", "yes", "is reed good?"):
        chat.send(text)
    assert chat.turn["slots"]["x"] == "Anita Patel"
    chat.send("can I see dr reed instead")
    assert (chat.turn["slots"]["x"], chat.turn["asking"]) == ("Tom Reed", "ok")


PIZZAS = ORDER | {"values": ["Ham pizza", "Olive pizza", "Cola"]}


def held(chat):
    return {each["value"]: each["quantity"] for each in chat.turn["slots"]["x"]}


def test_an_unclear_item_keeps_its_quantity_and_its_verb_until_it_is_picked():
    chat = Chat(form(PIZZAS))
    chat.send("3 pizzas and a cola")
    assert labels(chat) == ["Ham pizza", "Olive pizza"]
    chat.send(None, {"x": "Olive pizza"})
    for text in ("a ham pizza", "remove 2 pizzas", "olive", "done"):
        chat.send(text)
    assert held(chat) == {"Cola": 1, "Olive pizza": 1, "Ham pizza": 1}
    for text in ("swap the cola for a pizza", "ham", "done"):
        chat.send(text)
    assert (held(chat), chat.turn["asking"]) == ({"Olive pizza": 1, "Ham pizza": 2}, "ok")


def test_what_is_not_on_the_menu_is_named_and_the_rest_is_kept():
    chat = Chat(form(PIZZAS))
    chat.send("2 hot dogs and a cola, that's all")
    assert (held(chat), chat.said[0], chat.turn["asking"]) == ({"Cola": 1}, "x: hot dogs is not available.", "x")
    assert "dogs" not in "".join(mask(each.message) for each in chat.events if isinstance(each, MessageSent))


def test_a_finished_list_opens_again_to_add_something():
    chat = Chat(form(PIZZAS))
    for text in ("a cola", "no", "I'd like to add something"):
        chat.send(text)
    assert (held(chat), chat.turn["asking"]) == ({"Cola": 1}, "x")


@pytest.mark.parametrize(
    ("kind", "said", "stored"),
    [
        (
            "person_name",
            ["Jane Doe, Al Roy and Bo Kim", "also Cy Fox", "take Al Roy off"],
            ["Jane Doe", "Bo Kim", "Cy Fox"],
        ),
        ("person_name", ["김사랑이랑 이영희요", "박민수도요", "이영희는 빼주세요"], ["김사랑", "박민수"]),
        ("date", ["March 5 and 7"], ["2030-03-05", "2030-03-07"]),
    ],
)
def test_several_values_in_one_message(kind, said, stored):
    chat = Chat(form({"value_type": kind, "many": True}))
    for text in said:
        chat.send(text)
    assert chat.turn["slots"]["x"] == stored


@pytest.mark.parametrize(
    ("said", "colas", "status"),
    [
        ("yes, 2 colas please", 2, "completed"),
        ("네 cola 2개 주세요", 2, "completed"),
        ("yes, and get me 2 colas too", 4, "active"),
    ],
)
def test_a_yes_that_says_the_order_back_does_not_order_it_again(said, colas, status):
    chat = Chat(form(PIZZAS))
    for text in ("two colas", "no", said):
        chat.send(text)
    assert (held(chat), chat.turn["status"]) == ({"Cola": colas}, status)


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("a bun with no raisins", "no raisins"),
        ("a large tea", "large"),
        ("a tea, leave the bag in", "leave the bag in"),
        ("2 unicorns and a bun, no butter", "unicorns, no butter"),
    ],
)
def test_words_that_a_list_cannot_hold_are_said_back_and_masked(said, words):
    chat = Chat(form(ORDER))
    chat.send(said)
    assert chat.said[0] == f"x: I could not include “{words}”."
    assert len(chat.turn["slots"]["x"]) == 1
    assert not any(words in mask(each.message) for each in chat.events if isinstance(each, MessageSent))


def test_a_yes_with_a_wish_that_cannot_be_kept_does_not_confirm():
    chat = Chat(form(ORDER))
    chat.send("a bun, that's all")
    chat.send("yes, and no raisins in the bun")
    assert (chat.said[0], chat.where) == ("x: I could not include “no raisins in the bun”.", ("confirm", "ok"))


@pytest.mark.parametrize(("answer", "order"), [("yes", [{"value": "tea", "quantity": 2}]), ("no", None)])
def test_an_item_under_another_name_is_asked_about(answer, order):
    chat = Chat(form(ORDER))
    chat.send("two bubble teas")
    assert "x" not in chat.turn["slots"]
    chat.send(answer)
    assert chat.turn["slots"].get("x") == order


@pytest.mark.parametrize("node", ["ask", "confirm"])
def test_times_that_the_endpoint_refused_are_no_longer_offered(node):
    document = form(TIME) | {"context": {"free": ["09:00", "10:00", "11:00"]}}
    document["nodes"][node]["actions"] = [{"type": "webhook", "endpoint": "diary", "refuses": "x"}]
    chat = Chat(document, webhooks=lambda _: WebhookResult({}, "HTTP 409"))
    for left in (["10:00 AM", "11:00 AM"], ["11:00 AM"]):
        chat.send("the first one")
        if node == "confirm":
            chat.send("yes")
        assert labels(chat) == left


@pytest.mark.parametrize("said", ["I have a meeting at 10", "I work until 10", "10 or 11"])
def test_a_free_time_that_is_only_mentioned_is_asked_about(said):
    chat = Chat(form(TIME) | {"context": {"free": ["10:00", "11:00"]}})
    chat.send(said)
    assert (chat.turn["slots"], labels(chat)[0]) == ({}, "10:00 AM")
