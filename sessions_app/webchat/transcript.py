"""A conversation as a chat window shows it: what both sides said, and nothing of slots, context or the log."""

from typing import Literal

import msgspec

from logs_app.entries import read_event
from logs_app.models import Entry, Kind
from scenarist.dialog.nlg.display import show
from scenarist.dialog.runtime.events import Button, MessageReceived
from sessions_app.inbox.lookup import Address


class Spoken(msgspec.Struct):
    text: str
    buttons: list[Button]
    sender: Literal["bot", "operator"] = msgspec.field(default="bot", name="from")


class Reply(msgspec.Struct):
    """The part of the API's turn that a visitor may have."""

    turn: int
    status: str
    messages: list[Spoken]

    @property
    def buttons(self) -> list[Button]:
        return next((message.buttons for message in reversed(self.messages) if message.buttons), [])


REPLY = msgspec.json.Decoder(Reply)


def transcript(address: Address, turns: list[bytes]) -> list[dict[str, object]]:
    """From the API's JSON of consecutive turns. A button keeps only its label: its value may be private."""
    replies = [REPLY.decode(each) for each in turns]
    said = _said_in(address, replies) if replies else {}
    return [
        {
            "turn": reply.turn,
            "status": reply.status,
            "said": said.get(reply.turn),
            "messages": [{"text": each.text, "from": each.sender} for each in reply.messages],
            "buttons": [each.label for each in reply.buttons],
        }
        for reply in replies
    ]


def _said_in(address: Address, replies: list[Reply]) -> dict[int, str]:
    # From the end and with a limit, so that the newest turn costs the same however long the session is.
    entries = Entry.objects.filter(log=address.id, kind=Kind.user_message, turn__lte=replies[-1].turn)
    latest, sealer = entries.order_by("-number").values_list("turn", "blob")[: len(replies)], address.sealer()
    return {
        turn: event.message or show(list(event.understanding.slots.values()))  # an application may send only slots
        for turn, blob in latest
        if isinstance(event := read_event(sealer, blob), MessageReceived)
    }
