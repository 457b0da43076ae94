from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db.models import Count, Exists, OuterRef, Sum

from logs_app.models import Access, Entry, Log
from logs_app.queries import in_chunks
from logs_app.verification import count_removed_sessions, find_break, find_break_in_accesses
from scenarios_app.installation import migrate

IN_A_LOG = {
    "altered": "entry {} was altered",
    "missing": "entry {} is missing",
    "added": "entry {} was added from outside",
    "cut": "entries from {} on may have been cut off",
    "remains": "its entries were altered after its erasure",
}
IN_THE_RECORD = {
    "altered": "line {} was altered, or a line before it was removed",
    "cut": "lines from {} on may have been cut off",
}


class Command(BaseCommand):
    help = "Check every session's log, and the access record. Exits with 1, naming the first altered entry of each."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        if faults := [*_faults_in_logs(), *_removals(), *_faults_in_accesses()]:
            raise CommandError("\n".join(faults))
        found = Log.objects.aggregate(sessions=Count("pk"), entries=Sum("entry_count", default=0))
        self.stdout.write(
            f"The logs of {found['sessions']:,} sessions, with {found['entries']:,} entries, "
            f"and the {Access.objects.count():,} lines of the access record are intact."
        )


def _faults_in_logs() -> Iterator[str]:
    for logs in in_chunks(Log.objects.all(), 1000):
        for log in logs:
            if broken := find_break(log):
                yield f"session {log.uuid}: {IN_A_LOG[broken.what].format(broken.number)}"


def _removals() -> Iterator[str]:
    orphans = Entry.objects.filter(~Exists(Log.objects.filter(pk=OuterRef("log_id"))))
    if orphan := orphans.values_list("log_id", "number").first():
        yield f"entry {orphan[1]} belongs to log {orphan[0]}, which was removed"
    if (removed := count_removed_sessions()) is None:
        yield "the count of sessions was altered"
    elif removed:
        yield f"sessions that were removed whole: {removed:,}"
    unrecorded = Log.objects.filter(wrapped_key=None).exclude(accesses__action=Access.Action.ERASE)
    for uuid in unrecorded.values_list("uuid", flat=True):
        yield f"session {uuid}: its key is gone, and the access record has no erasure of it"


def _faults_in_accesses() -> Iterator[str]:
    if broken := find_break_in_accesses():
        yield f"the access record: {IN_THE_RECORD[broken.what].format(broken.number)}"
