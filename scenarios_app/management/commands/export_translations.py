from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from scenarios_app.management.base import ScenaristCommand
from scenarios_app.sheets.output import kind_of, save_sheet
from scenarios_app.translations.commands import add_sheet_arguments, draft_and_language
from scenarios_app.translations.sheet import export_sheet
from scenarist.dialog.i18n import Language


class Command(ScenaristCommand):
    help = "Write a draft's texts and their translations to a sheet for a translator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_sheet_arguments(parser)

    def handle(self, slug: str, file: Path, language: Language | None, **options: Any) -> None:
        kind = kind_of(file)
        draft, target = draft_and_language(slug, language)
        save_sheet(file, lambda: export_sheet(draft.document, target, kind, target))
