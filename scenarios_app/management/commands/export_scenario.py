from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from scenarios_app import installation
from scenarios_app.drafts import load_draft
from scenarios_app.exports import export
from scenarios_app.management.base import ScenaristCommand, row_named
from scenarist.dialog.format.files import write_document


class Command(ScenaristCommand):
    help = "Write the draft of a scenario or an assistant to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--live", action="store_true", help="the live revision, in place of the draft")

    def handle(self, slug: str, live: bool, **options: Any) -> None:
        installation.migrate()
        row = row_named(slug)
        if not live:
            text = write_document(load_draft(row).document)
        elif row.live_revision:
            text = row.live_revision.document
        else:
            raise CommandError(f"{slug} has not been published")
        self.stdout.write(export(text))
