"""The installation's database and keys."""

import base64
import secrets
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from scenarios_app.models import Endpoint, Keyring
from scenarist.vault.files import read_or_create_secret
from scenarist.vault.keys import KEY_BYTES, CannotOpen, Key, keyed_hash


class Keys(NamedTuple):
    installation: Key
    """Wraps every other key."""
    hashing: Key
    """Unchanged by key rotation, since the log's hash chains depend on it."""

    def hash(self, purpose: bytes, data: bytes) -> bytes:
        return keyed_hash(self.hashing.secret, purpose, data)


def migrate() -> None:
    """Bring the database up to date, and make or check the keys."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    keys()


@cache
def keys() -> Keys:
    """Raises ImproperlyConfigured if the key is missing or wrong. A new one is made only for a new database."""
    keyring, file = Keyring.objects.first(), settings.INSTALLATION_KEY_FILE
    if keyring and not settings.INSTALLATION_KEY and not file.exists():
        raise ImproperlyConfigured(
            f"this database is encrypted with an installation key, but {file} is missing and SCENARIST_KEY is not set; "
            "restore the key from your backup"
        )
    source = "SCENARIST_KEY" if settings.INSTALLATION_KEY else file
    installation = parse_key(settings.INSTALLATION_KEY or read_or_create_secret(file), str(source))
    if keyring is None:
        keyring = Keyring.objects.get_or_create(pk=1, defaults={"wrapped_hash_key": installation.wrap(Key())})[0]
    try:
        return Keys(installation, installation.unwrap(bytes(keyring.wrapped_hash_key)))
    except CannotOpen:
        raise ImproperlyConfigured(f"the installation key in {source} is not the one this database uses") from None


def parse_key(text: str, source: str) -> Key:
    if len(text) != 2 * KEY_BYTES or text.strip("0123456789abcdefABCDEF"):
        raise ImproperlyConfigured(f"the installation key in {source} must be {2 * KEY_BYTES} hexadecimal digits")
    return Key(bytes.fromhex(text))


def seal_secret(secret: str) -> bytes:
    return keys().installation.seal(secret.encode(), b"endpoint")


def new_endpoint_secret(endpoint: Endpoint) -> str:
    """Gives it one, unsaved, and returns that."""
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    endpoint.sealed_secret = seal_secret(secret)
    return secret


def endpoint_secret(endpoint: Endpoint) -> str:
    return keys().installation.open(bytes(endpoint.sealed_secret), b"endpoint").decode()
