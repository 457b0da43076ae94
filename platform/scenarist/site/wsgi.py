"""The web application. Without a broker, it also runs the Celery worker and the scheduler."""

from collections.abc import Iterable
from contextlib import nullcontext
from io import BytesIO
from typing import Any

import django
from django.conf import settings
from django.core.handlers.exception import response_for_exception
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import connection
from django.http import HttpRequest, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.urls import get_resolver

django.setup(set_prefix=False)

from scenarios_app.api.bodies import MAX_BODY  # noqa: E402
from scenarist.site import background  # noqa: E402
from sessions_app.api.outside import overloaded  # noqa: E402
from sessions_app.inbox.concurrency import ConcurrencyLimit  # noqa: E402
from sessions_app.inbox.notices import start_listening  # noqa: E402

# These paths use keys or tokens and no cookies, so they go straight to their views, with no middleware.
LIMITS = {
    "/api/": ConcurrencyLimit(running=32, queued=1024),
    "/chat/": ConcurrencyLimit(running=2, queued=256),
    "/healthz": ConcurrencyLimit(8, 8),
}
CHUNK = 64 * 1024

pages = WSGIHandler()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    length = environ.get("CONTENT_LENGTH", "")
    limit = next((limit for path, limit in LIMITS.items() if environ["PATH_INFO"].startswith(path)), None)
    is_large = bool(length) and int(length) > MAX_BODY
    # Django takes a body of no stated length, such as a chunked one, for none.
    # And a slow sender must not count against a limit.
    if environ["REQUEST_METHOD"] not in ("GET", "HEAD") and not is_large and (limit or not length):
        body = environ["wsgi.input"].read(int(length or settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1))
        environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    if limit is None:
        return pages(environ, start_response)
    with nullcontext(True) if is_large else limit.entered() as allowed:
        response = _call_view(WSGIRequest(environ)) if allowed else overloaded()
    _discard_body(environ)
    start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return [b"".join(response)]  # the server sends a list in one piece, with its length


def _call_view(request: HttpRequest) -> HttpResponseBase:
    try:
        request.resolver_match = found = get_resolver().resolve(request.path_info)
        response: HttpResponseBase = found.func(request, *found.args, **found.kwargs)
        return response.render() if isinstance(response, SimpleTemplateResponse) else response
    except Exception as error:
        return response_for_exception(request, error)
    finally:
        connection.close()


def _discard_body(environ: dict[str, Any]) -> None:
    """With a body left unread, the server drops the connection, and the client may never see the answer."""
    for _ in range(settings.DATA_UPLOAD_MAX_MEMORY_SIZE // CHUNK):
        if not environ["wsgi.input"].read(CHUNK):
            return


get_resolver().check()  # loads every view now, and not during the first request
if settings.BROKER_URL:
    background.prefix_queue_keys()
    start_listening()
else:
    background.start_worker()
    background.start_scheduler()
background.tune_gc()
