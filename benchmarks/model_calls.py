"""What a call to a language model costs this process, with many turns waiting on a slow model at once."""

import argparse
import asyncio
import os
import statistics
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.load import raise_open_files_limit
from scenarist import http
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.nlu.understanding import Situation, Understanding
from scenarist.dialog.runtime.compiled import CompiledScenario
from scenarist.llm import Models
from scenarist.terminal.documents import load

ROOT = Path(__file__).parents[1]
CALLS_EACH = 5


async def measure(models: Models, scenario: Scenario, turns: int) -> str:
    compiled, waits, failures = CompiledScenario(scenario), [], []
    situation = Situation("select_card_type", "card_type", {"name": "홍길동"}, {}, datetime.now(UTC))

    async def call_in_a_row() -> None:
        for _ in range(CALLS_EACH):
            started = time.monotonic()
            heard = await models.aread(
                compiled, situation, "제일 좋은 걸로요", Understanding(sure=False), [], started + 20
            )
            waits.append(time.monotonic() - started)
            failures.append(heard.model is None or heard.model.failure is not None)

    cpu, wall = time.process_time(), time.monotonic()
    await asyncio.gather(*(call_in_a_row() for _ in range(turns)))
    cpu, wall = time.process_time() - cpu, time.monotonic() - wall
    return (
        f"{turns:5} at once  {len(waits) / wall:4.0f} calls/s  {1000 * cpu / len(waits):.2f} ms CPU a call  "
        f"median {statistics.median(waits):.2f} s  longest {max(waits):.2f} s  {sum(failures)} failed"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", default="1", help="seconds that the model takes")
    parser.add_argument("--turns", type=int, nargs="+", default=[10, 100, 1000])
    options = parser.parse_args()
    raise_open_files_limit()
    scenario = load(ROOT / "fixtures/card_issuance.json")[0]
    assert isinstance(scenario, Scenario)
    command = [sys.executable, "-m", "tests.scripted_model", "--delay", options.delay]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            os.environ.update(OPENAI_BASE_URL=server.stdout.readline().strip(), OPENAI_API_KEY="scripted")
            models = Models("scripted")
            http.blocking(measure)(models, scenario, 1)  # loads the client library
            for turns in options.turns:
                print(http.blocking(measure)(models, scenario, turns), flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
