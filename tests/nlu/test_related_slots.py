"""Model-written messages for forms in which several slots are of one kind: guests, addresses, people and sums."""

import pytest

from scenarist.dialog.format.files import from_json
from scenarist.dialog.nlu.understander import Understander
from scenarist.dialog.nlu.understanding import Situation
from tests.nlu.forms import NOW, Forms, document, rows

SLOTS = {
    "guests": """adults integer Adults: How many adults? | kids integer Children: How many children?
        | rooms integer Rooms: How many rooms?""",
    "family": "adults integer 성인: 성인은 몇 분인가요? | kids integer 아동: 아동은 몇 명인가요?",
    "flat": "beds integer Bedrooms: How many bedrooms? | baths integer Bathrooms: How many bathrooms?",
    "move": """old address Current address: Where are you moving from? | new address New address: Where to?
        | bill address Billing address: What's the billing address?
        | phone phone Phone: Your phone number? | other phone Emergency number: An emergency number?""",
    "parcel": "to address Address: What is the address?",
    "gift": """name person_name 주문자: 주문하시는 분 성함은요? | phone phone 주문자 연락처: 연락처는요?
        | who person_name 받는 분: 받는 분 성함은요? | other phone 받는 분 연락처: 받는 분 연락처는요?
        | to address 배송지: 배송지는요?""",
    "courier": "old address 수거 주소: 어디로 갈까요? | new address 배송 주소: 어디로 배송할까요?",
    "meeting": "adults integer Attendees: How many people? | ok yes_no Confirmation: Shall I book it?",
    "budget": "most money Budget: What is your budget?",
    "cake": "words text 문구: 넣을 문구를 알려주세요.",
    "shuttle": "place text 도착지: 어디로 가세요? | ok yes_no 확인: 예약할까요?",
    "loan": "down money Down payment: How much can you put down? | income money Annual income: Your income?",
    "lease": "down money 보증금: 보증금은요? | rent money 월세: 월세는요? | fee money 관리비: 관리비는요?",
    "send": "sum money 금액: 얼마를 보낼까요?",
    "claim": """order text Order number: What's your order number? | opened yes_no Opened: Have you opened it?
        | count integer Items: How many items? | mail email Email: Your email? | ok yes_no Consent: Shall I send it?""",
    "return": """order text 주문번호: 주문번호를 알려주세요 | opened yes_no 개봉 여부: 개봉하셨나요?
        | bought date 구매일: 언제 구매하셨나요? | day date 방문일: 언제가 좋으세요? | ok yes_no 확인: 접수할까요?""",
    "rating": "stars integer Rating: How would you rate us?",
}
STORED = {
    "adults": 2,
    "order": "A1",
    "place": "김포공항",
    "opened": "no",
    "count": 1,
    "mail": "ann@example.com",
    "bought": "2026-03-01",
    "day": "2026-03-09",
    "old": "12 Oak Street",
    "new": "5 Pine Road",
    "bill": "5 Pine Road",
    "name": "김민수",
    "who": "김민수",
    "phone": "+821012345678",
    "other": "+821012345678",
    "down": 10_000_000,
}
MESSAGES = """
@ guests adults
two adults one child | 2 adults 1 kid | adults 2 children 1 => adults=2; kids=1
4 including 2 children => adults?2; kids=2
family of 4 => adults?4
2 adults and a 5 year old | 2, and the kids are 5 and 8 | 2 of us => adults=2
@ guests kids
two, aged 5 and 8 | 2 kids => kids=2
5 and 8 year olds | they are 4 and 6 | my son is 7 => nothing
@ family adults
어른 둘 아이 하나 | 성인2 소인1 => adults=2; kids=1
아이 포함 4명이요 | 4인 가족이요 => adults?4
2명이고 5살 아이 있어요 | 2명이요 => adults=2
@ family kids
2명이요 | 초등학생 2명 | 둘이요 7살 5살 => kids=2
아 성인 3명이에요 => adults=3; correct
@ flat beds
3 bedrooms 2 bathrooms | 2 bathrooms 3 bedrooms | bedrooms 3 bathrooms 2 => baths=2; beds=3
@ move old
from 12 Oak Street to 5 Pine Road | 12 Oak Street, moving to 5 Pine Road => new=5 Pine Road; old=12 Oak Street
I'm moving to 5 Pine Road => new=5 Pine Road
@ move bill
same | same as above => bill?5 Pine Road/12 Oak Street
same as the new one | use the new address => bill=5 Pine Road
same as current address => bill=12 Oak Street
same as last time | not the same | my work address => nothing
@ move other
same number => other?+821012345678
@ parcel to
I moved to 5 Pine Road | deliver to 5 Pine Road | staying at 5 Pine Road | we bought 5 Pine Road => to=5 Pine Road
5 Pine Road or 12 Oak Street => to?5 Pine Road/12 Oak Street
12 to 14 Pine Road => to=12 to 14 Pine Road
same as above => nothing
@ gift who
저요 | 본인이요 | 제가 받아요 | 상동 | 위와 같아요 => who?김민수
주문자와 동일 => who=김민수
@ gift other
제 번호로 해주세요 | 아까 그 번호요 => other?+821012345678
@ gift to
성남시 분당구 판교로 5로 이사했어요 => to=성남시 분당구 판교로 5
마포구 월드컵로 21에서 분당구 판교로 5로 이사했어요 => to?마포구 월드컵로 21/분당구 판교로 5
@ gift name
(7 | [가 => nothing
정민아 01033334444 => name=정민아; phone=+821033334444
@ gift other
아 제 번호 잘못씀 010-1234-5670 => correct; phone?+821012345670/+821012345678
@ courier old
서울 마포구 월드컵로 25 => old=서울 마포구 월드컵로 25
받는 주소는 서울 마포구 월드컵로 25예요 => old?서울 마포구 월드컵로 25
@ courier new
같은 건물 7층이요 => nothing
@ meeting ok
1 person dropped out | 1 of us can't come => adults?1; correct
@ guests adults
5 of us altogether, 3 are kids => adults?2; kids=3
me, my sister and her boys (7 and 9) => nothing
@ family adults
총 6명인데 애가 둘이에요 => adults?4; kids=2
@ parcel to
40 High Street, Reading (3rd floor no lift sorry) => to=40 High Street, Reading
@ send sum
15만 안쪽이요 5만원은 먼저 낼게요 => sum!range
@ return day
16일이 생신이라 그 전날 갈게요 | 생일이 16일인데 하루 전에 갈게요 => day?03-15
@ guests kids
no kids, adults only => kids=0
just my twins, they're 6 => nothing
@ budget most
up to 3k | no more than $3000 => most=3000
at least 3k | 2k to 3k => most!range
@ cake words
나중에 알려드려도 되나요 => words?나중에 알려드려도 되나요
생일 축하해 => words=생일 축하해
@ shuttle ok
김포 아니고 인천공항이에요 죄송해요 => correct; place=인천공항
@ loan down
up to 3k => down!range
40k each => down?40000
half => nothing
@ loan income
2k every two weeks => income!other_period
90k each year => income=90000
@ lease down
2천이요 | 2000 => down?20000000/2000
2천만원이요 => down=20000000
@ lease rent
50이요 => rent?500000/50
관리비 포함 60만원 => rent=600000
@ send sum
5000 | 5000원 => sum=5000
500원 => sum=500
30 => sum?300000/30
안 되면 5000원이요 => sum?5000
@ claim order
the tracking number is Z99901 | my phone is Z99901 => order?Z99901
it is Z99901 | the number is Z99901 | my order is Z99901 => order=Z99901
A12345 and A12346 => order?A12345/A12346
@ claim opened
not yet => deny; opened=no
@ claim count
all but one => count!range
@ claim mail
ann@gmial.com => mail?ann@gmail.com/ann@gmial.com
ann@gmail.con => mail?ann@gmail.com/ann@gmail.con
ann@ymail.com => mail=ann@ymail.com
@ claim ok
yes thanks bye | perfect thanks bye | yes. goodbye => repeat
thanks bye | no thanks bye => intent:end
@ return order
송장번호는 123456789012예요 => order?123456789012
@ return opened
아직이요 => deny; opened=no
@ return bought
20일 전에요 => bought=02-12
@ return day
20일 전에요 => day?02-12
@ return ok
네 안녕히 계세요 => repeat
@ rating stars
would be 5 if it was cheaper | I'd give it 5 if the showers worked | 5 unless it breaks => stars?5
5 if that's ok | I'd give it 5 => stars=5
"""


@pytest.mark.parametrize(("form", "asking", "texts", "expected"), rows(MESSAGES))
def test_messages(form, asking, texts, expected):
    Forms(SLOTS, STORED).check(form, asking, texts, expected)


def test_a_sensitive_answer_is_not_copied_to_a_slot_that_is_shown():
    written = document("a phone Private number | b phone Contact number")
    written["slots"]["a"]["sensitive"] = True
    heard = Understander(from_json(written)).read("same", Situation("b", "b", {"a": "+12125550100"}, {}, NOW))
    assert (heard.slots, heard.options) == ({}, {})


@pytest.mark.parametrize(
    ("choices", "text", "is_chosen"),
    [
        (["Anna", "Marco"], "my name is Anna", False),
        (["Anna", "Marco"], "Anna please", True),
        (["Vegan", "Halal"], "I'm vegan", True),
        (["Annual leave", "Unpaid leave"], "I've used up my annual leave so it has to be unpaid", False),
        (["Annual leave", "Unpaid leave"], "annual leave for a wedding", True),
        (["1터미널", "2터미널"], "작년엔 1터미널이었어요", False),
        (["Missing", "Late"], "nothing is missing", False),
        (["Replacement", "Refund"], "no point in a replacement", False),
        (["Replacement", "Refund"], "a replacement won't help", False),
        (["Color", "Haircut"], "color next time", False),
        (["염색", "커트"], "염색은 다음에 할게요", False),
    ],
)
def test_a_choice_that_is_named_and_not_chosen(choices, text, is_chosen):
    written = document("x enum Choice" if text.isascii() else "x enum 선택")
    written["slots"]["x"]["values"] = choices
    heard = Understander(from_json(written)).read(text, Situation("x", "x", {}, {}, NOW))
    assert heard.slots == ({"x": choices[0]} if is_chosen else {})
