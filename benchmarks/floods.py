"""What one key's turns take while another key floods the server with requests that wait."""

import asyncio
import tempfile
import time
from contextlib import asynccontextmanager, suppress

import aiohttp
import uvloop

from benchmarks.load import Client, percentile, raise_open_files_limit, scaled
from tests.receiver import REGISTER, SECRET

SECONDS = 6
DONE = {"terminal": True}


def calling(slug, endpoint):
    call = {"actions": [{"type": "webhook", "endpoint": endpoint}], "default_next": "done"}
    return {"slug": slug, "entry_node": "call", "nodes": {"call": call, "done": DONE}}


CALLING = calling("calling", "hangs")
DELIVERING = {"slug": "delivering", "entry_node": "done", "nodes": {"done": DONE}, "deliver_to": "hangs"}


class HeldCalls(list):
    def __init__(self):
        self.released = asyncio.Event()

    def release(self):
        self.released.set()


@asynccontextmanager
async def hanging_endpoint():
    """Yields its URL, and the calls that it has had. It answers none until they are released."""
    held = HeldCalls()

    async def answer(reader, writer):
        with suppress(ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError):
            held.append(await reader.readuntil(b"\r\n\r\n"))
            await held.released.wait()
            writer.write(b"HTTP/1.1 204 -\r\n\r\n")
            await reader.read()
        writer.close()

    server = await asyncio.start_server(answer, "127.0.0.1", 0, backlog=4096)
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", held
    finally:
        held.release()
        server.close()


async def other_keys_turns(server):
    """The 95th percentile of turns that need nothing else, and of turns that call an endpoint which answers."""
    latencies, ends = {"card_issuance": [], "polite": []}, time.monotonic() + SECONDS
    client = Client(server.url, server.key)
    async with client.http:
        while time.monotonic() < ends:
            for slug, client.latencies in latencies.items():
                await client.post("/api/v1/sessions/", {"scenario": slug})
                await asyncio.sleep(0.01)
    return [percentile(each, 95) for each in latencies.values()]


async def flood(server, key, name, count):
    async def request(path, body):
        async with http.request("POST" if body else "GET", path, json=body) as response:
            return await response.json()

    headers, connector = {"Authorization": f"Bearer {key}"}, aiohttp.TCPConnector(limit=0)
    async with (
        hanging_endpoint() as (hangs, _),
        hanging_endpoint() as (answers, calls),
        aiohttp.ClientSession(f"{server.url}/api/v1/", headers=headers, connector=connector) as http,
    ):
        calls.release()
        endpoints = {"hangs": hangs, "answers": answers}.items()
        server.python("".join(REGISTER.format(name=n, url=url, secret=SECRET, seconds=5) for n, url in endpoints))
        session = (await request("sessions/", {"scenario": "card_issuance"}))["session_id"]
        path, body = {
            "polls": (f"sessions/{session}/turns/?after=1&wait=25", None),
            "turns on an endpoint that hangs": ("sessions/", {"scenario": "calling"}),
            "deliveries to an endpoint that hangs": ("sessions/", {"scenario": "delivering"}),
        }[name]
        requests = []
        for _ in range(count // 10):  # 1,000 a second
            requests += [asyncio.create_task(request(path, body)) for _ in range(10)]
            await asyncio.sleep(0.01)
        await asyncio.sleep(1)
        plain, with_call = await other_keys_turns(server)
        healthy = "healthy" if await asyncio.to_thread(server.is_healthy) else "NOT healthy"
        print(f"{count:,} {name}: another key's p95 is {plain:.0f} ms, and {with_call:.0f} ms with a call; {healthy}")
        for each in requests:
            each.cancel()


def main():
    raise_open_files_limit()
    with tempfile.TemporaryDirectory() as home, scaled(home) as (server, _):
        key = server.new_key()
        server.publish(CALLING, DELIVERING, calling("polite", "answers"))
        uvloop.run(flood(server, key, "polls", 700))
        uvloop.run(flood(server, key, "deliveries to an endpoint that hangs", 2500))
        uvloop.run(flood(server, key, "turns on an endpoint that hangs", 1100))


if __name__ == "__main__":
    main()
