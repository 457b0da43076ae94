"""Model-written replies to questions that are no confirmation."""

import pytest

from tests.engine.playing import Chat

REPLIES = {
    "Cancel your booking?": {
        "yes": "yes | go ahead | yes cancel it | yes that's fine",
        "no": "keep it | it's fine as it is | no don't cancel | I want to stay | no, leave it",
        None: "book it | I'll continue | I'm happy with it | ok keep it | maybe keep it | should I keep it?",
    },
    "Shall I close your account?": {"yes": "sure", "no": "don't close it", None: "carry on | it's all good"},
    "예약을 취소할까요?": {
        "yes": "네 | 취소할게요 | 진행해주세요 | 네 예약 취소해주세요",
        "no": "그대로 할게요 | 아뇨 그냥 둘게요 | 유지할게요 | 취소하지 마세요",
        None: "예약 | 예약할게요 | 계속할게요 | 유지 안 할게요",
    },
    "회원 탈퇴를 진행할까요?": {"yes": "동의합니다", "no": "계속 쓸게요", None: "네 계속 이용할게요 | 결제할게요"},
    "Would you like to change anything?": {
        "yes": "yes | definitely",
        "no": "looks good | everything is right | book it | no all good | nothing",
        None: "that's wrong | that's not right | nothing is right | yes all good | good, but it's too late",
    },
    "Do you want to edit your details?": {"no": "it's perfect"},
    "수정할 내용이 있나요?": {
        "yes": "네 | 있어요",
        "no": "없어요 | 다 맞아요 | 이대로 해주세요 | 문제 없어요",
        None: "틀렸어요 | 안 맞아요 | 네 맞아요",
    },
    "Add insurance for $12?": {
        "yes": "sure | sounds good | go ahead",
        "no": "don't bother | forget it",
        None: "all good | book it | good as is",
    },
    "보험을 추가하시겠어요?": {
        "yes": "네 | 좋아요 | 진행해주세요",
        "no": "다음에 할게요",
        None: "네 괜찮아요 | 그냥 결제할게요 | 보험 없이 진행해주세요",
    },
    "Was anyone injured?": {"yes": "yes | that's right | yes, please continue", None: "continue | go ahead"},
    "다친 분이 있나요?": {"yes": "있어요 | 맞아요", None: "네 괜찮아요 | 그냥 진행해주세요"},
    "알레르기가 있으신가요?": {
        "yes": "있죠 | 있어요ㅠㅠ | 있긴 해요 | 조금 있습니다😢 | 네 있는데 가벼워요",
        "no": "없는데요 | 없네요ㅎㅎ | 다행히 없어요 | 없구요",
        None: "문제 없어요 | 좋아요 | 있었어요 | 있으면 안 되나요? | 없지는 않아요",
    },
    "처음 방문이신가요?": {
        "yes": "처음이에요 | 첫 방문입니다ㅎ",
        "no": "처음 아니에요",
        None: "알겠습니다 | 회원이에요",
    },
    "흡연하시나요?": {"yes": "해요 | 흡연합니다 | 네 전자담배요", "no": "안 해요ㅎㅎ", None: "좋아요 | 했었어요"},
    "메이크업도 받으실래요?": {"yes": "받을래요!! | 받고 싶어요", "no": "안 받을게요", None: "받았어요"},
    "반려동물을 키우시나요?": {"yes": "강아지 한마리 키워요🐶", None: "강아지는 안 키워요 | 키웠어요"},
    "Add insurance?": {"yes": "yes, but what's the deductible?", None: "ok but whats the deductible first"},
    "Do you need us to bring staff?": {"yes": "that would be great"},
    "Shall I book it?": {None: "confirm what | yeah about that"},
    "Any pets in the home?": {"no": "none", None: "great"},
    "주차가 필요하신가요?": {"yes": "필요합니다 | 필요할 것 같아요 | 좋아요", "no": "안 필요해요"},
    "이대로 접수할까요?": {
        "yes": "맞아요😊 | 맞아요~ 감사합니다 | ㅇㅋ",
        None: "ㅋㅋㅋ | 네 퍽이나 그러겠다 | 접수하고 나서도 취소 가능한가요? | 접수하고 취소할 수 있나요?",
    },
    "Is it an emergency?": {
        "yes": "it's an emergency | yes, the ceiling is dripping | afraid so",
        "no": "not yet | no it can wait",
        None: "great | no problem | it was an emergency",
    },
    "Are you a new patient?": {"yes": "new patient | I'm new", "no": "not new", None: "I'm a patient"},
    "Do you have any pets?": {
        "yes": "yes but he's friendly",
        "no": "none | nope all good",
        None: "I want pets | yes all good | yes but not anymore",
    },
    "Does your dog bite?": {"yes": "he bites", None: "my dog"},
    "Is the total of $12 acceptable?": {"yes": "perfect, cant wait", None: "sure, when pigs fly"},
    "Is the table for {{ slots.count }} yours?": {"yes": "great", None: "sure, when pigs fly"},
    "Would you like some candles?": {
        "yes": "ooh yes I always forget those",
        "no": "no need, it's a baby shower",
        None: "sure, when pigs fly | yes if they are free",
    },
    "Shall I change it to Friday?": {"yes": "looks good | go ahead"},
    "Free to cancel until noon. Shall I book it?": {"yes": "book it | continue"},
    "취소 시 수수료가 있습니다. 예약할까요?": {"yes": "예약할게요 | 그대로 해주세요"},
}


@pytest.mark.parametrize("question", REPLIES)
def test_only_a_yes_to_what_was_asked_counts(question):
    slots = {"count": {"value_type": "integer"}, "ok": {"value_type": "yes_no", "question": question}}
    nodes = {"ask": {"collect_slots": ["count", "ok"], "default_next": "done"}, "done": {"terminal": True}}
    document = {"slug": "s", "language": "en" if question.isascii() else "ko", "entry_node": "ask"}

    def answer(reply):
        chat = Chat(document | {"slots": slots, "nodes": nodes})
        chat.send("3")
        return chat.send(reply)["slots"].get("ok")

    expected = {reply: verdict for verdict, replies in REPLIES[question].items() for reply in replies.split(" | ")}
    assert {reply: answer(reply) for reply in expected} == expected
