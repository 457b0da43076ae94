"""How long an API turn takes while web chats stand open and idle, or abandon their polls."""

import argparse
import asyncio
import gc
import random
import tempfile
import time
from contextlib import suppress

import aiohttp
import uvloop

from benchmarks.load import (
    cpu_seconds,
    family,
    megabytes,
    percentile,
    raise_open_files_limit,
    run_users,
    scaled,
    structured,
)
from tests.servers import Server

SECONDS, WAIT = 4, 25
ARRIVALS = 1000  # chats a second
# Behind a proxy, each chat can come from an address of its own.
BEHIND_PROXY = {"SCENARIST_URL": "https://localhost"}
# Past the link's rate limits, at which 10,000 openings would take days.
OPEN_CHATS = """
import asyncio
from scenarios_app.models import find_by_slug
from scenarist.site.background import prefix_queue_keys
from sessions_app.chat import aopen_session
from sessions_app.webchat.activation import switch_on
from sessions_app.webchat.links import token_of
prefix_queue_keys()
link = switch_on(row := find_by_slug("card_issuance"))
async def open_some():
    return await asyncio.gather(*(aopen_session(link.client, row.live_revision_id, wait=0) for _ in range(500)))
print(link.get_absolute_url())
for _ in range(0, {count}, 500):
    while Turn.objects.filter(status="quick").count() > 2000:
        asyncio.run(asyncio.sleep(0.1))
    print(*(token_of(link, sent.session) for sent in asyncio.run(open_some())))
while Turn.objects.filter(status="quick").exists():
    asyncio.run(asyncio.sleep(0.1))
"""


async def idle(http, path, token, number, abandons):
    """Polls as the page does. One that abandons hangs up after a second, and comes back within the poll's time."""
    headers = {"X-Forwarded-For": f"10.0.{number // 256}.{number % 256}", "Authorization": f"Bearer {token}"}
    wait = random.uniform(1, WAIT)  # as if it had been open for a while, so that polls end at a steady rate
    while True:
        asked, url = time.monotonic(), f"{path}turns/?after=1&wait={WAIT if abandons else wait}"
        with suppress(TimeoutError):
            async with asyncio.timeout(1 if abandons else None), http.get(url, headers=headers) as response:
                assert await response.json() == {"turns": []}
                assert time.monotonic() - asked > wait - 0.1, "a poll was given no place to wait"
        await asyncio.sleep(random.uniform(0, WAIT) if abandons else 0)
        wait = WAIT


async def measure(server, chats, kind):
    """Returns the 95th percentile."""
    pid, before = server.process.pid, cpu_seconds(server.process.pid)
    await asyncio.sleep(2)
    busy = (cpu_seconds(pid) - before) / 2
    gc.disable()  # or this process's own pauses, with thousands of tasks, would count as the server's
    _, latencies, _ = await run_users(server.url, server.key, structured, 1, SECONDS)
    gc.enable()
    for chat in chats:
        assert not chat.done(), chat.exception()
    print(
        f"{len(chats):6,} {kind} chats: an API turn's median {percentile(latencies, 50):.1f} ms, "
        f"p95 {percentile(latencies, 95):.1f} ms, longest {latencies[-1]:.0f} ms; "
        f"{sum(process.num_threads() for process in family(pid))} threads, {megabytes(pid)} MiB, "
        f"{busy:.0%} of a core before the turns"
    )
    return percentile(latencies, 95)


async def run(server, counts, abandons=False):
    """An API turn's 95th percentile, for each number of chats."""
    path, *tokens = server.python(OPEN_CHATS.format(count=max(counts))).split()
    await run_users(server.url, server.key, structured, 1, 1)
    chats, took = [], {}
    async with aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0)) as http:
        try:
            for count in counts:
                for number in range(len(chats), count):
                    chats.append(asyncio.create_task(idle(http, path, tokens[number], number, abandons)))
                    await asyncio.sleep(0 if number % 20 else 20 / ARRIVALS)
                await asyncio.sleep(1)
                took[count] = await measure(server, chats, "abandoning" if abandons else "idle")
        finally:
            for chat in chats:
                chat.cancel()
            await asyncio.gather(*chats, return_exceptions=True)
    return took


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=5000)
    count = parser.parse_args().chats
    random.seed(0)
    raise_open_files_limit()
    with tempfile.TemporaryDirectory() as home:
        print("On PostgreSQL and Redis")
        with scaled(f"{home}/scaled", **BEHIND_PROXY) as (server, _):
            uvloop.run(run(server, [count], abandons=True))
        print("Embedded")
        server = Server(f"{home}/embedded", **BEHIND_PROXY).start()
        try:
            uvloop.run(run(server, [count]))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
