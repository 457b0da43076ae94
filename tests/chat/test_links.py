"""Switching links on and off."""

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.urls import reverse

from logs_app.models import Log
from scenarios_app.drafts import create_draft
from scenarist.dialog.format.files import from_json
from scenarist.site.startup import prepare_web
from sessions_app.models import Session
from sessions_app.webchat.activation import local_links, switch_on
from sessions_app.webchat.forms import origin_of
from sessions_app.webchat.links import _read_cached
from sessions_app.webchat.models import Link
from sessions_app.webchat.users import signing_secret
from tests.chat.visiting import Visitor, code, help_desk
from tests.servers import eventually

LIMITS = {"daily_limit": 10, "visitor_daily_limit": 5}
LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]


def page(row):
    return reverse("web-chat-link", args=[row.kind, row.pk])


def test_only_a_publisher_switches_a_link_on(row, staff):
    for role in ("Author", "Auditor", "Operator"):
        assert staff(role).post(page(row), {"action": "on"}).status_code == 403
    publisher = staff("Publisher")
    assert page(row) in publisher.get(row.page("history")).text
    assert "/chat/" not in publisher.get(page(row)).text.replace("/static/chat/", "")
    assert not Link.objects.exists()
    shown = publisher.post(page(row), {"action": "on"}, follow=True).text
    assert f"http://testserver{Link.objects.get().get_absolute_url()}embed.js" in shown
    Visitor(Link.objects.get()).open()


def test_no_other_page_gives_away_a_links_address(link, staff):
    shortcut = reverse("admin:view_on_site", args=[ContentType.objects.get_for_model(Link).pk, link.pk])
    assert staff("Operator").get(shortcut).status_code == 404


def test_only_an_administrator_sees_the_signing_secret(row, link, staff):
    sees = [signing_secret(link) in staff(role).get(page(row)).text for role in ("Publisher", "Administrator")]
    assert sees == [False, True]


def test_saving_settings_does_not_switch_a_link_on(row, staff):
    staff("Publisher").post(page(row), {"action": "save", "origins": "shop.example.com"} | LIMITS)
    link = Link.objects.get()
    assert (link.origins, link.daily_limit) == ("https://shop.example.com", 10)
    assert code(Visitor(link).post("sessions/", {})) == (404, "link_off")


def form_of(origins, action):
    """As the page posts it, for a link that was as new when the page was opened."""
    shown = {"origins": "", "daily_limit": 5000, "visitor_daily_limit": 1000}
    return shown | {f"initial-{name}": value for name, value in shown.items()} | {"origins": origins, "action": action}


@pytest.mark.parametrize("action", ["on", "off", "replace"])
def test_every_button_saves_what_was_typed_and_no_other_setting(row, link, staff, action):
    Link.objects.update(daily_limit=7)
    staff("Publisher").post(page(row), form_of("a.example, b.example", action))
    assert Link.objects.values_list("origins", "daily_limit").get() == ("https://a.example\nhttps://b.example", 7)


@pytest.mark.parametrize("action", ["on", "off"])
def test_a_wrong_site_holds_up_switching_on_but_never_off(row, staff, action):
    switch_on(row, Link.Reach.OFF if action == "on" else Link.Reach.PUBLIC)
    shown = staff("Publisher").post(page(row), form_of("hello world", action)).text
    assert Link.objects.values_list("reach", "origins").get() == ("off", "")
    assert all(text in shown for text in ("hello world</textarea>", "“hello” is not a site", 'value="on"'))


def test_a_draft_gets_no_link(staff):
    draft = create_draft(from_json(help_desk()), None).row
    assert "Publish first" in staff("Publisher").post(page(draft), {"action": "on"}).text
    assert not Link.objects.exists()


@pytest.mark.parametrize("action", ["off", "replace"])
def test_switching_off_or_a_new_address_stops_the_sessions(row, link, visitor, staff, action):
    waiting, publisher = Visitor(link).open().ask_for_a_person(), staff("Publisher")
    publisher.post(page(row), {"action": action})
    assert code(visitor.send(text="Ada")) == (404, "link_off")
    eventually(lambda: set(Log.objects.values_list("status", "end_reason")) == {("ended", "link_switched_off")}, 10)
    assert not Session.objects.exclude(wake_at=None).exists()
    _read_cached.cache_clear()
    assert waiting.client.get(waiting.url).status_code == 404
    publisher.post(page(row), {"action": "on"})
    waiting.url = Link.objects.get().get_absolute_url()
    assert (waiting.url == visitor.url) == (action == "off")
    assert code(waiting.send(text="Hello?")) == (404, "not_found")


def test_only_listed_sites_may_frame_the_page(link, client):
    assert client.get(link.get_absolute_url())["Content-Security-Policy"].endswith("frame-ancestors 'none'")
    Link.objects.update(origins="https://a.example\nhttp://localhost:3000")
    _read_cached.cache_clear()
    policy = client.get(link.get_absolute_url())["Content-Security-Policy"]
    assert policy.endswith("frame-ancestors https://a.example http://localhost:3000")


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("Example.com", "https://example.com"),
        ("https://www.example.com:443/help?x=1", "https://www.example.com"),
        ("http://localhost:3000/", "http://localhost:3000"),
        ("localhost:3000", "https://localhost:3000"),
        ("http://intranet", "http://intranet"),
        ("http://192.0.2.7:8080", "http://192.0.2.7:8080"),
        ("한국.example", "https://xn--3e0b707e.example"),
    ],
)
def test_a_site_is_written_as_browsers_do(typed, origin):
    assert origin_of(typed) == origin


@pytest.mark.parametrize(
    "typed",
    [
        *("*", "*.example.com", "ftp://a.example", "a.example;sandbox", "a.example:x", "'self'", "a@b.example", "["),
        *("hello", "쇼핑몰", "e.g", "1.5", "300.0.2.7", "192.0.02.7", "-.example", "a..example", "a.example:0"),
    ],
)
def test_what_is_not_one_site_is_refused(typed):
    with pytest.raises(ValidationError, match="is not a site"):
        origin_of(typed)


@pytest.mark.parametrize(
    ("server", "request_has", "status"),
    [
        ({}, {}, 200),
        ({"ALLOWED_HOSTS": [*LOOPBACK, "0.0.0.0"]}, {}, 404),
        ({"PUBLIC_URL": "http://localhost:8080"}, {}, 404),
        ({}, {"REMOTE_ADDR": "192.0.2.1"}, 404),
        ({}, {"HTTP_X_FORWARDED_FOR": "192.0.2.1"}, 404),
    ],
)
def test_an_examples_link_works_only_on_this_computer(row, settings, server, request_has, status):
    for name, value in ({"ALLOWED_HOSTS": LOOPBACK} | server).items():
        setattr(settings, name, value)
    visitor = Visitor(switch_on(row, Link.Reach.LOCAL), HTTP_HOST="localhost", **request_has)
    assert visitor.post("sessions/", {}).status_code == visitor.client.get(visitor.url).status_code == status
    assert len(local_links("127.0.0.1")) == (not server)
    assert local_links("0.0.0.0") == []


def test_every_start_prints_the_examples_links(transactional_db, settings, capsys):
    settings.ALLOWED_HOSTS = LOOPBACK
    printed = []
    for _ in range(2):
        prepare_web("http://127.0.0.1:8000", "127.0.0.1")
        printed.append([line for line in capsys.readouterr().out.splitlines() if "/chat/" in line])
    assert printed[0] == printed[1]
    linked = {link.owner.slug for link in Link.objects.filter(reach="local")}
    assert {"card_issuance", "tutor"} <= linked
    assert "short_lesson" not in linked
    assert len(printed[0]) == len(linked) == Link.objects.count()
