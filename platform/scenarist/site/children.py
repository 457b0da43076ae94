"""The processes that `serve` starts."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

GRACE = 30  # seconds to finish the running turns, whose deadline is 20
PARENT = "SCENARIST_SERVE_PID"


def become_parent() -> None:
    os.environ[PARENT] = str(os.getpid())


def has_parent() -> bool:
    return PARENT in os.environ


def is_orphan() -> bool:
    """If `serve` is killed outright, its children must not keep the port and the database."""
    return has_parent() and str(os.getppid()) != os.environ[PARENT]


@contextmanager
def kept_running(processes: list[list[str]]) -> Iterator[None]:
    """Runs `serve` with each list of arguments, and again whenever one stops."""
    stop = threading.Event()
    for arguments in processes:
        threading.Thread(target=_keep_running, args=(arguments, stop)).start()
    try:
        yield
    finally:
        stop.set()


def _keep_running(arguments: list[str], stop: threading.Event) -> None:
    command = [sys.executable, "-c", "from scenarist.site.cli import main; main()", "serve", *arguments]
    while not stop.is_set():
        with subprocess.Popen(command) as process:
            while not stop.wait(1) and process.poll() is None:
                pass
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(GRACE)
            process.kill()
