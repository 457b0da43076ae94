"""Many sessions at once, each turn waiting 1 s on a scripted model, beside one user whose turns need none."""

import asyncio
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import psycopg
import uvloop

from benchmarks.load import megabytes, percentile, raise_open_files_limit, run_users, scaled, structured
from tests.servers import ROOT, eventually, free_port, is_listening

ALWAYS = {
    "slug": "always",
    "ask_model": "always",
    "entry_node": "ask",
    "slots": {"guests": {"value_type": "integer"}},
    "nodes": {"ask": {"collect_slots": ["guests"], "default_next": "done"}, "done": {"terminal": True}},
}


async def with_model(client, number):
    await client.say({"scenario": "always"})
    client.latencies.pop()  # the opening needs no model, and nothing runs between its append and here
    for _ in range(4):
        assert (await client.say({"text": "hello there"}))["asking"] == "guests"


async def measure(server, sessions, seconds=12):
    """Returns the 95th percentile."""
    connections = []

    async def count_connections():
        with psycopg.connect(server.env["DATABASE_URL"], autocommit=True) as database:
            for _ in range(seconds):
                await asyncio.sleep(1)
                query = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
                connections.append(database.execute(query).fetchone()[0])

    (rate, slow, _), (_, quick, _), _ = await asyncio.gather(
        run_users(server.url, server.key, with_model, sessions, seconds),
        run_users(server.url, server.key, paced, 1, seconds),
        count_connections(),
    )
    assert slow[0] >= 1000
    print(
        f"{sessions} sessions: {rate:.0f} turns/s, median {percentile(slow, 50):.0f} ms, "
        f"p95 {percentile(slow, 95):.0f} ms; "
        f"turns with no model: median {percentile(quick, 50):.0f} ms, p95 {percentile(quick, 95):.0f} ms; "
        f"{max(connections)} connections, {megabytes(server.process.pid)} MiB"
    )
    return percentile(slow, 95)


async def paced(client, number):
    await structured(client, number)
    await asyncio.sleep(0.25)


@contextmanager
def served(home):
    port = free_port()
    command = [sys.executable, "-m", "tests.scripted_model", "--port", str(port), "--delay", "1"]
    model = {
        "OPENAI_BASE_URL": f"http://127.0.0.1:{port}/v1",
        "OPENAI_API_KEY": "scripted",
        "SCENARIST_NLU_MODEL": "scripted",
    }
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: is_listening(port))
            with scaled(home, **model) as (server, _):
                server.publish(ALWAYS)
                uvloop.run(run_users(server.url, server.key, with_model, 4, 1))
                yield server
        finally:
            process.kill()


def main():
    raise_open_files_limit()
    with tempfile.TemporaryDirectory() as home, served(home) as server:
        for sessions in map(int, sys.argv[1:] or [300]):
            uvloop.run(measure(server, sessions))


if __name__ == "__main__":
    main()
