import codecs
import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from logs_app import exports
from logs_app.models import Entry, Log
from logs_app.views import pagination
from sessions_app.erasure import erase
from tests.logs import documents
from tests.logs.documents import APPLICANT, NAME, USER, desk, note, publish
from tests.logs.reading import download, table
from tests.logs.writing import logged


def test_each_filter_finds_its_sessions(loan, as_role):
    publish(note(), desk())
    logs = {"old": logged("loan", *APPLICANT, days_ago=10)}
    publish(documents.loan(limit=3000))
    logs |= {
        "approved": logged("loan", *APPLICANT),
        "confused": logged("loan", NAME, "?!", "?!", "?!"),
        "waiting": logged("loan"),
        "nested": logged("desk", "I want to apply for a loan", NAME, "10", "gold", "yes"),
        "idle": logged("desk"),
    }
    names, client = {log: name for name, log in logs.items()}, as_role("Author")
    day = timezone.localdate() - timedelta(days=10)
    for query, expected in {
        "": "idle nested waiting confused approved old",
        "document=loan": "nested waiting confused approved old",
        "document=loan&revision=1": "old",
        "document=desk": "idle nested",
        "document=note": "",
        "status=completed": "approved old",
        "document=loan&outcome=node:no": "nested old",
        "document=loan&outcome=node:yes": "approved",
        "outcome=end:fallback_exhausted": "confused",
        "fallback=on": "confused",
        f"since={day}&until={day}": "old",
        f"since={day + timedelta(days=1)}&status=completed": "approved",
        "since=0001-01-01&until=9999-12-31&fallback=on": "confused",
        "document=nothing": "",
        "document=%00&since=x&revision=9&user=%ff&before=-1": "",
    }.items():
        rows = client.get(f"{reverse('sessions')}?{query}").context["rows"]
        assert " ".join(names[log] for log, *_ in rows) == expected, query


def test_paging_shows_each_session_once(loan, as_role, monkeypatch):
    monkeypatch.setattr(pagination, "PER_PAGE", 2)
    logs, client, seen, before = [logged("loan") for _ in range(4)], as_role("Author"), [], 0
    while before is not None:
        page = client.get(reverse("sessions"), {"before": before}).context["page"]
        seen, before = seen + page.rows, page.older
    assert seen == logs[::-1]


@pytest.mark.parametrize("size", [1, 7, 2000])
def test_an_export_has_every_entry_once_whatever_the_size_of_its_pieces(rejected, as_role, monkeypatch, size):
    monkeypatch.setattr(exports, "ENTRIES_AT_ONCE", size)
    monkeypatch.setattr(exports, "SESSIONS_AT_ONCE", 2)
    logged("loan", NAME)
    erase(Log.objects.filter(pk=logged("loan", NAME).pk))
    lines = [json.loads(line) for line in download(as_role("Auditor"), "jsonl", personal="on").splitlines()]
    stored = Entry.objects.order_by("log_id", "number").values_list("log__uuid", "number")
    assert [(line["session_id"], line["number"]) for line in lines] == [(str(uuid), n) for uuid, n in stored]
    assert next(line for line in lines if line["category"] == "INPUT")["data"]["message"] == NAME
    assert lines[-1]["data"]["erased"] is True


def test_csv_keeps_korean_and_runs_no_formula(db, as_role):
    publish(note())
    typed = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "＝1+1", "06236", '한글, "따옴표"\n=1+1']
    logged("note", *({"note": text} for text in typed), user_id=" \t=cmd()")
    client = as_role("Auditor")
    content = download(client, "csv", personal="on")
    assert content.startswith(codecs.BOM_UTF8)
    said = [row["message"] for row in table(content) if row["message"] and row["action_name"] == "echo"]
    assert said[:-1] == [f"'{text}" for text in typed[:-1]]
    assert said[-1].startswith('한글, "따옴표"')
    cells = [cell for row in table(content) + table(download(client, "slots", personal="on")) for cell in row.values()]
    assert "' \t=cmd()" in cells
    assert [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))] == []


def test_slots_export_as_one_row_for_each_session(rejected, as_role):
    client = as_role("Auditor")
    [row] = table(download(client, "slots", personal="on"))
    assert row | {"started_at": ""} == {
        **{"session_id": str(rejected.uuid), "opened_on": "loan", "revision": "1", "user_id": USER, "started_at": ""},
        **{"status": "completed", "end_reason": "", "node": "no", "erased_at": ""},
        **{"name": NAME, "income": "3417", "plan": "gold", "agreed": "yes"},
    }
    [masked] = table(download(client, "slots"))
    assert [masked[name] for name in ("user_id", "name", "income", "plan")] == ["•••", "•••", "•••", "gold"]


def test_a_scenario_that_ran_twice_exports_its_last_run(loan, as_role):
    publish(note(), desk())
    apply = "I want to apply for a loan"
    logged("desk", apply, *APPLICANT)
    logged("desk", apply, *APPLICANT, apply, "Ann Lee")
    logged("desk", apply, *APPLICANT, apply)
    rows = table(download(as_role("Auditor"), "slots", personal="on"))
    assert [(row["loan.name"], row["loan.income"]) for row in rows] == [(NAME, "3417"), ("Ann Lee", ""), ("", "")]
