"""HTTP client code shared by calls to a language model and to a webhook.

They all run on one background loop, because only an async call can be stopped at a deadline: a client's own time-out
is per read, so a trickled reply would outlast it.
"""

import asyncio
import codecs
import json
import os
import threading
import time
from collections.abc import AsyncIterator, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from ssl import SSLContext
from typing import Any, TypeVar

import httpx

T = TypeVar("T")

MAX_RESPONSE = 256 * 1024  # a model's longest answer takes under 20 KB
LOOK_UPS = 256  # of host names, at once. By default there are so few that one slow name server holds up every call

_starting = threading.Lock()


def finish_by(deadline: float, call: Coroutine[Any, Any, T]) -> T:
    """Raises TimeoutError at the deadline, which is a `time.monotonic()` value."""
    with _starting:
        loop = _loop(os.getpid())
    running = asyncio.run_coroutine_threadsafe(call, loop)
    try:
        return running.result(deadline - time.monotonic())
    finally:
        running.cancel()


async def read_body(chunks: AsyncIterator[bytes]) -> bytes | None:
    """None as soon as it is larger than MAX_RESPONSE."""
    body = bytearray()
    async for chunk in chunks:
        body += chunk
        if len(body) > MAX_RESPONSE:
            return None
    return bytes(body)


def as_utf8(body: bytes, charset: str | None) -> bytes:
    """A JSON body with no BOM, given its declared charset. One that is not in that charset is left to the parser."""
    try:
        marked = json.detect_encoding(body)
        name = codecs.lookup(charset).name if charset and marked == "utf-8" else marked
        if name == "iso8859-1" and body.decode(errors="ignore").encode() == body:
            return body  # Java servers put this label on UTF-8 by default
        return body.decode("cp949" if name == "euc_kr" else name).encode()  # as browsers do: it has every syllable
    except (LookupError, ValueError):
        return body


def client_options(url: str) -> dict[str, Any]:
    """For an httpx client that calls this address."""
    host = httpx.URL(url).host
    is_local = host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.")
    return {
        "verify": _certificates(),
        "follow_redirects": False,  # which would send users' data on to any host
        "trust_env": not is_local,  # or HTTP_PROXY would get what is meant for this computer
    }


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """Keyed by process, since a thread does not survive a fork."""
    loop = asyncio.new_event_loop()
    loop.set_default_executor(ThreadPoolExecutor(LOOK_UPS))
    threading.Thread(target=loop.run_forever, name="calls", daemon=True).start()
    return loop


@cache
def _certificates() -> SSLContext:
    """Shared, because loading them takes longer than many calls."""
    return httpx.create_ssl_context()
