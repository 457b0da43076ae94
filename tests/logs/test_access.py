import time

import pytest
from django.contrib.auth.models import Group, Permission
from django.urls import reverse

from logs_app import access
from logs_app.models import Access, Log
from logs_app.queries import TICKET_SECONDS
from scenarios_app.models import Assistant, Scenario
from sessions_app.retention import erase_expired
from tests.logs.documents import APPLICANT, NAME, USER, desk, note, publish
from tests.logs.reading import at, download, text_of
from tests.logs.writing import logged

READERS = {"Author", "Publisher", "Auditor"}


def record():
    return [
        (each.by, each.action, each.where, {log.pk for log in each.logs.all()})
        for each in Access.objects.order_by("pk")
    ]


@pytest.mark.parametrize("role", [None, "Operator", "Author", "Publisher", "Auditor", "Administrator"])
def test_each_role_reaches_only_its_own_pages(loan, rejected, as_role, role):
    client, of_loan = as_role(role), {"args": ["loan"]}
    rules = [
        *(("get", reverse(name), READERS) for name in ("sessions", "analytics")),
        *(("get", reverse(name, **of_loan), READERS) for name in ("analytics-of", "misunderstood")),
        *(
            ("get", at(name, rejected), READERS)
            for name in ("session", "session-feed", "session-path", "session-verification", "demo", "demo-feed")
        ),
        ("post", reverse("look-up"), READERS),
        *(("get", reverse(name), {"Auditor"}) for name in ("access-record", "access-verification")),
        ("get", reverse("sessions") + "?access=1", {"Auditor"}),
        ("post", at("reveal", rejected), {"Auditor"}),
        ("post", at("export-session", rejected), {"Auditor"}),
        ("post", reverse("export-sessions"), {"Auditor"}),
        ("post", reverse("misunderstood", **of_loan), {"Auditor"}),
        ("post", reverse("add-example", **of_loan), {"Author", "Publisher"}),
        ("get", reverse("impact", args=[loan.pk]) + "?version=99", {"Author", "Publisher"}),
        ("post", reverse("impact-examples", args=[1, 0]), set()),
        ("get", reverse("demo-start"), {"Publisher"}),
        *(("get", reverse(name), set()) for name in ("erase-start", "erase-user")),
        ("post", at("erase-session", rejected), set()),
    ]
    for method, address, roles in rules:
        status = getattr(client, method)(address, {"format": "csv"} if method == "post" else None).status_code
        assert (status != 403) == (role in {*roles, "Administrator"}), address
    assert client.post(at("demo-say", rejected)).status_code == 403  # it is someone else's session
    client.logout()
    assert all(getattr(client, method)(address).url.startswith("/admin/login/") for method, address, _ in rules)


def test_a_reveal_is_recorded_covers_one_session_and_runs_out(rejected, as_role, monkeypatch):
    client, other = as_role("Auditor"), logged("loan", NAME)
    assert client.post(at("reveal", rejected), {"next": "//example.org/"}).url == at("session", rejected)
    assert record() == [("auditor", "reveal", "session", {rejected.pk})]
    assert NAME in text_of(client.get(at("session", rejected)))
    assert "auditor · Revealed personal data" in text_of(client.get(at("session", rejected)), "seen")
    assert NAME not in text_of(client.get(at("session", other)))

    later = time.time() + access.REVEAL_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert NAME not in text_of(client.get(at("session", rejected)))
    assert client.get(at("session-feed", rejected), {"entries": 1, "revealed": ""}).json() == {"reload": True}


def test_losing_the_permission_ends_a_reveal_and_refuses_a_personal_export(rejected, as_role):
    client = as_role("Auditor")
    client.post(at("reveal", rejected))
    Group.objects.get(name="Auditor").permissions.remove(Permission.objects.get(codename="view_personal_data"))
    assert NAME not in text_of(client.get(at("session", rejected)))
    assert client.post(at("export-session", rejected), {"format": "csv", "personal": "on"}).status_code == 403


def test_a_user_id_is_found_without_reaching_a_url(rejected, as_role):
    logged("loan", user_id="someone else")
    client = as_role("Auditor")
    first, second = (client.post(reverse("look-up"), {"id": f" {USER} "}).url for _ in range(2))
    assert first != second
    assert "kestrel" not in first + client.get(first).content.decode()
    assert [log for log, *_ in client.get(first).context["rows"]] == [rejected]
    assert record()[0] == ("auditor", "search", "list", {rejected.pk})

    client = as_role("Author")
    assert client.get(first).context["rows"] == []
    assert client.post(reverse("look-up"), {"id": USER}).url == reverse("sessions")
    assert client.post(reverse("look-up"), {"id": str(rejected.uuid)}).url == at("session", rejected)
    assert client.post(reverse("look-up"), {"id": rejected.uuid.hex[:8]}).url == at("session", rejected)


def test_a_look_up_runs_out(rejected, as_role, monkeypatch):
    client = as_role("Auditor")
    found = client.post(reverse("look-up"), {"id": USER}).url
    later = time.time() + TICKET_SECONDS + 2
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.get(found).context["rows"] == []
    assert "This search has run out" in text_of(client.get(found))


def test_an_export_names_every_session_in_the_record(rejected, as_role):
    client, other = as_role("Auditor"), logged("loan", NAME)
    download(client, "csv")
    download(client, "slots", "status=active", personal="on")
    assert record() == [
        ("auditor", "export", "csv", {rejected.pk, other.pk}),
        ("auditor", "export_personal", "slots", {other.pk}),
    ]
    page = text_of(client.get(reverse("access-record"), {"session": rejected.uuid}))
    assert text_of(client.get(reverse("access-record"), {"session": rejected.uuid.hex[:8]})) == page
    assert "No session has this id." in text_of(client.get(reverse("access-record"), {"session": "nonsense"}))
    assert "auditor Exported, masked CSV 2 sessions" in page
    assert "CSV of slots" not in page
    assert client.get(reverse("sessions"), {"access": 10**30}).context["rows"] == []
    with pytest.raises(PermissionError):
        Access.objects.all().delete()


def test_erasing_a_user_takes_all_of_their_sessions_and_no_other(rejected, as_role):
    running, kept = logged("loan", NAME, user_id=USER), logged("loan", NAME, user_id="someone else")
    client = as_role("Administrator")
    address = reverse("erase-user") + "?" + client.post(reverse("look-up"), {"id": USER}).url.partition("?")[2]
    assert "1 session is still in progress" in text_of(client.get(address))
    assert not Log.objects.filter(wrapped_key=None)
    client.post(address)
    assert list(Log.objects.exclude(wrapped_key=None)) == [kept]
    assert record()[-1] == ("administrator", "erase", "user", {rejected.pk, running.pk})
    assert "Look the user id up again" in text_of(client.post(reverse("erase-user") + "?user=위조", follow=True))


def test_retention_goes_by_the_shortest_period_of_what_a_session_ran(loan):
    publish(note(), desk())
    Scenario.objects.filter(slug="loan").update(retention_days=30)
    Scenario.objects.filter(slug="note").update(retention_days=2**31 - 1)
    Assistant.objects.update(retention_days=90)
    expired = [
        logged("desk", days_ago=91),
        logged("loan", *APPLICANT, days_ago=31),
        logged("desk", "I want to apply for a loan", NAME, days_ago=31),
    ]
    kept = [logged("loan", days_ago=29), logged("note", days_ago=400), logged("desk", "leave a note", days_ago=31)]
    erase_expired()
    erase_expired()
    assert list(Log.objects.exclude(wrapped_key=None).order_by("pk")) == kept
    assert {pk for *_, where, pks in record() if where == "retention" for pk in pks} == {log.pk for log in expired}
    assert len(record()) == 2
