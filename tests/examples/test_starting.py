"""The tutor, from each of the sentences that start one of its scenarios."""

import json
from datetime import datetime

import pytest
from django.conf import settings

from scenarist.dialog.conversation import Conversation
from scenarist.dialog.format.files import read_document
from scenarist.dialog.runtime.compiled import Catalog, compile_document
from scenarist.dialog.runtime.events import MessageSent, RouteChosen

MEMBERS = json.loads((settings.EXAMPLES / "tutor.json").read_text())["scenarios"]
NOW = datetime.fromisoformat("2025-02-27T14:39:00+09:00")


@pytest.fixture(scope="module")
def catalog():
    slugs = ["tutor", *(each["scenario"] for each in MEMBERS)]
    root, *others = (compile_document(read_document((settings.EXAMPLES / f"{s}.json").read_bytes())) for s in slugs)
    return Catalog(root, others)


def events_after(catalog, text):
    chat = Conversation(catalog, NOW, {"class_start": "2025-02-27T15:00:00+09:00"})
    chat.open()
    chat.send(text)
    return chat.events


@pytest.mark.parametrize("text", next(each["examples"] for each in MEMBERS if each["scenario"] == "short_lesson"))
def test_asking_for_the_lesson_leads_to_its_first_question(catalog, text):
    said = [event for event in events_after(catalog, text) if isinstance(event, MessageSent)]
    assert [(each.kind, each.slot) for each in said] == [("message", None), ("question", "area")]


def test_the_reason_for_an_early_arrival_speaks_of_being_early(catalog):
    route = next(event for event in events_after(catalog, "출석했어요") if isinstance(event, RouteChosen))
    assert any("이른 출석" in action.reason for action in route.actions if action.ran)
