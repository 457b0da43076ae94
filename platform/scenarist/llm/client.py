"""One structured call to an OpenAI-compatible endpoint, within a wall-clock deadline.

The calls of every thread run on one background loop, because only an async call can be stopped at a deadline: the
client's own time-out is per read, so a trickled reply would outlast it.
"""

import asyncio
import logging
import os
import threading
import time
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from scenarist.dialog.language.understanding import ModelUse

if TYPE_CHECKING:
    from ssl import SSLContext

    from openai import AsyncOpenAI

MAX_OUTPUT_TOKENS = 2000  # an answer takes about 100, but a reasoning model's thoughts count too
LEAST_SECONDS = 0.05

Answer = TypeVar("Answer")
logger = logging.getLogger(__name__)
_starting = threading.Lock()


class Prompt(NamedTuple):
    name: str
    """Of the schema: ASCII letters only."""
    instructions: str
    """From us and the author."""
    data: dict[str, Any]
    """Holds all that a user typed, and travels as JSON so that none of it can pass for an instruction's framing."""
    schema: dict[str, Any]


def strict_object(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class _Failed(Exception):
    """Its argument is a `ModelUse.failure`."""


class Client:
    def __init__(self, base_url: str | None, api_key: str | None) -> None:
        self._base_url, self._api_key = base_url, api_key
        # A connection pool is scanned on every call, which slows as it grows. So each call borrows a client of its own.
        self._idle: list[AsyncOpenAI] = []

    def ask(self, model: str, prompt: Prompt, shape: type[Answer], deadline: float) -> tuple[Answer | None, ModelUse]:
        """Blocks until `deadline` at most. With no answer, the use says why."""
        started, use, answer = time.monotonic(), ModelUse(model, 0), None
        try:
            completion = msgspec.json.decode(self._wait_for(_request(model, prompt), deadline), type=_Completion)
            if usage := completion.usage:
                use.input_tokens, use.output_tokens = usage.prompt_tokens or 0, usage.completion_tokens or 0
            answer = msgspec.json.decode(_content(completion), type=shape)
        except _Failed as failure:
            use.failure = str(failure)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            use.failure = "bad_json"
        use.latency_ms = round((time.monotonic() - started) * 1000)
        return answer, use

    def _wait_for(self, request: dict[str, Any], deadline: float) -> bytes:
        if not (self._base_url or self._api_key):
            raise _Failed("no_key")
        if deadline - time.monotonic() < LEAST_SECONDS:
            raise _Failed("no_time_left")
        with _starting:
            loop = _loop(os.getpid())
        call = asyncio.run_coroutine_threadsafe(self._post(request), loop)
        try:
            return call.result(deadline - time.monotonic())
        except TimeoutError:
            call.cancel()
            raise _Failed("timeout") from None
        except _Failed:
            raise
        except Exception as error:  # such as a malformed base URL. Its text could quote the key
            logger.warning("The language model could not be called: %s", type(error).__name__)
            raise _Failed("unreachable") from None

    async def _post(self, request: dict[str, Any]) -> bytes:
        import openai  # takes a third of a second

        client = self._idle.pop() if self._idle else self._connect()
        try:
            return await client.post("/chat/completions", body=request, cast_to=bytes)
        except openai.APIStatusError as error:
            raise _Failed("rate_limited" if error.status_code == 429 else f"http_{error.status_code}") from None
        except openai.APIConnectionError:
            raise _Failed("unreachable") from None
        finally:
            self._idle.append(client)

    def _connect(self) -> "AsyncOpenAI":
        import openai

        return openai.AsyncOpenAI(
            base_url=self._base_url or "https://api.openai.com/v1",
            api_key=self._api_key or "none",  # a local server needs no key, but the client insists on one
            max_retries=0,  # a retry waits as long as the endpoint says, while the rules can answer now
            timeout=None,
            http_client=openai.DefaultAsyncHttpxClient(verify=_certificates()),
        )


def _request(model: str, prompt: Prompt) -> dict[str, Any]:
    return {
        "model": model,
        "messages": [
            {"role": "system", "content": prompt.instructions},
            {"role": "user", "content": msgspec.json.encode(prompt.data).decode()},
        ],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": prompt.name, "strict": True, "schema": prompt.schema},
        },
        "max_completion_tokens": MAX_OUTPUT_TOKENS,
    }


def _content(completion: _Completion) -> str:
    if not completion.choices:
        raise _Failed("bad_json")
    choice = completion.choices[0]
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise _Failed("refused")
    if choice.finish_reason == "length":
        raise _Failed("cut_off")
    return choice.message.content or ""


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """Keyed by process, since a thread does not survive a fork."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="language-model", daemon=True).start()
    return loop


@cache
def _certificates() -> "SSLContext":
    """Shared, because loading them takes longer than many calls."""
    import httpx

    return httpx.create_ssl_context()
