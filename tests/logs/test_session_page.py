import re

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from logs_app.models import Entry, Log
from logs_app.pages import session
from scenarios_app.examples import publish_examples
from sessions_app.erasing import erase
from tests.logs.documents import APPLICANT, NAME, TERMS, desk, loan, note, publish
from tests.logs.reading import at, text_of
from tests.logs.writing import logged


@pytest.fixture
def revealed(as_role):
    client = as_role("Auditor")

    def show(log, query="", **headers):
        client.post(at("reveal", log))
        return client.get(at("session", log) + query, headers=headers)

    return show


def test_why_names_the_rule_that_decided_and_the_values_that_it_saw(rejected, revealed):
    why = text_of(revealed(rejected), "why")
    assert "“Loan” was completed at “Rejected” in turn 5." in why
    assert "Rule ‘Too little’ holds (Income 3,417 < 3,500), so the conversation moves to ‘Rejected’." in why
    assert "At “Consent”, 1 rule was tried first and did not hold." in why
    assert "✕ Declined Terms = No Terms Yes ✓ Too little Income < 3,500 → Rejected Income 3,417" in why
    assert "Details › Consent › Rejected" in why


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        (
            [NAME, "5000", "gold", "yes"],
            "completed at “Approved” in turn 5. No rule holds (Terms Yes ≠ No, Income 5,000 ≥",
        ),
        ([NAME, "cancel"], "completed at “Left” in turn 3. Rule ‘#1’ holds (Intent = wants to cancel)"),
        ([NAME, "?!", "?!", "?!"], "ended early at “Details” in turn 5: Not understood too often. 3 messages in a row"),
        ([NAME], "“Loan” is waiting at “Details”. ‘Details’ still needs: Income, Plan."),
    ],
)
def test_why_explains_every_kind_of_outcome(loan, revealed, inputs, expected):
    assert expected in text_of(revealed(logged("loan", *inputs)), "why")


def test_an_assistants_scenarios_each_get_their_outcome_and_their_own_slots(db, revealed):
    publish(loan(), note(), desk())
    page = revealed(logged("desk", "I want to apply for a loan", *APPLICANT, "I want to apply for a loan", "Ann Lee"))
    assert re.findall("completed at “Rejected”|waiting at “Details”", text_of(page, "why")) == [
        "completed at “Rejected”",
        "waiting at “Details”",
    ]
    assert text_of(page, "slots").endswith("Slots Name Ann Lee")
    assert "Name (empty) → Ann Lee" in text_of(page, "log")


def test_a_consent_keeps_the_words_that_it_answered(loan, revealed):
    log = logged("loan", *APPLICANT[:3], "what is the interest rate", {"name": "Ann Lee"}, "yes please")
    consents = text_of(revealed(log), "consents")
    assert f"Terms Yes {log.started_at:%Y-%m-%d %H:%M:%S} UTC · Revision 1" in consents
    assert consents.count(TERMS) == 1
    assert consents.endswith(f"{TERMS} Do you agree, Ann Lee? Typed: yes please")
    assert NAME not in consents
    assert f"Name {NAME} → Ann Lee" in text_of(revealed(log), "log")


def test_a_yes_that_the_engine_did_not_take_is_no_consent(loan, revealed):
    log = logged("loan", {"agreed": "yes"}, *APPLICANT[:3], {"agreed": "yes", "plan": "basic"})
    assert log.node == "terms"
    assert b'id="consents"' not in revealed(log).content


def test_the_tutors_entries_have_their_korean_titles_in_order(db, revealed):
    publish_examples()
    log = logged("tutor", "출석했어요!", context={"class_start": "2999-01-01T15:00:00+09:00"})
    turn = revealed(log, accept_language="ko").content.decode().partition('id="t2"')[2]
    assert re.findall(r'(?s)log-badge">(\w+)<.*?<h4>(.*?) <', turn) == [
        ("IN", "사용자 메시지"),
        ("S", "세션 활성화"),
        ("W", "워크플로우 그래프 생성 및 시작"),
        ("A", "교사 메시지 생성 및 발송"),
        ("A", "시스템 메시지 발생"),
        ("ST", "상태 업데이트"),
    ]


def test_a_long_session_is_paged_and_any_entry_can_be_linked(db, revealed, monkeypatch, client):
    monkeypatch.setattr(session, "VERIFIED_AT_ONCE", 100)
    publish(note())
    log = logged("note", *({"note": f"number {n}"} for n in range(60)))

    def turns(query):
        return [int(n) for n in re.findall(r'id="t(\d+)"', revealed(log, query).content.decode())]

    assert turns("") == list(range(51, 62))  # it is running, so its end is what matters
    assert turns("?page=1") == list(range(1, 26))
    assert turns(f"?entry={log.entries.filter(turn=26).first().number}") == list(range(26, 51))
    assert turns("?page=x&entry=99999999999999999") == list(range(1, 26))
    assert at("session-verification", log).encode() in revealed(log).content
    assert f"All {log.entry_count} entries verified" in text_of(client.get(at("session-verification", log)))

    news = client.get(at("session-feed", log), {"after": 59, "entries": 1}).json()
    assert [said["text"] for said in news["said"] if said["speaker"] == "user"] == ["number 58", "number 59"]
    assert client.get(at("session-feed", log), {"after": 61, "entries": news["entries"]}).status_code == 204


def test_an_erased_session_keeps_its_counts_route_and_verification(rejected, revealed):
    erase(Log.objects.all())
    page = revealed(rejected)
    assert f"All {rejected.entry_count} entries verified" in text_of(page)
    assert "completed at “Rejected”" in text_of(page, "why")
    assert "Details › Consent › Rejected" in text_of(page, "why")
    assert page.content.count(b'class="log-entry"') == rejected.entry_count
    assert b"Zebulon" not in page.content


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
    "emptied": (["DELETE FROM {entry}"], "entry 1 is missing"),
}


@pytest.mark.parametrize(("statements", "expected"), TAMPERINGS.values(), ids=TAMPERINGS)
def test_the_command_and_the_page_both_detect_tampering(rejected, revealed, statements, expected):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement.format(entry="logs_app_entry", log="logs_app_log"))
    with pytest.raises(CommandError, match=f"session {rejected.uuid}: .*{expected}"):
        call_command("verify_log")
    assert re.search(f"Verification failed: [\\w ]*{expected}", text_of(revealed(rejected)))


def test_the_application_cannot_change_an_entry(rejected):
    entries = Entry.objects.all()
    for change in (entries.delete, lambda: entries.update(node=""), entries[0].save, entries[0].delete):
        with pytest.raises(PermissionError):
            change()
