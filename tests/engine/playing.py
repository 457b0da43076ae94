"""Small scenarios, played with input that is already understood."""

from datetime import UTC, datetime

import msgspec

from scenarist.dialog.conversation import Conversation, mocked
from scenarist.dialog.format.files import from_json
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import RouteChosen
from scenarist.dialog.runtime.inputs import Message
from scenarist.dialog.runtime.state import State

NOW = datetime(2030, 3, 1, 9, tzinfo=UTC)
DONE = {"message": "Done.", "terminal": True}
NUMBER, YES_NO = {"value_type": "integer", "min": 0, "max": 100}, {"value_type": "yes_no"}


def when(field, operator="equals", value=None):
    return {"field": field, "operator": operator} | ({} if value is None else {"value": value})


def rule(condition, target=None, **keys):
    return {"condition": condition} | ({"target": target} if target else {}) | keys


def scenario(nodes, slug="trial", **keys):
    return {"slug": slug, "entry_node": next(iter(nodes)), "nodes": nodes} | keys


class Chat(Conversation):
    """Saves and reloads the state between turns, as the server does."""

    def __init__(self, document, *others, context=None, webhooks=None, opening=None):
        catalog = Catalog.of(from_json(document), map(from_json, others))
        super().__init__(catalog, NOW, context, webhooks if callable(webhooks) else mocked(webhooks or {}))
        self.open(opening)

    def run(self, given):
        self.state = msgspec.json.decode(msgspec.json.encode(self.state), type=State)
        self.turn = super().run(given)
        return self.turn

    def hear(self, act=None, seen_turn=None, **understood):
        return self.run(Message("…", understanding=Understanding(dialog_act=act, **understood), seen_turn=seen_turn))

    def tell(self, **slots):
        return self.hear("inform", slots=slots)

    def correct(self, **slots):
        return self.hear("correct", slots=slots)

    @property
    def said(self):
        return [message["text"] for message in self.turn["messages"]]

    @property
    def routes(self):
        return [(e.route.source, e.route.target, e.route.step) for e in self.events if isinstance(e, RouteChosen)]

    @property
    def where(self):
        return self.turn["node"], self.turn["asking"]

    @property
    def ending(self):
        return self.turn["status"], self.turn["end_reason"]
