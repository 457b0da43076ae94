import codecs
import unicodedata
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from scenarios_app import installation
from scenarios_app.drafts import StaleDraft, load_draft
from scenarios_app.faq.imports import language_of, replace_faq
from scenarios_app.faq.sheet import Sheet, read_faq
from scenarios_app.imports import NoDraft, import_document
from scenarios_app.management.base import ScenaristCommand, name_of, sheet_bytes
from scenarios_app.models import find_by_slug
from scenarios_app.sheets import ENCODING
from scenarist.dialog.editing.difference import difference
from scenarist.dialog.editing.rename import BAD_NAME
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.base import is_name
from scenarist.dialog.format.problems import RefusedDocument
from scenarist.dialog.i18n import LANGUAGES, SOURCE_LANGUAGE


class Command(ScenaristCommand):
    help = "Replace an assistant's questions and answers with those of a CSV or XLSX file, all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the assistant, which is made if there is none")
        parser.add_argument("file", type=Path)
        parser.add_argument("--language", choices=LANGUAGES, help="by default the assistant's, or else the questions'")
        parser.add_argument("--encoding", default=ENCODING, help="of a CSV file that is not UTF-8, such as cp949")
        how = parser.add_mutually_exclusive_group()
        how.add_argument("--publish", action="store_true", help="also publish the draft, if it passes every check")
        how.add_argument("--preview", action="store_true", help="list the changes, and make none")

    def handle(self, slug: str, file: Path, encoding: str, **options: Any) -> None:
        if not is_name(slug := unicodedata.normalize("NFC", slug)):
            raise CommandError(f"{slug!r} cannot be a short name. {BAD_NAME}", returncode=2)
        try:
            sheet = read_faq(sheet_bytes(file), SOURCE_LANGUAGE, codecs.lookup(encoding).name)
        except LookupError:
            raise CommandError(f"there is no text encoding {encoding!r}", returncode=2) from None
        except RefusedDocument as refused:
            raise self._refusal(file, refused) from None
        installation.migrate()
        try:
            self._import(slug, sheet, name_of(file), options["language"], options["publish"], options["preview"])
        except RefusedDocument as refused:
            raise self._refusal(file, refused) from None
        except (StaleDraft, NoDraft):
            raise CommandError("someone saved the draft meanwhile, and nothing was changed; run this again") from None

    def _import(self, slug: str, sheet: Sheet, note: str, language: str | None, publish: bool, preview: bool) -> None:
        draft = load_draft(row) if (row := find_by_slug(slug)) else None
        before = draft.document if draft else Assistant(slug=slug, language=language_of(sheet.entries))
        if not isinstance(before, Assistant):
            raise CommandError(f"{slug} is a scenario, and questions and answers belong to an assistant")
        start = before.model_copy(update={"language": language or before.language})
        after, tally, warnings = replace_faq(start, sheet.entries, SOURCE_LANGUAGE)
        for warning in (*sheet.notes, *warnings):
            self.stderr.write(f"warning: {warning}")
        if preview:
            for change in difference(before, after, SOURCE_LANGUAGE):
                self.stdout.write(change.with_section)
            self.stdout.write(f"{slug}: {tally}; nothing was saved")
            return
        version = draft.version if draft else 0
        imported = import_document(after, None, publish=publish, note=note, allow_errors=True, version=version)
        outcome = f"published as revision {imported.revision.number}" if imported.revision else "imported as a draft"
        self.stdout.write(f"{slug}: {tally}; {outcome}")

    def _refusal(self, file: Path, refused: RefusedDocument) -> CommandError:
        reasons = [f"{each.severity}: {each if each.path else each.message} [{each.code}]" for each in refused.problems]
        return self.refusal(file, reasons)
