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
from scenarist.dialog.nlu.understander import Understander
from scenarist.dialog.nlu.understanding import Situation

HERE = Path(__file__).parent
SCENARIOS = {file.stem: file for file in (HERE / "messages").glob("*.json")}
SCENARIOS["card"] = HERE.parent.parent / "fixtures" / "card_issuance.json"
ANSWERS = json.loads((HERE / "answers.json").read_text("utf-8"))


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
    parts += (
        [f"intent:{heard.intent.removeprefix('user_wants_to_').removeprefix('user_wants_a_')}"] if heard.intent else []
    )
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
