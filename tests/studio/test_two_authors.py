"""Two authors in two browsers, who began from the same draft."""

import pytest
from playwright.sync_api import expect

from tests.studio.documents import compare, loans
from tests.studio.workspace import fill, press

NAME = "Name in files and the API"


@pytest.fixture
def authors(studio):
    def open_both(document, my_part, their_part=None):
        mine = studio(document)
        theirs = studio(again=mine, role="Author")
        mine.open(my_part)
        theirs.open(their_part or my_part)
        return mine, theirs

    return open_both


def save_second(workspace, conflict=None):
    """Returns the saved draft."""
    theirs = workspace.export()
    press(workspace.panel, "Save")
    expect(workspace.dialog).to_contain_text("saved first")
    warnings = workspace.dialog.get_by_role("alert").all_inner_texts()
    assert [conflict in each for each in warnings] == ([True] if conflict else [])
    assert workspace.export() == theirs
    press(workspace.dialog, "Save mine too")
    expect(workspace.saved).to_be_visible()
    return workspace.export()


def rename(workspace, name):
    press(workspace.panel, "More settings")
    fill(workspace.panel, {NAME: name})


@pytest.mark.parametrize(
    ("my_choice", "their_choice", "conflict", "saved"),
    [
        ("Approved", "Refused", "Refused → Approved", {"default_next": "yes"}),
        ("Finish the conversation", "Refused", "Ends the conversation: No → Yes", {"terminal": True}),
        ("Approved", "Finish the conversation", "Ends the conversation: Yes → No", {"default_next": "yes"}),
    ],
)
def test_two_choices_of_what_happens_next_conflict(authors, my_choice, their_choice, conflict, saved):
    mine, theirs = authors(loans(), "Ask")
    fill(mine.panel, {"What happens next": my_choice})
    fill(theirs.panel, {"What happens next": their_choice})
    theirs.save()
    node = save_second(mine, conflict)["nodes"]["ask"]
    assert {key: node[key] for key in node.keys() & {"default_next", "terminal"}} == saved


def test_different_thresholds_in_one_nodes_rules_are_all_kept(authors):
    def rules(least, most, small):
        between = {"all": [compare("slots.income", "at_least", least), compare("slots.income", "at_most", most)]}
        below = compare("slots.income", "less_than", small)
        return [{"condition": between, "target": "yes"}, {"condition": below, "target": "yes"}]

    document = loans()
    document["nodes"]["decide"]["next_nodes"] = rules(3500, 9000, 100)
    mine, theirs = authors(document, "Decide")
    mine.unfold(mine.rule(1)).get_by_role("textbox", name="Value").first.fill("4000")
    fill(mine.unfold(mine.rule(2)), {"Value": "200"})
    fill(theirs.unfold(theirs.rule(1)), {"Value": "8000"})
    theirs.save()
    assert save_second(mine)["nodes"]["decide"]["next_nodes"] == rules(4000, 8000, 200)


def test_each_authors_slot_is_added_to_one_node(authors):
    document = loans()
    document["slots"] |= {"town": {"label": "Town"}, "job": {"label": "Job"}}
    mine, theirs = authors(document, "Ask")
    fill(mine.panel, {"Add a slot…": "Town"})
    fill(theirs.panel, {"Add a slot…": "Job"})
    theirs.save()
    assert save_second(mine)["nodes"]["ask"]["collect_slots"] == ["income", "plan", "job", "town"]


@pytest.mark.parametrize("renames_first", [True, False])
def test_a_node_is_renamed_while_the_other_edits_it(authors, renames_first):
    editing, renaming = authors(loans(), "Refused")
    fill(editing.panel, {"Message": "Sorry."})
    fill(renaming.panel, {"Label": "Declined"})
    rename(renaming, "never")
    first, second = (renaming, editing) if renames_first else (editing, renaming)
    first.save()
    nodes = save_second(second)["nodes"]
    assert list(nodes) == ["ask", "decide", "yes", "never"]
    assert nodes["never"] == {"label": "Declined", "message": "Sorry.", "terminal": True}
    expect(second.panel.get_by_role("heading", level=2)).to_have_text("Declined")


@pytest.mark.parametrize("renames_first", [True, False])
def test_a_slot_is_renamed_while_the_other_puts_it_in_a_message(authors, renames_first):
    editing, renaming = authors(loans(), "Approved", "Income")
    press(editing.panel, "Insert a value")
    editing.pick("Income")
    rename(renaming, "pay")
    first, second = (renaming, editing) if renames_first else (editing, renaming)
    first.save()
    saved = save_second(second)
    assert list(saved["slots"]) == ["pay", "plan"]
    assert saved["nodes"]["yes"]["message"] == "Yes to {{ slots.pay }}.{{ labels.pay }}"


def test_a_node_that_the_other_deleted_comes_back_only_if_asked(authors):
    document = loans()
    document["nodes"]["spare"] = {"label": "Spare", "terminal": True}
    mine, theirs = authors(document, "Spare")
    fill(mine.panel, {"Message": "Sorry."})
    press(theirs.panel, "Delete")
    theirs.complete({}, "Delete")
    saved = save_second(mine, "Node “Spare” (added)")
    assert saved["nodes"]["spare"] == {"label": "Spare", "message": "Sorry.", "terminal": True}
