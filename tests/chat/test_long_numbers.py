"""A long number on its way through the server, into the log and through a replay."""

import pytest

from logs_app.entries import read_events
from logs_app.masking import mask_event
from logs_app.models import Log
from scenarios_app.imports import import_document
from scenarist.dialog.checks.rerun import Rerun, read_turn
from scenarist.dialog.format.files import from_json
from scenarist.dialog.runtime.compiled import Catalog
from sessions_app.models import Turn
from sessions_app.webchat.activation import switch_on
from tests.chat.visiting import Visitor
from tests.engine.playing import scenario

NUMBER, ACCOUNT, CARD = "4305498094894", "2701021234567", "4111 1111 1111 1111"
SLOTS = {"x": {"pattern": r"\d{13}"}, "account": {"value_type": "enum", "values": [ACCOUNT]}, "note": {"label": "Note"}}
NODES = {
    "ask": {"collect_slots": list(SLOTS), "default_next": "done"},
    "done": {"message": "{{ slots.x }} {{ slots.account }} {{ slots.note }}", "terminal": True},
}
PARCEL = from_json(scenario(NODES, language="en", slots=SLOTS))


@pytest.fixture
def row(worker):
    return import_document(PARCEL, None, publish=True).draft.row


def test_asked_numbers_are_kept_and_others_are_not(row):
    visitor = Visitor(switch_on(row)).open().say(NUMBER, 0, f"Please charge {CARD}", "Ring twice")
    said = [turn["said"] for turn in visitor.turns[1:]]
    assert said == [NUMBER, ACCOUNT, "Please charge **** **** **** ****", "Ring twice"]
    assert visitor.heard()[-1] == f"{NUMBER} {ACCOUNT} Ring twice"
    assert not Turn.objects.filter(input__isnull=False).exists()

    log, catalog = Log.objects.get(), Catalog.of(PARCEL)
    entries = list(read_events(log, log.entries.order_by("number")))
    assert CARD not in repr(entries)
    assert NUMBER not in repr([mask_event(event, catalog) for _, event in entries])
    assert not any(NUMBER.encode() in bytes(entry.blob) for entry, _ in entries)

    turns = [read_turn([event for entry, event in entries if entry.turn == turn]) for turn in range(1, 6)]
    replayed = Rerun(turns, catalog, catalog).play().state.shown.slots
    assert replayed == {"x": NUMBER, "account": ACCOUNT, "note": "Ring twice"}
