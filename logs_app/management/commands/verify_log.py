from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db.models import Exists, OuterRef

from logs_app.models import Entry, Log
from logs_app.verifying import find_break
from scenarios_app.installation import migrate

WHAT = {
    "altered": "entry {} was altered",
    "missing": "entry {} is missing",
    "added": "entry {} was added from outside",
    "seal": "its seal does not match, so entries from {} on may have been cut off",
}


class Command(BaseCommand):
    help = "Check every session's log. Exits with 1, naming the first altered entry of each session, if any is."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        sessions = entries = 0
        faults = []
        for log in Log.objects.order_by("pk").iterator():
            sessions, entries = sessions + 1, entries + log.entry_count
            if broken := find_break(log):
                faults.append(f"session {log.uuid}: {WHAT[broken.what].format(broken.number)}")
        orphans = Entry.objects.filter(~Exists(Log.objects.filter(pk=OuterRef("log_id"))))
        if (orphan := orphans.values_list("log_id", "number").first()) is not None:
            faults.append(f"entry {orphan[1]} belongs to log {orphan[0]}, which was removed")
        if faults:
            raise CommandError("\n".join(faults))
        self.stdout.write(f"The logs of {sessions:,} sessions, with {entries:,} entries, are intact.")
