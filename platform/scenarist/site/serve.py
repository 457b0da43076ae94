"""The `serve` command. This process only starts and watches the others, so it never loads Django."""

import argparse
import multiprocessing
import multiprocessing.util
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

GRACE = 30  # seconds to finish the turns in hand, whose deadline is 20
THREADS = 2048  # `inbox.waiting` shares them out
PARENT = "SCENARIST_SERVE_PID"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "scenarist serve", description="Migrate, then run web, Celery worker and scheduler."
    )
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=_port, default=8000)
    parser.add_argument(
        "--only", nargs="+", choices=("web", "worker", "scheduler"), help="the parts to run; needs BROKER_URL"
    )
    parser.add_argument("--queue", choices=("quick", "slow"), help="the one queue that the worker takes turns from")
    options = parser.parse_args(argv)
    has_broker = bool(os.environ.get("BROKER_URL"))
    if options.only and not has_broker:
        parser.error("--only needs BROKER_URL: without a broker, all parts run in one process")
    background = [part for part in ("worker", "scheduler") if has_broker and part in (options.only or [part])]
    if options.only and "web" not in options.only:
        _run_background(background, options.queue)
        return 0
    try:
        address = _free_address(options.host, options.port)
    except OSError as error:
        print(f"error: cannot listen on {options.host}:{options.port}: {error.strerror}", file=sys.stderr)
        return 1
    host = f"[{options.host}]" if ":" in options.host else options.host
    os.environ["SCENARIST_ALLOWED_HOSTS"] = ",".join(filter(None, [os.environ.get("SCENARIST_ALLOWED_HOSTS"), host]))
    os.environ[PARENT] = str(os.getpid())
    preparing = multiprocessing.Process(target=_prepare, args=(f"http://{host}:{options.port}", address))
    preparing.start()
    preparing.join()
    if preparing.exitcode:
        return 1
    _run_web(address, options.port, _children(background, options.queue))
    return 0


def _children(parts: list[str], queue: str | None) -> list[list[str]]:
    """The arguments of each process beside the web's. A model's calls would slow the quick turns in their process."""
    has_model = os.environ.get("SCENARIST_NLU_MODEL") or os.environ.get("SCENARIST_NLG_MODEL")
    if "worker" in parts and has_model and not queue:
        return [[*parts, "--queue", "quick"], ["worker", "--queue", "slow"]]
    return [[*parts, "--queue", queue] if queue else parts] if parts else []


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _free_address(host: str, port: int) -> str:
    """Granian shares a port that is taken, and two installations would then answer in turns."""
    family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    for _ in range(20):  # a server that was just killed takes a moment to let go
        with suppress(OSError), socket.create_server((str(address[0]), port), family=family):
            return str(address[0])
        time.sleep(0.1)
    socket.create_server((str(address[0]), port), family=family).close()
    return str(address[0])


def _prepare(url: str, address: str) -> None:
    import django

    from scenarist.site.commands import plain_errors

    with plain_errors():
        django.setup()
        from scenarist.site.preparing import prepare

        prepare(url, address)


def _run_web(address: str, port: int, children: list[list[str]]) -> None:
    from granian.constants import HTTPModes, Interfaces
    from granian.log import LogLevels
    from granian.server import MPServer

    asked_to_stop = multiprocessing.RawValue("b", 0)

    class Server(MPServer):
        def signal_handler_interrupt(self, *args: Any, **kwargs: Any) -> None:
            asked_to_stop.value = 1
            super().signal_handler_interrupt(*args, **kwargs)  # type: ignore[no-untyped-call]

    server = Server(
        "scenarist.site.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        blocking_threads=THREADS,
        backlog=4096,
        backpressure=16_384,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=GRACE,
    )
    web_stopped = threading.Event()
    for child in children:
        threading.Thread(target=_keep_running, args=(child, web_stopped)).start()
    try:
        server.serve(target_loader=partial(_load_application, asked_to_stop), wrap_loader=False)
    finally:
        web_stopped.set()


def _load_application(asked_to_stop: Any) -> Any:
    from scenarist.site.wsgi import application

    from scenarist.site.background import finish  # isort: skip (Django is set up by the import above)
    from sessions_app.inbox.process import stopping

    def watch() -> None:
        """Granian takes the signals here, and waits for every long poll."""
        while not (asked_to_stop.value or _is_orphan()):
            time.sleep(0.25)
        stopping.set()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
    multiprocessing.util.Finalize(None, finish, exitpriority=0)  # a child process runs no `atexit`
    return application


def _keep_running(arguments: list[str], stop: threading.Event) -> None:
    command = [sys.executable, "-c", "from scenarist.site.cli import main; main()", "serve", "--only", *arguments]
    while not stop.is_set():
        with subprocess.Popen(command) as process:
            while not stop.wait(1) and process.poll() is None:
                pass
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(GRACE)
            process.kill()


def _run_background(parts: list[str], queue: str | None) -> None:
    import django

    from scenarist.site.commands import plain_errors

    with plain_errors():
        django.setup()
        from scenarios_app.installation import keys
        from scenarist.site import background
        from sessions_app.inbox.process import stopping

        keys()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    threads = [background.start_worker([queue] if queue else ["quick", "slow"])] if "worker" in parts else []
    threads += [background.start_scheduler()] if "scheduler" in parts else []
    background.calm_collector()
    while not (stopping.is_set() or _is_orphan()):
        time.sleep(0.25)
        if not stopping.is_set() and not all(thread.is_alive() for thread in threads):
            sys.exit("error: a part of this process has stopped")  # so that whoever watches it starts another
    background.finish()


def _is_orphan() -> bool:
    """If `serve` is killed outright, its children must not keep the port and the database."""
    return PARENT in os.environ and str(os.getppid()) != os.environ[PARENT]
