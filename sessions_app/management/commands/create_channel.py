import os
import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from scenarios_app import installation
from scenarios_app.management.base import ScenaristCommand, row_named
from sessions_app.channels.connections import connect, switch_off
from sessions_app.channels.models import Channel
from sessions_app.channels.registry import messengers


class Command(ScenaristCommand):
    help = "Connect a published scenario or assistant to a messenger, and print its address."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("kind", choices=list(messengers()))
        add("slug")
        add("--token", metavar="VARIABLE", help="the variable that holds the token (default: TELEGRAM_BOT_TOKEN)")
        add("--poll", action="store_true", help="ask for messages, although SCENARIST_URL is an https address")
        add("--off", action="store_true", help="switch the channel off, and end its sessions")

    def handle(self, kind: str, slug: str, token: str | None, poll: bool, off: bool, **options: Any) -> None:
        installation.migrate()
        row = row_named(slug)
        if off:
            if (channel := Channel.objects.filter(kind=kind, **{row.kind: row}).first()) is None:
                raise CommandError(f"{slug} is not connected to {kind}")
            return switch_off(channel, "create_channel")
        messenger = messengers()[kind]
        try:
            channel = connect(kind, row, _token(kind, token) if messenger.takes_token else "", poll)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        self.stdout.write(address := messenger.address(channel))
        if address == channel.url and not settings.PUBLIC_URL:
            self.stderr.write("The service needs a public address. Set SCENARIST_URL, and run this again.")
        return None


def _token(kind: str, variable: str | None) -> str:
    """Never from the command line, which other users can see. The error does not quote what may be the token."""
    usual = f"{kind.upper()}_BOT_TOKEN"
    if token := os.environ.get(variable or usual, "").strip():
        return token
    if variable is None and sys.stdin.isatty():
        return getpass("The bot's token: ")
    raise CommandError(f"put the bot's token in {usual}, or give --token the name of another variable", returncode=2)
