"""A long number reaches no model, and no model alters one."""

import json
import time

import pytest

from scenarist.dialog.runtime.events import MessageSent
from scenarist.dialog.runtime.receive import receive
from tests.engine.playing import DONE, NOW, Chat, scenario
from tests.scripted_model import wording


def parcel(thanks="Thank you for {{ slots.x }}."):
    nodes = {
        "ask": {"collect_slots": ["x"], "default_next": "more"},
        "more": {"message": thanks, "collect_slots": ["note"], "default_next": "done"},
        "done": DONE,
    }
    return Chat(scenario(nodes, language="en", ask_model="always", slots={"x": {"pattern": r"\d{13}"}, "note": {}}))


@pytest.mark.parametrize("number", ["4305498094894", "2701021234567", "1111111111111"])
def test_an_asked_number_is_in_no_prompt(endpoint, models, number):
    chat, recent, deadline = parcel(), [], time.monotonic() + 20
    for text in (number, "hmm, what now?"):
        chat.run(models.understand(chat.catalog, chat.state, receive(text), NOW, recent, deadline))
        events = models.write(chat.catalog, chat.events, recent, deadline)
        recent += [each.message for each in events if isinstance(each, MessageSent)]
    assert chat.turn["slots"]["x"] == number
    assert number in recent[0]
    assert "Thank you for" in json.dumps(endpoint.requests[-1])
    assert number[:6] not in json.dumps(list(endpoint.requests))


def test_no_model_reads_a_message_with_a_masked_number(endpoint, models):
    chat = parcel()
    models.understand(chat.catalog, chat.state, receive("use 4111 1111 1111 1111"), NOW, [], time.monotonic() + 20)
    assert not endpoint.requests


def test_the_authors_own_number_is_said_whole(endpoint, models):
    chat = parcel("Pay into 4305498094894.")
    chat.send("1111111111111")
    endpoint.script(wording("Please pay into *************.", "And the note?"))
    events = models.write(chat.catalog, chat.events, [], time.monotonic() + 20)
    assert next(each.message for each in events if isinstance(each, MessageSent)) == "Pay into 4305498094894."
