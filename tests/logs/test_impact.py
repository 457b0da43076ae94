from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from logs_app.impact import tasks
from logs_app.models import Access, ImpactReport, Log
from sessions_app.erasure import erase
from tests.logs import documents
from tests.logs.documents import NAME, desk, edit, note, publish
from tests.logs.reading import text_of
from tests.logs.writing import logged


@pytest.fixture
def sent(monkeypatch):
    """The jobs that the page sends. The browser's and the server's tests run them in a real worker."""
    jobs = []
    monkeypatch.setattr(tasks.report_impact, "apply_async", lambda arguments, queue: jobs.append(arguments))
    return jobs


@pytest.fixture
def report(loan, sent, client):
    for income in (3400, 3617, 3900, 5000):
        logged("loan", NAME, str(income), "gold", "yes")
    logged("loan", NAME)

    def finished(document):
        address = f"{reverse('impact', args=[loan.pk])}?version={edit(loan, document).version}"
        assert b"<progress" in client.get(address).content
        tasks.report_impact(*sent.pop())
        return client.get(address)

    return finished


def test_it_counts_who_would_change_and_names_the_rule(report, as_role):
    publish(note(), desk())
    logged("desk", "I want to apply for a loan", NAME, "3700", "gold", "yes")
    erase(Log.objects.filter(pk=logged("loan", NAME, "3800", "gold", "yes").pk))
    as_role("Author")
    page = report(documents.loan(limit=4000))
    assert "3 of 6 would change from “Approved” to “Rejected”. At “Consent”, the rule “Too little” now" in text_of(page)
    assert "3 would stay the same" in text_of(page)
    assert not any(log.uuid.hex[:8] in text_of(page) for log in Log.objects.all())
    assert not any(value in ImpactReport.objects.get().findings for value in ("3617", "3,617", "Zebulon"))


def test_a_rule_that_no_longer_holds_is_named_too(report, as_role):
    as_role("Author")
    text = text_of(report(documents.loan(limit=3000)))
    assert "1 of 5 would change from “Rejected” to “Approved”. At “Consent”, the rule “Too little” no longer" in text


def test_a_new_question_is_counted_apart(report, as_role):
    as_role("Author")
    document = documents.loan()
    document["slots"]["debt"] = {"label": "Debt", "value_type": "integer"}
    document["nodes"]["ask"]["collect_slots"].append("debt")
    text = text_of(report(document))
    assert "0 would change 4 would be asked something new 1 would stay the same" in text
    assert "4 of 5 would be asked for “Debt”" in text


def test_values_are_shown_only_on_the_record(report, as_role):
    client = as_role("Administrator")
    assert "3,617" not in text_of(report(documents.loan(limit=4000)))
    examples = text_of(client.post(reverse("impact-examples", args=[ImpactReport.objects.get().pk, 0])))
    assert "Income 3,617 ≥ 3,500" in examples
    assert "Income 3,617 < 4,000" in examples
    assert Access.objects.get(action="reveal", where="impact").logs.count() == 2


def test_replaying_takes_the_permission_to_view_sessions_and_is_recorded(loan, sent, as_role):
    client, address = as_role("Author"), reverse("impact", args=[loan.pk])
    client.get(address)
    client.get(address)
    Group.objects.get(name="Author").permissions.remove(Permission.objects.get(codename="view_log"))
    assert "takes the permission to view them" in text_of(client.post(address))
    assert len(sent) == 1
    assert list(Access.objects.values_list("by", "action")) == [("author", "replay")]


def test_a_damaged_session_is_left_out_and_said_to_be(report, as_role):
    as_role("Author")
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE logs_app_entry SET blob = X'00' WHERE number = 1 AND log_id = %s", [Log.objects.last().pk]
        )
    assert "1 more were too long or could not be read" in text_of(report(documents.loan(limit=4000)))


def test_one_job_runs_at_a_time_and_a_lost_one_is_sent_again(loan, sent, as_role):
    client, address = as_role("Author"), reverse("impact", args=[loan.pk])
    client.get(address)
    client.get(address)
    assert len(sent) == 1
    ImpactReport.objects.update(touched_at=timezone.now() - timedelta(minutes=1))
    client.get(address)
    tasks.report_impact(*sent[0])
    assert ImpactReport.objects.get().status == "waiting"
    tasks.report_impact(*sent[1])
    assert "There is no session to replay yet." in text_of(client.get(address))


def test_a_draft_that_cannot_run_is_not_replayed(loan, sent, as_role):
    edit(loan, documents.loan(entry_node="nowhere"))
    assert "once the draft’s errors are fixed" in text_of(as_role("Author").get(reverse("impact", args=[loan.pk])))
    assert sent == []
