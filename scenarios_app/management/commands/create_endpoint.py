import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from scenarios_app import installation
from scenarios_app.credentials import Credentials, check_authentication, checked_headers, seal_credentials
from scenarios_app.management.base import ScenaristCommand
from scenarios_app.models.access import METHODS, Endpoint, only_post
from scenarios_app.openapi_documents import read_operations


class Command(ScenaristCommand):
    help = "Register an endpoint, and print the secret that its calls are signed with. It is shown only now."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
        add("name", help="what scenarios call it")
        add("url")
        add("--method", **several, type=str.upper, choices=METHODS, help="the methods to allow (default: POST)")
        add("--header", **several, metavar="NAME=VARIABLE", help="a header, with the variable that holds its value")
        add("--authentication", default="", choices=Endpoint.Authentication.values[1:])
        add("--user", metavar="VARIABLE", help="the variable that holds the user name or client ID")
        add("--password", metavar="VARIABLE", help="the variable that holds the password or client secret")
        add("--token-url", default="", metavar="URL")
        add("--scope", default="")
        add("--certificate", type=Path, metavar="FILE", help="a private certificate authority, in PEM")
        add("--openapi", type=Path, metavar="FILE", help="its OpenAPI document, for the studio")
        add("--timeout", type=int, default=5, metavar="SECONDS")
        add(
            "--ignores-repeats",
            action="store_true",
            help="it ignores a repeated webhook-id, so retries are safe",
        )
        add("--replace", action="store_true", help="replace the settings of one that exists, and keep its secret")

    def handle(self, name: str, replace: bool, **options: Any) -> None:
        installation.migrate()
        endpoint = Endpoint.objects.filter(name=name).first() or Endpoint(name=name)
        if endpoint.pk and not replace:
            raise CommandError(f"the endpoint {name} exists; give --replace to replace its settings")
        try:
            _set_up(endpoint, options)
        except ValidationError as error:
            named = getattr(error, "message_dict", {"": error.messages}).items()
            lines = (f"{field}: {text}".removeprefix(": ") for field, texts in named for text in texts)
            raise CommandError(" ".join(lines), returncode=2) from None
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}", returncode=2) from None
        secret = installation.endpoint_secret(endpoint) if endpoint.pk else installation.new_endpoint_secret(endpoint)
        endpoint.save()
        self.stdout.write(secret)


def _set_up(endpoint: Endpoint, options: dict[str, Any]) -> None:
    for key in ("url", "authentication", "token_url", "scope", "ignores_repeats"):
        setattr(endpoint, key, options[key])
    endpoint.methods = list(dict.fromkeys(options["method"])) or only_post()
    endpoint.timeout_seconds = options["timeout"]
    endpoint.certificate = options["certificate"].read_text("utf-8-sig", "replace") if options["certificate"] else ""
    endpoint.operations = read_operations(options["openapi"].read_bytes()) if options["openapi"] else []
    pairs = (each.partition("=") for each in options["header"])
    headers = checked_headers((name, _variable("--header", variable)) for name, _, variable in pairs)
    user, password = (_variable(f"--{key}", options[key]) if options[key] else "" for key in ("user", "password"))
    check_authentication(endpoint, credentials := Credentials(headers, user, password))
    endpoint.sealed_credentials = seal_credentials(credentials)
    endpoint.full_clean(exclude=["sealed_secret", "sealed_credentials", "operations"])


def _variable(option: str, name: str) -> str:
    """The error does not quote the name, which may be the secret itself, given by mistake."""
    if not (value := os.environ.get(name, "").strip()):
        raise CommandError(f"{option} takes the name of an environment variable, and one is not set", returncode=2)
    return value
