"""Deleting something says what uses it."""

import pytest
from django.urls import reverse

from scenarios_app.drafts import create_draft
from scenarios_app.imports import import_document
from scenarios_app.models import Endpoint
from tests.admin.documents import edited, helper, loans
from tests.admin.test_access import logged_in

pytestmark = pytest.mark.django_db


def doing(action, **keys):
    return edited(loans(**keys), lambda data: data["nodes"]["gold"].update(actions=[action]))


@pytest.mark.parametrize("live", [doing({"type": "webhook", "endpoint": "crm"}, tests=[]), loans(deliver_to="crm")])
def test_an_endpoint_stays_while_something_live_uses_it(member, live):
    client, endpoint = logged_in(member("Administrator")), Endpoint.objects.create(name="crm", sealed_secret=b"")
    change, delete = (
        reverse(f"admin:scenarios_app_endpoint_{page}", args=[endpoint.pk]) for page in ("change", "delete")
    )
    import_document(live, None, publish=True)
    import_document(loans(), None)
    create_draft(helper("loans", deliver_to="crm"), None)
    create_draft(loans(slug="other", name="Other", context={"crm": "crm"}), None)
    for page in (client.get(change), client.post(delete, {"post": "yes"})):
        assert [(str(use.row), use.is_live) for use in page.context["uses"]] == [("Loans", True), ("Helper", False)]
        assert "Helper" in page.text
    import_document(loans(), None, publish=True)
    assert "will not work without it" in client.get(delete).text
    client.post(delete, {"post": "yes"})
    assert not Endpoint.objects.exists()


def test_a_draft_says_what_lists_or_runs_it_before_it_is_deleted_and_when_its_slug_changes(member):
    client, row = logged_in(member("Author")), create_draft(loans(), None).row
    create_draft(helper("loans"), None)
    create_draft(doing({"type": "call", "scenario": "loans"}, slug="caller", name="Caller"), None)
    page = client.get(row.page("delete")).text
    assert all(each in page for each in ("will not work without it", "Helper", "Caller"))
    saved = client.post(reverse("studio:edit", args=[row.pk, "change"]), {"version": 1, "values": '{"slug": "credit"}'})
    assert saved.json()["notice"].endswith("Caller, Helper")
