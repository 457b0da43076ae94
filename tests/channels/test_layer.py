"""The shared layer, through the least that a messenger can be: one that only answers, and has no message ids."""

import json
from io import StringIO
from uuid import UUID

import pytest
from django.core.management import CommandError, call_command
from django.http import JsonResponse

from scenarios_app.api.errors import Refused
from scenarist.dialog.runtime.inputs import OperatorInput
from scenarist.dialog.runtime.receive import receive
from sessions_app.channels import activity, incoming, registry
from sessions_app.channels.base import Messenger, Rendered
from sessions_app.channels.buttons import Press, with_presses
from sessions_app.channels.connections import replace_address
from sessions_app.channels.models import Channel, _active_channel
from sessions_app.chat import send
from sessions_app.erasure import erase_user
from sessions_app.models import Delivery, Session, Turn
from sessions_app.outbox import held
from tests.channels.documents import desk, order
from tests.servers import eventually


class Pager(Messenger):
    kind, label, speaks_first = "pager", "Pager", False

    def render(self, message):
        return Rendered([{"text": message["text"], "keys": [each["press"] for each in message["buttons"]]}], [])

    def preview(self, messages, language):
        return Rendered(messages, [])

    async def receive(self, request, channel):
        body = json.loads(request.body)
        try:
            sent = await incoming.take(
                channel, body["user"], Press.parse(body["says"]) or receive(body["says"]), wait=20
            )
        except Refused as refused:
            return JsonResponse({"parts": [{"text": await incoming.notice(channel, refused.code)}]})
        earlier = await held.threads.run(held.held_turns, channel, body["user"]) if sent.has_unsent else []
        await held.release(turns := earlier or [sent])
        messages = [message for turn in turns for message in with_presses(turn.reply)]
        return JsonResponse({"parts": [part for each in messages for part in self.render(each).parts]})


@pytest.fixture
def connect(api, client, monkeypatch):
    monkeypatch.setitem(registry.channel_types(), "pager", Pager())
    monkeypatch.setitem(registry.messengers(), "pager", Pager())

    def connect(document):
        api.publish(document)
        call_command("create_channel", "pager", document["slug"], stdout=(printed := StringIO()), stderr=StringIO())
        url = printed.getvalue().strip()
        return lambda says, user="7": client.post(url, {"user": user, "says": says}, "application/json").json()["parts"]

    yield connect
    activity.save()
    activity._totals.clear()


def test_a_button_works_once_and_only_for_its_user(connect):
    say = connect(order())
    _, large = say("hello")[-1]["keys"]
    say("hello", user="8")
    stale = [{"text": "The conversation had moved on, so that choice was not used."}]
    assert say(large, user="8") == say(large[:-1] + "9") == stale
    yes = say(large)[-1]["keys"][0]
    assert say(large) == stale
    assert say(yes)[-1]["text"] == "Thank you."
    assert say(yes) == stale
    assert (Session.objects.count(), Delivery.objects.count()) == (2, 0)


def test_unprompted_turns_wait_for_the_next_reply_even_of_the_next_session(connect):
    say = connect(desk())
    say("hello")
    session = Session.objects.get().log.uuid
    send(session, None, OperatorInput("reply", "kim", "Are you there?"))
    send(session, None, OperatorInput("hand_back", "kim"))
    assert [part["text"] for part in say("yes")][:3] == ["Are you there?", "Goodbye.", "One moment."]
    assert not Delivery.objects.exists()


def test_a_reply_that_came_too_late_is_held_and_erased_with_its_user(connect):
    connect(order())("hello")
    channel, session = Channel.objects.get(), Session.objects.get().log.uuid
    held.hold(channel, "7", session, 1), held.hold(channel, "7", session, 1)
    (turn,) = held.held_turns(channel, "7")
    assert (UUID(json.loads(turn.reply)["session_id"]), held.held_turns(channel, "8")) == (session, [])
    assert (erase_user("pager:7"), held.held_turns(channel, "7")) == (1, [])


def test_a_yes_does_not_answer_a_question_that_the_user_has_not_been_given(connect):
    say = connect(order())
    say("large")
    held.hold(Channel.objects.get(), "7", Session.objects.get().log.uuid, 1)
    assert say("yes")[-1]["text"].endswith("Do you agree?")
    assert say("yes")[-1]["text"] == "Thank you."


def test_limits_hold_for_a_user_and_for_the_channel_and_across_a_restart(connect, monkeypatch):
    monkeypatch.setattr(activity, "USER_PER_DAY", 2)
    say = connect(order())
    Channel.objects.update(daily_limit=3)
    spent = [{"text": "The chat has reached today's limit. Please come back tomorrow."}]
    assert [say("hello", user) == spent for user in "77788"] == [False, False, True, False, True]
    activity.save()
    channel = Channel.objects.get()
    assert (Turn.objects.count(), activity.turns_today(channel)) == (3, 3)
    assert (channel.last_error, channel.last_message_at is not None) == ("daily_limit", True)
    assert registry.type_of(channel.client).is_over_budget(channel.client)
    activity._totals.clear()
    say("hello", "9")
    activity.save()
    assert say("hello", "9") == spent


def test_only_the_current_address_of_an_active_channel_answers(connect, client):
    connect(order())("hello")
    old = (channel := Channel.objects.get()).path
    replace_address(channel)
    _active_channel.cache_clear()
    assert [client.get(path).status_code for path in (old, channel.path)] == [404, 405]
    call_command("create_channel", "pager", "order", "--off")
    _active_channel.cache_clear()
    assert client.get(channel.path).status_code == 404
    eventually(lambda: Session.objects.get().log.end_reason == "link_switched_off")
    with pytest.raises(CommandError, match="no scenario or assistant"):
        call_command("create_channel", "pager", "nothing")
