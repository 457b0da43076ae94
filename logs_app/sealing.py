"""How everything personal about a session is stored: compressed, then encrypted with the session's own key."""

from functools import cached_property
from typing import Literal

import zstandard

from logs_app.connections import refuse_if_rotated
from logs_app.dictionaries import dictionary_of
from logs_app.models import Log
from scenarios_app.installation import keys
from scenarist.vault.keys import CannotOpen, Key

Purpose = Literal[b"entry", b"state", b"input", b"reply", b"progress", b"user"]

# The cipher's tag already vouches for the bytes, so the frame goes without its own marks.
FORMAT = zstandard.FORMAT_ZSTD1_MAGICLESS
PARAMETERS = zstandard.ZstdCompressionParameters(format=FORMAT, write_content_size=True)


class Erased(Exception):
    """The session's key was destroyed."""


class Sealer:
    """For one thread at a time."""

    def __init__(self, key: Key, revision_id: int) -> None:
        self.key, self.revision_id = key, revision_id

    @classmethod
    def unwrap(cls, wrapped_key: bytes | memoryview | None, revision_id: int) -> "Sealer":
        if wrapped_key is None:
            raise Erased
        try:
            return cls(keys().installation.unwrap(bytes(wrapped_key)), revision_id)
        except CannotOpen:
            refuse_if_rotated()
            raise

    @classmethod
    def of(cls, log: Log) -> "Sealer":
        return cls.unwrap(log.wrapped_key, log.revision_id)

    def seal(self, plain: bytes, purpose: Purpose) -> bytes:
        return self.key.seal(self._compressor.compress(plain), purpose)

    def open(self, sealed: bytes | memoryview, purpose: Purpose) -> bytes:
        return self._decompressor.decompress(self.key.open(bytes(sealed), purpose))

    @cached_property
    def _compressor(self) -> zstandard.ZstdCompressor:
        return zstandard.ZstdCompressor(dict_data=dictionary_of(self.revision_id), compression_params=PARAMETERS)

    @cached_property
    def _decompressor(self) -> zstandard.ZstdDecompressor:
        return zstandard.ZstdDecompressor(dict_data=dictionary_of(self.revision_id), format=FORMAT)


def hash_user_id(user_id: str) -> bytes:
    return keys().hash(b"user", user_id.encode())


def user_id_of(log: Log) -> str | None:
    return Sealer.of(log).open(log.sealed_user_id, b"user").decode() if log.sealed_user_id else None
