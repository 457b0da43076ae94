"""End the sessions of a channel that is switched off."""

import time

from scenarios_app.api.errors import Refused
from scenarist.dialog.runtime.inputs import OperatorInput
from sessions_app.inbox.accept import IncomingTurn, accept_all
from sessions_app.inbox.payload import Payload
from sessions_app.inbox.threads import MAX_BATCH
from sessions_app.models import Session

STOP_TIMEOUT = 20  # seconds for which a full queue is waited for; a session that is missed expires by itself


def stop_sessions(client: str, by: str) -> None:
    """This also clears their timers and their handoffs."""
    live = Session.objects.filter(wake_at__isnull=False, client=client).values_list("log__uuid", flat=True)
    left = [IncomingTurn(uuid, None, Payload(OperatorInput("stop", by))) for uuid in live]
    deadline = time.monotonic() + STOP_TIMEOUT
    while left and time.monotonic() < deadline:
        batch, left = left[:MAX_BATCH], left[MAX_BATCH:]
        results = zip(batch, accept_all(batch), strict=True)
        if again := [incoming for incoming, result in results if isinstance(result, Refused) and result.wait]:
            left += again
            time.sleep(0.25)
