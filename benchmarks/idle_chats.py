"""How long an API turn takes while web chats stand open and idle, or abandon their polls."""

import argparse
import asyncio
import itertools
import random
import resource
import tempfile
import time
import uuid
from collections import Counter
from contextlib import suppress

import aiohttp
import uvloop

from benchmarks.load import cpu_seconds, family, megabytes, percentile, run_users, scaled, structured
from tests.servers import Server

SECONDS, TIME_LIMIT = 6, 200
SETTLING = 20  # seconds for the chats that were turned away to back off
# Behind a proxy, each chat can come from an address of its own.
BEHIND_PROXY = {"SCENARIST_URL": "https://localhost"}
SWITCH_ON = """from sessions_app.webchat.activation import find_by_slug, switch_on
print(*(switch_on(find_by_slug(slug)).get_absolute_url() for slug in ("card_issuance", "tutor")))"""


async def open_chat(http, path, number):
    headers = {"X-Forwarded-For": f"10.0.{number // 256}.{number % 256}"}
    async with http.post(f"{path}sessions/", json={}, headers=headers | {"Idempotency-Key": uuid.uuid4().hex}) as sent:
        assert sent.status == 200, await sent.text()
        return f"{path}turns/?after=1&wait=25", headers | {"Authorization": f"Bearer {(await sent.json())['token']}"}


async def idle(http, chat, statuses, abandons):
    """Polls as the page does. One that abandons hangs up after a second, and comes back within five more."""
    await asyncio.sleep(random.uniform(0, 5))
    for tries in itertools.count(2):
        asked = time.monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(1 if abandons else None), http.get(chat[0], headers=chat[1]) as response:
                await response.read()
                statuses[response.status] += 1
        if abandons:
            await asyncio.sleep(random.uniform(0, 5))
        elif time.monotonic() - asked < 15:
            await asyncio.sleep(min(15, 0.5 * 2**tries) * random.uniform(1, 1.5))


async def measure(server, http, chats, abandons):
    statuses, pid = Counter(), server.process.pid
    tasks = [asyncio.create_task(idle(http, chat, statuses, abandons)) for chat in chats]
    await asyncio.sleep(SETTLING if len(chats) > 400 else 6 if chats else 0)
    before = cpu_seconds(pid)
    await asyncio.sleep(4)
    busy = (cpu_seconds(pid) - before) / 4
    _, latencies, _ = await run_users(server.url, server.key, structured, 1, SECONDS)
    threads = sum(process.num_threads() for process in family(pid))
    assert not any(task.done() for task in tasks), "a chat failed"
    for task in tasks:
        task.cancel()
    print(
        f"  {len(chats):4} {'abandoning' if abandons else 'idle':10}  median {percentile(latencies, 50):5.1f} ms  "
        f"p99 {percentile(latencies, 99):5.1f} ms  longest {latencies[-1]:4.0f} ms  {threads:4} threads  "
        f"{megabytes(pid)} MB  {busy:4.0%} of a core before the turns  polls that ended {dict(statuses)}",
        flush=True,
    )


async def run(server, most):
    paths, chats = server.python(SWITCH_ON).split(), []
    await run_users(server.url, server.key, structured, 1, 1)  # loads the grammars
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=25)
    async with asyncio.timeout(TIME_LIMIT), aiohttp.ClientSession(server.url, connector=connector) as http:
        for count, abandons in [(0, False), (most, False), (most, True)]:
            while len(chats) < count:  # on two links, since one takes 1,200 messages a minute
                numbers = range(len(chats), min(count, len(chats) + 20))
                chats += await asyncio.gather(*(open_chat(http, paths[each % 2], each) for each in numbers))
            await measure(server, http, chats[:count], abandons)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=200, help="up to 2,400")
    most = parser.parse_args().chats
    random.seed(0)
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory() as home:
        print("An API turn on SQLite, by the number of open chats")
        server = Server(f"{home}/embedded", **BEHIND_PROXY).start()
        try:
            uvloop.run(run(server, most))
        finally:
            server.kill()
        print("On PostgreSQL and Redis")
        with scaled(f"{home}/scaled", **BEHIND_PROXY) as (server, _):
            uvloop.run(run(server, most))


if __name__ == "__main__":
    main()
