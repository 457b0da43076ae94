"""The sidebar and the home page: each user sees the places that their roles open."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from scenarios_app.views.overview import overview


class Place(NamedTuple):
    title: StrOrPromise
    icon: str
    """A Material Symbol's name."""
    url_name: str
    permission: str | None
    """None is for administrators."""
    purpose: StrOrPromise
    badge_url_name: str = ""
    """Of a view that gives the home page a count, which is kept current."""


BUILD = [
    Place(
        _("Scenarios"),
        "account_tree",
        "admin:scenarios_app_scenario_changelist",
        "scenarios_app.view_scenario",
        _("Build, try and publish a conversation that gets one task done."),
    ),
    Place(
        _("Assistants"),
        "forum",
        "admin:scenarios_app_assistant_changelist",
        "scenarios_app.view_assistant",
        _("Greet people, and start the scenario that they ask for."),
    ),
]
CONVERSATIONS = [
    Place(
        _("Sessions"),
        "receipt_long",
        "sessions",
        "logs_app.view_log",
        _("Read each conversation, and the reason for every decision in it."),
    ),
    Place(
        _("Analytics"),
        "monitoring",
        "analytics",
        "logs_app.view_log",
        _("See how sessions end, where people drop off, and what was not understood."),
    ),
    Place(
        _("Demonstration"),
        "co_present",
        "demo-start",
        "logs_app.run_demo",
        _("Show a visitor the chat beside its data log."),
    ),
    Place(
        _("Access record"),
        "policy",
        "access-record",
        "logs_app.view_access",
        _("Who has revealed, exported or erased personal data."),
    ),
    Place(
        _("Handoffs"),
        "support_agent",
        "handoffs",
        "sessions_app.take_handoff",
        _("Answer the people who are waiting for an operator."),
        "handoff-waiting",
    ),
]
SETTINGS = [
    Place(
        _("API keys"),
        "key",
        "admin:scenarios_app_apikey_changelist",
        None,
        _("Let an application hold conversations."),
    ),
    Place(
        _("Endpoints"),
        "webhook",
        "admin:scenarios_app_endpoint_changelist",
        None,
        _("The outside services that scenarios may call."),
    ),
    Place(
        _("Deliveries"),
        "outbox",
        "admin:sessions_app_delivery_changelist",
        "sessions_app.view_delivery",
        _("Results on their way to an endpoint."),
    ),
    Place(_("Users"), "person", "admin:auth_user_changelist", None, _("Who can log in, and in which roles.")),
    Place(_("Roles"), "shield_person", "admin:auth_group_changelist", None, _("What each role may do.")),
]
SECTIONS = [(_("Build"), BUILD), (_("Conversations"), CONVERSATIONS), (_("Administration"), SETTINGS)]


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    start = {"title": _("Home"), "icon": "home", "link": reverse("admin:index")}
    return [{"items": [start]}, *({"title": title, "items": list(_open(request, each))} for title, each in SECTIONS)]


def home(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    places = [place for _title, each in SECTIONS for place in _open(request, each)]
    return context | overview(request) | {"title": _("Home"), "places": places}


def _open(request: HttpRequest, places: list[Place]) -> Iterator[dict[str, Any]]:
    for place in places:
        if request.user.has_perm(place.permission) if place.permission else request.user.is_superuser:
            yield place._asdict() | {"link": reverse(place.url_name), "permission": None}
