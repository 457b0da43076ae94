"""HTTP to an OpenAI-compatible endpoint, within a wall-clock deadline."""

import logging
import time
from collections.abc import Mapping
from typing import Any

import openai

from scenarist.http import as_utf8, client_options, finish_by, read_body
from scenarist.llm.client import Failed

CONNECT_SECONDS = 5  # so that an endpoint that is down does not hold every turn for its whole deadline
LONGEST_PAUSE = 120

logger = logging.getLogger(__name__)


class Connection:
    def __init__(self, base_url: str, api_key: str | None) -> None:
        self._base_url, self._api_key = base_url, api_key
        # A connection pool is scanned on every call, which slows as it grows. So each call borrows a client of its own.
        self._idle: list[openai.AsyncOpenAI] = []
        self._paused_until: dict[str, float] = {}

    def post(self, request: dict[str, Any], deadline: float) -> bytes:
        """The completion's body. Raises Failed."""
        if time.monotonic() < self._paused_until.get(request["model"], 0):
            raise Failed("rate_limited")
        try:
            return finish_by(deadline, self._post(request))
        except TimeoutError:
            raise Failed("timeout") from None
        except Failed:
            raise
        except Exception as error:  # the network's, or a malformed base URL's. Its text could quote the key
            logger.warning("The language model could not be called: %s", type(error).__name__)
            raise Failed("unreachable") from None

    async def _post(self, request: dict[str, Any]) -> bytes:
        client = self._idle.pop() if self._idle else self._connect()
        try:
            async with client.chat.completions.with_streaming_response.create(
                model=request["model"], messages=[], extra_body=request
            ) as response:
                if (body := await read_body(response.iter_bytes())) is None:
                    raise Failed("cut_off")
                return as_utf8(body, response.http_response.charset_encoding)
        except _Status as status:
            if pause := _retry_after(status.headers):
                self._paused_until[request["model"]] = time.monotonic() + pause
            raise Failed("rate_limited" if status.code == 429 else f"http_{status.code}") from None
        finally:
            self._idle.append(client)  # there are never more than there were calls at once

    def _connect(self) -> openai.AsyncOpenAI:
        http = openai.DefaultAsyncHttpxClient(
            **client_options(self._base_url), event_hooks={"response": [_refuse_unless_ok]}
        )
        return openai.AsyncOpenAI(
            base_url=self._base_url,
            api_key=self._api_key or "none",  # a local server needs no key, but the client insists on one
            max_retries=0,  # a retry waits as long as the endpoint says, while the rules can answer now
            timeout=openai.Timeout(None, connect=CONNECT_SECONDS),
            default_headers={"Accept-Encoding": "identity"},  # so that a small body cannot swell before it is measured
            http_client=http,
        )


class _Status(openai.OpenAIError):
    """The client lets errors of its own family through."""

    def __init__(self, code: int, headers: Mapping[str, str]) -> None:
        self.code, self.headers = code, headers


async def _refuse_unless_ok(response: Any) -> None:
    """Runs on the headers, before the client would read an error's body, of any size."""
    if response.status_code != 200:
        raise _Status(response.status_code, response.headers)


def _retry_after(headers: Mapping[str, str]) -> float:
    try:
        return min(LONGEST_PAUSE, max(0, float(headers.get("retry-after", 0))))
    except ValueError:  # a date, which these endpoints do not send
        return 0
