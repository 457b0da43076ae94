"""An endpoint's form. It takes secrets, and never shows one, not even after an error."""

from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from unfold import widgets

from scenarios_app.credentials import (
    Credentials,
    check_authentication,
    checked_headers,
    credentials_of,
    seal_credentials,
)
from scenarios_app.models.access import METHODS, Endpoint, only_post
from scenarios_app.openapi_documents import MAX_DOCUMENT, read_operations
from scenarist.dialog.nlg.personal import MASK
from scenarist.vault.keys import CannotOpen

SECRETS = {"headers", "user", "password"}


def _pairs(text: str) -> list[tuple[str, str]]:
    """A line with no colon has no name, since it may be a secret that was pasted alone."""
    lines = (line.partition(":") for line in text.splitlines() if line.strip())
    return [(name.strip() if colon else "", value.strip()) for name, colon, value in lines]


class HeadersInput(widgets.UnfoldAdminTextareaWidget):  # type: ignore[misc]
    def format_value(self, value: str | None) -> str:
        return "\n".join(f"{name}: {MASK * (given == MASK)}" for name, given in _pairs(value or "") if name)


def _secret_field(label: Any) -> forms.CharField:
    widget = widgets.UnfoldAdminPasswordWidget({"autocomplete": "new-password"})
    return forms.CharField(label=label, required=False, max_length=4000, widget=widget)


class EndpointForm(forms.ModelForm):  # type: ignore[type-arg]
    methods = forms.MultipleChoiceField(
        label=_("Allowed methods"),
        required=False,
        initial=only_post,
        choices=[(each, each) for each in METHODS],
        widget=widgets.UnfoldAdminCheckboxSelectMultipleWidget,
        help_text=_("Authors may call any path under the URL with these. With none ticked, it is POST."),
    )
    headers = forms.CharField(
        label=_("Secret headers"),
        required=False,
        max_length=16_000,
        widget=HeadersInput({"rows": 3, "spellcheck": "false", "autocomplete": "off"}),
        help_text=_("One on each line, as in “X-Api-Key: 123”. A stored value shows as dots. Leave them to keep it."),
    )
    user = _secret_field(_("User name or client ID"))
    password = _secret_field(_("Password or client secret"))
    document = forms.FileField(
        label=_("OpenAPI document"),
        required=False,
        widget=widgets.UnfoldAdminFileFieldWidget,
        help_text=_("In JSON or YAML. Authors then choose from its operations, whose paths are added to the URL."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = Credentials()
        with suppress(CannotOpen):  # then they can be entered anew
            self.stored = credentials_of(self.instance)
        self.initial["headers"] = "\n".join(f"{name}: {MASK}" for name in self.stored.headers)
        self.fields["certificate"].widget.attrs["rows"] = 3
        for name in ("user", "password"):
            if getattr(self.stored, name):
                self.fields[name].help_text = _("One is stored. Leave this empty to keep it.")
        if count := len(self.instance.operations):
            self.fields["document"].help_text = _("Operations read from the last one: %(count)s.") % {"count": count}

    @property
    def changed_columns(self) -> list[str]:
        changed = set(self.changed_data)
        columns = changed - SECRETS - {"document"} | ({"operations"} if "document" in changed else set())
        return [*columns, *(["sealed_credentials"] if changed & {*SECRETS, "authentication"} else [])]

    def clean_methods(self) -> list[str]:
        return self.cleaned_data["methods"] or only_post()

    def clean_headers(self) -> dict[str, str]:
        given, kept = _pairs(self.cleaned_data["headers"]), self.stored.headers
        return checked_headers((name, kept.get(name, "") if value == MASK else value) for name, value in given)

    def clean_document(self) -> None:
        if file := self.cleaned_data["document"]:
            self.instance.operations = read_operations(file.read(MAX_DOCUMENT + 1))

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        kept = self.stored if given.get("authentication") else Credentials()
        user, password = given.get("user") or kept.user, given.get("password") or kept.password
        credentials = Credentials(given.get("headers", {}), user, password)
        chosen = Endpoint(authentication=given.get("authentication", ""), token_url=given.get("token_url", ""))
        check_authentication(chosen, credentials)
        self.instance.sealed_credentials = seal_credentials(credentials)

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and (self.data.get("user") or self.data.get("password") or self.files):
            self.add_error(None, _("Nothing was saved. Enter the credentials and choose the document again."))
