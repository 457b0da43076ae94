"""Send a slow turn's reply to the address that came with its request. That works once, and for a minute."""

import asyncio
import logging
import re
from fnmatch import fnmatchcase

import msgspec
from django.conf import settings

from scenarios_app.outages import is_outage
from scenarist import http
from sessions_app.channels.activity import note_error
from sessions_app.channels.base import Json
from sessions_app.channels.models import Channel
from sessions_app.kakao.replies import reply_with_held, settle

WAIT, TIME_LIMIT = 45, 8  # seconds, which with the request's own 4 stay within the minute
HEAD_START = 0.5  # seconds for the skill's answer, which must tell Kakao to expect the callback
ADDRESS = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]{1,5})?)/[!-~]{0,2000}")

logger = logging.getLogger(__name__)


class CallbackResult(msgspec.Struct):
    status: str = ""


def is_kakaos(url: str) -> bool:
    """The address comes from the caller, who must not be able to send a user's reply anywhere else."""
    found = ADDRESS.fullmatch(url)
    return found is not None and any(fnmatchcase(found[1], origin) for origin in settings.KAKAO_CALLBACK_ORIGINS)


async def call_back(channel: Channel, user: str, url: str) -> None:
    """On the background loop. The turn stays held unless Kakao takes it, so a failure or a crash loses nothing."""
    try:
        await asyncio.sleep(HEAD_START)
        reply = await reply_with_held(channel, user, WAIT)
        if failure := await _post(url, reply.body):
            note_error(channel, "callback_failed", failure)
        else:
            await settle(channel, user, reply)
    except Exception as error:
        if not is_outage(error):
            logger.exception("A callback of the channel %s failed.", channel.client)


async def _post(url: str, body: Json) -> str:
    """Why it failed, if it did. The address is a secret, so no error's text is used."""
    errors: tuple[type[Exception], ...] = (*http.network_errors(), msgspec.DecodeError)
    try:
        async with (
            asyncio.timeout(TIME_LIMIT),
            http.new_session(keep_alive=False) as session,
            session.post(**http.request_options(url), data=msgspec.json.encode(body)) as response,
        ):
            if response.status != 200:
                return f"HTTP {response.status}"
            status = msgspec.json.decode(await http.read_body(response) or b"", type=CallbackResult).status
    except errors as error:
        return type(error).__name__
    return "" if status == "SUCCESS" else status[:20] or "no status"
