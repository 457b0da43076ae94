"""From the lists of parts to the studio, in real Chromium."""

from playwright.sync_api import expect

from scenarios_app.drafts import create_draft
from tests.admin.documents import helper, loans
from tests.admin.test_browser import _orm_beside_playwright, click, visit  # noqa: F401


def test_an_author_finds_a_part_and_edits_it(visit):  # noqa: F811
    create_draft(loans(), None)
    create_draft(loans(slug="calls", name="Calls", slots={"reach": {"label": "Mobile", "value_type": "phone"}}), None)
    page = visit("Author")
    rows, editor = page.locator("#result_list tbody tr"), page.locator("#editor")
    page.locator("#nav-sidebar").get_by_role("link", name="Slots").click()
    expect(rows).to_have_count(2)
    page.get_by_text("filter_list").click()
    page.locator("select[name=value_type]").select_option("phone", force=True)
    page.get_by_role("button", name="Apply Filters").click()
    expect(rows).to_have_count(1)
    click(page, "Mobile", "link")
    editor.get_by_label("Label", exact=True).fill("Cell")
    click(editor, "Save")
    expect(editor.get_by_text("Saved", exact=True)).to_be_visible()
    page.go_back()
    page.reload()
    expect(rows).to_contain_text(["Cell"])

    page.locator("#nav-sidebar").get_by_role("link", name="Nodes").click()
    click(rows.filter(has_text="Loans").filter(has_text="Gold, with"), "1", "link")
    expect(page.get_by_text("The transitions that lead to “Gold” in “Loans”.")).to_be_visible()
    expect(rows).to_contain_text(["Annual income ≥ 3,500"])
    click(page, "Gold card", "link")
    expect(editor.get_by_role("heading", name="Screening")).to_be_visible()
    expect(editor.get_by_label("Rule name")).to_have_value("Gold card")


def test_an_assistants_problem_links_to_its_field(visit):  # noqa: F811
    row = create_draft(helper("unpublished"), None).row
    page = visit("Publisher", row.page("publish"), allowed_statuses=[422])  # its test chat cannot start
    page.locator("a[href*='#at=']").first.click()
    expect(page.locator("#editor :is(input, select, textarea):focus")).to_be_visible()
