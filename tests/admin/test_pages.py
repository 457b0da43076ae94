"""What the pages do with unusual requests. test_browser.py has the usual ones."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from scenarios_app.drafts import create_draft, load_draft, save_draft
from scenarios_app.imports import import_document
from scenarios_app.models import Assistant, Node, Revision, Scenario
from scenarist.dialog.format.files import write_document
from scenarist.dialog.format.problems import Problem
from tests.admin.documents import helper, loans


@pytest.fixture
def publisher(client, member):
    client.force_login(member("Publisher"))
    return client


def upload(client, address, document):
    return client.post(address, {"file": SimpleUploadedFile("a.json", write_document(document).encode())})


def confirm(client, address, preview, version):
    return client.post(address, {"document": preview.context["packed"], "filename": "a.json", "version": version})


def test_only_what_was_never_published_can_be_deleted(publisher, published):
    unpublished = create_draft(loans(slug="unpublished"), None).row
    assert publisher.post(unpublished.page("delete"), {"version": 0}).status_code == 409
    for row in (published, unpublished):
        publisher.post(row.page("delete"), {"version": 1})
    assert list(Scenario.objects.all()) == [published]
    assert Node.objects.count() == 3


def test_a_second_click_on_publish_makes_no_second_revision(publisher):
    row = create_draft(loans(), None).row
    assert [publisher.post(row.page("publish"), {"version": 1}).status_code for _ in range(2)] == [302, 302]
    assert Revision.objects.count() == 1


def test_nor_does_a_click_that_comes_while_the_first_is_being_checked(publisher, monkeypatch):
    row = create_draft(loans(), None).row

    def review_slowly(*arguments):
        monkeypatch.undo()
        publisher.post(row.page("publish"), {"version": 1})
        return []

    monkeypatch.setattr("scenarios_app.publish.review", review_slowly)
    assert publisher.post(row.page("publish"), {"version": 1}).status_code == 302
    assert Revision.objects.count() == 1


def test_the_gate_holds_when_the_disabled_button_is_passed_by(publisher):
    row = create_draft(loans(5000), None).row
    assert "Nothing was published" in publisher.post(row.page("publish"), {"version": 1}).text
    assert not Revision.objects.exists()


def test_what_could_not_be_proven_is_not_called_free_of_errors(publisher, monkeypatch):
    undecided = Problem("undecided", "There are too many paths.", severity="warning")
    monkeypatch.setattr("scenarios_app.views.publish.review", lambda document: [undecided])
    shown = publisher.get(create_draft(loans(), None).row.page("publish")).text
    assert "not everything could be proven" in shown
    assert "the test passes" not in shown


def test_a_problem_links_to_its_field(publisher):
    row = create_draft(loans(entry_node="nowhere"), None).row
    assert f'href="{row.page("change")}#at=%5B%22entry_node%22%5D"' in publisher.get(row.page("publish")).text


def test_a_file_of_another_slug_replaces_the_draft_whose_page_it_came_from(publisher, published):
    preview = upload(publisher, published.page("import"), loans(1, slug="other"))
    assert "This file is of “other”" in preview.text
    confirm(publisher, published.page("import"), preview, 1)
    assert load_draft(Scenario.objects.get()).document == loans(1)


def test_an_import_never_replaces_a_draft_that_its_preview_did_not_show(publisher):
    address = reverse("admin:scenarios_app_scenario_upload")
    preview = upload(publisher, address, loans(1))
    import_document(loans(2), None)
    refused = confirm(publisher, address, preview, 0)
    assert refused.status_code == 409
    assert load_draft(Scenario.objects.get()).document == loans(2)
    assert confirm(publisher, address, refused, 1).status_code == 302


def test_an_import_stays_with_its_draft_when_that_is_renamed(publisher):
    row = create_draft(loans(), None).row
    preview = upload(publisher, row.page("import"), loans(1))
    save_draft(row, loans(slug="renamed"), 1, None)
    assert confirm(publisher, row.page("import"), preview, 1).status_code == 409
    confirm(publisher, row.page("import"), preview, 2)
    assert load_draft(Scenario.objects.get()).document == loans(1, slug="renamed")


def test_an_assistant_cannot_replace_a_scenario(publisher, published):
    assert "cannot replace each other" in upload(publisher, published.page("import"), helper("loans")).text
    assert not Assistant.objects.exists()


def test_retention_is_set_and_cleared_without_touching_the_draft(publisher, published):
    steps = [("30", "", None), ("30", "30", 30), ("0", "0", 30), ("3", "30", 30), ("60", "", 60), ("", "", None)]
    for typed, confirmed, stored in steps:  # only a shorter period needs confirming
        publisher.post(published.page("retention"), {"days": typed, "confirmed_days": confirmed})
        assert Scenario.objects.values_list("retention_days", "draft_version").get() == (stored, 1)


def test_a_long_history_comes_in_pages(publisher, published):
    for version in range(1, 32):
        save_draft(published, loans(version), version, None)
    shown = publisher.get(published.page("history", saves=2)).text
    assert re.findall(r'"\?saves=(\d)#saves">(\w+)', shown) == [("1", "Newer"), ("3", "Older")]


@pytest.mark.parametrize("reference", ["r9", "v9", "r" + "9" * 30, "x", "r\x00"])
def test_a_revision_that_is_not_there_is_a_404(publisher, published, reference):
    assert publisher.get(published.page("compare", to=reference)).status_code == 404


def test_a_page_leaves_no_language_behind_for_the_api(publisher):
    assert "시나리오" in publisher.get(reverse("admin:index"), headers={"Accept-Language": "ko-KR"}).text
    assert create_draft(loans(), None).row.saved_drafts.get().get_cause_display() == "Created"
