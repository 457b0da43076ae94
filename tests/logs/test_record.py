"""The record of who had a session's data is complete, and names the right people."""

import time

import pytest
from django.contrib.auth.models import Permission, User
from django.core.management import call_command
from django.urls import reverse

from logs_app import access
from logs_app.models import Access, Log
from logs_app.queries import TICKET_SECONDS
from logs_app.recipients import record_disclosure
from scenarios_app.models import ApiKey
from scenarist.dialog.nlu.understanding import ModelUse, Understanding
from scenarist.dialog.runtime.inputs import Message
from scenarist.site.roles import ROLES
from sessions_app.erasure import erase
from tests.logs import documents
from tests.logs.documents import APPLICANT, NAME, USER, publish
from tests.logs.reading import at, download, table, text_of
from tests.logs.test_verification import check_fails, tamper
from tests.logs.writing import logged


def test_an_export_after_a_look_up_has_run_out_says_so_and_records_nothing(rejected, as_role, monkeypatch):
    client = as_role("Auditor")
    query = client.post(reverse("look-up"), {"id": USER}).url.partition("?")[2]
    later = time.time() + TICKET_SECONDS + 2
    monkeypatch.setattr(time, "time", lambda: later)
    for each, why in [(query, "Look the user id up again"), ("since=x", "valid date"), ("status=active", "No session")]:
        response = client.post(f"{reverse('export-sessions')}?{each}", {"format": "csv", "personal": "on"}, follow=True)
        assert "Nothing was exported." in text_of(response)
        assert why in text_of(response)
    assert [line.action for line in Access.objects.all()] == ["search"]


def test_no_number_of_masked_exports_hides_a_reveal(rejected, as_role, member):
    access.record_reveal(member("Auditor", "ann"), [rejected.pk], "session")
    client = as_role("Auditor")
    for _ in range(12):
        download(client, "csv")
    seen = text_of(client.get(at("session", rejected)), "seen")
    assert seen.index("ann · Revealed personal data") < seen.index("auditor · Exported, masked 12 times, from")


def test_a_line_follows_its_account_through_a_rename_and_a_deletion(rejected, as_role, member):
    first = member("Auditor", "ann")
    access.record_reveal(first, [rejected.pk], "session")
    User.objects.filter(pk=first.pk).update(username="beth")
    second = member("Auditor", "ann")
    access.record_reveal(second, [rejected.pk], "session")
    client = as_role("Auditor")

    def accounts(**query):
        return [row[-1] for row in client.get(reverse("access-record"), query).context["rows"]]

    renamed = f"User #{first.pk}, now beth"
    assert accounts() == accounts(by="ann") == [f"User #{second.pk}", renamed]
    assert accounts(by="beth") == accounts(account=f"user:{first.pk}") == [renamed]
    assert renamed in text_of(client.get(at("session", rejected)), "seen")
    first.delete()
    assert accounts()[1].endswith(", since deleted")
    call_command("verify_log")
    tamper("UPDATE {access} SET account = ''")
    check_fails("line 1 was altered")


def test_two_keys_of_one_name_are_told_apart(loan, as_role):
    for pk in (7, 8):
        erase(Log.objects.filter(pk=logged("loan").pk), ApiKey(pk=pk, name="app"))
    rows = as_role("Auditor").get(reverse("access-record")).context["rows"]
    assert [row[-1].partition(",")[0] for row in rows] == ["API key #8", "API key #7"]


def test_who_was_sent_the_data_is_shown_also_after_an_erasure(db, as_role):
    document = documents.loan()
    document["nodes"]["terms"]["actions"] = [{"type": "webhook", "endpoint": "bank", "send": {"who": "slots.name"}}]
    publish(document)
    by_model = Understanding(slots={"income": 5000}, by="model", model=ModelUse("small", 90, 200, 12))
    log = logged("loan", NAME, Message("plenty", understanding=by_model), "gold", "yes", webhooks={"bank": {}})
    for endpoint, failure in [("crm", "unreachable"), ("crm", "timeout"), ("crm", None), ("gone", "no_endpoint")]:
        record_disclosure(log.pk, endpoint, failure)
    client = as_role("Auditor")
    before = text_of(client.get(at("session", log)), "recipients")
    for expected in ("bank · Webhook call", "crm · Delivery of the result 2 times", "1 failed", "The language model"):
        assert expected in before
    assert "gone" not in before
    erase(Log.objects.all())
    assert text_of(client.get(at("session", log)), "recipients") == before


def test_an_erased_session_is_marked_in_exports_and_is_in_no_later_line(rejected, as_role):
    kept, client = logged("loan", NAME), as_role("Auditor")
    erase(Log.objects.filter(pk=rejected.pk))
    rows = table(download(client, "slots", personal="on"))
    assert [(bool(row["erased_at"]), row["name"]) for row in rows] == [(True, ""), (False, NAME)]
    download(client, "csv", "status=completed", personal="on")
    client.post(at("reveal", rejected))
    client.post(reverse("misunderstood", args=["loan"]))
    access.record_reveal(None, [rejected.pk], "impact")
    lines = [(line.action, list(line.logs.all())) for line in Access.objects.order_by("pk")]
    assert lines == [("erase", [rejected]), ("export_personal", [kept])]


def test_the_right_to_erase_is_enough_to_erase(rejected, as_role):
    client, other = as_role(None), logged("loan", *APPLICANT)
    User.objects.get().user_permissions.add(Permission.objects.get(codename="erase_log"))
    assert "no role" not in text_of(client.get("/admin/"))
    assert "No session has this id." in text_of(client.post(reverse("erase-start"), {"id": "nobody"}))
    for given in (USER, other.uuid.hex[:8]):
        address = client.post(reverse("erase-start"), {"id": given}).url
        assert "Erased the personal data of 1 session." in text_of(client.post(address, follow=True))
    assert not Log.objects.filter(erased_at=None)
    assert client.get(at("session", rejected)).status_code == 403


@pytest.mark.parametrize("permission", ["run_demo", "erase_log", "view_access", "export_log", "view_log"])
def test_the_menu_offers_only_pages_that_open(as_role, permission):
    client = as_role(None)
    User.objects.get().user_permissions.add(Permission.objects.get(codename=permission))
    assert {client.get(item["link"]).status_code for item in client.get("/admin/").context["menu"]} <= {200}


def test_a_role_that_reveals_personal_data_says_so():
    revealing = [role for role in ROLES.values() if access.SEE_PERSONAL in role.permissions]
    assert ["reveal and export personal data" in role.purpose for role in revealing] == [True]
