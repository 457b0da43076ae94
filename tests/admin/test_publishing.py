import json
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db.models import ProtectedError

from scenarios_app.catalogs import load_revision
from scenarios_app.drafts import StaleDraft, create_draft, load_draft, save_draft
from scenarios_app.examples import publish_examples
from scenarios_app.imports import import_document
from scenarios_app.models import ApiKey, Endpoint, Revision, Scenario, find_by_slug
from scenarios_app.publish import publish, read_revision
from scenarist.dialog.format.files import from_json, to_json, write_document
from scenarist.dialog.format.problems import RefusedDocument
from tests.admin.documents import edited, helper, loans

pytestmark = pytest.mark.django_db


def with_action(action):
    return edited(loans(), lambda data: data["nodes"]["basic"].update(actions=[action]))


def command(*arguments):
    printed = StringIO()
    call_command(*map(str, arguments), stdout=printed)
    return printed.getvalue()


def test_a_revision_is_live_at_once_and_says_who_and_why(published, member):
    save_draft(published, loans(4000), 1, None)
    assert published.has_unpublished_changes
    revision = publish(published, 2, member("Publisher"), "Raised").revision
    assert (revision.number, revision.published_by, revision.note) == (2, "publisher", "Raised")
    assert load_revision(Scenario.objects.get(slug="loans").live_revision_id).compiled.scenario == loans(4000)
    assert read_revision(published.revisions.get(number=1).document) == loans()
    assert not published.has_unpublished_changes


def test_only_the_version_that_was_reviewed_is_published(published):
    save_draft(Scenario.objects.get(), loans(4000), 1, None)
    with pytest.raises(StaleDraft):
        publish(published, 1, None)
    assert Revision.objects.count() == 1


@pytest.mark.parametrize(
    ("document", "code"),
    [
        (loans(entry_node="nowhere"), "unknown_node"),
        (loans(5000), "test_failed"),
        (with_action({"type": "call", "scenario": "unpublished"}), "unknown_scenario"),
        (helper("unpublished"), "unknown_scenario"),
    ],
)
def test_errors_block_publishing_but_not_saving(document, code):
    create_draft(loans(slug="unpublished"), None)
    row = create_draft(document, None).row
    with pytest.raises(RefusedDocument) as refused:
        publish(row, 1, None)
    assert code in [problem.code for problem in refused.value.problems]
    assert not Revision.objects.exists()


def test_an_unregistered_endpoint_is_only_a_warning():
    row = create_draft(with_action({"type": "webhook", "endpoint": "crm"}), None).row
    assert [(each.code, each.path) for each in publish(row, 1, None).warnings] == [
        ("unregistered_endpoint", ("nodes", "basic", "actions", 0, "endpoint"))
    ]
    Endpoint.objects.create(name="crm", url="http://127.0.0.1/", sealed_secret=b"")
    assert publish(row, 1, None).warnings == []


@pytest.mark.parametrize(
    ("stored_at", "context", "warned"),
    [
        (["confirm"], {}, True),
        (["start"], {}, False),
        (["start", "confirm"], {}, False),
        (["confirm"], {"fee": 1}, False),
    ],
)
def test_a_message_that_shows_a_value_before_it_is_stored_gets_a_warning(stored_at, context, warned):
    nodes = {
        "start": {"default_next": "confirm"},
        "confirm": {"message": "It costs {{ context.fee }}.", "collect_slots": ["note"], "terminal": True},
    }
    for name in stored_at:
        nodes[name]["actions"] = [{"type": "set", "field": "context.fee", "value": 5}]
    document = {"slug": "fee", "entry_node": "start", "slots": {"note": {}}, "nodes": nodes, "context": context}
    warnings = publish(create_draft(from_json(document), None).row, 1, None).warnings
    assert ("shown_too_early" in [each.code for each in warnings]) == warned


def test_a_check_is_not_reused_once_a_called_scenario_is_published():
    row = create_draft(helper("loans"), None).row
    with pytest.raises(RefusedDocument, match="“loans” is not published"):
        publish(row, 1, None)
    import_document(loans(), None, publish=True)
    assert publish(row, 1, None).revision.number == 1


def test_a_revision_that_would_leave_a_live_caller_stuck_is_refused():
    def with_one_node(slug, action, **node):
        nodes = {"a": {"actions": [action]} | node, "end": {"terminal": True}}
        return from_json({"slug": slug, "entry_node": "a", "nodes": nodes})

    def checking(verdict):
        return with_one_node("확인", {"type": "set", "field": "context.verdict", "value": verdict}, default_next="end")

    rule = {"condition": {"field": "context.verdict", "operator": "in", "value": ["pass", "fail"]}, "target": "end"}
    middle = with_one_node("middle", {"type": "call", "scenario": "확인"}, default_next="end")
    top = with_one_node("top", {"type": "call", "scenario": "middle"}, next_nodes=[rule])
    for document in (checking("pass"), middle, top, checking("fail")):
        import_document(document, None, publish=True)
    with pytest.raises(RefusedDocument) as refused:
        import_document(checking("maybe"), None, publish=True)
    assert [problem.code for problem in refused.value.problems] == ["breaks_caller"]


def test_a_revision_cannot_be_changed_or_deleted(published):
    for attempt in (published.live_revision.save, published.live_revision.delete, published.delete):
        with pytest.raises((TypeError, ProtectedError)):
            attempt()


def test_an_import_that_cannot_be_published_changes_nothing(published):
    with pytest.raises(RefusedDocument):
        import_document(loans(5000), None, publish=True)
    assert load_draft(Scenario.objects.get())[1:] == (loans(), 1)


def test_the_examples_are_published_once_and_replace_nothing():
    create_draft(loans(slug="card_issuance"), None)
    assert set(publish_examples()) == {path.stem for path in settings.EXAMPLES.glob("*.json")} - {"card_issuance"}
    assert publish_examples() == []
    assert load_draft(find_by_slug("card_issuance")).document.name == "Loans"


def test_commands_import_and_export_the_same_bytes(card, tmp_path):
    file = tmp_path / "card.json"
    file.write_text(write_document(card).replace("\n", "\r\n"), encoding="utf-16")
    assert command("import_scenario", file, "--publish") == "card_issuance: published as revision 1\n"
    assert command("export_scenario", "card_issuance") == write_document(card)
    assert command("export_scenario", "card_issuance", "--live") == write_document(card)


def test_a_broken_file_gets_each_path_and_changes_nothing(tmp_path, capsys):
    file = tmp_path / "broken.json"
    file.write_text(json.dumps(to_json(loans(entry_node="nowhere", timezone="Mars"))))
    with pytest.raises(CommandError) as refused:
        command("import_scenario", file)
    assert refused.value.returncode == 1
    assert {"$.entry_node:", "$.timezone:"} <= set(capsys.readouterr().err.split())
    assert not Scenario.objects.exists()
    assert command("import_scenario", file, "--allow-errors") == "loans: imported as a draft\n"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["export_scenario", "nothing"], 1), (["import_scenario", "no/such.json"], 1), (["create_api_key", " "], 2)],
)
def test_a_mistake_gets_a_sentence_and_its_exit_status(arguments, status):
    with pytest.raises(CommandError) as refused:
        command(*arguments)
    assert refused.value.returncode == status


def test_a_key_is_printed_alone_and_stored_hashed():
    [secret] = command("create_api_key", "ci", "--can-author").splitlines()
    assert ApiKey.objects.get(digest=ApiKey.digest_of(secret)).can_author
    assert secret not in str(ApiKey.objects.values().get())
