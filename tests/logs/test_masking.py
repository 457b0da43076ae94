import re
from typing import Any, get_args

import msgspec
import pytest
from django.urls import reverse

from logs_app.entries import EventReader
from logs_app.masking import mask_event
from logs_app.models import Kind
from scenarist.dialog.nlg.personal import MASK, mark
from scenarist.dialog.nlu.understanding import ModelUse, Understanding
from scenarist.dialog.runtime.events import Button, Event, MessageSent, event_name
from scenarist.dialog.runtime.inputs import Message, OperatorInput
from tests.logs.documents import publish, when
from tests.logs.reading import at, download
from tests.logs.writing import logged, play, store

SECRETS = {
    "user id": "kestrel",
    "opening context": "heron",
    "a choice from the context": "osprey",
    "a typed name": "Zebulon",
    "a message not understood": "xylophagous",
    "a refused value": "987654",
    "one reading": "76543",
    "another reading": "65432",
    "a model's reasoning": "cormorant",
    "a webhook's response": "albatross",
    "a reply of an operator": "flamingo",
    "a message to an operator": "pelican",
}


@pytest.fixture
def everything(db):
    """A session with every kind of entry, and a secret in every place that can hold one."""
    ask = {"collect_slots": ["name", "income", "home"], "default_next": "check"}
    look_up = {"type": "webhook", "endpoint": "bank", "send": {"who": "slots.name"}, "save": {"context.flag": "flag"}}
    rule = {"condition": when("slots.income", "greater_than", 10), "target": "person"}
    publish(
        {
            "slug": "all",
            "entry_node": "ask",
            "slots": {
                "name": {"value_type": "person_name"},
                "income": {"value_type": "integer", "sensitive": True, "max": 90_000},
                "home": {"value_type": "enum", "values_from": "homes"},
            },
            "nodes": {
                "ask": ask | {"message": "Hello {{ context.nickname }}.", "timer": {"seconds": 60, "message": "Well?"}},
                "check": {
                    "actions": [
                        look_up | {"reason": "For {{ slots.name }}."},
                        {"type": "set", "field": "context.copy", "expression": "slots.name ~ context.flag"},
                        {"type": "say", "message": "{{ context.copy }}", "condition": rule["condition"]},
                    ],
                    "next_nodes": [rule],
                    "default_next": "end",
                },
                "person": {"actions": [{"type": "handoff"}], "default_next": "end"},
                "end": {"message": "Bye, {{ slots.name }} of {{ labels.home }}.", "terminal": True},
            },
        }
    )
    model = ModelUse("small", 120, 30, 5, reasoning="a cormorant")
    inputs = [
        60,
        {"name": "Zebulon"},
        "xylophagous",
        "987654",
        Message("either", understanding=Understanding(options={"income": [76543, 65432]}, by="model", model=model)),
        {"income": 76543},
        {"home": "osprey"},
        OperatorInput("reply", "ann", "flamingo"),
        "pelican",
        OperatorInput("hand_back", "ann"),
    ]
    played = play("all", inputs, {"nickname": "heron", "homes": ["osprey"]}, {"bank": {"flag": "albatross"}})
    assert played.state.status == "completed"
    assert {event_name(event) for turn in played.turns for event in turn} == set(Kind.names)
    return store(played, "kestrel")


def found_in(content):
    return {place for place, secret in SECRETS.items() if secret.encode() in content}


def every_view(client, log, **options):
    pages = [at(name, log) for name in ("session", "session-feed", "demo", "demo-feed", "session-path")]
    pages += [reverse("sessions"), reverse("analytics-of", args=["all"]), reverse("misunderstood", args=["all"])]
    responses = [client.get(page) for page in pages]
    assert {each.status_code for each in responses} == {200}
    return [each.content for each in responses], [
        download(client, kind, **options) for kind in ("jsonl", "csv", "slots")
    ]


def test_no_page_or_export_shows_a_secret_until_it_is_revealed(everything, as_role):
    client = as_role("Auditor")
    pages, exports = every_view(client, everything)
    assert found_in(b"".join(pages + exports)) == set()

    client.post(at("reveal", everything))
    pages, exports = every_view(client, everything, personal="on")
    assert found_in(pages[0]) == set(SECRETS)
    assert found_in(exports[0]) == found_in(exports[1]) == set(SECRETS) - {"user id"}
    assert found_in(exports[2]) == {"user id", "a typed name", "one reading", "a choice from the context"}


UNMARKED = {
    "text": ({}, "call 010-2345-6789 or kim@example.com", ["2345", "kim@"]),
    "postal code": ({"value_type": "postal_code"}, "90210-4821", ["90210"]),
    "birth date": ({"value_type": "date"}, "1987-06-05", ["1987"]),
    "phone number as a number": ({"value_type": "integer"}, 2125550147, ["2125550147", "2,125,550,147"]),
    "card number as an amount": (
        {"value_type": "money", "max": 5 * 10**15},
        4111111111111111,
        ["4111111", "4,111,111"],
    ),
}


def shown_to_all(client, log):
    """Without the digits that ids and tokens hold by chance."""
    pages, exports = every_view(client, log)
    return re.sub(r"[0-9a-f-]{36}|\w{64}", "", b"".join(pages + exports).decode())


def all_in_one(slots, *actions, **keys):
    ask = {"collect_slots": ["given"], "default_next": "end"}
    end = {"actions": list(actions), "terminal": True}
    return {"slug": "all", "entry_node": "ask", "slots": slots, "nodes": {"ask": ask, "end": end}} | keys


@pytest.mark.parametrize(("slot", "given", "secrets"), UNMARKED.values(), ids=UNMARKED)
def test_a_slot_that_could_hold_something_personal_is_masked_unasked(db, as_role, slot, given, secrets):
    copy = {"type": "set", "field": "context.copy", "expression": "slots.given"}
    say = {"type": "say", "message": "{{ labels.given }} {{ context.copy }}"}
    publish(all_in_one({"given": slot}, copy, say | {"condition": when("slots.given", "not_empty", None)}))
    client, log = as_role("Auditor"), logged("all", {"given": given})
    assert log.status == "completed"
    assert [secret for secret in secrets if secret in shown_to_all(client, log)] == []
    client.post(at("reveal", log))
    assert all(secret in shown_to_all(client, log) for secret in secrets)


@pytest.mark.parametrize(("answer", "act"), [("yes", "affirm"), ("no", "deny")])
def test_the_kind_of_reply_does_not_give_a_personal_yes_or_no_away(db, as_role, answer, act):
    publish(all_in_one({"given": {"value_type": "yes_no", "sensitive": True}}))
    client, log = as_role("Auditor"), logged("all", answer)
    assert act not in shown_to_all(client, log)
    assert "Personal data is masked" in client.get(at("demo", log)).text
    client.post(at("reveal", log))
    assert act in shown_to_all(client, log)
    assert "Personal data is masked" not in client.get(at("demo", log)).text


def test_what_comes_from_outside_is_masked_under_any_name(db, as_role):
    """The scenario sets `tier` itself, but the caller got there first."""
    actions = [
        {"type": "webhook", "endpoint": "bank", "save": {"slots.score": "score"}},
        {"type": "say", "message": "{{ context.tier }} {{ slots.score }}"},
        {"type": "set", "field": "context.tier", "value": "gold"},
    ]
    publish(all_in_one({"given": {"value_type": "yes_no"}, "score": {"value_type": "number", "max": 999}}, *actions))
    client, log = (
        as_role("Auditor"),
        logged("all", "yes", context={"tier": "heron"}, webhooks={"bank": {"score": 61.875}}),
    )
    assert not re.search(r"heron|61\.875", shown_to_all(client, log))
    client.post(at("reveal", log))
    assert "heron 61.875" in shown_to_all(client, log)


def test_a_value_that_was_never_validated_is_masked(db, as_role):
    publish(all_in_one({"given": {"value_type": "enum", "values": ["gold"]}}, {"type": "handoff"}))
    client, log = as_role("Auditor"), logged("all", "gold", {"given": "kim@example.com"})
    assert log.status == "handed_off"
    assert "kim@" not in shown_to_all(client, log)
    client.post(at("reveal", log))
    assert "kim@" in shown_to_all(client, log)


def test_what_is_not_personal_stays_readable(rejected):
    reader = EventReader(rejected)
    shown = msgspec.json.encode([reader.event(entry.blob) for entry in rejected.entries.all()]).decode()
    assert '"slots.plan":"gold"' in shown
    assert f"Income {MASK} < 3,500" in shown
    assert f"Do you agree, {MASK}?" in shown


def with_new_fields(value, seen):
    """A copy in which every struct, at any depth, has one more field, as if a later release had added it."""
    if isinstance(value, list | tuple):
        return type(value)(with_new_fields(each, seen) for each in value)
    if isinstance(value, dict):
        return {key: with_new_fields(each, seen) for key, each in value.items()}
    if not isinstance(value, msgspec.Struct):
        return value
    seen.append(type(value))
    later = msgspec.defstruct("Later", [("added", Any, None)], bases=(type(value),), kw_only=True)
    return later(**with_new_fields(msgspec.structs.asdict(value), seen), added={"url": "nightjar"})


def test_a_new_field_of_any_event_is_masked_until_it_is_listed(everything):
    reader, seen = EventReader(everything, revealed=True), []
    events = [reader.event(entry.blob) for entry in everything.entries.all()]
    events.append(MessageSent("all", "ask", "Go on?", True, "", buttons=(Button("Yes", text="Yes"),)))
    later = with_new_fields(events, seen)
    assert {each.__name__ for each in set(seen) - set(get_args(Event))} == {
        *("Understanding", "Refusal", "ModelUse", "Button", "Route", "Tried", "ActionRun")
    }
    assert set(seen) >= set(get_args(Event))
    assert msgspec.json.encode(later).count(b"nightjar") == len(seen)

    masked = msgspec.json.encode([mask_event(event, reader.pinned.catalog) for event in later]).decode()
    assert "nightjar" not in masked
    assert masked.count(f'"added":"{MASK}"') == len(seen)


def test_a_personal_value_that_was_cut_short_is_still_masked(rejected):
    cut = MessageSent("loan", "ask", f"Hello {mark('Zebulon Quixote')}"[:-4], True, "")
    assert mask_event(cut, EventReader(rejected).pinned.catalog).message == f"Hello {MASK}"
