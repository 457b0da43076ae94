"""Signed calls to the endpoints that an administrator registered (Standard Webhooks)."""

import asyncio
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

import httpx
import msgspec
from django.db import connection
from standardwebhooks import Webhook

from scenarios_app.installation import endpoint_secret
from scenarios_app.models import Endpoint
from scenarist.dialog.format.values import is_too_deep
from scenarist.dialog.runtime.inputs import WebhookCall, WebhookResult
from scenarist.http import as_utf8, client_options, finish_by, read_body

PAUSES = (0.2, 1)  # seconds before the second and the third try within a turn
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

    @property
    def is_accepted(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


def call_with_retries(call: WebhookCall, call_id: str, deadline: float, is_repeat: bool = False) -> WebhookResult:
    """`is_repeat` says that an earlier run of the turn may have sent this call."""
    body_use: BodyUse = "needed" if call.needs_response else "for_the_log"
    failures = ["no_answer"] if is_repeat else []
    for pause in (*PAUSES, None):
        answer = post(call.endpoint, call_id, call.body, deadline, body_use)
        if answer.failure is None:
            return _read(answer.content, call.needs_response)
        failures.append(answer.failure)
        if pause is None or not answer.is_retryable or time.monotonic() + pause + 1 > deadline:
            break
        time.sleep(pause)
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


def post(
    name: str, call_id: str, body: dict[str, Any], deadline: float, body_use: BodyUse = "ignored"
) -> EndpointResponse:
    endpoint = Endpoint.objects.filter(name=name, is_active=True).first()
    connection.close()
    if endpoint is None:
        return EndpointResponse(failure="no_endpoint")
    content, now = msgspec.json.encode(body), datetime.now(UTC)
    headers = {
        "content-type": "application/json",
        "accept-encoding": "identity",
        "webhook-id": call_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(endpoint_secret(endpoint)).sign(call_id, now, content.decode()),
    }
    if (started := time.monotonic()) >= deadline:
        return EndpointResponse(failure="timeout")  # a call that is cut off at once might still be carried out
    answer = EndpointResponse()
    try:
        posting = _post(endpoint.url, content, headers, body_use, answer)
        finish_by(min(started + endpoint.timeout_seconds, deadline), posting)
    except TimeoutError:
        failure, is_retryable = "timeout", True
    except (httpx.ConnectError, httpx.ProxyError, httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
        failure, is_retryable = "unreachable", isinstance(error, httpx.ConnectError)
    except (httpx.HTTPError, OSError):  # a TLS error after the handshake comes as it is
        failure, is_retryable = "no_answer", True
    else:
        return answer
    if answer.is_accepted and body_use != "needed":
        return EndpointResponse(status=answer.status)
    return EndpointResponse(failure=failure, is_retryable=is_retryable)


async def _post(url: str, content: bytes, headers: dict[str, str], body_use: BodyUse, answer: EndpointResponse) -> None:
    """Fills in `answer` as it comes, so that its status is known even if its body never ends."""
    async with (
        httpx.AsyncClient(**client_options(url), timeout=None) as client,
        client.stream("POST", url, content=content, headers=headers) as response,
    ):
        answer.status = status = response.status_code
        if not answer.is_accepted:
            answer.failure, answer.is_retryable = f"HTTP {status}", status in (408, 429) or status >= 500
        elif body_use != "ignored":
            async with asyncio.timeout(None if body_use == "needed" else LOG_BODY_TIMEOUT):
                body = await read_body(response.aiter_raw())  # raw, so that a compressed body cannot pass the limit
            if body is not None:
                answer.content = as_utf8(body, response.charset_encoding)
            elif body_use == "needed":
                answer.failure = "response_too_large"
