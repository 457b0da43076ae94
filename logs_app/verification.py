"""Check logs and the access record against their keyed hashes. It needs no session's key, so erased logs verify."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import Any, Literal, NamedTuple

import msgspec

from logs_app import ledger
from logs_app.chain import Chain, EntryColumns, first_head
from logs_app.models import Access, Ledger, Log
from scenarios_app.installation import keys

EPOCH, MILLISECOND = datetime.fromtimestamp(0, UTC), timedelta(milliseconds=1)
STORED = (*EntryColumns._fields, "digest")


class ChainBreak(NamedTuple):
    number: int
    """Of the first entry, or line of the access record, that cannot be trusted."""
    what: Literal["altered", "missing", "added", "cut", "remains"]


def find_break(log: Log) -> ChainBreak | None:
    """Entries that turns have added since `log` was read are left for the next check."""
    entries = log.entries.filter(number__lte=log.entry_count).order_by("number")
    stored = entries.values_list(*STORED).iterator()
    if log.compacted_digest is not None:
        broken = None if compacted_digest(log, stored) == log.compacted_digest else ChainBreak(1, "remains")
    elif broken := find_break_in_chain(log, stored):
        compacted_meanwhile = Log.objects.filter(pk=log.pk, compacted_digest__isnull=False).first()
        return find_break(compacted_meanwhile) if compacted_meanwhile else broken
    same_log = Log.objects.filter(pk=log.pk, entry_count=log.entry_count)
    if not broken and same_log.filter(entries__number__gt=log.entry_count).exists():
        return ChainBreak(log.entry_count + 1, "added")
    return broken


def find_break_in_chain(log: Log, stored: Iterable[tuple[Any, ...]]) -> ChainBreak | None:
    """`stored` has the `STORED` columns of each entry, in order."""
    chain = Chain(log.uuid.bytes, 0, first_head(log.uuid.bytes, log.revision_id))
    for _, rows in groupby(stored, lambda row: row[1]):
        for number, turn, timestamp, *columns, blob, digest in rows:
            if number != chain.count + 1:
                return ChainBreak(chain.count + 1, "missing")
            if not (isinstance(timestamp, datetime) and isinstance(blob, bytes | memoryview)):  # SQLite takes anything
                return ChainBreak(number, "altered")
            row = EntryColumns._make((number, turn, (timestamp - EPOCH) // MILLISECOND, *columns, bytes(blob)))
            if chain.link(row) != digest:
                return ChainBreak(number, "altered")
        chain.end_turn()
    if chain.count < log.entry_count:
        return ChainBreak(chain.count + 1, "missing")
    return None if chain.head == log.head else ChainBreak(chain.count + 1, "cut")


def compacted_digest(log: Log, stored: Iterable[tuple[Any, ...]]) -> bytes:
    """One hash over all that is left of an erased session's entries."""
    return keys().hash(b"compacted", msgspec.msgpack.encode((log.uuid.bytes, log.entry_count, log.head, list(stored))))


def find_break_in_accesses() -> ChainBreak | None:
    """Lines count from 1, oldest first. One that was removed shows as a change to the next."""
    # Read first, so it is the head after one of the lines, though more may be added meanwhile.
    noted = Ledger.objects.values_list("head", flat=True).first()
    head, number = ledger.head_after(b""), 0
    is_whole = head == noted
    # One query, so that the line of a running export is seen at one moment with its sessions.
    columns = ("pk", "digest", "logs_digest", "at", "action", "by", "where", "account", "logs__uuid")
    rows = Access.objects.order_by("pk", "logs__pk").values_list(*columns).iterator()
    for number, ((_, stored, of_logs, *line), own) in enumerate(groupby(rows, lambda row: row[:-1]), 1):
        digest, sessions = ledger.line_digest(head, *line), (row[-1] for row in own if row[-1])
        if digest != stored or ledger.logs_digest(ledger.no_logs(digest), sessions) != of_logs:
            return ChainBreak(number, "altered")
        head = ledger.head_after(digest)
        is_whole |= head == noted
    return None if is_whole else ChainBreak(number + 1, "cut")


def count_removed_sessions() -> int | None:
    """None if the count itself was altered."""
    noted = Ledger.objects.first()
    if noted is None or noted.seal != ledger.count_seal(noted.last_counted, noted.sessions):
        return None
    return max(0, noted.sessions - Log.objects.filter(pk__lte=noted.last_counted).count())
