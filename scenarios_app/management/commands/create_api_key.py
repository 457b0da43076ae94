from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from scenarios_app import installation
from scenarios_app.models import ApiKey


class Command(BaseCommand):
    help = "Print a new API key. It is shown only now."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="who or what will use the key")
        parser.add_argument("--can-author", action="store_true", help="let it import, publish and export scenarios")

    def handle(self, name: str, can_author: bool, **options: Any) -> None:
        key = ApiKey(name=name.strip(), can_author=can_author)
        if not (0 < len(key.name) <= 100 and key.name.isprintable()):
            raise CommandError("a key's name is 1 to 100 printable characters", returncode=2)
        installation.migrate()
        secret = key.generate()
        key.save()
        self.stdout.write(secret)
