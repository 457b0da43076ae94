"""The web application, for any ASGI server. Without a broker, it also runs the Celery worker and the scheduler."""

import asyncio
import os
from contextlib import closing

import django
from django.conf import settings
from django.db import connection
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scenarist.site.settings")
os.environ.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # with it, a query would block the loop and not move to a thread
os.umask(0o077)  # as in cli.py
django.setup(set_prefix=False)

from scenarios_app.installation import keys  # noqa: E402
from scenarist.site import background, children, startup  # noqa: E402
from scenarist.site.handler import Receive, Scope, Send, handle  # noqa: E402
from sessions_app.inbox.notices import listen  # noqa: E402


class Application:
    def __init__(self) -> None:
        self._starting = asyncio.Lock()
        self.has_started = False
        self._listener: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            if not self.has_started:  # the server sent no lifespan events
                await self._start()
            await handle(scope, receive, send)
        elif scope["type"] == "lifespan":
            await self._live(receive, send)
        else:
            await send({"type": "websocket.close"})

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        try:
            await self._start()
        except Exception as error:
            return await send({"type": "lifespan.startup.failed", "message": f"error: {error}"})
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await asyncio.to_thread(background.finish)
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener], timeout=1)
        return await send({"type": "lifespan.shutdown.complete"})

    async def _start(self) -> None:
        """Not at import: a server may import this on its loop, or before it forks."""
        async with self._starting:
            if not self.has_started:
                await asyncio.to_thread(_prepare)
                self._listener = asyncio.create_task(listen()) if settings.BROKER_URL else None
                self.has_started = True


def _prepare() -> None:
    with closing(connection):
        if not children.has_parent():
            startup.prepare_worker()
        keys()
        get_resolver().check()  # loads every view now, and not during the first request
        if settings.BROKER_URL:
            background.prefix_queue_keys()
        else:
            background.start_worker()
            background.start_scheduler()
    background.tune_gc()


application = Application()
