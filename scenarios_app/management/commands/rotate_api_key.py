from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from scenarios_app import installation
from scenarios_app.management.base import ScenaristCommand
from scenarios_app.models import ApiKey


class Command(ScenaristCommand):
    help = "Give an API key a new secret, and print it. The key keeps its sessions, and the old secret stops working."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the key's name, or its first 10 characters as the admin shows them")

    def handle(self, name: str, **options: Any) -> None:
        if not name.isprintable():
            raise CommandError("a key's name is printable characters", returncode=2)
        installation.migrate()
        named = ApiKey.objects.filter(name=name.strip()) | ApiKey.objects.filter(prefix=name.strip())
        if not (keys := list(named.filter(is_active=True).order_by("pk"))):
            raise CommandError(f"the key {name!r} was revoked" if named else f"there is no key called {name!r}")
        if len(keys) > 1:
            starts = ", ".join(key.prefix for key in keys)
            raise CommandError(f"{len(keys)} keys are called {name!r}. Name one by how it starts: {starts}")
        self.stdout.write(keys[0].rotate())
