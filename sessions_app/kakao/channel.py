"""KakaoTalk as a messenger."""

import asyncio
import re
import time
from concurrent.futures import Future
from typing import Annotated, Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from scenarios_app.api.errors import Refused
from scenarios_app.catalogs import load_revision
from scenarist import http
from scenarist.dialog.i18n import Language
from scenarist.dialog.runtime.receive import receive
from sessions_app.channels import incoming
from sessions_app.channels.activity import note_error
from sessions_app.channels.base import RECEIVED_AT, Json, Messenger, Rendered
from sessions_app.channels.buttons import Press
from sessions_app.channels.models import Channel
from sessions_app.inbox.threads import from_cache
from sessions_app.kakao import callbacks, preview, rendering, words
from sessions_app.kakao.replies import SkillResponse, body_of, press_typed, reply_to, reply_with_held, settle
from sessions_app.user_chat import latest_session

# Seconds from a request's arrival. Kakao gives up after 5, counting the network.
SETTLE_WAIT, TURN_WAIT, TIME_LIMIT = 2, 3.5, 4.5
SENT_MEDIA = re.compile(r"https?://[\w.-]+\.kakaocdn\.net/\S+")  # a photo arrives as its address
KAKAOS_ID = re.compile(r"chp-[0-9a-f]{32}")  # an id of another form is a proxy's, or set in the skill's own headers


class User(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]{1,200}$")]


class UserRequest(msgspec.Struct, rename="camel"):
    user: User
    utterance: str | None = None
    lang: str | None = None
    callback_url: str | None = None


class Action(msgspec.Struct, rename="camel"):
    client_extra: dict[str, Any] | None = None


class SkillRequest(msgspec.Struct, rename="camel"):
    user_request: UserRequest
    action: Action | None = None


REQUEST = msgspec.json.Decoder(SkillRequest)

_answering: set[asyncio.Task[SkillResponse]] = set()  # the loop itself keeps no task alive
_settling: dict[tuple[int, str], Future[None]] = {}  # by channel and user
_languages: dict[str, tuple[Language, ...]] = {}  # by a channel's address, as of its last request


class Kakao(Messenger):
    kind, label, speaks_first, time_limit = "kakao", _("KakaoTalk"), False, TIME_LIMIT

    def preview(self, messages: list[Json], language: Language) -> Rendered:
        return preview.preview(messages, language)

    async def receive(self, request: HttpRequest, channel: Channel) -> HttpResponse:
        try:
            skill = REQUEST.decode(request.body)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            note_error(channel, "bad_request")
            return HttpResponse(f"This is not a skill's request: {error}", "text/plain; charset=utf-8", 400)
        if revision_id := channel.owner.live_revision_id:
            _languages[request.path] = (await from_cache(load_revision, revision_id)).compiled.languages
        user, url, began = skill.user_request.user.id, skill.user_request.callback_url, request.META[RECEIVED_AT]
        if settling := _settling.get((channel.pk, user)):  # or the last reply would be given again
            await asyncio.wait([asyncio.wrap_future(settling)], timeout=SETTLE_WAIT)
        seconds = max(0, began + TURN_WAIT - time.monotonic())
        _answering.add(answering := asyncio.create_task(_answer(channel, skill, _message_id(request, skill), seconds)))
        answering.add_done_callback(_answering.discard)
        reply = await asyncio.shield(answering)  # past the time limit, the message is still stored
        if reply.is_waiting and url:
            if callbacks.is_kakaos(url):
                waiting = words.WORKING(await incoming.language_of(channel, user))
                http.start(callbacks.call_back(channel, user, url))
                return _respond({"version": "2.0", "useCallback": True, "data": {"text": waiting}})
            note_error(channel, "callback_refused")
        if reply.given or reply.kept:  # the reply does not wait for this
            _settling[channel.pk, user] = settling = http.start(settle(channel, user, reply))
            settling.add_done_callback(lambda _: _settling.pop((channel.pk, user), None))
        return _respond(reply.body)

    def unavailable(self, request: HttpRequest) -> HttpResponse:
        """In each of the bot's languages, since the session's cannot be read. If those are unknown too, in all."""
        languages = _languages.get(request.path) or words.ALL_LANGUAGES
        text = "\n".join(words.UNAVAILABLE(each) for each in languages)
        retries = [rendering.fetching(words.SHOW_ANSWER, each) for each in languages]
        return _respond(body_of([rendering.text_output(text)], retries))


def _message_id(request: HttpRequest, skill: SkillRequest) -> str | None:
    """Kakao does not promise that its id is unique, so a repeat must also say the same."""
    request_id = request.META.get("HTTP_X_REQUEST_ID", "")
    if not KAKAOS_ID.fullmatch(request_id):
        return None
    return msgspec.json.encode((request_id, skill.user_request.utterance, skill.action)).decode()


async def _answer(channel: Channel, skill: SkillRequest, message_id: str | None, seconds: float) -> SkillResponse:
    user, said = skill.user_request.user.id, receive(skill.user_request.utterance)
    press = Press.parse(((skill.action and skill.action.client_extra) or {}).get("press"))
    language = skill.user_request.lang or ""
    try:
        if not press and SENT_MEDIA.fullmatch(skill.user_request.utterance or ""):
            raise Refused(400, "unsupported", "A skill is given only the address of a photo.")
        if not press and (not said.text or said.text in words.FETCHING):
            latest = await latest_session(incoming.party_of(channel, user))
            if latest and (latest.first_unsent is not None or not latest.is_over):
                await incoming.count(channel, user)
                return await reply_with_held(channel, user, seconds)
            said.text = ""
        press = press or await press_typed(channel, user, said.text)
        sent = await incoming.take(channel, user, press or (said if said.text else None), message_id, seconds, language)
    except Refused as refused:
        if refused.status_code == 429:  # a flood must cost no query
            notice = await incoming.notice(channel, refused.code, None, language)
            return SkillResponse(body_of([rendering.text_output(notice)], []), [], [])
        return await reply_with_held(channel, user, 0, await incoming.notice(channel, refused.code, user, language))
    return await reply_to(channel, user, sent)


def _respond(body: Json) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), "application/json; charset=utf-8")
