"""Check a log against its chain. It needs no session key, so it works after erasure."""

from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from logs_app.chain import Chain, Row
from logs_app.models import Log

EPOCH, MILLISECOND = datetime.fromtimestamp(0, UTC), timedelta(milliseconds=1)


class Break(NamedTuple):
    number: int
    """Of the first entry that cannot be trusted."""
    what: Literal["altered", "missing", "added", "seal"]


def find_break(log: Log) -> Break | None:
    """Entries that turns have added since `log` was read are left for the next check."""
    chain = Chain(log.uuid.bytes)
    stored = log.entries.filter(number__lte=log.entry_count).order_by("number").values_list(*Row._fields, "digest")
    for number, turn, timestamp, *columns, blob, digest in stored.iterator():
        if number != chain.count + 1:
            return Break(chain.count + 1, "missing")
        if not (isinstance(timestamp, datetime) and isinstance(blob, bytes | memoryview)):  # SQLite lets anything in
            return Break(number, "altered")
        row = Row._make((number, turn, (timestamp - EPOCH) // MILLISECOND, *columns, bytes(blob)))
        if chain.link(row) != digest:
            return Break(number, "altered")
    if chain.count < log.entry_count:
        return Break(chain.count + 1, "missing")
    if chain.seal() != log.seal or chain.head != log.head:
        return Break(chain.count + 1, "seal")
    if Log.objects.filter(pk=log.pk, entry_count=log.entry_count, entries__number__gt=log.entry_count).exists():
        return Break(chain.count + 1, "added")
    return None
