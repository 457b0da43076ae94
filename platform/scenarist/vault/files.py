"""Secrets kept in files that only their owner can read."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from scenarist.vault.keys import KEY_BYTES


def read_or_create_secret(path: Path) -> str:
    """64 hexadecimal digits. Processes that start together all get the same ones."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:  # created with mode 600
            draft.write(secrets.token_hex(KEY_BYTES) + "\n")
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()


def sync(path: Path) -> None:
    """Write a file or a folder to the disk. A file's name survives a power cut only once its folder is there."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
