"""Commands and API calls by the clock, at a usual size and at ten times that."""

import json
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.load import scaled
from benchmarks.proofs import branching
from scenarist.dialog.format.files import to_json
from tests.servers import ROOT


def report(name, run, times=3):
    def once():
        started = time.perf_counter()
        run()
        return (time.perf_counter() - started) * 1000

    print(f"{name}: {statistics.median(once() for _ in range(times)):,.1f} ms", flush=True)


def commands(server, file):
    size, slug = len(json.loads(file.read_text())["nodes"]), json.loads(file.read_text())["slug"]
    for command in (
        ["chatbot", "--validate-only", "--scenario", file],
        ["test_scenario", file],
        ["check_scenario", file],
        ["import_scenario", "--publish", file],
        ["export_scenario", slug],
    ):
        report(f"{' '.join(map(str, command[:-1]))}, {size} nodes", lambda command=command: server.manage(*command))


def calls(server, turns):
    turn = server.send(server.open(scenario="card_issuance"), text="네")
    for income in range(turns):
        server.send(turn, slots={"annual_income": income})
    for name, path in (("latest turn", ""), ("a page of turns", "turns/"), ("a page of the log", "log/")):
        report(f"GET {name}, after {turns} turns", lambda path=path: server.get(turn, path).raise_for_status(), 15)
    report(
        f"DELETE, after {turns} turns",
        lambda: server.api.delete(f"sessions/{turn['session_id']}/").raise_for_status(),
        1,
    )


def messages(server, length):
    text = ("어제 회사에서 3시간 회의를 했는데 연봉 얘기가 나왔어요 " * 200)[:length]
    turns = [server.send(server.open(scenario="card_issuance"), text="네") for _ in range(15)]
    report(f"A typed turn of {length} characters", lambda: server.send(turns.pop(), text=text), 15)


def main():
    with tempfile.TemporaryDirectory() as home, scaled(home) as (server, _):
        commands(server, ROOT / "fixtures/card_issuance.json")
        for size in (101, 1001):
            document = to_json(branching(size)) | {"tests": [{"name": "first", "steps": [{"text": "7"}]}]}
            (file := Path(home, "large.json")).write_text(json.dumps(document))
            commands(server, file)
            turn = server.open(scenario="branching")
            report(f"A typed turn, {size} nodes", lambda turn=turn: server.send(turn, text="it is 7"), 15)
        for length in (40, 400, 4000):
            messages(server, length)
        for turns in (10, 100, 1000):
            calls(server, turns)
        report("verify_log", lambda: print(server.manage("verify_log").stdout.strip()), 1)


if __name__ == "__main__":
    main()
