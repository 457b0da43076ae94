"""The headline figures beside LangGraph, in one run, each with the bound that it must keep and the one it aims for."""

import argparse
import operator
import tempfile

import uvloop

from benchmarks import idle_chats, slow_model, throughput
from benchmarks.load import raise_open_files_limit, scaled

AT_LEAST, AT_MOST = operator.ge, operator.le
ROWS = {
    "16 users": ("Turns/s, 16 users", "{:.2f}×", AT_LEAST, 2, 2.5),
    "64 users": ("Turns/s, 64 users", "{:.2f}×", AT_LEAST, 3, 3.5),
    "one user": ("One user's median turn", "{:.2f}× as long", AT_MOST, 1.1, 1),
    "typed": ("Typed Korean, 16 users, against its structured input", "{:.2f}×", AT_LEAST, 1.4, 2),
    "engine": ("Engine alone", "{:.1f}×", AT_LEAST, 7, 10),
    "memory": ("Memory", "{:.2f}×", AT_MOST, 1.2, 1),
    "model": ("1,000 sessions waiting on a 1 s model, p95", "{:.2f} s", AT_MOST, 1.8, 1.3),
    "chats": ("Idle web chats on one process, API turn under 20 ms", "{:,}", AT_LEAST, 5000, 10_000),
}


def measure(home, quick):
    throughput.install_peer()
    with scaled(f"{home}/turns") as (server, postgres):
        figures = throughput.side_by_side(server, postgres, seconds=3 if quick else 6)
    figures["engine"] = throughput.engines()
    with slow_model.served(f"{home}/model") as server:
        figures["model"] = uvloop.run(slow_model.measure(server, 1000, seconds=8 if quick else 12)) / 1000
    with scaled(f"{home}/chats", **idle_chats.BEHIND_PROXY) as (server, _):
        took = uvloop.run(idle_chats.run(server, [5000, 10_000]))
    return figures | {"chats": max((count for count, p95 in took.items() if p95 < 20), default=0)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="shorter runs, in under four minutes")
    quick = parser.parse_args().quick
    raise_open_files_limit()
    with tempfile.TemporaryDirectory() as home:
        figures = measure(home, quick)
    print("\n| Beside LangGraph | Measured | Must | Aim | Reached |\n|---|---|---|---|---|")
    for key, (title, form, holds, must, aim) in ROWS.items():
        reached = "aim" if holds(figures[key], aim) else "must" if holds(figures[key], must) else "NEITHER"
        print("|", " | ".join([title, *map(form.format, (figures[key], must, aim)), reached]), "|")


if __name__ == "__main__":
    main()
