from datetime import datetime
from pathlib import Path

import pytest

from scenarist.dialog.conversation import Conversation
from scenarist.dialog.nlg.personal import reveal
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import event_name
from scenarist.dialog.runtime.reply import entry_data
from scenarist.terminal.documents import load

TUTOR, LIBRARY = load(Path(__file__).parents[2] / "fixtures/tutor.json")
CATALOG = Catalog.of(TUTOR, LIBRARY.values())
CLASS = {"student_name": "밀당", "class_start": "2025-02-27T15:00:00+09:00"}


def arrive(clock, context=CLASS, text="출석했어요!"):
    chat = Conversation(CATALOG, datetime.fromisoformat(f"2025-02-27T{clock}+09:00"), context)
    return chat, chat.open(text)


def test_an_early_arrival_gives_six_entries_in_order():
    events = arrive("14:39")[0].events
    assert [(event.category, event_name(event), event.session_name) for event in events] == [
        ("INPUT", "user_message", "attendance_check"),
        ("SM", "active_session", "attendance_check"),
        ("WM", "create_workflow", "attendance_check"),
        ("ACT", "send_teacher_message", "attendance_check"),
        ("ACT", "send_system_message", "attendance_check"),
        ("STATEMENT", "update_statement", "attendance_check"),
    ]
    received, activated, workflow, said, routed, statement = map(entry_data, events)
    assert (received["message"], activated["state"]) == ("출석했어요!", "ACTIVE")
    assert workflow["detail"].startswith("1. check_attendance")
    assert reveal(said["message"]) == (
        "밀당아, 오늘은 조금 일찍 왔네? 지금 바로 수업을 시작하고 싶니, 아니면 정시에 맞춰서 시작할까?"
    )
    assert (said["action_name"], said["necessary_to_wait"]) == ("check_attendance", True)
    assert (routed["action_name"], routed["state"]) == ("check_attendance", "KEEP")
    assert statement == {
        "attendance_time": "2025-02-27T14:39:00+09:00",
        "attendance_status": "EARLY_ATTENDANCE",
        "category_reason": "오후 3시 수업인데 오후 2시 39분에 옴",
    }


@pytest.mark.parametrize("start", ["2025-02-27T15:00:00+09:00", "2025-02-27T06:00:00Z", "2025-02-27T15:00"])
@pytest.mark.parametrize(
    ("clock", "status"),
    [("14:54:59", "EARLY_ATTENDANCE"), ("14:55", "ON_TIME"), ("15:05", "ON_TIME"), ("15:05:01", "LATE")],
)
def test_five_minutes_either_side_is_on_time(start, clock, status):
    turn = arrive(clock, {"class_start": start})[1]
    assert turn["context"]["attendance_status"] == status
    assert turn["scenario"] == ("attendance_check" if status == "EARLY_ATTENDANCE" else "short_lesson")


@pytest.mark.parametrize(
    "text", ["정시에 시작할래요", "정시에 맞춰서 시작할게요", "정시에 수업 시작해요", "기다릴게요", "정시에요"]
)
def test_starting_on_time_starts_the_lesson_at_class_time(text):
    chat, _ = arrive("14:39")
    assert chat.send(text)["node"] == "wait_for_class"
    assert chat.advance(21 * 60 - 1) == []
    assert [(turn["scenario"], turn["asking"]) for turn in chat.advance(1)] == [("short_lesson", "area")]


@pytest.mark.parametrize("text", ["지금 시작할래요", "지금 바로 시작", "바로 수업 시작해 주세요", "지금요"])
def test_starting_now_does_not_start_again_at_class_time(text):
    chat, _ = arrive("14:39")
    assert chat.send(text)["scenario"] == "short_lesson"
    assert [chat.send(answer) for answer in ("12", "5", "평행사변형")][-1]["context"]["quiz_score"] == 3
    assert chat.advance(3600) == []


@pytest.mark.parametrize("clock", ["00:00", "09:30", "23:58"])
def test_with_no_context_the_class_is_a_few_minutes_away_at_any_hour(clock):
    chat, turn = arrive(clock, {})
    assert turn["context"]["attendance_status"] == "EARLY_ATTENDANCE"
    assert chat.advance(6 * 60)[-1]["scenario"] == "short_lesson"


def test_checking_in_again_keeps_the_first_record():
    chat, first = arrive("15:00")
    for answer in ("12", "5", "평행사변형"):
        chat.send(answer)
    chat.advance(1800)
    again = chat.send("출석했어요")
    assert again["context"].items() >= first["context"].items()
    assert "아까 확인했어" in again["messages"][0]["text"]


def test_an_unreadable_class_time_gives_no_status():
    assert "attendance_status" not in arrive("15:00", {"class_start": "soon"})[1]["context"]


@pytest.mark.parametrize(
    ("text", "scenario"),
    [
        ("저 출석이요!", "attendance_check"),
        ("쌤 저 왔어요", "attendance_check"),
        ("퀴즈 풀고 싶어요", "short_lesson"),
        ("수업할래요", "short_lesson"),
        ("숙제 해왔어요", "homework_check"),
        ("과제 검사 부탁드려요", "homework_check"),
        ("오늘 날씨 어때요?", None),
        ("안녕하세요", None),
    ],
)
def test_the_opening_words_pick_the_scenario(text, scenario):
    assert arrive("14:39", text=text)[1]["scenario"] == scenario


@pytest.mark.parametrize(("text", "solved"), [("3문제 남았어요", None), ("3문제 풀었어요", 3)])
def test_problems_that_are_left_are_not_solved(text, solved):
    chat = Conversation(Catalog.of(LIBRARY["homework_check"]), datetime.fromisoformat(CLASS["class_start"]))
    chat.open()
    chat.send("네")
    chat.send(text)
    assert chat.state.shown.slots.get("solved") == solved
