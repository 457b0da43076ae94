"""The contents of `Turn.input`, and the decoders for it and for `Session.state`."""

from datetime import datetime
from typing import Any

import msgspec

from scenarist.dialog.runtime.inputs import Input, WebhookResult
from scenarist.dialog.runtime.state import State


class SavedCall(msgspec.Struct):
    id: str
    body: dict[str, Any]
    result: WebhookResult | None = None
    read_only: bool = False


class Payload(msgspec.Struct, omit_defaults=True):
    input: Input
    reply_to: int | None = None
    # Fixed before the first webhook is called. With these, running the turn again takes the same path.
    now: datetime | None = None
    calls: list[SavedCall] = []


PAYLOAD, STATE = msgspec.json.Decoder(Payload), msgspec.json.Decoder(State)
