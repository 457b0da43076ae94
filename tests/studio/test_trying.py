"""The test chat, problems and tests, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.studio.documents import approval, compare, loans
from tests.studio.workspace import control, fill, press


def test_a_chat_follows_edits_and_becomes_a_test_that_can_be_accepted(studio):
    workspace = studio(loans())
    workspace.show("Test chat")
    workspace.say("3600")
    press(workspace.log, "Basic")
    expect(workspace.log).to_contain_text("Yes to 3600.")
    expect(workspace.tab.get_by_role("definition")).to_have_text(["3600", "Basic"])
    press(workspace.tab, "Save as test")
    expect(workspace.page.get_by_text("Saved as the test “3600, Basic → Approved”.")).to_be_visible()

    workspace.node("Decide").click()
    fill(workspace.unfold(workspace.rule(1)), {"Value": "4000"})
    workspace.save()
    expect(workspace.log).to_contain_text("Decide → Refused")

    workspace.show("Tests")
    expect(workspace.tab).to_contain_text("0 of 1 tests pass")
    expect(workspace.node("Approved")).not_to_have_class(re.compile("lit"))
    expect(workspace.node("Refused")).to_have_class(re.compile("lit"))
    press(workspace.tab, "Accept the new result")
    expect(workspace.tab).to_contain_text("1 of 1 tests pass")
    expected = workspace.export()["tests"][0]["steps"][-1]["expect"]
    assert expected == {"node": "no", "status": "completed", "slots": {"income": 3600, "plan": "Basic"}}
    press(workspace.tab, "Options")
    workspace.pick("Delete")
    expect(workspace.tab).to_contain_text("No tests yet")


def test_a_kept_test_is_edited_step_by_step(studio):
    unshown = {"now": "2030-01-31T09:00:00+09:00", "context": {"rate": 1.0}, "start": {"node": "ask"}}
    workspace = studio(loans() | {"tests": [approval() | unshown]})
    dialog = workspace.dialog
    workspace.show("Tests")
    press(workspace.tab, "Options")
    workspace.pick("Edit")
    first, second = (dialog.get_by_role("group", name=f"Step {number}", exact=True) for number in (1, 2))
    expect(first).to_contain_text("Bot: Yes to 3500.")
    fill(workspace.unfold(first), {"Income": "100"})
    expect(first).to_contain_text("should be “Approved”, but is “Refused”")
    press(first.get_by_role("group", name="Values given").locator(".s-entry").last, "Remove")
    fill(first, {"Node": "Ask"})
    press(dialog, "Add step")
    workspace.pick("The person types")
    fill(second, {"User says": "gold"})
    expect(second).to_contain_text("Bot: No.")
    for check in ("Status", "Plan", "Never says"):
        press(second, "Check something")
        workspace.pick(check)
    fill(second, {"Never says": "Yes"})
    press(dialog, "Clock, context and responses")
    workspace.complete({"Name": "too little"}, "Save")
    expect(workspace.tab.get_by_role("group", name="too little: Passes")).to_be_visible()
    steps = [
        {"slots": {"income": 100}, "expect": {"node": "ask"}},
        {"text": "gold", "expect": {"status": "completed", "slots": {"plan": "gold"}, "never_says": ["Yes"]}},
    ]
    assert repr(workspace.export()["tests"]) == repr([{"name": "too little", **unshown, "steps": steps}])


def test_the_author_gives_the_context_a_response_and_the_time(studio):
    lookup = {"type": "webhook", "endpoint": "studio_stock", "save": {"context.left": "item.left"}, "on_error": "down"}
    nodes = {
        "wait": {"message": "Hi {{ context.who }}.", "timer": {"seconds": 600, "target": "look"}},
        "look": {"actions": [lookup], "default_next": "tell"},
        "tell": {"message": "{{ context.left }} left at {{ system.now | time }}.", "terminal": True},
        "down": {"message": "It is down.", "terminal": True},
    }
    workspace = studio({"entry_node": "wait", "nodes": nodes})
    workspace.show("Test chat")
    press(workspace.tab, "Skip ahead to the timer")
    expect(workspace.log).to_contain_text("It is down.")
    press(workspace.log, "Set the response")
    fields = {"Start the clock at": "2030-01-31T09:00", "Give a value for…": "who", "who": "Ann", "It responds": True}
    workspace.complete(fields | {"left": "7"}, "Apply")
    expect(workspace.log).to_contain_text(re.compile(r"Hi Ann\..*7 left at 9:10 AM\."))

    press(workspace.tab, "Save as test")
    expect(workspace.page.get_by_text("Saved as the test")).to_be_visible()
    workspace.page.reload()
    workspace.show("Test chat")
    press(workspace.tab, "Skip ahead to the timer")
    expect(workspace.log).to_contain_text("7 left at")


def test_a_gap_links_to_its_node_and_can_be_played(studio):
    document = loans()
    decide = document["nodes"]["decide"]
    del decide["default_next"]
    decide["next_nodes"][1]["condition"] = compare("slots.income", "less_than", 3499)
    workspace = studio(document)
    workspace.show("Problems")
    problem = workspace.tab.get_by_role("group", name="Error")
    expect(problem).to_contain_text("3,499")
    expect(workspace.node("Decide")).to_have_class(re.compile("error"))
    problem.get_by_role("button", name="Decide").click()
    expect(workspace.panel).to_contain_text("3,499")
    press(problem, "Play it")
    expect(workspace.log).to_contain_text("Waiting at Decide")
    expect(workspace.tab.get_by_role("definition").first).to_have_text("3499")


def test_a_problem_that_stops_the_chat_leads_to_its_field(studio):
    document = loans()
    document["nodes"]["decide"]["next_nodes"][1]["target"] = "gone"
    workspace = studio(document)
    workspace.show("Test chat")
    press(workspace.log, "Decide › Rule 2")
    expect(control(workspace.rule(2), "Then go to")).to_be_focused()
    fill(workspace.rule(2), {"Then go to": "Refused"})
    workspace.save()
    expect(workspace.log).to_contain_text("Hello.")


def test_generated_tests_are_read_as_a_table_and_kept(studio):
    workspace = studio(loans() | {"tests": [approval()]})
    workspace.show("Tests")
    press(workspace.tab, "Generate tests")
    rows = workspace.dialog.get_by_role("row")
    expect(rows.filter(has_text="3,500").first).to_contain_text("Approved")
    expect(rows.filter(has_text="3,499").first).to_contain_text("Refused")
    count = workspace.dialog.get_by_role("checkbox").count()
    workspace.dialog.get_by_role("checkbox").last.uncheck()
    press(workspace.dialog, "Keep the ticked tests")
    expect(workspace.tab).to_contain_text(f"{count} of {count} tests pass")


def test_enter_in_the_middle_of_a_hangul_syllable_sends_it_whole_and_once(studio):
    workspace = studio(loans())
    workspace.show("Test chat")
    expect(workspace.log).to_contain_text("Hello.")
    box = workspace.tab.get_by_placeholder("Type a message")
    box.fill("삼")
    keyboard = workspace.page.context.new_cdp_session(workspace.page)
    keyboard.send("Input.imeSetComposition", {"text": "천", "selectionStart": 1, "selectionEnd": 1})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    keyboard.send("Input.insertText", {"text": "천"})
    workspace.page.keyboard.press("Enter")  # macOS repeats the key once the syllable is done
    expect(workspace.log.get_by_text("Waiting at Ask")).to_have_count(2)
    expect(workspace.log.locator("[data-from=user]")).to_have_text(["You: 삼천"])
    expect(box).to_have_value("")


def test_a_chat_goes_on_after_its_slots_and_choices_are_renamed(studio):
    document = loans()
    document["nodes"]["ask"]["collect_slots"] = ["plan", "sure", "income"]
    document["slots"]["sure"] = {"label": "Sure", "value_type": "yes_no"}
    workspace = studio(document)
    workspace.show("Test chat")
    press(workspace.log, "Basic")
    expect(workspace.tab.get_by_role("definition")).to_have_text(["Basic"])
    for slot, fields in {"Plan": {"Choice 1": "Starter"}, "Sure": {}}.items():
        workspace.node("Ask").click()
        workspace.panel.get_by_title("Open this slot").filter(has_text=slot).click()
        expect(workspace.panel.get_by_role("heading", level=2)).to_have_text(slot)
        press(workspace.panel, "More settings")
        fill(workspace.panel, {"Name in files and the API": f"new_{slot}"} | fields)
    press(workspace.log, "Yes")  # saves the second rename, after the button was drawn
    workspace.say("3600")
    expect(workspace.log).to_contain_text("Yes to 3600.")
    expect(workspace.tab.get_by_role("definition")).to_have_text(["Starter", "Yes", "3600"])


def test_a_double_click_is_one_press(studio):
    workspace = studio(loans())
    workspace.show("Test chat")
    workspace.say("3600")
    workspace.tab.get_by_role("button", name="Save as test").dblclick()
    expect(workspace.page.get_by_text("Saved as the test")).to_be_visible()
    press(workspace.tab, "Save as test")
    workspace.open("Refused")
    workspace.panel.get_by_role("button", name="Duplicate").dblclick()
    expect(workspace.node("Refused (copy)")).to_be_visible()
    fill(workspace.panel, {"Message": "Saved after both."})
    workspace.save()
    assert (len(workspace.export()["tests"]), len(workspace.export()["nodes"])) == (1, 5)


def test_a_stuck_conversation_is_not_kept_as_a_test(studio):
    document = loans()
    del document["nodes"]["decide"]["default_next"]
    workspace = studio(document)
    workspace.show("Test chat")
    workspace.say("10")
    press(workspace.log, "Basic")
    press(workspace.tab, "Save as test")
    expect(workspace.page.get_by_text("Add a rule or a default first.")).to_be_visible()
    workspace.show("Tests")
    press(workspace.tab, "Generate tests")
    expect(
        workspace.dialog.get_by_role("row").filter(has_text="Stuck at Decide").get_by_role("checkbox")
    ).not_to_be_checked()
    press(workspace.dialog, "Keep the ticked tests")
    expect(workspace.tab).to_contain_text("tests pass")
    assert {test["steps"][-1]["expect"]["status"] for test in workspace.export()["tests"]} == {"completed"}


@pytest.mark.parametrize("locale", ["en", "ko"])
@pytest.mark.parametrize("document", [loans(), {"scenarios": []}], ids=["scenario", "assistant"])
def test_a_phone_shows_the_title_and_the_publish_button(studio, document, locale):
    page = studio(document, locale=locale).page
    page.set_viewport_size({"width": 390, "height": 800})
    title = page.get_by_role("heading", level=1)
    for each in (title, page.locator("#toolbar .sc-primary"), page.get_by_role("tab").last):
        expect(each).to_be_in_viewport(ratio=1)
    assert title.evaluate("title => title.scrollWidth <= title.clientWidth")
