from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from scenarios_app.drafts import StaleDraft, save_draft
from scenarios_app.management.base import ScenaristCommand, name_of, sheet_bytes
from scenarios_app.translations.commands import add_sheet_arguments, draft_and_language
from scenarios_app.translations.rows import errors_by_key
from scenarios_app.translations.sheet import read_sheet
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.editing.side_by_side import with_translations
from scenarist.dialog.format.problems import RefusedDocument
from scenarist.dialog.i18n import SOURCE_LANGUAGE, Language


class Command(ScenaristCommand):
    help = "Put a translator's sheet into a draft, all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_sheet_arguments(parser)

    def handle(self, slug: str, file: Path, language: Language | None, **options: Any) -> None:
        draft, language = draft_and_language(slug, language)
        try:
            changed, notes = read_sheet(sheet_bytes(file), draft.document, language, SOURCE_LANGUAGE)
            document = with_translations(draft.document, language, changed)
            errors = errors_by_key(check_structure(document, SOURCE_LANGUAGE), language)
            if faults := [f"error: {key}: {message}" for key in changed for message in errors.get(key, [])]:
                raise self.refusal(file, faults)
            save_draft(draft.row, document, draft.version, None, name_of(file))
        except RefusedDocument as refused:
            raise self.refusal(file, [f"error: {each.message}" for each in refused.problems]) from None
        except StaleDraft:
            raise CommandError("the draft was changed meanwhile; run this again") from None
        for note in notes:
            self.stderr.write(f"warning: {note}")
        self.stdout.write(f"{slug}: {len(changed)} translations changed in the draft")
