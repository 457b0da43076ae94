"""Run one claimed turn: NLU, then the engine's `run_turn`, then a model's rewording if there is one."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, partial

import msgspec

from logs_app.encryption import Erased, Sealer
from logs_app.entries import pinned_by, read_event
from scenarios_app.installation import keys
from scenarios_app.outages import is_outage
from scenarist.dialog.runtime.events import MessageSent
from scenarist.dialog.runtime.inputs import Message, NotApplicable, TimerDue, WebhookCall, WebhookResult
from scenarist.dialog.runtime.turn import MAX_TIMERS_IN_A_ROW, TurnResult, pass_turn, run_turn
from scenarist.dialog.runtime.understand import listen
from scenarist.dialog.runtime.understand.preload import is_slow_to_read
from scenarist.llm import Models, Recent
from sessions_app.channels.registry import type_of
from sessions_app.inbox.claim import Claim
from sessions_app.inbox.commit import TurnUpdate, commit
from sessions_app.inbox.database import database
from sessions_app.inbox.payload import PAYLOAD, STATE, SavedCall
from sessions_app.inbox.sql import RECENT_MESSAGES
from sessions_app.inbox.threads import Batcher, from_cache
from sessions_app.models import Queue
from sessions_app.results import build_update
from sessions_app.uploads.links import with_links
from sessions_app.webhooks import call_with_retries

DEADLINE = 20  # seconds; leaves time to commit within the API's 25 s wait
ENCODER_WAIT = 6  # seconds, after which n-grams decide; leaves most of the deadline to a model and webhooks
SHARED_ATTEMPTS = 2  # these run beside other turns, so a worker crash during one may not be this turn's fault
MAX_FAILURES = 3  # the last shared attempt, and two that ran alone
PASSING_ATTEMPT = SHARED_ATTEMPTS + MAX_FAILURES  # from here on, `pass_turn` skips the input and apologises
LAST_ATTEMPT = PASSING_ATTEMPT + 1  # after it, even `pass_turn` is assumed to crash the worker

logger = logging.getLogger(__name__)
models = cache(Models.from_environment)


Step = Callable[[], Awaitable[None]]


class MustWait(Exception):
    """The turn needs a model or a webhook. Once `step` has been awaited, it is run again and gets further."""

    def __init__(self, step: Step) -> None:
        self.step = step


class LeaseLost(Exception):
    pass


def run_quick_turn(claim: Claim) -> TurnUpdate:
    """Never waits. A turn that has to moves to the slow queue, with its understanding."""
    if claim.attempts > LAST_ATTEMPT:
        return _give_up_on_crashes(claim)
    try:
        runner = _TurnRunner(claim)
        if isinstance(update := runner.advance(), TurnUpdate):
            return update
        return TurnUpdate(claim, "slow", claim.attempts - 1, runner.sealed_input())
    except Exception as error:
        return _after_failure(claim, "quick", error)


async def run_slow_turn(claim: Claim, on_waiting: Callable[[], None] | None = None) -> TurnUpdate:
    """`on_waiting` is called before each wait for a model or a webhook."""
    if claim.attempts > LAST_ATTEMPT:
        return _give_up_on_crashes(claim)
    try:
        runner = await from_cache(_TurnRunner, claim)
        while not isinstance(step := await from_cache(runner.advance), TurnUpdate):
            if on_waiting:
                on_waiting()
            await step()
        return step
    except Exception as error:
        return _after_failure(claim, "slow", error)


def _after_failure(claim: Claim, queue: Queue, error: Exception) -> TurnUpdate:
    if isinstance(error, Erased):
        return TurnUpdate(claim, "erased")
    if isinstance(error, LeaseLost) or is_outage(error):
        return TurnUpdate(claim, queue, claim.attempts - 1)  # it is not the turn's fault
    logger.error("Turn %d of session %s failed.", claim.number, claim.uuid, exc_info=error)
    if claim.attempts >= PASSING_ATTEMPT:
        return _give_up(claim)
    return TurnUpdate(claim, queue, max(claim.attempts, SHARED_ATTEMPTS))  # unlike a crash, it is this turn's


def _give_up_on_crashes(claim: Claim) -> TurnUpdate:
    logger.error("Turn %d of session %s keeps killing its worker, and is given up.", claim.number, claim.uuid)
    return _give_up(claim)


def _give_up(claim: Claim) -> TurnUpdate:
    """The state may be damaged, and is left unread. A timer is dropped, or it would fire again at once."""
    is_timer = False
    with suppress(Exception):  # if the input is damaged too, the timer's next turn has a new one
        sealer = Sealer.unwrap(claim.wrapped_key, claim.revision_id)
        is_timer = isinstance(PAYLOAD.decode(sealer.open(claim.input, b"input")).input, TimerDue)
    return TurnUpdate(claim, "failed", sets_wake_at=is_timer)


class _TurnRunner:
    """The engine is deterministic, so a turn is never paused: it is run again with what it has waited for."""

    def __init__(self, claim: Claim) -> None:
        self.claim, self.deadline = claim, time.monotonic() + DEADLINE
        self.sealer = Sealer.unwrap(claim.wrapped_key, claim.revision_id)
        self.pinned = pinned_by(claim.revision_id, claim.other_revisions)
        self.catalog = self.pinned.catalog
        self.state = STATE.decode(self.sealer.open(claim.state, b"state"))
        self.payload = PAYLOAD.decode(self.sealer.open(claim.input, b"input"))
        self.now = self.payload.now or datetime.now(UTC)
        self.is_stale = self.payload.reply_to is not None and self.state.turn > self.payload.reply_to
        self.state.turn = claim.number - 1  # turns that changed nothing have numbers too
        self.is_read, self.calls_made = False, 0
        self.worded: TurnResult | None = None

    def advance(self) -> TurnUpdate | Step:
        try:
            return self._run()
        except MustWait as waiting:
            return waiting.step
        except NotApplicable as refusal:
            # Copy the timer from the state. A row that disagreed with it would fire for ever.
            wake_at = None if self.state.is_over else self.state.wake_at
            is_timer = isinstance(self.payload.input, TimerDue)
            return TurnUpdate(self.claim, refusal.code, sets_wake_at=is_timer, wake_at=wake_at)

    def sealed_input(self) -> bytes:
        return self.sealer.seal(msgspec.json.encode(self.payload), b"input")

    def _run(self) -> TurnUpdate:
        if self.state.is_over:
            raise NotApplicable("session_over")
        if self.is_stale:
            return TurnUpdate(self.claim, "stale")
        if self.claim.attempts >= PASSING_ATTEMPT:
            return self._pass(MAX_FAILURES)
        if (result := self.worded) is None:
            self._understand()
            self.calls_made = 0
            result = run_turn(self.catalog, self.state, self.payload.input, self.now, self._result_of)
            if self.calls_made < len(self.payload.calls):
                return self._pass(1)  # an earlier version began it, and made a call that this one would not
            if (
                models().wants_to_write(self.catalog.speaking(result.state.language), result.events)
                and self._may_pay_for_wording()
            ):
                raise MustWait(partial(self._write, result))
        return build_update(self.claim, self.sealer, self.pinned, self.now, result)

    def _pass(self, failures: int) -> TurnUpdate:
        has_called = any(not call.read_only for call in self.payload.calls)
        turn_result = pass_turn(self.catalog, self.state, self.payload.input, self.now, failures, has_called)
        update = build_update(self.claim, self.sealer, self.pinned, self.now, turn_result)
        # A handoff's limit and a session's expiry outlive their turn, and would fail for ever.
        is_still_due = (update.wake_at or 0) <= self.now.timestamp()
        is_looping = turn_result.state.timers_in_a_row > MAX_TIMERS_IN_A_ROW
        if isinstance(self.payload.input, TimerDue) and (is_still_due or is_looping):
            update.wake_at = None
        return update

    def _understand(self) -> None:
        message = self.payload.input
        if not isinstance(message, Message) or self.payload.calls or self.is_read:
            return
        if message.understanding is None and message.text and is_slow_to_read(self.catalog):
            raise MustWait(lambda: asyncio.to_thread(self._listen, message))
        if message.understanding is None:
            self._listen(message)
        if message.understanding and models().wants_to_understand(self.catalog, self.state, message.understanding):
            raise MustWait(partial(self._read, message))

    def _listen(self, message: Message) -> None:
        message.understanding = listen(self.catalog, self.state, message, self.now, time.monotonic() + ENCODER_WAIT)

    def _may_pay_for_wording(self) -> bool:
        """A client that is over its budget has its messages refused, but its timers must still run."""
        if not isinstance(self.payload.input, TimerDue):
            return True
        channel = type_of(self.claim.client)
        return not (channel and channel.is_over_budget(self.claim.client))

    def _result_of(self, call: WebhookCall) -> WebhookResult:
        calls, index = self.payload.calls, self.calls_made
        self.calls_made += 1
        if index < len(calls) and (result := calls[index].result):
            return result
        raise MustWait(partial(self._call_webhook, call, index))

    async def _read(self, message: Message) -> None:
        recent = await self._recent()
        self.payload.input = await models().aunderstand(
            self.catalog, self.state, message, self.now, recent, self.deadline
        )
        self.is_read = True

    async def _write(self, result: TurnResult) -> None:
        catalog = self.catalog.speaking(result.state.language)
        events = await models().awrite(catalog, result.events, await self._recent(), self.deadline)
        self.worded = TurnResult(result.state, events)

    async def _recent(self) -> Recent:
        blobs = await _recent_entries(self.claim.id)
        events = await from_cache(lambda: [read_event(self.sealer, blob) for blob in blobs])
        return [event.message for event in events if isinstance(event, MessageSent)]

    async def _call_webhook(self, call: WebhookCall, index: int) -> None:
        calls = self.payload.calls
        if not (is_repeat := index < len(calls)):
            # After a restore from a backup, the same turn of the same session may send another body.
            digest = (await from_cache(keys)).hash(b"call", msgspec.json.encode(call))
            call_id = f"call_{self.claim.uuid.hex}_{self.claim.number}_{index}_{digest.hex()[:12]}"
            calls.append(SavedCall(call_id, call.body, read_only=call.read_only))
            await self._checkpoint()
        call = msgspec.structs.replace(call, body=calls[index].body)  # one id has one body, even across an upgrade
        call = await from_cache(with_links, call, self.claim.uuid, self.now.timestamp())
        calls[index].result = await call_with_retries(call, calls[index].id, self.deadline, is_repeat)

    async def _checkpoint(self) -> None:
        """Save the pending call, so that a rerun after a crash knows of it, and can repeat it with the same id."""
        self.payload.now = self.now
        sealed = await from_cache(self.sealed_input)
        if not await commit(TurnUpdate(self.claim, "slow", self.claim.attempts, sealed, keeps_lease=True)):
            raise LeaseLost


@Batcher
def _recent_entries(sessions: list[int]) -> list[list[bytes]]:
    """The bot's last messages in each session, oldest first."""
    found: list[list[bytes]] = [[] for _ in sessions]
    for position, _, blob in sorted(database.read(RECENT_MESSAGES, list(enumerate(sessions)))):
        found[position].append(blob)
    return found
