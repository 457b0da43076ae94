"""Switch links on and off."""

from django.db.models import F

from scenarios_app.examples import examples
from scenarios_app.models import Publishable, find_by_slug
from scenarist.dialog.runtime.compiled import scenarios_used
from sessions_app.channels.sessions import stop_sessions
from sessions_app.webchat.links import is_local_server, is_loopback
from sessions_app.webchat.models import Link, new_address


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
    """Their tokens stop working at once."""
    Link.objects.filter(pk=link.pk).update(generation=F("generation") + 1, **changes)
    stop_sessions(link.client, by)
