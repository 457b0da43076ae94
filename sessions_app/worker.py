"""Run one claimed turn: understand, call the engine and word the reply."""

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
from sessions_app.inbox.commit import Result, commit
from sessions_app.inbox.database import database
from sessions_app.inbox.payload import PAYLOAD, STATE, Call
from sessions_app.inbox.statements import RECENT_MESSAGES
from sessions_app.models import Queue
from sessions_app.results import record
from sessions_app.signals import check_over_budget
from sessions_app.webhooks import call_with_retries

DEADLINE = 20  # seconds; leaves time to commit within the API's 25 s wait
SHARED_ATTEMPTS = 2  # other turns run beside these, so a death in them proves nothing
MAX_FAILURES = 3  # the last shared attempt, and two that ran alone
PASSING_ATTEMPT = SHARED_ATTEMPTS + MAX_FAILURES
LAST_ATTEMPT = PASSING_ATTEMPT + 1  # after it, even passing the turn is taken to kill the worker

logger = logging.getLogger(__name__)
models = cache(Models.from_environment)


class MustWait(Exception):
    """The turn needs a model or a webhook, which the quick queue never waits for."""

    def __init__(self, sealed_input: bytes) -> None:
        self.sealed_input = sealed_input  # with its understanding, which need not be worked out again


class LeaseLost(Exception):
    pass


def run_claim(claim: Claim, queue: Queue, on_waiting: Callable[[], None] | None = None) -> Result:
    """`on_waiting` is called before each wait for a model or a webhook."""
    if claim.attempts > LAST_ATTEMPT:
        logger.error("Turn %d of session %s keeps killing its worker, and is given up.", claim.number, claim.uuid)
        return _give_up(claim)
    try:
        return _Run(claim, queue, on_waiting).result()
    except Erased:
        return Result(claim, "erased")
    except MustWait as waiting:
        return Result(claim, "slow", claim.attempts - 1, waiting.sealed_input)
    except (OperationalError, InterfaceError, LeaseLost):
        return Result(claim, queue, claim.attempts - 1)  # an outage is not the turn's fault
    except Exception:
        logger.exception("Turn %d of session %s failed.", claim.number, claim.uuid)
        if claim.attempts >= PASSING_ATTEMPT:
            return _give_up(claim)
        return Result(claim, queue, max(claim.attempts, SHARED_ATTEMPTS))  # an exception, unlike a death, is its own


def _give_up(claim: Claim) -> Result:
    """The state may be damaged, and is left unread. A timer is dropped, or it would fire again at once."""
    is_timer = False
    with suppress(Exception):  # if the input is damaged too, the timer's next turn has a sound one
        sealer = Sealer.unwrap(claim.wrapped_key, claim.revision_id)
        is_timer = isinstance(PAYLOAD.decode(sealer.open(claim.input, b"input")).input, TimerDue)
    return Result(claim, "failed", sets_wake_at=is_timer)


class _Run:
    def __init__(self, claim: Claim, queue: Queue, on_waiting: Callable[[], None] | None) -> None:
        self.claim, self.queue, self.deadline = claim, queue, time.monotonic() + DEADLINE
        self.sealer = Sealer.unwrap(claim.wrapped_key, claim.revision_id)
        self.pinned = pinned_by(claim.revision_id, claim.other_revisions)
        self.catalog = self.pinned.catalog
        self.state = STATE.decode(self.sealer.open(claim.state, b"state"))
        self.payload = PAYLOAD.decode(self.sealer.open(claim.input, b"input"))
        self.now = self.payload.now or datetime.now(UTC)
        self.calls_made, self.on_waiting = 0, on_waiting

    def result(self) -> Result:
        try:
            return self._run()
        except NotApplicable as refusal:
            # The state has the last word on its timer. A row that disagreed would fire for ever.
            wake_at = None if self.state.is_over else self.state.wake_at
            is_timer = isinstance(self.payload.input, TimerDue)
            return Result(self.claim, refusal.code, sets_wake_at=is_timer, wake_at=wake_at)

    def _run(self) -> Result:
        state, reply_to = self.state, self.payload.reply_to
        if state.is_over:
            raise NotApplicable("session_over")
        if reply_to is not None and state.turn > reply_to:
            return Result(self.claim, "stale")
        state.turn = self.claim.number - 1  # turns that changed nothing have numbers too
        if self.claim.attempts >= PASSING_ATTEMPT:
            return self._pass()
        self._understand()
        outcome = run_turn(self.catalog, state, self.payload.input, self.now, self._call_webhook)
        if models().wants_to_write(self.catalog, outcome.events) and self._may_pay_for_wording():
            events = models().write(self.catalog, outcome.events, self._recent(), self.deadline)
            outcome = TurnResult(outcome.state, events)
        return self._record(outcome)

    def _pass(self) -> Result:
        has_called = any(not call.read_only for call in self.payload.calls)
        outcome = pass_turn(self.catalog, self.state, self.payload.input, self.now, MAX_FAILURES, has_called)
        result = self._record(outcome)
        # A handoff's limit and a session's expiry outlive their turn, and would fail for ever.
        is_still_due = (result.wake_at or 0) <= self.now.timestamp()
        if isinstance(self.payload.input, TimerDue) and (
            is_still_due or outcome.state.timers_in_a_row > MAX_TIMERS_IN_A_ROW
        ):
            result.wake_at = None
        return result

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
            calls.append(Call(call_id, call.body, read_only=call.read_only))
            self._pause()
        calls[index].result = result = call_with_retries(call, calls[index].id, self.deadline, is_repeat)
        return result

    def _leave_quick_queue(self) -> None:
        if self.queue == "quick":
            raise MustWait(self._sealed_input())
        if self.on_waiting:
            self.on_waiting()

    def _sealed_input(self) -> bytes:
        return self.sealer.seal(msgspec.json.encode(self.payload), b"input")

    def _pause(self) -> None:
        """Whoever runs this turn after a crash makes the same call, with the same id and body."""
        self.payload.now = self.now
        if not commit(Result(self.claim, "slow", self.claim.attempts, self._sealed_input(), keeps_lease=True)):
            raise LeaseLost

    def _record(self, outcome: TurnResult) -> Result:
        return record(self.claim, self.sealer, self.pinned, self.now, outcome)
