"""Erasing frees the unreadable bytes, and what is left still verifies."""

import pytest
from django.core.management import call_command

from logs_app.models import Entry, Log
from logs_app.verification import find_break
from sessions_app import erasure
from sessions_app.retention import erase_expired
from tests.logs.reading import at, text_of
from tests.logs.test_verification import TAMPERINGS, check_fails, tamper


def stored_bytes():
    return sum(len(entry.blob) + len(entry.digest) for entry in Entry.objects.all())


def test_erasing_drops_the_bytes_and_keeps_every_plain_column(rejected):
    columns = [field.attname for field in Entry._meta.concrete_fields if field.name not in ("blob", "digest")]
    before = list(Entry.objects.order_by("number").values(*columns))
    erasure.erase(Log.objects.all())
    assert stored_bytes() == 0
    assert list(Entry.objects.order_by("number").values(*columns)) == before
    assert find_break(rejected) is None  # as read before the erasure
    call_command("verify_log")


@pytest.mark.parametrize("statements", [each for each, _ in TAMPERINGS.values()], ids=TAMPERINGS)
@pytest.mark.parametrize("is_erased_first", [True, False], ids=["after", "before"])
def test_tampering_is_noticed_on_either_side_of_an_erasure(rejected, as_role, statements, is_erased_first):
    if is_erased_first:
        erasure.erase(Log.objects.all())
    tamper(*statements)
    erasure.erase(Log.objects.all())
    erase_expired()
    check_fails(f"session {rejected.uuid}: ")
    assert "Verification failed" in text_of(as_role("Author").get(at("session", rejected)))


def test_retention_frees_what_an_earlier_erasure_left(rejected, monkeypatch):
    monkeypatch.setattr(erasure, "free_space", lambda logs: None)
    erasure.erase(Log.objects.all())
    assert stored_bytes()
    erase_expired()
    assert stored_bytes() == 0


def test_entries_stay_if_their_key_went_off_the_record(rejected):
    Log.objects.update(wrapped_key=None, erased_at=rejected.started_at)
    erase_expired()
    assert stored_bytes()
