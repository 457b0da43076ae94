"""The relations between a draft's rows, and the lists of them."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from hypothesis import given, settings

from scenarios_app.drafts import create_draft, save_draft
from scenarios_app.examples import examples
from scenarios_app.models import Node, Slot, Transition
from scenarist.dialog.format.graph import exits
from tests.admin.documents import chain, edited, loans
from tests.admin.rows import all_rows
from tests.admin.test_access import READERS, ROLES, allowed, logged_in
from tests.strategies import scenarios

pytestmark = pytest.mark.django_db
LISTS = ["node", "slot", "intent", "transition"]


def address(name, **query):
    return reverse(f"admin:scenarios_app_{name}_changelist", query=query)


@pytest.fixture
def listed(member):
    client = logged_in(member("Auditor"))
    return lambda name, **query: [str(row) for row in client.get(address(name, **query)).context["cl"].result_list]


@settings(max_examples=25)
@given(scenarios(careless=True), scenarios(careless=True))
def test_relations_follow_the_document_whatever_it_held_before(first, second):
    with transaction.atomic():
        row = create_draft(first, None).row
        save_draft(row, second, 1, None)
        edges = Transition.objects.exclude(source=None).exclude(target_name="")
        assert sorted(edges.values_list("source__name", "target_name")) == sorted(
            (name, target) for name, node in second.nodes.items() for _, target in exits(node)
        )
        for name, linked in Transition.objects.values_list("target_name", "target__name"):
            assert linked == (name if name in second.nodes else None)
        assert set(Node.objects.exclude(slots=None).values_list("name", "slots__name")) == {
            (name, slot) for name, node in second.nodes.items() for slot in node.collect_slots if slot in second.slots
        }
        after_both = all_rows()
        row.delete()
        create_draft(second, None)
        assert all_rows() == after_both
        transaction.set_rollback(True)


def test_a_relation_is_empty_while_its_part_is_missing():
    def linked():
        targets = Transition.objects.filter(scenario=row).values_list("target_name", "target__name")
        return dict(targets), [slot.name for slot in row.nodes.get(name="ask").slots.all()]

    create_draft(loans(slug="other"), None)
    row = create_draft(loans(), None).row
    bare = edited(loans(), lambda data: data.update(slots={}, nodes={"ask": data["nodes"]["ask"]}))
    save_draft(row, bare, 1, None)
    assert linked() == ({"gold": None, "basic": None}, [])
    save_draft(row, loans(), 2, None)
    assert linked() == ({"gold": "gold", "basic": "basic"}, ["income"])


def test_the_lists_answer_an_authors_questions(listed):
    create_draft(loans(), None)
    create_draft(loans(slug="calls", name="Calls", slots={"reach": {"value_type": "phone", "sensitive": True}}), None)
    assert listed("slot", value_type="phone") == listed("slot", q="phone") == ["reach"]
    assert listed("slot", q="whole number") == ["Annual income"]
    assert listed("slot", sensitive__exact=1) == ["reach"]
    assert listed("node", slots=Slot.objects.get(name="income").pk) == ["Screening"]
    assert listed("node", scenario__slug="calls", terminal__exact=1) == ["Gold", "Basic"]
    assert listed("node", q="calls gold") == ["Gold"]
    gold, basic = Node.objects.filter(scenario__slug="loans", terminal=True).order_by("position")
    assert listed("transition", target=gold.pk) == ["Gold card"]
    assert listed("transition", target=basic.pk) == ["→ basic"]
    assert listed("transition", q="3500 loans") == ["Gold card"]


@pytest.mark.parametrize("name", LISTS)
def test_a_list_is_for_those_who_read_scenarios_and_writes_nothing(name, member, card):
    create_draft(card, None)
    clients, before = {role: logged_in(member(role)) for role in ROLES}, all_rows()
    assert allowed(clients, "get", address(name)) == READERS
    assert {role for role, client in clients.items() if address(name) in client.get("/admin/").text} == READERS
    client = clients["Administrator"]
    client.post(address(name), {"action": "delete_selected", "_selected_action": 1, "select_across": 1, "post": "yes"})
    for page in ("add/", "1/change/", "1/delete/"):
        assert client.post(address(name) + page).status_code == 404
    assert all_rows() == before


@pytest.mark.parametrize("name", LISTS)
def test_a_list_makes_no_query_for_each_row_or_scenario(name, member):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(address(name), {"all": ""}).status_code == 200
        return len(made)

    client = logged_in(member("Author"))
    create_draft(loans(intents={"fees": {"answer": "None."}}), None)
    few = queries()
    for document in [chain(10), *examples().values()]:
        create_draft(document, None)
    assert queries() == few


@pytest.mark.parametrize("name", LISTS)
def test_a_mistyped_address_is_no_fault_and_text_stays_text(name, member):
    markup = "<i>{0}%s"
    rule = {"name": markup, "condition": {"field": "slots.x", "operator": "equals", "value": markup}}
    parts = {
        "slots": {"x": {"label": markup, "question": markup}},
        "intents": {"x": {"examples": [markup], "answer": markup}},
        "nodes": {"x": {"label": markup, "message": markup, "collect_slots": ["x"], "next_nodes": [rule]}},
    }
    create_draft(loans(name=markup, **parts), None)
    client = logged_in(member("Author"))
    for query in ({}, {"slots": Slot.objects.get().pk}, {"target": Node.objects.get().pk}):
        page = client.get(address(name, **query), follow=True).text
        assert "&lt;i&gt;" in page
        assert "<i>" not in page
    for key in ("q", "slots", "target", "scenario__slug", "value_type", "terminal__exact", "o", "p"):
        for value in ("", "x", "\x00", "9" * 30):
            assert client.get(address(name, **{key: value})).status_code in (200, 302, 400), (key, value)


def test_a_search_finds_what_authors_wrote_and_not_the_formats_keys(listed):
    def write(data):
        data["slots"]["income"] |= {"synonyms": ['take-home "pay" (net)'], "max": 9000}
        data["nodes"]["gold"]["actions"] = [{"type": "say", "message": "A condition applies."}]

    create_draft(edited(loans(), write), None)
    assert listed("slot", q="synonyms") == listed("node", q="collect") == listed("transition", q="operator") == []
    assert listed("node", q="condition") == ["Gold"]
    assert listed("slot", q="(NET)") == listed("slot", q='home pay"') == listed("slot", q="9000") == ["Annual income"]
