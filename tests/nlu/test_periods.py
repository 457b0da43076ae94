"""Stays, rentals and hours of hire, in model-written messages. Today is Wednesday, 4 March 2026."""

import random
from datetime import date, timedelta

import pytest

from scenarist.dialog.format.files import from_json
from scenarist.dialog.nlu.periods.pairs import periods_of
from scenarist.dialog.runtime.translations import as_spoken_in
from tests.engine.playing import Chat
from tests.nlu.forms import Forms, document, rows

SLOTS = {
    "hotel": """a date Arrival date: When do you arrive? | b date Departure date: When do you leave?
        | n integer Guests: How many guests? | ok yes_no Confirmation: Shall I book it?""",
    "kennel": """a date 맡기는 날: 언제 맡기시나요? | b date 찾는 날: 언제 데려가시나요?
        | n integer 마리 수: 몇 마리인가요? | ok yes_no 확인: 예약할까요?""",
    "car": """a date Pick-up date: When do you pick it up? | c time Pick-up time: What time?
        | b date Return date: When do you return it? | d time Return time: What time?""",
    "gear": """a date 대여일: 언제 빌리시나요? | c time 수령 시간: 몇 시에 받으러 오시나요?
        | b date 반납일: 언제 반납하시나요? | d time 반납 시간: 몇 시에 반납하시나요?""",
    "hall": "a date Day: Which day? | c time Start time: From when? | d time End time: Until when?",
    "studio": "a date 날짜: 언제요? | c time 시작 시간: 몇 시부터요? | d time 종료 시간: 몇 시까지요?",
    "leave": "a date First day off: From when? | b date Last day off: Until when?",
    "visit": "a date Day: Which day? | ok yes_no Confirmation: Shall I book it?",
}
STORED = {"a": "2026-04-10", "b": "2026-04-12", "c": "14:00", "n": 2}
MESSAGES = """
@ hotel a
April 10-12 | April 10 - 12 | 10-12 April | 10th to 12th of April | Apr 10 thru Apr 12 => a=04-10; b=04-12
April 10 for 2 nights | 2 nights from April 10 | leaving April 12 arriving April 10 => a=04-10; b=04-12
arriving the 10th leaving the 12th | in on the 10th, out on the 12th => a=03-10; b=03-12
April 28 to the 2nd | 28th to 2nd of May => a=04-28; b=05-02
April 10 to May 2, 2027 => a=2027-04-10; b=2027-05-02
monday to friday | mon-fri | next monday-friday => a=03-09; b=03-13
April 10 to 12, 2 people | April 10 for 2 people for 2 nights => a=04-10; b=04-12; n=2
April 10, leaving the next day => a=04-10; b=04-11
April 10 - 2 people => a=04-10; n=2
April 10 for a week => a=04-10; b?04-16/04-17
April 10 to April 8 => a=04-10; b?2027-04-08/04-08
we leave on the 12th | until the 12th => b=03-12
we leave home on the 9th and arrive on the 10th => a=03-10
between the 10th and the 12th => a!range
not April 10 to 12 | 2 nights => nothing
@ hotel b
sunday | the 12th | 2 nights | two days later | is 2 nights ok? | not 3 nights, 2 nights => b=04-12
the next day | just one night => b=04-11
same day => b=04-10
we fly home on April 19 but will check out the night before => b?04-18
oops 11th not 10th. out on the 19th => a=04-11; b=04-19; correct
in 3 days => b?03-07
sunday or monday => b?04-12/04-13
give me a day to think | 2 or 3 nights | at least 3 nights => nothing
we arrive the 11th and leave the 14th => a=04-11; b=04-14; correct
@ hotel ok
no, 11th to 13th | actually April 11-13 => a=04-11; b=04-13; correct
make it 3 nights | we'll leave on monday instead => b=04-13; correct
can we stay one more night => b?04-13; correct
make it one night less => b?04-11; correct
move it from the 10th to the 11th | no we arrive on the 11th => a=04-11; correct
change arrival to April 15 => a=04-15; b:cleared; correct
@ kennel a
4월 10~12일 | 4/10~12 | 4월 10일부터 2박 3일 | 4월 10일부터 12일까지 가능한가요? => a=04-10; b=04-12
5일에 맡기고 9일에 찾을게요 | 9일에 찾을 거고 5일에 맡길게요 => a=03-05; b=03-09
다음주 화~목 | 다음주 화요일부터 목요일까지 => a=03-10; b=03-12
4월 28일부터 2일까지 => a=04-28; b=05-02
내일부터 3일간 | 내일부터 3일이요 => a=03-05; b?03-07/03-08
10일에 데려갈게요 => b=03-10
10일에 데려다 드릴게요 | 10일에 찾아뵐게요 => a=03-10
10일에서 12일 사이요 => a!range
@ kennel b
이틀 뒤요 | 2박 맡길게요 | 일요일에 찾을게요 | 12일까지 맡길게요 | 12일이요 => b=04-12
다음날 | 하룻밤만요 => b=04-11
3일만 맡길게요 => b?05-03/04-12/04-13
하루만 생각해볼게요 => nothing
11일부터 13일까지요 => a=04-11; b=04-13; correct
@ kennel ok
3박으로 바꿀게요 | 찾는 날 13일로 바꿔주세요 => b=04-13; correct
1박 추가요 | 하루 더 맡길게요 => b?04-13; correct
15일에 맡길게요 => a=04-15; b:cleared; correct
@ car a
friday 2pm to monday 10am | pick up friday at 2pm and bring it back monday at 10am => a=03-06; b=03-09; c=14:00; d=10:00
I'll drop it off on the 12th => a?03-12
@ car d
10 => d?10:00/22:00
@ gear a
5일 오후 2시부터 7일 오전 10시까지 => a=03-05; b=03-07; c=14:00; d=10:00
5일 오후 2시에 빌려서 7일 오전 10시에 반납할게요 => a=03-05; b=03-07; c=14:00; d=10:00
대여는 5일 반납은 7일이요 => a=03-05; b=03-07
@ gear d
받으러 가는 시간만 오후 3시로 바꿔주세요 => c=15:00; correct
@ hall c
2 to 4pm | 2-4pm | from 2pm until 4 | 2pm for two hours => c=14:00; d=16:00
10 to 2 | 10am to 2 | 10 to 2pm => c=10:00; d=14:00
10pm to 1 => c=22:00; d=01:00
it starts at 3pm but we need it half an hour earlier => c?15:00
ten to two => c=13:50
between 2 and 4pm => c!range
@ hall d
two hours | 4 | two hours later => d=16:00
8 => d=20:00
@ studio c
2~4시 | 오후 2-4시 | 2시부터 두 시간 => c=14:00; d=16:00
오전 10시부터 1시까지 => c=10:00; d=13:00
@ studio d
두 시간이요 | 두 시간 뒤 => d=16:00
오후 3시 착륙이니까 한 시간 뒤에요 => d?15:00/16:00
@ hall d
should be wrapped up by midnight => d=00:00
@ hall c
guests arrive at 7pm but we need it from 6pm => c=18:00
7 till 11pm => c=19:00; d=23:00
@ leave a
April 10 thru 12 => a=04-10; b=04-12
@ leave b
I'm back at work on the 26th | back on the 26th => b?04-26
@ visit a
her birthday is April 9 but we're celebrating on the 13th => a?04-09/04-13
April 10 or 11 | 10th or 11th of April => a?04-10/04-11
March 5 - 20 | March 5-20 => a!range
March-5-27 => a=2027-03-05
@ visit ok
no, the 11th | make it the 11th => a=04-11; correct
make it the 30th => a?04-30/03-30; correct
make it saturday => a?04-11/03-07; correct
make it May 3 => a=05-03; correct
"""


FORMS = Forms(SLOTS, STORED)


@pytest.mark.parametrize(("slug", "asking", "texts", "expected"), rows(MESSAGES))
def test_messages(slug, asking, texts, expected):
    FORMS.check(slug, asking, texts, expected)


@pytest.mark.parametrize(
    ("wordings", "order", "period"),
    [
        ("a date Drop-off day | b date Pick-up day", "ab", "ab"),
        ("a date Drop-off day | b date Pick-up day", "ba", "ba"),
        ("a date 도착일 | b date 출발일", "ab", "ab"),
        ("a date End date | b date Start date", "ab", "ba"),
        ("a date First day off: When do you leave? | b date Day back | c date Date of birth", "abc", "ab"),
        ("a date Purchase date | b date Return date", "ab", None),
        ("a date First choice | b date Second choice", "ab", None),
        ("a date Departure | b date Return | c date Check-in", "abc", None),
    ],
)
def test_which_slots_are_a_period(wordings, order, period):
    assert periods_of(from_json(document(wordings, list(order)))).get("date") == (period and tuple(period))


def test_a_role_that_is_set_outranks_the_order():
    written = document("a date Drop-off day | b date Pick-up day")
    written["slots"]["a"]["role"] = "finish"
    assert periods_of(from_json(written)) == {"date": ("b", "a")}


@pytest.mark.parametrize(
    ("slug", "forms"),
    [
        ("hotel", ["{0:%B} {0.day} to {1.day}", "{0.day}-{1.day} {1:%b}", "{0:%b} {0.day} for {2} nights"]),
        ("kennel", ["{0.month}월 {0.day}일부터 {1.day}일까지", "{0.month}월 {0.day}일부터 {2}박"]),
    ],
)
def test_any_short_stay(slug, forms):
    chance = random.Random(slug)
    for form in forms * 30:
        first, nights = date(2026, 3, 5) + timedelta(chance.randrange(350)), chance.randint(1, 14)
        text = form.format(first, last := first + timedelta(nights), nights)
        assert FORMS.read(slug, "a", text).slots == {"a": str(first), "b": str(last)}, text


def test_the_last_day_is_asked_again_when_the_first_has_passed_it():
    chat = Chat(document(SLOTS["hotel"]))
    for text in ("April 10-12", "2", "no, we arrive on the 15th"):
        chat.send(text)
    assert chat.said[-1] == "When do you leave?"
    chat.send("3 nights")
    assert (chat.turn["slots"], chat.turn["asking"]) == ({"a": "2030-04-15", "b": "2030-04-18", "n": 2}, "ok")


def test_a_translation_keeps_the_order_of_the_ends():
    spoken = as_spoken_in(from_json(document("a date Drop-off day | b date Pick-up day")), "ko")
    assert [slot.role for slot in spoken.slots.values()] == ["start", "finish"]
