"""A slot's role is suggested from its wording, and is the author's to set."""

from playwright.sync_api import expect

from tests.studio.workspace import control, fill


def test_the_suggested_role_follows_the_label_until_one_is_chosen(studio):
    slots = {"x": {"label": "Accident date", "value_type": "date"}}
    nodes = {"ask": {"collect_slots": ["x"], "terminal": True}}
    workspace = studio({"slug": "claims", "entry_node": "ask", "slots": slots, "nodes": nodes})
    panel = workspace.panel
    workspace.open("Accident date")
    chosen = control(panel, "Role").locator("option:checked")
    expect(chosen).to_have_text("Suggested: When something happened")
    fill(panel, {"Try a phrase": "February 28"})
    expect(panel.get_by_text("which did you mean?")).to_be_visible()
    fill(panel, {"Label": "Start date"})
    expect(chosen).to_have_text("Suggested: The start of a period")
    fill(panel, {"Role": "When something happened"})
    expect(panel.get_by_text("Understood: February 28")).to_be_visible()
    workspace.save()
    assert workspace.export()["slots"]["x"]["role"] == "past_event"


def test_the_end_that_is_asked_first_is_suggested_as_the_start(studio):
    slots = {"a": {"label": "Drop-off day", "value_type": "date"}, "b": {"label": "Pick-up day", "value_type": "date"}}
    nodes = {"ask": {"collect_slots": ["a", "b"], "terminal": True}}
    workspace = studio({"slug": "kennel", "entry_node": "ask", "slots": slots, "nodes": nodes})
    workspace.open("Pick-up day")
    expect(control(workspace.panel, "Role").locator("option:checked")).to_have_text("Suggested: The end of a period")
