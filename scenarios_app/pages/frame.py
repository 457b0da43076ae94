"""What surrounds a page: the theme, and for a scenario or an assistant its trail and tabs."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from scenarios_app.drafts import StaleDraft
from scenarios_app.models import Publishable
from scenarios_app.pages.shown import show_changes

Trail = Sequence[tuple[object, str]]


class VersionForm(forms.Form):
    """Carries the version of the draft that the page showed."""

    version = forms.IntegerField(min_value=0, max_value=2**31 - 1)


def show_page(
    request: HttpRequest, template: str, title: StrOrPromise, trail: Trail = (), status: int = 200, **context: Any
) -> HttpResponse:
    """For a template that extends admin/page.html."""
    themed = admin.site.each_context(request) | {"title": title, "trail": trail}
    return render(request, template, themed | context, status=status)


def show_row_page(
    request: HttpRequest,
    row: Publishable,
    template: str,
    tab: str,
    status: int = 200,
    stale: StaleDraft | None = None,
    **context: Any,
) -> HttpResponse:
    can_change = may(request, "change", row)
    tabs = [
        ("change", _("Workspace") if row.kind == "scenario" else _("Details"), True),
        ("publish", _("Review and publish"), can_change),
        ("history", _("History"), True),
        ("import", _("Import"), can_change),
        ("link", _("Web chat"), may(request, "publish", row)),
        ("retention", _("Data retention"), may(request, "publish", row)),
    ]
    return show_page(
        request,
        template,
        str(row),
        list_trail(type(row)),
        status,
        row=row,
        stale=stale and {"editors": stale.editors, "changes": show_changes(stale.changes())},
        tabs=[(title, _tab_address(row, name), name == tab) for name, title, is_open in tabs if is_open],
        export_url=row.page("export"),
        can_change=can_change,
        can_publish=may(request, "publish", row),
        **context,
    )


def _tab_address(row: Publishable, name: str) -> str:
    return reverse("web-chat-link", args=[row.kind, row.pk]) if name == "link" else row.page(name)


def list_page(model: type[Publishable], name: str = "changelist") -> str:
    return reverse(f"admin:scenarios_app_{model.kind}_{name}")


def list_trail(model: type[Publishable]) -> Trail:
    return [(model._meta.verbose_name_plural, list_page(model))]


def may(request: HttpRequest, verb: str, row: Publishable | type[Publishable]) -> bool:
    return request.user.has_perm(f"scenarios_app.{verb}_{row.kind}")
