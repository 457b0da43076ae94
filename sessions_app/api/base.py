"""Django REST framework's view, for handlers that wait on the event loop."""

import asyncio
from collections.abc import Callable
from inspect import iscoroutinefunction
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.http import HttpRequest, HttpResponseBase
from rest_framework.request import Request
from rest_framework.views import APIView

from sessions_app.inbox.threads import Threads, from_cache

T = TypeVar("T")

THREADS_PER_KEY = 2

_threads = Threads(4, "api")
_threads_of_key: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()


class AsyncAPIView(APIView):
    """An `async def` handler runs on the loop. A plain one runs on a thread, where it may use the ORM."""

    view_is_async = True

    async def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:  # type: ignore[override]
        """The steps of `APIView.dispatch`, which cannot await."""
        self.args, self.kwargs = args, kwargs
        self.request = request = self.initialize_request(request, *args, **kwargs)
        self.headers = self.default_response_headers
        method = (request.method or "").lower()
        handler = getattr(self, method, None) if method in self.http_method_names else None
        try:
            await from_cache(self.initial, request, *args, **kwargs)
            if handler is None:
                response = self.http_method_not_allowed(request)
            elif iscoroutinefunction(handler):
                response = await handler(request, *args, **kwargs)
            else:
                response = await on_thread(request, lambda: handler(request, *args, **kwargs))
        except Exception as error:
            response = self.handle_exception(error)
        return self.finalize_response(request, response, *args, **kwargs)


async def on_thread(request: Request, function: Callable[[], T]) -> T:
    """One key's requests queue behind each other, and leave threads for other keys."""
    async with _threads_of_key.setdefault(request.auth, asyncio.Semaphore(THREADS_PER_KEY)):
        return await _threads.run(function)
