"""Which link a request may use, and the token that gives a browser its one session."""

import hmac
import time
from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from scenarios_app.api.errors import Refused
from scenarios_app.catalogs import load_revision
from scenarios_app.installation import keys
from scenarist.dialog.format.scenario import Document
from sessions_app.inbox.refusals import refusal
from sessions_app.webchat.models import Link

PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")


class LiveLink(NamedTuple):
    link: Link
    revision_id: int
    document: Document


def find_link(request: HttpRequest, address: str) -> LiveLink | None:
    """None if it is off, or not for this visitor. A GET may use a result that was cached for a second."""
    live = _read_cached(address, int(time.monotonic())) if request.method == "GET" else _read(address)
    return live if live and (live.link.reach == Link.Reach.PUBLIC or _is_local(request)) else None


def require_link(request: HttpRequest, address: str) -> LiveLink:
    if live := find_link(request, address):
        return live
    raise Refused(404, "link_off", "There is no such chat, or it was switched off.")


def token_of(link: Link, session: UUID) -> str:
    signed = f"{link.pk} {link.generation} {session.hex}".encode()
    return f"{session.hex}.{keys().hash(b'visitor', signed).hex()}"


def session_of(request: HttpRequest, link: Link) -> UUID:
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    try:
        session = UUID(token.partition(".")[0])
    except ValueError:
        raise refusal("not_found") from None
    if not hmac.compare_digest(token.encode(), token_of(link, session).encode()):
        raise refusal("not_found")
    return session


def is_local_server() -> bool:
    """`serve` adds the host that it listens on to ALLOWED_HOSTS."""
    return not settings.PUBLIC_URL and all(map(is_loopback, settings.ALLOWED_HOSTS))


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


def _is_local(request: HttpRequest) -> bool:
    """A tunnel or a proxy on this computer connects from loopback too, but adds a forwarding header."""
    is_relayed = any(header in request.headers for header in PROXY_HEADERS)
    return is_local_server() and not is_relayed and is_loopback(request.META.get("REMOTE_ADDR", ""))


def _read(address: str) -> LiveLink | None:
    links = Link.objects.filter(address=address).exclude(reach=Link.Reach.OFF)
    link = links.annotate(live=Coalesce("scenario__live_revision", "assistant__live_revision")).first()
    if link is None or link.live is None:
        return None
    return LiveLink(link, link.live, load_revision(link.live).compiled.document)


@lru_cache(maxsize=1024)
def _read_cached(address: str, second: int) -> LiveLink | None:
    return _read(address)
