"""Signed calls to the endpoints that an administrator registered (Standard Webhooks)."""

import time
from datetime import UTC, datetime
from typing import Any, NamedTuple

import httpx
import msgspec
from django.db import connection
from standardwebhooks import Webhook

from scenarios_app.installation import endpoint_secret
from scenarios_app.models import Endpoint
from scenarist.calling import client_options, finish_by, read_body
from scenarist.dialog.format.values import is_too_deep
from scenarist.dialog.runtime.inputs import WebhookCall, WebhookResult

PAUSES = (0.2, 1)  # seconds before the second and the third try within a turn


class Answer(NamedTuple):
    content: bytes = b""
    failure: str | None = None
    """A code of `wording.failures`."""
    status: int | None = None
    may_pass: bool = False
    """Whether the same call might work a moment later."""


def call_with_retries(call: WebhookCall, call_id: str, deadline: float) -> WebhookResult:
    answer = post(call.endpoint, call_id, call.body, deadline)
    for pause in PAUSES:
        if not answer.may_pass or time.monotonic() + pause + 1 > deadline:
            break
        time.sleep(pause)
        answer = post(call.endpoint, call_id, call.body, deadline)
    if answer.failure:
        return WebhookResult(failure=answer.failure)
    try:
        response = msgspec.json.decode(answer.content or b"null")
    except (msgspec.DecodeError, ValueError, RecursionError):
        return WebhookResult(failure="response_not_json" if call.needs_response else None)
    return WebhookResult(failure="response_too_deep") if is_too_deep(response) else WebhookResult(response)


def post(name: str, call_id: str, body: dict[str, Any], deadline: float) -> Answer:
    endpoint = Endpoint.objects.filter(name=name, is_active=True).first()
    connection.close()
    if endpoint is None:
        return Answer(failure="no_endpoint")
    content, now = msgspec.json.encode(body), datetime.now(UTC)
    headers = {
        "content-type": "application/json",
        "accept-encoding": "identity",
        "webhook-id": call_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(endpoint_secret(endpoint)).sign(call_id, now, content.decode()),
    }
    if (started := time.monotonic()) >= deadline:
        return Answer(failure="timeout")  # a call that is cut off at once might still be carried out
    try:
        return finish_by(min(started + endpoint.timeout_seconds, deadline), _post(endpoint.url, content, headers))
    except TimeoutError:
        return Answer(failure="timeout", may_pass=True)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return Answer(failure="unreachable", may_pass=isinstance(error, httpx.NetworkError | httpx.RemoteProtocolError))


async def _post(url: str, content: bytes, headers: dict[str, str]) -> Answer:
    async with (
        httpx.AsyncClient(**client_options(url), timeout=None) as client,
        client.stream("POST", url, content=content, headers=headers) as response,
    ):
        status = response.status_code
        if not response.is_success:
            return Answer(failure=f"HTTP {status}", status=status, may_pass=status in (408, 429) or status >= 500)
        body = await read_body(response.aiter_raw())  # raw, so that a small compressed body cannot grow past the limit
        return Answer(failure="response_too_large", status=status) if body is None else Answer(body, status=status)
