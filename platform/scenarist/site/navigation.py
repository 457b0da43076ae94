"""The sidebar and the home page: each user sees the pages that their roles allow."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.contrib.auth.models import Group, User
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from scenarios_app.models import ApiKey, Assistant, Endpoint, Intent, Node, Scenario, Slot, Transition
from scenarios_app.views.overview import overview
from sessions_app.models import Delivery


class MenuItem(NamedTuple):
    title: StrOrPromise
    icon: str
    """A Material Symbol's name."""
    url_name: str
    permission: str | None
    """None is for administrators. Several that are all needed have spaces between them."""
    purpose: StrOrPromise
    badge_url_name: str = ""
    """A view that the home page polls for a count."""


def changelist(model: type[Model], icon: str, permission: str | None, purpose: StrOrPromise) -> MenuItem:
    url_name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
    return MenuItem(capfirst(model._meta.verbose_name_plural or ""), icon, url_name, permission, purpose)


VIEW, VIEW_ASSISTANT = "scenarios_app.view_scenario", "scenarios_app.view_assistant"
BUILD = [
    changelist(Scenario, "account_tree", VIEW, _("Build, try and publish a conversation that gets one task done.")),
    changelist(Assistant, "forum", VIEW_ASSISTANT, _("Greet people, and start the scenario that they ask for.")),
    changelist(Node, "chat_bubble", VIEW, _("What each step says and asks for, in every draft.")),
    changelist(Slot, "input", VIEW, _("The values that drafts collect, and the nodes that ask.")),
    changelist(Intent, "psychology", VIEW, _("What people may want, with examples and answers.")),
    changelist(Transition, "alt_route", VIEW, _("The rules and other routes from one node to another.")),
]
CONVERSATIONS = [
    MenuItem(
        _("Sessions"),
        "receipt_long",
        "sessions",
        "logs_app.view_log",
        _("Read each conversation, and the reason for every decision in it."),
    ),
    MenuItem(
        _("Analytics"),
        "monitoring",
        "analytics",
        "logs_app.view_log",
        _("See how sessions end, where people drop off, and what was not understood."),
    ),
    MenuItem(
        _("Demonstration"),
        "co_present",
        "demo-start",
        "logs_app.view_log logs_app.run_demo",
        _("Show a visitor the chat beside its data log."),
    ),
    MenuItem(
        _("Access record"),
        "policy",
        "access-record",
        "logs_app.view_access",
        _("Who has revealed, exported or erased personal data."),
    ),
    MenuItem(
        _("Erase personal data"),
        "delete_forever",
        "erase-start",
        "logs_app.erase_log",
        _("Erase a session, or all of a user’s."),
    ),
    MenuItem(
        _("Handoffs"),
        "support_agent",
        "handoffs",
        "sessions_app.take_handoff",
        _("Answer the people who are waiting for an operator."),
        "handoff-waiting",
    ),
]
SETTINGS = [
    changelist(ApiKey, "key", None, _("Let an application hold conversations.")),
    changelist(Endpoint, "webhook", None, _("The outside services that scenarios may call.")),
    changelist(Delivery, "outbox", "sessions_app.view_delivery", _("Results on their way to an endpoint.")),
    changelist(User, "person", None, _("Who can log in, and in which roles.")),
    changelist(Group, "shield_person", None, _("What each role may do.")),
]
SECTIONS = [(_("Build"), BUILD), (_("Conversations"), CONVERSATIONS), (_("Administration"), SETTINGS)]


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    start = {"title": _("Home"), "icon": "home", "link": reverse("admin:index")}
    return [
        {"items": [start]},
        *({"title": title, "items": list(_permitted(request, each))} for title, each in SECTIONS),
    ]


def home(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    items = [item for _title, each in SECTIONS for item in _permitted(request, each)]
    has_role = bool(request.user.get_all_permissions())
    return context | overview(request) | {"title": _("Home"), "menu": items, "has_role": has_role}


def _permitted(request: HttpRequest, items: list[MenuItem]) -> Iterator[dict[str, Any]]:
    for item in items:
        if request.user.has_perms(item.permission.split()) if item.permission else request.user.is_superuser:
            yield item._asdict() | {"link": reverse(item.url_name), "permission": None}
