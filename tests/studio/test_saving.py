"""An author's work is never lost or silently changed: on a bad connection, logged out, or beside another author."""

import json
import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.studio.documents import approval, loans
from tests.studio.workspace import control, fill, press

EDITS = "**/edit/*/"


def test_a_save_whose_answer_was_lost_is_made_once(studio):
    workspace = studio(loans())
    workspace.page.route(EDITS, lambda route: (route.fetch(), route.abort()), times=1)
    press(workspace.graph, "Add node")
    fill(workspace.dialog, {"Label": "Extra"})
    press(workspace.dialog, "Add")
    expect(workspace.dialog).to_contain_text("cannot be reached")
    workspace.complete({})
    expect(workspace.panel.get_by_role("heading", level=2)).to_have_text("Extra")
    assert list(workspace.export()["nodes"]) == [*loans()["nodes"], "extra"]


def test_what_was_typed_outlasts_a_logout_a_proxys_page_and_an_attempt_to_leave(studio):
    workspace = studio(loans())
    page, cookies = workspace.page, workspace.page.context.cookies()
    workspace.open("Ask")
    fill(workspace.panel, {"Message": "Kept."})
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("link", name="History").click()
    expect(page.get_by_text("Not saved. You have been logged out.")).to_be_visible()
    page.context.add_cookies(cookies)
    page.route(EDITS, lambda route: route.fulfill(content_type="text/html", body="Accept the terms"), times=1)
    press(workspace.panel, "Save")
    expect(page.get_by_text("Not saved. Something went wrong")).to_be_visible()
    with page.expect_event("dialog") as warning:
        page.evaluate("setTimeout(() => location.reload())")
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()
    workspace.save()
    assert workspace.export()["nodes"]["ask"]["message"] == "Kept."


def test_typing_goes_on_where_it_was_after_a_save(studio):
    workspace = studio(loans())
    keyboard = workspace.page.keyboard
    workspace.open("Approved")
    for label in ("Label", "Message"):
        control(workspace.panel, label).press("End")
        keyboard.press("ArrowLeft")
        keyboard.type("1")
        keyboard.press("ControlOrMeta+s")
        expect(workspace.saved).to_be_visible()
        keyboard.press("ControlOrMeta+x")  # with nothing selected
        keyboard.type("2")
    workspace.save()
    node = workspace.export()["nodes"]["yes"]
    assert (node["label"], node["message"]) == ("Approve12d", "Yes to {{ slots.income }}12.")


def test_what_is_typed_during_a_slow_save_is_saved_after_it(studio):
    workspace = studio(loans())
    workspace.open("Plan")
    press(workspace.panel, "More settings")
    fill(workspace.panel, {"Stored as": "golden"})
    with workspace.holding_back(EDITS, lambda: press(workspace.tab, "Ask")):
        fill(workspace.panel, {"Stored as": "gilded", "Name in files and the API": "tier"})
    expect(workspace.panel.get_by_role("heading", level=2)).to_have_text("Ask")
    condition = workspace.export()["nodes"]["decide"]["next_nodes"][1]["condition"]
    assert (condition["field"], condition["value"]) == ("slots.tier", "gilded")


def test_an_authors_own_save_is_not_taken_for_someone_elses(studio):
    workspace = studio(loans())
    workspace.open("Decide")
    press(workspace.panel, "Add rule")
    fill(workspace.rule(3), {"Value": "0", "Rule name": "no"})  # the server puts these keys in another order
    with workspace.holding_back(EDITS, lambda: press(workspace.tab, "Ask")):
        fill(workspace.rule(3), {"Rule name": "nothing"})
    expect(workspace.panel.get_by_role("heading", level=2)).to_have_text("Ask")
    assert workspace.export()["nodes"]["decide"]["next_nodes"][2]["name"] == "nothing"


def test_half_typed_data_is_not_left_behind(studio):
    workspace = studio(loans() | {"context": {"rows": {"a": 1}}})
    workspace.open("Scenario settings")
    data = workspace.panel.get_by_role("textbox", name="rows")
    data.fill('{"a": 1, "b": ')
    press(workspace.panel, "More settings")
    press(workspace.tab, "Ask")
    expect(data).to_be_focused()
    expect(data).to_have_value('{"a": 1, "b": ')


def test_escape_does_not_at_once_throw_away_a_filled_dialog(studio):
    workspace = studio(loans())
    press(workspace.graph, "Add node")
    fill(workspace.dialog, {"Label": "Extra"})
    workspace.page.keyboard.press("Escape")
    expect(workspace.dialog).to_contain_text("Press Esc again")
    workspace.page.keyboard.press("Escape")
    expect(workspace.dialog).to_have_count(0)


def test_a_stale_save_shows_what_changed_and_keeps_what_was_typed(studio):
    mine = studio(loans())
    theirs = studio(again=mine, role="Author")
    mine.open("Decide")
    fill(mine.panel, {"Message": "Let me see."})
    press(mine.panel, "Wait for a reply first")
    theirs.open("Decide")
    fill(theirs.panel, {"Message": "Hmm."})
    fill(theirs.unfold(theirs.rule(1)), {"Value": "4000"})
    theirs.save()

    press(mine.panel, "Save")
    expect(mine.dialog).to_contain_text(re.compile(r"kim\.studio.*3,500 → 4,000"))
    expect(mine.dialog).to_contain_text(re.compile("You both changed.*Message: Hmm. → Let me see."))
    mine.complete({}, "Keep editing")
    press(mine.tab, "Ask")  # leaving the panel must not replace theirs unasked
    expect(mine.dialog).to_contain_text(re.compile("You both changed.*Message: Hmm. → Let me see."))
    assert mine.export()["nodes"]["decide"]["message"] == "Hmm."
    expect(control(mine.panel, "Message")).to_have_text("Let me see.")
    press(mine.dialog, "Save mine too")
    expect(mine.panel.get_by_role("heading", level=2)).to_have_text("Ask")
    node = mine.export()["nodes"]["decide"]
    assert node["message"] == "Let me see."
    assert [rule["condition"]["value"] for rule in node["next_nodes"]] == [1, 4000, "gold"]


def test_a_slot_made_beside_another_authors_change_keeps_it(studio):
    mine = studio(loans())
    mine.open("Ask")
    press(mine.panel, "New slot")
    mine.change_elsewhere("nodes", "ask", collect_slots=["plan"])
    fill(mine.dialog, {"Label": "Town"})
    press(mine.dialog, "Add")
    mine.complete({}, "Save mine too")
    mine.save()
    assert mine.export()["nodes"]["ask"]["collect_slots"] == ["plan", "town"]


def test_undo_asks_before_taking_back_another_authors_save(studio):
    mine = studio(loans())
    theirs = studio(again=mine, role="Author")
    theirs.open("Refused")
    fill(theirs.panel, {"Message": "Sorry."})
    theirs.save()
    mine.page.reload()
    mine.open("Ask")
    fill(mine.panel, {"Message": "Hi."})
    press(mine.page, "Undo")
    expect(control(mine.panel, "Message")).to_have_text("Hello.")
    press(mine.page, "Undo")
    expect(mine.dialog).to_contain_text("kim.studio")
    assert mine.export()["nodes"]["no"]["message"] == "Sorry."
    mine.complete({}, "Undo")
    expect(mine.graph.get_by_text("No.", exact=True)).to_be_visible()


def test_two_quick_deletions_take_the_tests_that_were_chosen(studio):
    workspace = studio(loans() | {"tests": [approval() | {"name": name} for name in "abc"]})
    workspace.show("Tests")

    def delete(name):
        press(workspace.tab.get_by_role("group", name=f"{name}: Passes"), "Options")
        workspace.pick("Delete")

    with workspace.holding_back(EDITS, lambda: delete("a")):
        delete("b")
    expect(workspace.tab).to_contain_text("1 of 1 tests pass")
    assert [test["name"] for test in workspace.export()["tests"]] == ["c"]


@pytest.mark.parametrize("example", ["card_issuance", "order_status", "attendance_check"])
def test_showing_every_field_of_an_example_changes_none(studio, example):
    workspace = studio(json.loads((settings.EXAMPLES / f"{example}.json").read_text()))
    unfolding = """async () => {
      const { show } = await import("/static/studio/panels/editor.js");
      const changed = [];
      for (const { dataset } of document.querySelectorAll(".s-outline .s-item")) {
        const form = await show(JSON.parse(dataset.key));
        for (let fold; (fold = form.element.querySelector("[aria-expanded=false]")); ) fold.click();
        if (form.isDirty) changed.push(dataset.key);
      }
      return changed;
    }"""
    assert workspace.page.evaluate(unfolding) == []
