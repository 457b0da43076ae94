"""What the workspace's requests allow and refuse."""

import json
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission, User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.studio import ladder
from logs_app.models import Log
from scenarios_app import studio
from scenarios_app.drafts import create_draft, load_draft
from scenarios_app.imports import import_document
from scenarios_app.studio.edits import EDITS
from scenarios_app.studio.questions import QUESTIONS
from scenarist.dialog.format.files import from_json, to_json
from tests.studio.documents import approval, loans

pytestmark = pytest.mark.django_db


class Visitor:
    def __init__(self, role="Author", document=None, **options):
        self.row = create_draft(from_json(document or loans() | {"tests": [approval()]}), None).row
        self.client = Client(**options)
        if role:
            user = User.objects.create_user(self.row.slug, is_staff=True)
            user.groups.add(Group.objects.get(name=role))
            self.client.force_login(user)

    def get(self, name):
        return self.client.get(reverse(f"studio:{name}", args=[self.row.pk]))

    def post(self, kind, request, /, **fields):
        self.row.refresh_from_db()
        data = {key: value if isinstance(value, str) else json.dumps(value) for key, value in fields.items()}
        address = reverse(f"studio:{kind}", args=[self.row.pk, request])
        return self.client.post(address, {"version": self.row.draft_version} | data)

    @property
    def document(self):
        self.row.refresh_from_db()
        return to_json(load_draft(self.row).document)


@pytest.mark.parametrize(
    ("role", "reading", "writing"), [(None, 302, 302), ("Operator", 403, 403), ("Auditor", 200, 403)]
)
def test_every_request_checks_the_role(role, reading, writing):
    visitor = Visitor(role)
    before = visitor.document
    fields = {
        "base": 1,
        "section": "nodes",
        "name": "no",
        "source": "no",
        "target": "ask",
        "text": "a",
        "test": approval(),
    }
    assert {visitor.get(name).status_code for name in ("workspace", "svg")} == {reading}
    assert {visitor.post("ask", name, **fields).status_code for name in QUESTIONS} == {reading}
    assert {visitor.post("edit", name, **fields).status_code for name in (*EDITS, "undo", "redo")} == {writing}
    assert visitor.document == before


def test_someone_who_may_only_approve_is_offered_publishing():
    visitor = Visitor("Auditor")
    assert "Review and publish" not in visitor.get("workspace").text
    User.objects.get(username=visitor.row.slug).user_permissions.add(
        Permission.objects.get(codename="publish_scenario")
    )
    assert "Review and publish" in visitor.get("workspace").text


def test_an_edit_needs_the_csrf_token():
    assert Visitor(enforce_csrf_checks=True).post("edit", "delete-test", test=approval()).status_code == 403


@pytest.mark.parametrize(
    ("kind", "name", "fields"),
    [
        ("edit", "change", {"values": "{"}),
        ("edit", "change", {"values": "[" * 100_000}),
        ("edit", "change", {"values": '{"name": NaN}'}),
        ("edit", "change", {"values": {"name": "\0"}}),
        ("edit", "change", {"values": {"scenarios": []}, "removed": ["nodes", "entry_node", "slots", "tests"]}),
        ("edit", "change", {"removed": [[]]}),
        ("edit", "change", {"version": "soon"}),
        ("edit", "change", {"section": "nodes", "name": "no", "new_name": "yes"}),
        ("edit", "change", {"section": "nodes", "name": "1st"}),
        ("edit", "change", {"section": "slots", "name": "plan", "choices": {"gold": "", "Basic": ""}}),
        ("edit", "add", {"section": "nodes", "after": "gone"}),
        ("edit", "add", {"section": "tests"}),
        ("edit", "delete", {"section": "nodes", "name": "no", "successor": "no"}),
        ("edit", "duplicate", {"section": "slots", "name": "gone"}),
        ("edit", "accept-test", {"test": approval() | {"name": "gone"}}),
        ("edit", "delete-test", {}),
        ("edit", "change-test", {"test": approval(), "changed": {"steps": 3}}),
        ("ask", "test", {"test": {"name": "", "steps": [{"text": "a"}] * 201}}),
        ("edit", "keep-chat", {"test": {"name": "", "steps": []}}),
        ("ask", "chat", {"test": {"name": "", "now": "soon", "steps": []}}),
        ("ask", "chat", {"test": {"name": "", "start": {"node": "ask", "slots": {"income": -1}}, "steps": []}}),
        ("ask", "chat", {"test": {"name": "", "steps": [{"text": "a"}] * 201}}),
        ("ask", "chat", {"test": {"name": "", "steps": [{"text": "a" * 4001}]}}),
        ("ask", "phrase", {"slot": {"pattern": "("}, "text": "a"}),
        ("ask", "returning", {"source": "gone", "target": "ask"}),
    ],
)
def test_bad_input_gets_a_reason_and_changes_nothing(kind, name, fields):
    visitor = Visitor()
    before = visitor.document
    response = visitor.post(kind, name, **fields)
    assert response.status_code == 422
    assert response.json()["problems"][0]["message"]
    assert visitor.document == before


def test_a_save_keeps_other_keys_and_enters_the_history():
    visitor = Visitor()
    before = visitor.document["nodes"]["ask"]
    visitor.post("edit", "change", section="nodes", name="ask", values={"label": "Begin"}, removed=["message"])
    del before["message"]
    assert visitor.document["nodes"]["ask"] == before | {"label": "Begin"}
    assert LogEntry.objects.get().change_message == "Changed “Begin”"


def test_two_choices_can_swap_values():
    visitor = Visitor()
    values = ["gold", {"value": "Basic", "label": "Gold"}]
    swap = {"Basic": "gold", "gold": "Basic"}
    visitor.post("edit", "change", section="slots", name="plan", values={"values": values}, choices=swap)
    assert visitor.document["slots"]["plan"]["values"] == values
    assert visitor.document["nodes"]["decide"]["next_nodes"][1]["condition"]["value"] == "Basic"


def test_a_test_chat_leaves_no_session_and_keeps_no_card_number():
    visitor = Visitor()
    test = {"name": "card", "steps": [{"text": "4111 1111 1111 1111"}]}
    assert "4111" not in visitor.post("ask", "chat", test=test).text
    assert visitor.post("edit", "keep-chat", test=test).status_code == 200
    assert "4111" not in json.dumps(visitor.document)
    assert not Log.objects.exists()


def test_a_kept_chat_fails_when_a_formula_changes():
    def fee(rate):
        return [{"type": "set", "field": "context.fee", "expression": f"slots.income * {rate}"}]

    document = loans() | {"context": {"branch": "north"}}
    document["nodes"]["decide"]["actions"] = fee(2)
    visitor = Visitor(document=document)
    visitor.post("edit", "keep-chat", test=approval() | {"name": "3500 → Approved"})
    [kept] = visitor.document["tests"]
    assert (kept["name"], kept["steps"][0]["expect"]["context"]) == ("3500 → Approved", {"fee": 7000})
    visitor.post("edit", "change", section="nodes", name="decide", values={"actions": fee(3)})
    assert visitor.post("ask", "tests").json()["results"][0]["canAccept"]


def test_a_test_that_names_a_deleted_node_stops_no_chat_and_can_be_accepted():
    visitor = Visitor()
    visitor.post("edit", "delete", section="nodes", name="yes", successor="no")
    assert visitor.post("ask", "chat", test=approval()).json()["marks"]["current"] == "no"
    assert visitor.post("ask", "tests").json()["results"][0]["canAccept"]
    assert visitor.post("edit", "accept-test", test=approval()).json()["draft"]["problems"] == []


def test_a_test_that_someone_else_changed_is_not_replaced():
    visitor = Visitor()

    def rename(name, **versions):
        return visitor.post("edit", "change-test", test=approval(), changed=approval() | {"name": name}, **versions)

    rename("theirs")
    conflicts = rename("mine", base=1).json()["stale"]["conflicts"]["changes"]
    assert conflicts == ["Tests › mine › Name: theirs → mine"]
    assert [test["name"] for test in visitor.document["tests"]] == ["theirs"]


def test_choosing_to_overwrite_does_not_cover_a_conflict_that_came_later():
    visitor = Visitor()

    def say(message, **versions):
        return visitor.post("edit", "change", section="nodes", name="no", values={"message": message}, **versions)

    say("First.")
    say("Second.")
    assert [say("Mine.", base=1, overwrites=shown).status_code for shown in (2, 3)] == [409, 200]


def test_a_form_older_than_every_kept_draft_is_still_merged(monkeypatch):
    monkeypatch.setattr("scenarios_app.drafts.KEPT_SAVES", 1)
    visitor, node = Visitor(), {"section": "nodes", "name": "ask"}
    visitor.post("edit", "change", **node, values={"collect_slots": ["income"]})
    before, values = ({"collect_slots": ["income", "plan", *more]} for more in ([], ["town"]))
    visitor.post("edit", "change", **node, base=1, before=before, values=values)
    assert visitor.document["nodes"]["ask"]["collect_slots"] == ["income", "town"]


def test_only_the_same_edit_by_the_same_author_counts_as_a_repeat():
    visitor = Visitor()

    def add(label):
        return visitor.post("edit", "add", version=1, section="nodes", values={"label": label}).status_code

    assert [add("One"), add("One"), add("Two")] == [200, 200, 409]
    visitor.client.force_login(User.objects.create_superuser("other"))
    assert add("One") == 409
    assert list(visitor.document["nodes"]) == [*loans()["nodes"], "one"]


def test_the_number_of_queries_does_not_grow_with_the_nodes():
    def queries(size):
        visitor = Visitor(document=ladder(size))
        with CaptureQueriesContext(connection) as captured:
            assert visitor.get("workspace").status_code == 200
            assert visitor.post("edit", "add", section="nodes", after="step_0").status_code == 200
        return len(captured)

    queries(4)  # fills Django's own caches
    assert queries(10) == queries(200)


def test_every_sentence_in_the_scripts_has_its_korean():
    folder = Path(studio.__file__).parent
    used = {text for path in folder.rglob("*.js") for text in re.findall(r'\bt\("([^"]+)"', path.read_text())}
    with (folder / "locale/ko/LC_MESSAGES/djangojs.po").open("rb") as file:
        korean = {each.id: each.string for each in read_po(file) if each.id and each.string}
    assert used == set(korean)
    blanks = re.compile(r"\{[a-zA-Z]+\}")
    assert [text for text in used if set(blanks.findall(text)) != set(blanks.findall(korean[text]))] == []


@pytest.mark.parametrize(
    ("request_name", "fields", "status"),
    [
        (
            "ask/chat",
            {"test": {"name": "", "steps": [{"text": "zzz"}, {"slots": {"a": 1}}, {"advance_seconds": 10**6}]}},
            200,
        ),
        ("ask/chat", {"test": {"name": "", "steps": [{"text": "a loan"}, {"text": "cancel"}, {"text": "bye"}]}}, 200),
        ("ask/chat", {"test": {"name": "", "now": "soon", "steps": []}}, 422),
        ("ask/chat", {"test": {"name": "", "start": {"node": "_"}, "steps": []}}, 422),
        ("edit/change", {"values": {"nodes": {}}, "removed": ["scenarios"]}, 422),
        ("edit/change", {"values": {"scenarios": [{}]}}, 422),
        ("edit/change", {"section": "nodes", "name": "a"}, 404),
        ("edit/add", {"section": "nodes"}, 404),
    ],
)
def test_an_assistant_answers_odd_requests_and_stays_as_it_is(request_name, fields, status):
    import_document(from_json(loans()), None, publish=True)
    visitor = Visitor(document={"slug": "desk", "scenarios": [{"scenario": "loans", "examples": ["a loan"]}]})
    before, data = (
        visitor.document,
        {key: value if isinstance(value, str) else json.dumps(value) for key, value in fields.items()},
    )
    address = reverse("studio:assistant", args=[visitor.row.pk])
    assert visitor.client.post(f"{address}{request_name}/", data | {"version": 1}).status_code == status
    assert visitor.document == before


def test_a_summary_has_words_for_an_if_and_for_a_called_scenario():
    create_draft(from_json(loans() | {"slug": "id_check", "name": "Identity check"}), None)
    message = "{% if slots.income > 5 -%}{{ slots.income * 2 }}{% else %}None{% endif %}"
    parts = [{"type": "say", "message": message}, {"type": "call", "scenario": "id_check"}]
    assert Visitor().post("ask", "summaries", parts=parts).json()["summaries"] == [
        "[if Income > 5][Income * 2][otherwise]None[end of if]",
        "Identity check",
    ]


def test_a_call_with_no_response_set_is_not_blamed_on_the_endpoint():
    nodes = {"ask": {"actions": [{"type": "webhook", "endpoint": "crm"}], "terminal": True}}
    played = Visitor(document=loans() | {"nodes": nodes}).post("ask", "chat", test={"name": "", "steps": []}).text
    assert ("no response is set" in played, "registered" in played) == (True, False)
