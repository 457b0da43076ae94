"""The side panel and the graph, in a real browser."""

import re
from functools import reduce

from playwright.sync_api import expect

from tests.studio.documents import approval, compare, loans
from tests.studio.workspace import control, fill, press


def test_any_condition_survives_an_edit_beside_it(studio):
    odd = [
        {"not": {"any": [{"not": {"not": compare("context.tier", "in", ["a", 2, True, 1.5])}}, {"all": []}]}},
        compare("slots.income", "at_least", "3500"),
        compare("context.rate", "equals", 1.0),
        compare("context.id", "equals", 2**53),
        compare("slots.plan", "in", ["gold", "gone"]),
        compare("slots.plan", "greater_than", 3),
        compare("slots.missing", "contains", False),
        compare("system.now", "less_than", "2030-01-01T09:00:00+09:00"),
        {"field": "slots.income", "operator": "is_empty", "value": 4},
        {"field": "slots.income", "operator": "at_most", "value": 4, "value_of": "context.limit"},
        {"any": []},
        reduce(lambda inner, _: {"any": [inner]}, range(18), compare("slots.income", "equals", 1)),
    ]
    document = loans()
    document["nodes"]["decide"]["next_nodes"][0]["condition"] = {"all": [*odd, compare("slots.income", "at_most", 9)]}
    workspace = studio(document)
    before = workspace.export()
    workspace.open("Decide")
    rule = workspace.unfold(workspace.rule(1))
    assert not re.search(
        r"slots\.|context\.|system\.|greater_than|at_least", "".join(rule.get_by_role("option").all_inner_texts())
    )
    fill(rule, {"Value": "10,000"})
    workspace.save()
    before["nodes"]["decide"]["next_nodes"][0]["condition"]["all"][-1]["value"] = 10_000
    assert repr(workspace.export()) == repr(before)  # repr, since 1.0 == 1 == True


def test_a_condition_is_built_from_groups_and_opposites(studio):
    workspace = studio(loans())
    workspace.open("Decide")
    rule = workspace.unfold(workspace.rule(1))
    press(rule, "And…")
    fill(rule, {"Field": "Plan"})
    assert "is at least" not in control(rule, "Comparison").last.inner_text()
    fill(rule, {"Comparison": "is one of", "Gold": True})
    rule.get_by_role("button", name="Options").last.click()
    workspace.pick("Turn into its opposite")
    press(rule, "Group")
    fill(rule, {"Field": "Today", "Comparison": "is before", "Value": "2030-01-31"})
    workspace.rule(2).get_by_role("button", name="Move up").click()
    workspace.save()
    first, second = workspace.export()["nodes"]["decide"]["next_nodes"]
    assert first["name"] == "gold"
    assert second["condition"]["all"] == [
        compare("slots.income", "at_least", 3500),
        {"not": compare("slots.plan", "in", ["gold"])},
        {"any": [compare("system.today", "less_than", "2030-01-31")]},
    ]


def test_every_action_and_a_timer_can_be_added(studio):
    workspace = studio(loans())
    workspace.open("Decide")
    panel = workspace.panel

    def add(kind, fields=None):
        press(panel, "Add action")
        workspace.pick(kind)
        action = panel.get_by_role("group", name=re.compile(r"^Action \d")).last
        fill(action, fields or {})
        return action

    add("Say", {"Message": "One moment."})
    stored = add("Store a value", {"Stores in": "New context value…"})
    workspace.complete({"Name": "half income"})
    fill(stored, {"What to store": "A formula", "Start with": "Income"})
    press(stored, "Then…")
    workspace.pick("divided by")
    fill(stored, {"Number": "2"})
    called = add("Call an endpoint", {"Endpoint": "studio_stock", "If it fails, go to": "Refused"})
    fill(called, {"Does this call change anything?": "No: it only looks something up"})
    press(called, "Type a path…")
    workspace.complete({"Where it is in the response": "a.b"})
    fill(called, {"Keep it in": "half income"})
    press(called, "Send a value")
    workspace.pick("Income")
    press(called, "Send a value")
    workspace.pick("Something else, or under another name…")
    workspace.complete({"Name": "branch"})
    fill(called, {"Start with": "Number", "Number": "7"})
    add("Run a scenario", {"Scenario": "Order status"})
    add("Hand to a person", {"Wait (seconds)": "60"})
    jump = add("Go to", {"Go to": "Ask", "Add a slot…": "Plan"})
    press(jump, "Only if…")
    fill(jump, {"Value": "0"})
    add("Wait for a reply")
    add("Stop the conversation")
    press(panel, "Add timer")
    fill(panel, {"Length of the silence": "30", "Timer message": "Still there?"})
    workspace.save()
    node = workspace.export()["nodes"]["decide"]
    assert node["timer"] == {"seconds": 30, "message": "Still there?"}
    assert node["actions"] == [
        {"type": "say", "message": "One moment."},
        {"type": "set", "field": "context.half_income", "expression": "slots.income / 2"},
        {
            "type": "webhook",
            "endpoint": "studio_stock",
            "send": {"income": "slots.income", "branch": "7"},
            "save": {"context.half_income": "a.b"},
            "on_error": "no",
            "read_only": True,
        },
        {"type": "call", "scenario": "order_status"},
        {"type": "handoff", "timeout_seconds": 60},
        {"type": "goto", "condition": compare("slots.income", "equals", 0), "target": "ask", "clear": ["plan"]},
        {"type": "stay"},
        {"type": "end"},
    ]


def test_a_slot_is_tried_before_saving_and_renamed_everywhere(studio):
    workspace = studio(loans() | {"tests": [approval()]})
    panel = workspace.panel
    workspace.open("Income")
    fill(panel, {"Try a phrase": "about twelve thousand"})
    expect(panel.get_by_text("Understood: 12,000")).to_be_visible()
    fill(panel, {"Largest": "9000"})
    expect(panel.get_by_text("Income must be at most 9000")).to_be_visible()
    press(panel, "More settings")
    fill(panel, {"Name in files and the API": "yearly pay"})
    workspace.open("Plan")
    fill(panel, {"Choice 1": "Plain", "Stored as": "golden"})
    workspace.save()
    saved = workspace.export()
    assert saved["slots"]["plan"]["values"] == ["Plain", {"value": "golden", "label": "Gold"}]
    assert saved["nodes"]["yes"]["message"] == "Yes to {{ slots.yearly_pay }}."
    assert saved["nodes"]["decide"]["next_nodes"][1]["condition"]["value"] == "golden"
    assert saved["tests"][0]["steps"][0]["slots"] == {"yearly_pay": 3500, "plan": "Plain"}


def test_a_message_shows_labels_and_keeps_its_template(studio):
    document = loans()
    document["nodes"]["yes"]["message"] = "{% if slots.income > 5 %}Yes{% endif %} to {{slots.income|number}}"
    workspace = studio(document)
    workspace.open("Approved")
    message, keyboard = control(workspace.panel, "Message"), workspace.page.keyboard
    assert "slots" not in message.inner_text()
    message.press("ControlOrMeta+End")
    keyboard.press("Enter")
    keyboard.type("Plan: .")
    keyboard.press("ArrowLeft")
    press(workspace.panel, "Insert a value")
    workspace.pick("Plan")
    keyboard.insert_text("카드")
    workspace.save()
    written = document["nodes"]["yes"]["message"] + "\nPlan: {{ labels.plan }}카드."
    assert workspace.export()["nodes"]["yes"]["message"] == written


def test_settings_intents_and_global_rules(studio):
    workspace = studio(loans() | {"context": {"rows": [{"a": 1}]}})
    panel = workspace.panel
    workspace.open("Scenario settings")
    press(panel, "Add a starting value")
    workspace.complete({"Name": "limit"})
    fill(panel, {"Kind of value": "Number"})
    panel.get_by_role("textbox", name="limit").fill("5")
    panel.get_by_role("checkbox", name="limit").check()
    press(panel, "The bot's own phrases")
    fill(panel, {"Choose a phrase to replace…": "Skip", "Instead of “Skip”": "Later"})
    press(workspace.tab, "Add intent")
    workspace.complete({"Name": "Wants help", "Examples": "help me\nI need help"})
    workspace.open("Global rules")
    press(panel, "Add rule")
    fill(workspace.rule(1), {"Field": "Intent", "Value": "wants help", "Then go to": "New node…"})
    workspace.complete({"Label": "Help desk", "The conversation ends here": True})
    workspace.save()
    saved = workspace.export()
    assert (saved["context"], saved["remember"]) == ({"rows": [{"a": 1}], "limit": 5}, ["limit"])
    assert saved["phrases"] == {"skip": "Later"}
    assert saved["intents"] == {"wants_help": {"examples": ["help me", "I need help"]}}
    assert saved["global_transitions"] == [
        {"condition": compare("nlu.intent", "equals", "wants_help"), "target": "help_desk"}
    ]


def test_a_rule_that_goes_back_offers_to_clear_slots(studio):
    workspace = studio(loans())
    workspace.drag("Decide", "Ask")
    expect(workspace.dialog).to_contain_text("goes back to “Ask”")
    workspace.complete({"Plan": False}, "Add rule")
    fill(workspace.rule(3), {"Value": "0"})
    workspace.save()
    rule = workspace.export()["nodes"]["decide"]["next_nodes"][2]
    assert rule == {"condition": compare("slots.income", "equals", 0), "target": "ask", "clear": ["income"]}


def test_search_delete_undo_and_duplicate_from_the_keyboard(studio):
    workspace = studio(loans())
    keyboard, original = workspace.page.keyboard, workspace.export()
    keyboard.press("/")
    keyboard.type("hello")
    keyboard.press("Enter")
    expect(workspace.panel.get_by_role("heading", name="Ask", exact=True)).to_be_focused()
    keyboard.press("Escape")
    expect(workspace.panel).to_be_hidden()
    workspace.node("Ask").focus()
    keyboard.press("ArrowDown")
    expect(workspace.node("Decide")).to_be_focused()
    keyboard.press("Delete")
    expect(workspace.dialog.get_by_role("listitem")).to_have_text(["Ask › What happens next"])
    keyboard.press("Tab")
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(workspace.node("Decide")).to_have_count(0)
    assert workspace.export()["nodes"]["ask"]["default_next"] == "no"
    keyboard.press("ControlOrMeta+z")
    expect(workspace.node("Decide")).to_be_visible()
    assert workspace.export() == original
    workspace.node("Refused").press("d")
    expect(workspace.node("Refused (copy)")).to_be_visible()


def test_a_refused_save_says_why_and_keeps_the_form(studio):
    workspace = studio(loans())
    workspace.open("Ask")
    press(workspace.panel, "More settings")
    fill(workspace.panel, {"Message": "Kept.", "Most failed replies": "many"})
    press(workspace.tab, "Decide")
    expect(workspace.page.get_by_text("Not saved.")).to_be_visible()
    expect(control(workspace.panel, "Most failed replies")).to_be_focused()
    fill(workspace.panel, {"Most failed replies": "3"})
    workspace.save()
    assert workspace.export()["nodes"]["ask"]["message"] == "Kept."


def test_a_new_slot_is_personal_and_a_new_yes_or_no_needs_a_rule_for_no(studio):
    workspace = studio(loans())
    workspace.open("Ask")
    press(workspace.panel, "New slot")
    workspace.complete({"Label": "Children", "Kind of value": "Whole number"})
    press(workspace.panel, "New slot")
    workspace.complete({"Label": "Agrees", "Kind of value": "Yes or no", "Personal": False})
    expect(control(workspace.rule(1), "Then go to")).to_be_focused()
    workspace.save()
    expect(workspace.node("Ask")).to_have_class(re.compile("error"))
    saved = workspace.export()
    assert saved["slots"]["children"] == {"label": "Children", "value_type": "integer", "sensitive": True, "min": 0}
    assert saved["slots"]["agrees"] == {"label": "Agrees", "value_type": "yes_no"}
    assert saved["nodes"]["ask"]["next_nodes"] == [{"condition": compare("slots.agrees", "equals", "no")}]


def test_deleting_an_ending_asks_where_its_routes_go(studio):
    workspace = studio(loans())
    workspace.node("Refused").press("Delete")
    press(workspace.dialog, "Delete")
    expect(workspace.dialog).to_contain_text("Choose where to send them.")
    workspace.complete({"Send them instead to": "Nowhere: remove those routes"}, "Delete")
    assert [rule["name"] for rule in workspace.export()["nodes"]["decide"]["next_nodes"]] == ["enough"]


def test_a_viewer_can_look_and_try_but_finds_nothing_to_change(studio):
    workspace = studio(loans(), role="Auditor")
    workspace.open("Decide")
    expect(control(workspace.unfold(workspace.rule(1)), "Value")).to_be_disabled()
    for name in ("Save", "Add node", "Add rule", "Delete", "Undo"):
        expect(workspace.page.get_by_role("button", name=name, exact=True)).to_have_count(0)
    workspace.show("Test chat")
    expect(workspace.log).to_contain_text("Hello.")


def test_markup_in_an_authors_text_stays_text(studio):
    markup = '</script></text><b id="bold">"&amp;'
    document = loans()
    document["nodes"]["ask"] |= {"label": markup, "message": markup}
    document["nodes"]["__proto__"] = {"label": "Odd name", "terminal": True}
    document["slots"]["income"]["label"] = document["nodes"]["decide"]["next_nodes"][0]["name"] = markup
    workspace = studio(document)
    workspace.open("Odd name")
    workspace.open("Decide")
    workspace.node(markup).click()
    workspace.show("Test chat")
    expect(workspace.log).to_contain_text(markup)
    expect(workspace.page.locator("#bold")).to_have_count(0)


def test_it_follows_a_korean_browser(studio):
    page = studio(loans(), locale="ko").page
    page.get_by_role("tabpanel").get_by_role("button", name="Decide").click()
    expect(page.get_by_role("group", name="규칙 1", exact=True)).to_contain_text("Income ≥ 3,500")
    expect(page.get_by_role("main").get_by_text("시작", exact=True)).to_be_visible()


def test_a_new_node_does_not_land_under_the_hint(studio):
    workspace = studio({"slug": "growing", "language": "en", "entry_node": "a", "nodes": {"a": {"message": "Hello"}}})
    workspace.page.emulate_media(reduced_motion="reduce")
    workspace.page.set_viewport_size({"width": 1280, "height": 720})
    adder = workspace.graph.get_by_role("button", name="Add a node after this one")
    for label in ("Second", "Third", "Fourth", "Fifth"):
        adder.click()
        workspace.complete({"Label": label, "Message": "A message that is long enough to take two lines."})
        expect(workspace.panel.get_by_role("heading", level=2)).to_have_text(label)
        button, hint = adder.bounding_box(), workspace.graph.get_by_text("Click a node to edit it").bounding_box()
        assert button["y"] + button["height"] <= hint["y"]


def test_a_rule_that_is_pointed_back_offers_to_ask_again(studio):
    workspace = studio(loans())
    workspace.open("Decide")
    fill(workspace.unfold(workspace.rule(1)), {"Then go to": "Ask"})
    workspace.complete({"Plan": False}, "Apply")
    workspace.save()
    rule = workspace.export()["nodes"]["decide"]["next_nodes"][0]
    assert (rule["target"], rule["clear"]) == ("ask", ["income"])
