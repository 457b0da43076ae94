"""An assistant's workspace. tests/admin/test_browser.py builds and publishes one."""

from playwright.sync_api import expect

from tests.studio.workspace import control, fill, press


def desk(scenario="order_status"):
    return {"greeting": "Welcome.", "scenarios": [{"scenario": scenario, "examples": ["where is my parcel"]}]}


def test_an_edit_shows_in_the_test_chat_and_can_be_undone(studio):
    workspace = studio(desk())
    expect(workspace.log).to_contain_text("Welcome.")
    fill(workspace.panel, {"Greeting": "Good day."})
    workspace.save()
    expect(workspace.log).to_contain_text("Good day.")
    workspace.say("where is my parcel")
    expect(workspace.log).to_contain_text("order number")
    press(workspace.page, "Undo")
    expect(control(workspace.panel, "Greeting")).to_have_text("Welcome.")
    assert workspace.export()["greeting"] == "Welcome."


def test_a_problem_leads_to_its_field(studio):
    workspace = studio(desk("gone"))
    workspace.show("Problems")
    expect(workspace.tab).to_contain_text("“gone” is not published")
    press(workspace.tab, "Scenarios")
    expect(control(workspace.panel, "Scenario")).to_be_focused()


def test_a_viewer_can_try_it_but_not_change_it(studio):
    workspace = studio(desk(), role="Auditor")
    expect(workspace.log).to_contain_text("Welcome.")
    expect(control(workspace.panel, "Name")).to_be_disabled()
    token = {"X-CSRFToken": workspace.page.locator("#studio").get_attribute("data-token")}
    for request, status in {"edit/change": 403, "ask/tests": 404}.items():
        sent = workspace.page.request.post(f"{workspace.page.url}{request}/", form={"version": 1}, headers=token)
        assert sent.status == status
