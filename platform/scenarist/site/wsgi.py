"""The web application. Without a broker, it also runs the Celery worker and the scheduler."""

import gc
from collections.abc import Iterable
from io import BytesIO
from typing import Any

import django
from django.conf import settings
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import connection
from django.http import HttpRequest, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.urls import get_resolver
from django.utils import translation

django.setup(set_prefix=False)

from scenarist.site import background  # noqa: E402
from sessions_app.inbox.notices import start_listening  # noqa: E402

# These paths use keys or tokens and no cookies, so they go straight to their views, with no middleware.
BARE_PATHS = ("/api/", "/chat/", "/healthz")
CHUNK = 64 * 1024


pages = WSGIHandler()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    if environ["REQUEST_METHOD"] in ("POST", "PUT", "PATCH") and not environ.get("CONTENT_LENGTH"):
        # Django takes a body with no stated length, such as a chunked one, for an empty one.
        body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    if not environ["PATH_INFO"].startswith(BARE_PATHS):
        return pages(environ, start_response)
    response = _call_view(WSGIRequest(environ))
    if response.status_code >= 400 or environ["REQUEST_METHOD"] != "POST":
        _discard_body(environ)
    start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return [b"".join(response)]  # type: ignore[arg-type]  # the server sends a list in one piece, with its length


@convert_exception_to_response
def _call_view(request: HttpRequest) -> HttpResponseBase:
    translation.deactivate()  # the admin leaves its language on the thread
    try:
        request.resolver_match = found = get_resolver().resolve(request.path_info)
        response: HttpResponseBase = found.func(request, *found.args, **found.kwargs)
        return response.render() if isinstance(response, SimpleTemplateResponse) else response
    finally:
        connection.close()


def _discard_body(environ: dict[str, Any]) -> None:
    """With a body left unread, the server drops the connection, and the client may never see the answer."""
    for _ in range(settings.DATA_UPLOAD_MAX_MEMORY_SIZE // CHUNK):
        if not environ["wsgi.input"].read(CHUNK):
            return


get_resolver().check()  # loads every view now, and not during the first request
start_listening()
if not settings.BROKER_URL:
    background.start_worker()
    background.start_scheduler()
gc.freeze()
