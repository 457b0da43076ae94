"""How everything personal about a session is stored: compressed, then encrypted with the session's own key."""

from typing import Literal

from logs_app.dictionaries import dictionary_of
from logs_app.models import Log
from scenarios_app.installation import keys
from scenarist.vault.keys import Key

Purpose = Literal[b"entry", b"state", b"input", b"reply", b"user"]


class Erased(Exception):
    """The session's key was destroyed."""


class Sealer:
    def __init__(self, key: Key, revision_id: int) -> None:
        self.key, self.revision_id = key, revision_id

    @classmethod
    def unwrap(cls, wrapped_key: bytes | memoryview | None, revision_id: int) -> "Sealer":
        if wrapped_key is None:
            raise Erased
        return cls(keys().installation.unwrap(bytes(wrapped_key)), revision_id)

    @classmethod
    def of(cls, log: Log) -> "Sealer":
        return cls.unwrap(log.wrapped_key, log.revision_id)

    def seal(self, plain: bytes, purpose: Purpose) -> bytes:
        return self.key.seal(dictionary_of(self.revision_id).compress(plain), purpose)

    def open(self, sealed: bytes | memoryview, purpose: Purpose) -> bytes:
        return dictionary_of(self.revision_id).decompress(self.key.open(bytes(sealed), purpose))


def hash_user_id(user_id: str) -> bytes:
    return keys().hash(b"user", user_id.encode())


def user_id_of(log: Log) -> str | None:
    return Sealer.of(log).open(log.sealed_user_id, b"user").decode() if log.sealed_user_id else None
