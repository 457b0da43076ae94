"""Requests to the Bot API, on the background loop. The token is in every URL, so no error may quote one."""

import asyncio
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import quote

import msgspec
from django.conf import settings

from scenarist import http
from sessions_app.channels.base import ChannelError, Json
from sessions_app.channels.models import Channel

if TYPE_CHECKING:
    import aiohttp

T = TypeVar("T")

TOKEN = re.compile(r"[0-9]{1,20}:[A-Za-z0-9_-]{1,200}")
TIME_LIMIT = 15  # seconds
MAX_RESPONSE = 16 * 1024 * 1024  # 100 updates, each of which may quote another message
PER_SECOND = 30  # messages of one bot


class Hints(msgspec.Struct):
    retry_after: float = 0


class ApiResponse(msgspec.Struct):
    ok: bool
    result: msgspec.Raw = msgspec.Raw(b"null")
    description: str = ""
    parameters: Hints = msgspec.field(default_factory=Hints)


class FileLocation(msgspec.Struct):
    file_path: str


async def call(channel: Channel, method: str, parameters: Json, seconds: float = TIME_LIMIT) -> msgspec.Raw:
    """A parameter that is bytes is uploaded. Raises ChannelError."""
    status, content = await _request(channel, "POST", f"bot{{}}/{method}", parameters, seconds, MAX_RESPONSE)
    try:
        answer = msgspec.json.decode(content or b"", type=ApiResponse)
    except (ValueError, msgspec.DecodeError):
        raise ChannelError(f"HTTP {status}") from None  # from a proxy on the way, which says nothing of the request
    if answer.ok:
        return answer.result
    raise _refusal(status, answer.description.replace(channel.token, "…"), answer.parameters.retry_after)


async def ask(channel: Channel, method: str, parameters: Json, result: type[T], seconds: float = TIME_LIMIT) -> T:
    """Like `call`, for a method whose result is needed."""
    try:
        return msgspec.json.decode(await call(channel, method, parameters, seconds), type=result)
    except msgspec.DecodeError:
        raise ChannelError("response_not_json") from None


async def download(channel: Channel, file_id: str, limit: int) -> bytes | None:
    """None if it is larger than the limit. Raises ChannelError."""
    path = quote((await ask(channel, "getFile", {"file_id": file_id}, FileLocation)).file_path)
    status, content = await _request(channel, "GET", f"file/bot{{}}/{path}", None, TIME_LIMIT, limit)
    if status != 200:
        raise ChannelError(f"HTTP {status}")
    return content


async def send(channel: Channel, method: str, parameters: Json) -> None:
    """Like `call`, for a message. Its place is free a second after the answer, so no delay can make a burst."""
    await (places := _places(os.getpid(), channel.pk)).acquire()
    try:
        await call(channel, method, parameters)
    finally:
        asyncio.get_running_loop().call_later(1, places.release)


@cache
def _places(process: int, channel: int) -> asyncio.Semaphore:
    return asyncio.Semaphore(PER_SECOND)


def _refusal(status: int, description: str, retry_after: float) -> ChannelError:
    if status == 429:
        return ChannelError("flood_control", description, max(1, retry_after))
    if status == 403 or "chat not found" in description:
        return ChannelError("user_gone", description, is_final=True)
    if status == 400:
        # After "Bad Request:" and the cause, it may quote an address that holds a user's values.
        return ChannelError("HTTP 400", re.sub(r"""['"].*|\S+://.*""", "…", description), is_final=True)
    return ChannelError(
        {401: "bad_token", 404: "bad_token", 409: "conflict"}.get(status, f"HTTP {status}"), description
    )


async def _request(
    channel: Channel, verb: str, path: str, parameters: Json | None, seconds: float, limit: int
) -> tuple[int, bytes | None]:
    """`path` has {} for the token. The body is None if it is longer than the limit."""
    if not TOKEN.fullmatch(token := channel.token):
        raise ChannelError("bad_token")
    with _without_the_url():
        options = http.request_options(f"{settings.TELEGRAM_API}/{path.format(token)}") | _body(parameters)
        async with asyncio.timeout(seconds), _session(os.getpid()).request(verb, **options) as response:
            return response.status, await http.read_bytes(response, limit)


def _body(parameters: Json | None) -> Json:
    import aiohttp

    if parameters is None or not any(isinstance(value, bytes) for value in parameters.values()):
        return {"data": None if parameters is None else msgspec.json.encode(parameters)}
    form = aiohttp.FormData()
    for name, value in parameters.items():
        if isinstance(value, bytes):
            form.add_field(name, value, filename=name)
        else:
            form.add_field(name, value if isinstance(value, str) else msgspec.json.encode(value).decode())
    payload = form()
    return {"data": payload, "headers": {"Content-Type": payload.content_type}}


@contextmanager
def _without_the_url() -> Iterator[None]:
    import aiohttp

    try:
        yield
    except (aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError, aiohttp.InvalidURL):
        raise ChannelError("unreachable") from None
    except TimeoutError:
        raise ChannelError("timeout") from None
    except http.network_errors():
        raise ChannelError("no_answer") from None


@cache
def _session(process: int) -> "aiohttp.ClientSession":
    """Keyed by process, like the loop."""
    return http.lasting_session()
