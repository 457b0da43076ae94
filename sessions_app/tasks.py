"""The Celery tasks. None carries anything that a user said."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from celery import shared_task
from django.db import connection

from sessions_app import deliveries
from sessions_app.inbox.claim import Claim, claim, count_leased, release
from sessions_app.inbox.commit import commit, commit_all
from sessions_app.inbox.notices import Notice, announce
from sessions_app.inbox.process import stopping
from sessions_app.inbox.wakeups import call_worker, listen_for_wakeups, wake
from sessions_app.worker import SHARED_ATTEMPTS, run_claim

BATCH = 64
MAX_SLOW_TURNS = 1000  # at once in one worker, each on a thread that mostly waits

_draining, _poll_again = threading.Lock(), threading.Event()
_slow_threads = ThreadPoolExecutor(MAX_SLOW_TURNS, "slow-turn")
_taking_slow_turns = threading.Lock()
_retry_thread = ThreadPoolExecutor(1, "retry")  # one for both queues, so that only one retry can have caused a crash
_retrying_quick, _retrying_slow = threading.Lock(), threading.Lock()


@shared_task(name="run_quick_turns")
def run_quick_turns() -> None:
    """One thread drains the queue, which makes batches larger. A second task only makes it poll again."""
    _poll_again.set()
    while _poll_again.is_set() and _draining.acquire(blocking=False):
        try:
            with listen_for_wakeups() as wait_for_wakeup:
                while _run_quick_batch() or (not stopping.is_set() and (wait_for_wakeup() or _poll_again.is_set())):
                    pass
            while _run_quick_batch():  # a wake-up may have come just as it stopped listening
                pass
        finally:
            _draining.release()


def _run_quick_batch() -> bool:
    """Returns whether there may be more to do."""
    _poll_again.clear()
    if not (claims := claim("quick", BATCH)):
        return False
    try:
        if len(claims) == BATCH:
            call_worker("quick")
        commit_all([run_claim(each, "quick") for each in claims])
    finally:
        release("quick", claims)
    return True


@shared_task(name="run_slow_turns")
def run_slow_turns() -> None:
    with _taking_slow_turns:  # or two tasks together could pass MAX_SLOW_TURNS
        claims = claim("slow", min(BATCH, max(0, MAX_SLOW_TURNS - count_leased("slow"))))
    if len(claims) == BATCH:
        wake("slow")
    for turn in [_slow_threads.submit(_run_slow_turn, each) for each in claims]:
        turn.result()


def _run_slow_turn(claimed: Claim, on_waiting: Callable[[], None] | None = None) -> None:
    try:
        commit(run_claim(claimed, "slow", on_waiting))
        wake("quick")  # for the session's next turn, if one is waiting
    finally:
        release("slow", [claimed])
        connection.close()


@shared_task(name="retry_quick_turns")
def retry_quick_turns() -> None:
    """Any turn that a dead worker held may have killed it. So each is claimed, run and committed before the next."""
    if _retrying_quick.acquire(timeout=1):  # otherwise another task is retrying, and `sweep` finds what it misses
        try:
            _retry_thread.submit(_retry_quick_turns).result()
        finally:
            _retrying_quick.release()


def _retry_quick_turns() -> None:
    while claims := claim("quick", 1, retries=True):
        try:
            commit_all([run_claim(claims[0], "quick")])
            wake("quick")
        finally:
            release("quick", claims)
            connection.close()


@shared_task(name="retry_slow_turns")
def retry_slow_turns() -> None:
    turns = []
    if _retrying_slow.acquire(timeout=1):
        try:
            while turn := _retry_thread.submit(_retry_slow_turn).result():
                turns.append(turn)
        finally:
            _retrying_slow.release()
    for turn in turns:
        turn.result()


def _retry_slow_turn() -> Future[None] | None:
    """Returns when the next retry may start.

    After one worker crash, that is as soon as this turn waits for a model or a webhook: most crashes are no turn's
    fault, and a thousand waits in a row would take an hour. After two crashes, it is when this turn has finished.
    """
    if not (claims := claim("slow", 1, retries=True)):
        return None
    next_may_start = threading.Event()
    turn = _slow_threads.submit(
        _run_slow_turn, claims[0], next_may_start.set if claims[0].attempts <= SHARED_ATTEMPTS else None
    )
    turn.add_done_callback(lambda _: next_may_start.set())
    next_may_start.wait()
    return turn


@shared_task(name="deliver")
def deliver(pk: int, attempt: int) -> None:
    deliveries.deliver(pk, attempt)


@shared_task(name="ping")
def ping(token: str) -> None:
    announce([Notice(bytes.fromhex(token), 0, "pong")])
