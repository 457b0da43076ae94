"""How a slot, saved or not, would read one answer."""

from datetime import UTC, datetime
from typing import Any

from django.utils.translation import gettext as _

from scenarios_app.drafts import author_language
from scenarios_app.studio.trials import runnable
from scenarist.dialog.checks.testing import RecordedConversation
from scenarist.dialog.editing.building import rebuild
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.tests import Test
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.receiving import receive
from scenarist.dialog.wording.display import show, show_value

NAME = "value"


def try_phrase(scenario: Scenario, unsaved: dict[str, Any], text: str) -> dict[str, str]:
    """Raises RefusedDocument if the slot's settings make no sense."""
    from scenarist.dialog.language.values import read_value  # loads the grammars

    alone = _asking_only(scenario, unsaved)
    test = Test(name="", now=datetime.now(UTC).isoformat(timespec="seconds"), steps=[])
    catalog, slot = runnable(alone, test), alone.slots[NAME]
    found = read_value(slot, receive(text).text, alone.language, datetime.now(catalog.root.zone), alone.context)
    if found is None:
        return {"outcome": "unsure", "message": _("Not understood. The bot would ask again.")}
    if isinstance(found, Refusal | list):
        message = _("Nothing is stored. The bot replies: “%(reply)s”") % {"reply": _reply(catalog, test, text)}
        return {"outcome": "refused" if isinstance(found, Refusal) else "unsure", "message": message}
    values = {"shown": show_value(slot, found, alone.language, alone.context), "stored": show(found)}
    is_plain = values["shown"] == values["stored"]
    words = _("Understood: %(shown)s") if is_plain else _("Understood: %(shown)s (stored as %(stored)s)")
    return {"outcome": "understood", "message": words % values}


def _asking_only(scenario: Scenario, slot: dict[str, Any]) -> Scenario:
    # Its question may name other slots, and has no bearing on how an answer is read.
    nodes = {"ask": {"collect_slots": [NAME], "terminal": True}}
    data = scenario.model_dump(include={"slug", "language", "timezone", "context"})
    return rebuild(
        data | {"entry_node": "ask", "slots": {NAME: slot | {"question": ""}}, "nodes": nodes}, author_language()
    )


def _reply(catalog: Catalog, test: Test, text: str) -> str:
    conversation = RecordedConversation(catalog, test)
    conversation.open()
    return next((str(message["text"]) for message in conversation.send(text)["messages"]), "")
