"""Telegram by polling, over real HTTP to the stand-in, with a worker in this process."""

import threading
import time
from datetime import datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.urls import reverse
from telegram import Chat, Contact, Document, PhotoSize, Voice

from logs_app.models import Log
from scenarios_app.installation import keys
from scenarios_app.pictures import store_upload
from scenarist.vault.keys import Key
from sessions_app import user_chat
from sessions_app.channels import activity
from sessions_app.erasure import erase_user
from sessions_app.key_rotation import rewrap
from sessions_app.models import Channel, Delivery, Turn
from sessions_app.telegram import listener
from tests.channels.documents import apply_for_a_card, claim, desk, example, order
from tests.channels.telegram import Person, Refusal, too_many
from tests.chat.conftest import staff as staff
from tests.servers import eventually
from tests.uploads.conftest import folder as folder
from tests.uploads.samples import photo

STALE = "The conversation had moved on, so that choice was not used."


def hang_up():
    raise ConnectionError


def all_sent():
    eventually(lambda: not Delivery.objects.filter(status="waiting").exists())


def toast(bot, query):
    answers = eventually(lambda: [each for each in bot.called("answerCallbackQuery") if query in each.values()])
    return answers[0].get("text")


def last_error():
    activity.save()
    return Channel.objects.get().last_error


def test_the_card_application_completes_although_telegram_repeats_delays_and_refuses(on_telegram, bot, caplog):
    bot.repeats = True
    bot.faults["getUpdates"] = [None, Refusal(502, "")]
    bot.faults["sendMessage"] = [Refusal(502, ""), None, lambda: time.sleep(0.2), None, too_many(1), None, hang_up]
    on_telegram(example("card_issuance"))
    person = Person(bot, language="ko")
    person.says("/start")
    person.presses("신청할게요")
    person.reads("성함을")
    apply_for_a_card(person)
    all_sent()
    assert (Log.objects.get().node, Turn.objects.count()) == ("completion_approved", 11)
    assert person.texts[1:3] == ["먼저 신청자 정보를 확인하겠습니다.", "성함을 알려주세요."]
    assert len(person.texts) == len(set(person.texts))
    eventually(lambda: person.keys("골드카드")[0][0].get("edited"))
    assert person.keys("골드카드")[0][0]["edited"]["inline_keyboard"] == [
        [{"text": "✓ 골드카드", "callback_data": "chosen"}]
    ]
    assert toast(bot, person.presses("네")) == "대화가 이미 넘어가서 방금 선택은 반영하지 않았습니다."
    assert "flood_control" in caplog.text
    assert bot.token.partition(":")[2] not in caplog.text + repr(list(Channel.objects.values_list()))


def test_an_operator_answers_from_the_desk_and_the_tutor_speaks_at_class_time(on_telegram, staff, monkeypatch):
    class SixMinutesAgo(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) - timedelta(minutes=6)

    person = on_telegram(desk())
    person.says("hello")
    person.reads("One moment.")
    operator, page = staff("Operator"), reverse("handoff", args=[Log.objects.get().uuid])
    operator.post(f"{page}take/")
    operator.post(f"{page}messages/", {"text": "How can I <b>help</b>?"}, "application/json")
    person.reads("How can I <b>help</b>?")
    person.says("My parcel is late")
    eventually(lambda: "My parcel is late" in operator.get(f"{page}turns/").text)
    operator.post(f"{page}hand_back/")
    person.reads("Goodbye.")

    call_command("create_channel", "telegram", "desk", "--off")
    pupil = on_telegram(*map(example, ("short_lesson", "attendance_check", "homework_check", "tutor")))
    with monkeypatch.context() as earlier:
        earlier.setattr("sessions_app.worker.datetime", SixMinutesAgo)
        pupil.says("출석했어요")
        pupil.reads("일찍 왔네")
    pupil.reads("수업 시간이 됐어")


def test_updates_are_taken_in_order_and_once(on_telegram, bot):
    bot.reverses = True
    person = on_telegram(order())
    bot.queue(*(first := [bot.update(message=person.message(text)) for text in ("hello", "small", "no, large")]))
    eventually(lambda: Turn.objects.filter(status="done").count() == 3)
    eventually(lambda: not bot.updates)
    all_sent()
    bot.queue(*first)
    eventually(lambda: not bot.updates)
    assert Turn.objects.count() == 3
    assert "Large" in person.texts[-2] + person.texts[-1]
    person.says("yes")
    person.reads("Thank you.")


def test_an_offset_is_sent_only_until_it_has_confirmed(on_telegram, bot, monkeypatch):
    """After a week of silence, ids start at a random value, which an old offset could confirm unread."""
    monkeypatch.setattr(listener, "POLL_SECONDS", 0.05)
    person = on_telegram(order())
    person.says("hello")
    eventually(lambda: not bot.updates and "offset" not in bot.called("getUpdates")[-1])
    bot.update_ids = iter([7])
    person.says("large")
    person.reads("Do you agree?")


def test_an_update_is_confirmed_only_once_it_is_stored(on_telegram, bot, monkeypatch):
    failures, send_turn = [OperationalError()], user_chat.send_turn

    async def failing(*arguments):
        if failures:
            raise failures.pop()
        return await send_turn(*arguments)

    monkeypatch.setattr(user_chat, "send_turn", failing)
    person = on_telegram(order())
    person.says("large")
    person.reads("Do you agree?")
    activity.save()
    assert (failures, activity.turns_today(Channel.objects.get())) == ([], 1)


def test_start_begins_anew_and_what_cannot_be_read_makes_no_turn(on_telegram, bot):
    person = on_telegram(order())
    person.says("large")
    person.reads("Do you agree?")
    start = person.says("/start promo")
    person.reads("Which size?")
    bot.queue(start | {"update_id": 2000}, {"update_id": 2001, "message": {"text": 5}})
    bot.update_ids = iter(range(2002, 2100))
    assert toast(bot, person.presses("Yes")) == STALE
    bot.queue(bot.update(edited_message=person.message("small")))
    bot.queue(bot.update(message=person.message("small", chat=Chat(-100, "group"))))
    person.says(voice=Voice("a", "b", 1))
    person.reads("I cannot read that kind of message.")
    person.says("x" * 4096)
    person.reads("too long")
    assert [(log.end_reason, log.session.turn) for log in Log.objects.order_by("pk")] == [("user_left", 2), ("", 1)]
    assert not any("left" in text for text in person.texts)
    person.says(contact=Contact("+821012345678", "Someone"))
    person.reads("Which size?")
    person.says("/cancel")
    eventually(lambda: Log.objects.filter(end_reason="cancelled").exists())
    assert erase_user(f"telegram:{person.user.id}") == 2


def test_a_slow_turn_shows_typing_and_a_message_behind_the_last_opens_a_new_session(on_telegram, bot, api, receiver):
    api.register(receiver, "orders")
    may_answer = threading.Event()
    receiver.answers = [lambda handler: may_answer.wait(20) and handler.answer({})]
    document = order()
    document["nodes"]["done"]["actions"] = [{"type": "webhook", "endpoint": "orders"}]
    person = on_telegram(document)
    person.says("large")
    person.presses("Yes")
    eventually(lambda: bot.called("sendChatAction"))
    person.says("small")
    eventually(lambda: Turn.objects.count() == 3 and not bot.updates)
    may_answer.set()
    person.reads("Do you agree?")
    assert "Thank you." in person.texts
    assert list(Log.objects.order_by("pk").values_list("status", flat=True)) == ["completed", "active"]


def test_pictures_and_cards_go_out_and_a_refused_picture_loses_no_choice(on_telegram, bot):
    picture = store_upload(photo("JPEG"))
    document = order(message="Our menu", image=f"picture:{picture.name}", image_alt="The menu")
    document["nodes"]["ask"]["links"] = [
        {"label": "Terms", "url": "https://example.com/terms"},
        {"label": "Call", "url": "tel:+8215880000"},
    ]
    document["slots"]["size"]["card"] = {}
    document["slots"]["size"]["values"][1] |= {"caption": "For two", "image": "https://example.com/missing.jpg"}
    person = on_telegram(document)
    person.says("/start")
    person.reads("For two")
    assert (person.messages[0]["photo"], person.texts[0]) == (bytes(picture.content), "Our menu\nCall: +8215880000")
    assert person.keys("Terms")[0][1]["url"] == "https://example.com/terms"
    assert ("photo" in person.messages[-1], last_error()) == (False, "HTTP 400")
    assert toast(bot, person.presses(person.keys()[-1][1]["text"])) is None
    person.reads("Do you agree?")


def test_a_photo_is_downloaded_once_at_its_largest_and_a_huge_file_not_at_all(on_telegram, bot, folder):
    person = on_telegram(claim())
    person.says(document=Document("huge", "a", "film.jpg", file_size=19_000_000))
    person.reads("10 MB")
    bot.files["large"], bot.faults["getFile"], bot.repeats = photo(), [Refusal(502, "")], True
    sent = person.says(photo=[PhotoSize("large", "b", 800, 600), PhotoSize("small", "c", 90, 60)])
    person.reads("We have photo.jpg.")
    bot.queue(sent | {"update_id": 5000})
    eventually(lambda: not bot.updates)
    assert (bot.called("getFile"), Log.objects.count()) == ([{"file_id": "large"}] * 2, 1)


def test_a_translated_bot_speaks_the_language_of_the_persons_telegram(on_telegram, bot):
    person = on_telegram(
        order() | {"translations": {"ko": {"slots.size.question": "크기는요?", "slots.agrees.question": "동의하세요?"}}}
    )
    korean = Person(bot, language="ko-KR")
    person.says("/start"), korean.says("/start")
    person.reads("Which size?"), korean.reads("크기는요?")
    korean.says(voice=Voice("a", "b", 1))
    korean.reads("읽을 수 없습니다")


def test_a_crowd_is_answered_within_the_flood_limit_and_no_user_holds_up_another(on_telegram, bot, monkeypatch):
    monkeypatch.setattr(activity, "USER_PER_DAY", 1)
    waiting, blocking = on_telegram(order()), Person(bot)
    bot.faults["sendMessage"] = [too_many(600)]
    waiting.says("/start")
    eventually(lambda: Delivery.objects.filter(failure="flood_control", attempts=0).exists())
    bot.blocked_by.add(blocking.user.id)
    crowd = [Person(bot) for _ in range(40)]
    bot.queue(*(bot.update(message=each.message("/start")) for each in (blocking, *crowd)))
    assert [each.reads("Which size?") for each in crowd]
    eventually(lambda: Delivery.objects.count() == 1)
    assert (waiting.texts, bot.floods) == ([], 0)
    crowd[0].says("large")
    crowd[0].reads("today's limit")


def test_polling_removes_only_its_own_webhook(on_telegram, bot):
    bot.webhook = {"url": "https://old.example.com/hook"}
    person = on_telegram(order())
    eventually(lambda: bot.called("getUpdates"))
    bot.webhook = {"url": "https://other.example.com/hook"}
    person.says("hello")
    eventually(lambda: last_error() == "conflict")
    bot.webhook = {"url": f"https://old.example.com{Channel.objects.get().path}"}
    person.says("large")
    person.reads("Do you agree?")


def test_a_webhook_is_set_again_and_its_failures_are_shown(on_telegram, bot, settings, monkeypatch):
    settings.PUBLIC_URL = settings.BASE_URL = "https://scenarist.localhost"
    monkeypatch.setattr(listener, "CHECK_EVERY", 0.05)
    on_telegram(order())
    eventually(lambda: bot.webhook).clear()
    error = {"last_error_date": int(time.time()) + 5, "last_error_message": "Connection refused"}
    eventually(lambda: bot.webhook)["error"] = error
    eventually(lambda: last_error() == "webhook_failing")
    assert Channel.objects.get().explain_last_error("en").endswith("address (Connection refused)")
    assert not bot.called("getUpdates")


def test_a_token_is_checked_used_once_and_survives_a_new_installation_key(api, bot, monkeypatch):
    api.publish(order(), desk())
    for token, why in [("", "TELEGRAM_BOT_TOKEN"), ("1:wrong", "not accept"), ("1:a/../b c", "not accept")]:
        monkeypatch.setenv("TELEGRAM_BOT_TOKEN", token)
        with pytest.raises(CommandError, match=why):
            call_command("create_channel", "telegram", "order")
    monkeypatch.setenv("MINE", f" {bot.token}\n")
    for _ in range(2):
        call_command("create_channel", "telegram", "order", "--token", "MINE")
    with pytest.raises(CommandError, match="connected to another scenario"):
        call_command("create_channel", "telegram", "desk", "--token", "MINE")
    rewrap(keys().installation, new := Key())
    assert new.open(bytes(Channel.objects.get().sealed_token), b"channel").decode() == bot.token
