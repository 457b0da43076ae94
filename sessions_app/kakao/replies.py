"""One reply of the skill: the user's held turns and then the new one, as far as three bubbles go."""

import asyncio
import re
from contextlib import suppress
from typing import NamedTuple

import msgspec

from scenarios_app.api.errors import Refused
from scenarist.dialog.i18n import Language
from sessions_app.channels import incoming
from sessions_app.channels.base import Json
from sessions_app.channels.buttons import Press, add_presses
from sessions_app.channels.models import Channel
from sessions_app.inbox.lookup import find_session
from sessions_app.inbox.wait import wait_for_turns_after
from sessions_app.kakao import words
from sessions_app.kakao.rendering import Shown, fetching, first_page, show, text_output
from sessions_app.kakao.upload import upload_url
from sessions_app.outbox import held
from sessions_app.outbox.held import HeldTurn
from sessions_app.user_chat import UserSendResult

MARK = re.compile(rf"(\d{{1,2}}|[A-Za-z]) ?(?:{'|'.join(map(re.escape, words.AFTER_MARK))})?[.)]?")


class SkillResponse(NamedTuple):
    body: Json
    given: list[HeldTurn]
    """The turns that it gives in full."""
    kept: list[HeldTurn]
    """Those that it does not, with how far it got."""
    is_waiting: bool = False
    """Whether a turn is still running."""


def body_of(outputs: list[Json], quick_replies: list[Json]) -> Json:
    template = {"outputs": outputs} | ({"quickReplies": quick_replies} if quick_replies else {})
    return {"version": "2.0", "template": template}


async def reply_to(channel: Channel, user: str, sent: UserSendResult) -> SkillResponse:
    """A turn with nothing held before it needs no query. A later one is left to its own request."""
    turns = await held.threads.run(held.held_turns, channel, user) if sent.has_unsent else []
    if sent.reply is None:
        await held.threads.run(held.hold, channel, user, sent.session, sent.number)
    new = HeldTurn(sent.session, sent.number, sent.reply, is_queued=sent.reply is None)
    earlier = [each for each in turns if each.session != new.session or each.number < new.number]
    return await _reply(channel, user, [*earlier, new])


async def press_typed(channel: Channel, user: str, text: str) -> Press | None:
    """The button that the last reply listed under this number or letter. The engine knows nothing of that list."""
    if not (mark := MARK.fullmatch(text)) or not (turn := await incoming.latest_turn(channel, user, only_sent=True)):
        return None
    listed = show(add_presses(turn), words.USUAL_LANGUAGE).listed
    return Press.parse(listed.get(str(int(mark[1])) if mark[1].isdigit() else mark[1].upper(), {}).get("press"))


async def reply_with_held(channel: Channel, user: str, seconds: float, notice: str = "") -> SkillResponse:
    """For a request that made no turn. It waits for one that is still running."""
    deadline = asyncio.get_running_loop().time() + seconds
    while turns := await held.threads.run(held.held_turns, channel, user):
        running, left = next((t for t in turns if t.is_queued), None), deadline - asyncio.get_running_loop().time()
        if running is None or left <= 0:
            return await _reply(channel, user, turns, notice)
        with suppress(Refused):  # in steps, since a turn that is refused ends no wait
            await wait_for_turns_after(await find_session(running.session, None), running.number - 1, min(left, 1))
    return await _ask_again(channel, user, notice)


async def settle(channel: Channel, user: str, reply: SkillResponse) -> None:
    """Once the reply is on its way."""
    for turn in reply.kept:
        await held.threads.run(held.hold, channel, user, turn.session, turn.number, turn.parts_sent)
    await held.release(reply.given)


async def _reply(channel: Channel, user: str, turns: list[HeldTurn], notice: str = "") -> SkillResponse:
    finished = turns[: next((index for index, each in enumerate(turns) if each.is_queued), len(turns))]
    if not (decoded := [(each, msgspec.json.decode(each.reply)) for each in finished if each.reply]):
        if len(finished) == len(turns):  # all were refused
            again = await _ask_again(channel, user, await incoming.notice(channel, "failed", user))
            return again._replace(given=finished)
        language = await incoming.language_of(channel, user)
        body = body_of([text_output(notice or words.WORKING(language))], [fetching(words.SHOW_ANSWER, language)])
        return SkillResponse(body, finished, [], is_waiting=True)
    last = decoded[-1][1]
    language = last.get("language") or await incoming.language_of(channel)
    shown = [(each, _show(turn, language)) for each, turn in decoded]
    notices = [text_output(notice)] if notice else []
    outputs, count = first_page(notices + [part for each, parts in shown for part in parts.outputs[each.parts_sent :]])
    count, kept = count - len(notices), []
    for each, parts in shown:
        taken = min(count, len(parts.outputs) - each.parts_sent)
        count -= taken
        if each.parts_sent + taken < len(parts.outputs):
            kept.append(each._replace(parts_sent=each.parts_sent + taken))
    if kept:
        quick_replies = [fetching(words.SHOW_MORE, language)]
    elif len(finished) < len(turns) or last["status"] == "handed_off":
        quick_replies = [fetching(words.SHOW_ANSWER, language)]
    else:
        quick_replies = shown[-1][1].quick_replies
    silence = words.WITH_OPERATOR if last["status"] == "handed_off" else words.NOTHING_NEW  # a reply cannot be empty
    unfinished = {(each.session, each.number) for each in kept}
    given = [each for each in finished if (each.session, each.number) not in unfinished]
    return SkillResponse(
        body_of(outputs or [text_output(silence(language))], quick_replies), given, kept, len(finished) < len(turns)
    )


async def _ask_again(channel: Channel, user: str, notice: str) -> SkillResponse:
    """Quick replies vanish with the next message, so the last question comes again with its own."""
    turn = await incoming.latest_turn(channel, user) or {"status": ""}
    language = turn.get("language") or await incoming.language_of(channel)
    outputs, quick_replies = [text_output(notice or words.NOTHING_NEW(language))], []
    if turn["status"] == "handed_off":
        quick_replies = [fetching(words.SHOW_ANSWER, language)]
    elif turn["status"] == "active":
        question = _show(turn, language, only_last=True)
        outputs, quick_replies = outputs + question.outputs[-2:], question.quick_replies
    return SkillResponse(body_of(outputs, quick_replies), [], [])


def _show(turn: Json, language: Language, only_last: bool = False) -> Shown:
    messages = add_presses(turn)[-1 if only_last else 0 :]
    wants_file = any(each.get("accept") for each in messages)
    return show(messages, language, upload_url(turn["session_id"], turn["turn"]) if wants_file else "")
