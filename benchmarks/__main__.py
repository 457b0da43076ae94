"""Run the benchmarks that are named, or all of them, each in a process of its own."""

import subprocess
import sys

ALL = ["throughput", "slow_model", "sizes", "understanding", "proofs", "studio", "audit", "idle_chats", "model_calls"]

for name in sys.argv[1:] or ALL:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
