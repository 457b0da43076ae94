import re
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError

from scenarios_app import installation
from scenarios_app.drafts import load_draft
from scenarios_app.management.base import ScenaristCommand
from scenarios_app.models import Assistant, Picture, Scenario
from scenarist.dialog.format.rich import PICTURE_NAME
from sessions_app.models import Link


class Command(ScenaristCommand):
    help = "Delete an uploaded picture for good. Earlier revisions and saves lose it too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", help="as a browser copies it, or the picture's name")

    def handle(self, address: str, **options: Any) -> None:
        installation.migrate()
        name = re.search(PICTURE_NAME, address)
        if name is None or (picture := Picture.objects.filter(name=name[0]).first()) is None:
            raise CommandError(f"there is no uploaded picture at {address}", returncode=2)
        if uses := list(_uses(picture.name)):
            raise CommandError(f"it is still in {', '.join(uses)}. Remove it there, publish, and run this again.")
        picture.delete()
        self.stdout.write(f"Deleted {name[0]}. Earlier backups and exports still hold it.")


def _uses(name: str) -> Iterator[str]:
    for model in (Scenario, Assistant):
        for row in model.objects.select_related("live_revision"):
            if name in load_draft(row).document.model_dump_json():
                yield f"the draft of {row.slug}"
            if row.live_revision and name in row.live_revision.document:
                yield f"the live revision of {row.slug}"
    for link in Link.objects.filter(logo=name):
        yield f"the chat's logo of {link.owner.slug}"
