"""The admin and the web chat in Chromium, behind nginx with TLS."""

import json
import ssl
from contextlib import closing
from functools import partial
from uuid import uuid4

import httpx
import pytest
from playwright.sync_api import expect

from tests.chat.browsing import TO_A_PERSON, Site, bubbles, embed, log_in, prepare, say, take
from tests.chat.proxy import Nginx
from tests.chat.visiting import help_desk
from tests.servers import NotInstalled, Server


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    expect.set_options(timeout=20_000)
    try:
        nginx = Nginx(tmp_path_factory.mktemp("nginx"))
    except NotInstalled as missing:
        pytest.skip(str(missing))
    nginx.server = server = Server(tmp_path_factory.mktemp("behind"), SCENARIST_URL=nginx.url).start()
    try:
        links = prepare(server, help_desk(), help_desk("limited"))
        nginx.paths = {slug: link.removeprefix(server.url) for slug, link in links.items()}
        nginx.start(server.url)
        with closing(nginx):
            yield nginx
    finally:
        server.kill()


@pytest.fixture
def visit(visit):
    return partial(visit, ignore_https_errors=True)


def client_from(proxy, address="127.0.0.1"):
    transport = httpx.HTTPTransport(ssl.create_default_context(cafile=proxy.certificate), local_address=address)
    return httpx.Client(base_url=f"https://127.0.0.1:{proxy.port}", transport=transport, trust_env=False, timeout=40)


def link_page(proxy, visit, slug):
    page = log_in(visit(), f"{proxy.url}/admin/scenarios_app/scenario/?q={slug}", "chat_publisher")
    page.locator("#result_list").get_by_role("link", name="History").click()
    page.get_by_role("link", name="Web chat").click()
    return page


def test_a_login_has_secure_cookies_and_stays_on_https(proxy, visit):
    page = log_in(visit(), f"{proxy.url}/admin/", "chat_publisher")
    secure = {cookie["name"]: cookie["secure"] for cookie in page.context.cookies()}
    assert secure == {"csrftoken": True, "sessionid": True}
    assert page.reload().headers["strict-transport-security"] == "max-age=31536000"
    page.goto(f"{proxy.url}/admin/scenarios_app/scenario")
    assert page.url == f"{proxy.url}/admin/scenarios_app/scenario/"


def test_a_page_that_is_asked_for_without_tls_is_redirected(proxy):
    host = {"Host": proxy.url.removeprefix("https://")}
    for path in ("/admin/login/", proxy.paths["help_desk"]):
        assert proxy.server.api.get(proxy.server.url + path, headers=host).headers["Location"] == proxy.url + path


def test_a_large_file_is_imported_and_tried_in_the_studio(proxy, visit):
    page = log_in(visit(), f"{proxy.url}/admin/scenarios_app/scenario/", "chat_publisher")
    page.get_by_role("link", name="Import").first.click()
    padded = json.dumps(help_desk("imported")).encode() + b" " * 2_000_000
    page.set_input_files("[type=file]", {"name": "large.json", "mimeType": "application/json", "buffer": padded})
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Create the draft").click()
    page.get_by_role("tab", name="Test chat").click()
    say(page.locator(".chat"), "Ada Lovelace")
    expect(bubbles(page).last).to_have_text("What is it about?")


def test_a_handoff_through_the_widget(proxy, visit):
    with Site(proxy.url) as site:
        embed(link_page(proxy, visit, "help_desk"), site)
        assert f'src="{proxy.url}{proxy.paths["help_desk"]}embed.js"' in site.html
        page = visit(site.url)
        site.shutdown()
    page.get_by_role("button", name="Open the chat").click()
    say(visitor := page.frame_locator("iframe"), *TO_A_PERSON)
    take(visitor, operator := log_in(visit(), f"{proxy.url}/admin/handoffs/", "chat_operator"))
    say(visitor, "Is this line private?")
    expect(bubbles(operator).last).to_have_text("Is this line private?")
    operator.get_by_role("textbox").fill("It is.")
    operator.reload()
    expect(operator.get_by_role("textbox")).to_have_value("It is.")
    operator.get_by_role("button", name="Send").click()
    operator.get_by_role("button", name="Hand back").click()
    expect(bubbles(visitor, "operator")).to_have_text(["It is."])
    expect(bubbles(visitor).last).to_have_text("Goodbye, Ada Lovelace.")


def test_visitors_are_counted_by_the_address_that_the_proxy_saw(proxy, visit):
    admin = link_page(proxy, visit, "limited")
    admin.get_by_label("from one visitor").fill("1")
    admin.get_by_label("from one visitor").press("Enter")
    expect(admin.get_by_text("settings are saved")).to_be_visible()

    def opened(address, **headers):
        with client_from(proxy, address) as client:
            headers["Idempotency-Key"] = uuid4().hex
            return client.post(proxy.paths["limited"] + "sessions/", json={}, headers=headers).status_code

    claims_another = {"X-Forwarded-For": "192.0.2.1"}
    assert [opened("127.0.0.2"), opened("127.0.0.2", **claims_another), opened("127.0.0.3")] == [200, 429, 200]


def test_an_examples_link_is_off(proxy):
    with client_from(proxy) as client:
        assert client.get(proxy.paths["card_issuance"]).status_code == 404
