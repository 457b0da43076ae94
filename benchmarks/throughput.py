"""The card application on Scenarist and on LangGraph, for `table`. Run alone, it times Scenarist by itself."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime

import psycopg
import uvloop

from benchmarks.application import application, body_of
from benchmarks.load import Client, cpu_seconds, load, megabytes, on_langgraph, percentile, scaled, structured, typed
from scenarist.dialog.conversation import Conversation
from scenarist.dialog.format.files import read_document
from scenarist.dialog.runtime.compiled import Catalog
from tests.servers import ROOT, Server, eventually, free_port, is_listening, kill

RUNS, SECONDS = 3, 6
PEER, PEER_MODULE = ROOT / ".bench/langgraph", "benchmarks.peer.langgraph_card"


def install_peer():
    if not (PEER / "bin/uvicorn").exists():
        subprocess.run([sys.executable, "-m", "venv", PEER], check=True)
        pins = ROOT / "benchmarks/peer/requirements.txt"
        subprocess.run([PEER / "bin/pip", "install", "-qq", "--no-deps", "-r", pins], check=True)


@contextmanager
def langgraph(database):
    port, env = free_port(), os.environ | {"DATABASE_URL": database, "LANGSMITH_TRACING": "false"}
    subprocess.run([PEER / "bin/python", "-m", PEER_MODULE, "migrate"], env=env, cwd=ROOT, check=True)
    options = f"--port {port} --workers 2 --loop uvloop --http httptools"
    options += " --no-access-log --log-level warning --timeout-keep-alive 120"
    process = subprocess.Popen(
        [PEER / "bin/uvicorn", f"{PEER_MODULE}:app", *options.split()], env=env, cwd=ROOT, start_new_session=True
    )
    try:
        eventually(lambda: is_listening(port))
        time.sleep(5)  # for its second worker
        yield f"http://127.0.0.1:{port}", process.pid
    finally:
        kill(process)


def database_bytes(url):
    with psycopg.connect(url) as connection:
        return connection.execute("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables").fetchone()[0]


def in_turns(targets, users, seconds, conversations):
    """Each target's median rate and median turn, over runs that alternate. Counts their conversations."""
    runs = [{name: load(*target, users, seconds) for name, target in targets.items()} for _ in range(RUNS)]
    figures = {}
    for name in targets:
        rates = sorted(round(run[name][0]) for run in runs)
        median = statistics.median(percentile(run[name][1], 50) for run in runs)
        conversations[name] += sum(run[name][2] for run in runs)
        print(f"{name}, {users} users: {statistics.median(rates)} turns/s {rates}, median turn {median:.2f} ms")
        figures[name] = statistics.median(rates), median
    return figures.values()


def side_by_side(server, postgres, seconds):
    """Scenarist's figures divided by LangGraph's."""
    with langgraph(database := postgres.new_database()) as (url, pid):
        peer = {"LangGraph": (url, None, on_langgraph)}
        targets = {"Scenarist": (server.url, server.key, structured)} | peer
        conversations = Counter({name: load(*target, 16, 2)[2] for name, target in targets.items()})
        ratios = {}
        for users in (1, 16, 64):
            (rate, median), (peer_rate, peer_median) = in_turns(targets, users, seconds, conversations)
            ratios |= {"one user": median / peer_median} if users == 1 else {f"{users} users": rate / peer_rate}
        memory = [megabytes(server.process.pid), megabytes(pid)]  # before typed text has loaded an analyser
        for name, used, stored in zip(targets, memory, (server.env["DATABASE_URL"], database), strict=True):
            print(f"{name}: {used} MiB, {database_bytes(stored) // conversations[name]} bytes a conversation")
        load(server.url, server.key, typed, 4, 1)
        typing = {"Scenarist, typed Korean": (server.url, server.key, typed)} | peer
        (rate, _), (peer_rate, _) = in_turns(typing, 16, seconds, conversations)
        print(f"Scenarist after typed Korean: {megabytes(server.process.pid)} MiB")
    return ratios | {"memory": memory[0] / memory[1], "typed": rate / peer_rate}


async def long_session(server):
    client = Client(server.url, server.key)
    async with client.http:
        for message in application(0)[0][:4]:
            await client.say(body_of(message))
        for income in range(5, 506):
            await client.say({"slots": {"annual_income": income}})
    early, late = (statistics.median(client.latencies[mark - 6 : mark + 5]) for mark in (10, 500))
    print(f"Turn 10: {early:.1f} ms; turn 500: {late:.1f} ms")


def engines():
    catalog = Catalog.of(read_document((ROOT / "fixtures/card_issuance.json").read_bytes()))

    def rate(count=1000):
        started = time.perf_counter()
        for number in range(count):
            (messages, outcome), conversation = application(number), Conversation(catalog, datetime.now(UTC))
            conversation.open()
            for message in messages[1:8]:
                turn = conversation.send(**body_of(message))
            assert outcome in turn["node"]
        return count * 8 / (time.perf_counter() - started)

    peer = subprocess.run(
        [PEER / "bin/python", "-m", PEER_MODULE], cwd=ROOT, check=True, capture_output=True, text=True
    )
    ours = max(rate() for _ in range(4))
    print(f"Engine alone: Scenarist {ours:.0f} turns/s, LangGraph {peer.stdout.strip()}")
    return ours / int(peer.stdout)


def embedded(home):
    server = Server(home).start()
    try:
        rates = [round(load(server.url, server.key, structured, 16, SECONDS)[0]) for _ in range(RUNS)]
        time.sleep(2)
        before = cpu_seconds(server.process.pid)
        time.sleep(10)
        idle = (cpu_seconds(server.process.pid) - before) * 10
        print(f"Embedded, 16 users: {statistics.median(rates)} turns/s {rates}; idle: {idle:.1f}% of a core")
        assert "locked" not in server.output.read_text()
        server.kill()
        started = time.perf_counter()
        server.start()
        print(f"Warm serve until healthy: {time.perf_counter() - started:.1f} s")
    finally:
        server.kill()


def main():
    with tempfile.TemporaryDirectory() as home, scaled(home) as (server, _):
        uvloop.run(long_session(server))
    with tempfile.TemporaryDirectory() as home:
        embedded(home)


if __name__ == "__main__":
    main()
