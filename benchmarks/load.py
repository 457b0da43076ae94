"""Closed-loop users on loopback, bounded in time. Every conversation's outcome is checked."""

import asyncio
import itertools
import resource
import statistics
import time
import uuid
from contextlib import contextmanager

import aiohttp
import psutil
import uvloop

from benchmarks.application import application, body_of, typed_application
from tests.servers import Postgres, Redis, Server


class Client:
    """One conversation's keep-alive connection."""

    def __init__(self, url, key=None, latencies=None):
        self.http = aiohttp.ClientSession(url, headers={"Authorization": f"Bearer {key}"})
        self.latencies, self.path = [] if latencies is None else latencies, "/api/v1/sessions/"

    async def post(self, path, body):
        started = time.perf_counter()
        async with self.http.post(path, json=body, headers={"Idempotency-Key": uuid.uuid4().hex}) as response:
            assert response.status in (200, 201), await response.text()
            reply = await response.json()
        self.latencies.append((time.perf_counter() - started) * 1000)
        return reply

    async def say(self, body):
        turn = await self.post(self.path, body)
        self.path = f"/api/v1/sessions/{turn['session_id']}/messages/"
        return turn


async def structured(client, number):
    messages, outcome = application(number)
    for message in messages[:8]:
        turn = await client.say(body_of(message))
    assert outcome in turn["node"], turn
    assert turn["slots"]["name"] == messages[2].slots["name"], turn


async def typed(client, number):
    texts, outcome = typed_application(number)
    await client.say({"scenario": "card_issuance"})
    for text in texts:
        turn = await client.say({"text": text})
    assert outcome in turn["node"], turn


async def on_langgraph(client, number):
    (messages, outcome), path = application(number), f"/conversations/{uuid.uuid4().hex}/turns"
    for message in messages:
        reply = (await client.post(path, message._asdict()))["reply"]
    assert outcome in reply, reply
    assert messages[2].slots["name"] in reply, reply


async def run_users(url, key, converse, users, seconds):
    """Returns turns per second, the latencies in order of size, and the number of conversations."""
    latencies, numbers, started = [], itertools.count(), time.perf_counter()

    async def user(index):
        await asyncio.sleep(index * min(0.005, 1 / users))  # a burst of connections could all land on one process
        while time.perf_counter() < started + seconds:
            client = Client(url, key, latencies)
            async with client.http:
                await converse(client, next(numbers))

    await asyncio.gather(*map(user, range(users)))
    return len(latencies) / (time.perf_counter() - started), sorted(latencies), next(numbers)


def load(*arguments):
    return uvloop.run(run_users(*arguments))


def percentile(latencies, percent):
    return statistics.quantiles(latencies, n=100, method="inclusive")[percent - 1]


def raise_open_files_limit():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))


def family(pid):
    return [root := psutil.Process(pid), *root.children(recursive=True)]


def megabytes(pid):
    return sum(process.memory_info().rss for process in family(pid)) >> 20


def cpu_seconds(pid):
    return sum(sum(process.cpu_times()[:2]) for process in family(pid))


@contextmanager
def scaled(home, **variables):
    """`serve` on its own PostgreSQL and Redis, all as they come."""
    postgres, redis = Postgres(), Redis()
    server = Server(home, DATABASE_URL=postgres.new_database(), BROKER_URL=redis.url, **variables)
    try:
        yield server.start(), postgres
    finally:
        if server.process:
            server.kill()
        redis.close()
        postgres.close()
