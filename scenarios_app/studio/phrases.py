"""How a slot, saved or not, would read one answer, and the role that its wording suggests."""

from datetime import UTC, datetime
from typing import Any

from django.utils.translation import gettext as _

from scenarios_app.drafts import author_language
from scenarios_app.studio.test_chat import runnable
from scenarist.dialog.checks.testing import RecordedConversation
from scenarist.dialog.editing.parts import rebuild
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.tests import Test
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlg.display import show
from scenarist.dialog.runtime.events import MessageReceived

NAME = "value"
WORDING = ("label", "synonyms", "question", "value_type", "max")


def try_phrase(scenario: Scenario, unsaved: dict[str, Any], text: str) -> dict[str, str]:
    """Raises RefusedDocument if the slot's settings make no sense."""
    # Its question may name other slots.
    alone = _with_slot(scenario, unsaved | {"question": ""})
    test = Test(name="", now=datetime.now(UTC).isoformat(timespec="seconds"), steps=[])
    conversation, slot = RecordedConversation(runnable(alone, test), test), alone.slots[NAME]
    conversation.open()
    replies = [each["text"] for each in conversation.send(text)["messages"]]
    heard = next(each.understanding for each in conversation.events if isinstance(each, MessageReceived))
    found = heard.slots.get(NAME, heard.refused.get(NAME) or heard.options.get(NAME))
    if found is None:
        return {"outcome": "unsure", "message": _("Not understood. The bot would ask again.")}
    if isinstance(found, Refusal | list):
        message = _("Nothing is stored. The bot replies: “%(reply)s”") % {"reply": replies[0]}
        return {"outcome": "refused" if isinstance(found, Refusal) else "unsure", "message": message}
    values = {"shown": slot.type.show(found, alone.language, alone.context), "stored": show(found)}
    is_plain = values["shown"] == values["stored"]
    words = _("Understood: %(shown)s") if is_plain else _("Understood: %(shown)s (stored as %(stored)s)")
    return {"outcome": "understood", "message": words % values}


def suggested_role(scenario: Scenario, name: str, unsaved: dict[str, Any]) -> dict[str, str]:
    """Only its wording and its place count, so a slot whose other settings are unfinished has a suggestion too."""
    from scenarist.dialog.nlu.periods.pairs import roles_of  # loads the grammars

    wording = {key: value for key, value in unsaved.items() if key in WORDING}
    slots = scenario.slots | {name: _with_slot(scenario, wording).slots[NAME]}
    return {"role": roles_of(scenario.model_copy(update={"slots": slots}))[name]}


def _with_slot(scenario: Scenario, slot: dict[str, Any]) -> Scenario:
    nodes = {"ask": {"collect_slots": [NAME], "terminal": True}}
    data = scenario.model_dump(include={"slug", "language", "timezone", "context"})
    return rebuild(data | {"entry_node": "ask", "slots": {NAME: slot}, "nodes": nodes}, author_language())
