"""Switch links on and off."""

import time

from django.db.models import F

from scenarios_app.api.errors import Refused
from scenarios_app.examples import examples
from scenarios_app.models import Publishable, find_by_slug
from scenarist.dialog.runtime.compiled import scenarios_used
from scenarist.dialog.runtime.inputs import OperatorInput
from sessions_app.inbox.accept import IncomingTurn, accept_all
from sessions_app.inbox.payload import Payload
from sessions_app.inbox.threads import MAX_BATCH
from sessions_app.models import Session
from sessions_app.webchat.links import is_local_server, is_loopback
from sessions_app.webchat.models import Link, new_address

STOP_TIMEOUT = 20  # seconds for which a full queue is waited for; a session that is missed expires by itself


def link_of(row: Publishable) -> Link:
    """Not saved yet, if the row never had one."""
    return Link.objects.filter(**{row.kind: row}).first() or Link(**{row.kind: row})


def switch_on(row: Publishable, reach: Link.Reach = Link.Reach.PUBLIC) -> Link:
    return change_link(row, reach=reach)


def change_link(row: Publishable, **changes: object) -> Link:
    """Writes only these fields, so that saving a form never switches a link back on."""
    return Link.objects.update_or_create(changes, changes, **{row.kind: row})[0]


def switch_off(link: Link, by: str) -> None:
    _stop_sessions(link, by, reach=Link.Reach.OFF)


def replace_address(link: Link, by: str) -> None:
    _stop_sessions(link, by, address=new_address())


def link_examples(slugs: list[str]) -> None:
    """For this computer only. An example that is part of another needs no link of its own."""
    parts = {slug for document in examples().values() for slug in scenarios_used(document) if slug != document.slug}
    for slug in slugs:
        if slug not in parts and (row := find_by_slug(slug)):
            switch_on(row, Link.Reach.LOCAL)


def local_links(listening_on: str) -> list[Link]:
    """The examples' links, where they work."""
    links = Link.objects.filter(reach=Link.Reach.LOCAL).select_related("scenario", "assistant").order_by("pk")
    return list(links) if is_loopback(listening_on) and is_local_server() else []


def _stop_sessions(link: Link, by: str, **changes: str) -> None:
    """Their tokens stop working at once. Ending them also clears their timers and their handoffs."""
    Link.objects.filter(pk=link.pk).update(generation=F("generation") + 1, **changes)
    live = Session.objects.filter(wake_at__isnull=False, client=link.client).values_list("log__uuid", flat=True)
    left = [IncomingTurn(uuid, None, Payload(OperatorInput("stop", by))) for uuid in live]
    deadline = time.monotonic() + STOP_TIMEOUT
    while left and time.monotonic() < deadline:
        batch, left = left[:MAX_BATCH], left[MAX_BATCH:]
        results = zip(batch, accept_all(batch), strict=True)
        if again := [incoming for incoming, result in results if isinstance(result, Refused) and result.wait]:
            left += again
            time.sleep(0.25)
