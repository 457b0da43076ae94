"""The web application. Without a broker, it also runs the Celery worker and the scheduler."""

import gc
from collections.abc import Iterable
from io import BytesIO
from typing import Any

import django
from django.conf import settings
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIHandler
from django.utils import translation

django.setup(set_prefix=False)

from scenarist.site import background  # noqa: E402
from sessions_app.inbox.notices import start_listening  # noqa: E402

# These paths use keys or tokens and no cookies, so the admin's middleware would only take time.
BARE_PATHS = ("/api/", "/chat/", "/healthz")
CHUNK = 64 * 1024


class BareHandler(WSGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        self._view_middleware = self._template_response_middleware = self._exception_middleware = ()
        self._middleware_chain = convert_exception_to_response(self._get_response)  # type: ignore[attr-defined]


pages, api = WSGIHandler(), BareHandler()


def _discard_body(environ: dict[str, Any]) -> None:
    """With a body left unread, the server drops the connection, and the client may never see the answer."""
    for _ in range(settings.DATA_UPLOAD_MAX_MEMORY_SIZE // CHUNK):
        if not environ["wsgi.input"].read(CHUNK):
            return


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    if environ["REQUEST_METHOD"] in ("POST", "PUT", "PATCH") and not environ.get("CONTENT_LENGTH"):
        # Django takes a body with no stated length, such as a chunked one, for an empty one.
        body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    if not environ["PATH_INFO"].startswith(BARE_PATHS):
        return pages(environ, start_response)
    translation.deactivate()  # the admin leaves its language on the thread
    response: Any = api(environ, start_response)
    response.close()
    if response.status_code >= 400 or environ["REQUEST_METHOD"] != "POST":
        _discard_body(environ)
    return [response.content]  # the server sends a list in one piece, with its length


start_listening()
if not settings.BROKER_URL:
    background.start_worker()
    background.start_scheduler()
gc.freeze()
