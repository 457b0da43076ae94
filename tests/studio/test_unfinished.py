"""What is unfinished can be saved, and is finished later without a reload."""

from playwright.sync_api import expect

from scenarist.dialog.actions import ACTIONS
from tests.studio.documents import loans
from tests.studio.workspace import control, fill, press


def test_every_action_can_be_saved_as_it_is_added(studio):
    workspace = studio(loans())
    workspace.open("Ask")
    for action in ACTIONS.values():
        press(workspace.panel, "Add action")
        workspace.pick(action.title("en"))
    workspace.save()
    assert [each["type"] for each in workspace.export()["nodes"]["ask"]["actions"]] == list(ACTIONS)
    workspace.show("Problems")
    for title in ("Endpoint", "Scenario", "Stores in"):
        expect(
            workspace.tab.get_by_role("group", name="Error").filter(has_text=f"“{title}” is not filled in")
        ).to_be_visible()
    expect(workspace.tab).not_to_contain_text("“_”")
    workspace.show("Test chat")
    expect(workspace.log).to_contain_text("“Endpoint” is not filled in")


def test_so_can_an_assistants_scenario(studio):
    workspace = studio({"greeting": "Hello.", "scenarios": []})
    press(workspace.panel, "Add a scenario")
    workspace.save()
    expect(workspace.panel).to_contain_text("“Scenario” is not filled in")


def test_a_new_endpoint_is_offered_with_the_panels_edits_kept(studio, server):
    workspace = studio(loans())
    workspace.open("Ask")
    fill(workspace.panel, {"Message": "Kept."})
    press(workspace.panel, "Add action")
    workspace.pick("Call an endpoint")
    server.python("Endpoint.objects.create(name='studio_late', url='http://127.0.0.1:1/', sealed_secret=b'')")
    control(workspace.panel, "Endpoint").hover()
    expect(control(workspace.panel, "Endpoint")).to_contain_text("studio_late")
    fill(workspace.panel, {"Endpoint": "studio_late"})
    workspace.save()
    node = workspace.export()["nodes"]["ask"]
    assert (node["message"], node["actions"]) == ("Kept.", [{"type": "webhook", "endpoint": "studio_late"}])
