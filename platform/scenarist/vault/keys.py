"""AES-256-GCM keys. Each use names its purpose, so that sealed bytes cannot be moved to another place."""

import hashlib
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

KEY_BYTES = 32
NONCE_BYTES = 12
DIGEST_BYTES = 16


class CannotOpen(Exception):
    """The bytes were altered, or sealed with another key or for another purpose."""


class Key:
    __slots__ = ("_cipher", "secret")

    def __init__(self, secret: bytes | None = None) -> None:
        self.secret = os.urandom(KEY_BYTES) if secret is None else secret
        self._cipher = AESGCM(self.secret)

    def seal(self, plain: bytes, purpose: bytes) -> bytes:
        nonce = os.urandom(NONCE_BYTES)
        return nonce + self._cipher.encrypt(nonce, plain, purpose)

    def open(self, sealed: bytes, purpose: bytes) -> bytes:
        try:
            return self._cipher.decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], purpose)
        except (InvalidTag, ValueError) as error:
            raise CannotOpen from error

    def wrap(self, key: "Key") -> bytes:
        return self.seal(key.secret, b"key")

    def unwrap(self, wrapped: bytes) -> "Key":
        return Key(self.open(wrapped, b"key"))


def keyed_hash(secret: bytes, purpose: bytes, data: bytes) -> bytes:
    """`purpose` is at most 16 bytes."""
    return hashlib.blake2b(data, key=secret, person=purpose, digest_size=DIGEST_BYTES).digest()
