"""What every messenger does with a message once it has parsed it."""

from contextlib import suppress
from typing import Any

import msgspec
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from scenarios_app.api.errors import Refused
from scenarios_app.catalogs import load_revision
from scenarist.dialog.format.values import MAX_TEXT
from scenarist.dialog.i18n import SOURCE_LANGUAGE, Language
from scenarist.dialog.runtime.inputs import Message
from sessions_app.channels import activity
from sessions_app.channels.models import Channel
from sessions_app.inbox.lookup import find_session
from sessions_app.inbox.threads import from_cache
from sessions_app.inbox.wait import read_turns, reply_of
from sessions_app.user_chat import Given, Opening, Party, UserSendResult, latest_session, send_as_user

# By the code of the refusal that they explain.
NOTICES = {
    "stale": _("The conversation had moved on, so that choice was not used."),
    "too_fast": _("Too many messages. Please wait a minute."),
    "daily_limit": _("The chat has reached today's limit. Please come back tomorrow."),
    "too_long": _("That message is too long. Please send a shorter one."),
    "unsupported": _("I cannot read that kind of message. Please type your answer."),
    "not_published": _("This chat is no longer available."),
}
NOT_TAKEN = _("That message could not be taken. Please send it again.")
REFUSED_IN_A_ROW = 40  # turns, such as stale presses, that are looked past for the latest one


def party_of(channel: Channel, user: str) -> Party:
    return Party(channel.client, channel.owner.kind, channel.owner.slug, channel.user_id(user))


async def take(
    channel: Channel, user: str, given: Given, message_id: str | None = None, wait: float = 0, language: str = ""
) -> UserSendResult:
    """Count a message against the limits, and store it as the user's next turn. Raises Refused.

    One with an earlier `message_id` changes nothing. `language` is the user's setting in the service, as a tag.
    """
    await count(channel, user)
    if isinstance(given, Message) and len(given.unmasked or given.text) > MAX_TEXT:
        raise Refused(400, "too_long", f"The text is longer than {MAX_TEXT:,} characters.")
    try:
        return await send_as_user(
            party_of(channel, user), given, message_id, wait, Opening(preferred=[language] if language else ())
        )
    except Exception as error:
        if not isinstance(error, Refused) or error.wait:
            activity.uncount_message(channel, user)
        elif error.code == "not_published":
            activity.note_error(channel, error.code)
        raise


async def count(channel: Channel, user: str) -> None:
    """Count a request against the limits. Raises Refused."""
    await from_cache(activity.count_message, channel, user)


async def notice(channel: Channel, code: str, user: str | None = None, preferred: str = "") -> str:
    """What to tell a user whose message was refused."""
    language = await language_of(channel, user, preferred)
    with translation.override(language):
        return str(NOTICES.get(code, NOT_TAKEN))


async def language_of(channel: Channel, user: str | None = None, preferred: str = "") -> Language:
    """That of the user's latest session. Without one, the tag `preferred` decides if the bot speaks it."""
    if (revision_id := channel.owner.live_revision_id) is None:
        return SOURCE_LANGUAGE
    document = (await from_cache(load_revision, revision_id)).compiled.document
    turn = await latest_turn(channel, user) if user and document.translations else None
    wanted = turn.get("language") if turn else preferred.partition("-")[0]
    return next((each for each in document.translations if each == wanted), document.language)


async def latest_turn(channel: Channel, user: str, only_sent: bool = False) -> dict[str, Any] | None:
    """The last one that was applied in the user's latest session, or the last of those that the user has been sent."""
    if (latest := await latest_session(party_of(channel, user))) is None:
        return None
    with suppress(Refused):
        session = await find_session(latest.session, channel.client)
        last = latest.first_unsent - 1 if only_sent and latest.first_unsent is not None else session.done
        for turn in reversed(await read_turns(session, last - REFUSED_IN_A_ROW, last)):
            if turn.reply:
                return msgspec.json.decode(await reply_of(session, turn), type=dict)
    return None
