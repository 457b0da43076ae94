"""What the commands that export and import a sheet share."""

from argparse import ArgumentParser
from pathlib import Path

from django.core.management.base import CommandError

from scenarios_app import installation
from scenarios_app.drafts import AnyDocument, Draft, load_draft
from scenarios_app.management.base import row_named
from scenarist.dialog.i18n import LANGUAGES, Language


def add_sheet_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("slug")
    parser.add_argument("file", type=Path, help="XLSX, or CSV in UTF-8")
    parser.add_argument("--language", choices=LANGUAGES, help="of the translation (default: the first other one)")


def draft_and_language(slug: str, language: Language | None) -> tuple[Draft[AnyDocument], Language]:
    installation.migrate()
    draft = load_draft(row_named(slug))
    if language == draft.document.language:
        raise CommandError(f"{slug} is written in {language}; name the language of the translation", returncode=2)
    return draft, language or next(each for each in LANGUAGES if each != draft.document.language)
