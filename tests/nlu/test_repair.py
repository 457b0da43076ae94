"""Understanding that takes more than one turn, or depends on how the author declared a slot."""

import unicodedata
from datetime import UTC, datetime

import pytest

from scenarist.dialog.conversation import Conversation
from scenarist.dialog.format.files import from_json
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.understander import LONGEST_READ, Understander, read_value
from scenarist.dialog.nlu.understanding import Situation
from scenarist.dialog.runtime.compiled import Catalog

NOW = datetime(2026, 3, 4, 10, tzinfo=UTC)
INCOME = {"value_type": "money", "unit": 10000}
CARD = {"value_type": "enum", "values": ["일반", "골드", "플래티넘"]}
HOURS = {"value_type": "time", "min": "06:00"}


def form(slot, language="en", **keys):
    """Asks `x`, and then a question that keeps the session open."""
    slots = {"x": slot, "last": {"value_type": "yes_no"}}
    nodes = {"ask": {"collect_slots": list(slots), "default_next": "done"}, "done": {"terminal": True}}
    return from_json({"slug": "form", "language": language, "entry_node": "ask", "slots": slots, "nodes": nodes} | keys)


def play(scenario, *texts):
    conversation = Conversation(Catalog.of(scenario), NOW)
    conversation.open()
    return [conversation.send(text) for text in texts][-1]


@pytest.mark.parametrize(
    ("slot", "language", "texts", "stored"),
    [
        (INCOME, "ko", ["15000000", "1,500만원이요"], 1500),
        (INCOME, "ko", ["15000000", "첫 번째요"], 1500),
        (INCOME, "ko", ["15000000", "네"], None),
        (INCOME, "ko", ["15000000", "아니 3천만원"], 3000),
        (CARD, "ko", ["골드나 플래티넘", "2번"], "플래티넘"),
        (CARD, "ko", ["골드나 플래티넘", "1"], "골드"),
        (CARD, "ko", ["골드나 플래티넘", "그냥 일반으로요"], "일반"),
        (CARD, "ko", ["골두", "네"], "골드"),
        (CARD, "ko", ["골두", "아니요"], None),
        ({"value_type": "person_name"}, "ko", ["보람", "네 맞아요"], "보람"),
        ({"value_type": "person_name"}, "ko", ["보람", "보람"], "보람"),
        ({"value_type": "person_name"}, "ko", ["김민이요", "김민이"], "김민이"),
        (HOURS, "en", ["at 7", "pm"], "19:00"),
        (HOURS, "en", ["at 7", "in the morning"], "07:00"),
        (HOURS, "ko", ["7시", "저녁이요"], "19:00"),
        ({"value_type": "date"}, "en", ["03/04/2027", "the second one"], "2027-04-03"),
        ({"value_type": "date"}, "en", ["03/04/2027", "April 3, 2027"], "2027-04-03"),
        ({"value_type": "integer"}, "en", ["2 or 1", "1"], 1),
    ],
)
def test_which_did_you_mean(slot, language, texts, stored):
    assert play(form(slot, language), texts[0])["slots"].get("x") is None
    assert play(form(slot, language), *texts)["slots"].get("x") == stored


def test_a_no_to_a_doubtful_correction_is_not_a_no_to_the_confirmation():
    turn = play(form(CARD, "ko"), "일반", "골드나 플래티넘으로 바꿀게요", "아니요")
    assert (turn["status"], turn["slots"]) == ("active", {"x": "일반"})


@pytest.mark.parametrize(
    ("zone", "stored"), [("America/Chicago", "2027-03-04"), ("Europe/London", "2027-04-03"), ("UTC", None)]
)
def test_the_time_zone_says_whether_day_or_month_comes_first(zone, stored):
    assert play(form({"value_type": "date"}, timezone=zone), "03/04/2027")["slots"].get("x") == stored


def test_a_choice_that_reads_as_a_command_is_the_choice():
    menu = form({"value_type": "enum", "values": ["Track my order", "Cancel my order"]})
    assert play(menu, "cancel my order please")["slots"] == {"x": "Cancel my order"}


def test_choices_can_come_from_the_context():
    scenario = form({"value_type": "enum", "values_from": "tutors"}, context={"tutors": ["Kim", "Alvarez"]})
    assert play(scenario, "I'd like Alvares")["slots"] == {"x": "Alvarez"}


def test_cancel_as_the_answer_to_a_question_about_cancelling_does_not_end_the_session():
    scenario = form({"value_type": "yes_no", "question": "Shall I cancel the order?"})
    assert play(scenario, "yes, cancel it")["slots"] == {"x": "yes"}
    assert play(scenario, "cancel it")["status"] == "active"


def test_an_authors_example_cancels_but_its_opposite_does_not():
    scenario = form({"value_type": "integer"}, "ko", intents={"user_wants_to_cancel": {"examples": ["구독 안 할래요"]}})
    assert play(scenario, "구독 안할래요")["end_reason"] == "cancelled"
    assert play(scenario, "구독 할래요")["status"] == "active"


def test_a_reason_that_mentions_cancelling_is_a_reason():
    text = "It came two weeks late, so I want to cancel"
    assert play(form({"label": "Reason"}), text)["slots"] == {"x": text}


def test_a_long_message_is_kept_whole_as_prose_and_is_not_searched_for_values():
    text = "The parcel never came. " * (LONGEST_READ // 20) + "It cost $40."
    assert play(form({"label": "Complaint"}), text)["slots"] == {"x": text}
    assert play(form({"value_type": "money"}), text)["slots"] == {}


def test_a_slot_that_no_node_collects_is_never_proposed():
    scenario = form({"value_type": "integer"})
    scenario = scenario.model_copy(update={"slots": scenario.slots | {"price": Slot(value_type="money")}})
    assert Understander(scenario).read("the price is $5", Situation("ask", None, {}, {}, NOW)).slots == {}


@pytest.mark.parametrize(
    ("text", "sure"),
    [("4", True), ("ㅋㅋㅋ", True), ("maybe", True), ("hello", True), ("me and my wife", False), ("why?", False)],
)
def test_a_model_is_wanted_only_where_it_could_help(text, sure):
    understander = Understander(form({"value_type": "integer"}))
    assert understander.read(text, Situation("ask", "x", {}, {}, NOW)).sure is sure


@pytest.mark.parametrize(
    ("keys", "language", "text", "reading"),
    [
        (INCOME, "ko", unicodedata.normalize("NFD", "오천만원이요"), 5000),
        ({"value_type": "integer"}, "en", "2.5", Refusal("not_whole")),
        ({"value_type": "integer"}, "en", "half a dozen", 6),
        ({"value_type": "integer", "label": "Number of nights"}, "en", "two weeks", 14),
        ({"value_type": "number"}, "en", "one and a quarter", 1.25),
        ({"value_type": "number"}, "en", "2m", 2),
        ({"value_type": "number"}, "ko", "12cm²", 12),
        ({"value_type": "number"}, "ko", "이십이 킬로", 22),
        ({"value_type": "number"}, "ko", "영하 5도", -5),
        ({"value_type": "number"}, "ko", "정답은 사십이야", [40, 42]),
        ({"value_type": "money"}, "ko", "미화 100", Refusal("other_currency")),
        ({"value_type": "duration", "unit": "seconds"}, "en", "3.5 seconds", [3]),
        ({"value_type": "date"}, "ko", "지난 2010년 11월 18일", "2010-11-18"),
        ({"value_type": "money"}, "en", "$2m", 2_000_000),
        ({"value_type": "money"}, "en", "5kg", None),
        ({"value_type": "duration", "unit": "minutes"}, "en", "1h30", 90),
        ({"value_type": "duration", "unit": "minutes"}, "en", "an hour and a quarter", 75),
        ({"value_type": "date"}, "ko", "지난 3월 1일", "2026-03-01"),
        ({"value_type": "time"}, "en", "quarter to five", "16:45"),
        ({"value_type": "time"}, "en", "7", ["07:00", "19:00"]),
        ({"pattern": r"\d{6}"}, "en", "my order is 204817", "204817"),
        ({"value_type": "yes_no", "question": "차가 있나요?"}, "ko", "없어요", "no"),
        ({"value_type": "yes_no", "question": "동의하시나요?"}, "ko", "없어요", None),
    ],
)
def test_one_phrase_for_one_slot(keys, language, text, reading):
    assert read_value(Slot(**keys), text, language, NOW, {}) == reading


def asking_for(language, **slots):
    """Asks for each `(type, label)` in turn, and then for a confirmation."""
    slots = {name: {"value_type": kind, "label": label} for name, (kind, label) in slots.items()}
    nodes = {"ask": {"collect_slots": [*slots, "last"], "default_next": "done"}, "done": {"terminal": True}}
    return form({}, language, slots=slots | {"last": {"value_type": "yes_no"}}, nodes=nodes)


VISIT = asking_for("en", a=("date", "Visit day"), b=("time", "Hour"))
VISIT_KO = asking_for("ko", a=("date", "방문일"), b=("time", "방문 시각"))
CLAIM = asking_for("ko", a=("date", "사고 날짜"), b=("money", "청구 금액"), c=("text", "사고 경위"))
CLAIMED = {"a": "2026-03-03", "b": 350000}


@pytest.mark.parametrize(
    ("scenario", "texts", "slots"),
    [
        (VISIT, ["tomorrow", "next tuesday at 3pm", "the first one"], {"a": "2026-03-10", "b": "15:00"}),
        (VISIT, ["tomorrow", "next tuesday at 3pm", "the second one"], {"a": "2026-03-05", "b": "15:00"}),
        (VISIT, ["tomorrow", "tomorrow at 3pm", "yes"], {"a": "2026-03-05", "b": "15:00", "last": "yes"}),
        (VISIT, ["tomorrow", "3pm", "the date is wrong"], {"b": "15:00"}),
        (VISIT, ["tomorrow", "3pm", "the time is wrong"], {"a": "2026-03-05"}),
        (VISIT_KO, ["내일", "금요일 오후 3시요", "첫 번째요"], {"a": "2026-03-06", "b": "15:00"}),
        (VISIT_KO, ["내일", "오후 3시", "시간이 틀렸어요"], {"a": "2026-03-05"}),
        (CLAIM, ["어제", "35만원", "계단에서 넘어졌어요"], CLAIMED | {"c": "계단에서 넘어졌어요"}),
        (CLAIM, ["어제", "35만원", "수리 금액은 53만원 나왔어요"], CLAIMED | {"c": "수리 금액은 53만원 나왔어요"}),
        (CLAIM, ["어제", "35만원", "아 금액은 53만원이에요"], CLAIMED | {"b": 530000}),
        (CLAIM, ["어제", "35만원", "넘어졌어요", "날짜가 틀렸어요"], {"b": 350000, "c": "넘어졌어요"}),
    ],
)
def test_a_change_to_an_earlier_answer_is_not_lost(scenario, texts, slots):
    assert play(scenario, *texts)["slots"] == slots


def test_the_words_around_another_slots_value_are_not_stored_as_text():
    scenario = asking_for("ko", a=("money", "청구 금액"), b=("text", "기타"))
    assert "b" not in play(scenario, "35만원", "비용은 53만원이에요")["slots"]


@pytest.mark.parametrize(
    ("language", "text", "amends"),
    [
        *(("en", text, True) for text in ("actually make it 6", "no wait, 6", "change that to 6 please", "oops, 6")),
        *(("ko", text, True) for text in ("아 6으로 바꿔주세요", "아니 6이요", "아 잘못 말했어요 6이요")),
        ("en", "make it 6", False),
        ("ko", "6으로 할게요", False),
    ],
)
def test_a_second_thought_is_about_the_last_answer_and_not_the_next_question(language, text, amends):
    document = asking_for(language, x=("integer", "x"), y=("integer", "y"))
    assert play(document, "4", text)["slots"] == ({"x": 6} if amends else {"x": 4, "y": 6})


TWO_COUNTS = asking_for("en", mugs=("integer", "Mugs"), boxes=("integer", "Gift boxes"))
TWO_SUMS = asking_for("ko", a=("money", "치료비"), b=("money", "약값"), c=("text", "병원명"), d=("text", "사고 경위"))
LIMITED = TWO_COUNTS.model_copy(update={"slots": TWO_COUNTS.slots | {"boxes": Slot(value_type="integer", max=9)}})


@pytest.mark.parametrize(
    ("scenario", "texts", "slots"),
    [
        (TWO_COUNTS, ["4", "actually 6", "2"], {"mugs": 6, "boxes": 2}),
        (TWO_COUNTS, ["4", "6 instead", "2"], {"mugs": 6, "boxes": 2}),
        (TWO_COUNTS, ["4", "sorry, 6"], {"mugs": 4}),
        (TWO_COUNTS, ["4", "sorry, 6", "6", "2"], {"mugs": 6, "boxes": 2}),
        (TWO_COUNTS, ["4", "sorry, 6", "4", "6"], {"mugs": 4, "boxes": 6}),
        (TWO_COUNTS, ["4", "2 or 3", "actually 5"], {"mugs": 4, "boxes": 5}),
        (TWO_COUNTS, ["4", "3, no wait, 5"], {"mugs": 4, "boxes": 5}),
        (LIMITED, ["4", "900", "ok, 6 instead"], {"mugs": 4, "boxes": 6}),
        (TWO_COUNTS, ["I have 2 kids"], {}),
        (TWO_COUNTS, ["I have 2 kids", "yes"], {"mugs": 2}),
        (TWO_COUNTS, ["I have 2 kids", "no, 5"], {"mugs": 5}),
        (TWO_SUMS, ["35만원", "2만원", "금액은 53만원이에요"], {"a": 350000, "b": 20000}),
        (TWO_SUMS, ["35만원", "2만원", "금액은 53만원이에요", "치료비는 53만원"], {"a": 530000, "b": 20000}),
        (TWO_SUMS, ["35만원", "2만원", "금액이 틀렸어요"], {"a": 350000, "b": 20000}),
        (TWO_SUMS, ["35만원", "2만원", "한빛의원", "금액은 53만원이에요"], {"a": 350000, "b": 20000, "c": "한빛의원"}),
        (form({"label": "Employer"}), ["Stapler"], {}),
        (form({"label": "Employer"}), ["Stapler", "yes"], {"x": "Stapler"}),
    ],
)
def test_a_value_that_may_be_for_something_else_is_stored_only_once_it_is_clear(scenario, texts, slots):
    assert play(scenario, *texts)["slots"] == slots


@pytest.mark.parametrize(
    ("keys", "text", "reading"),
    [
        ({}, "7:30", ["07:30", "19:30"]),
        ({}, "7시 반", ["07:30", "19:30"]),
        ({}, "at 10", ["10:00", "22:00"]),
        ({}, "2:30", "14:30"),
        ({"min": "17:00"}, "7:30", "19:30"),
        ({"min": "00:00"}, "2:30", ["02:30", "14:30"]),
        ({"label": "Time of the accident"}, "2:30", ["02:30", "14:30"]),
    ],
)
def test_a_time_that_may_be_morning_or_evening_is_asked(keys, text, reading):
    assert read_value(Slot(value_type="time", **keys), text, "en", NOW, {}) == reading
