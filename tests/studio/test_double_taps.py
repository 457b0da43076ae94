"""The test chat's buttons wait for a pause, as the web chat's do."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.studio.documents import loans
from tests.studio.workspace import press


def test_a_button_that_has_just_appeared_asks_for_another_press(studio):
    workspace = studio(loans())
    workspace.show("Test chat")
    expect(workspace.log.locator(".chat-bubble").first).to_be_visible()
    workspace.page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=5))
    workspace.say("3600")
    workspace.log.get_by_role("button", name="Basic").click(force=True)
    expect(workspace.tab.get_by_text("“Basic” was not sent.")).to_be_visible()
    expect(workspace.tab.get_by_role("definition")).to_have_text(["3600"])
    workspace.page.clock.resume()
    press(workspace.log, "Basic")
    expect(workspace.tab.get_by_role("definition")).to_have_text(["3600", "Basic"])
