from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from scenarios_app import installation
from scenarios_app.imports import import_document
from scenarios_app.management.base import ScenaristCommand
from scenarios_app.publish import MAX_NOTE
from scenarist.dialog.format.problems import Problem, RefusedDocument
from scenarist.terminal.documents import read_file


class Command(ScenaristCommand):
    help = "Replace the draft of a scenario or an assistant with a file, all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--note", default="", help="what changed, for the history")
        how = parser.add_mutually_exclusive_group()
        how.add_argument("--publish", action="store_true", help="also publish it, if it passes every check")
        how.add_argument("--allow-errors", action="store_true", help="take an unfinished draft")

    def handle(self, file: Path, publish: bool, allow_errors: bool, note: str, **options: Any) -> None:
        if len(note) > MAX_NOTE or not "".join(note.split()).isprintable():
            raise CommandError(f"a note is at most {MAX_NOTE:,} printable characters", returncode=2)
        try:
            document = read_file(file)
            installation.migrate()
            imported = import_document(
                document, None, publish=publish, note=note, allow_errors=allow_errors, language=document.language
            )
        except RefusedDocument as refused:
            raise self.refusal(file, map(_line, refused.problems)) from None
        for problem in imported.problems:
            self.stderr.write(_line(problem))
        outcome = f"published as revision {imported.revision.number}" if imported.revision else "imported as a draft"
        self.stdout.write(f"{document.slug}: {outcome}")


def _line(problem: Problem) -> str:
    return f"{problem.severity}: {problem} [{problem.code}]"
