"""What a waiting turn holds, and how that and its session's state are read."""

from datetime import datetime
from typing import Any

import msgspec

from scenarist.dialog.runtime.inputs import Input, WebhookResult
from scenarist.dialog.runtime.state import State


class Call(msgspec.Struct):
    id: str
    body: dict[str, Any]
    result: WebhookResult | None = None
    read_only: bool = False


class Payload(msgspec.Struct, omit_defaults=True):
    input: Input
    reply_to: int | None = None
    # Fixed before the first webhook is called. With these, running the turn again takes the same path.
    now: datetime | None = None
    calls: list[Call] = []


PAYLOAD, STATE = msgspec.json.Decoder(Payload), msgspec.json.Decoder(State)
