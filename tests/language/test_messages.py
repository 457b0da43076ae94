"""Model-written messages, each with all that must be understood from it.

In `messages/*.txt`, "@ slot" says what is being asked, with every earlier slot filled. Messages are parted by "|".
After "=>" come `slot=value`,
`slot?option/option`, `slot!refusal`, `slot:cleared`, `intent:name` and the dialog act (but for `inform`), in any order.
"nothing" is a fallback, and "harmless" is anything that neither stores a value nor ends the session.
"""

import json
from datetime import datetime
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from scenarist.dialog.format.files import from_json
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS
from scenarist.dialog.language.understander import Understander
from scenarist.dialog.language.understanding import Situation

HERE = Path(__file__).parent
SCENARIOS = {
    "card": HERE.parent.parent / "fixtures" / "card_issuance.json",
    "table": HERE / "messages" / "table.json",
    "trip": HERE / "messages" / "trip.json",
}
ANSWERS = {
    "card": {
        "name": "홍길동", "birth_date": "1990-01-15", "card_type": "gold", "annual_income": 5000,
        "workplace": "한빛상사", "employment_months": 27, "postal_code": "06236",
        "address": "서울시 강남구 테헤란로 1", "detailed_address": "101동 202호", "delivery_option": "standard",
        "terms_agreed": "yes",
    },
    "table": {
        "guests": 2, "day": "2026-03-06", "time": "19:00", "area": "in", "name": "Ann Lee", "phone": "+12025550143",
        "email": "ann@example.com", "company": "Acme", "address": "1 Main St", "zip": "10001", "deposit": 50,
        "voucher": "AB-1234", "requests": "None",
    },
    "trip": {
        "origin": "서울", "destination": "부산", "start": "2026-03-06", "end": "2026-03-08", "time": "09:00",
        "people": 2, "phone": "+821012345678", "email": "a@example.com", "memo": "없음",
    },
}  # fmt: skip


@cache
def prepared(slug):
    scenario = from_json(json.loads(SCENARIOS[slug].read_text("utf-8")))
    return scenario, Understander(scenario)


def understand(slug, asking, text):
    """On Wednesday, 4 March 2026."""
    scenario, understander = prepared(slug)
    earlier = list(scenario.slots)[: list(scenario.slots).index(asking)] if asking else []
    node = next((name for name, node in scenario.nodes.items() if asking in node.collect_slots), scenario.entry_node)
    now = datetime(2026, 3, 4, 10, tzinfo=ZoneInfo(scenario.zone_name))
    slots = {name: ANSWERS[slug][name] for name in earlier}
    return understander.read(text, Situation(node, asking, slots, {}, now, earlier[-1] if earlier else None))


def summary(heard):
    parts = [f"{name}={value}" for name, value in heard.slots.items()]
    parts += [f"{name}?{'/'.join(map(str, values))}" for name, values in heard.options.items()]
    parts += [f"{name}!{refusal.code}" for name, refusal in heard.refused.items()]
    parts += [f"{name}:cleared" for name in heard.cleared]
    parts += [f"intent:{heard.intent.removeprefix('user_wants_to_')}"] if heard.intent else []
    parts += [heard.dialog_act] if heard.dialog_act not in (None, "inform") else []
    return sorted(parts) or ["nothing"]


def rows():
    for file in sorted((HERE / "messages").glob("*.txt")):
        for line in filter(None, file.read_text("utf-8").splitlines()):
            if line.startswith("@"):
                asking = line[1:].strip() or None
            else:
                texts, expected = line.split(" => ")
                yield pytest.param(file.stem, asking, texts.split(" | "), expected, id=f"{file.stem}-{asking}")


@pytest.mark.parametrize(("slug", "asking", "texts", "expected"), list(rows()))
def test_messages(slug, asking, texts, expected):
    for text in texts:
        heard = understand(slug, asking, text)
        if expected == "harmless":
            assert (heard.slots, heard.cleared, heard.intent in BUILT_IN_INTENTS) == ({}, [], False), text
        else:
            assert summary(heard) == sorted(expected.split("; ")), text
