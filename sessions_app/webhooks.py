"""Signed calls to the endpoints that an administrator registered (Standard Webhooks)."""

import asyncio
import random
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
from standardwebhooks import Webhook

from scenarios_app.installation import endpoint_secret
from scenarios_app.models import Endpoint
from scenarist import http
from scenarist.dialog.format.values import is_too_deep
from scenarist.dialog.runtime.inputs import WebhookCall, WebhookResult
from scenarist.vault.keys import CannotOpen
from sessions_app.inbox.threads import Batcher

PAUSES = (0.2, 1)  # seconds before the second and the third try within a turn
JITTER = 0.25  # a pause is up to this much longer, so that calls which failed together do not return together
LOG_BODY_TIMEOUT = 1  # seconds for a body that only the log wants
NOT_SENT = ("no_endpoint", "unreachable")

BodyUse = Literal["needed", "for_the_log", "ignored"]


@dataclass
class EndpointResponse:
    content: bytes = b""
    failure: str | None = None
    """A code of `nlg.failures`."""
    status: int | None = None
    is_retryable: bool = False
    """Whether the same call might work a moment later."""
    retry_after: float = 0
    url: str = ""

    @property
    def is_accepted(self) -> bool:
        return self.status is not None and 200 <= self.status < 300

    def pause(self, usual: float) -> float:
        """The seconds until the next try."""
        return max(usual, self.retry_after) * random.uniform(1, 1 + JITTER)


async def call_with_retries(call: WebhookCall, call_id: str, deadline: float, is_repeat: bool = False) -> WebhookResult:
    """`is_repeat` says that an earlier run of the turn may have sent this call."""
    body_use: BodyUse = "needed" if call.needs_response else "for_the_log"
    failures = ["no_answer"] if is_repeat else []
    for usual in (*PAUSES, None):
        answer = await post(call.endpoint, call_id, call.body, deadline, body_use)
        if answer.failure is None:
            return _read(answer.content, call.needs_response)
        failures.append(answer.failure)
        if usual is None or not answer.is_retryable or time.monotonic() + (pause := answer.pause(usual)) + 1 > deadline:
            break
        await asyncio.sleep(pause)
    return WebhookResult(failure=max(reversed(failures), key=_how_far))


def _how_far(failure: str) -> int:
    """0 not sent, 1 refused, 2 perhaps carried out. The engine is given the failure of the try that got furthest."""
    return 0 if failure in NOT_SENT else 1 if failure.startswith("HTTP 4") else 2


def _read(content: bytes, is_needed: bool) -> WebhookResult:
    try:
        response = msgspec.json.decode(content.strip() or b"null")
        if not is_too_deep(response):
            return WebhookResult(response)
        failure = "response_too_deep"
    except RecursionError:
        failure = "response_too_deep"
    except (msgspec.DecodeError, ValueError):
        failure = "response_not_json"
    return WebhookResult(failure=failure if is_needed else None)


@Batcher
def _active_endpoint(names: list[str]) -> list[tuple[Endpoint, str] | Exception | None]:
    """Each with its secret. Never cached, so that a change in the admin holds at once."""
    found: dict[str, tuple[Endpoint, str] | Exception] = {}
    for endpoint in Endpoint.objects.filter(name__in=set(names), is_active=True):
        try:
            found[endpoint.name] = endpoint, endpoint_secret(endpoint)
        except CannotOpen as error:  # which must not fail the calls to other endpoints
            found[endpoint.name] = error
    return [found.get(name) for name in names]


async def post(
    name: str, call_id: str, body: dict[str, Any], deadline: float, body_use: BodyUse = "ignored"
) -> EndpointResponse:
    import aiohttp  # a web process has no use for it

    if (found := await _active_endpoint(name)) is None:
        return EndpointResponse(failure="no_endpoint")
    (endpoint, secret), content, now = found, msgspec.json.encode(body), datetime.now(UTC)
    headers = {
        "webhook-id": call_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(call_id, now, content.decode()),
    }
    if (seconds_left := deadline - time.monotonic()) <= 0:
        return EndpointResponse(failure="timeout")  # a call that is cut off at once might still be carried out
    try:
        options = http.request_options(endpoint.url) | {"data": content, "headers": headers}
    except ValueError:
        return EndpointResponse(failure="unreachable")
    answer = EndpointResponse(url=endpoint.url)
    try:
        async with asyncio.timeout(min(endpoint.timeout_seconds, seconds_left)):
            await _post(options, body_use, answer)
    except (aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError, aiohttp.InvalidURL) as error:
        # Only these are raised before the request is sent.
        failure, is_retryable = "unreachable", isinstance(error, aiohttp.ClientConnectorError)
    except TimeoutError:
        failure, is_retryable = "timeout", True
    except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError, ValueError):
        failure, is_retryable = "no_answer", True
    else:
        return answer
    if answer.is_accepted and body_use != "needed":
        return EndpointResponse(status=answer.status)
    return EndpointResponse(failure=failure, is_retryable=is_retryable)


async def _post(options: dict[str, Any], body_use: BodyUse, answer: EndpointResponse) -> None:
    """Fills in `answer` as it comes, so that its status is known even if its body never ends."""
    # A connection that was kept may have been closed unnoticed, and the call's outcome would then be unknown.
    async with http.new_session(keep_alive=False) as session, session.post(**options) as response:
        answer.status = status = response.status
        if not answer.is_accepted:
            answer.failure, answer.is_retryable = f"HTTP {status}", status in (408, 429) or status >= 500
            answer.retry_after = http.retry_after(response.headers)
        elif body_use != "ignored":
            async with asyncio.timeout(None if body_use == "needed" else LOG_BODY_TIMEOUT):
                body = await http.read_body(response)
            if body is not None:
                answer.content = body
            elif body_use == "needed":
                answer.failure = "response_too_large"
