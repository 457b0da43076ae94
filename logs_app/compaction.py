"""Drop the bytes that an erasure made unreadable.

The chain covers those bytes, so it is checked one last time, and one keyed hash over what is left takes its place.
"""

from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from logs_app.models import Access, Entry, Log
from logs_app.verification import STORED, compacted_digest, find_break_in_chain

FIELDS = ["revision_id" if name == "revision" else name for name in STORED]


def to_compact() -> QuerySet[Log]:
    """A key that is gone with no erasure on the record might be put back from a backup, so its entries stay."""
    return Log.objects.filter(wrapped_key=None, compacted_digest=None, accesses__action=Access.Action.ERASE)


def compact(logs: list[Log]) -> None:
    """A log that does not verify is left as it is, since a new hash would hide what was done to it."""
    stored: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
    for row in Entry.objects.filter(log__in=logs).order_by("log_id", "number").values_list("log", *STORED):
        stored[row[0]].append(row[1:])
    left = {
        log: [(*columns, b"", b"") for *columns, _blob, _digest in stored[log.pk]]
        for log in logs
        if len(stored[log.pk]) == log.entry_count and find_break_in_chain(log, stored[log.pk]) is None
    }
    digests = {log: compacted_digest(log, rows) for log, rows in left.items()}
    entries = {
        log: [Entry(log_id=log.pk, **dict(zip(FIELDS, row, strict=True))) for row in rows] for log, rows in left.items()
    }
    with transaction.atomic():
        waiting = Log.objects.filter(compacted_digest=None)  # another process may have come first
        taken = [log for log, digest in digests.items() if waiting.filter(pk=log.pk).update(compacted_digest=digest)]
        # Written anew, because SQLite frees no page for a row that only shrinks. The manager would refuse to delete.
        QuerySet(Entry).filter(log__in=taken).delete()
        Entry.objects.bulk_create(entry for log in taken for entry in entries[log])
