import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings

from scenarios_app import drafts, models, restore
from scenarios_app.drafts import StaleDraft, create_draft, earlier_draft, load_draft, save_draft
from scenarios_app.imports import import_document
from scenarist.dialog.format.files import write_document
from scenarist.dialog.format.problems import RefusedDocument
from tests.admin.documents import chain, edited, helper, loans
from tests.strategies import scenarios

pytestmark = pytest.mark.django_db


def from_rows(row):
    drafts._documents.clear()
    return load_draft(type(row).objects.get(pk=row.pk)).document


@settings(max_examples=20)
@given(scenarios(careless=True), scenarios(careless=True))
def test_rows_give_back_the_same_bytes_whatever_they_held_before(first, second):
    with transaction.atomic():
        row = create_draft(first, None).row
        assert write_document(from_rows(row)) == write_document(first)
        save_draft(row, second, 1, None)
        assert write_document(from_rows(row)) == write_document(second)
        transaction.set_rollback(True)


def test_order_and_kinds_of_values_are_kept(card):
    row = create_draft(card, None).row
    for context in ({"zz": 1, "a": [1.0, True]}, {"a": [1, 1], "zz": True}):
        changed = card.model_copy(update={"context": context, "nodes": dict(reversed(from_rows(row).nodes.items()))})
        save_draft(row, changed, row.draft_version, None)
        assert write_document(from_rows(row)) == write_document(changed)


def test_an_assistant_has_a_draft_too():
    assistant = helper("b", "a", context={"z": 1, "a": None}, remember=["z"])
    assert write_document(from_rows(create_draft(assistant, None).row)) == write_document(assistant)


def insert_second(data):
    first, *rest = data["nodes"].items()
    data["nodes"] = dict([first, ("added", {"message": "New"}), *rest])


@pytest.mark.parametrize(
    "edit",
    [
        lambda data: data["nodes"]["n3"].update(message="Changed"),
        lambda data: data["nodes"]["n3"]["next_nodes"][0]["condition"].update(value=-1),
        lambda data: data["nodes"].pop("n1"),
        insert_second,
    ],
)
def test_a_save_costs_the_same_queries_at_any_size(edit):
    counts = []
    for length in (10, 400):
        document = chain(length).model_copy(update={"slug": f"chain{length}"})
        row = create_draft(document, None).row
        with CaptureQueriesContext(connection) as queries:
            save_draft(row, edited(document, edit), 1, None)
        counts.append(len(queries))
        assert not any("Step 7" in query["sql"] for query in queries if "saveddraft" not in query["sql"])
        assert write_document(from_rows(row)) == write_document(edited(document, edit))
    assert counts[0] == counts[1]


def test_a_stale_save_is_refused_with_what_changed_and_by_whom(member):
    mina, joon = member("Author", "mina"), member("Author", "joon")
    row = create_draft(loans(), mina).row
    save_draft(models.Scenario.objects.get(), loans(4000), 1, joon, "Raised it")
    with pytest.raises(StaleDraft) as refused:
        save_draft(row, loans(3000), 1, mina)
    assert refused.value.editors == ["joon"]
    assert [str(change) for change in refused.value.changes("en")] == ["Gold card rule: 3,500 → 4,000"]
    assert from_rows(row) == loans(4000)
    assert list(LogEntry.objects.order_by("pk").values_list("user__username", "change_message")) == [
        ("mina", "Created"),
        ("joon", "Raised it"),
    ]


def test_a_save_that_changes_nothing_keeps_the_version():
    row = create_draft(loans(), None).row
    assert save_draft(row, loans(), 1, None).version == 1


def test_what_no_file_could_hold_is_refused():
    row = create_draft(loans(), None).row
    for text in ("a\x00b", "x" * 5 * 2**20):
        with pytest.raises(RefusedDocument):
            save_draft(row, loans().model_copy(update={"description": text}), 1, None)
    assert from_rows(row) == loans()


def test_a_slug_is_unique_and_fixed_once_published(published):
    for attempt in (
        lambda: create_draft(helper("x", slug="loans"), None),
        lambda: import_document(helper("x", slug="loans"), None),
        lambda: save_draft(published, loans(slug="other"), 1, None),
    ):
        with pytest.raises(RefusedDocument) as refused:
            attempt()
        assert refused.value.problems[0].path == ("slug",)
    assert save_draft(create_draft(loans(slug="a"), None).row, loans(slug="b"), 1, None).row.slug == "b"


def test_undo_and_redo_walk_the_saves():
    row = create_draft(loans(1), None).row
    for threshold in (2, 3):
        save_draft(row, loans(threshold), row.draft_version, None)
    undo, redo = restore.undo, restore.redo
    seen = [step(row, row.draft_version, None).document for step in (undo, undo, undo, redo, redo, redo, undo)]
    assert seen == [loans(each) for each in (2, 1, 1, 2, 3, 3, 2)]
    save_draft(row, loans(9), row.draft_version, None)
    assert restore.steps(row).redo is None
    assert undo(row, row.draft_version, None).document == loans(2)


def test_earlier_drafts_are_bounded_but_one_that_an_import_replaced_stays(monkeypatch):
    monkeypatch.setattr(drafts, "KEPT_SAVES", 3)
    row = create_draft(loans(1), None).row
    row = import_document(loans(2), None).draft.row
    for threshold in range(3, 10):
        save_draft(row, loans(threshold), row.draft_version, None)
    assert sorted(row.saved_drafts.values_list("version", flat=True)) == [1, 7, 8, 9]
    assert earlier_draft(row, 1) == loans(1)
