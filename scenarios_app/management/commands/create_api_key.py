from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from scenarios_app import installation
from scenarios_app.management.base import ScenaristCommand
from scenarios_app.models import ApiKey, Endpoint


class Command(ScenaristCommand):
    help = "Print a new API key. It is shown only now."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="who or what will use the key")
        parser.add_argument("--can-author", action="store_true", help="let it import, publish and export scenarios")
        parser.add_argument("--endpoint", metavar="NAME", help="the endpoint that gets its users' unprompted turns")

    def handle(self, name: str, can_author: bool, endpoint: str | None, **options: Any) -> None:
        key = ApiKey(name=name.strip(), can_author=can_author)
        if not (0 < len(key.name) <= 100 and key.name.isprintable()):
            raise CommandError("a key's name is 1 to 100 printable characters", returncode=2)
        installation.migrate()
        key.endpoint = Endpoint.objects.filter(name=endpoint).first()
        if endpoint is not None and key.endpoint is None:
            raise CommandError("there is no such endpoint; register it with create_endpoint", returncode=2)
        secret = key.generate()
        key.save()
        self.stdout.write(secret)
