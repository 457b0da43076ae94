"""A conversation as a chat window shows it: what both sides said, and nothing of slots, context or the log."""

from typing import Any

import msgspec

from logs_app.entries import read_event
from logs_app.models import Entry, Kind
from scenarist.dialog.nlg.display import show
from scenarist.dialog.runtime.events import MessageReceived
from scenarist.dialog.runtime.rich.reply import card_buttons, loose_buttons
from sessions_app.inbox.lookup import SessionRow
from sessions_app.uploads.intake import wanted_kinds
from sessions_app.uploads.storage import is_stored


def transcript(session: SessionRow, turns: list[bytes]) -> list[dict[str, object]]:
    """From the API's JSON of consecutive turns. A button keeps only its label: its value may be private."""
    replies = [msgspec.json.decode(each) for each in turns]
    said = _user_messages(session, replies[-1]["turn"], len(replies)) if replies else {}
    takes_files = any(reply["status"] == "handed_off" for reply in replies) and wanted_kinds(session.id)
    return [
        {
            "turn": reply["turn"],
            "status": reply["status"],
            **said.get(reply["turn"], {"said": None}),
            **({"takes_files": True} if reply["status"] == "handed_off" and takes_files else {}),
            "messages": [_without_buttons(message) for message in reply["messages"]],
            "buttons": [button["label"] for button in _loose_buttons(reply)],
        }
        | ({"language": reply["language"]} if "language" in reply else {})
        for reply in replies
    ]


def offered_buttons(reply: dict[str, Any]) -> list[dict[str, Any]]:
    """Those of the last message that has any, and then those of every card."""
    return [*_loose_buttons(reply), *(button for message in reply["messages"] for button in card_buttons(message))]


def _loose_buttons(reply: dict[str, Any]) -> list[dict[str, Any]]:
    return next((loose_buttons(message) for message in reversed(reply["messages"]) if message["buttons"]), [])


def _without_buttons(message: dict[str, Any]) -> dict[str, Any]:
    shown = {"from": "bot"} | {key: part for key, part in message.items() if key != "buttons"}
    cards = [card | {"buttons": [each["label"] for each in card["buttons"]]} for card in message.get("cards", ())]
    return shown | {"cards": cards} if cards else shown


def _user_messages(session: SessionRow, last_turn: int, count: int) -> dict[int, dict[str, object]]:
    # From the end and with a limit, so that the newest turn costs the same however long the session is.
    entries = Entry.objects.filter(log=session.id, kind=Kind.user_message, turn__lte=last_turn)
    latest, sealer = entries.order_by("-number").values_list("turn", "blob")[:count], session.sealer()
    return {
        turn: _said(session, event)
        for turn, blob in latest
        if isinstance(event := read_event(sealer, blob), MessageReceived)
    }


def _said(session: SessionRow, event: MessageReceived) -> dict[str, object]:
    if not event.files:  # an application may send only slots
        return {"said": event.message or show(list(event.understanding.slots.values()))}
    files = [each.value | {"kept": is_stored(session.id, each.id)} for each in event.files]
    return {"said": "\n".join([*(each.name for each in event.files), event.message]).strip(), "files": files}
