"""Break real processes on loopback while clients retry, then check from outside that nothing was lost or doubled."""

import argparse
import asyncio
import itertools
import os
import random
import signal
import tempfile
import time
import uuid
from contextlib import ExitStack, suppress

import aiohttp
import psycopg
import redis

from benchmarks.application import application, body_of
from tests.servers import CELERY, Postgres, Redis, Server, free_port, kill

USERS = 24
LEASE = 10  # seconds
LEASED = "SELECT 1 FROM sessions_app_session WHERE lease_until BETWEEN %s AND %s"
RECOVERY = 15  # seconds from a fault's end until every session has moved again
PATIENCE = 120  # seconds for which a client retries one message


class Embedded:
    def __init__(self, home, stack):
        self.server = Server(home).start()
        stack.callback(self.server.kill)
        self.urls, self.faults = [self.server.url], [self.kill_server, self.freeze_server]

    def kill_server(self):
        self.server.kill()
        self.server.process = self.server.spawn("--port", self.server.port)

    def freeze_server(self):
        freeze(self.server.process)


class Scaled:
    """Two web processes and two workers, each of those with a scheduler."""

    def __init__(self, home, stack):
        self.postgres, self.redis = Postgres(), Redis()
        stack.callback(self.postgres.close)
        stack.callback(self.redis.close)
        self.server = Server(home, DATABASE_URL=self.postgres.new_database(), BROKER_URL=self.redis.url).start()
        self.server.kill()
        ports = [self.server.port, free_port()]
        self.urls = [f"http://127.0.0.1:{port}" for port in ports]
        serve = [*self.server.program, "serve", "--only"]
        self.parts = [[*serve, "web", "--port", port] for port in ports] + self.background(serve)
        self.processes = [self.server.run(*part) for part in self.parts]
        stack.callback(lambda: [kill(process) for process in self.processes])
        self.webs, self.workers = itertools.cycle([0, 1]), itertools.cycle([2, 3])
        self.faults = [
            self.kill_worker,
            self.kill_web,
            self.flush_redis,
            self.restart_redis,
            self.restart_postgres,
            self.freeze_worker,
        ]

    def background(self, serve):
        """The commands of the two workers, and of any other part."""
        return [[*serve, "worker", "scheduler"]] * 2

    def _restart(self, index):
        kill(self.processes[index])
        self.processes[index] = self.server.run(*self.parts[index])

    def _stop_a_busy_worker(self):
        """One that is stopped with leases in hand. Breaking an idle one would show nothing."""
        with psycopg.connect(self.server.env["DATABASE_URL"], autocommit=True) as database:
            for index in itertools.islice(self.workers, 300):
                started = time.time()
                os.killpg(self.processes[index].pid, signal.SIGSTOP)
                time.sleep(0.2)
                if database.execute(LEASED, [started + LEASE - 1, started + LEASE]).fetchone():
                    return index
                os.killpg(self.processes[index].pid, signal.SIGCONT)
                time.sleep(0.05)
        raise AssertionError("no worker was caught with a lease")

    def kill_worker(self):
        self._restart(self._stop_a_busy_worker())

    def kill_web(self):
        self._restart(next(self.webs))

    def freeze_worker(self):
        freeze(self.processes[self._stop_a_busy_worker()])

    def flush_redis(self):
        redis.Redis.from_url(self.redis.url).flushall()

    def restart_redis(self):
        self.redis.close()
        time.sleep(1)
        self.redis.start()

    def restart_postgres(self):
        self.postgres.stop("immediate")
        time.sleep(1)
        self.postgres.start()


class StockCelery(Scaled):
    """Two of Celery's own prefork workers, and beat."""

    def background(self, serve):
        return [[*CELERY, "worker", "--concurrency=2", f"--hostname={name}"] for name in "ab"] + [[*CELERY, "beat"]]


def freeze(process):
    os.killpg(process.pid, signal.SIGSTOP)
    time.sleep(LEASE + 3)
    os.killpg(process.pid, signal.SIGCONT)


class Trial:
    def __init__(self, system, http):
        self.system, self.http, self.random = system, http, random.Random(1)
        self.finished, self.turns, self.retries, self.is_over = [], 0, 0, False
        self.waiting_since = {}

    async def request(self, method, path, **options):
        """Until it is answered, at any web process, as a careful client would."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(aiohttp.ClientError, TimeoutError):
                url = f"{self.random.choice(self.system.urls)}/api/v1/{path}"
                async with self.http.request(method, url, **options) as response:
                    if response.status in (200, 201):
                        return await response.json()
                    assert response.status in (202, 429, 503), f"{response.status}: {await response.text()}"
            self.retries += 1
            await asyncio.sleep(0.2)
        raise AssertionError(f"{path} was not answered in {PATIENCE} s")

    async def user(self, index):
        for number in itertools.count(index, USERS):
            if self.is_over:
                return
            (messages, outcome), path, turns = application(number), "sessions/", []
            for message in messages[:8]:
                self.waiting_since[index] = time.monotonic()
                headers = {"Idempotency-Key": uuid.uuid4().hex}
                turns.append(await self.request("POST", path, json=body_of(message), headers=headers))
                path, self.turns = f"sessions/{turns[0]['session_id']}/messages/", self.turns + 1
            self.finished.append((messages, outcome, turns))

    async def break_things(self, faults, turns):
        """Returns the longest recovery of each kind of fault."""
        recoveries = {}
        for fault in itertools.cycle(faults):
            if len(recoveries) == len(faults) and self.turns >= turns:
                self.is_over = True
                return recoveries
            target = self.turns + turns // (2 * len(faults))
            while self.turns < target:
                await asyncio.sleep(0.05)
            await asyncio.to_thread(fault)
            ended = time.monotonic()
            while min(self.waiting_since.values()) < ended:
                await asyncio.sleep(0.05)
            recoveries[fault.__name__] = max(recoveries.get(fault.__name__, 0), time.monotonic() - ended)
        return None

    async def check(self, messages, outcome, turns):
        path = f"sessions/{turns[0]['session_id']}/"
        assert [turn["turn"] for turn in turns] == list(range(1, 9))
        assert outcome in turns[-1]["node"], turns[-1]
        assert (await self.request("GET", f"{path}turns/"))["results"] == turns
        inputs = (await self.request("GET", f"{path}log/?category=INPUT"))["results"]
        assert [list(entry["data"]["understanding"]["slots"]) for entry in inputs] == [
            list(m.slots) for m in messages[1:8]
        ]


async def play(system, faults, turns):
    headers = {"Authorization": f"Bearer {system.server.key}"}
    async with aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout(total=30)) as http:
        trial = Trial(system, http)
        recoveries, *_ = await asyncio.gather(trial.break_things(faults, turns), *map(trial.user, range(USERS)))
        for conversation in trial.finished:
            await trial.check(*conversation)
    return trial, recoveries


def run(kind, turns, skip=()):
    """Returns each fault's longest recovery. Raises AssertionError if anything was lost, doubled or wrong."""
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        system = kind(home, stack)
        try:
            trial, recoveries = asyncio.run(
                play(system, [each for each in system.faults if each.__name__ not in skip], turns)
            )
        except AssertionError:
            print(system.server.output.read_text()[-5000:])
            raise
        verified = system.server.manage("verify_log").stdout.strip()
        assert f" {len(trial.finished):,} sessions" in verified, verified  # so no opening was doubled either
    print(f"{kind.__name__}: {trial.turns:,} turns applied once and in order, {trial.retries:,} retries. {verified}")
    print(
        "  seconds until every session moved again:", {name: round(seconds, 1) for name, seconds in recoveries.items()}
    )
    return recoveries


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=10_000)
    turns = parser.parse_args().turns
    slowest = max(max(run(kind, turns).values()) for kind in (Scaled, StockCelery, Embedded))
    raise SystemExit(slowest > RECOVERY and f"A recovery took {slowest:.1f} s, more than {RECOVERY}.")
