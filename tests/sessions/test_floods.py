"""One key floods a server that may open only 1,024 files. `benchmarks.floods` times what other keys then see."""

import asyncio
import sys
from collections import Counter
from contextlib import asynccontextmanager

import aiohttp
import psutil
import pytest

from benchmarks.floods import CALLING, DELIVERING, hanging_endpoint
from benchmarks.load import raise_open_files_limit
from tests.engine.playing import DONE, scenario
from tests.receiver import REGISTER, SECRET, Receiver
from tests.servers import ROOT, Server, eventually

LIMITED = ["prlimit", "--nofile=1024:1024", sys.executable, ROOT / "manage.py"]
POLITE = scenario(
    {"call": {"actions": [{"type": "webhook", "endpoint": "quick"}], "default_next": "done"}, "done": DONE},
    "polite",
    deliver_to="quick",
)


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    raise_open_files_limit()
    server = Server(tmp_path_factory.mktemp("limited"), LIMITED).start()
    server.flooding_key = server.new_key()
    server.publish(CALLING, DELIVERING, POLITE)
    try:
        with Receiver() as server.receiver:
            server.python(server.receiver.registration("quick"))
            yield server
    finally:
        server.kill()


@asynccontextmanager
async def flooding(server):
    """A client with the flooding key, and the calls that the endpoint `hangs` is holding."""
    headers, connector = {"Authorization": f"Bearer {server.flooding_key}"}, aiohttp.TCPConnector(limit=0)
    async with (
        hanging_endpoint() as (url, held),
        aiohttp.ClientSession(f"{server.url}/api/v1/", headers=headers, connector=connector) as http,
    ):
        await asyncio.to_thread(server.python, REGISTER.format(name="hangs", url=url, secret=SECRET, seconds=15))
        yield http, held


async def status(request):
    async with request as response:
        await response.read()
        return response.status


async def until(check):
    await asyncio.to_thread(eventually, check)


def assert_another_key_is_served(server):
    before = len(server.receiver.calls)
    assert server.open(scenario="polite")["status"] == "completed"
    eventually(lambda: len(server.receiver.calls) == before + 2)
    assert server.get(server.open(scenario="card_issuance"), "turns/", after=1, wait=0.1).json() == {"results": []}
    assert server.is_healthy()
    assert sum(each.num_threads() for each in psutil.Process(server.process.pid).children(recursive=True)) < 60


def test_polls_take_only_their_keys_share_and_give_it_back_when_they_hang_up(limited):
    async def test():
        async with flooding(limited) as (http, _):
            opened = await (await http.post("sessions/", json={"scenario": "card_issuance"})).json()
            path = f"sessions/{opened['session_id']}/turns/?after=1&wait="
            polls = [asyncio.create_task(status(http.get(f"{path}25"))) for _ in range(700)]
            await until(lambda: sum(each.done() for each in polls) >= 282)
            await asyncio.to_thread(assert_another_key_is_served, limited)
            assert Counter(each.result() for each in polls if each.done()) == {
                429: 282
            }  # of 557 places, it may take 418
            for each in polls:
                each.cancel()
            async with asyncio.timeout(10):  # long before their 25 s are over
                while set(await asyncio.gather(*(status(http.get(f"{path}0.5")) for _ in range(300)))) != {200}:
                    pass

    asyncio.run(test())


def test_turns_on_an_endpoint_that_hangs_get_no_500_and_hold_up_no_other_key(limited):
    async def test():
        async with flooding(limited) as (http, held):
            turns = [
                asyncio.create_task(status(http.post("sessions/", json={"scenario": "calling"}))) for _ in range(750)
            ]
            await until(lambda: len(held) >= 150)
            await asyncio.to_thread(assert_another_key_is_served, limited)
            assert len(held) < 170
            held.release()
            assert set(await asyncio.gather(*turns)) == {201, 202}
            await until(lambda: "scenarist_queue_depth 0.0" in limited.api.get("metrics/").text)
            assert len(held) == 750

    asyncio.run(test())


def test_deliveries_to_an_endpoint_that_hangs_hold_up_no_other(limited):
    async def test():
        async with flooding(limited) as (http, held):
            opened = await asyncio.gather(
                *(status(http.post("sessions/", json={"scenario": "delivering"})) for _ in range(200))
            )
            assert set(opened) == {201}
            await until(lambda: len(held) >= 38)
            await asyncio.to_thread(assert_another_key_is_served, limited)
            assert "scenarist_deliveries_waiting 20" in limited.api.get("metrics/").text
            assert len(held) < 45

    asyncio.run(test())


def test_the_usual_soft_limit_is_raised(server):
    code = "from sessions_app.inbox.capacity import waiting_requests as places; print(places.total)"
    usual = Server(server.home, ["prlimit", "--nofile=1024:4096", *server.program])
    assert int(usual.python(code)) > 2500
