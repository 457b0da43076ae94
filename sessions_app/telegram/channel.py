"""Telegram as a messenger."""

import asyncio
import hmac

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from scenarios_app.pictures import picture_at
from scenarist import http
from scenarist.dialog.i18n import Language
from sessions_app.channels.activity import note_error
from sessions_app.channels.base import ChannelError, Json, Messenger, Rendered
from sessions_app.channels.models import Channel
from sessions_app.inbox.threads import from_cache
from sessions_app.telegram import api, listener, rendering
from sessions_app.telegram.types import Update
from sessions_app.telegram.updates import take_update


class Bot(msgspec.Struct):
    id: int
    username: str


class Telegram(Messenger):
    kind, label, takes_token, listens = "telegram", _("Telegram"), True, True

    def render(self, message: Json) -> Rendered:
        return rendering.render(message)

    def preview(self, messages: list[Json], language: Language) -> Rendered:
        return rendering.preview(messages)

    async def receive(self, request: HttpRequest, channel: Channel) -> HttpResponse:
        """Telegram repeats an update until it is answered with 2xx."""
        secret = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(secret.encode(), channel.secret(b"webhook").encode()):
            return HttpResponse(status=403)
        try:
            update = msgspec.json.decode(request.body, type=Update)
        except (msgspec.DecodeError, ValueError, RecursionError):
            note_error(channel, "bad_request")
            return HttpResponse()
        is_taken = await asyncio.wrap_future(http.start(take_update(channel, update)))
        return HttpResponse() if is_taken else HttpResponse(status=503, headers={"Retry-After": "2"})

    async def send(self, channel: Channel, user: str, part: Json) -> None:
        try:
            await _send(channel, user, part)
        except ChannelError as error:
            if error.code != "HTTP 400" or not (instead := rendering.plainer(part)):
                raise
            note_error(channel, error.code, error.detail)
            for each in instead:
                await _send(channel, user, each)

    async def identify(self, channel: Channel) -> tuple[str, str]:
        bot = await api.ask(channel, "getMe", {}, Bot)
        if listener.polls(channel):
            await api.call(channel, "deleteWebhook", {})  # whoever connects a bot means it to answer from here
        return str(bot.id), bot.username

    async def listen(self, channel: Channel) -> None:
        await listener.listen(channel)

    def address(self, channel: Channel) -> str:
        return f"https://t.me/{channel.bot_name}"


async def _send(channel: Channel, user: str, part: Json) -> None:
    parameters = {key: value for key, value in part.items() if key not in ("method", "alt")} | {"chat_id": int(user)}
    if "photo" in part and (picture := await from_cache(picture_at, part["photo"])):
        parameters["photo"] = bytes(picture.content)  # Telegram may be unable to reach this server
    await api.send(channel, part["method"], parameters)
