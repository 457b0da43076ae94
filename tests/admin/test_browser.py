"""The pages in real Chromium, by their visible labels."""

import re

import pytest
from playwright.sync_api import expect

from scenarios_app.drafts import load_draft
from scenarios_app.imports import import_document
from scenarios_app.models import Revision, find_by_slug
from scenarios_app.publish import read_revision
from scenarist.dialog.format.files import write_document
from tests.admin.conftest import PASSWORD
from tests.admin.documents import edited, helper, loans

MARKUP = '<img src=x onerror="console.error(1)">'


@pytest.fixture(scope="module", autouse=True)
def _orm_beside_playwright():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


@pytest.fixture
def visit(transactional_db, live_server, browser, member):
    """Logs in with a role. Afterwards, no page may have logged an error or asked another site for anything."""
    contexts, faults = [], []

    def log_in(role, address="/admin/", locale="en", allowed_statuses=()):
        contexts.append(context := browser.new_context(locale=locale, base_url=live_server.url))
        context.set_default_timeout(15_000)
        page = context.new_page()
        allowed = [f"status of {status}" for status in allowed_statuses]
        page.on(
            "console",
            lambda said: (
                said.type == "error" and not any(each in said.text for each in allowed) and faults.append(said.text)
            ),
        )
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda sent: sent.url.startswith((live_server.url, "data:", "blob:")) or faults.append(sent.url)
        )
        page.goto(address)
        page.locator("[name=username]").fill(member(role).username)
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url(address)
        return page

    yield log_in
    for context in contexts:
        context.close()
    assert faults == []


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def draft(slug="loans"):
    return load_draft(find_by_slug(slug)).document


def live(slug="loans"):
    return read_revision(find_by_slug(slug).live_revision.document)


def test_read_the_difference_publish_and_roll_back(visit):
    row = import_document(loans(), None, publish=True).draft.row
    import_document(loans(4000), None)
    page = visit("Publisher", "/admin/scenarios_app/scenario/")
    click(page, "Review and publish", "link")
    expect(page.get_by_text("Gold card rule: 3,500 → 4,000")).to_be_visible()
    page.get_by_label("Note").fill(f"Raised {MARKUP}")
    click(page, "Publish")
    page.wait_for_url(row.page("change"))
    assert live() == loans(4000)

    page.goto(row.page("history"))
    second = page.get_by_role("row", name="Revision 2")
    expect(second).to_contain_text(re.compile(rf"Live\s+publisher.*UTC\s+Raised {re.escape(MARKUP)}", re.DOTALL))
    page.get_by_label("Compare from").select_option(label="Revision 1")
    page.get_by_label("Compare to").select_option(label="Revision 2")
    click(page, "Compare")
    expect(page.get_by_text("Gold card rule: 3,500 → 4,000")).to_be_visible()

    click(page, "History", "link")
    page.get_by_role("row", name="Revision 1").get_by_role("link", name="Restore").click()
    click(page, "Restore and publish…")
    expect(page.get_by_text("Gold card rule: 4,000 → 3,500")).to_be_visible()
    click(page, "Publish")
    page.wait_for_url(row.page("change"))
    assert live() == loans()
    assert Revision.objects.values_list("number", "note").last() == (3, "Restored: Revision 1")


def test_a_failing_test_blocks_until_its_new_result_is_accepted_in_korean(visit):
    row = import_document(loans(), None, publish=True).draft.row
    import_document(loans(5000), None)
    page = visit("Publisher", row.page("publish"), locale="ko")
    expect(page.get_by_role("button", name="게시", exact=True)).to_be_disabled()
    expect(page.get_by_text("노드: Gold → Basic")).to_be_visible()
    click(page, "새 결과 받아들이기")
    click(page, "게시")
    page.wait_for_url(row.page("change"))
    assert live().tests[0].steps[0].expect.node == "basic"


def test_publishing_what_someone_changed_meanwhile_is_refused_and_keeps_the_note(visit):
    row = import_document(loans(), None).draft.row
    page = visit("Publisher", row.page("publish"), allowed_statuses=[409])
    page.get_by_label("Note").fill("My note")
    import_document(loans(1000), None)
    click(page, "Publish")
    expect(page.get_by_role("alert")).to_contain_text("Gold card rule: 3,500 → 1,000")
    expect(page.get_by_label("Note")).to_have_value("My note")
    assert not Revision.objects.exists()


def test_import_previews_and_the_replaced_draft_comes_back(visit, tmp_path):
    row = import_document(loans(), None).draft.row
    incoming = edited(loans(4000), lambda data: data["nodes"]["basic"].update(label=MARKUP, default_next="gone"))
    (good := tmp_path / "good.json").write_text(write_document(incoming))
    (bad := tmp_path / "bad.json").write_text('{"slug": "loans", "entry_node": "a", "nodes": {"a": {"mesage": ""}}}')
    page = visit("Author", "/admin/scenarios_app/scenario/")
    click(page, "Import", "link")
    for file, shown in ((bad, "$.nodes.a.mesage"), (good, "Gold card rule: 3,500 → 4,000")):
        with page.expect_file_chooser() as chooser:
            page.locator("label", has_text="File").first.click()
        chooser.value.set_files(file)
        click(page, "Preview")
        expect(page.get_by_text(shown)).to_be_visible()
    expect(page.get_by_text("There is no node “gone”")).to_be_visible()
    assert draft() == loans()
    click(page, "Replace the draft")
    page.wait_for_url(row.page("change"))
    assert draft() == incoming

    page.goto(row.page("history"))
    with page.expect_download() as download:
        click(page, "Export", "link")
    assert download.value.path().read_text() == write_document(incoming)
    click(page, "Restore the draft that was last replaced", "link")
    click(page, "Restore to the draft")
    page.wait_for_url(row.page("change"))
    assert draft() == loans()


def test_a_new_scenario_starts_blank_or_from_an_example(visit, card):
    page = visit("Author")
    for name, start in (("Room booking!", "Blank"), ("우리 카드", card.name)):
        page.goto("/admin/")
        click(page, "New scenario", "link")
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_role("radio", name=start).check()
        click(page, "Create")
        page.wait_for_url(re.compile("/studio/"))
    assert list(draft("room_booking").nodes) == ["welcome"]
    assert draft("우리_카드") == card.model_copy(update={"slug": "우리_카드", "name": "우리 카드"})


def test_build_and_publish_an_assistant(visit):
    for slug, name in (("loans", "Loans"), ("cards", "Cards")):
        import_document(loans(slug=slug, name=name), None, publish=True)
    page = visit("Publisher", "/admin/scenarios_app/assistant/", allowed_statuses=[422])  # an empty one cannot chat
    click(page, "New assistant", "link")
    page.get_by_label("Name", exact=True).fill("Front desk")
    click(page, "Create")
    expect(page.get_by_label("Editor").get_by_text("An assistant needs a scenario")).to_be_visible()
    for name in ("Loans", "Loans", "Cards"):
        click(page, "Add a scenario")
        page.get_by_role("combobox", name="Scenario", exact=True).last.select_option(label=name)
        page.get_by_label("Examples").last.fill(f"I need {name}\n\nabout {name}")
    page.get_by_role("button", name="Remove").first.click()
    page.get_by_role("button", name="Move up").last.click()
    click(page, "Add a starting value")
    page.get_by_role("dialog").get_by_label("Name").fill("given name")
    click(page, "Add")
    page.get_by_role("textbox", name="given name").fill("friend")
    page.get_by_role("checkbox", name="given name").check()
    click(page, "given name")
    page.get_by_role("dialog").get_by_label("Name").fill("first name")
    click(page, "Add")
    page.get_by_label("Greeting").fill("Hello, ")
    click(page, "Insert a value")
    click(page, "first name", "menuitem")
    click(page, "Review and publish", "link")
    click(page, "Publish")
    expect(page.get_by_text("Revision 1 is live. New sessions use it.")).to_be_visible()
    built = live("front_desk")
    assert [(each.scenario, each.examples) for each in built.scenarios] == [
        ("cards", ["I need Cards", "about Cards"]),
        ("loans", ["I need Loans", "about Loans"]),
    ]
    assert (built.greeting, built.context, built.remember) == (
        "Hello, {{ context.first_name }}",
        {"first_name": "friend"},
        ["first_name"],
    )


def test_an_assistants_form_loses_nothing_and_never_overwrites_silently(visit):
    written = helper(
        "gone",
        greeting="\n{{context.who|josa('아')}} ‹b›\n{% if context.n %}x{% endif %}",
        context={"who": " a\nb", "n": 1.0, "m": 7, "yes": True, "none": None, "list": [1, {"z": 1}], "odd key!": "5"},
        remember=["later", "who", "_private", "last_"],
        phrases={"resuming": "Back to {{ scenario }}", "offer": "Try {{options}}", "cancelled": "Bye"},
        timezone="Europe/London",
        deliver_to="crm",
        version="2 ",
        scenarios=[{"scenario": "gone", "examples": [" padded", "two\nlines"]}],
    )
    row = import_document(written, None).draft.row
    page = visit("Author", row.page("change"), allowed_statuses=[409, 422])
    for folded in ("The bot's own phrases", "More settings", "1 gone"):
        page.get_by_role("button", name=folded).click()
    import_document(written.model_copy(update={"name": "Theirs"}), None)
    page.get_by_label("Greeting").fill("Mine")
    click(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("Name: Helper → Theirs")
    assert draft("helper").greeting == written.greeting
    click(page, "Save mine too")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert write_document(draft("helper")) == write_document(
        written.model_copy(update={"name": "Theirs", "greeting": "Mine"})
    )

    import_document(written.model_copy(update={"name": "Theirs", "greeting": "Hi"}), None)
    page.get_by_label("Greeting").fill("Welcome")
    click(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("You both changed.*Hi → Welcome"))


def test_no_page_is_wider_than_a_phone(visit):
    row = import_document(loans(), None, publish=True, note="A note of some length").draft.row
    assistant = import_document(helper("loans", context={"plan": "basic"}), None).draft.row
    page = visit("Administrator", locale="ko")
    page.set_viewport_size({"width": 360, "height": 740})
    names = ("publish", "history", "compare", "import", "retention")
    for address in ("/admin/", "/admin/auth/user/add/", assistant.page("change"), *map(row.page, names)):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, address


def test_reloading_a_secret_makes_no_second_one_and_htmx_keeps_no_pages(visit):
    page = visit("Administrator")
    page.get_by_role("link", name="API keys").first.click()
    click(page, "Add API key", "link")
    page.get_by_label("Name").fill("Kiosk")
    click(page, "Save")
    expect(page.get_by_label("Secret")).to_have_value(re.compile("^scn_"))
    page.wait_for_url("/admin/scenarios_app/apikey/")
    page.reload()
    expect(page.get_by_role("link", name="Revoke")).to_have_count(1)
    assert page.evaluate("htmx.config.historyCacheSize") == 0
