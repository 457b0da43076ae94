"""Granian, which serves `asgi.application` from a child process."""

import multiprocessing
import os
import signal
import socket
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

from scenarist.site.children import GRACE, is_orphan
from sessions_app.inbox.capacity import MAX_CONNECTIONS


def free_address(host: str, port: int) -> str:
    """Raises OSError. Granian shares a port that is taken, and two installations would then split its requests."""
    family, _, _, _, (address, *_) = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    listen = partial(socket.create_server, (address, port), family=family)
    for _ in range(20):  # a server that was just killed takes a moment to release the port
        with suppress(OSError), listen():
            return str(address)
        time.sleep(0.1)
    with listen():
        return str(address)


def run(address: str, port: int) -> None:
    from granian.constants import HTTPModes, Interfaces  # a worker's process has no use for them
    from granian.log import LogLevels
    from granian.server import MPServer

    asked_to_stop, has_loaded = multiprocessing.RawValue("b", 0), multiprocessing.RawValue("b", 0)

    class Server(MPServer):
        def signal_handler_interrupt(self, *args: Any, **kwargs: Any) -> None:
            asked_to_stop.value = 1
            super().signal_handler_interrupt(*args, **kwargs)  # type: ignore[no-untyped-call]

        def _respawn_workers(self, *args: Any, **kwargs: Any) -> None:
            """Granian exits if a child dies within 5.5 s of its respawn, as two turns that crash it would cause."""
            super()._respawn_workers(*args, **kwargs)
            if has_loaded.value:
                self.respawned_wrks.clear()

    Server(
        "scenarist.site.asgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        http=HTTPModes.http1,
        websockets=False,
        backlog=4096,
        backpressure=MAX_CONNECTIONS,  # further connections wait to be accepted
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=GRACE,
    ).serve(target_loader=partial(_load_application, asked_to_stop, has_loaded), wrap_loader=False)


def _load_application(asked_to_stop: Any, has_loaded: Any) -> Any:
    from scenarist.site.asgi import application
    from sessions_app.inbox.process import stopping

    def watch() -> None:
        """Granian takes the signals here, and waits for every long poll."""
        while not (asked_to_stop.value or is_orphan()):
            time.sleep(0.25)
            has_loaded.value |= application.has_started
        stopping.set()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
    return application
