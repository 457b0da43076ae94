"""Run one claimed turn: NLU, then the engine's `run_turn`, then a model's rewording if there is one."""

import logging
import time
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import cache

import msgspec
from django.db import InterfaceError, OperationalError, connection

from logs_app.encryption import Erased, Sealer
from logs_app.entries import pinned_by, read_event
from scenarist.dialog.runtime.events import MessageSent
from scenarist.dialog.runtime.inputs import Message, NotApplicable, TimerDue, WebhookCall, WebhookResult
from scenarist.dialog.runtime.turn import MAX_TIMERS_IN_A_ROW, TurnResult, pass_turn, run_turn
from scenarist.dialog.runtime.understand import addressee, listen
from scenarist.llm import MAX_RECENT, Models, Recent
from sessions_app.inbox.claim import Claim
from sessions_app.inbox.commit import TurnUpdate, commit
from sessions_app.inbox.database import database
from sessions_app.inbox.payload import PAYLOAD, STATE, SavedCall
from sessions_app.inbox.sql import RECENT_MESSAGES
from sessions_app.models import Queue
from sessions_app.results import build_update
from sessions_app.signals import check_over_budget
from sessions_app.webhooks import call_with_retries

DEADLINE = 20  # seconds; leaves time to commit within the API's 25 s wait
SHARED_ATTEMPTS = 2  # these run beside other turns, so a worker crash during one may not be this turn's fault
MAX_FAILURES = 3  # the last shared attempt, and two that ran alone
PASSING_ATTEMPT = SHARED_ATTEMPTS + MAX_FAILURES  # from here on, `pass_turn` skips the input and apologises
LAST_ATTEMPT = PASSING_ATTEMPT + 1  # after it, even `pass_turn` is assumed to crash the worker

logger = logging.getLogger(__name__)
models = cache(Models.from_environment)


class NeedsSlowQueue(Exception):
    """The turn needs a model or a webhook, which the quick queue never waits for."""

    def __init__(self, sealed_input: bytes) -> None:
        self.sealed_input = sealed_input  # with its understanding, which need not be worked out again


class LeaseLost(Exception):
    pass


def run_claim(claim: Claim, queue: Queue, on_waiting: Callable[[], None] | None = None) -> TurnUpdate:
    """`on_waiting` is called before each wait for a model or a webhook."""
    if claim.attempts > LAST_ATTEMPT:
        logger.error("Turn %d of session %s keeps killing its worker, and is given up.", claim.number, claim.uuid)
        return _give_up(claim)
    try:
        return _TurnRunner(claim, queue, on_waiting).run()
    except Erased:
        return TurnUpdate(claim, "erased")
    except NeedsSlowQueue as waiting:
        return TurnUpdate(claim, "slow", claim.attempts - 1, waiting.sealed_input)
    except (OperationalError, InterfaceError, LeaseLost):
        return TurnUpdate(claim, queue, claim.attempts - 1)  # an outage is not the turn's fault
    except Exception:
        logger.exception("Turn %d of session %s failed.", claim.number, claim.uuid)
        if claim.attempts >= PASSING_ATTEMPT:
            return _give_up(claim)
        return TurnUpdate(claim, queue, max(claim.attempts, SHARED_ATTEMPTS))  # unlike a crash, it is this turn's


def _give_up(claim: Claim) -> TurnUpdate:
    """The state may be damaged, and is left unread. A timer is dropped, or it would fire again at once."""
    is_timer = False
    with suppress(Exception):  # if the input is damaged too, the timer's next turn has a new one
        sealer = Sealer.unwrap(claim.wrapped_key, claim.revision_id)
        is_timer = isinstance(PAYLOAD.decode(sealer.open(claim.input, b"input")).input, TimerDue)
    return TurnUpdate(claim, "failed", sets_wake_at=is_timer)


class _TurnRunner:
    def __init__(self, claim: Claim, queue: Queue, on_waiting: Callable[[], None] | None) -> None:
        self.claim, self.queue, self.deadline = claim, queue, time.monotonic() + DEADLINE
        self.sealer = Sealer.unwrap(claim.wrapped_key, claim.revision_id)
        self.pinned = pinned_by(claim.revision_id, claim.other_revisions)
        self.catalog = self.pinned.catalog
        self.state = STATE.decode(self.sealer.open(claim.state, b"state"))
        self.payload = PAYLOAD.decode(self.sealer.open(claim.input, b"input"))
        self.now = self.payload.now or datetime.now(UTC)
        self.calls_made, self.on_waiting = 0, on_waiting

    def run(self) -> TurnUpdate:
        try:
            return self._run()
        except NotApplicable as refusal:
            # Copy the timer from the state. A row that disagreed with it would fire for ever.
            wake_at = None if self.state.is_over else self.state.wake_at
            is_timer = isinstance(self.payload.input, TimerDue)
            return TurnUpdate(self.claim, refusal.code, sets_wake_at=is_timer, wake_at=wake_at)

    def _run(self) -> TurnUpdate:
        state, reply_to = self.state, self.payload.reply_to
        if state.is_over:
            raise NotApplicable("session_over")
        if reply_to is not None and state.turn > reply_to:
            return TurnUpdate(self.claim, "stale")
        state.turn = self.claim.number - 1  # turns that changed nothing have numbers too
        if self.claim.attempts >= PASSING_ATTEMPT:
            return self._pass()
        self._understand()
        turn_result = run_turn(self.catalog, state, self.payload.input, self.now, self._call_webhook)
        if models().wants_to_write(self.catalog, turn_result.events) and self._may_pay_for_wording():
            events = models().write(self.catalog, turn_result.events, self._recent(), self.deadline)
            turn_result = TurnResult(turn_result.state, events)
        return build_update(self.claim, self.sealer, self.pinned, self.now, turn_result)

    def _pass(self) -> TurnUpdate:
        has_called = any(not call.read_only for call in self.payload.calls)
        turn_result = pass_turn(self.catalog, self.state, self.payload.input, self.now, MAX_FAILURES, has_called)
        update = build_update(self.claim, self.sealer, self.pinned, self.now, turn_result)
        # A handoff's limit and a session's expiry outlive their turn, and would fail for ever.
        is_still_due = (update.wake_at or 0) <= self.now.timestamp()
        is_looping = turn_result.state.timers_in_a_row > MAX_TIMERS_IN_A_ROW
        if isinstance(self.payload.input, TimerDue) and (is_still_due or is_looping):
            update.wake_at = None
        return update

    def _understand(self) -> None:
        message = self.payload.input
        if not isinstance(message, Message) or self.payload.calls:
            return
        heard = message.understanding = message.understanding or listen(self.catalog, self.state, message, self.now)
        if (found := addressee(self.catalog, self.state)) and models().wants_to_read(found[0].scenario, heard):
            self.payload.input = models().understand(
                self.catalog, self.state, message, self.now, self._recent(), self.deadline
            )

    def _may_pay_for_wording(self) -> bool:
        """A client that is over its budget has its messages refused, but its timers must still run."""
        if not isinstance(self.payload.input, TimerDue):
            return True
        with closing(connection):
            return not any(is_over for _, is_over in check_over_budget.send(None, client=self.claim.client))

    def _recent(self) -> Recent:
        self._leave_quick_queue()
        rows = sorted(database.run(RECENT_MESSAGES, self.claim.id, MAX_RECENT))
        return [event.message for _, blob in rows if isinstance(event := read_event(self.sealer, blob), MessageSent)]

    def _call_webhook(self, call: WebhookCall) -> WebhookResult:
        calls, index = self.payload.calls, self.calls_made
        self.calls_made += 1
        if index < len(calls) and (result := calls[index].result):
            return result
        self._leave_quick_queue()
        if not (is_repeat := index < len(calls)):
            call_id = f"call_{self.claim.uuid.hex}_{self.claim.number}_{index}"
            calls.append(SavedCall(call_id, call.body, read_only=call.read_only))
            self._checkpoint()
        calls[index].result = result = call_with_retries(call, calls[index].id, self.deadline, is_repeat)
        return result

    def _leave_quick_queue(self) -> None:
        if self.queue == "quick":
            raise NeedsSlowQueue(self._sealed_input())
        if self.on_waiting:
            self.on_waiting()

    def _sealed_input(self) -> bytes:
        return self.sealer.seal(msgspec.json.encode(self.payload), b"input")

    def _checkpoint(self) -> None:
        """Save the pending call, so that a rerun after a crash repeats it with the same id and body."""
        self.payload.now = self.now
        if not commit(TurnUpdate(self.claim, "slow", self.claim.attempts, self._sealed_input(), keeps_lease=True)):
            raise LeaseLost
