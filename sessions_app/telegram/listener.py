"""Have a bot's updates come here: by polling for them, or by keeping its webhook set."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec
from django.conf import settings

from sessions_app.channels.activity import note_error
from sessions_app.channels.base import ChannelError
from sessions_app.channels.models import Channel
from sessions_app.telegram import api
from sessions_app.telegram.types import Update
from sessions_app.telegram.updates import KINDS, take_update

WEBHOOK_PORTS = (None, 443, 80, 88, 8443)
POLL_SECONDS = 25
CHECK_EVERY = 60  # seconds between looks at the webhook
PAUSES = (0.5, 1, 2, 5, 10)  # after failures in a row


class Numbered(msgspec.Struct):
    update_id: int


class WebhookInfo(msgspec.Struct):
    url: str
    last_error_date: int = 0
    last_error_message: str = ""


def polls(channel: Channel) -> bool:
    public = urlsplit(settings.PUBLIC_URL)
    return channel.always_polls or public.scheme != "https" or public.port not in WEBHOOK_PORTS


async def listen(channel: Channel) -> None:
    step, failures = (Poller if polls(channel) else WebhookKeeper)(channel).step, 0
    while True:
        try:
            failures, pause = 0 if await step() else failures + 1, 0.0
        except ChannelError as error:
            note_error(channel, error.code, error.detail)
            failures, pause = failures + 1, error.retry_after
        if failures:
            await asyncio.sleep(max(pause, PAUSES[min(failures, len(PAUSES)) - 1]))


class Poller:
    """Telegram keeps an update until a later poll confirms it, which is only after it has been stored."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.offset: int | None = None
        self.taken: set[int] = set()

    async def step(self) -> bool:
        """False if an update has to be given again."""
        began, raws = time.monotonic(), await self._poll()
        # It is sent only until it has confirmed its updates: ids may later start anew, below it.
        self.offset = None
        ids, by_user = set(), defaultdict(list)
        for raw in raws:
            with suppress(msgspec.DecodeError, ValueError):
                ids.add(msgspec.json.decode(raw, type=Numbered).update_id)
                update = msgspec.json.decode(raw, type=Update)
                by_user[update.user].append(update)
        if not all(await asyncio.gather(*map(self._take_in_order, by_user.values()))):
            return False
        self.offset, self.taken = max(ids) + 1 if ids else None, set()
        if not ids:
            await asyncio.sleep(began + 0.5 - time.monotonic())  # in case a proxy ends every poll at once
        return True

    async def _poll(self) -> list[msgspec.Raw]:
        parameters = {"timeout": POLL_SECONDS, "allowed_updates": KINDS}
        parameters |= {} if self.offset is None else {"offset": self.offset}
        try:
            return await api.ask(self.channel, "getUpdates", parameters, list[msgspec.Raw], POLL_SECONDS + 10)
        except ChannelError as error:
            # Its own webhook is left from when this server had a public address. Another's is not ours to remove.
            if error.code != "conflict" or not (await _webhook_of(self.channel)).url.endswith(self.channel.path):
                raise
        await api.call(self.channel, "deleteWebhook", {})
        return []

    async def _take_in_order(self, updates: list[Update]) -> bool:
        for update in sorted(updates, key=lambda each: each.update_id):
            if update.update_id not in self.taken and not await take_update(self.channel, update):
                return False
            self.taken.add(update.update_id)
        return True


class WebhookKeeper:
    def __init__(self, channel: Channel) -> None:
        self.channel, self.is_set, self.reported = channel, False, int(time.time())

    async def step(self) -> bool:
        if not self.is_set:
            secret = self.channel.secret(b"webhook")
            parameters = {"url": self.channel.url, "secret_token": secret, "allowed_updates": KINDS}
            await api.call(self.channel, "setWebhook", parameters)
        await asyncio.sleep(CHECK_EVERY)
        webhook = await _webhook_of(self.channel)
        self.is_set = bool(webhook.url)
        if webhook.url not in ("", self.channel.url):
            note_error(self.channel, "conflict")
        elif webhook.last_error_date > self.reported:
            self.reported = webhook.last_error_date
            note_error(self.channel, "webhook_failing", webhook.last_error_message)
        return True


async def _webhook_of(channel: Channel) -> WebhookInfo:
    return await api.ask(channel, "getWebhookInfo", {}, WebhookInfo)
