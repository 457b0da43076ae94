"""Model-written messages that hold something of the asked kind, and do not give it as the answer."""

import pytest

from tests.engine.playing import DONE, Chat, scenario
from tests.nlu.forms import Forms, rows
from tests.nlu.test_beside_an_answer import heard

FORMS = Forms(
    {
        "contact": """name person_name Your name: And your name? | phone phone Phone: Your number?
            | email email Email: Your email? | address address Address: Where do you live?""",
        "연락": "phone phone 연락처: 연락처는요? | email email 이메일: 이메일은요? | address address 주소: 주소는요?",
        "loan": """sum money Amount: How much? | pay money Annual income: Your income?
            | kids integer Dependants: How many dependants? | note text Notes: Any notes?""",
        "visit": "time time Time: What time? | note text Notes: Any notes?",
        "hall": "story text Symptoms: Describe your symptoms. | topic text Details: What is the problem?",
        "order": "day date Day: Which day? | diet text Allergies and diets: Any special diets?",
        "배송": """day date 날짜: 언제 받으세요? | days duration 일수: 며칠분인가요? | to address 받으실 주소: 어디로요?
            | note text 요청사항: 요청사항은요? | ok yes_no 확인: 접수할까요?""",
        "학원": "most money 예산: 예산은요? | time time 시간: 몇 시가 좋으세요? | note text 증상: 증상을 알려주세요.",
    },
    {"name": "Ann Lee", "phone": "+12025550143", "email": "a@example.com", "sum": 9000, "pay": 50000, "kids": 1}
    | {"most": 300000, "time": "10:00", "story": "A cough", "day": "2026-03-20", "days": 3}
    | {"to": "서울 중구 을지로 1", "note": "문 앞"},
)
MESSAGES = """
@ contact name
my cat's name is Oliver => name?Oliver
@ contact phone
I got a call from 202 555 0111 | 202 555 0111 is disconnected | my old one was 202 555 0111 => phone?+12025550111
text me at 202 555 0111 | dont call 202 555 0101, call 202 555 0111 => phone=+12025550111
@ contact email
I got a mail from jo@example.com | jo at example dot com | it's jo(at)example.com => email?jo@example.com
jo @ example.com => email?jo@example.com
jo dot king at example dot co dot uk => email?jo.king@example.co.uk
reach me at example.com => nothing
you can reach me at jo@example.com => email=jo@example.com
@ contact address
2nd floor => address?2nd floor
its at my moms, 7 Harbor View Rd, Milford => address=7 Harbor View Rd, Milford
1520 n elm st dayton oh => address=1520 n elm st dayton oh
just drop it off => nothing
@ order day
if I order today, when will it come? => day?03-04
@ 배송 day
오늘 주문하면 언제 와요? => day?03-04
26일까진 와야해요 => day=03-26
사장님이 하지 말라셔서 주문 취소할게요 => intent:cancel
@ 배송 days
5일치요 | 닷새치요 => days=5
@ 배송 note
아 그냥 집앞 약국에서 샀어요 취소할게요 => note?아 그냥 집앞 약국에서 샀어요 취소할게요
@ 배송 ok
주소 틀렸어요 서울 마포구 월드컵로 54예요 => correct; to=서울 마포구 월드컵로 54
@ order diet
NO nuts, my nephew is allergic => diet=NO nuts, my nephew is allergic
@ 연락 phone
010-1111-2222는 없는 번호예요 | 010-1111-2222에서 문자가 왔어요 | 원래 010-1111-2222요 => phone?+821011112222
010-1111-2222로 주세요 => phone=+821011112222
@ 연락 email
jo 골뱅이 example 닷 com => email?jo@example.com
@ 연락 address
회사는 인천 연수구 송도과학로 32예요 => address?인천 연수구 송도과학로 32
회사로 보낼건데 영등포구 여의대로 24 입니다 => address=영등포구 여의대로 24
@ loan sum
the car is 22k and I have 5k down => sum?22000
85 => sum=85
@ loan pay
85 => pay?85000/85
@ loan kids
3 but only 1 lives with me => kids?3
nobody | none at the moment | none, I live alone | don't have any => kids=0
@ loan note
sorry about that => note?sorry about that
can I send you a photo? => nothing
@ visit time
10 to 11 => time?10:50
ten to one => time=12:50
10 to 1 => time?12:50
@ visit note
change 10 to 11 => correct; time=11:00
@ hall story
who sees this? => story?who sees this?
@ hall topic
why is my bill so high? => topic=why is my bill so high?
@ 학원 most
40 안쪽이면 좋겠어요 => most?400000/40
@ 학원 time
점심시간이 1시부터인가요 => time?13:00
1시까진 병원이라 2시 반에 와주세요 => time?13:00/14:30
@ 학원 note
죄송해요 잘못 말했어요 => note?죄송해요 잘못 말했어요
사진으로 보내도 되나요? => question
"""
NOTHING_TO_ADD = """nope thats it | not that I can think of | none that I know of | nothing for now | I think that's it
    | nah all good | 딱히요 | 아뇨 없습니다 감사합니다 | 그런 거 없어요 | 지금은 생각 안 나요 | 이상입니다"""
NOTES = "don't go in | no nuts | I can't do stairs | all of it please | 엘리베이터 없어요 | 잘 안 들려요"


@pytest.mark.parametrize(("form", "asking", "texts", "expected"), rows(MESSAGES))
def test_messages(form, asking, texts, expected):
    FORMS.check(form, asking, texts, expected)


@pytest.mark.parametrize("text", [each.strip() for each in NOTHING_TO_ADD.split("|")])
def test_a_no_that_tells_nothing_skips_an_optional_note(text):
    found = heard({"note": {"label": "Notes", "required": False}}, text)
    assert (found.dialog_act, found.slots) == ("skip", {})


@pytest.mark.parametrize("text", NOTES.split(" | "))
def test_a_no_that_tells_something_is_the_note(text):
    assert heard({"note": {"label": "Notes", "required": False}}, text).slots == {"note": text}


@pytest.mark.parametrize("text", ["I can't come", "I can't do it at this time", "안 괜찮아요"])
def test_a_complaint_is_no_skip(text):
    assert heard({"note": {"label": "Notes", "required": False}}, text).dialog_act != "skip"


def test_a_required_note_takes_a_no_in_the_users_words():
    text = "not that I can think of"
    assert heard({"note": {"label": "Notes"}}, text).slots == {"note": text}


@pytest.mark.parametrize(
    ("question", "text", "stored", "offered"),
    [
        ("What's the problem?", "we have hot water", None, None),
        ("What's the problem?", "no hot water since Monday", "No hot water", None),
        ("What's the problem?", "the toilet works", None, None),
        ("What's the problem?", "toilet is fine, it's the shower", None, None),
        ("What shall we fit?", "toilet is fine", "Toilet", None),
        ("What's the problem?", "none of these", None, ["Other"]),
    ],
)
def test_a_choice_that_is_ruled_out(question, text, stored, offered):
    slot = {"value_type": "enum", "question": question, "values": ["No hot water", "Toilet", "Other"]}
    found = heard({"x": slot}, text)
    assert (found.slots.get("x"), found.options.get("x")) == (stored, offered)


@pytest.mark.parametrize(("text", "stored"), [("90 min", None), ("two and a half hours", None), ("2 hours 5 min", 2)])
def test_a_length_that_rounding_would_cut_is_confirmed(text, stored):
    found = heard({"x": {"value_type": "duration", "unit": "hours"}}, text)
    assert (found.slots.get("x"), "x" in found.options) == (stored, stored is None)


def test_a_past_day_with_no_year_is_offered_as_the_latest():
    found = heard({"x": {"label": "When it started", "value_type": "date", "max": "today"}}, "dec 28")
    assert found.options == {"x": ["2025-12-28"]}


def test_a_choice_in_part_rivals_one_that_is_named():
    slot = {"value_type": "enum", "values": ["연차", "무급 휴가"]}
    assert heard({"x": slot}, "연차 다 써서 무급으로요", "ko").options == {"x": ["연차", "무급 휴가"]}


def test_an_employee_number_is_no_place_in_a_list():
    assert heard({"x": {"value_type": "enum", "values": ["가", "나", "다", "라"]}}, "사번으로 할게요", "ko").slots == {}


def test_a_choice_in_part_follows_one_that_is_denied():
    slot = {"value_type": "enum", "values": ["증명사진", "프로필 사진"]}
    assert heard({"x": slot}, "증명사진 말고 프로필로 할게요", "ko").slots == {"x": "프로필 사진"}


@pytest.mark.parametrize("text", ["카드는 빼주세요", "remove the card"])
def test_removing_an_optional_text_skips_it(text):
    slot = {"label": "카드 문구", "question": "What should the card say?", "required": False}
    assert heard({"x": slot}, text).dialog_act == "skip"


def test_a_yes_may_give_its_reason_unless_it_is_the_last_question():
    slots = {"mic": {"value_type": "yes_no", "question": "Interested in our mic?"}, "count": {"value_type": "integer"}}
    assert heard(slots, "yeah there'll be speeches").slots == {"mic": "yes"}
    assert heard({"mic": slots["mic"]}, "yeah there'll be speeches").slots == {}


def test_a_phone_number_is_no_length_of_time():
    assert heard({"x": {"value_type": "phone"}}, "01049381127 시간은 상관없어요", "ko").slots == {"x": "+821049381127"}


def booking(*names):
    slots = {
        "guests": {"label": "Guests", "value_type": "integer"},
        "time": {"label": "Time", "value_type": "time", "min": "12:00", "max": "22:00"},
        "phone": {"label": "Phone", "value_type": "phone"},
        "name": {"label": "Name", "value_type": "person_name"},
        "note": {"label": "Notes"},
        "ok": {"value_type": "yes_no", "question": "Shall I book it?"},
    }
    nodes = {"ask": {"collect_slots": [*names], "default_next": "done"}, "done": DONE}
    chat = Chat(scenario(nodes, slots={name: slots[name] for name in names}))
    answers = {"guests": 4, "time": "19:00", "phone": "2025550143", "name": "Ann Lee"}
    chat.send(slots={name: answers[name] for name in names if name in answers})
    return chat


@pytest.mark.parametrize("text", ["can we do 8 instead of 7", "make it 8pm", "actually 8, not 7"])
def test_a_new_hour_changes_no_count(text):
    slots = booking("guests", "time", "phone", "ok").send(text)["slots"]
    assert (slots["guests"], slots["time"]) == (4, "20:00")


@pytest.mark.parametrize("last", ["ok", "note"])
@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("change 4 to 6", {"guests": 6}),
        ("change 7 to 8", {"time": "20:00"}),
        ("i said 6", None),
        ("7 won't work, 8?", None),
    ],
)
def test_a_number_changes_only_the_answer_that_held_it(last, text, changed):
    chat = booking("guests", "phone", "time", last)
    before = chat.turn["slots"]
    after = chat.send(text)["slots"]
    assert "note" not in after
    assert changed is None or after == before | changed


@pytest.mark.parametrize(
    "text",
    [
        "oh and my friend Tom says hi",
        "actually my sister recommended you at 5pm",
        "can we do table 12 instead",
        "oh my card's last four digits are 4242",
        "아 카드 끝자리 4242예요",
        "죄송해요 5시에 다시 연락드릴게요",
    ],
)
def test_a_remark_at_the_confirmation_changes_nothing(text):
    chat = booking("name", "time", "phone", "guests", "ok")
    before = chat.turn["slots"]
    assert chat.send(text)["slots"] == before


def test_four_people_in_korean_is_no_yes():
    assert booking("guests", "ok").send("네 명이에요")["slots"] == {"guests": 4}


def test_a_digit_of_the_phone_number_is_not_changed_by_chance():
    assert booking("phone", "ok").send("change 3 to 6")["slots"] == {"phone": "+12025550143"}


def test_a_bare_number_changes_the_hour_where_nothing_is_counted():
    assert booking("time", "phone", "ok").send("yes but make it 8")["slots"]["time"] == "20:00"


def test_the_apology_for_a_wrong_answer_is_no_note():
    slots = booking("phone", "note").send("sorry I gave you the wrong number, it's 202 555 0166")["slots"]
    assert slots == {"phone": "+12025550166"}
