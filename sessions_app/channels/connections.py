"""Connect a scenario or an assistant to a messenger, and switch that off."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from scenarios_app.drafts import author_language
from scenarios_app.models import Publishable
from scenarist import http
from sessions_app.channels.base import ChannelError
from sessions_app.channels.models import Channel, new_salt
from sessions_app.channels.registry import messengers
from sessions_app.channels.sessions import stop_sessions
from sessions_app.models import Delivery


def connect(kind: str, row: Publishable, token: str = "", always_polls: bool = False) -> Channel:
    """One that exists keeps its address and its sessions, and gets the new token. Raises ValidationError."""
    if row.live_revision_id is None:
        raise ValidationError(_("Publish “%(name)s” first.") % {"name": row})
    channel = Channel.objects.filter(kind=kind, **{row.kind: row}).first() or Channel(kind=kind, **{row.kind: row})
    channel.is_active, channel.always_polls, channel.listener = True, always_polls, ""
    channel.last_error_at, channel.last_error, channel.last_error_detail = None, "", ""
    if messengers()[kind].takes_token:
        channel.token = token.strip()
    try:
        channel.bot_id, channel.bot_name = http.blocking(messengers()[kind].identify)(channel)
    except ChannelError as error:
        channel.last_error, channel.last_error_detail = error.code, error.detail
        why = channel.explain_last_error(author_language())
        raise ValidationError(_("It was not connected: %(why)s.") % {"why": why}) from None
    try:
        with transaction.atomic():
            Channel.objects.filter(kind=kind, is_active=False).exclude(pk=channel.pk).update(bot_id=None)
            channel.save()
    except IntegrityError:
        raise ValidationError(_("This bot is connected to another scenario. Switch that channel off first.")) from None
    return channel


def switch_off(channel: Channel, by: str) -> None:
    """Its token is forgotten, its sessions end, and what was not sent yet is dropped."""
    Channel.objects.filter(pk=channel.pk).update(is_active=False, sealed_token=None)
    stop_sessions(channel.client, by)
    Delivery.objects.filter(endpoint=channel.client).delete()


def replace_address(channel: Channel) -> None:
    """The old one stops working within a second. Sessions go on."""
    channel.salt = new_salt()
    Channel.objects.filter(pk=channel.pk).update(salt=channel.salt, listener="")
