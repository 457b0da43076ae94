"""The page where a Publisher connects a scenario or an assistant to messengers."""

from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from scenarios_app.access import requires
from scenarios_app.catalogs import load_revision
from scenarios_app.drafts import AnyDocument, author_language
from scenarios_app.editors import record, signature
from scenarios_app.models import Assistant, Publishable, Scenario
from scenarios_app.views.layout import require, show_row_page
from sessions_app.channels import activity, connections
from sessions_app.channels.advice import cuts_on
from sessions_app.channels.base import Messenger
from sessions_app.channels.models import Channel
from sessions_app.channels.registry import messengers


class TokenForm(forms.Form):
    token = forms.CharField(
        label=gettext_lazy("The bot’s token"),
        max_length=300,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=gettext_lazy("It is stored encrypted, and never shown again."),
    )
    polls = forms.BooleanField(
        label=gettext_lazy("This server’s address cannot be reached from the internet"), required=False
    )


class LimitForm(forms.Form):
    daily_limit = forms.IntegerField(label=gettext_lazy("messages a day, in all"), min_value=1, max_value=2**31 - 1)


@sensitive_post_parameters()
@requires()
def messengers_view(request: HttpRequest, kind: str, pk: str) -> HttpResponse:
    row = row_to_publish(request, kind, pk)
    if (polled := messengers().get(request.GET.get("status", ""))) and (channel := _channel_of(row, polled)):
        return render(request, "channels/status.html", _status(channel))
    chosen, failed = messengers().get(request.POST.get("messenger", "")), None
    if chosen and not (failed := _act(request, row, chosen)):
        return redirect(f"{request.path}#{chosen.kind}")
    cards = [_card(row, each, failed if each is chosen else None) for each in messengers().values()]
    is_public = settings.PUBLIC_URL.startswith("https://")
    context = {"cards": cards, "publish_url": row.page("publish"), "is_public": is_public}
    return show_row_page(request, row, "channels/page.html", "messengers", None, **context)


def row_to_publish(request: HttpRequest, kind: str, pk: str) -> Publishable:
    model = Scenario if kind == "scenario" else Assistant
    require(request, "publish", model)
    return get_object_or_404(model, pk=pk)


def _act(request: HttpRequest, row: Publishable, messenger: Messenger) -> forms.Form | None:
    """Returns the form that was refused, if one was."""
    channel, form = _channel_of(row, messenger), None
    match request.POST.get("action"):
        case "connect":
            form = (TokenForm if messenger.takes_token else forms.Form)(request.POST, prefix=messenger.kind)
            if not (form.is_valid() and _connect(row, messenger, form)):
                return form
            done = _("%(messenger)s is switched on.")
        case "limit" if channel:
            if not (form := LimitForm(request.POST, prefix=messenger.kind)).is_valid():
                return form
            Channel.objects.filter(pk=channel.pk).update(**form.cleaned_data)
            done = _("The limit for %(messenger)s is saved.")
        case "replace" if channel:
            connections.replace_address(channel)
            done = _("%(messenger)s has a new address. The old one no longer works.")
        case "off" if channel:
            connections.switch_off(channel, signature(request.user))
            done = _("%(messenger)s is switched off, and its conversations have ended.")
        case _:
            return None
    record(row, request.user, done := done % {"messenger": messenger.label})
    messages.success(request, done)
    return None


def _connect(row: Publishable, messenger: Messenger, form: forms.Form) -> bool:
    try:
        connections.connect(
            messenger.kind, row, form.cleaned_data.get("token", ""), form.cleaned_data.get("polls", False)
        )
    except ValidationError as error:
        form.add_error("token" if messenger.takes_token else None, error)
    return not form.errors


def _channel_of(row: Publishable, messenger: Messenger) -> Channel | None:
    return Channel.objects.filter(kind=messenger.kind, is_active=True, **{row.kind: row}).first()


def _card(row: Publishable, messenger: Messenger, failed: forms.Form | None) -> dict[str, Any]:
    channel, prefix = _channel_of(row, messenger), messenger.kind
    live = load_revision(row.live_revision_id).compiled.document if row.live_revision_id else None
    cuts = cuts_on(messenger, cast(AnyDocument, live), author_language()) if live else []
    token_form = TokenForm(prefix=prefix, initial={"polls": channel and channel.always_polls})
    limit_form = LimitForm(prefix=prefix, initial={"daily_limit": channel and channel.daily_limit})
    return (_status(channel) if channel else {}) | {
        "messenger": messenger,
        "steps": f"channels/{messenger.kind}.html",
        "address": channel and messenger.address(channel),
        "token_form": failed if isinstance(failed, TokenForm) else token_form,
        "limit_form": failed if isinstance(failed, LimitForm) else limit_form,
        "errors": failed and failed.non_field_errors(),
        "cuts": [(each.message, row.url_at(each.path)) for each in cuts],
    }


def _status(channel: Channel) -> dict[str, Any]:
    error = channel.explain_last_error(author_language())
    return {"channel": channel, "error": error, "today": activity.turns_today(channel)}
