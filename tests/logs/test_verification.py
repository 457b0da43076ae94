"""What someone who can write to the database, but lacks the installation key, cannot do unseen."""

import re

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse

from logs_app import access, exports
from logs_app.dictionaries import dictionary_of
from logs_app.ledger import count_sessions
from logs_app.models import Access, Dictionary, Entry, Log
from scenarist.dialog.runtime.receive import receive
from sessions_app import erasure
from sessions_app.chat import open_session, send
from tests.logs.documents import NAME, USER
from tests.logs.reading import at, download, text_of
from tests.logs.writing import logged

COLUMNS = "log_id, revision_id, turn, timestamp, kind, node, detail, result, blob, digest"
TAMPERINGS = {
    "edited": (["UPDATE {entry} SET blob = X'00' WHERE number = 7"], "entry 7 was altered"),
    "edited to text": (
        ["UPDATE {entry} SET blob = 'x', timestamp = 'x', kind = 99 WHERE number = 7"],
        "entry 7 was altered",
    ),
    "rerouted": (["UPDATE {entry} SET detail = 'yes', revision_id = 99 WHERE detail = 'no'"], "was altered"),
    "removed": (["DELETE FROM {entry} WHERE number = 7"], "entry 7 is missing"),
    "reordered": (
        [f"UPDATE {{entry}} SET number = {new} WHERE number = {old}" for old, new in ((7, 999), (8, 7), (999, 8))],
        "entry 7 was altered",
    ),
    "cut off": (["DELETE FROM {entry} WHERE number > 7"], "entry 8 is missing"),
    "cut off and recounted": (
        [
            "DELETE FROM {entry} WHERE number > 7",
            "UPDATE {log} SET entry_count = 7, head = (SELECT digest FROM {entry} WHERE number = 7)",
        ],
        "entries from 8 on may have been cut off",
    ),
    "added": (
        [f"INSERT INTO {{entry}} (number, {COLUMNS}) SELECT 999, {COLUMNS} FROM {{entry}} WHERE number = 7"],
        "was added from outside",
    ),
    "emptied and recounted": (
        ["DELETE FROM {entry}", "UPDATE {log} SET entry_count = 0, head = X''"],
        "entries from 1 on may have been cut off",
    ),
    "emptied": (["DELETE FROM {entry}"], "entry 1 is missing"),
}


def tamper(*statements):
    tables = {name: f"logs_app_{name}" for name in ("entry", "log", "access", "access_logs", "ledger")}
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement.format(**tables))


def check_fails(expected):
    with pytest.raises(CommandError, match=expected):
        call_command("verify_log")


@pytest.mark.parametrize(("statements", "expected"), TAMPERINGS.values(), ids=TAMPERINGS)
def test_the_command_and_the_page_both_detect_tampering(rejected, revealed, statements, expected):
    tamper(*statements)
    check_fails(f"session {rejected.uuid}: .*{expected}")
    assert re.search(f"Verification failed: [\\w ]*{expected}", text_of(revealed(rejected)))


def test_the_application_cannot_change_an_entry(rejected):
    entries = Entry.objects.all()
    for change in (entries.delete, lambda: entries.update(node=""), entries[0].save, entries[0].delete):
        with pytest.raises(PermissionError):
            change()


@pytest.mark.parametrize("kept", [0, 1], ids=["all turns", "the last turn"])
def test_a_later_turn_does_not_hide_that_turns_were_cut_off(worker, loan, kept):
    session = open_session("key:1", loan.live_revision_id).session
    send(session, "key:1", receive(NAME))
    call_command("verify_log")
    tamper(
        f"DELETE FROM {{entry}} WHERE turn > {kept}",
        "UPDATE {log} SET entry_count = (SELECT count(*) FROM {entry}), "
        "head = coalesce((SELECT digest FROM {entry} ORDER BY number DESC), X'')",
    )
    first_cut = Entry.objects.count() + 1
    send(session, "key:1", receive("5000"))
    check_fails(f"entry {first_cut} was altered")


def test_rewording_entries_through_their_dictionary_is_noticed(rejected, revealed):
    stored = Dictionary.objects.get()
    stored.content = bytes(stored.content).replace(b"pay 9%", b"pay 1%")
    stored.save()
    dictionary_of.cache_clear()
    page = text_of(revealed(rejected))
    assert "You pay 1% a year." in page
    assert "Verification failed: entry 1 was altered" in page
    check_fails("entry 1 was altered")


@pytest.fixture
def auditor(rejected, as_role, monkeypatch):
    """Has made four lines in the access record, three of them in several parts."""
    for module, name in ((exports, "SESSIONS_AT_ONCE"), (erasure, "CHUNK"), (access, "LINKS_AT_ONCE")):
        monkeypatch.setattr(module, name, 2)
    for _ in range(4):
        logged("loan", NAME, user_id=USER)
    client = as_role("Auditor")
    client.post(reverse("look-up"), {"id": USER})
    client.post(at("reveal", rejected))
    download(client, "csv")
    erasure.erase(Log.objects.exclude(pk=rejected.pk))
    assert [line.logs.count() for line in Access.objects.order_by("pk")] == [5, 1, 5, 4]
    call_command("verify_log")
    assert "The whole record is verified" in text_of(client.get(reverse("access-verification")))
    return client


def line(action):
    return f"(SELECT id FROM {{access}} WHERE action = '{action}')"


def without(*actions):
    return [
        f"DELETE FROM {table} = {line(action)}"
        for action in actions
        for table in ("{access_logs} WHERE access_id", "{access} WHERE id")
    ]


CHANGES_TO_THE_RECORD = {
    "another name": (["""UPDATE {access} SET "by" = 'ann' WHERE action = 'reveal'"""], "line 2 was altered"),
    "another time": (["UPDATE {access} SET at = '2020-01-01' WHERE action = 'reveal'"], "line 2 was altered"),
    "another action": (["UPDATE {access} SET action = 'search' WHERE action = 'reveal'"], "line 2 was altered"),
    "another session": (
        [f"UPDATE {{access_logs}} SET log_id = log_id + 1 WHERE access_id = {line('reveal')}"],
        "line 2 was altered",
    ),
    "a session fewer": (
        [f"DELETE FROM {{access_logs}} WHERE access_id = {line('export')} AND log_id = (SELECT max(id) FROM {{log}})"],
        "line 3 was altered",
    ),
    "a line removed": (without("reveal"), "line 2 was altered, or a line before it was removed"),
    "cut off": (without("export", "erase"), "lines from 3 on may have been cut off"),
    "cut off, with the head put back": (
        [*without("export", "erase"), "UPDATE {ledger} SET head = (SELECT digest FROM {access} ORDER BY id DESC)"],
        "lines from 3 on may have been cut off",
    ),
    "emptied": ([f"DELETE FROM {{{table}}}" for table in ("access_logs", "access", "ledger")], "lines from 1 on"),
}


@pytest.mark.parametrize(("statements", "expected"), CHANGES_TO_THE_RECORD.values(), ids=CHANGES_TO_THE_RECORD)
def test_a_change_to_the_access_record_is_noticed_even_after_more_lines(auditor, rejected, statements, expected):
    tamper(*statements)
    check_fails(f"the access record: {expected}")
    auditor.post(at("reveal", rejected))
    check_fails("the access record: line")
    assert "Verification failed" in text_of(auditor.get(reverse("access-verification")))


def test_a_key_that_was_destroyed_off_the_record_is_noticed(auditor, rejected):
    Log.objects.update(wrapped_key=None)
    check_fails(f"^session {rejected.uuid}: its key is gone[^\n]*$")


def test_a_session_that_was_removed_whole_stays_missed(loan):
    first, _ = logged("loan", days_ago=3), logged("loan", days_ago=2)
    count_sessions()
    call_command("verify_log")
    first.session.delete()
    tamper(f"DELETE FROM {{entry}} WHERE log_id = {first.pk}", f"DELETE FROM {{log}} WHERE id = {first.pk}")
    logged("loan", days_ago=1)
    count_sessions()
    check_fails("sessions that were removed whole: 1")

    tamper("UPDATE {ledger} SET sessions = sessions - 1")
    logged("loan", days_ago=1)
    count_sessions()
    check_fails("the count of sessions was altered")
