"""The page of messengers, and the warnings of what they cut."""

from django.contrib.admin.models import LogEntry
from django.urls import reverse

from scenarios_app.models import Scenario, find_by_slug
from scenarios_app.publish import review
from scenarist.dialog.format.files import from_json
from sessions_app.channels import activity
from sessions_app.channels.connections import connect
from sessions_app.models import Channel
from tests.channels.documents import menu, order
from tests.chat.conftest import staff as staff


def test_a_publisher_connects_telegram_and_sees_its_last_error_but_never_its_token(api, bot, staff):
    api.publish(order())
    page, publisher = reverse("messengers", args=["scenario", Scenario.objects.get().pk]), staff("Publisher")

    def act(action, **fields):
        fields = {f"telegram-{name}": value for name, value in fields.items()}
        return publisher.post(page, {"messenger": "telegram", "action": action, **fields}, follow=True).text

    assert [staff("Author").get(page).status_code, staff("Operator").post(page).status_code] == [403, 403]
    refused = act("connect", token="1:mistaken")
    assert ("does not accept the token" in refused, "mistaken" in refused) == (True, False)
    shown = act("connect", token=bot.token)
    assert (f"@test_{bot.id}_bot" in shown, "None has arrived yet." in shown) == (True, True)
    assert "only_for_tests" not in shown + repr(list(LogEntry.objects.values_list()))
    assert "greater than or equal to 1" in act("limit", daily_limit=0)
    assert "0 of 70 messages" in act("limit", daily_limit=70)
    activity.note_error(Channel.objects.get(), "webhook_failing", "<b>refused</b>")
    activity.save()
    status = publisher.get(page, {"status": "telegram"}, headers={"Accept-Language": "ko"}).text
    assert "서비스가 이 서버의 주소로 전달하지 못합니다 (&lt;b&gt;refused" in status
    act("off")
    assert Channel.objects.values_list("is_active", "sealed_token").get() == (False, None)


def test_the_checks_warn_of_cuts_once_a_messenger_reaches_the_scenario(api):
    def warnings(document):
        return [
            (each.path, each.message) for each in review(from_json(document), "en") if each.code == "cut_by_channel"
        ]

    document = menu() | {"translations": {"ko": {"slots.size.values.0.label": "혼자 먹기에 딱 알맞은 작은 크기"}}}
    front = {"slug": "front", "language": "en", "scenarios": [{"scenario": "menu", "examples": ["menu"]}]}
    api.publish(menu(), order(), front)
    assert warnings(document) == []
    connect("kakao", find_by_slug("front"))
    assert [(path, text.split("“")[1][:10]) for path, text in sorted(warnings(document))] == [
        (("nodes", "done"), "Try the ne"),
        (("slots", "size"), "Large enou"),
        (("slots", "size"), "혼자 먹기에 딱 알"),
    ]
    assert warnings(menu("order")) == []
