"""Short ways to write scenarios in tests."""

import json
from pathlib import Path

from scenarist.dialog.format.files import from_json

DONE = {"message": "Done.", "terminal": True}


def when(field, operator, value=None, **more):
    return {"field": field if "." in field else f"slots.{field}", "operator": operator, "value": value} | more


def intent(name):
    return when("nlu.intent", "equals", name)


def rule(condition, target="done", **more):
    return {"condition": condition, "target": target} | more


def scenario(nodes, slots=None, **more):
    """Enters at its first node. A target `done` or `other` that is not given is a terminal node."""
    named = json.dumps([nodes, more])
    ends = {name: DONE for name in ("done", "other") if name not in nodes and f'"{name}"' in named}
    return from_json({"slug": "s", "entry_node": next(iter(nodes)), "slots": slots or {}, "nodes": nodes | ends} | more)


def card():
    return json.loads(Path("fixtures/card_issuance.json").read_text("utf-8"))
