from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from scenarios_app import installation
from scenarios_app.drafts import load_draft
from scenarios_app.faq.sheet import write_faq
from scenarios_app.management.base import ScenaristCommand
from scenarios_app.models import Assistant, find_by_slug
from scenarios_app.sheets.output import kind_of, save_sheet


class Command(ScenaristCommand):
    help = "Write the questions and answers of an assistant's draft to a CSV or XLSX file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file", type=Path, help="ending in .csv or .xlsx")

    def handle(self, slug: str, file: Path, **options: Any) -> None:
        kind = kind_of(file)
        installation.migrate()
        if not isinstance(row := find_by_slug(slug), Assistant):
            raise CommandError(f"there is no assistant {slug!r}")
        assistant = load_draft(row).document
        save_sheet(file, lambda: write_faq(assistant, kind, assistant.language))
